#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/spots/spot_query.hpp>
#include <skulk/level/level.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace skulk {

/// Finds the best node near a position: start with `around`, filter, score, and end with `best`.
///
///     picker.around(position, 12.0F).hidden_from(enemy).prefer_near(1.0F).best();
///
/// A bad argument makes the answer nothing, and `status` says why. The picker keeps nothing from
/// one question to the next but scratch space, so each thread needs its own.
template <GameWorld World>
class SpotPicker {
public:
    using Position = typename World::Position;

    explicit SpotPicker(const Level<World>& level) : m_inside{detail::Inside::of(level)} {}

    /// Starts a question, about the nodes within a walk of `walking_distance` world units.
    SpotPicker& around(Position position, float walking_distance) {
        m_inside.begin(point_of(position), walking_distance);
        return *this;
    }

    /// These three hold at any distance, and the live world confirms them for the answer.
    SpotPicker& hidden_from(Position watcher) { return keep({point_of(watcher), false, false}); }
    SpotPicker& in_sight_of(Position watcher) { return keep({point_of(watcher), false, true}); }
    SpotPicker& with_view_of(Position target) { return keep({point_of(target), true, true}); }

    /// In a straight line, as for a weapon's reach.
    SpotPicker& within(Position centre, float radius) {
        m_inside.keep_by_distance(point_of(centre), radius, true, Rejection::outside_zone);
        return *this;
    }

    /// Leaves a friend the ground round the spot that it has or is going to.
    SpotPicker& not_taken(Position taken, float radius) {
        m_inside.keep_by_distance(point_of(taken), radius, false, Rejection::taken);
        return *this;
    }

    /// Keeps what can be got to without being headed off on the way. A tie goes to the enemy.
    SpotPicker& reached_before(Position enemy, float enemy_speed, float own_speed) {
        m_inside.keep_reached_before(point_of(enemy), enemy_speed, own_speed);
        return *this;
    }

    /// For a cheap test. Give a costly one to `best`.
    template <std::predicate<NodeId> Test>
    SpotPicker& where(Test test) {
        m_inside.keep(Rejection::filtered, test);
        return *this;
    }

    /// Scores by `measure(node)`, scaled so that the nodes still in the running span 0 to 1: its
    /// unit does not matter, but filter first. A negative weight prefers low values.
    template <std::invocable<NodeId> Measure>
    SpotPicker& prefer(float weight, Measure measure) {
        m_inside.prefer(weight, measure);
        return *this;
    }

    /// The same, by a heat, belief or influence map.
    template <class Map>
        requires requires(const Map& map) { map.at(NodeId{}); }
    SpotPicker& prefer(float weight, const Map& map) {
        return prefer(weight, [&](NodeId node) { return map.at(node); });
    }

    /// By walking distance. The nearer node also wins any tie.
    SpotPicker& prefer_near(float weight) {
        return prefer(-weight, [&](NodeId node) { return m_inside.walk_to(node); });
    }

    /// By a `VisibilityClassifier`.
    template <class Classifier>
        requires requires(const Classifier& classifier) { classifier.exposure(NodeId{}); }
    SpotPicker& prefer_unexposed(float weight, const Classifier& classifier) {
        return prefer(-weight, [&](NodeId node) { return classifier.exposure(node); });
    }

    /// Nothing if no node passes. `costly` is asked last, from the leader down, until one does.
    template <std::predicate<NodeId> Test = bool(*)(NodeId)>
    std::optional<NodeId> best(Test costly = passes) {
        return m_inside.choose(1, 0, costly);
    }

    /// Any of the best `count` that pass, each as likely. The same seed gives the same one.
    template <std::predicate<NodeId> Test = bool(*)(NodeId)>
    std::optional<NodeId> one_of_best(std::uint32_t count, std::uint64_t seed,
                                      Test costly = passes) {
        return m_inside.choose(count, seed, costly);
    }

    /// The answer and then its closest rivals, until the picker's next call.
    std::span<const Candidate> candidates(std::size_t count = 8) { return m_inside.leaders(count); }

    /// The first bad argument of this question.
    const Status& status() const { return m_inside.status(); }

private:
    static bool passes(NodeId /*node*/) { return true; }

    detail::Point point_of(Position position) const {
        return detail::point_of(m_inside.graph(), position);
    }

    SpotPicker& keep(const detail::SightRule& rule) {
        m_inside.keep(rule);
        return *this;
    }

    detail::SpotQuery m_inside;
};

} // namespace skulk
