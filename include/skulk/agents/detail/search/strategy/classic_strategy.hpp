#pragma once

// Greedy heat-map search: the next goal is always the hottest node.

#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/level/detail/path/path_service.hpp>

#include <cstdint>
#include <optional>

namespace skulk::detail {

class ClassicStrategy {
public:
    static std::optional<Decision> decide(const Knowledge& known, PathService& paths,
                                          Seeker& seeker) {
        if (seeker.activity.has_trip() || known.now() < seeker.agenda.rests_until) {
            return std::nullopt;
        }
        const std::optional<NodeId> hottest = known.heat.hottest();
        const Rejection fault =
            hottest ? fault_of(known, paths, seeker, *hottest) : Rejection::unreachable;
        const std::optional<NodeId> goal =
            fault == Rejection::none ? hottest : hottest_allowed(known, paths, seeker);

        const auto note = [&](NodeId node, Rejection rejection) {
            const float seconds_unseen = to_seconds(known.now() - known.heat.last_seen(node));
            seeker.agenda.candidates.push_back({node, seconds_unseen, rejection});
        };
        seeker.agenda.candidates.clear();
        if (goal) {
            note(*goal, Rejection::none);
        }
        if (hottest && hottest != goal) {
            note(*hottest, fault);
        }
        return goal ? Decision{Goal{*goal, SearchMode::hottest, true}} : Decision{};
    }

private:
    static Rejection fault_of(const Knowledge& known, PathService& paths, const Seeker& seeker,
                              NodeId node) {
        if (seeker.filter.is_blocked(node)) {
            return Rejection::blocked;
        }
        if (!seeker.filter.is_in_zone(known.graph(), node)) {
            return Rejection::outside_zone;
        }
        if (node == seeker.at().node || known.marks.weight(node) <= 0.0F) {
            return Rejection::outscored;
        }
        return paths.can_reach(known.graph(), seeker.settings.abilities, seeker.at().node, node)
                   ? Rejection::none
                   : Rejection::unreachable;
    }

    static std::optional<NodeId> hottest_allowed(const Knowledge& known, PathService& paths,
                                                 const Seeker& seeker) {
        const NodeId here = seeker.at().node;
        return paths.reachable_pick(
            known.graph(), seeker.settings.abilities, here, [&](auto reachable) {
                return known.stalest(LastSeen::never_again, [&](std::uint32_t block) {
                    return seeker.filter.allowed(known.graph(), block, reachable(block)) &
                           ~(block == block_of(here) ? bit_of(here) : 0);
                });
            });
    }
};

} // namespace skulk::detail
