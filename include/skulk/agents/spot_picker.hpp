#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/spots/spot_api.hpp>
#include <skulk/level/level.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/agents/detail/spots/spot_api_impl.hpp>
#endif

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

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

    explicit SpotPicker(const Level<World>& level)
        : m_core{detail::api::make_spot_query(detail::graph_of(level)), detail::axes_of(level)} {}

    /// Starts a question, about the nodes within a walk of `walking_distance` world units, through
    /// the shut doors and along the links that `abilities` allow.
    SpotPicker& around(Position position, float walking_distance, Abilities abilities = 0) {
        detail::api::around(*m_core, m_core.point(position), walking_distance, abilities);
        return *this;
    }

    /// These three hold at any distance, and the live world confirms them for the answer.
    SpotPicker& hidden_from(Position watcher) {
        return keep({m_core.point(watcher), false, false});
    }
    SpotPicker& in_sight_of(Position watcher) { return keep({m_core.point(watcher), false, true}); }
    SpotPicker& with_view_of(Position target) { return keep({m_core.point(target), true, true}); }

    /// Keeps where someone who crouches is not seen. In a world without `sees_crouched`, that is
    /// `hidden_from`. With it, only the live world can tell, at a ray for each leader in turn.
    SpotPicker& hidden_when_crouched(Position watcher) {
        return keep({m_core.point(watcher), false, false, true});
    }

    /// Hidden when crouched, with a shot when standing.
    SpotPicker& in_low_cover_from(Position enemy) {
        return hidden_when_crouched(enemy).with_view_of(enemy);
    }

    /// In a straight line, as for a weapon's reach.
    SpotPicker& within(Position centre, float radius) {
        detail::api::within(*m_core, m_core.point(centre), radius);
        return *this;
    }

    /// Leaves a friend the ground round the spot that it has or is going to.
    SpotPicker& not_taken(Position taken, float radius) {
        detail::api::not_taken(*m_core, m_core.point(taken), radius);
        return *this;
    }

    /// Keeps what can be got to without being headed off on the way. A tie goes to the enemy.
    SpotPicker& reached_before(Position enemy, float enemy_speed, float own_speed,
                               Abilities enemy_abilities = 0) {
        detail::api::reached_before(*m_core, m_core.point(enemy), enemy_speed, own_speed,
                                    enemy_abilities);
        return *this;
    }

    /// For a cheap test. Give a costly one to `best`.
    template <std::predicate<NodeId> Test>
    SpotPicker& where(Test test) {
        detail::api::where(*m_core, [&](NodeId node) { return test(node); });
        return *this;
    }

    /// Scores by `measure(node)`, scaled so that the nodes still in the running span 0 to 1: its
    /// unit does not matter, but filter first. A negative weight prefers low values.
    template <std::invocable<NodeId> Measure>
    SpotPicker& prefer(float weight, Measure measure) {
        detail::api::prefer(*m_core, weight, [&](NodeId node) { return measure(node); });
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
        detail::api::prefer_near(*m_core, weight);
        return *this;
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
        return one_of_best(1, 0, std::move(costly));
    }

    /// Any of the best `count` that pass, each as likely. The same seed gives the same one.
    template <std::predicate<NodeId> Test = bool(*)(NodeId)>
    std::optional<NodeId> one_of_best(std::uint32_t count, std::uint64_t seed,
                                      Test costly = passes) {
        return detail::api::choose(*m_core, count, seed, [&](NodeId node) { return costly(node); });
    }

    /// The answer and then its closest rivals, until the picker's next call.
    std::span<const Candidate> candidates(std::size_t count = 8) {
        return detail::api::candidates(*m_core, count);
    }

    /// The first bad argument of this question.
    const Status& status() const { return detail::api::status(*m_core); }

private:
    static bool passes(NodeId /*node*/) { return true; }

    SpotPicker& keep(const detail::SightRule& rule) {
        detail::api::keep(*m_core, rule);
        return *this;
    }

    detail::OwningHandle<detail::SpotQuery, Position> m_core;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
