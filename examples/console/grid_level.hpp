#pragma once

#include "console/files.hpp"
#include "console/progress.hpp"
#include "console/text.hpp"

#include <skulk/level/bake.hpp>
#include <skulk/world/grid_world.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace console {

using GridLevel = skulk::Level<skulk::GridWorld>;

/// An error's message names the file, and is safe to print.
inline skulk::Result<skulk::GridWorld> read_map(const std::string& path) {
    constexpr std::uintmax_t most_bytes = 300'000'000;
    const auto refuse = [&](std::string_view cause) {
        return skulk::Error{skulk::ErrorCode::bad_map,
                            printable(fmt::format("cannot read the map {}: {}", path, cause))};
    };
    std::string text;
    if (const std::error_code fault = read_file(path, most_bytes, text)) {
        return refuse(fault == std::errc::file_too_large
                          ? "it is over 300 MB; each side may be up to 16,384 cells"
                          : fault.message() + "; give the path of a map file that you can read");
    }
    skulk::Result<skulk::GridWorld> world = skulk::GridWorld::from_text(text);
    return world ? std::move(world) : refuse(world.error().message);
}

/// The first cell of the largest stretch of connected floor; nothing if there is no floor.
inline std::optional<glm::vec2> start_in_largest_region(const skulk::GridWorld& world) {
    std::vector<bool> is_counted(static_cast<std::size_t>(world.width()) *
                                 static_cast<std::size_t>(world.height()));
    std::vector<std::pair<int, int>> pending;
    const auto count = [&](int x, int y) {
        const auto cell = static_cast<std::size_t>(std::int64_t{y} * world.width() + x);
        if (!skulk::blocks_walking(world.tile(x, y)) && !is_counted[cell]) {
            is_counted[cell] = true;
            pending.emplace_back(x, y);
        }
    };
    std::optional<glm::vec2> start;
    int largest = 0;
    for (int cell = 0; cell < world.width() * world.height(); ++cell) {
        int size = 0;
        for (count(cell % world.width(), cell / world.width()); !pending.empty(); ++size) {
            const auto [x, y] = pending.back();
            pending.pop_back();
            count(x - 1, y);
            count(x + 1, y);
            count(x, y - 1);
            count(x, y + 1);
        }
        if (size > largest) {
            largest = size;
            start = skulk::GridWorld::centre(cell % world.width(), cell / world.width());
        }
    }
    return start;
}

/// Does a job to the end, with a progress bar if it takes long.
template <class Value>
Value finish_showing_progress(skulk::Job<Value> job, std::string_view title) {
    Progress progress;
    while (!job.run(100'000)) {
        progress.show(title, job.progress());
    }
    return job.finish();
}

/// Bakes the largest region of a map, with a node in each cell.
inline skulk::Result<GridLevel> bake_grid(skulk::GridWorld world, float sight_range) {
    const std::optional<glm::vec2> start = start_in_largest_region(world);
    if (!start) {
        return skulk::Error{skulk::ErrorCode::bad_map, "the map has no floor; draw some with `.`"};
    }
    return finish_showing_progress(
        skulk::start_baking(std::move(world),
                            {.start = *start, .spacing = 1.0F, .sight_range = sight_range}),
        "Baking");
}

/// The level in the file at `path`, or the one drawn in `built_in` if `path` is empty.
inline skulk::Result<GridLevel> open_level(const std::string& path, std::string_view built_in,
                                           float sight_range) {
    skulk::Result<skulk::GridWorld> world =
        path.empty() ? skulk::GridWorld::from_text(built_in) : read_map(path);
    return world ? bake_grid(*std::move(world), sight_range) : world.error();
}

} // namespace console
