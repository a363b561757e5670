#pragma once

#include <skulk/core/ids.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace hide_and_seek {

/// What the floor is coloured by.
enum class Layer : std::size_t { heat, belief, kinds, nodes };

struct LayerText {
    std::string_view name;
    /// The ends of the colour scale, if the layer has one.
    std::string_view low;
    std::string_view high;
};

inline constexpr std::array<LayerText, 4> layers{{{"heat", "just seen", "unseen"},
                                                  {"belief", "possible", "likeliest"},
                                                  {"kinds", "closed", "open"},
                                                  {"nodes", "", ""}}};

constexpr const LayerText& text_of(Layer layer) {
    return layers[skulk::index_of(layer)];
}

constexpr Layer next(Layer layer) {
    return Layer{(skulk::index_of(layer) + 1) % layers.size()};
}

} // namespace hide_and_seek
