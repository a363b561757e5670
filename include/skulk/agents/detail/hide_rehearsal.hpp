#pragma once

#include <skulk/agents/detail/hide_sketch.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/flood.hpp>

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

/// Imagines whole searches on a sketch, and notes how far the seeker has gone when it first sees
/// each node.
class Rehearsal {
public:
    /// Nodes first seen together, and the seeker's walk until then in the level's costs, pauses
    /// included.
    struct Sighting {
        Patch nodes;
        double walk = 0.0;
    };

    /// `pause` is the walk that a stop at a goal is worth.
    void begin(const Graph& graph, const HideSketch& sketch, SearchStyle style, double pause,
               std::uint64_t seed) {
        m_style = style;
        m_pause = pause;
        m_random = Random{seed};
        m_unseen = graph.walkable();
        m_plots.assign(sketch.node_count(), {});
        for (std::uint32_t plot = 0; plot < sketch.node_count(); ++plot) {
            m_plots[plot].stand = any_member(sketch, NodeId{plot});
        }
        m_sightings.clear();
        m_is_over = false;
        m_at = NodeId{0};
        m_walk = m_seen_count = m_seen_walks = 0.0;
        look(graph, sketch.members(m_at).front());
    }

    /// True once the seeker has nowhere left to go.
    bool run(const Graph& graph, const HideSketch& sketch, Budget& budget) {
        while (!m_is_over && !budget.is_spent()) {
            const std::optional<Goal> goal = next_goal(graph, sketch);
            budget.take(m_flood.reached().size());
            if (goal) {
                go_to(graph, sketch, *goal);
            }
            m_is_over = !goal;
        }
        return m_is_over;
    }

    double walk() const { return m_walk; }
    double mean_walk() const { return m_seen_walks / (std::max)(m_seen_count, 1.0); }
    std::span<const Sighting> sightings() const { return m_sightings; }

private:
    struct Plot {
        /// Where the seeker passes through.
        NodeId stand{};
        /// The members before this one have all been seen.
        std::uint32_t first_unseen = 0;
        /// Nothing is left to see from the stand.
        bool is_spent = false;
    };

    struct Goal {
        NodeId plot{};
        NodeId stand{};
        double worth = 0.0;
    };

    NodeId any_member(const HideSketch& sketch, NodeId plot) {
        const auto members = sketch.members(plot);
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

    std::span<const NodeId> from_first_unseen(const HideSketch& sketch, NodeId plot) {
        const auto members = sketch.members(plot);
        std::uint32_t& first = m_plots[index_of(plot)].first_unseen;
        while (first < members.size() && !m_unseen.contains(members[first])) {
            ++first;
        }
        return members.subspan(first);
    }

    std::optional<Goal> offer(const Graph& graph, const HideSketch& sketch, NodeId id, Cost cost) {
        Plot& plot = m_plots[index_of(id)];
        const auto rest = from_first_unseen(sketch, id);
        if (m_style != SearchStyle::thrifty) {
            if (rest.empty()) {
                return std::nullopt;
            }
            const double lot = m_random.fraction() + 1e-9;
            return Goal{id, rest.front(), static_cast<double>(rest.size()) / lot};
        }
        const double effort = 1.0 * cost * HideSketch::scale + 2.0 * m_pause + 1.0;
        const std::uint32_t gain = plot.is_spent ? 0 : unseen_from(graph, plot.stand);
        plot.is_spent = gain == 0;
        if (gain != 0) {
            return Goal{id, plot.stand, gain / effort};
        }
        if (rest.empty()) {
            return std::nullopt;
        }
        return Goal{id, rest.front(), unseen_from(graph, rest.front()) / effort};
    }

    /// Weighing only the nearest offers keeps a search's cost in step with the level's size.
    std::optional<Goal> next_goal(const Graph& graph, const HideSketch& sketch) {
        constexpr std::array offers_by_style{24, 1, 48};
        constexpr std::size_t most_plots_for_a_choice = 1024;
        int offers_left = offers_by_style[index_of(m_style)];
        std::optional<Goal> best;
        m_flood.begin(sketch);
        m_flood.seed(m_at);
        m_flood.spread(sketch, greatest_cost, [&](NodeId plot, Cost cost) {
            const std::optional<Goal> goal = offer(graph, sketch, plot, cost);
            if (goal && (!best || goal->worth > best->worth)) {
                best = goal;
            }
            const bool has_enough = (goal && --offers_left == 0) ||
                                    (best && m_flood.reached().size() > most_plots_for_a_choice);
            return has_enough ? Onward::stop : Onward::spread;
        });
        return best;
    }

    void go_to(const Graph& graph, const HideSketch& sketch, const Goal& goal) {
        const double walk_before = m_walk;
        m_flood.trace(sketch, goal.plot, m_route);
        for (const NodeId id : m_route) {
            m_walk = walk_before + 1.0 * m_flood.cost(id) * HideSketch::scale;
            if (Plot& plot = m_plots[index_of(id)]; !plot.is_spent) {
                look(graph, plot.stand);
                plot.is_spent = true;
            }
            // No two passes take quite the same line.
            look(graph, any_member(sketch, id));
        }
        look(graph, goal.stand);
        // A node that has been covered meanwhile does not see itself.
        m_unseen.erase(goal.stand);
        m_walk += m_pause;
        m_at = goal.plot;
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
    std::vector<Plot> m_plots;
    std::vector<Sighting> m_sightings;
    NodeId m_at{};
    bool m_is_over = false;
    double m_walk = 0.0;
    double m_seen_count = 0.0;
    double m_seen_walks = 0.0;
    Flood m_flood;
    std::vector<NodeId> m_route;
};

} // namespace skulk::detail
