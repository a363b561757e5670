#pragma once

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/classifier_settings.hpp>
#include <skulk/level/detail/sight/classify_job.hpp>
#include <skulk/level/detail/sight/exposure.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/save.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <utility>

namespace skulk {

/// Tells open places from closed ones by how much of the level can see them, at any distance.
/// Like a level it is a handle, and threads may share its `const` calls.
template <GameWorld World>
class VisibilityClassifier {
public:
    /// Casts all its rays now. `start_classifying` does it in slices.
    explicit VisibilityClassifier(const Level<World>& level,
                                  const ClassifierSettings& settings = {})
        : m_inside{std::make_shared<detail::Exposure>(detail::Inside::of(level), settings)} {
        start_catching_up().finish();
    }

    explicit VisibilityClassifier(std::shared_ptr<detail::Exposure> exposure)
        : m_inside{std::move(exposure)} {}

    NodeKind kind(NodeId node) const { return has(node) ? m_inside->kind(node) : NodeKind::closed; }

    /// The share of all walkable nodes that see this one, itself included.
    float exposure(NodeId node) const { return has(node) ? m_inside->share(node) : 0.0F; }

    /// At least 19 times in 20, the true exposure is within this of `exposure`. 0 when it is exact.
    float exposure_error(NodeId node) const { return has(node) ? m_inside->error(node) : 0.0F; }

    /// The share of nodes that are less exposed: 0 for the best hidden, nearly 1 for the most seen.
    float rank(NodeId node) const { return has(node) ? m_inside->rank(node) : 0.0F; }

    /// False after a refresh. What is seen within the sight range has followed it already; what is
    /// seen from further away follows with `start_catching_up`.
    bool is_current() const { return m_inside->is_current(); }

    /// The job's result is `is_current()`, which is false if the level changed again meanwhile.
    Job<bool> start_catching_up() {
        return {detail::ClassifyJob{m_inside}, [](const detail::ClassifyJob& recount) {
                    return recount.exposure()->is_current();
                }};
    }

private:
    friend detail::Inside;

    bool has(NodeId node) const { return m_inside->graph().expect(node); }

    std::shared_ptr<detail::Exposure> m_inside;
};

/// Makes a classifier in slices.
template <GameWorld World>
Job<VisibilityClassifier<World>> start_classifying(const Level<World>& level,
                                                   const ClassifierSettings& settings = {}) {
    return {detail::ClassifyJob{
                std::make_shared<detail::Exposure>(detail::Inside::of(level), settings)},
            [](const detail::ClassifyJob& recount) {
                return VisibilityClassifier<World>{recount.exposure()};
            }};
}

/// Makes a classifier from a save without asking the world anything.
template <GameWorld World>
Result<VisibilityClassifier<World>> load_classifier(const Level<World>& level,
                                                    std::span<const std::byte> bytes) {
    VisibilityClassifier<World> classifier{
        std::make_shared<detail::Exposure>(detail::Inside::of(level), ClassifierSettings{})};
    if (const Status loaded = load(classifier, bytes); !loaded) {
        return loaded.error();
    }
    return classifier;
}

} // namespace skulk
