// Times skulk against what a game would otherwise use, and prints each ratio beside its target.
// It fails if one is missed.

#include "rows/belief.hpp"
#include "rows/classifier.hpp"
#include "rows/heat.hpp"
#include "rows/party.hpp"
#include "rows/paths.hpp"
#include "rows/sight.hpp"
#include "support/levels.hpp"
#include "support/table.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cstdio>
#include <exception>
#include <string>
#include <tuple>
#include <vector>

namespace {

using namespace skulk::bench;

/// Each has `measure(arena, level)`, which gets the levels smallest first, and `report(table)`.
using Subjects = std::tuple<HeatRows, SightRows, ClassifierRows, PathRows, BeliefRows, PartyRows>;

void print_ratios(const std::string& folder) {
    std::vector<Arena> all = arenas(folder, {3'000, 15'000, 43'000});
    if (folder.empty()) {
        all.push_back(generated_arena(Layout::caves, 800'000));
    }
    Subjects subjects;
    for (const Arena& arena : all) {
        fmt::print(stderr, "Measuring {} ({} nodes)\n", arena.name, arena.cells);
        arena.expect(arena.cells > 1, "the level has floor to walk on");
        const auto level = arena.bake();
        std::apply([&](auto&... rows) { (rows.measure(arena, level), ...); }, subjects);
    }
    Table table;
    std::apply([&](const auto&... rows) { (rows.report(table), ...); }, subjects);
    table.print();
    table.verdict().enforce();
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app{"Prints how much faster skulk is than its baselines, as a table."};
    std::string folder;
    app.add_option("folder", folder, "A folder of .map files; without it, levels are generated")
        ->check(CLI::ExistingDirectory);
    CLI11_PARSE(app, argc, argv);
    try {
        print_ratios(folder);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
