#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/order.hpp>
#include <skulk/agents/search_settings.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/maps/detail/belief/belief_api.hpp>
#include <skulk/maps/detail/heat/heat_api.hpp>
#include <skulk/maps/looker.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

namespace skulk::detail {

class Party;
template <>
inline constexpr bool is_saved<Party> = true;

struct SeekerView {
    SeekerId id{};
    Looker<Point> looker;
};

inline void limit(Ranges& ranges, PartySettings& settings) {
    ranges.one_of("strategy", settings.strategy, SearchStrategy::classic);
    ranges.within("skill", settings.skill, 0.0F, 1.0F);
    if (settings.target_speed) {
        ranges.positive("target_speed", *settings.target_speed);
    }
    ranges.positive("give_up_seconds", settings.give_up_seconds);
    ranges.within("thinking_steps", settings.thinking_steps, 1000, 1'000'000'000);
    limit(ranges, settings.heat);
}

inline void limit(Ranges& ranges, SeekerSettings& settings) {
    ranges.positive("speed", settings.speed);
    ranges.not_negative("pause_seconds", settings.pause_seconds);
    ranges.within("cone_degrees", settings.cone_degrees, 1.0F, 360.0F);
    ranges.positive("turn_degrees_per_second", settings.turn_degrees_per_second);
    if (settings.range) {
        ranges.positive("range", *settings.range);
    }
}

inline void limit(Ranges& ranges, NodeMark& mark) {
    ranges.within("weight", mark.weight, 0.0F, 1e6F);
    if (mark.seen_within) {
        ranges.not_negative("seen_within", *mark.seen_within);
    }
}

namespace api {

std::shared_ptr<Party> make_party(const SharedGraph& graph, const PartySettings& settings);
/// These two are parts of the party, and keep it alive.
std::shared_ptr<Heat> heat_of(const std::shared_ptr<Party>& party);
std::shared_ptr<Belief> belief_of(const std::shared_ptr<Party>& party);
Result<SeekerId> add(Party& party, const SeekerSettings& settings);
Status remove(Party& party, SeekerId id);
Status keep_to(Party& party, SeekerId id, const Point& low, const Point& high);
Status release(Party& party, SeekerId id);
Status mark(Party& party, NodeId node, const NodeMark& mark);
Status advance(Party& party, float seconds);
Order<Point> update(Party& party, SeekerId id, const Pose<Point>& pose);
Status report_sighting(Party& party, const Point& feet, const Point& velocity);
Status report_noise(Party& party, const Point& position, float radius, std::uint32_t most_seekers);
Status report_blocked(Party& party, SeekerId id);
Status report_found(Party& party, const Point& feet);
void call_off(Party& party);
void restart(Party& party);
Reason phase(const Party& party);
/// The first seeker, from an id on, that has been on the level.
std::optional<SeekerView> next_seeker(const Party& party, SeekerId first);
std::span<const NodeId> route(const Party& party, SeekerId id);
std::span<const Candidate> candidates(const Party& party, SeekerId id);

} // namespace api
} // namespace skulk::detail
