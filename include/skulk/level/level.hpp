#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/ids.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/level/detail/passages/passages_api.hpp>
#include <skulk/level/passages.hpp>
#include <skulk/world/concepts.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/level/detail/graph/level_api_impl.hpp>
#include <skulk/level/detail/passages/passages_api_impl.hpp>
#endif

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

namespace skulk {

/// The nodes of a world, their links and what they see. `bake` and `load_level` make one.
///
/// A level is a handle: its copies, and everything made from it, share one state and keep it alive.
/// One that was moved from is just another copy. Threads may share the `const` calls while nobody
/// refreshes or loads it, if the world allows.
template <GameWorld World>
class Level {
public:
    using Position = typename World::Position;

    std::uint32_t node_count() const { return detail::api::node_count(*m_core); }
    float spacing() const { return detail::api::spacing(*m_core); }
    float sight_range() const { return detail::api::sight_range(*m_core); }
    std::uint64_t sight_bytes() const { return detail::api::sight_bytes(*m_core); }

    /// Rises whenever the level changes.
    std::uint64_t revision() const { return detail::api::revision(*m_core); }

    /// The level's own copy. After changing it, call `refresh`.
    World& world() { return adapter().world(); }
    const World& world() const { return adapter().world(); }

    Position position(NodeId node) const {
        return m_core.position(detail::api::point(*m_core, node));
    }

    /// The nearest node that a character at `feet` can walk to, so never one through a wall.
    std::optional<NodeId> nearest_node(Position feet) const {
        return detail::api::nearest_node(*m_core, m_core.point(feet));
    }

    /// False while something stands on the node. It then sees and reaches nothing.
    bool is_walkable(NodeId node) const { return detail::api::is_walkable(*m_core, node); }

    /// Baked sight, which ends at the sight range. A node sees itself.
    bool sees(NodeId from, NodeId to) const { return detail::api::sees(*m_core, from, to); }

    /// Calls `visit(node)` for each node that `from` sees. `visit` may refresh the level: no node
    /// is visited twice, and none that is seen both before and after is missed.
    template <std::invocable<NodeId> Visit>
    void for_each_seen(NodeId from, Visit visit) const {
        detail::for_each_seen(*m_core, from, visit);
    }

    /// The same with `visit(node, length)`, for each node that one step from `from` leads to.
    template <std::invocable<NodeId, float> Visit>
    void for_each_link(NodeId from, Visit visit) const {
        detail::for_each_neighbour(*m_core, from, visit);
    }

    /// Repairs nodes, links and sight after the world changed inside a box. New floor gets new
    /// nodes, and a node follows ground that rises or sinks. A node that a refresh added and that
    /// has gone may be used again elsewhere; a baked one never is. Maps and agents notice on their
    /// next call.
    Status refresh(Position low_corner, Position high_corner) {
        return start_refreshing(low_corner, high_corner).finish();
    }

    /// `refresh` in slices. The level answers as before until the job is done, though it may gain
    /// covered nodes. A refresh within sight of an unfinished one finishes that first, from its own
    /// budget.
    Job<Status> start_refreshing(Position low_corner, Position high_corner) {
        return {detail::api::start_refreshing(m_core.share(), m_core.point(low_corner),
                                              m_core.point(high_corner)),
                [](const auto& graph) { return graph.status(); }};
    }

    /// Declares a door, by the box that it fills when shut, while the world has it open. Up to
    /// 65,536.
    Result<DoorId> add_door(Position low_corner, Position high_corner,
                            const DoorSettings& settings = {}) {
        return detail::api::add_door(*m_core, m_core.point(low_corner), m_core.point(high_corner),
                                     settings);
    }

    /// Call it as the world's door moves. It asks the world nothing, and links and sight follow at
    /// once. A shut door is a way only for those who have what it needs.
    Status set_open(DoorId door, bool is_open) {
        return detail::api::set_open(*m_core, door, is_open);
    }

    /// Nothing for an id that is not a door's.
    std::optional<bool> is_open(DoorId door) const { return detail::api::is_open(*m_core, door); }

    /// Leaves its doorway open.
    Status remove_door(DoorId door) { return detail::api::remove_door(*m_core, door); }

    /// Joins the nodes of two positions by a ladder, a jump or a lift. It is trusted, and is out of
    /// use only while an end is covered. Up to 65,536.
    Result<LinkId> add_link(Position from, Position to, const LinkSettings& settings = {}) {
        return detail::api::add_link(*m_core, m_core.point(from), m_core.point(to), settings);
    }

    Status remove_link(LinkId link) { return detail::api::remove_link(*m_core, link); }

    /// Makes the floor in a box count as `factor` times its length, from 1 to 100. It replaces what
    /// was set there before.
    Status set_cost(Position low_corner, Position high_corner, float factor) {
        return detail::api::set_cost(*m_core, m_core.point(low_corner), m_core.point(high_corner),
                                     factor);
    }

    /// The factor at a node.
    float cost(NodeId node) const { return detail::api::cost(*m_core, node); }

private:
    friend detail::HandleAccess;
    using Handle = detail::SharedHandle<detail::Graph, Position>;

    explicit Level(const Handle& core) : m_core{core} {}

    detail::WorldAdapterOf<World>& adapter() const {
        return static_cast<detail::WorldAdapterOf<World>&>(detail::api::world(*m_core));
    }

    Handle m_core;
};

namespace detail {

template <GameWorld World>
Result<Level<World>> level_from(const Result<std::shared_ptr<Graph>>& graph) {
    if (!graph) {
        return graph.error();
    }
    const Axes<typename World::Position> axes{api::up(**graph)};
    return HandleAccess::make<Level<World>>(SharedHandle{*graph, axes});
}

template <GameWorld World>
SharedGraph graph_of(const Level<World>& level) {
    return handle_of(level).share();
}

template <GameWorld World>
Axes<typename World::Position> axes_of(const Level<World>& level) {
    return handle_of(level);
}

} // namespace detail

} // namespace skulk

#include <skulk/core/epilogue.hpp>
