#pragma once

#include <skulk/level/bake.hpp>
#include <skulk/world/grid_world.hpp>

#include <cctype>
#include <initializer_list>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace skulk::test {

/// The value of a result that a test relies on.
template <class Value>
Value must(Result<Value> result) {
    if (!result) {
        throw std::runtime_error{result.error().message};
    }
    return *std::move(result);
}

/// A map drawn in `#`, `.`, `+` and `=`, where any letter marks a floor cell to refer to.
class Drawing {
public:
    Drawing(std::initializer_list<std::string_view> rows) {
        int y = 0;
        for (const std::string_view row : rows) {
            int x = 0;
            for (const char letter : row) {
                const bool is_mark = std::isalpha(static_cast<unsigned char>(letter)) != 0;
                m_marks.emplace(letter, GridWorld::centre(x++, y));
                m_text += is_mark ? '.' : letter;
            }
            m_text += '\n';
            ++y;
        }
    }

    /// The centre of the first cell that holds `mark`, which may also be a tile such as `+`.
    glm::vec2 at(char mark) const { return m_marks.at(mark); }
    GridWorld world() const { return must(GridWorld::from_text(m_text)); }

    /// Bakes with spacing 1 from each mark in `starts`.
    template <GameWorld World>
    Level<World> bake(World world, std::string_view starts, float sight_range = 20.0F) const {
        BakeSettings<glm::vec2> settings{
            .start = at(starts.front()), .spacing = 1.0F, .sight_range = sight_range};
        for (const char start : starts.substr(1)) {
            settings.more_starts.push_back(at(start));
        }
        return must(skulk::bake(std::move(world), settings));
    }

private:
    std::string m_text;
    std::map<char, glm::vec2> m_marks;
};

/// A drawing together with its level. Call it with round brackets: `DrawnLevel map({"G.+X"}, "G")`.
class DrawnLevel : public Drawing {
public:
    DrawnLevel(std::initializer_list<std::string_view> rows, std::string_view starts = ".",
               float sight_range = 20.0F)
        : Drawing{rows}, level{bake(world(), starts, sight_range)} {}

    NodeId node(char mark) const { return level.nearest_node(at(mark)).value(); }

    /// Changes the cell that holds `mark`, and refreshes the level.
    Status set(char mark, Tile tile) {
        const glm::vec2 centre = at(mark);
        level.world().set_tile(static_cast<int>(centre.x), static_cast<int>(centre.y), tile);
        return level.refresh(centre - 0.5F, centre + 0.5F);
    }

    Level<GridWorld> level;
};

} // namespace skulk::test
