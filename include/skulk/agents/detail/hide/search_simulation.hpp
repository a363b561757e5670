#pragma once

// Monte Carlo rollouts of a search, by a seeker that follows a simple rule.

#include <skulk/agents/detail/hide/hide_regions.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// How an imagined seeker picks its next goal.
enum class SearchStyle : std::uint8_t {
    thrifty, ///< Where it sees the most for the walk.
    nearest, ///< The nearest unseen ground.
    roaming, ///< Any unseen ground.
};

/// Imagines whole searches on the regions, and notes how far the seeker has gone when it first sees
/// each node.
class SearchSimulation {
public:
    /// Nodes first seen together, and the seeker's walk until then in the level's costs, pauses
    /// included.
    struct Sighting {
        Patch nodes;
        double walk = 0.0;
    };

    /// `pause` is the walk that a stop at a goal is worth.
    void begin(const Graph& graph, const HideRegions& regions, SearchStyle style, double pause,
               std::uint64_t seed) {
        m_style = style;
        m_pause = pause;
        m_random = Random{seed};
        m_unseen = graph.walkable();
        m_regions.assign(regions.node_count(), {});
        for (std::uint32_t region = 0; region < regions.node_count(); ++region) {
            m_regions[region].stand = any_member(regions, NodeId{region});
        }
        m_sightings.clear();
        m_is_over = false;
        m_at = NodeId{0};
        m_walk = m_seen_count = m_seen_walks = 0.0;
        look(graph, regions.members(m_at).front());
    }

    /// True once the seeker has nowhere left to go.
    bool run(const Graph& graph, const HideRegions& regions, Budget& budget) {
        while (!m_is_over && !budget.is_spent()) {
            const std::optional<Goal> goal = next_goal(graph, regions);
            budget.take(m_search.reached().size());
            if (goal) {
                go_to(graph, regions, *goal);
            }
            m_is_over = !goal;
        }
        return m_is_over;
    }

    double walk() const { return m_walk; }
    double mean_walk() const { return m_seen_walks / (std::max)(m_seen_count, 1.0); }
    std::span<const Sighting> sightings() const { return m_sightings; }

private:
    struct Region {
        /// Where the seeker passes through.
        NodeId stand{};
        /// The members before this one have all been seen.
        std::uint32_t first_unseen = 0;
        /// Nothing is left to see from the stand.
        bool is_spent = false;
    };

    struct Goal {
        NodeId region{};
        NodeId stand{};
        double worth = 0.0;
    };

    NodeId any_member(const HideRegions& regions, NodeId region) {
        const auto members = regions.members(region);
        return members[m_random.below(static_cast<std::uint32_t>(members.size()))];
    }

    std::uint32_t unseen_from(const Graph& graph, NodeId stand) const {
        std::uint32_t count = 0;
        for (const Patch patch : graph.sight(stand)) {
            if (const Mask unseen = patch.mask() & m_unseen[patch.block()]; unseen != 0) {
                count += count_bits(unseen);
            }
        }
        return count;
    }

    std::span<const NodeId> from_first_unseen(const HideRegions& regions, NodeId region) {
        const auto members = regions.members(region);
        std::uint32_t& first = m_regions[index_of(region)].first_unseen;
        while (first < members.size() && !m_unseen.contains(members[first])) {
            ++first;
        }
        return members.subspan(first);
    }

    std::optional<Goal> offer(const Graph& graph, const HideRegions& regions, NodeId id,
                              Cost cost) {
        Region& region = m_regions[index_of(id)];
        const auto rest = from_first_unseen(regions, id);
        if (m_style != SearchStyle::thrifty) {
            if (rest.empty()) {
                return std::nullopt;
            }
            const double lot = m_random.fraction() + 1e-9;
            return Goal{id, rest.front(), static_cast<double>(rest.size()) / lot};
        }
        const double effort = 1.0 * cost * HideRegions::scale + 2.0 * m_pause + 1.0;
        const std::uint32_t gain = region.is_spent ? 0 : unseen_from(graph, region.stand);
        region.is_spent = gain == 0;
        if (gain != 0) {
            return Goal{id, region.stand, gain / effort};
        }
        if (rest.empty()) {
            return std::nullopt;
        }
        return Goal{id, rest.front(), unseen_from(graph, rest.front()) / effort};
    }

    /// Weighing only the nearest offers keeps a search's cost in step with the level's size.
    std::optional<Goal> next_goal(const Graph& graph, const HideRegions& regions) {
        constexpr std::array offers_by_style{24, 1, 48};
        constexpr std::size_t most_regions_for_a_choice = 1024;
        int offers_left = offers_by_style[index_of(m_style)];
        std::optional<Goal> best;
        m_search.begin(regions);
        m_search.seed(m_at);
        m_search.spread(regions, greatest_cost, [&](NodeId region, Cost cost) {
            const std::optional<Goal> goal = offer(graph, regions, region, cost);
            if (goal && (!best || goal->worth > best->worth)) {
                best = goal;
            }
            const bool has_enough = (goal && --offers_left == 0) ||
                                    (best && m_search.reached().size() > most_regions_for_a_choice);
            return has_enough ? Onward::stop : Onward::spread;
        });
        return best;
    }

    void go_to(const Graph& graph, const HideRegions& regions, const Goal& goal) {
        const double walk_before = m_walk;
        m_search.trace(regions, goal.region, m_route);
        for (const NodeId id : m_route) {
            m_walk = walk_before + 1.0 * m_search.cost(id) * HideRegions::scale;
            if (Region& region = m_regions[index_of(id)]; !region.is_spent) {
                look(graph, region.stand);
                region.is_spent = true;
            }
            // No two passes take quite the same line.
            look(graph, any_member(regions, id));
        }
        look(graph, goal.stand);
        // A node that has been covered meanwhile does not see itself.
        m_unseen.erase(goal.stand);
        m_walk += m_pause;
        m_at = goal.region;
    }

    void look(const Graph& graph, NodeId stand) {
        for (const Patch patch : graph.sight(stand)) {
            if (const Mask fresh = patch.mask() & m_unseen[patch.block()]; fresh != 0) {
                m_unseen[patch.block()] &= ~fresh;
                m_sightings.push_back({Patch{patch.block(), fresh}, m_walk});
                m_seen_count += count_bits(fresh);
                m_seen_walks += count_bits(fresh) * m_walk;
            }
        }
    }

    SearchStyle m_style = SearchStyle::thrifty;
    double m_pause = 0.0;
    Random m_random;
    NodeSet m_unseen;
    std::vector<Region> m_regions;
    std::vector<Sighting> m_sightings;
    NodeId m_at{};
    bool m_is_over = false;
    double m_walk = 0.0;
    double m_seen_count = 0.0;
    double m_seen_walks = 0.0;
    GraphSearch m_search;
    std::vector<NodeId> m_route;
};

} // namespace skulk::detail
