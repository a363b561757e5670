// A template is checked only once it is used, so this uses each in 2D floats and 3D doubles.

#include <skulk/skulk.hpp>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace front_door {

/// Answers only what it must.
struct Room {
    using Position = glm::vec2;

    bool collides(Position feet) const { return feet.x * feet.x > 9 || feet.y * feet.y > 9; }
    bool line_of_sight(Position /*from*/, Position /*to*/) const { return true; }
};

/// Answers all that it can.
struct Hall {
    using Position = glm::dvec3;
    static constexpr bool symmetric_sight = true;

    bool collides(Position feet) const { return feet.x * feet.x > 9 || feet.y * feet.y > 9; }
    bool line_of_sight(Position /*from*/, Position /*to*/) const { return true; }

    std::optional<Position> walk(Position /*from*/, Position toward) const {
        return collides(toward) ? std::nullopt : std::optional{toward};
    }

    void lines_of_sight(Position /*from*/, std::span<const Position> /*targets*/,
                        std::span<bool> seen) const {
        std::fill(seen.begin(), seen.end(), true);
    }
};

struct PlainSink {
    int calls = 0;

    void point(auto /*at*/, float /*size*/, skulk::Colour /*colour*/) { ++calls; }
    void line(auto /*from*/, auto /*to*/, skulk::Colour /*colour*/) { ++calls; }
};

struct FullSink : PlainSink {
    void label(auto /*at*/, std::string_view /*text*/) { ++calls; }
    void fan(auto /*corners*/, skulk::Colour /*colour*/) { ++calls; }
};

} // namespace front_door

// These cover each member that is not itself a template.
template class skulk::Level<front_door::Room>;
template class skulk::Level<front_door::Hall>;
template class skulk::PathFinder<front_door::Room>;
template class skulk::PathFinder<front_door::Hall>;
template class skulk::VisibilityClassifier<front_door::Room>;
template class skulk::VisibilityClassifier<front_door::Hall>;
template class skulk::HeatMap<front_door::Room>;
template class skulk::HeatMap<front_door::Hall>;
template class skulk::BeliefMap<front_door::Room>;
template class skulk::BeliefMap<front_door::Hall>;
template class skulk::InfluenceMap<front_door::Room>;
template class skulk::InfluenceMap<front_door::Hall>;
template class skulk::SearchParty<front_door::Room>;
template class skulk::SearchParty<front_door::Hall>;
template class skulk::HideSpotLearner<front_door::Room>;
template class skulk::HideSpotLearner<front_door::Hall>;
template class skulk::SpotPicker<front_door::Room>;
template class skulk::SpotPicker<front_door::Hall>;
template class skulk::Tactics<front_door::Room>;
template class skulk::Tactics<front_door::Hall>;

namespace front_door {

bool survives_saving(auto&... objects) {
    return (static_cast<bool>(skulk::load(objects, skulk::save(objects))) && ...);
}

template <class Sink, class World>
bool draws(const skulk::Level<World>& level, const skulk::VisibilityClassifier<World>& classifier,
           const skulk::SearchParty<World>& party, std::span<const skulk::Candidate> candidates) {
    Sink sink;
    skulk::draw_nodes(sink, level);
    skulk::draw_links(sink, level);
    skulk::draw_passages(sink, level);
    skulk::draw_costs(sink, level);
    skulk::draw_kinds(sink, level, classifier);
    skulk::draw_heat(sink, level, party.heat());
    skulk::draw_belief(sink, level, party.belief());
    skulk::draw_seekers(sink, level, party);
    skulk::draw_candidates(sink, level, candidates);
    return sink.calls > 0;
}

template <class Sink, class World>
bool plays(skulk::Level<World> level) {
    const typename World::Position centre(0);
    auto classifier = skulk::start_classifying(level).finish();
    skulk::HeatMap heat{level};
    skulk::BeliefMap belief{level, {.target_speed = 1.0F}};
    skulk::InfluenceMap influence{level};
    skulk::HideSpotLearner learner{level, classifier};
    skulk::SearchParty party{level};
    party.update(*party.add({.speed = 1.0F, .cone_degrees = 120.0F}), {.position = centre});

    const std::array weapons{skulk::Weapon{.reach = 2.0F}};
    skulk::Tactics tactics{level};
    const skulk::GroupId group = *tactics.add({.position = centre, .weapons = weapons});

    skulk::SpotPicker picker{level};
    picker.around(centre, 2.0F).where([](skulk::NodeId /*node*/) { return true; });
    picker.prefer(1.0F, heat).prefer_unexposed(1.0F, classifier);
    Sink sink;
    skulk::draw_influence(sink, level, influence);
    skulk::draw_threat(sink, level, tactics);
    skulk::draw_support(sink, level, tactics);
    level.for_each_seen(skulk::NodeId{0}, [](skulk::NodeId /*node*/) {});

    return tactics.decide(group) && picker.one_of_best(2, 0) && picker.best() &&
           draws<Sink>(level, classifier, party, picker.candidates()) &&
           survives_saving(level, classifier, heat, belief, influence, learner, party, tactics) &&
           skulk::load_level(World{}, skulk::save(level)) &&
           skulk::load_classifier(level, skulk::save(classifier)) &&
           skulk::check_world(level).findings.empty();
}

template <class World, class Sink>
bool works(skulk::Axis up) {
    using Position = typename World::Position;
    const skulk::BakeSettings<Position> settings{.spacing = 1.0F, .sight_range = 5.0F, .up = up};
    const auto in_turn = [](std::size_t count, auto task) {
        for (std::size_t index = 0; index < count; ++index) {
            task(index);
        }
    };
    const auto level = skulk::bake(World{}, settings);
    return level && plays<Sink>(*level) && skulk::bake(World{}, settings, in_turn) &&
           skulk::bake_waypoints(World{}, {.positions = {Position(0), Position(1)},
                                           .links = {{.from = 0, .to = 1}},
                                           .spacing = 1.0F,
                                           .sight_range = 5.0F,
                                           .up = up});
}

bool works_on_tiles() {
    const auto world =
        skulk::GridWorld::from_tiles(2, 2, [](int, int) { return skulk::Tile::floor; });
    return world && skulk::bake(*world, {.start = skulk::GridWorld::centre(0, 0),
                                         .spacing = 1.0F,
                                         .sight_range = 5.0F});
}

} // namespace front_door

int main() {
    using namespace front_door;
    const bool all_work = works<Room, PlainSink>(skulk::Axis::none) &&
                          works<Hall, FullSink>(skulk::Axis::z) && works_on_tiles();
    return all_work ? 0 : 1;
}
