#pragma once

// What a game has added to a level, as it gave it. The checks of its calls and of a save are the
// same.

#include <skulk/core/archive.hpp>
#include <skulk/level/detail/graph/frame.hpp>
#include <skulk/level/detail/passages/door.hpp>
#include <skulk/level/detail/passages/ground_costs.hpp>
#include <skulk/level/passages.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace skulk::detail {

inline Status inspect_corners(const Frame& frame, const Point& low, const Point& high) {
    if (!is_sound(low) || !is_sound(high)) {
        return Error{ErrorCode::bad_value, "the box from " + frame.describe(low) + " to " +
                                               frame.describe(high) +
                                               " is no box; give finite corners"};
    }
    return {};
}

inline void limit_walk(Ranges& ranges, const char* name, std::optional<float> walk, float least,
                       const Frame& frame) {
    if (walk) {
        ranges.within(name, *walk, least, 1000.0F * frame.spacing);
    }
}

struct DoorRecord {
    static constexpr std::uint8_t version = 1;

    DoorId id{};
    Point low{0.0};
    Point high{0.0};
    DoorSettings settings;
    bool is_open = true;

    Status inspect(const Frame& frame) const {
        if (Status corners = inspect_corners(frame, low, high); !corners) {
            return corners;
        }
        const glm::dvec2 size = glm::abs(ground(high - low)) / double{frame.spacing};
        if ((std::max)(size.x, size.y) > 64.0 || size.x * size.y > 256.0) {
            return Error{ErrorCode::over_limit, "the door from " + frame.describe(low) + " to " +
                                                    frame.describe(high) +
                                                    " is over 64 spacings long or 256 in area; "
                                                    "give the door's own box, or use `refresh`"};
        }
        Ranges ranges;
        limit_walk(ranges, "cost", settings.cost, 0.0F, frame);
        limit_walk(ranges, "muffling", settings.muffling, 0.0F, frame);
        return ranges.status();
    }

    void transfer(Archive& archive) {
        archive(id, low, high, settings.needs, settings.cost, settings.muffling,
                settings.blocks_sight, is_open);
    }
};

struct LinkRecord {
    static constexpr std::uint8_t version = 1;

    LinkId id{};
    Point from{0.0};
    Point to{0.0};
    LinkSettings settings;

    Status inspect(const Frame& frame) const {
        Ranges ranges;
        limit_walk(ranges, "cost",
                   settings.cost.value_or(static_cast<float>(glm::distance(from, to))),
                   least_measure, frame);
        return ranges.status();
    }

    void transfer(Archive& archive) {
        archive(id, from, to, settings.needs, settings.cost, settings.one_way);
    }
};

inline void transfer(Archive& archive, CostBox& painted) {
    archive(painted.box.low, painted.box.high, painted.factor);
    archive.require(painted.factor >= 1.0F && painted.factor <= CostBox::greatest_factor);
}

struct PassagesRecord {
    static constexpr std::uint8_t version = 1;

    std::vector<DoorRecord> doors;
    DoorId next_door{1};
    std::vector<LinkRecord> links;
    LinkId next_link{1};
    std::vector<CostBox> costs;

    bool is_blank() const {
        return next_door == DoorId{1} && next_link == LinkId{1} && costs.empty();
    }

    bool fits(const Frame& frame) const {
        const auto is_sound_here = [&](const auto& record) {
            return static_cast<bool>(record.inspect(frame));
        };
        return std::all_of(doors.begin(), doors.end(), is_sound_here) &&
               std::all_of(links.begin(), links.end(), is_sound_here);
    }

    void transfer(Archive& archive) {
        archive.by_id(doors, next_door, most_passages);
        archive.by_id(links, next_link, most_passages);
        archive(costs);
        archive.require(costs.size() <= most_passages);
    }
};

} // namespace skulk::detail
