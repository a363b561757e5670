#pragma once

#include <skulk/core/geometry.hpp>
#include <skulk/core/numbers.hpp>
#include <skulk/core/result.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/world/axes.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

namespace skulk::detail {

/// The square of ground round one lattice point, at every height.
struct Column {
    std::int32_t x = 0;
    std::int32_t y = 0;

    bool operator==(const Column&) const = default;
};

/// A run of the thick layers into which columns are cut, so that a tower's are not searched whole.
struct Layers {
    std::int32_t low = 0;
    std::int32_t high = 0;
};

/// How a level lies in its world. "Local" coordinates count spacings from the origin.
struct Frame {
    Axis up = Axis::none;
    Point origin{0.0};
    float spacing = 1.0F;
    float sight_range = 1.0F;

    Point local(const Point& point) const { return (point - origin) * (1.0 / spacing); }

    Column column(const Point& point) const {
        constexpr double edge = 1 << 30;
        const Point at = local(point);
        return {rounded<std::int32_t>(std::clamp(at.x, -edge, edge)),
                rounded<std::int32_t>(std::clamp(at.y, -edge, edge))};
    }

    /// Floors that are further apart than this have nothing to do with each other.
    double headroom() const { return sight_range + 5.0 * spacing; }

    std::int32_t layer(double height) const {
        const double layers = up == Axis::none ? 0.0 : (height - origin.z) / (2.5 * headroom());
        return rounded<std::int32_t>(std::clamp(layers, -1e9, 1e9));
    }

    Layers layers_near(double height, double reach) const {
        return {layer(height - reach), layer(height + reach)};
    }

    Point lattice_point(Column column, double height) const {
        const double step = spacing;
        return Point{origin.x + column.x * step, origin.y + column.y * step, height};
    }

    /// Whether two points are too close, seen from above, to tell apart.
    bool overlaps(const Point& first, const Point& second) const {
        const double tolerance = spacing / 32.0;
        return length_squared(ground(first - second)) <= tolerance * tolerance;
    }

    bool is_same_floor(double height, double other_height) const {
        return std::abs(height - other_height) <= spacing / 4.0;
    }

    bool is_same_place(const Point& first, const Point& second) const {
        return overlaps(first, second) && is_same_floor(first.z, second.z);
    }

    bool is_on_lattice(const Point& point) const {
        return overlaps(point, lattice_point(column(point), 0.0));
    }

    /// A point for a message, in the game's order of axes.
    std::string describe(const Point& point) const {
        const auto position = to_position<Point>(point, up);
        return "(" + to_text(position.x) + ", " + to_text(position.y) +
               (up == Axis::none ? "" : ", " + to_text(position.z)) + ")";
    }

    Error off_level(const char* name, const Point& point) const {
        return {ErrorCode::off_level, std::string{name} + " " + describe(point) +
                                          " is off the level; give a position on its floor"};
    }

    bool operator==(const Frame&) const = default;
    void transfer(auto& archive) { archive(up, origin, spacing, sight_range); }
};

inline void limit(Ranges& ranges, Frame& frame) {
    ranges.positive("spacing", frame.spacing);
    ranges.positive("sight_range", frame.sight_range);
    ranges.one_of("up", frame.up, Axis::z);
}

} // namespace skulk::detail
