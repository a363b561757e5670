#pragma once

// A precomputed visibility trie. The cells that a ray between tile centres touches depend only on
// its offset, and rays of like slope begin alike, so those of an octant make one fixed tree.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/world/tile_rays.hpp>
#include <skulk/world/tiles.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace skulk::detail {

inline bool is_tile_centre(const Point& point) {
    const auto is_half = [](double value) {
        return static_cast<double>(rounded<std::int64_t>(value)) - value == 0.5;
    };
    return is_half(point.x) && is_half(point.y);
}

/// Whether a level's world is a `GridWorld`, and its lattice is the centres of the tiles.
inline bool is_lattice_of_tiles(const Graph& graph) {
    return graph.world().tiles() != nullptr && !graph.config().has_waypoints() &&
           graph.frame().spacing == 1.0F && is_tile_centre(graph.frame().origin);
}

/// The rays from a cell to all those in range with `0 <= sideways <= forward`, in preorder.
class RayTrie {
public:
    /// The trie grows with the cube of its reach.
    static constexpr int greatest_reach = 64;

    struct Cell {
        int forward = 0;
        int sideways = 0;
        /// How many cells its rays have touched before it.
        std::uint32_t depth = 0;
        /// The first cell that is not behind it.
        std::uint32_t skip = 0;
        bool is_target = false;
    };

    /// Null if it is of no use to a level.
    static std::shared_ptr<const RayTrie> of(const Graph& graph) {
        if (!is_lattice_of_tiles(graph)) {
            return nullptr;
        }
        const Tiles& tiles = *graph.world().tiles();
        const double range = graph.local_sight_range() + 0.01;
        const double reach = (std::min)(range, 1.0 * (std::max)(tiles.width(), tiles.height()));
        return reach < greatest_reach + 1 ? std::make_shared<RayTrie>(RayTrie{
                                                static_cast<int>(reach),
                                                ball_around(Point{0.0}, graph.local_sight_range())})
                                          : nullptr;
    }

    int reach() const { return m_reach; }
    const std::vector<Cell>& cells() const { return m_cells; }

private:
    using Ray = std::vector<int>;
    static constexpr int row_step = greatest_reach + 1;

    RayTrie(int reach, const Ball& range) : m_reach{reach} {
        std::vector<Ray> rays;
        for (int forward = 0; forward <= reach; ++forward) {
            for (int side = 0; side <= forward; ++side) {
                if (static_cast<float>(forward * forward + side * side) > range.radius_squared) {
                    break;
                }
                Ray& ray = rays.emplace_back();
                traverse(TilePoint::centre(0, 0), TilePoint::centre(forward, side), row_step,
                         [&](std::ptrdiff_t cell) {
                             ray.push_back(static_cast<int>(cell));
                             return true;
                         });
            }
        }
        std::sort(rays.begin(), rays.end());
        std::vector<std::size_t> branch;
        for (std::size_t index = 0; index < rays.size(); ++index) {
            add(rays[index], rays[index == 0 ? 0 : index - 1], branch);
        }
    }

    /// `branch` holds the cells of the ray before, and then of this one.
    void add(const Ray& ray, const Ray& before, std::vector<std::size_t>& branch) {
        const auto fork = std::mismatch(ray.begin(), ray.end(), before.begin(), before.end()).first;
        branch.resize((std::min)(branch.size(), static_cast<std::size_t>(fork - ray.begin())));
        while (branch.size() < ray.size()) {
            const int cell = ray[branch.size()];
            m_cells.push_back(
                {cell % row_step, cell / row_step, static_cast<std::uint32_t>(branch.size())});
            branch.push_back(m_cells.size() - 1);
        }
        m_cells.back().is_target = true;
        for (const std::size_t cell : branch) {
            m_cells[cell].skip = static_cast<std::uint32_t>(m_cells.size());
        }
    }

    int m_reach;
    std::vector<Cell> m_cells;
};

} // namespace skulk::detail
