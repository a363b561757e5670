#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/search/dispatcher.hpp>
#include <skulk/agents/detail/search/muster.hpp>
#include <skulk/agents/detail/search/turn.hpp>
#include <skulk/agents/order.hpp>
#include <skulk/agents/search_settings.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/belief_map.hpp>
#include <skulk/maps/heat_map.hpp>
#include <skulk/maps/looker.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>

namespace skulk {

/// Seekers that search one level together. The game moves them, and tells the party what they see
/// of the target and hear; the party knows nothing else about it.
///
/// Each frame, call `advance` once and then `update` for each seeker.
template <GameWorld World>
class SearchParty {
public:
    using Position = typename World::Position;
    static constexpr std::uint32_t everyone = ~std::uint32_t{0};

    explicit SearchParty(const Level<World>& level, const PartySettings& settings = {})
        : m_inside{level, detail::Party{settings}} {}

    /// Seekers may join and leave at any time, up to 4,096 at once.
    Result<SeekerId> add(const SeekerSettings& settings) { return muster().add(settings); }
    Status remove(SeekerId seeker) { return muster().remove(seeker); }

    /// Keeps a seeker's goals, and its routes where it can, inside a box.
    Status keep_to(SeekerId seeker, Position low_corner, Position high_corner) {
        return muster().keep_to(seeker, point(low_corner), point(high_corner));
    }

    /// Lets a seeker go anywhere again.
    Status release(SeekerId seeker) { return muster().release(seeker); }

    /// Makes a node a likely place, a dark one or a locker. An empty mark undoes it.
    Status mark(NodeId node, const NodeMark& mark) { return muster().mark(node, mark); }

    Status advance(float seconds) { return dispatcher().advance(seconds); }

    /// Takes in what a seeker sees from where it is, and says what it should do.
    Order<Position> update(SeekerId seeker, const Pose<Position>& pose) {
        const Order<detail::Point> order =
            detail::Turn::take(search(), seeker, point(pose.position), point(pose.facing));
        return {order.action, position(order.walk_to), position(order.facing), order.goal,
                order.reason};
    }

    /// Call it for as long as any seeker sees the target. The classic strategy ignores it.
    Status report_sighting(Position feet, Position velocity) {
        return dispatcher().report_sighting(point(feet), point(velocity));
    }

    /// The source is within a walk of `radius` from `position`. The `most_seekers` with the
    /// shortest walk there answer it. It is ignored during a chase, and by the classic strategy.
    Status report_noise(Position position, float radius, std::uint32_t most_seekers = everyone) {
        return dispatcher().report_noise(point(position), radius, most_seekers);
    }

    /// The game could not get a seeker to its goal, which it is then not given for 30 s.
    Status report_blocked(SeekerId seeker) { return muster().report_blocked(seeker); }

    /// Ends the search, and remembers the place in case the target makes a habit of it.
    Status report_found(Position feet) { return dispatcher().report_found(point(feet)); }

    /// Gives up the search and goes on patrol.
    void call_off() { dispatcher().call_off(); }

    /// Begins a new round. Heat and belief are reset; seekers, zones, marks and habits stay.
    void restart() { dispatcher().restart(); }

    const HeatMap<World>& heat() const { return m_inside.heat; }
    const BeliefMap<World>& belief() const { return m_inside.belief; }

    /// From `Reason::chase` to `Reason::patrol`, or `Reason::hottest` for the classic strategy.
    Reason phase() const {
        const detail::Party& party = m_inside.party;
        return party.is_classic() ? Reason::hottest : party.phases.phase(inner_heat().now());
    }

    /// How sure the party still is of the trail: 1 at a report, 0 once it has gone cold.
    float certainty() const { return belief().certainty(); }

    /// Calls `visit(id, looker)` for each seeker that has been on the level, as it last looked.
    template <std::invocable<SeekerId, const Looker<Position>&> Visit>
    void for_each_seeker(Visit visit) const {
        for (const detail::Seeker& seeker : m_inside.party.seekers) {
            if (const std::optional<detail::NodeLocation>& at = seeker.gaze.location()) {
                visit(seeker.id,
                      Looker<Position>{position(at->point), position(seeker.head.direction()),
                                       seeker.settings.cone_degrees, seeker.range(graph())});
            }
        }
    }

    /// The nodes that a seeker will walk straight to or pass, ending at its goal. Like
    /// `candidates`, it lasts until the next call that is not `const`.
    std::span<const NodeId> route(SeekerId seeker) const {
        const detail::Seeker* const found = detail::find_seeker(m_inside.party.seekers, seeker);
        return found && found->is_walking() ? found->walker.ahead() : std::span<const NodeId>{};
    }

    /// A seeker's goal, then the best of the rest. A score is the share of the search that going
    /// there does in a second; the goal's may not be the highest, as it is chosen for what follows
    /// too. For the classic strategy it is the seconds unseen.
    std::span<const Candidate> candidates(SeekerId seeker) const {
        const detail::Seeker* const found = detail::find_seeker(m_inside.party.seekers, seeker);
        return found ? found->candidates : std::span<const Candidate>{};
    }

private:
    friend detail::Inside;

    struct State {
        static constexpr std::uint32_t save_kind = detail::save_tag("PRTY");

        State(const Level<World>& level, detail::Party begun)
            : party{std::move(begun)}, heat{level, party.heat_settings()},
              belief{level, {.target_speed = 1.0F, .seed = party.random.next()}} {}

        const detail::Graph& graph() const { return detail::Inside::of(heat).graph(); }

        void transfer(detail::Archive& archive) {
            archive(detail::Inside::of(heat), detail::Inside::of(belief));
            party.transfer(archive, detail::Inside::of(heat));
        }

        detail::Party party;
        HeatMap<World> heat;
        BeliefMap<World> belief;
    };

    const detail::Graph& graph() const { return m_inside.graph(); }
    const detail::Heat& inner_heat() const { return detail::Inside::of(m_inside.heat); }
    detail::Point point(Position at) const { return detail::point_of(graph(), at); }
    Position position(const detail::Point& at) const {
        return detail::position_of<World>(graph(), at);
    }

    detail::Search search() {
        return {m_inside.party, detail::Inside::of(m_inside.heat),
                detail::Inside::of(m_inside.belief)};
    }

    detail::Muster muster() { return detail::Muster{search()}; }
    detail::Dispatcher dispatcher() { return detail::Dispatcher{search()}; }

    State m_inside;
};

} // namespace skulk
