#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/numbers.hpp>
#include <skulk/core/result.hpp>
#include <skulk/world/concepts.hpp>
#include <skulk/world/map_text.hpp>
#include <skulk/world/tile_rays.hpp>
#include <skulk/world/tiles.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace skulk {

/// A ready-made world of square tiles, each one unit wide. (0, 0) is the top left corner, and
/// everything outside is wall. A ray or a walk that touches a blocking tile, even at a corner, is
/// blocked. Threads may share the `const` calls.
class GridWorld {
public:
    using Position = glm::vec2;
    static constexpr bool symmetric_sight = true;

    /// Reads a drawn map (`#` wall, `.` floor, `+` shut door, `=` glass) or a Moving AI `.map`.
    /// Each side may be up to 16,384 cells.
    static Result<GridWorld> from_text(std::string_view text) {
        return from(detail::read_tiles(text));
    }

    /// Asks `tile_at(x, y)` once for each cell.
    template <std::invocable<int, int> TileAt>
    static Result<GridWorld> from_tiles(int width, int height, TileAt tile_at) {
        Result<detail::Tiles> tiles = detail::Tiles::of_size(width, height);
        for (int y = 0; tiles && y < height; ++y) {
            for (int x = 0; x < width; ++x) {
                tiles->at(x, y) = tile_at(x, y);
            }
        }
        return from(std::move(tiles));
    }

    static Position centre(int x, int y) {
        return Position{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
    }

    int width() const { return m_tiles.width(); }
    int height() const { return m_tiles.height(); }
    Tile tile(int x, int y) const { return m_tiles.contains(x, y) ? m_tiles.at(x, y) : Tile::wall; }

    /// Opens a door or breaks a wall. Refresh the level from (x, y) to (x + 1, y + 1) afterwards.
    Status set_tile(int x, int y, Tile tile) {
        if (!m_tiles.contains(x, y)) {
            return Error{ErrorCode::off_level, "cell (" + std::to_string(x) + ", " +
                                                   std::to_string(y) + ") is outside the map"};
        }
        m_tiles.at(x, y) = tile;
        return {};
    }

    bool collides(Position feet) const {
        return !contains(feet) ||
               blocks_walking(m_tiles.at(static_cast<int>(feet.x), static_cast<int>(feet.y)));
    }

    bool line_of_sight(Position from, Position to) const {
        return is_clear<blocks_sight>(from, to);
    }

    std::optional<Position> walk(Position from, Position toward) const {
        return is_clear<blocks_walking>(from, toward) ? std::optional{toward} : std::nullopt;
    }

    /// Shadowcasts when over 256 cell centres are asked about from a cell's centre. Only then does
    /// it allocate.
    void lines_of_sight(Position from, std::span<const Position> targets,
                        std::span<bool> seen) const {
        const std::optional<detail::Shadows> shadows = cast_shadows(from, targets);
        for (std::size_t index = 0; index < targets.size(); ++index) {
            const Position target = targets[index];
            seen[index] = shadows && fixed(target).is_centre() ? shadows->is_lit(fixed(target))
                                                               : line_of_sight(from, target);
        }
    }

private:
    friend detail::TilesOf<GridWorld>;

    explicit GridWorld(detail::Tiles tiles) : m_tiles{std::move(tiles)} {}

    static Result<GridWorld> from(Result<detail::Tiles> tiles) {
        if (!tiles) {
            return tiles.error();
        }
        return GridWorld{*std::move(tiles)};
    }

    static detail::TilePoint fixed(Position position) {
        return {detail::TilePoint::fixed(position.x), detail::TilePoint::fixed(position.y)};
    }

    bool contains(Position position) const {
        // As bits, negative numbers and NaN all compare above any width. Adding 0 turns -0 into 0.
        const auto is_below = [](float value, int side) {
            return detail::bits_of(value + 0.0F) < detail::bits_of(static_cast<float>(side));
        };
        return is_below(position.x, width()) && is_below(position.y, height());
    }

    template <bool (*Blocks)(Tile)>
    bool is_clear(Position from, Position to) const {
        return contains(from) && contains(to) &&
               detail::is_clear<Blocks>(m_tiles, fixed(from), fixed(to));
    }

    std::optional<detail::Shadows> cast_shadows(Position from,
                                                std::span<const Position> targets) const {
        constexpr float cells_per_ray = 16.0F;
        constexpr std::size_t most_plain_rays = 256;
        if (targets.size() <= most_plain_rays || !contains(from) || !fixed(from).is_centre()) {
            return std::nullopt;
        }
        Position low = from;
        Position high = from;
        for (const Position& target : targets) {
            if (!contains(target)) {
                return std::nullopt;
            }
            low = Position{(std::min)(low.x, target.x), (std::min)(low.y, target.y)};
            high = Position{(std::max)(high.x, target.x), (std::max)(high.y, target.y)};
        }
        const float cells = (high.x - low.x + 1.0F) * (high.y - low.y + 1.0F);
        if (cells > cells_per_ray * static_cast<float>(targets.size())) {
            return std::nullopt;
        }
        return detail::Shadows{m_tiles, fixed(from), fixed(low), fixed(high)};
    }

    detail::Tiles m_tiles;
};

template <>
struct detail::TilesOf<GridWorld> {
    static const Tiles* in(const GridWorld& world) { return &world.m_tiles; }
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
