#pragma once

#include "support/layouts.hpp"

#include <skulk/level/bake.hpp>
#include <skulk/world/grid_world.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace skulk::bench {

inline constexpr float sight_range = 20.0F;

/// A named world, with a start in its largest region.
struct Arena {
    Arena(std::string title, GridWorld grid) : name{std::move(title)}, world{std::move(grid)} {
        GridWorld unvisited = world;
        for (int y = 0; y < world.height(); ++y) {
            for (int x = 0; x < world.width(); ++x) {
                if (const std::uint32_t size = wall_up_region(unvisited, x, y); size > cells) {
                    cells = size;
                    start = GridWorld::centre(x, y);
                }
            }
        }
    }

    /// With spacing 1, so that each cell of the region is a node. `stand_in` answers for `world`.
    template <GameWorld World>
    Level<World> bake(World stand_in, bool estimate_sight = false) const {
        Result<Level<World>> level =
            skulk::bake(std::move(stand_in), {.start = start,
                                              .spacing = 1.0F,
                                              .sight_range = sight_range,
                                              .estimate_sight = estimate_sight});
        if (!level) {
            throw std::runtime_error{name + ": " + level.error().message};
        }
        return *std::move(level);
    }

    Level<GridWorld> bake() const { return bake(world); }

    bool has_about(std::uint32_t size) const { return cells > size * 0.8 && cells < size * 1.2; }

    /// Stops the run if two sides disagree, since their times would then mean nothing.
    void expect(bool condition, std::string_view what) const {
        if (!condition) {
            throw std::runtime_error{fmt::format("{}: it is not so that {}", name, what)};
        }
    }

    std::string name;
    GridWorld world;
    glm::vec2 start{0.0F};
    /// The size of the largest region.
    std::uint32_t cells = 0;

private:
    static std::uint32_t wall_up_region(GridWorld& grid, int from_x, int from_y) {
        std::uint32_t size = 0;
        for (std::vector<std::pair<int, int>> open{{from_x, from_y}}; !open.empty();) {
            const auto [x, y] = open.back();
            open.pop_back();
            if (!blocks_walking(grid.tile(x, y))) {
                grid.set_tile(x, y, Tile::wall);
                open.insert(open.end(), {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}});
                ++size;
            }
        }
        return size;
    }
};

/// A level of about `cells` cells.
inline Arena generated_arena(Layout layout, std::uint32_t cells, std::uint64_t seed = 1) {
    return {fmt::format("{}-{}", name_of(layout), cells), Mason::build(layout, cells, seed)};
}

/// Every `.map` file in or below a folder, smallest first. Throws if there is none.
inline std::vector<Arena> read_arenas(const std::filesystem::path& folder) {
    std::vector<Arena> found;
    for (const auto& file : std::filesystem::recursive_directory_iterator{folder}) {
        if (file.path().extension() == ".map") {
            std::ostringstream text;
            text << std::ifstream{file.path(), std::ios::binary}.rdbuf();
            Result<GridWorld> world = GridWorld::from_text(text.str());
            if (!world) {
                throw std::runtime_error{file.path().string() + ": " + world.error().message};
            }
            found.emplace_back(file.path().stem().string(), *std::move(world));
        }
    }
    if (found.empty()) {
        throw std::runtime_error{folder.string() + " holds no .map file; name a folder that does"};
    }
    std::sort(found.begin(), found.end(), [](const Arena& first, const Arena& second) {
        return std::tie(first.cells, first.name) < std::tie(second.cells, second.name);
    });
    return found;
}

/// The maps in `folder`, or if that is "", each layout at each of `sizes`.
inline std::vector<Arena> arenas(const std::filesystem::path& folder,
                                 const std::vector<std::uint32_t>& sizes = {3'000, 15'000},
                                 std::uint64_t seed = 1) {
    if (!folder.empty()) {
        return read_arenas(folder);
    }
    std::vector<Arena> made;
    for (const std::uint32_t cells : sizes) {
        for (const Layout layout : layouts) {
            made.push_back(generated_arena(layout, cells, seed));
        }
    }
    return made;
}

} // namespace skulk::bench
