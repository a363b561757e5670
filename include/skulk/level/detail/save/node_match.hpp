#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// Where every node was, for a save that has a value for each.
struct NodesRecord {
    static constexpr std::uint8_t version = 1;
    static constexpr double ticks_per_spacing = 32.0;

    /// Of the level's links and sight.
    std::uint64_t state_hash = 0;
    /// Delta coding: each baked node's offset from the one before, in ticks, as zigzag varints.
    std::vector<std::byte> baked;
    /// Those that refreshes added.
    std::vector<Point> added;

    static NodesRecord of(const Graph& graph) {
        const auto added = graph.nodes().points().subspan(graph.baked_count());
        NodesRecord record{graph.state_hash(), {}, {added.begin(), added.end()}};
        record.baked.reserve(std::size_t{graph.baked_count()} * 4);
        std::array<std::int64_t, 3> last{};
        for (std::uint32_t node = 0; node < graph.baked_count(); ++node) {
            const Point at = graph.nodes().local(NodeId{node}) * ticks_per_spacing;
            const std::array ticks{rounded<std::int64_t>(at.x), rounded<std::int64_t>(at.y),
                                   rounded<std::int64_t>(at.z)};
            for (std::size_t axis = 0; axis < ticks.size(); ++axis) {
                const std::int64_t delta = ticks[axis] - last[axis];
                auto zigzag = static_cast<std::uint64_t>(delta < 0 ? -2 * delta - 1 : 2 * delta);
                for (; zigzag >= 0x80; zigzag >>= 7U) {
                    record.baked.push_back(static_cast<std::byte>(zigzag | 0x80U));
                }
                record.baked.push_back(static_cast<std::byte>(zigzag));
            }
            last = ticks;
        }
        return record;
    }

    /// In the order of their ids.
    std::vector<Point> points(const Frame& frame) const {
        std::vector<Point> all;
        std::array<double, 3> ticks{};
        std::size_t axis = 0;
        std::uint64_t zigzag = 0;
        std::uint32_t shift = 0;
        for (const std::byte byte : baked) {
            zigzag |= std::to_integer<std::uint64_t>(byte & std::byte{0x7F}) << (shift % 64);
            shift += 7;
            if (byte < std::byte{0x80}) {
                const auto size = static_cast<double>((zigzag >> 1U) + zigzag % 2);
                ticks[axis] += zigzag % 2 == 0 ? size : -size;
                zigzag = shift = 0;
                axis = (axis + 1) % ticks.size();
                if (axis == 0) {
                    all.push_back(frame.origin + Point{ticks[0], ticks[1], ticks[2]} *
                                                     (frame.spacing / ticks_per_spacing));
                }
            }
        }
        all.insert(all.end(), added.begin(), added.end());
        return all;
    }

    void transfer(Archive& archive) { archive(state_hash, baked, added); }
};

/// How the nodes of a save stand to those of the level in hand.
class NodeMatch {
public:
    /// For the bake that the save was made on. Each level may have gained other nodes since.
    NodeMatch(const Graph& graph, const NodesRecord& saved)
        : m_kept_count{graph.baked_count()}, m_is_same_bake{true} {
        const auto added = graph.nodes().points().subspan(m_kept_count);
        const auto differs =
            std::mismatch(saved.added.begin(), saved.added.end(), added.begin(), added.end()).first;
        m_kept_count += static_cast<std::uint32_t>(differs - saved.added.begin());
        m_sources.resize(graph.node_count() - m_kept_count);
        for (auto point = differs; point != saved.added.end(); ++point) {
            const std::optional<NodeId> node = node_at_place(graph, *point);
            m_targets.push_back(node && index_of(*node) >= m_kept_count ? node : std::nullopt);
            if (m_targets.back()) {
                m_sources[index_of(*node) - m_kept_count] = m_kept_count + m_targets.size() - 1;
            }
        }
        m_is_unchanged = has_same_ids() && saved.state_hash == graph.state_hash();
    }

    /// For another bake, by position.
    NodeMatch(const Graph& graph, const NodesRecord& saved, const Frame& saved_frame)
        : m_sources(graph.node_count()), m_saved_spacing{saved_frame.spacing} {
        const std::vector<Point> points = saved.points(saved_frame);
        std::vector<NodeId> matched;
        const auto offer = [&](NodeId node, std::size_t source) {
            std::optional<std::size_t>& best = m_sources[index_of(node)];
            const auto gap = [&](std::size_t other) {
                return length_squared(points[other] - graph.point(node));
            };
            if (!best) {
                matched.push_back(node);
            }
            best = !best || gap(source) < gap(*best) ? source : best;
        };
        for (const Point& point : points) {
            m_targets.push_back(find_node(graph, point));
            if (m_targets.back()) {
                offer(*m_targets.back(), m_targets.size() - 1);
            }
        }
        // Where this bake has more nodes, those in between take after their neighbours.
        for (std::size_t next = 0; next < matched.size();) {
            const NodeId from = matched[next++];
            const std::size_t source = *m_sources[index_of(from)];
            for (const Link& link : graph.links(from)) {
                if (glm::distance(points[source], graph.point(link.other)) <
                    0.99 * saved_frame.spacing) {
                    offer(link.other, source);
                }
            }
        }
    }

    bool is_same_bake() const { return m_is_same_bake; }
    /// Whether every saved node has the id that it had.
    bool has_same_ids() const { return m_is_same_bake && m_targets.empty(); }
    /// The same, and links and sight are as they were.
    bool is_unchanged() const { return m_is_unchanged; }
    /// Only for another bake.
    double saved_spacing() const { return m_saved_spacing; }

    /// The node that a saved one has become, if the level has it.
    std::optional<NodeId> target(std::size_t saved) const {
        if (saved < m_kept_count) {
            return NodeId{static_cast<std::uint32_t>(saved)};
        }
        return saved - m_kept_count < m_targets.size() ? m_targets[saved - m_kept_count]
                                                       : std::nullopt;
    }

    /// Calls `visit(node, saved)` for each node that takes after a saved one below `saved_count`.
    template <std::invocable<NodeId, std::size_t> Visit>
    void for_each_source(std::size_t saved_count, Visit visit) const {
        for (std::uint32_t node = 0; node < m_kept_count && node < saved_count; ++node) {
            visit(NodeId{node}, node);
        }
        for (std::uint32_t place = 0; place < m_sources.size(); ++place) {
            if (m_sources[place] && *m_sources[place] < saved_count) {
                visit(NodeId{m_kept_count + place}, *m_sources[place]);
            }
        }
    }

    /// `values` has one for each node. Those that the save does not know keep theirs.
    template <class Value>
    void copy(const std::vector<Value>& saved, std::vector<Value>& values) const {
        for_each_source(saved.size(), [&](NodeId node, std::size_t source) {
            values[index_of(node)] = saved[source];
        });
    }

    void copy(const NodeSet& saved, NodeSet& set) const {
        for_each_source(
            std::size_t{saved.block_count()} * block_size, [&](NodeId node, std::size_t source) {
                set.assign(node, saved.contains(NodeId{static_cast<std::uint32_t>(source)}));
            });
    }

private:
    /// The nodes below it are the same in both, and the two tables start after them.
    std::uint32_t m_kept_count = 0;
    std::vector<std::optional<NodeId>> m_targets;
    std::vector<std::optional<std::size_t>> m_sources;
    double m_saved_spacing = 0.0;
    bool m_is_same_bake = false;
    bool m_is_unchanged = false;
};

} // namespace skulk::detail
