#pragma once

// A two-way set-associative cache of the world's answers. A question is asked again only if later
// ones have pushed it out of its set.

#include <skulk/core/geometry.hpp>
#include <skulk/core/random.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::detail {

struct Query {
    enum class Kind : std::uint8_t { none, room, sight, walk };
    /// Where a walk ends, or any point for "yes". Nothing stands for "blocked".
    using Answer = std::optional<Point>;

    Kind kind = Kind::none;
    Point from{0.0};
    Point to{0.0};

    bool operator==(const Query&) const = default;
};

class QueryCache {
public:
    Query::Answer answer(const Query& query, std::invocable auto ask) {
        if (4 * m_asked >= m_sets.size() && m_sets.size() < most_sets) {
            grow();
        }
        Set& set = set_for(query);
        if (set[0].query != query) {
            std::swap(set[0], set[1]);
        }
        if (set[0].query != query) {
            set[0] = {query, ask()};
            ++m_asked;
        }
        return set[0].answer;
    }

private:
    /// About 11 MB, which only a level with many thousands of nodes by walls comes to.
    static constexpr std::size_t most_sets = std::size_t{1} << 16U;

    struct Entry {
        Query query;
        Query::Answer answer;
    };
    /// The one that was used last comes first.
    using Set = std::array<Entry, 2>;

    Set& set_for(const Query& query) {
        const auto hash = [](const Point& point) {
            return mix(mix(bits_of(point.x), bits_of(point.y)), bits_of(point.z));
        };
        const std::uint64_t both = mix(hash(query.from), hash(query.to));
        return m_sets[static_cast<std::size_t>(both & (m_sets.size() - 1))];
    }

    /// Each set splits in two, so both halves can start as copies.
    void grow() {
        const auto half = std::ssize(m_sets);
        m_sets.resize((std::max)(2 * m_sets.size(), std::size_t{64}));
        std::copy_n(m_sets.begin(), half, m_sets.begin() + half);
    }

    std::vector<Set> m_sets;
    std::size_t m_asked = 0;
};

} // namespace skulk::detail
