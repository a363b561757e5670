#pragma once

#include <skulk/level/detail/sight/classifier_api.hpp>
#include <skulk/level/detail/sight/classify_job.hpp>
#include <skulk/level/detail/sight/exposure.hpp>

#include <utility>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<Exposure> make_exposure(SharedGraph graph,
                                                       const ClassifierSettings& settings) {
    return std::make_shared<Exposure>(std::move(graph), settings);
}

SKULK_BOUNDARY std::unique_ptr<Task<std::shared_ptr<Exposure>>>
start_classifying(std::shared_ptr<Exposure> exposure) {
    return std::make_unique<ClassifyJob>(std::move(exposure));
}

SKULK_BOUNDARY NodeKind kind(const Exposure& exposure, NodeId node) {
    return exposure.graph().expect(node) ? exposure.kind(node) : NodeKind::closed;
}

SKULK_BOUNDARY float share(const Exposure& exposure, NodeId node) {
    return exposure.graph().expect(node) ? exposure.share(node) : 0.0F;
}

SKULK_BOUNDARY float error(const Exposure& exposure, NodeId node) {
    return exposure.graph().expect(node) ? exposure.error(node) : 0.0F;
}

SKULK_BOUNDARY float rank(const Exposure& exposure, NodeId node) {
    return exposure.graph().expect(node) ? exposure.rank(node) : 0.0F;
}

SKULK_BOUNDARY bool is_current(const Exposure& exposure) {
    return exposure.is_current();
}

} // namespace skulk::detail::api
