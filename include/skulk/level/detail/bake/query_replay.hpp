#pragma once

// Record and replay, in place of a coroutine: work is run again from its start, and is given the
// answers that it had.

#include <skulk/core/geometry.hpp>
#include <skulk/core/job.hpp>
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
    bool attempt(Budget& budget, Piece piece) {
        m_budget = &budget;
        m_replayed = 0;
        m_is_starved = false;
        m_is_direct = budget.is_endless() && m_answers.empty();
        piece();
        m_budget = nullptr;
        if (!m_is_starved) {
            m_answers.clear();
        }
        return !m_is_starved;
    }

    bool can_walk() const { return m_world->can_walk(); }
    bool is_symmetric() const { return m_world->is_symmetric(); }

    bool collides(const Point& feet) {
        return !passes([&] { return !m_world->collides(feet); });
    }

    bool sees(const Point& from, const Point& to) {
        return passes([&] { return m_world->sees(from, to); });
    }

    std::optional<Point> walk(const Point& from, const Point& toward) {
        const auto ask = [&] { return m_world->walk(from, toward); };
        return m_is_direct ? ask() : answer(ask);
    }

private:
    /// Nothing stands for "blocked".
    using Answer = std::optional<Point>;

    bool passes(std::invocable auto ask) {
        if (m_is_direct) {
            return ask();
        }
        return answer([&] { return ask() ? Answer{Point{0.0}} : std::nullopt; }).has_value();
    }

    Answer answer(std::invocable auto ask) {
        if (m_replayed == m_answers.size()) {
            if (!m_budget->take_step()) {
                m_is_starved = true;
                return std::nullopt;
            }
            m_answers.push_back(ask());
        }
        return m_answers[m_replayed++];
    }

    const WorldAdapter* m_world;
    Budget* m_budget = nullptr;
    std::vector<Answer> m_answers;
    std::size_t m_replayed = 0;
    bool m_is_starved = false;
    /// A piece that cannot run out needs no notes.
    bool m_is_direct = false;
};

} // namespace skulk::detail
