#pragma once

// Times the level, the maps on it and the debugging aids.

#include "operations/site.hpp"

#include <skulk/debug/draw_maps.hpp>
#include <skulk/debug/world_checker.hpp>
#include <skulk/level/save.hpp>
#include <skulk/maps/influence_map.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace skulk::bench {

template <GameWorld World>
void time_saving(Site<World>& site) {
    std::vector<std::byte> bytes;
    site.meter.repeat("save a level", 1, [&] { bytes = save(site.level); });
    site.meter.tare();
    site.meter.repeat("load a level", 1, [&] { insist(load_level(site.level.world(), bytes)); });
}

/// The box is a door's size. Whether anything in it has changed makes little odds to the work.
template <GameWorld World>
void time_refreshing(Site<World>& site) {
    const typename World::Position half{0.5F};
    site.meter.repeat("refresh a door", 20, [&] {
        const auto door = site.anywhere();
        insist(site.level.refresh(door - half, door + half));
    });
}

template <GameWorld World>
void time_paths(Site<World>& site) {
    const auto trail = site.trail(2000);
    auto feet = trail.begin();
    site.meter.tare();
    site.meter.repeat("nearest_node", 2000, [&] { keep(site.level.nearest_node(*feet++)); });
    PathFinder paths{site.level};
    std::vector<NodeId> route;
    site.meter.repeat("route between any two nodes", 200,
                      [&] { paths.route(site.any_node(), site.any_node(), route); });
}

template <GameWorld World>
void time_classifying(Site<World>& site) {
    if (!site.classifier) {
        site.classifier =
            site.meter.finish("classify", [&] { return start_classifying(site.level); });
    }
}

template <GameWorld World>
void time_heat(Site<World>& site) {
    const auto trail = site.trail(3600);
    auto feet = trail.begin();
    site.meter.tare();
    HeatMap heat{site.level};
    site.meter.repeat("heat tick", 3600, [&] {
        heat.advance(frame_time);
        insist(heat.look({.position = *feet++}));
        keep(heat.hottest());
    });
}

template <GameWorld World>
void time_belief(Site<World>& site) {
    BeliefMap belief{site.level, {.target_speed = pace}};
    insist(belief.report_noise(site.anywhere(), 2.0F));
    site.meter.repeat("belief tick, for 20 s", 1200, [&] {
        belief.advance(frame_time);
        keep(belief.likeliest());
    });
}

template <GameWorld World>
void time_influence(Site<World>& site) {
    InfluenceMap map{site.level};
    const SourceId source =
        insist(map.add({.position = site.anywhere(), .strength = 10.0F, .range = 12.0F}));
    site.meter.repeat("move an influence source", 1000,
                      [&] { insist(map.move(source, site.anywhere())); });
}

struct NullSink {
    void point(auto at, float /*size*/, Colour colour) { line(at, at, colour); }

    void line(auto from, auto to, Colour colour) {
        keep(from + to);
        keep(colour);
    }
};

template <GameWorld World>
void time_debugging(Site<World>& site) {
    const HeatMap heat{site.level};
    NullSink sink;
    site.meter.repeat("draw heat and links", 3, [&] {
        draw_heat(sink, site.level, heat);
        draw_links(sink, site.level);
    });
    site.meter.tare();
    site.meter.repeat("check_world", 1, [&] { keep(check_world(site.level).queries); });
}

} // namespace skulk::bench
