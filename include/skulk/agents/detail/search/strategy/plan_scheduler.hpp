#pragma once

// Time slicing: a party's seekers take turns at one planner, which works so many steps a frame.

#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/core/budget.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace skulk::detail {

/// Says whose turn it is to think, and for how long.
class PlanScheduler {
public:
    struct Turn {
        SeekerId client{};
        /// It plans from where the seeker is, and not ahead from its goal.
        bool is_immediate = false;
        Time began = 0;

        void transfer(auto& archive) {
            archive(client, is_immediate);
            archive.times(began);
        }
    };

    /// A party of 16 or more would stand in line for full plans, so each gets this much less.
    static std::uint32_t crowding(const Seekers& seekers) {
        return std::clamp<std::uint32_t>(seekers.count() / 8, 1, most_samples / 128);
    }

    const std::optional<Turn>& turn() const { return m_turn; }
    Budget& budget() { return m_budget; }
    /// How many times a plan's size is halved.
    std::uint32_t setbacks() const { return m_setbacks; }

    /// Sets the work that this frame may do.
    void allow(std::uint64_t steps) { m_budget = Budget{steps}; }

    /// Those who stand idle go first, then whoever has waited longest. False if nobody waits.
    bool begin_turn(const Seekers& seekers, Time now) {
        const Seeker* next = nullptr;
        const auto place_in_line = [](const Seeker& seeker) {
            return std::pair{seeker.activity.has_trip(), seeker.agenda.rests_until};
        };
        for (const Seeker& seeker : seekers) {
            if (wants_turn(seeker, now) &&
                (next == nullptr || place_in_line(seeker) < place_in_line(*next))) {
                next = &seeker;
            }
        }
        if (next != nullptr) {
            m_turn = Turn{next->id, !next->activity.has_trip() || is_urgent(next->mode()), now};
        }
        return next != nullptr;
    }

    void finish_turn() {
        m_setbacks -= m_setbacks > 0 ? 1 : 0;
        m_turn.reset();
    }

    void cancel() { m_turn.reset(); }

    void cancel(SeekerId seeker) {
        if (m_turn && m_turn->client == seeker) {
            cancel();
        }
    }

    /// The level has changed under a turn. The next plan is half the size, so that however often
    /// doors move, one soon fits between them.
    void set_back() {
        if (m_turn) {
            m_setbacks = (std::min)(m_setbacks + 1, most_setbacks);
            cancel();
        }
    }

    /// Planning ahead can wait while somebody else stands idle.
    bool should_yield(const Seekers& seekers, Time now) const {
        return !m_turn->is_immediate && is_anyone_idle(seekers, now, m_turn->client);
    }

    /// Nobody stands idle for long just to polish a plan.
    bool must_hurry(const Seekers& seekers, Time now) const {
        return now - m_turn->began >= one_second / 4 / crowding(seekers) &&
               is_anyone_idle(seekers, now, std::nullopt);
    }

    void transfer(auto& archive) {
        archive(m_budget, m_turn, m_setbacks);
        archive.require(m_setbacks <= most_setbacks && m_budget.allowed() < std::uint64_t{1}
                                                                                << 40U);
    }

private:
    static constexpr std::uint32_t most_setbacks = 10;

    static bool wants_turn(const Seeker& seeker, Time now) {
        if (seeker.agenda.ready || now < seeker.agenda.rests_until || !seeker.is_on_level() ||
            seeker.mode() == SearchMode::chase ||
            seeker.activity.state() == SeekerState::giving_up) {
            return false;
        }
        // One that had to settle for less waits to see how things stand when its trip is over.
        return !seeker.activity.has_trip() || is_urgent(seeker.mode()) ||
               seeker.activity.has_trip_for(seeker.mode());
    }

    static bool is_anyone_idle(const Seekers& seekers, Time now, std::optional<SeekerId> except) {
        for (const Seeker& seeker : seekers) {
            if (!seeker.activity.has_trip() && seeker.id != except && wants_turn(seeker, now)) {
                return true;
            }
        }
        return false;
    }

    Budget m_budget;
    std::optional<Turn> m_turn;
    std::uint32_t m_setbacks = 0;
};

} // namespace skulk::detail
