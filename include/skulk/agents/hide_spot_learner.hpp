#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/hide/hide_api.hpp>
#include <skulk/agents/hide_round.hpp>
#include <skulk/agents/hide_settings.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/visibility_classifier.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/agents/detail/hide/hide_api_impl.hpp>
#endif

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
        : m_core{detail::api::make_learner(detail::graph_of(level),
                                           detail::handle_of(classifier).share(), settings),
                 detail::axes_of(level)} {}

    /// A node that the hider can walk to in time and that the seeker does not see from its start.
    /// Nothing if there is none, or if `validate` refuses the request.
    std::optional<Position> choose(const HideRequest<Position>& request) {
        return start_choosing(request).finish();
    }

    /// `choose` in slices, from what is known now. The level may be refreshed between slices.
    Job<std::optional<Position>> start_choosing(const HideRequest<Position>& request) {
        return {detail::api::start_choosing(m_core.share(), in_points(request)),
                [axes = detail::Axes<Position>{m_core.up()}](const auto& spot) {
                    return spot ? std::optional{axes.position(*spot)} : std::nullopt;
                }};
    }

    /// Says what is wrong with a request, if anything.
    Status validate(const HideRequest<Position>& request) const {
        return detail::api::validate(*m_core, in_points(request));
    }

    /// Learns from a round, whichever side hid.
    Status record(const HideRecord<Position>& record) {
        return detail::api::record(*m_core, {m_core.point(record.position),
                                             m_core.point(record.seeker_start), record.seconds,
                                             record.found, record.hider});
    }

    /// The last 256 records, oldest first. Valid until the next call that is not `const`.
    std::span<const HideSpot> spots() const { return detail::api::spots(*m_core.share()); }

    /// How long hides of a kind have lasted, over all records of both sides. A round that ended
    /// unfound counts at its full length.
    std::optional<float> mean_seconds(NodeKind kind) const {
        return detail::api::mean_seconds(*m_core, kind);
    }

    /// The leading spots of the last choice, best first, and then the best that were ruled out.
    /// Valid until the next choice or `load`.
    std::span<const Candidate> candidates() const { return detail::api::candidates(*m_core); }

private:
    friend detail::HandleAccess;

    HideRequest<detail::Point> in_points(const HideRequest<Position>& request) const {
        return {m_core.point(request.from),
                m_core.point(request.seeker_start),
                request.seeker_speed,
                request.seconds_allowed,
                request.speed,
                request.abilities};
    }

    detail::OwningHandle<detail::HideMemory, Position> m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
