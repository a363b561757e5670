#pragma once

// The kernel of an influence map: what one source adds to each node in its range.

#include <skulk/core/settings.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/snap.hpp>
#include <skulk/maps/detail/influence/distances.hpp>
#include <skulk/maps/influence_settings.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// Strength in fixed point. The greatest takes 44 bits, which leaves 20 for a weight to multiply
/// it by or for the most sources that a map holds, so nothing can overflow.
using Amount = std::uint64_t;
inline constexpr double amount_per_strength = 0x1p24;
inline constexpr float greatest_strength = 1e6F;
inline constexpr std::uint32_t most_sources = 1'000'000;

inline Amount to_amount(double strength) {
    return rounded<Amount>(strength * amount_per_strength);
}

inline float to_strength(Amount amount) {
    return static_cast<float>(static_cast<double>(amount) * (1.0 / amount_per_strength));
}

inline float greatest_range(const Graph& graph, Spread spread) {
    return spread == Spread::walking ? 10'000.0F * graph.frame().spacing
                                     : graph.frame().sight_range;
}

/// An `InfluenceSource` that has been put on a node.
struct Emitter {
    NodeId node{};
    float strength = 0.0F;
    float range = 0.0F;
    Falloff falloff = Falloff::linear;
    Spread spread = Spread::walking;
    Abilities abilities = 0;

    bool operator==(const Emitter&) const = default;
};

inline Emitter emitter_of(const InfluenceSource<Point>& source, NodeId node) {
    return {node, source.strength, source.range, source.falloff, source.spread, source.abilities};
}

inline Status inspect(Emitter emitter, float longest_range) {
    Ranges ranges;
    ranges.one_of("falloff", emitter.falloff, Falloff::none);
    ranges.one_of("spread", emitter.spread, Spread::line_of_fire);
    ranges.within("strength", emitter.strength, 0.0F, greatest_strength);
    ranges.within(emitter.spread == Spread::walking ? "range" : "range by line of fire",
                  emitter.range, least_measure, longest_range);
    return ranges.status();
}

/// What one source has added to a map, kept so that exactly that can be taken away.
class Footprint {
public:
    const Emitter& emitter() const { return m_emitter; }

    bool is(const Graph& graph, const Emitter& emitter) const {
        return emitter == m_emitter && has_node(graph);
    }

    InfluenceSource<Point> source(const Graph& graph) const {
        return {has_node(graph) ? graph.point(m_emitter.node) : m_place,
                m_emitter.strength,
                m_emitter.range,
                m_emitter.falloff,
                m_emitter.spread,
                m_emitter.abilities};
    }

    /// For one that has added nothing. It is stale until `reapply`.
    void load(const Graph& graph, const InfluenceSource<Point>& source) {
        const std::optional<NodeId> node = find_unsealed_node(graph, source.position);
        m_emitter = emitter_of(source, node.value_or(NodeId{}));
        m_place = source.position;
        m_placed_at = node ? graph.revision() : 0;
    }

    /// For one that has added nothing. It adds nothing until its position has a node.
    void await(const InfluenceSource<Point>& source) {
        m_emitter = emitter_of(source, NodeId{});
        m_place = source.position;
        m_placed_at = 0;
    }

    /// Replaces its part of `values`.
    void apply(const Graph& graph, const Emitter& emitter, Distances& distances,
               std::span<Amount> values) {
        const std::span<const Reached> reached = reach_of(graph, emitter, distances);
        retract(values);
        m_emitter = emitter;
        m_place = graph.point(emitter.node);
        m_placed_at = graph.revision();
        add(graph, reached, values);
    }

    /// The same for the level as it is now. It leaves the source alone, which another thread may
    /// be saving.
    void reapply(const Graph& graph, Distances& distances, std::span<Amount> values) {
        Emitter emitter = m_emitter;
        if (const auto node = has_node(graph) ? emitter.node : find_unsealed_node(graph, m_place)) {
            emitter.node = *node;
            const std::span<const Reached> reached = reach_of(graph, emitter, distances);
            retract(values);
            add(graph, reached, values);
        } else {
            retract(values);
        }
    }

    void retract(std::span<Amount> values) {
        for_each_share([&](NodeId node, Amount share) { values[index_of(node)] -= share; });
        m_reached.clear();
    }

    /// Takes as long as `retract`.
    Amount share_of(NodeId wanted) const {
        Amount found = 0;
        for_each_share([&](NodeId node, Amount share) { found += node == wanted ? share : 0; });
        return found;
    }

    /// Whether the level's changes after a revision could have altered it.
    bool is_stale(const Graph& graph, std::uint64_t since) const {
        const auto has_changed = [&](Reached step) {
            return graph.has_changed(block_of(step.node), since);
        };
        if (m_reached.empty() || !has_node(graph)) {
            return true;
        }
        if (m_emitter.spread == Spread::walking) {
            return std::any_of(m_reached.begin(), m_reached.end(), has_changed);
        }
        // What it sees may have moved nearer.
        const Patches seen = graph.sight(m_emitter.node);
        return graph.has_sight_changed(block_of(m_emitter.node), since) ||
               std::any_of(seen.begin(), seen.end(),
                           [&](Patch patch) { return graph.has_changed(patch.block(), since); });
    }

private:
    /// A fraction in fixed point.
    using Weight = std::uint64_t;
    static constexpr std::uint32_t weight_bits = 20;
    static constexpr Weight whole = Weight{1} << weight_bits;

    static std::uint64_t scaled(std::uint64_t value, Weight weight) {
        return value * weight >> weight_bits;
    }

    bool has_node(const Graph& graph) const {
        return m_placed_at != 0 && !graph.was_reused(m_emitter.node, m_placed_at);
    }

    static Cost limit_of(const Graph& graph, const Emitter& emitter) {
        return (std::max)(graph.to_cost(emitter.range), Cost{1});
    }

    /// It also makes room for them.
    std::span<const Reached> reach_of(const Graph& graph, const Emitter& emitter,
                                      Distances& distances) {
        const Cost limit = limit_of(graph, emitter);
        const std::span<const Reached> reached =
            emitter.spread == Spread::walking
                ? distances.by_walking(graph, emitter.node, limit, emitter.abilities)
                : distances.by_sight(graph, emitter.node, limit);
        make_room(graph, emitter.range);
        m_reached.reserve(reached.size());
        return reached;
    }

    void add(const Graph& graph, std::span<const Reached> reached, std::span<Amount> values) {
        m_limit = limit_of(graph, m_emitter);
        m_reached.assign(reached.begin(), reached.end());
        for_each_share([&](NodeId node, Amount share) { values[index_of(node)] += share; });
    }

    /// Enough for open ground, so that a source which walks out of a corridor does not allocate.
    void make_room(const Graph& graph, float range) {
        const double across = 2.0 * range / graph.spacing() + 2.0;
        const double open_ground = (std::min)(0.8 * across * across, 1.0 * graph.node_count());
        m_reached.reserve(static_cast<std::size_t>(open_ground));
    }

    template <std::invocable<NodeId, Amount> Visit>
    void for_each_share(Visit visit) const {
        const std::uint64_t limit = m_limit;
        const Amount amount = to_amount(m_emitter.strength);
        const auto along_curve = [&](auto curve) {
            const std::uint64_t per_cost = ((whole << 32U) + limit - 1) / limit;
            for_each_share(
                visit, [=](Cost cost) { return scaled(amount, curve(cost * per_cost >> 32U)); });
        };
        switch (m_emitter.falloff) {
        case Falloff::linear: {
            // The usual case takes one multiplication a node.
            const Amount slope = ((amount << (weight_bits - 1)) + limit - 1) / limit;
            for_each_share(visit,
                           [=](Cost cost) { return (limit - cost) * slope >> (weight_bits - 1); });
            break;
        }
        case Falloff::gentle:
            along_curve([](Weight t) { return whole - scaled(t, t); });
            break;
        case Falloff::steep:
            along_curve([](Weight t) { return scaled(whole - t, whole - t); });
            break;
        case Falloff::none:
            along_curve([](Weight /*t*/) { return whole; });
            break;
        }
    }

    /// Four at a time, as compilers do not unroll at -O2.
    void for_each_share(auto visit, std::invocable<Cost> auto share_at) const {
        const auto take = [&](Reached step) { visit(step.node, share_at(step.cost)); };
        std::span<const Reached> left = m_reached;
        for (; left.size() >= 4; left = left.subspan(4)) {
            take(left[0]);
            take(left[1]);
            take(left[2]);
            take(left[3]);
        }
        std::for_each(left.begin(), left.end(), take);
    }

    Emitter m_emitter;
    Cost m_limit = 1;
    std::vector<Reached> m_reached;
    /// Where it is, for when its node has gone to another place or a loaded source had none. It
    /// adds nothing while there is no node there.
    Point m_place{0.0};
    /// The revision at which it was given its node; 0 if it had none.
    std::uint64_t m_placed_at = 0;
};

} // namespace skulk::detail
