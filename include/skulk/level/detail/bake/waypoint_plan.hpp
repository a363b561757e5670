#pragma once

// Checks a game's own waypoints, and writes their links into a config.

#include <skulk/core/result.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/level/bake_settings.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace skulk::detail {

inline Status inspect_waypoints(const LevelConfig& config, std::span<const Point> points) {
    if (points.size() > config.max_nodes) {
        return Error{ErrorCode::over_limit, "there are more than the limit of " +
                                                std::to_string(config.max_nodes) + " waypoints"};
    }
    std::vector<std::tuple<double, double, double>> sorted;
    sorted.reserve(points.size());
    for (const Point& point : points) {
        sorted.emplace_back(point.x, point.y, point.z);
    }
    std::sort(sorted.begin(), sorted.end());
    if (const auto twin = std::adjacent_find(sorted.begin(), sorted.end()); twin != sorted.end()) {
        const auto [x, y, z] = *twin;
        return Error{ErrorCode::bad_value, "two waypoints are at " +
                                               config.frame.describe(Point{x, y, z}) +
                                               "; merge them"};
    }
    return {};
}

inline Status inspect_link(const WaypointLink& link, std::size_t waypoint_count) {
    const auto refuse = [&](const std::string& cause) {
        return Error{ErrorCode::bad_value, "the link from " + std::to_string(link.from) + " to " +
                                               std::to_string(link.to) + " " + cause};
    };
    if (link.from >= waypoint_count || link.to >= waypoint_count || link.from == link.to) {
        return refuse("must join two different waypoints below " + std::to_string(waypoint_count));
    }
    if (link.cost && !is_between(*link.cost, least_measure, greatest_measure)) {
        return refuse("costs " + to_text(*link.cost) + "; give a length above 0");
    }
    return {};
}

/// Of several links between the same two nodes, the cheapest in each direction counts.
inline std::vector<Page<Link>> to_pages(std::vector<std::vector<Link>> rows) {
    const std::uint32_t block_count = blocks_for(static_cast<std::uint32_t>(rows.size()));
    rows.resize(std::size_t{block_count} * block_size);
    const auto add_merged = [&](NodeId node, Page<Link>& page) {
        std::vector<Link>& row = rows[index_of(node)];
        std::sort(row.begin(), row.end());
        for (auto link = row.begin(); link != row.end();) {
            Link merged = *link;
            for (; link != row.end() && link->other == merged.other; ++link) {
                merged.cost_back = (std::min)(merged.cost_back, link->cost_back);
            }
            page.add(merged);
        }
    };
    std::vector<Page<Link>> pages;
    pages.reserve(block_count);
    for (std::uint32_t block = 0; block < block_count; ++block) {
        pages.push_back(make_page<Link>(block, add_merged));
    }
    return pages;
}

inline Status plan_waypoints(LevelConfig& config, std::span<const Point> points,
                             std::span<const WaypointLink> links) {
    if (Status status = inspect_waypoints(config, points); !status) {
        return status;
    }
    const auto length_of = [&](const WaypointLink& link) {
        return link.cost ? *link.cost : glm::distance(points[link.from], points[link.to]);
    };
    for (const WaypointLink& link : links) {
        if (Status status = inspect_link(link, points.size()); !status) {
            return status;
        }
        config.cost_unit = (std::max)(config.cost_unit, length_of(link) / (Link::no_way - 2));
    }

    std::vector<std::vector<Link>> rows(points.size());
    double longest = 0.0;
    for (const WaypointLink& link : links) {
        const std::uint16_t cost = link_cost(length_of(link) / config.cost_unit);
        const std::uint16_t cost_back = link.one_way ? Link::no_way : cost;
        rows[link.from].push_back({NodeId{link.to}, cost, cost_back});
        rows[link.to].push_back({NodeId{link.from}, cost_back, cost});

        const double spacings =
            glm::length(ground(points[link.from] - points[link.to])) / config.frame.spacing;
        longest = (std::max)(longest, spacings);
        if (spacings * config.least_cost_per_spacing > cost * 0.998) {
            config.least_cost_per_spacing = cost * 0.998 / spacings;
        }
    }
    // Whoever walks along a link is within half of it from a waypoint.
    config.lookup_rings = static_cast<int>((std::min)(longest / 2 + 2, 1.0 * most_lookup_rings));
    config.given_links = to_pages(std::move(rows));
    return {};
}

} // namespace skulk::detail
