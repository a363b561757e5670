#pragma once

// Times seekers, the hider and fighting groups.

#include "operations/places.hpp"
#include "operations/site.hpp"

#include <skulk/agents/hide_spot_learner.hpp>
#include <skulk/agents/search_party.hpp>
#include <skulk/agents/spot_picker.hpp>
#include <skulk/agents/tactics.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace skulk::bench {

/// Seekers that start anywhere on the level, and the game that moves them.
template <GameWorld World>
struct Watch {
    using Position = typename World::Position;

    Watch(Site<World>& site, std::size_t count) : meter{site.meter}, party{site.level} {
        while (seekers.size() < count) {
            seekers.emplace_back(insist(party.add({.speed = pace})), site.anywhere());
        }
    }

    /// Ten seconds of frames. In each, the target is seen at the next place of `sightings`, if any.
    void play(const std::string& phase, const std::vector<Position>& sightings = {}) {
        constexpr std::size_t frames = 600;
        Reading& reading =
            meter.open("party of " + std::to_string(seekers.size()) + ", " + phase + " frame");
        std::size_t idle = 0;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            meter.time(reading, [&] {
                party.advance(frame_time);
                if (frame < sightings.size()) {
                    insist(party.report_sighting(sightings[frame], Position{0}));
                }
                for (auto& [id, feet] : seekers) {
                    const Order<Position> order = party.update(id, {.position = feet});
                    idle += order.goal || order.reason == Reason::give_up ? 0U : 1U;
                    feet = stepped(feet, order.walk_to);
                }
            });
        }
        reading.idle_share =
            static_cast<double>(idle) / static_cast<double>(frames * seekers.size());
    }

    Meter& meter;
    SearchParty<World> party;
    std::vector<std::pair<SeekerId, Position>> seekers;
};

/// The target is seen for three seconds, anywhere on the level, and then lost.
template <GameWorld World, std::size_t Count>
void time_party(Site<World>& site) {
    const auto sightings = site.trail(180);
    site.meter.tare();
    Watch watch{site, Count};
    watch.play("sweep");
    watch.play("chase", sightings);
    insist(watch.party.report_found(sightings.back()));
    watch.play("patrol");
    if (Count > 1) {
        site.meter.repeat("report_noise, for the nearest 4", 50,
                          [&] { insist(watch.party.report_noise(site.anywhere(), 8.0F, 4)); });
        site.meter.repeat("save and load a party", 3,
                          [&] { insist(load(watch.party, save(watch.party))); });
        site.meter.repeat("restart a party", 10, [&] { watch.party.restart(); });
    }
}

template <GameWorld World>
void time_hiding(Site<World>& site) {
    time_classifying(site);
    site.meter.tare();
    HideSpotLearner learner{site.level, *site.classifier};
    const auto start = site.anywhere();
    site.meter.repeat("record a hide", 40, [&] {
        insist(
            learner.record({.position = site.anywhere(), .seeker_start = start, .seconds = 60.0F}));
    });
    keep(site.meter.finish("choose a hide", [&] {
        return learner.start_choosing({.from = start, .seeker_start = start, .seeker_speed = pace});
    }));
}

/// Twenty skirmishes, anywhere on the level, of five groups a side.
template <GameWorld World>
void time_tactics(Site<World>& site) {
    const std::array rifles{Weapon{.count = 10, .reach = 8.0F}};
    Tactics side{site.level};
    side.add_exit(site.anywhere());
    const auto add = [&](NodeId near, Allegiance allegiance) {
        return insist(side.add({.position = site.level.position(site.stray(near, 100)),
                                .allegiance = allegiance,
                                .speed = pace,
                                .weapons = rifles}));
    };
    std::vector<GroupId> allies;
    for (NodeId scene{}; allies.size() < 100;) {
        scene = allies.size() % 5 == 0 ? site.any_node() : scene;
        allies.push_back(add(scene, Allegiance::ally));
        add(scene, Allegiance::enemy);
    }
    auto ally = allies.begin();
    site.meter.repeat("decide, among 200 groups", 100, [&] { insist(side.decide(*ally++)); });
    ally = allies.begin();
    site.meter.repeat("flee, among 200 groups", 100, [&] { keep(side.flee(*ally++).has_value()); });
}

template <GameWorld World>
void time_spots(Site<World>& site) {
    SpotPicker picker{site.level};
    site.meter.repeat("pick cover within 12", 300, [&] {
        const NodeId here = site.any_node();
        const auto enemy = site.level.position(site.stray(here, 30));
        keep(picker.around(site.level.position(here), 12.0F)
                 .hidden_from(enemy)
                 .reached_before(enemy, pace, pace)
                 .prefer_near(1.0F)
                 .best());
    });
}

} // namespace skulk::bench
