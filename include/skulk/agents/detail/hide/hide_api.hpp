#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/hide_round.hpp>
#include <skulk/agents/hide_settings.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/level/detail/sight/classifier_api.hpp>

#include <memory>
#include <optional>
#include <span>

namespace skulk::detail {

class HideMemory;
template <>
inline constexpr bool is_saved<HideMemory> = true;

inline void limit(Ranges& ranges, HideSettings& settings) {
    ranges.one_of("strategy", settings.strategy, HideStrategy::classic);
    ranges.within("skill", settings.skill, 0.0F, 1.0F);
}

template <WorldPosition Position>
void limit(Ranges& ranges, HideRequest<Position>& request) {
    ranges.positive("seeker_speed", request.seeker_speed);
    if (request.seconds_allowed) {
        ranges.not_negative("seconds_allowed", *request.seconds_allowed);
    }
    if (request.speed) {
        ranges.positive("speed", *request.speed);
    }
}

inline void limit(Ranges& ranges, HideSpot& spot) {
    ranges.one_of("kind", spot.kind, NodeKind::closed);
    ranges.not_negative("seconds", spot.seconds);
    ranges.one_of("hider", spot.hider, Hider::opponent);
}

namespace api {

std::shared_ptr<HideMemory> make_learner(SharedGraph graph,
                                         std::shared_ptr<const Exposure> exposure,
                                         const HideSettings& settings);
std::unique_ptr<Task<std::optional<Point>>>
start_choosing(const std::shared_ptr<HideMemory>& memory, const HideRequest<Point>& request);
Status validate(const HideMemory& memory, const HideRequest<Point>& request);
Status record(HideMemory& memory, const HideRecord<Point>& round);
std::span<const HideSpot> spots(HideMemory& memory);
std::optional<float> mean_seconds(const HideMemory& memory, NodeKind kind);
std::span<const Candidate> candidates(const HideMemory& memory);

} // namespace api
} // namespace skulk::detail
