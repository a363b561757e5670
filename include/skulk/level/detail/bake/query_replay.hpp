#pragma once

// Record and replay, in place of a coroutine: work is run again from its start, and is given the
// answers that it had.

#include <skulk/core/geometry.hpp>
#include <skulk/core/job.hpp>
#include <skulk/level/detail/bake/query_cache.hpp>
#include <skulk/level/detail/graph/world_adapter.hpp>

#include <concepts>
#include <cstddef>
#include <optional>
#include <vector>

namespace skulk::detail {

/// Lets a piece of work that asks many questions stop after any one of them.
///
/// When the budget runs out, the piece gets "blocked" for an answer and its result is thrown away.
/// Next time it starts over, and is given the answers so far for free. So it must change nothing,
/// and depend on nothing but its answers.
class QueryReplay {
public:
    explicit QueryReplay(const WorldAdapter& world) : m_world{&world} {}

    /// Runs `piece`, which asks this in place of the world. False if it must be run again.
    template <std::invocable Piece>
    bool attempt(Budget& budget, Piece piece, QueryCache* cache = nullptr) {
        m_budget = &budget;
        m_cache = cache;
        m_replayed = 0;
        m_is_starved = false;
        m_is_direct = budget.is_endless() && m_answers.empty();
        piece();
        m_budget = nullptr;
        m_cache = nullptr;
        if (!m_is_starved) {
            m_answers.clear();
        }
        return !m_is_starved;
    }

    bool can_walk() const { return m_world->can_walk(); }
    bool is_clear_of_doors(const Point& point) const { return m_world->is_clear_of_doors(point); }
    bool is_symmetric() const { return m_world->is_symmetric(); }

    bool collides(const Point& feet) {
        return !answer({Query::Kind::room, feet, feet},
                       [&] { return yes_if(!m_world->collides(feet)); });
    }

    bool sees(const Point& from, const Point& to) {
        const auto ask = [&] { return yes_if(m_world->sees(from, to)); };
        return answer({Query::Kind::sight, from, to}, ask).has_value();
    }

    std::optional<Point> walk(const Point& from, const Point& toward) {
        return answer({Query::Kind::walk, from, toward},
                      [&] { return m_world->walk(from, toward); });
    }

private:
    using Answer = Query::Answer;

    static Answer yes_if(bool is_so) { return is_so ? Answer{Point{0.0}} : std::nullopt; }

    Answer answer(const Query& query, std::invocable auto ask) {
        if (m_is_direct) {
            return look_up(query, ask);
        }
        if (m_replayed == m_answers.size()) {
            if (!m_budget->take_step()) {
                m_is_starved = true;
                return std::nullopt;
            }
            m_answers.push_back(look_up(query, ask));
        }
        return m_answers[m_replayed++];
    }

    Answer look_up(const Query& query, std::invocable auto ask) {
        if (m_cache == nullptr) {
            return ask();
        }
        return m_cache->answer(
            {query.kind, m_world->as_asked(query.from), m_world->as_asked(query.to)}, ask);
    }

    const WorldAdapter* m_world;
    Budget* m_budget = nullptr;
    QueryCache* m_cache = nullptr;
    std::vector<Answer> m_answers;
    std::size_t m_replayed = 0;
    bool m_is_starved = false;
    /// A piece that cannot run out needs no notes.
    bool m_is_direct = false;
};

} // namespace skulk::detail
