#pragma once

#include <skulk/agents/detail/search/dispatcher.hpp>
#include <skulk/agents/detail/search/muster.hpp>
#include <skulk/agents/detail/search/turn.hpp>

namespace skulk::detail {

class Party {
public:
    static constexpr std::uint32_t save_kind = save_tag("PRTY");

    Party(const SharedGraph& graph, const PartySettings& settings)
        : m_state{settings}, m_heat{graph, m_state.heat_settings()},
          m_belief{graph, {.target_speed = 1.0F, .seed = m_state.random.next()}} {}

    const Graph& graph() const { return m_heat.graph(); }
    Heat& heat() { return m_heat; }
    Belief& belief() { return m_belief; }
    Result<SeekerId> add(const SeekerSettings& settings) { return muster().add(settings); }
    Status remove(SeekerId id) { return muster().remove(id); }
    Status keep_to(SeekerId id, const Point& low, const Point& high) {
        return muster().keep_to(id, low, high);
    }
    Status release(SeekerId id) { return muster().release(id); }
    Status mark(NodeId node, const NodeMark& mark) { return muster().mark(node, mark); }
    Status advance(float seconds) { return dispatcher().advance(seconds); }
    Order<Point> update(SeekerId id, const Pose<Point>& pose) {
        return Turn::take(search(), id, pose.position, pose.facing);
    }
    Status report_sighting(const Point& feet, const Point& velocity) {
        return dispatcher().report_sighting(feet, velocity);
    }
    Status report_noise(const Point& position, float radius, std::uint32_t most) {
        return dispatcher().report_noise(position, radius, most);
    }
    Status report_blocked(SeekerId id) { return muster().report_blocked(id); }
    Status report_found(const Point& feet) { return dispatcher().report_found(feet); }
    void call_off() { dispatcher().call_off(); }
    void restart() { dispatcher().restart(); }
    Reason phase() const {
        return m_state.is_classic() ? Reason::hottest : m_state.phases.phase(m_heat.now());
    }

    std::optional<SeekerView> next_seeker(SeekerId first) const {
        for (const Seeker& seeker : m_state.seekers) {
            if (const auto& at = seeker.gaze.location(); at && seeker.id >= first) {
                return SeekerView{seeker.id,
                                  {at->point, seeker.head.direction(), seeker.settings.cone_degrees,
                                   seeker.range(graph())}};
            }
        }
        return std::nullopt;
    }

    std::span<const NodeId> route(SeekerId id) const {
        const Seeker* const found = find_seeker(m_state.seekers, id);
        return found && found->is_walking() ? found->walker.ahead() : std::span<const NodeId>{};
    }

    std::span<const Candidate> candidates(SeekerId id) const {
        const Seeker* const found = find_seeker(m_state.seekers, id);
        return found ? found->candidates : std::span<const Candidate>{};
    }

    void transfer(auto& archive) {
        archive(m_heat, m_belief);
        m_state.transfer(archive, m_heat);
    }

private:
    Search search() { return {m_state, m_heat, m_belief}; }
    Muster muster() { return Muster{search()}; }
    Dispatcher dispatcher() { return Dispatcher{search()}; }

    PartyState m_state;
    Heat m_heat;
    Belief m_belief;
};

} // namespace skulk::detail
