#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/bake/bake_job.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/world/concepts.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace skulk {

/// The nodes of a world, their links and what they see. `bake` and `load_level` make one.
///
/// A level is a handle: its copies, and everything made from it, share one state and keep it alive.
/// Threads may share the `const` calls while nobody refreshes or loads it, if the world allows.
template <GameWorld World>
class Level {
public:
    using Position = typename World::Position;

    explicit Level(std::shared_ptr<detail::Graph> graph) : m_inside{std::move(graph)} {}

    std::uint32_t node_count() const { return m_inside->node_count(); }
    float spacing() const { return m_inside->frame().spacing; }
    float sight_range() const { return m_inside->frame().sight_range; }
    std::uint64_t sight_bytes() const { return m_inside->sight_bytes(); }

    /// Rises whenever the level changes.
    std::uint64_t revision() const { return m_inside->revision(); }

    /// The level's own copy. After changing it, call `refresh`.
    World& world() { return adapter().world(); }
    const World& world() const { return adapter().world(); }

    Position position(NodeId node) const {
        return m_inside->expect(node) ? detail::position_of<World>(*m_inside, node) : Position{0};
    }

    /// The nearest node that a character at `feet` can walk to, so never one through a wall.
    std::optional<NodeId> nearest_node(Position feet) const {
        return detail::locate(*m_inside, detail::point_of(*m_inside, feet));
    }

    /// False while something stands on the node. It then sees and reaches nothing.
    bool is_walkable(NodeId node) const {
        return m_inside->expect(node) && m_inside->is_walkable(node);
    }

    /// Baked sight, which ends at the sight range. A node sees itself.
    bool sees(NodeId from, NodeId to) const {
        return m_inside->expect(from) && m_inside->expect(to) && m_inside->sees(from, to);
    }

    /// Calls `visit(node)` for each node that `from` sees.
    template <std::invocable<NodeId> Visit>
    void for_each_seen(NodeId from, Visit visit) const {
        if (m_inside->expect(from)) {
            detail::for_each_node(m_inside->sight(from), visit);
        }
    }

    /// Calls `visit(node, length)` for each node that one step from `from` leads to.
    template <std::invocable<NodeId, float> Visit>
    void for_each_link(NodeId from, Visit visit) const {
        if (!m_inside->expect(from)) {
            return;
        }
        for (const detail::Link& link : m_inside->links(from)) {
            if (link.leads_out()) {
                visit(link.other, m_inside->to_length(link.cost_out));
            }
        }
    }

    /// Repairs nodes, links and sight after the world changed inside a box. New floor gets new
    /// nodes, and no id changes. Maps and agents notice on their next call.
    Status refresh(Position low_corner, Position high_corner) {
        return start_refreshing(low_corner, high_corner).finish();
    }

    /// `refresh` in slices. The level answers as before until the job is done, though it may gain
    /// covered nodes. If another refresh ends first, the job starts over.
    Job<Status> start_refreshing(Position low_corner, Position high_corner) {
        return {detail::BakeJob::of_change(m_inside, detail::point_of(*m_inside, low_corner),
                                           detail::point_of(*m_inside, high_corner)),
                [](const detail::BakeJob& survey) { return survey.status(); }};
    }

private:
    friend detail::Inside;

    detail::WorldAdapterOf<World>& adapter() const {
        return static_cast<detail::WorldAdapterOf<World>&>(m_inside->world());
    }

    std::shared_ptr<detail::Graph> m_inside;
};

} // namespace skulk
