#pragma once

#include <skulk/core/assert.hpp>
#include <skulk/core/budget.hpp>

#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>

namespace skulk {
namespace detail {

/// Work that stops when its budget is spent and goes on later.
template <class Value>
class Task {
public:
    virtual ~Task() = default;

    /// True once the work is done. It is not called again after that.
    virtual bool run(Budget& budget) = 0;
    /// Drops the work so far, which an exception may have left in any state.
    virtual void start_over() = 0;
    virtual float progress() const = 0;
    virtual Value result() const = 0;
};

/// A core's task, with its result in the game's terms.
template <class Value, class Found, std::invocable<Found> Convert>
class ConvertedTask final : public Task<Value> {
public:
    ConvertedTask(std::unique_ptr<Task<Found>> task, Convert convert)
        : m_task{std::move(task)}, m_convert{std::move(convert)} {}

    bool run(Budget& budget) override { return m_task->run(budget); }
    void start_over() override { m_task->start_over(); }
    float progress() const override { return m_task->progress(); }
    Value result() const override { return m_convert(m_task->result()); }

private:
    std::unique_ptr<Task<Found>> m_task;
    Convert m_convert;
};

} // namespace detail

/// Long work, to be done a slice at a time. The result does not depend on the slicing. A job keeps
/// alive what it works on, and dropping it half way is safe. After an exception it starts over.
template <class Value>
class [[nodiscard]] Job {
public:
    template <class Found, std::invocable<Found> Convert>
    Job(std::unique_ptr<detail::Task<Found>> task, Convert convert)
        : m_task{std::make_unique<detail::ConvertedTask<Value, Found, Convert>>(
              std::move(task), std::move(convert))} {}

    /// Works on, with at most `budget` world queries. True once the work is done.
    bool run(std::uint64_t budget) {
        if (m_state != State::done) {
            if (std::exchange(m_state, State::running) == State::running) {
                task().start_over();
            }
            detail::Budget slice{budget};
            m_state = task().run(slice) ? State::done : State::paused;
        }
        return is_done();
    }

    bool is_done() const { return m_state == State::done; }

    /// An estimate from 0 to 1.
    float progress() const {
        if (m_state == State::paused) {
            return task().progress();
        }
        return is_done() ? 1.0F : 0.0F;
    }

    /// Does whatever is left and gives the result.
    Value finish() {
        run(detail::Budget::unlimited);
        return task().result();
    }

private:
    /// Only an exception leaves it `running` between calls.
    enum class State : std::uint8_t { paused, running, done };

    detail::Task<Value>& task() const {
        SKULK_ASSERT(m_task != nullptr, "the job was moved from");
        return *m_task;
    }

    std::unique_ptr<detail::Task<Value>> m_task;
    State m_state = State::paused;
};

} // namespace skulk
