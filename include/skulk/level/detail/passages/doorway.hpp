#pragma once

#include <skulk/level/detail/graph/shapes.hpp>

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

namespace skulk::detail {

/// The box of a door, as it stands in the way of feet. A line between two pairs of feet is in it if
/// it is over the box, on the door's own storey: the eyes above them are then in the opening.
class Doorway {
public:
    Doorway() = default;

    Doorway(const Box& box, double spacing) : m_box{box.widened(Point{spacing * 1e-6})} {
        const double height = (std::max)(box.high.z - box.low.z, spacing);
        m_box.low.z = box.low.z - height;
        m_box.high.z = box.low.z + height / 2.0;
    }

    const Box& box() const { return m_box; }

    Doorway widened(double margin) const {
        Doorway wider = *this;
        wider.m_box = m_box.widened(Point{margin, margin, 0.0});
        return wider;
    }

    /// The shares of a line at which it comes in and goes out, by the slab method.
    std::optional<std::pair<double, double>> clip(const Point& from, const Point& to) const {
        std::pair shares{0.0, 1.0};
        const auto clip_slab = [&](double start, double end, double low, double high) {
            if ((std::max)(start, end) < low || (std::min)(start, end) > high) {
                return false;
            }
            if (std::abs(end - start) > 1e-12) {
                const double first = (low - start) / (end - start);
                const double second = (high - start) / (end - start);
                shares = {(std::max)(shares.first, (std::min)(first, second)),
                          (std::min)(shares.second, (std::max)(first, second))};
            }
            return shares.first <= shares.second;
        };
        const bool is_inside = clip_slab(from.x, to.x, m_box.low.x, m_box.high.x) &&
                               clip_slab(from.y, to.y, m_box.low.y, m_box.high.y) &&
                               clip_slab(from.z, to.z, m_box.low.z, m_box.high.z);
        return is_inside ? std::optional{shares} : std::nullopt;
    }

    bool contains(const Point& feet) const { return m_box.gap_squared(Box::around(feet)) == 0.0; }

    /// The same both ways, whatever the rounding.
    bool crosses(const Point& from, const Point& to) const {
        const bool is_in_order = std::tie(from.x, from.y, from.z) < std::tie(to.x, to.y, to.z);
        return clip(is_in_order ? from : to, is_in_order ? to : from).has_value();
    }

private:
    Box m_box;
};

} // namespace skulk::detail
