#pragma once

#include "operations/agents.hpp"
#include "operations/places.hpp"
#include "operations/worlds.hpp"
#include "support/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

namespace skulk::bench {

template <GameWorld World>
struct Subject {
    const char* name;
    void (*time)(Site<World>&);
};

template <GameWorld World>
inline constexpr auto subjects = std::to_array<Subject<World>>({
    {"save", time_saving},
    {"paths", time_paths},
    {"classify", time_classifying},
    {"heat", time_heat},
    {"belief", time_belief},
    {"influence", time_influence},
    {"seeker", time_party<World, 1>},
    {"crowd", time_party<World, 64>},
    {"hide", time_hiding},
    {"tactics", time_tactics},
    {"spots", time_spots},
    {"debug", time_debugging},
    {"refresh", time_refreshing},
});

/// Bakes a world and times the subjects that are named, or all if none is.
template <bool IsWhole = true, GameWorld Inner>
void tour(Meter& meter, Inner inner, typename Inner::Position start, Axis up,
          const std::vector<std::string>& names) {
    using World = Metered<Inner, IsWhole>;
    const auto bake_it = [&] {
        return start_baking(
            World{std::move(inner), &meter.queries()},
            {.start = start, .spacing = 1.0F, .sight_range = sight_range, .up = up});
    };
    meter.tare();
    Site<World> site{meter, insist(meter.finish("bake", bake_it))};
    fmt::print(stderr, "{} nodes\n", site.level.node_count());
    for (const Subject<World>& subject : subjects<World>) {
        if (names.empty() || std::find(names.begin(), names.end(), subject.name) != names.end()) {
            site.random = detail::Random{1};
            meter.tare();
            subject.time(site);
        }
    }
}

} // namespace skulk::bench
