#pragma once

// A game in mid-play, to record as files, and all that a game can read back from each object.

#include "support/storey_world.hpp"
#include "support/town.hpp"

#include <skulk/skulk.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <string>
#include <vector>

namespace skulk::test::town {

/// A line of text for each fact. A value for each node is summed with weights that differ by id.
class Facts {
public:
    std::string text() const { return m_text.str(); }

    void add(const char* name, const auto&... values) {
        m_text << name << ':';
        ((m_text << ' ' << values), ...);
        m_text << '\n';
    }

    template <class World, std::invocable<NodeId> ValueAt>
    void add_sum(const char* name, const Level<World>& level, ValueAt value_at) {
        double sum = 0.0;
        for (std::uint32_t node = 0; node < level.node_count(); ++node) {
            sum += (1.0 + detail::lot_of(0, node)) * static_cast<double>(value_at(NodeId{node}));
        }
        add(name, sum);
    }

private:
    std::ostringstream m_text;
};

template <class World>
void describe(Facts& facts, const Level<World>& level, const Level<World>& /*same*/) {
    facts.add("nodes", level.node_count(), level.spacing(), level.sight_range());
    facts.add_sum("places", level,
                  [&](NodeId node) { return level.position(node).x + 3 * level.position(node).y; });
    std::uint64_t hash = 0;
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        const auto add = [&](NodeId other, auto... /*length*/) {
            hash = detail::mix(hash + node, index_of(other));
        };
        level.for_each_link(NodeId{node}, add);
        level.for_each_seen(NodeId{node}, add);
    }
    facts.add("links and sight", hash);
}

template <class World>
void describe(Facts& facts, const VisibilityClassifier<World>& kinds, const Level<World>& level) {
    facts.add("is current", kinds.is_current());
    facts.add_sum("exposure", level, [&](NodeId node) { return kinds.exposure(node); });
    facts.add_sum("rank", level, [&](NodeId node) { return kinds.rank(node); });
    facts.add_sum("kind", level, [&](NodeId node) { return index_of(kinds.kind(node)); });
}

template <class World>
void describe(Facts& facts, const HeatMap<World>& heat, const Level<World>& level) {
    facts.add("hottest", index_of(heat.hottest().value()));
    facts.add_sum("heat", level, [&](NodeId node) { return heat.at(node); });
    facts.add_sum("at max", level, [&](NodeId node) { return heat.seconds_at_max(node); });
}

template <class World>
void describe(Facts& facts, const BeliefMap<World>& belief, const Level<World>& level) {
    facts.add("likeliest", index_of(belief.likeliest().value_or(NodeId{})), belief.certainty());
    facts.add_sum("belief", level, [&](NodeId node) { return belief.at(node); });
}

template <class World>
void describe(Facts& facts, const InfluenceMap<World>& influence, const Level<World>& level) {
    facts.add("sources", influence.source_count());
    facts.add_sum("influence", level, [&](NodeId node) { return influence.at(node); });
}

template <class World>
void describe(Facts& facts, const SearchParty<World>& party, const Level<World>& level) {
    facts.add("phase", name(party.phase()));
    describe(facts, party.heat(), level);
    describe(facts, party.belief(), level);
    party.for_each_seeker([&](SeekerId id, const auto& looker) {
        const auto route = party.route(id);
        facts.add("seeker", index_of(id), looker.position.x, looker.position.y, looker.facing.x,
                  looker.facing.y, looker.cone_degrees, *looker.range,
                  route.empty() ? "stands" : "walks to " + std::to_string(index_of(route.back())));
    });
}

template <class World>
void describe(Facts& facts, const HideSpotLearner<World>& learner, const Level<World>& /*level*/) {
    for (const HideSpot& spot : learner.spots()) {
        facts.add("spot", index_of(spot.node), int{index_of(spot.kind)},
                  index_of(spot.seeker_start), spot.seconds, spot.found, int{index_of(spot.hider)});
    }
    facts.add("means", learner.mean_seconds(NodeKind::open).value_or(-1.0F),
              learner.mean_seconds(NodeKind::closed).value_or(-1.0F));
}

template <class World>
void describe(Facts& facts, const Tactics<World>& side, const Level<World>& level) {
    facts.add_sum("threat", level, [&](NodeId node) { return side.threat(node); });
    facts.add_sum("support", level, [&](NodeId node) { return side.support(node); });
}

/// Four guards, one of whom has left. With so few steps, somebody is always in mid-thought.
inline SearchParty<GridWorld> party_after(const Level<GridWorld>& level, SearchStrategy strategy,
                                          int frames) {
    SearchParty party{level, {.strategy = strategy, .seed = 7, .thinking_steps = 1000}};
    for (int find = 0; find < 6; ++find) {
        party.report_found(GridWorld::centre(38, 50));
    }
    party.restart();
    party.mark(*level.nearest_node(GridWorld::centre(3, 3)), {.needs_inspection = true});
    party.mark(*level.nearest_node(GridWorld::centre(51, 26)), {.needs_inspection = true});
    party.mark(*level.nearest_node(GridWorld::centre(1, 3)), {.weight = 4.0F, .seen_within = 1.0F});
    std::array feet{GridWorld::centre(2, 2), GridWorld::centre(8, 50), GridWorld::centre(44, 26),
                    GridWorld::centre(50, 8), GridWorld::centre(26, 26)};
    std::vector<SeekerId> ids;
    for (const float cone : {360.0F, 90.0F, 120.0F, 360.0F, 100.0F}) {
        ids.push_back(*party.add({.speed = 3.0F, .cone_degrees = cone, .range = 9.0F}));
    }
    party.remove(ids[1]);
    party.keep_to(ids[0], {0.0F, 0.0F}, {11.0F, 11.0F});
    for (int frame = 0; frame < frames; ++frame) {
        party.advance(1.0F / 30.0F);
        if (frame == 200) {
            party.report_blocked(ids[4]);
        } else if (frame == 300) {
            party.report_noise(GridWorld::centre(52, 32), 4.0F, 2);
        } else if (frame >= 400) {
            party.report_sighting(GridWorld::centre(50, 38), {0.0F, 2.0F});
        }
        for (std::size_t index = 0; index < ids.size(); ++index) {
            const glm::vec2 way = party.update(ids[index], {feet[index]}).walk_to - feet[index];
            feet[index] += way * (0.1F / std::max(glm::length(way), 0.1F));
        }
    }
    return party;
}

inline Tactics<GridWorld> side_in_a_fight(const Level<GridWorld>& level, Facts& ids) {
    Tactics side{level, {.caution = 2.0F, .ammunition_guess = {.volleys = 2}}};
    const std::array rifles{Weapon{.count = 4, .reach = 6.0F, .ammunition = unknown_ammunition},
                            Weapon{.most_damage = 9.0F, .reach = 2.0F, .ammunition = 3}};
    side.remove(*side.add({.position = GridWorld::centre(2, 2)}));
    side.add_exit(GridWorld::centre(56, 56));
    std::vector<GroupId> groups;
    for (int group = 0; group < 8; ++group) {
        const bool is_ally = group == 0 || group == 6;
        groups.push_back(
            *side.add({GridWorld::centre(is_ally ? 50 : 52, 2 + 6 * (group / 6)),
                       is_ally ? Allegiance::ally : Allegiance::enemy, 2.0F, rifles, 20.0F}));
    }
    side.report_volley(groups[1], 0);
    side.report_volley(groups[1], 0);
    for (const GroupId id : groups) {
        const auto order = side.decide(id);
        ids.add("group", index_of(id), side.strength(id), order ? name(order->morale) : "enemy");
    }
    return side;
}

/// Calls `record(name, object, level)` for each file. `ids` gets what a game would save beside
/// them.
void play_and_record(Facts& ids, auto record) {
    Level level = bake_shut();
    set_door(level, Tile::open_door);
    record("level", level, level);
    const VisibilityClassifier classifier{level, {.share = 0.3F, .rule = ClosedRule::least_seen}};
    record("classifier", classifier, level);

    HeatMap heat{level, {.seconds_to_max = 6.0F, .seed = 3}};
    BeliefMap belief{level, {.target_speed = 3.0F, .seed = 4}};
    belief.report_sighting(GridWorld::centre(45, 26), {3.0F, 0.0F});
    for (int step = 0; step < 40; ++step) {
        const Looker<glm::vec2> looker{GridWorld::centre(42 + step / 4, 26), {1.0F, 0.0F}, 90.0F};
        heat.advance(0.25F);
        heat.look(looker);
        belief.advance(0.125F);
        belief.look(looker);
    }
    record("heat", heat, level);
    record("belief", belief, level);

    InfluenceMap influence{level};
    influence.remove(*influence.add({.position = GridWorld::centre(2, 2), .range = 3.0F}));
    for (const int x : {8, 44, 50}) {
        const SourceId id = *influence.add({GridWorld::centre(x, 26), 5.0F, 9.0F, Falloff::gentle,
                                            x == 8 ? Spread::line_of_fire : Spread::walking});
        ids.add("source", index_of(id));
    }
    record("influence", influence, level);

    record("party_sweeping", party_after(level, SearchStrategy::smart, 250), level);
    record("party_investigating", party_after(level, SearchStrategy::smart, 345), level);
    record("party_chasing", party_after(level, SearchStrategy::smart, 420), level);
    record("party_classic", party_after(level, SearchStrategy::classic, 250), level);

    HideSpotLearner learner{level, classifier, {.seed = 5, .skill = 0.8F}};
    const glm::vec2 start = GridWorld::centre(44, 26);
    for (int round = 0; round < 6; ++round) {
        const glm::vec2 spot = *learner.choose({start, start, 3.0F, 8.0F});
        learner.record({spot, start, 10.0F + static_cast<float>(round), round != 2,
                        round == 4 ? Hider::opponent : Hider::self});
    }
    record("learner", learner, level);
    record("tactics", side_in_a_fight(level, ids), level);

    // Other kinds of bake, which must keep giving the same level too.
    const auto record_heat = [&](const char* name, const auto& other) {
        HeatMap other_heat{other};
        other_heat.advance(12.0F);
        other_heat.look({other.position(NodeId{5})});
        record(name, other_heat, other);
    };
    record_heat("heat_on_waypoints", bake_room_centres());
    record_heat("heat_on_storeys", *bake(StoreyWorld{}, StoreyWorld{}.bake_settings()));
}

} // namespace skulk::test::town
