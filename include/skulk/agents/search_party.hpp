#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/search/party_api.hpp>
#include <skulk/agents/order.hpp>
#include <skulk/agents/search_settings.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/level.hpp>
#include <skulk/maps/belief_map.hpp>
#include <skulk/maps/heat_map.hpp>
#include <skulk/maps/looker.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/agents/detail/search/party_api_impl.hpp>
#endif

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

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
        : m_core{detail::api::make_party(detail::graph_of(level), settings),
                 detail::axes_of(level)} {}

    SearchParty(const SearchParty& other) : m_core{other.m_core} {}
    SearchParty(SearchParty&&) noexcept = default;
    SearchParty& operator=(SearchParty&&) noexcept = default;
    SearchParty& operator=(const SearchParty& other) {
        *this = SearchParty{other};
        return *this;
    }

    /// Seekers may join and leave at any time, up to 4,096 at once.
    Result<SeekerId> add(const SeekerSettings& settings) {
        return detail::api::add(*m_core, settings);
    }

    Status remove(SeekerId seeker) { return detail::api::remove(*m_core, seeker); }

    /// Keeps a seeker's goals, and its routes where it can, inside a box.
    Status keep_to(SeekerId seeker, Position low_corner, Position high_corner) {
        return detail::api::keep_to(*m_core, seeker, m_core.point(low_corner),
                                    m_core.point(high_corner));
    }

    /// Lets a seeker go anywhere again.
    Status release(SeekerId seeker) { return detail::api::release(*m_core, seeker); }

    /// Makes a node a likely place, a dark one or a locker. An empty mark undoes it.
    Status mark(NodeId node, const NodeMark& mark) {
        return detail::api::mark(*m_core, node, mark);
    }

    Status advance(float seconds) { return detail::api::advance(*m_core, seconds); }

    /// Takes in what a seeker sees from where it is, and says what it should do.
    Order<Position> update(SeekerId seeker, const Pose<Position>& pose) {
        const Order<detail::Point> order = detail::api::update(
            *m_core, seeker, {m_core.point(pose.position), m_core.point(pose.facing)});
        return {order.action,
                m_core.position(order.walk_to),
                m_core.position(order.facing),
                order.goal,
                order.reason,
                order.door,
                order.link};
    }

    /// Call it for as long as any seeker sees the target. The classic strategy ignores it.
    Status report_sighting(Position feet, Position velocity) {
        return detail::api::report_sighting(*m_core, m_core.point(feet), m_core.point(velocity));
    }

    /// The source is within a walk of `radius` from `position`. The `most_seekers` with the
    /// shortest walk there answer it. It is ignored during a chase, and by the classic strategy.
    Status report_noise(Position position, float radius, std::uint32_t most_seekers = everyone) {
        return detail::api::report_noise(*m_core, m_core.point(position), radius, most_seekers);
    }

    /// The game could not get a seeker to its goal, which it is then not given for 30 s.
    Status report_blocked(SeekerId seeker) { return detail::api::report_blocked(*m_core, seeker); }

    /// Ends the search, and remembers the place in case the target makes a habit of it.
    Status report_found(Position feet) {
        return detail::api::report_found(*m_core, m_core.point(feet));
    }

    /// Gives up the search and goes on patrol.
    void call_off() { detail::api::call_off(*m_core); }

    /// Begins a new round. Heat and belief are reset; seekers, zones, marks and habits stay.
    void restart() { detail::api::restart(*m_core); }

    const HeatMap<World>& heat() const { return m_heat; }
    const BeliefMap<World>& belief() const { return m_belief; }

    /// From `Reason::chase` to `Reason::patrol`, or `Reason::hottest` for the classic strategy.
    Reason phase() const { return detail::api::phase(*m_core); }

    /// How sure the party still is of the trail: 1 at a report, 0 once it has gone cold.
    float certainty() const { return belief().certainty(); }

    /// Calls `visit(id, looker)` for each seeker that has been on the level, as it last looked.
    /// `visit` may add and remove seekers.
    template <std::invocable<SeekerId, const Looker<Position>&> Visit>
    void for_each_seeker(Visit visit) const {
        SeekerId first{0};
        while (const auto seeker = detail::api::next_seeker(*m_core, first)) {
            first = SeekerId{index_of(seeker->id) + 1};
            const Looker<detail::Point>& looker = seeker->looker;
            visit(seeker->id,
                  Looker<Position>{m_core.position(looker.position), m_core.position(looker.facing),
                                   looker.cone_degrees, looker.range});
        }
    }

    /// The nodes that a seeker will walk straight to or pass, ending at its goal. Like
    /// `candidates`, it lasts until the next call that is not `const`.
    std::span<const NodeId> route(SeekerId seeker) const {
        return detail::api::route(*m_core, seeker);
    }

    /// A seeker's goal, then the best of the rest. A score is the share of the search that going
    /// there does in a second; the goal's may not be the highest, as it is chosen for what follows
    /// too. For the classic strategy it is the seconds unseen.
    std::span<const Candidate> candidates(SeekerId seeker) const {
        return detail::api::candidates(*m_core, seeker);
    }

private:
    friend detail::HandleAccess;

    detail::OwningHandle<detail::Party, Position> m_core;
    HeatMap<World> m_heat = detail::HandleAccess::make<HeatMap<World>>(
        detail::OwningHandle{detail::api::heat_of(m_core.share()), m_core});
    BeliefMap<World> m_belief = detail::HandleAccess::make<BeliefMap<World>>(
        detail::OwningHandle{detail::api::belief_of(m_core.share()), m_core});
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
