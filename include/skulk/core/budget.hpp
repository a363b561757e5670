#pragma once

#include <algorithm>
#include <cstdint>

namespace skulk::detail {

/// Work done against work allowed, in world queries or steps of a like cost.
class Budget {
public:
    static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

    explicit Budget(std::uint64_t steps = 0) : m_allowed{steps} {}

    std::uint64_t allowed() const { return m_allowed; }
    std::uint64_t spent() const { return m_spent; }
    std::uint64_t left() const { return m_allowed - (std::min)(m_allowed, m_spent); }
    bool is_spent() const { return m_spent >= m_allowed; }
    bool is_endless() const { return left() > unlimited / 2; }

    /// Takes as many of the wanted steps as are left, and says how many that is.
    std::uint64_t take(std::uint64_t wanted) {
        const std::uint64_t granted = (std::min)(wanted, left());
        m_spent += granted;
        return granted;
    }

    bool take_step() {
        const bool was_left = !is_spent();
        m_spent += was_left ? 1 : 0;
        return was_left;
    }

    /// May overdraw. The debt comes out of what is allowed next, so how far some work has got
    /// depends only on the total that it was allowed.
    void spend(std::uint64_t steps) { m_spent += steps; }

    void allow(std::uint64_t more) { m_allowed += more; }

    /// Withdraws what is left, and says how much that was.
    std::uint64_t withdraw() {
        const std::uint64_t unused = left();
        m_allowed -= unused;
        return unused;
    }

    void transfer(auto& archive) {
        archive(m_allowed, m_spent);
        archive.require((std::max)(m_allowed, m_spent) < std::uint64_t{1} << 60U);
    }

private:
    std::uint64_t m_allowed;
    std::uint64_t m_spent = 0;
};

} // namespace skulk::detail
