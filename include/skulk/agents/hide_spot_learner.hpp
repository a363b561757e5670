#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/hide/hide_choice.hpp>
#include <skulk/agents/detail/hide/hide_memory.hpp>
#include <skulk/agents/hide_round.hpp>
#include <skulk/agents/hide_settings.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/visibility_classifier.hpp>

#include <memory>
#include <optional>
#include <span>

namespace skulk {

/// Picks where to hide, and learns from how rounds end. A copy learns on its own.
template <GameWorld World>
class HideSpotLearner {
public:
    using Position = typename World::Position;

    /// The classifier must be this level's.
    HideSpotLearner(const Level<World>& level, const VisibilityClassifier<World>& classifier,
                    const HideSettings& settings = {})
        : m_inside{std::make_shared<detail::HideMemory>(detail::Inside::of(level),
                                                        detail::Inside::of(classifier), settings)} {
    }

    HideSpotLearner(const HideSpotLearner& other)
        : m_inside{std::make_shared<detail::HideMemory>(*other.m_inside)} {}
    HideSpotLearner(HideSpotLearner&&) noexcept = default;
    HideSpotLearner& operator=(HideSpotLearner other) noexcept {
        m_inside.swap(other.m_inside);
        return *this;
    }
    ~HideSpotLearner() = default;

    /// A node that the hider can walk to in time and that the seeker does not see from its start.
    /// Nothing if there is none, or if `validate` refuses the request.
    std::optional<Position> choose(const HideRequest<Position>& request) {
        return start_choosing(request).finish();
    }

    /// `choose` in slices, from what is known now. The level may be refreshed between slices.
    Job<std::optional<Position>> start_choosing(const HideRequest<Position>& request) {
        return {detail::HideChoice{m_inside, detail::brief_of(graph(), request)},
                [](const detail::HideChoice& choice) -> std::optional<Position> {
                    if (const std::optional<NodeId> spot = choice.spot()) {
                        return detail::position_of<World>(choice.graph(), *spot);
                    }
                    return std::nullopt;
                }};
    }

    /// Says what is wrong with a request, if anything.
    Status validate(const HideRequest<Position>& request) const {
        const Result<detail::HideBrief> brief = detail::brief_of(graph(), request);
        return brief ? Status{} : brief.error();
    }

    /// Learns from a round, whichever side hid.
    Status record(const HideRecord<Position>& record) {
        return m_inside->record(
            detail::point_of(graph(), record.position),
            detail::point_of(graph(), record.seeker_start),
            {.seconds = record.seconds, .found = record.found, .hider = record.hider});
    }

    /// The last 256 records, oldest first. Valid until the next `record` or `load`.
    std::span<const HideSpot> spots() const { return m_inside->spots(); }

    /// How long hides of a kind have lasted, over all records of both sides. A round that ended
    /// unfound counts at its full length.
    std::optional<float> mean_seconds(NodeKind kind) const { return m_inside->mean_seconds(kind); }

    /// The leading spots of the last choice, best first, and then the best that were ruled out.
    /// Valid until the next choice or `load`.
    std::span<const Candidate> candidates() const { return m_inside->candidates(); }

private:
    friend detail::Inside;

    const detail::Graph& graph() const { return m_inside->graph(); }

    /// Shared only with unfinished jobs.
    std::shared_ptr<detail::HideMemory> m_inside;
};

} // namespace skulk
