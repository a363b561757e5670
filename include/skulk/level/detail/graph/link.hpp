#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/ids.hpp>
#include <skulk/core/node_set.hpp>

#include <algorithm>
#include <cmath>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

namespace skulk::detail {

/// A walking distance in whole units; `Graph::to_length` turns it into world units.
using Cost = std::uint32_t;
inline constexpr Cost cost_per_spacing = 256;
inline constexpr Cost cost_per_diagonal = 362;
/// Adding one link to this cannot overflow.
inline constexpr Cost greatest_cost = 0xFFF0'0000;

/// Both ends hold a link, even a one-way one, so that searches can run in either direction.
struct Link {
    static constexpr std::uint16_t no_way = 0xFFFF;

    NodeId other{};
    std::uint16_t cost_out = no_way;
    std::uint16_t cost_back = no_way;

    bool leads_out() const { return cost_out != no_way; }
    bool leads_back() const { return cost_back != no_way; }
    bool is_two_way() const { return leads_out() && leads_back(); }

    auto operator<=>(const Link&) const = default;
    void transfer(auto& archive) { archive(other, cost_out, cost_back); }
};

/// Visits the links that pass a test. Which those are cannot be predicted, so a run of them is
/// tested first, without a branch.
template <std::predicate<const Link&> Test, std::invocable<const Link&> Visit>
void for_each_link_that(std::span<const Link> links, Test test, Visit visit) {
    for (std::size_t first = 0; first < links.size(); first += block_size) {
        Mask passed = 0;
        for (std::size_t place = (std::min)(links.size(), first + block_size); place > first;) {
            passed = 2 * passed + Mask{test(links[--place])};
        }
        for (; passed != 0; passed &= passed - 1) {
            visit(links[first + first_slot(passed)]);
        }
    }
}

/// Rounds up, all but a trace, so that a straight line never costs more than the links along it.
inline std::uint16_t link_cost(double units) {
    return static_cast<std::uint16_t>(std::clamp(units + 0.9, 1.0, Link::no_way - 1.0));
}

/// A bit for each of the eight lattice directions, whose parts are -1, 0 or 1.
using Ways = std::uint16_t;

constexpr Ways way_bit(int x, int y) {
    return static_cast<Ways>(1U << static_cast<unsigned>((y + 1) * 3 + x + 1));
}

/// The way from one lattice node to its neighbour, given their local offset; else none.
inline Ways way_along(const Point& offset) {
    const auto is_whole = [](double part) {
        return std::abs(part) < 0.05 || std::abs(std::abs(part) - 1.0) < 0.05;
    };
    return is_whole(offset.x) && is_whole(offset.y)
               ? way_bit(rounded<int>(offset.x), rounded<int>(offset.y))
               : Ways{0};
}

/// Whether a node's ways enclose a point in its own column, at a local offset from it. Nothing
/// larger than a sliver can then stand between the two.
inline bool ways_enclose(Ways ways, const Point& offset) {
    const auto sign = [](double part) { return int{part > 0.02} - int{part < -0.02}; };
    const int x = sign(offset.x);
    const int y = sign(offset.y);
    const int needed = (way_bit(x, 0) | way_bit(0, y) | way_bit(x, y)) & ~way_bit(0, 0);
    return (ways & needed) == needed;
}

} // namespace skulk::detail
