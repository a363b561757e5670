#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/classifier_settings.hpp>
#include <skulk/level/detail/sight/classifier_api.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/save.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/level/detail/sight/classifier_api_impl.hpp>
#endif

#include <cstddef>
#include <memory>
#include <span>

namespace skulk {

/// Tells open places from closed ones by how much of the level can see them, at any distance.
/// Like a level it is a handle, and threads may share its `const` calls.
template <GameWorld World>
class VisibilityClassifier {
public:
    /// Casts all its rays now. `start_classifying` does it in slices.
    explicit VisibilityClassifier(const Level<World>& level,
                                  const ClassifierSettings& settings = {})
        : m_core{detail::api::make_exposure(detail::graph_of(level), settings),
                 detail::axes_of(level)} {
        start_catching_up().finish();
    }

    NodeKind kind(NodeId node) const { return detail::api::kind(*m_core, node); }

    /// The share of all walkable nodes that see this one, itself included.
    float exposure(NodeId node) const { return detail::api::share(*m_core, node); }

    /// At least 19 times in 20, the true exposure is within this of `exposure`. 0 when it is exact.
    float exposure_error(NodeId node) const { return detail::api::error(*m_core, node); }

    /// The share of nodes that are less exposed: 0 for the best hidden, nearly 1 for the most seen.
    float rank(NodeId node) const { return detail::api::rank(*m_core, node); }

    /// False after a refresh. What is seen within the sight range has followed it already; what is
    /// seen from further away follows with `start_catching_up`.
    bool is_current() const { return detail::api::is_current(*m_core); }

    /// The job's result is `is_current()`, which is false if the level changed again meanwhile.
    Job<bool> start_catching_up() {
        return {detail::api::start_classifying(m_core.share()),
                [](const auto& exposure) { return detail::api::is_current(*exposure); }};
    }

private:
    friend detail::HandleAccess;
    using Handle = detail::SharedHandle<detail::Exposure, typename World::Position>;

    explicit VisibilityClassifier(const Handle& core) : m_core{core} {}

    Handle m_core;
};

/// Makes a classifier in slices.
template <GameWorld World>
Job<VisibilityClassifier<World>> start_classifying(const Level<World>& level,
                                                   const ClassifierSettings& settings = {}) {
    return {detail::api::start_classifying(
                detail::api::make_exposure(detail::graph_of(level), settings)),
            [axes = detail::axes_of(level)](const auto& exposure) {
                return detail::HandleAccess::make<VisibilityClassifier<World>>(
                    detail::SharedHandle{exposure, axes});
            }};
}

/// Makes a classifier from a save. On the bake that it was saved on, it asks the world nothing.
template <GameWorld World>
Result<VisibilityClassifier<World>> load_classifier(const Level<World>& level,
                                                    std::span<const std::byte> bytes) {
    auto classifier = detail::HandleAccess::make<VisibilityClassifier<World>>(detail::SharedHandle{
        detail::api::make_exposure(detail::graph_of(level), {}), detail::axes_of(level)});
    if (const Status loaded = load(classifier, bytes); !loaded) {
        return loaded.error();
    }
    return classifier;
}

} // namespace skulk

#include <skulk/core/epilogue.hpp>
