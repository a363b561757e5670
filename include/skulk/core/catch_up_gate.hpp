#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>

namespace skulk::detail {

/// Lets a `const` read bring derived values up to a level's revision first. Of the threads that
/// arrive together, one does the work and the others wait for it.
class CatchUpGate {
public:
    CatchUpGate() = default;
    CatchUpGate(const CatchUpGate& other) noexcept : m_revision{other.m_revision.load()} {}
    ~CatchUpGate() = default;

    CatchUpGate& operator=(const CatchUpGate& other) noexcept {
        if (this != &other) {
            m_revision = other.m_revision.load();
        }
        return *this;
    }

    /// Calls `catch_up(since)` unless that was done for `revision` already.
    template <std::invocable<std::uint64_t> CatchUp>
    void pass(std::uint64_t revision, CatchUp catch_up) {
        for (std::uint64_t since = m_revision.load(); since != revision;
             since = m_revision.load()) {
            if (since != busy && m_revision.compare_exchange_weak(since, busy)) {
                Reopening reopening{m_revision, since};
                catch_up(since);
                reopening.revision = revision;
            }
        }
    }

private:
    static constexpr std::uint64_t busy = ~std::uint64_t{0};

    /// Nobody is left waiting if the work runs out of memory and throws.
    struct Reopening {
        std::atomic<std::uint64_t>& gate;
        std::uint64_t revision;

        ~Reopening() { gate = revision; }
    };

    std::atomic<std::uint64_t> m_revision{0};
};

} // namespace skulk::detail
