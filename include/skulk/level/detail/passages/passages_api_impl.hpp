#pragma once

#include <skulk/level/detail/passages/passages.hpp>
#include <skulk/level/detail/passages/passages_api.hpp>

namespace skulk::detail::api {

SKULK_BOUNDARY Result<DoorId> add_door(Graph& level, const Point& low, const Point& high,
                                       const DoorSettings& settings) {
    const DoorRecord record{{}, low, high, settings};
    const Status sound = record.inspect(level.frame());
    return sound ? Passages::of(level).add_door(record) : sound.error();
}

SKULK_BOUNDARY Status set_open(Graph& level, DoorId door, bool is_open) {
    return Passages::of(level).set_open(door, is_open);
}

SKULK_BOUNDARY Status remove_door(Graph& level, DoorId door) {
    return Passages::of(level).remove_door(door);
}

SKULK_BOUNDARY std::optional<bool> is_open(const Graph& level, DoorId door) {
    const Passages* const passages = level.passages();
    return passages != nullptr && passages->doors().contains(door)
               ? std::optional{passages->doors()[door].is_open}
               : std::nullopt;
}

SKULK_BOUNDARY Result<LinkId> add_link(Graph& level, const Point& from, const Point& to,
                                       const LinkSettings& settings) {
    if (!is_sound(from) || !is_sound(to)) {
        return level.frame().off_level("the end of the link at", is_sound(from) ? to : from);
    }
    const LinkRecord record{{}, from, to, settings};
    const Status sound = record.inspect(level.frame());
    return sound ? Passages::of(level).add_link(record) : sound.error();
}

SKULK_BOUNDARY Status remove_link(Graph& level, LinkId link) {
    return Passages::of(level).remove_link(link);
}

SKULK_BOUNDARY Status set_cost(Graph& level, const Point& low, const Point& high, float factor) {
    Ranges ranges;
    ranges.within("the factor", factor, 1.0F, CostBox::greatest_factor);
    Status sound = ranges.status() ? inspect_corners(level.frame(), low, high) : ranges.status();
    if (!sound) {
        return sound;
    }
    return Passages::of(level).set_cost({Box::around(low).joined(Box::around(high)), factor});
}

SKULK_BOUNDARY float cost(const Graph& level, NodeId node) {
    return level.expect(node) ? level.cost_factor(node) : 1.0F;
}

SKULK_BOUNDARY void for_each_door(const Graph& level,
                                  FunctionRef<void(const Point&, const Point&, bool)> visit) {
    for (const DoorRecord& door : passages_of(level).doors) {
        visit(door.low, door.high, door.is_open);
    }
}

SKULK_BOUNDARY void for_each_game_link(const Graph& level,
                                       FunctionRef<void(const Point&, const Point&, bool)> visit) {
    for (const LinkRecord& link : passages_of(level).links) {
        visit(link.from, link.to, link.settings.one_way);
    }
}

} // namespace skulk::detail::api
