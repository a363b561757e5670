#pragma once

// For each class that saves: `make` builds one with random settings, `call` makes one random call
// that may be refused, and `frame` uses it as a game does each frame and notes what it answers.

#include "support/play.hpp"

#include <skulk/skulk.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>

namespace skulk::test {

template <class World, class Read>
double sum_of_shares(Play<World>& play, Read share_at) {
    double sum = 0.0;
    for (std::uint32_t node = 0; node < play.level.node_count(); ++node) {
        play.note_share(share_at(NodeId{node}));
        sum += play.answers.back();
    }
    play.note_share(share_at(play.node()));
    return sum;
}

template <class World>
void note_candidates(Play<World>& play, std::span<const Candidate> candidates) {
    for (const Candidate& candidate : candidates) {
        play.note(play.level.position(candidate.node));
        play.note(candidate.score);
    }
}

template <class World>
void note_walkable(Play<World>& play, std::optional<NodeId> node) {
    play.expect(!node || play.level.is_walkable(*node), "a node that is given out is walkable");
    play.note(node);
}

struct ClassifierCalls {
    template <class World>
    static VisibilityClassifier<World> make(Play<World>& play) {
        return VisibilityClassifier{play.level, play.settings([&] {
                                        return ClassifierSettings{
                                            play.number(1.0F), play.up_to(ClosedRule::least_seen)};
                                    })};
    }

    template <class World>
    static Status call(VisibilityClassifier<World>& classifier, Play<World>& play) {
        classifier.start_catching_up().run(play.below(4000));
        return {};
    }

    template <class World>
    static void frame(VisibilityClassifier<World>& classifier, Play<World>& play) {
        sum_of_shares(play, [&](NodeId node) { return classifier.exposure(node); });
        play.note_share(classifier.rank(play.node()));
        play.note_share(classifier.exposure_error(play.node()));
        play.note(classifier.kind(play.node()));
    }
};

struct HeatCalls {
    template <class World>
    static HeatMap<World> make(Play<World>& play) {
        return HeatMap{play.level, play.settings([&] {
                           return HeatSettings{play.number(10.0F), play.one_in(3), play.count(9)};
                       })};
    }

    template <class World>
    static Status call(HeatMap<World>& heat, Play<World>& play) {
        if (play.one_in(20)) {
            heat.restart();
            return {};
        }
        return play.one_in(3) ? heat.advance(play.number(2.0F)) : heat.look(play.looker());
    }

    template <class World>
    static void frame(HeatMap<World>& heat, Play<World>& play) {
        heat.advance(0.1F);
        heat.look({play.feet[0]});
        read(heat, play);
    }

    template <class World>
    static void read(const HeatMap<World>& heat, Play<World>& play) {
        sum_of_shares(play, [&](NodeId node) { return heat.at(node); });
        play.note(heat.seconds_at_max(play.node()));
        note_walkable(play, heat.hottest());
    }
};

struct BeliefCalls {
    template <class World>
    static BeliefMap<World> make(Play<World>& play) {
        return {play.level,
                play.settings([&] { return BeliefSettings{play.number(6.0F), 0, play.below(4)}; })};
    }

    template <class World>
    static Status call(BeliefMap<World>& belief, Play<World>& play) {
        const auto position = play.position();
        switch (play.below(12)) {
        case 0:
            belief.clear();
            return {};
        case 1:
        case 2:
            return belief.report_sighting(position, play.direction());
        case 3:
            return belief.report_noise(position, play.number(6.0F));
        case 4:
        case 5:
            return belief.advance(play.number(2.0F));
        default:
            return belief.look(play.looker());
        }
    }

    template <class World>
    static void frame(BeliefMap<World>& belief, Play<World>& play) {
        belief.advance(0.1F);
        belief.look({.position = play.feet[0], .range = 2.0F});
        read(belief, play);
    }

    template <class World>
    static void read(const BeliefMap<World>& belief, Play<World>& play) {
        const double sum = sum_of_shares(play, [&](NodeId node) { return belief.at(node); });
        play.expect(std::abs(sum - (belief.likeliest() ? 1.0 : 0.0)) < 1e-3, "belief sums to 1");
        play.note_share(belief.certainty());
        note_walkable(play, belief.likeliest());
    }
};

struct InfluenceCalls {
    template <class World>
    static InfluenceMap<World> make(Play<World>& play) {
        return InfluenceMap{play.level,
                            play.settings([&] { return InfluenceSettings{play.count(9000)}; })};
    }

    template <class World>
    static Status call(InfluenceMap<World>& map, Play<World>& play) {
        const auto id = play.template id<SourceId>();
        const typename InfluenceMap<World>::Source source{play.position(),
                                                          play.number(9.0F),
                                                          play.number(9.0F),
                                                          play.up_to(Falloff::none),
                                                          play.up_to(Spread::line_of_fire),
                                                          play.below(4)};
        switch (play.below(4)) {
        case 0:
            return play.keep(map.add(source));
        case 1:
            return map.change(id, source);
        case 2:
            return map.remove(id);
        default:
            return map.move(id, source.position);
        }
    }

    template <class World>
    static void frame(InfluenceMap<World>& map, Play<World>& play) {
        sum_of_shares(play, [&](NodeId node) { return map.at(node) / 1e12F; });
        play.note(map.source_count());
    }
};

struct PartyCalls {
    template <class World>
    static SearchParty<World> make(Play<World>& play) {
        SearchParty party{play.level, play.settings([&] {
                              return PartySettings{play.one_in(2)
                                                       ? SearchStrategy::smart
                                                       : play.up_to(SearchStrategy::classic),
                                                   play.count(9),
                                                   play.number(1.0F),
                                                   play.maybe(6.0F),
                                                   play.number(20.0F),
                                                   !play.one_in(4),
                                                   play.count(4000),
                                                   {play.number(10.0F), play.one_in(3)},
                                                   play.below(4)};
                          })};
        play.keep(party.add({.speed = 4.0F,
                             .pause_seconds = 0.2F,
                             .cone_degrees = 100.0F,
                             .abilities = play.below(4)}));
        return party;
    }

    template <class World>
    static Status call(SearchParty<World>& party, Play<World>& play) {
        const auto id = play.template id<SeekerId>();
        const auto position = play.position();
        const NodeId node = play.node();
        const float number = play.number(5.0F);
        switch (play.below(14)) {
        case 0:
        case 1:
            return play.keep(party.add({number, play.number(1.0F), play.number(400.0F),
                                        play.number(720.0F), play.maybe(8.0F)}));
        case 2:
            return party.remove(id);
        case 3:
            return party.keep_to(id, position, play.position());
        case 4:
            return party.release(id);
        case 5:
        case 6:
            return party.mark(node, {number, play.maybe(3.0F), play.one_in(3)});
        case 7:
            return party.advance(number);
        case 8:
            return party.report_sighting(position, play.direction());
        case 9:
            return party.report_noise(position, number, play.count(3));
        case 10:
            return party.report_blocked(id);
        case 11:
            return party.report_found(position);
        case 12:
            play.one_in(3) ? party.call_off() : party.restart();
            return {};
        default:
            play.note(party.update(id, {position, play.direction()}).action);
            return {};
        }
    }

    template <class World>
    static void frame(SearchParty<World>& party, Play<World>& play) {
        party.advance(play.one_in(4) ? 0.2F : 0.01F);
        for (std::uint32_t index = 0; index < play.feet.size(); ++index) {
            auto& feet = play.feet.at(index);
            const auto order = party.update(SeekerId{index}, {feet});
            play.note(order.walk_to);
            play.note(order.facing);
            play.note(order.reason);
            note_walkable(play, order.goal);
            note_candidates(play, party.candidates(SeekerId{index}));
            if (order.action == Action::walk) {
                play.expect(!play.level.world().collides(order.walk_to), "there is room to walk");
                feet = play.one_in(3) ? order.walk_to : feet;
            }
        }
        play.note(party.phase());
        HeatCalls::read(party.heat(), play);
        BeliefCalls::read(party.belief(), play);
    }
};

struct LearnerCalls {
    template <class World>
    static HideSpotLearner<World> make(Play<World>& play) {
        return {play.level, VisibilityClassifier{play.level}, play.settings([&] {
                    return HideSettings{play.up_to(HideStrategy::classic), play.count(9),
                                        play.number(1.0F)};
                })};
    }

    template <class World>
    static Status call(HideSpotLearner<World>& learner, Play<World>& play) {
        return learner.record({play.position(), play.position(), play.number(60.0F), play.one_in(2),
                               play.up_to(Hider::opponent)});
    }

    template <class World>
    static void frame(HideSpotLearner<World>& learner, Play<World>& play) {
        auto job = learner.start_choosing({play.position(), play.position(), play.number(6.0F),
                                           play.maybe(9.0F), play.maybe(6.0F), play.below(4)});
        job.run(play.below(300));
        play.note_share(job.progress());
        if (play.one_in(4)) {
            const auto spot = job.finish();
            play.expect(!spot || !play.level.world().collides(*spot), "there is room to hide");
            play.note(spot);
        }
        play.note(learner.mean_seconds(play.one_in(2) ? NodeKind::open : NodeKind::closed));
    }
};

struct TacticsCalls {
    template <class World>
    static Tactics<World> make(Play<World>& play) {
        return Tactics{play.level, play.settings([&] {
                           return TacticsSettings{play.number(2.0F),
                                                  play.number(14.0F),
                                                  play.number(5.0F),
                                                  {play.number(4.0F), play.number(2.0F),
                                                   play.maybe(2.0F), play.maybe(6.0F)},
                                                  {play.count(3), play.number(1.0F)}};
                       })};
    }

    template <class World>
    static Status call(Tactics<World>& side, Play<World>& play) {
        const auto id = play.template id<GroupId>();
        const auto weapon = [&] {
            return Weapon{
                play.count(5),     play.number(1.0F),
                play.number(1.0F), 1.0F + play.number(3.0F),
                play.number(9.0F), play.one_in(3) ? std::nullopt : std::optional{play.count(9)}};
        };
        const std::array weapons{weapon(), weapon()};
        const Group<typename World::Position> group{
            play.position(),   play.up_to(Allegiance::neutral),
            play.number(4.0F), std::span{weapons}.first(play.below(3)),
            play.maybe(20.0F), play.below(4)};
        switch (play.below(10)) {
        case 0:
            return side.remove(id);
        case 1:
            return side.change(id, group);
        case 2:
            return side.move(id, group.position);
        case 3:
            return side.report_volley(id, play.count(2));
        case 4:
            return side.add_exit(group.position);
        case 5:
            play.one_in(3) ? side.exit_at_border() : side.clear_exits();
            return {};
        case 6:
            return follow(play.one_in(2) ? side.flee(id) : side.route(id, group.position), play);
        default:
            return play.keep(side.add(group));
        }
    }

    template <class World>
    static void frame(Tactics<World>& side, Play<World>& play) {
        for (int turn = 0; turn < 4; ++turn) {
            const auto id = play.template id<GroupId>();
            const auto order = side.decide(id);
            if (follow(order, play)) {
                note_candidates(play, side.candidates());
                side.move(id, order->walk_to);
            }
            play.note(side.strength(id));
        }
        sum_of_shares(play,
                      [&](NodeId at) { return (side.threat(at) + side.support(at)) / 1e12F; });
    }

    template <class World>
    static Status follow(const Result<typename Tactics<World>::Order>& order, Play<World>& play) {
        if (order) {
            play.note(order->action);
            play.note(order->walk_to);
            play.note(order->target);
            play.note(order->morale);
            for (const NodeId node : order->path) {
                note_walkable(play, node);
            }
        }
        return order.status();
    }
};

/// Questions to the level itself, a path finder and a spot picker.
template <class World>
void ask_level(Play<World>& play) {
    const Level<World>& level = play.level;
    const NodeId from = play.node();
    const NodeId to = play.node();
    note_walkable(play, level.nearest_node(play.position()));
    play.note(level.position(from));
    play.note(level.sees(from, to) ? 1.0 : 0.0);
    level.for_each_seen(from, [&](NodeId node) { note_walkable(play, node); });
    level.for_each_link(from, [&](NodeId node, float) { note_walkable(play, node); });

    PathFinder paths{level};
    play.note(paths.distance(from, to));
    play.expect(paths.route(from, to).empty() != paths.distance(from, to).has_value(),
                "there is a route wherever there is a distance");

    SpotPicker picker{level};
    const auto position = [&] { return play.position(); };
    const std::array at{position(), position(), position(), position()};
    const std::array sizes{play.number(12.0F), play.number(4.0F), play.number(4.0F)};
    picker.around(at[0], sizes[0]).not_taken(at[1], sizes[1]);
    play.one_in(2) ? picker.hidden_from(at[2]) : picker.with_view_of(at[2]);
    play.one_in(2) ? picker.reached_before(at[3], sizes[1], sizes[2])
                   : picker.prefer_near(sizes[2]);
    picker.prefer(1.0F, [&](NodeId) { return play.number(1.0F); });
    note_walkable(play, picker.one_of_best(play.count(3), 1));
    note_candidates(play, picker.candidates());
}

/// Some calls and frames, as they come.
template <class Calls, class Object, class World>
void use(Object& object, Play<World>& play, int steps) {
    for (int step = 0; step < steps; ++step) {
        if (play.one_in(2)) {
            Calls::frame(object, play);
        } else {
            Calls::call(object, play);
        }
    }
}

} // namespace skulk::test
