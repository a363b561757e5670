#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <utility>

namespace skulk {
namespace detail {

/// What is left of one slice of work, in world queries or steps of a like cost.
class Budget {
public:
    static constexpr std::uint64_t unlimited = ~std::uint64_t{0};

    explicit Budget(std::uint64_t steps) : m_left{steps} {}

    bool is_spent() const { return m_left == 0; }
    bool is_endless() const { return m_left > unlimited / 2; }

    /// Takes as many of the wanted steps as are left, and says how many that is.
    std::uint64_t take(std::uint64_t wanted) {
        const std::uint64_t granted = (std::min)(wanted, m_left);
        m_left -= granted;
        return granted;
    }

    bool take_step() { return take(1) != 0; }

private:
    std::uint64_t m_left;
};

/// Work that stops when its budget is spent and goes on later. `run` says whether it is done.
template <class Work>
concept Resumable = requires(Work& work, Budget& budget) {
    { work.run(budget) } -> std::same_as<bool>;
    { work.progress() } -> std::same_as<float>;
};

} // namespace detail

/// Long work, to be done a slice at a time. The result does not depend on the slicing. A job keeps
/// alive what it works on, and dropping it half way is safe.
template <class Value>
class [[nodiscard]] Job {
public:
    template <detail::Resumable Work, std::invocable<Work&> Deliver>
    Job(Work work, Deliver deliver)
        : m_task{std::make_unique<TaskOf<Work, Deliver>>(std::move(work), std::move(deliver))} {}

    /// Works on, with at most `budget` world queries. True once the work is done.
    bool run(std::uint64_t budget) {
        detail::Budget slice{budget};
        m_done = m_done || m_task->run(slice);
        return m_done;
    }

    bool is_done() const { return m_done; }

    /// An estimate from 0 to 1.
    float progress() const { return m_done ? 1.0F : m_task->progress(); }

    /// Does whatever is left and gives the result.
    Value finish() {
        run(detail::Budget::unlimited);
        return m_task->deliver();
    }

private:
    struct Task {
        virtual ~Task() = default;
        virtual bool run(detail::Budget& budget) = 0;
        virtual float progress() const = 0;
        virtual Value deliver() = 0;
    };

    template <class Work, class Deliver>
    struct TaskOf final : Task {
        TaskOf(Work to_do, Deliver at_end) : work{std::move(to_do)}, last_step{std::move(at_end)} {}
        bool run(detail::Budget& budget) override { return work.run(budget); }
        float progress() const override { return work.progress(); }
        Value deliver() override { return last_step(work); }

        Work work;
        Deliver last_step;
    };

    std::unique_ptr<Task> m_task;
    bool m_done = false;
};

} // namespace skulk
