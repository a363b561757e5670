#pragma once

#include <skulk/agents/detail/search/party_state.hpp>
#include <skulk/core/result.hpp>

#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

namespace skulk::detail {

/// The game's changes to who searches, and where.
class Muster : Search {
public:
    explicit Muster(const Search& search) : Search{search} {}

    Result<SeekerId> add(SeekerSettings settings) {
        Ranges ranges;
        limit(ranges, settings);
        if (settings.range) {
            ranges.within("range", *settings.range, 0.0F, graph.frame().sight_range);
        }
        if (!ranges.status()) {
            return ranges.status().error();
        }
        if (party.seekers.size() >= PartyState::most_seekers ||
            party.next_id == ~std::uint32_t{0}) {
            return Error{ErrorCode::over_limit, "the party is at its limit of " +
                                                    std::to_string(PartyState::most_seekers) +
                                                    " seekers; remove one or start another party"};
        }
        Seeker& seeker = party.seekers.emplace_back();
        seeker.id = SeekerId{party.next_id++};
        seeker.settings = settings;
        seeker.last_update = now();
        seeker.is_alerted = party.phases.is_alarm_for_all;
        seeker.make_room(graph);
        party.assign(seeker);
        return seeker.id;
    }

    Status remove(SeekerId id) {
        Status known = change(id, [](Seeker& /*seeker*/) {});
        std::erase_if(party.seekers, [&](const Seeker& seeker) { return seeker.id == id; });
        return known;
    }

    Status keep_to(SeekerId id, const Point& low, const Point& high) {
        if (!is_sound(low) || !is_sound(high)) {
            return Error{ErrorCode::bad_value,
                         "a zone's corners must be numbers from -1e+15 to 1e+15"};
        }
        return change(id, [&](Seeker& seeker) {
            seeker.zone = Zone{Box::around(low).joined(Box::around(high))};
        });
    }

    Status release(SeekerId id) {
        return change(id, [](Seeker& seeker) { seeker.zone.reset(); });
    }

    Status report_blocked(SeekerId id) {
        return change(id, [&](Seeker& seeker) { seeker.block_goal(now()); });
    }

    Status mark(NodeId node, const NodeMark& mark) {
        if (index_of(node) >= graph.node_count()) {
            return Error{ErrorCode::unknown_id,
                         "node " + std::to_string(index_of(node)) + " is not one of this level's"};
        }
        Status valid = validate(mark);
        if (valid) {
            party.coverage.marks.set(graph, node, mark);
        }
        return valid;
    }

private:
    /// Calls `apply(seeker)`, and has the seeker start afresh.
    template <std::invocable<Seeker&> Change>
    Status change(SeekerId id, Change apply) {
        Seeker* const seeker = find_seeker(party.seekers, id);
        if (seeker == nullptr) {
            return Error{ErrorCode::unknown_id, "seeker " + std::to_string(index_of(id)) +
                                                    " is not in this party; use an id from `add`"};
        }
        apply(*seeker);
        party.interrupt(*seeker);
        return {};
    }
};

} // namespace skulk::detail
