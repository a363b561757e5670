#pragma once

#include "skirmish/army.hpp"

#include <skulk/agents/tactics.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace skirmish {

enum class Layer : std::uint8_t { balance, threat, support };

/// A layer's name, and what the two ends of its scale mean.
struct LayerText {
    std::string_view name;
    std::string_view low;
    std::string_view high;
};

inline constexpr std::array<LayerText, 3> layer_texts{
    {{"balance", "support", "threat"}, {"threat", "0", "80+"}, {"support", "0", "80+"}}};

/// From 0 to 1, for a colour scale.
template <skulk::GameWorld World>
float layer_value(const skulk::Tactics<World>& side, Layer layer, skulk::NodeId node) {
    constexpr float full_strength = 80.0F;
    const float threat = side.threat(node) / full_strength;
    const float support = side.support(node) / full_strength;
    if (layer == Layer::balance) {
        return std::clamp(0.5F + threat - support, 0.0F, 1.0F);
    }
    return std::min(layer == Layer::threat ? threat : support, 1.0F);
}

} // namespace skirmish
