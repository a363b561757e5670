#pragma once

#include <skulk/core/settings.hpp>
#include <skulk/level/classifier_settings.hpp>
#include <skulk/level/detail/graph/level_api.hpp>

#include <memory>

namespace skulk::detail {

class Exposure;
template <>
inline constexpr bool is_saved<Exposure> = true;

inline void limit(Ranges& ranges, ClassifierSettings& settings) {
    ranges.within("share", settings.share, 0.0F, 1.0F);
    ranges.one_of("rule", settings.rule, ClosedRule::least_seen);
}

namespace api {

std::shared_ptr<Exposure> make_exposure(SharedGraph graph, const ClassifierSettings& settings);
std::unique_ptr<Task<std::shared_ptr<Exposure>>>
start_classifying(std::shared_ptr<Exposure> exposure);
NodeKind kind(const Exposure& exposure, NodeId node);
float share(const Exposure& exposure, NodeId node);
float error(const Exposure& exposure, NodeId node);
float rank(const Exposure& exposure, NodeId node);
bool is_current(const Exposure& exposure);

} // namespace api
} // namespace skulk::detail
