// Plays skulk's strategies against their rivals, and prints how they fare beside the targets.
// It fails if one is missed.

#include "play/hiding_events.hpp"
#include "play/scores.hpp"
#include "play/seeking_events.hpp"
#include "support/levels.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <future>
#include <optional>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace {

using namespace skulk::bench;
using namespace skulk::bench::games;

struct Event {
    const char* name;
    Pairs (*play)(const Field&, std::uint64_t);
    unsigned seeds;
};

constexpr std::array events{
    Event{"still", find_still_hider, 8},
    Event{"cone", find_with_cone, 6},
    Event{"no-pauses", find_without_pauses, 6},
    Event{"patrol", patrol_for_long, 2},
    Event{"chase", catch_runners, 12},
    Event{"team", chase_as_team, 30},
    Event{"habits", learn_habits, 6},
    Event{"seeker-skill", seek_by_skill, 4},
    Event{"hiding", hide_from<Opponent::classic>, 1},
    Event{"hiding", hide_from<Opponent::nearest>, 1},
    Event{"hiding", hide_from<Opponent::smart>, 1},
    Event{"hiding", hide_from<Opponent::fixed_route>, 1},
    Event{"hiding", hide_from<Opponent::old_spots>, 1},
    Event{"hiding", hide_from<Opponent::habits>, 1},
    Event{"hider-skill", hide_by_skill, 1},
};

struct Options {
    std::filesystem::path folder;
    std::set<std::string> rows;
    std::string half = "both";
    std::optional<unsigned> seeds;
    std::uint64_t first_seed = 1;
    unsigned threads = std::max(std::thread::hardware_concurrency(), 1U);
    bool shows_levels = false;
    bool estimate_sight = false;
};

struct Match {
    const Event* event;
    std::size_t level;
    std::uint64_t seed;
    Pairs pairs{};
};

void in_parallel(std::size_t count, unsigned threads, const auto& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::future<void>> workers;
    while (workers.size() < threads) {
        workers.push_back(std::async(std::launch::async, [&] {
            for (std::size_t index = next++; index < count; index = next++) {
                work(index);
            }
        }));
    }
    for (std::future<void>& worker : workers) {
        worker.get();
    }
}

std::vector<Match> draw_up(const Options& options, const std::vector<std::size_t>& levels) {
    std::vector<Match> matches;
    for (const Event& event : events) {
        const bool is_wanted = options.rows.empty() || options.rows.contains(event.name);
        const unsigned seeds = is_wanted ? options.seeds.value_or(event.seeds) : 0;
        for (const std::size_t level : levels) {
            for (unsigned seed = 0; seed < seeds; ++seed) {
                matches.push_back(
                    {&event, level, skulk::detail::mix(options.first_seed + seed, level)});
            }
        }
    }
    return matches;
}

void hold_tournament(const Options& options) {
    std::vector<Arena> all = arenas(options.folder, {2'000, 8'000});
    std::erase_if(all, [](const Arena& arena) { return arena.cells > 15'000; });
    if (all.empty()) {
        throw std::runtime_error{"every level there has over 15,000 cells; add a smaller one"};
    }
    std::vector<std::string> names;
    std::vector<std::size_t> levels;
    for (const Arena& arena : all) {
        if (options.half != (names.size() % 2 == 0 ? "held-out" : "tuning")) {
            levels.push_back(names.size());
        }
        names.push_back(arena.name);
    }
    std::vector<std::optional<Field>> fields(all.size());
    in_parallel(levels.size(), options.threads, [&](std::size_t index) {
        fields[levels[index]].emplace(all[levels[index]], options.estimate_sight);
    });

    std::vector<Match> matches = draw_up(options, levels);
    in_parallel(matches.size(), options.threads, [&](std::size_t index) {
        // The longest come last in the table, and should not be left running alone.
        Match& match = matches[matches.size() - 1 - index];
        match.pairs = match.event->play(*fields[match.level], match.seed);
    });

    Scores scores{names};
    for (const Match& match : matches) {
        for (const Pair& pair : match.pairs) {
            scores.add(match.level, pair);
        }
    }
    fmt::print("Ratios of mean times on {} levels, with 95% intervals.\n\n", levels.size());
    scores.print(options.shows_levels).enforce();
}

} // namespace

int main(int argc, char** argv) {
    std::set<std::string> row_names;
    for (const Event& event : events) {
        row_names.insert(event.name);
    }
    Options options;
    CLI::App app{"Plays skulk's seekers and hiders against their rivals."};
    app.add_option("levels,--levels", options.folder,
                   "A folder of .map files; those of up to 15,000 cells are played")
        ->envname("SKULK_LEVELS")
        ->check(CLI::ExistingDirectory);
    app.add_option("--rows", options.rows, "Which rows to play")
        ->delimiter(',')
        ->check(CLI::IsMember(row_names));
    app.add_option("--half", options.half, "Every other level by size is in the tuning half")
        ->check(CLI::IsMember({"tuning", "held-out", "both"}));
    app.add_option("--seeds", options.seeds, "Seeds for each level; each row has its own default")
        ->check(CLI::Range(1, 10'000));
    app.add_option("--first-seed", options.first_seed, "Another number gives other games");
    app.add_option("--threads", options.threads, "They do not change the result")
        ->check(CLI::Range(1, 256));
    app.add_flag("--each-level", options.shows_levels, "Show each level's ratio");
    app.add_flag("--estimate-sight", options.estimate_sight, "Bake the levels with estimate_sight");
    CLI11_PARSE(app, argc, argv);
    try {
        hold_tournament(options);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
