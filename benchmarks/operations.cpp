// Times every public operation on generated levels of growing size.

#include "operations/report.hpp"
#include "operations/tour.hpp"
#ifdef SKULK_HAS_BULLET
#include "operations/mesh.hpp"
#endif

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <string>
#include <vector>

namespace {

using namespace skulk::bench;

struct Wishes {
    std::vector<std::string> subjects;
    std::vector<std::string> layouts{"field", "maze", "corridor", "tower"};
    std::vector<std::string> worlds{
        "full",
        "plain",
#ifdef SKULK_HAS_BULLET
        "bullet",
#endif
    };
    std::vector<std::uint32_t> sizes;
    bool lists_all = false;

    std::vector<std::uint32_t> sizes_for(const std::string& world) const {
        if (!sizes.empty()) {
            return sizes;
        }
        return world == "full" ? std::vector{1'500U, 15'000U, 150'000U}
                               : std::vector{1'500U, 15'000U};
    }
};

void measure(Readings& readings, const Reading& label, const std::vector<std::string>& names) {
    using skulk::Axis;
    // Storeys need `walk`, and the tower has no mesh.
    if (label.layout == "tower" && label.world != "full") {
        return;
    }
    fmt::print(stderr, "Measuring {}, {}: ", label.world, label.layout);
    Meter meter{readings, label};
    if (label.layout == "tower") {
        tour(meter, Tower{label.size}, Tower::entrance(), Axis::z, names);
        return;
    }
    constexpr std::uint64_t seed = 606;
    const Layout layout = *std::ranges::find(layouts, label.layout, name_of);
    const Arena arena = generated_arena(layout, label.size, seed);
    if (label.world == "full") {
        tour(meter, arena.world, arena.start, Axis::none, names);
    } else if (label.world == "plain") {
        tour<false>(meter, arena.world, arena.start, Axis::none, names);
    } else {
#ifdef SKULK_HAS_BULLET
        const engines::Scene scene{mesh_of(arena.world)};
        tour(meter, scene.world(), start_in(scene, arena.world), Axis::y, names);
#endif
    }
}

void measure_all(const Wishes& wishes) {
    Readings readings;
    for (const std::string& world : wishes.worlds) {
        for (const std::uint32_t size : wishes.sizes_for(world)) {
            for (const std::string& layout : wishes.layouts) {
                measure(readings, {"", world, layout, size}, wishes.subjects);
            }
        }
    }
    wishes.lists_all ? print_readings(readings) : print_tables(readings);
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app{"Prints what each of skulk's operations costs as levels grow."};
    Wishes wishes;
    std::vector<std::string> names;
    names.reserve(subjects<Metered<skulk::GridWorld>>.size());
    for (const auto& subject : subjects<Metered<skulk::GridWorld>>) {
        names.emplace_back(subject.name);
    }
    app.add_option("--operations", wishes.subjects, "What to time after the bake; all if left out")
        ->check(CLI::IsMember(names));
    app.add_option("--layouts", wishes.layouts)->check(CLI::IsMember(wishes.layouts));
    app.add_option("--worlds", wishes.worlds,
                   "Full is GridWorld or the tower's own; plain has only the two queries")
        ->check(CLI::IsMember(wishes.worlds));
    app.add_option("--sizes", wishes.sizes, "Nodes; 1500 and 15000, and 150000 for the full world")
        ->check(CLI::Range(500, 1'000'000));
    app.add_flag("--tsv", wishes.lists_all, "Print every reading instead of the tables");
    CLI11_PARSE(app, argc, argv);
    try {
        measure_all(wishes);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
