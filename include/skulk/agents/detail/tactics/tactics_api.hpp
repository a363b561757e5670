#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/group.hpp>
#include <skulk/agents/tactics_settings.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/maps/detail/influence/influence_api.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace skulk::detail {

class Commander;
template <>
inline constexpr bool is_saved<Commander> = true;

inline void limit(Ranges& ranges, Weapon& weapon) {
    ranges.within("hit_chance", weapon.hit_chance, 0.0F, 1.0F);
    ranges.not_negative("least_damage", weapon.least_damage);
    ranges.within("most_damage", weapon.most_damage, weapon.least_damage, greatest_measure);
    ranges.positive("reach", weapon.reach);
}

inline void limit(Ranges& ranges, MoraleSettings& settings) {
    ranges.not_negative("panic_ratio", settings.panic_ratio);
    ranges.not_negative("margin", settings.margin);
    if (settings.rally_ratio) {
        ranges.within("rally_ratio", *settings.rally_ratio, 0.0F, settings.panic_ratio);
    }
    if (settings.overwhelming_ratio) {
        ranges.positive("overwhelming_ratio", *settings.overwhelming_ratio);
    }
}

inline void limit(Ranges& ranges, TacticsSettings& settings) {
    ranges.not_negative("attack_ratio", settings.attack_ratio);
    ranges.within("caution", settings.caution, 0.0F, 14.0F);
    ranges.not_negative("lookahead_seconds", settings.lookahead_seconds);
    ranges.within("chance_of_more", settings.ammunition_guess.chance_of_more, 0.0F, 1.0F);
    limit(ranges, settings.morale);
    limit(ranges, settings.maps);
}

namespace api {

std::shared_ptr<Commander> make_commander(const SharedGraph& graph,
                                          const TacticsSettings& settings);
Result<GroupId> add(Commander& side, const Group<Point>& group);
Status move(Commander& side, GroupId id, const Point& position);
Status remove(Commander& side, GroupId id);
Status change(Commander& side, GroupId id, const Group<Point>& group);
Status report_volley(Commander& side, GroupId id, std::size_t weapon);
Status add_exit(Commander& side, const Point& position);
void exit_at_border(Commander& side);
void clear_exits(Commander& side);
Result<GroupOrder<Point>> decide(Commander& side, GroupId id);
Result<GroupOrder<Point>> flee(Commander& side, GroupId id);
Result<GroupOrder<Point>> route(Commander& side, GroupId id, const Point& goal);
std::span<const Candidate> candidates(Commander& side, std::size_t count);
float threat(const Commander& side, NodeId node);
float support(const Commander& side, NodeId node);
float strength(const Commander& side, GroupId id);

} // namespace api
} // namespace skulk::detail
