#pragma once

#include <skulk/agents/detail/search/party.hpp>
#include <skulk/agents/detail/search/party_api.hpp>

namespace skulk::detail::api {

SKULK_BOUNDARY std::shared_ptr<Party> make_party(const SharedGraph& graph,
                                                 const PartySettings& settings) {
    return std::make_shared<Party>(graph, settings);
}

SKULK_BOUNDARY std::shared_ptr<Heat> heat_of(const std::shared_ptr<Party>& party) {
    return {party, &party->heat()};
}

SKULK_BOUNDARY std::shared_ptr<Belief> belief_of(const std::shared_ptr<Party>& party) {
    return {party, &party->belief()};
}

SKULK_BOUNDARY Result<SeekerId> add(Party& party, const SeekerSettings& settings) {
    return party.add(settings);
}

SKULK_BOUNDARY Status remove(Party& party, SeekerId id) {
    return party.remove(id);
}

SKULK_BOUNDARY Status keep_to(Party& party, SeekerId id, const Point& low, const Point& high) {
    return party.keep_to(id, low, high);
}

SKULK_BOUNDARY Status release(Party& party, SeekerId id) {
    return party.release(id);
}

SKULK_BOUNDARY Status mark(Party& party, NodeId node, const NodeMark& mark) {
    return party.mark(node, mark);
}

SKULK_BOUNDARY Status advance(Party& party, float seconds) {
    return party.advance(seconds);
}

SKULK_BOUNDARY Order<Point> update(Party& party, SeekerId id, const Pose<Point>& pose) {
    return party.update(id, pose);
}

SKULK_BOUNDARY Status report_sighting(Party& party, const Point& feet, const Point& velocity) {
    return party.report_sighting(feet, velocity);
}

SKULK_BOUNDARY Status report_noise(Party& party, const Point& position, float radius,
                                   std::uint32_t most_seekers) {
    return party.report_noise(position, radius, most_seekers);
}

SKULK_BOUNDARY Status report_blocked(Party& party, SeekerId id) {
    return party.report_blocked(id);
}

SKULK_BOUNDARY Status report_found(Party& party, const Point& feet) {
    return party.report_found(feet);
}

SKULK_BOUNDARY void call_off(Party& party) {
    party.call_off();
}

SKULK_BOUNDARY void restart(Party& party) {
    party.restart();
}

SKULK_BOUNDARY Reason phase(const Party& party) {
    return party.phase();
}

SKULK_BOUNDARY std::optional<SeekerView> next_seeker(const Party& party, SeekerId first) {
    for (auto next = party.seekers().begin(first); next != party.seekers().end(); ++next) {
        if (const Seeker& seeker = *next; seeker.is_on_level()) {
            return SeekerView{seeker.id,
                              {seeker.at().point, seeker.head.direction(),
                               seeker.settings.cone_degrees, seeker.range(party.graph())}};
        }
    }
    return std::nullopt;
}

SKULK_BOUNDARY std::span<const NodeId> route(const Party& party, SeekerId id) {
    const Seekers& seekers = party.seekers();
    const bool is_walking =
        seekers.contains(id) && seekers[id].activity.state() == SeekerState::walking;
    return is_walking ? seekers[id].activity.corridor().ahead() : std::span<const NodeId>{};
}

SKULK_BOUNDARY std::span<const Candidate> candidates(const Party& party, SeekerId id) {
    return party.seekers().contains(id) ? party.seekers()[id].agenda.candidates
                                        : std::span<const Candidate>{};
}

} // namespace skulk::detail::api
