#pragma once

#include <skulk/agents/detail/hide/hide_api.hpp>
#include <skulk/agents/detail/hide/hide_choice.hpp>
#include <skulk/agents/detail/hide/hide_memory.hpp>

#include <utility>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<HideMemory> make_learner(SharedGraph graph,
                                                        std::shared_ptr<const Exposure> exposure,
                                                        const HideSettings& settings) {
    return std::make_shared<HideMemory>(std::move(graph), std::move(exposure), settings);
}

SKULK_BOUNDARY std::unique_ptr<Task<std::optional<Point>>>
start_choosing(const std::shared_ptr<HideMemory>& memory, const HideRequest<Point>& request) {
    memory->catch_up();
    return std::make_unique<HideChoice>(memory, brief_of(memory->graph(), request));
}

SKULK_BOUNDARY Status validate(const HideMemory& memory, const HideRequest<Point>& request) {
    return brief_of(memory.graph(), request).status();
}

SKULK_BOUNDARY Status record(HideMemory& memory, const HideRecord<Point>& round) {
    memory.catch_up();
    return memory.learn(round.position, round.seeker_start,
                        {.seconds = round.seconds, .found = round.found, .hider = round.hider});
}

SKULK_BOUNDARY std::span<const HideSpot> spots(HideMemory& memory) {
    memory.catch_up();
    return memory.spots();
}

SKULK_BOUNDARY std::optional<float> mean_seconds(const HideMemory& memory, NodeKind kind) {
    return memory.mean_seconds(kind);
}

SKULK_BOUNDARY std::span<const Candidate> candidates(const HideMemory& memory) {
    return memory.candidates();
}

} // namespace skulk::detail::api
