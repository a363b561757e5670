// Times `HideSpotLearner::choose` on levels of every size.

#include "support/levels.hpp"
#include "support/timing.hpp"

#include <skulk/agents/hide_spot_learner.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace {

using namespace skulk;
using namespace skulk::bench;

constexpr std::uint64_t steps_per_slice = 5'000;

/// The medians, over some rounds, of a whole choice and of its longest slice.
std::string time_choices(const Level<GridWorld>& level, HideSpotLearner<GridWorld> learner,
                         std::optional<float> seconds_allowed) {
    detail::Random random;
    std::vector<double> totals;
    std::vector<double> longest;
    for (int round = 0; round < 7; ++round) {
        const glm::vec2 start = level.position(NodeId{random.below(level.node_count())});
        std::optional<Job<std::optional<glm::vec2>>> job;
        longest.push_back(seconds_for([&] {
            job = learner.start_choosing({.from = start,
                                          .seeker_start = start,
                                          .seeker_speed = 4.0F,
                                          .seconds_allowed = seconds_allowed});
        }));
        totals.push_back(longest.back());
        while (!job->is_done()) {
            const double slice = seconds_for([&] { job->run(steps_per_slice); });
            totals.back() += slice;
            longest.back() = std::max(longest.back(), slice);
        }
        learner.record(
            {.position = job->finish().value_or(start), .seeker_start = start, .seconds = 60.0F});
    }
    return fmt::format("{:.2f} ({:.2f})", 1e3 * median(totals), 1e3 * median(longest));
}

void print_times(const std::filesystem::path& folder) {
    constexpr auto line = "| {:<24} | {:>7} | {:>15} | {:>15} | {:>15} |\n";
    fmt::print("Milliseconds to choose, and the longest slice of {} steps.\n\n", steps_per_slice);
    fmt::print(line, "Level", "Nodes", "Default", "With 15 s to go", "Classic");
    fmt::print(line, "-", "-", "-", "-", "-");
    for (const Arena& arena : arenas(folder, {3'000, 15'000, 100'000})) {
        const Level<GridWorld> level = arena.bake();
        const VisibilityClassifier classifier{level};
        fmt::print(line, arena.name, level.node_count(),
                   time_choices(level, {level, classifier}, std::nullopt),
                   time_choices(level, {level, classifier}, 15.0F),
                   time_choices(level, {level, classifier, {.strategy = HideStrategy::classic}},
                                std::nullopt));
    }
}

} // namespace

int main(int argc, char** argv) {
    std::filesystem::path folder;
    CLI::App app{"Times the choice of a hiding spot."};
    app.add_option("levels,--levels", folder, "A folder of .map files")
        ->envname("SKULK_LEVELS")
        ->check(CLI::ExistingDirectory);
    CLI11_PARSE(app, argc, argv);
    try {
        print_times(folder);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
