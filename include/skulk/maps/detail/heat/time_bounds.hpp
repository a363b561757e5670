#pragma once

// A lazy tournament tree, which finds the oldest of many times without keeping them in order.

#include <skulk/core/clock.hpp>
#include <skulk/maps/detail/heat/last_seen.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::detail {

/// A wide tree of lower bounds on the times in each block. Stamps mostly rise, which keeps a bound
/// true for free, so it is corrected only when a search comes to it.
class TimeBounds {
public:
    /// Set the bound of each new block afterwards.
    void resize(std::uint32_t block_count) {
        std::size_t size = block_count;
        for (std::size_t level = 0; level == 0 || m_levels[level - 1].size() > 1; ++level) {
            m_levels.resize((std::max)(m_levels.size(), level + 1));
            m_levels[level].resize(size, LastSeen::never_again);
            size = (size + fan_out - 1) / fan_out;
        }
    }

    Time bound(std::uint32_t block) const { return m_levels.front()[block]; }

    void set(std::uint32_t block, Time bound) {
        std::size_t place = block;
        for (std::vector<Time>& level : m_levels) {
            level[place] = bound;
            place /= fan_out;
            bound = level[least_child(level, place)];
        }
    }

    /// The first block with the lowest bound.
    std::uint32_t lowest() const {
        std::size_t place = 0;
        for (std::size_t height = m_levels.size(); height > 0; --height) {
            place = least_child(m_levels[height - 1], place);
        }
        return static_cast<std::uint32_t>(place);
    }

private:
    static constexpr std::size_t fan_out = 16;

    static std::size_t least_child(const std::vector<Time>& level, std::size_t parent) {
        std::size_t least = parent * fan_out;
        const std::size_t end = (std::min)(least + fan_out, level.size());
        for (std::size_t child = least + 1; child < end; ++child) {
            least = level[child] < level[least] ? child : least;
        }
        return least;
    }

    std::vector<std::vector<Time>> m_levels;
};

} // namespace skulk::detail
