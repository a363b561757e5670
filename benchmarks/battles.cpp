// Plays skulk's tactics against "attack the nearest enemy by the shortest path", with equal armies.
// Each pair of camps is fought twice, with the sides swapped.

#include "skirmish/fight.hpp"
#include "support/figures.hpp"
#include "support/levels.hpp"
#include "support/table.hpp"

#include <skulk/level/path_finder.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace skulk;

using Fight = skirmish::Fight<GridWorld>;
using Plan = skirmish::Plan<glm::vec2>;
using Squad = skirmish::Squad<glm::vec2>;

/// The baseline. It fires at the nearest enemy that its best weapon can hit, and otherwise walks
/// towards the nearest on foot until it could. It never panics.
class Charger {
public:
    explicit Charger(const Fight& fight) : m_fight{fight}, m_paths{fight.level()} {}

    Plan plan_for(const Squad& squad) {
        const Weapon& weapon = squad.best_weapon();
        const auto enemies = enemies_by_distance(squad);
        for (const auto& [distance, index] : enemies) {
            if (m_fight.can_hit(squad.position, weapon, m_fight.squads()[index])) {
                return {.action = Manoeuvre::attack, .target = index};
            }
        }
        Plan plan{.action = Manoeuvre::advance};
        std::optional<float> shortest;
        for (const auto& [distance, index] : enemies) {
            // Each of the two may be 0.71 from its node.
            if (shortest && distance - 1.5F > *shortest) {
                break;
            }
            const auto walk = m_paths.distance(node_of(squad), node_of(m_fight.squads()[index]));
            if (walk && (!shortest || walk < shortest)) {
                shortest = walk;
                plan.target = index;
            }
        }
        if (plan.target) {
            plan.waypoints = approach(squad, weapon, m_fight.squads()[*plan.target]);
        }
        return plan;
    }

private:
    NodeId node_of(const Squad& squad) const {
        return m_fight.level().nearest_node(squad.position).value();
    }

    std::vector<std::pair<float, std::size_t>> enemies_by_distance(const Squad& squad) const {
        std::vector<std::pair<float, std::size_t>> enemies;
        for (std::size_t index = 0; index < m_fight.squads().size(); ++index) {
            const Squad& other = m_fight.squads()[index];
            if (other.side != squad.side && other.is_in_fight()) {
                enemies.emplace_back(glm::distance(squad.position, other.position), index);
            }
        }
        std::sort(enemies.begin(), enemies.end());
        return enemies;
    }

    std::vector<glm::vec2> approach(const Squad& squad, const Weapon& weapon, const Squad& target) {
        std::vector<glm::vec2> waypoints;
        for (const NodeId node : m_paths.route(node_of(squad), node_of(target))) {
            waypoints.push_back(m_fight.level().position(node));
            if (m_fight.can_hit(waypoints.back(), weapon, target)) {
                break;
            }
        }
        if (waypoints.size() > 1 && m_fight.level().world().walk(squad.position, waypoints[1])) {
            waypoints.erase(waypoints.begin());
        }
        return waypoints;
    }

    const Fight& m_fight;
    PathFinder<GridWorld> m_paths;
};

struct Interval {
    double low = 0.0;
    double high = 0.0;
};

struct Record {
    int wins = 0;
    int losses = 0;
    int draws = 0;

    void add(std::optional<std::size_t> winner, std::size_t own_side) {
        if (winner) {
            ++(winner == own_side ? wins : losses);
        } else {
            ++draws;
        }
    }

    double share() const { return wins / std::max(1.0, 1.0 * (wins + losses)); }

    /// The 95% interval of the share of decided battles (Wilson, 1927).
    Interval interval() const {
        constexpr double z = 1.96;
        const double count = wins + losses;
        const double middle = (wins + z * z / 2.0) / (count + z * z);
        const double half = z * std::sqrt(share() * losses + z * z / 4.0) / (count + z * z);
        return {middle - half, middle + half};
    }

    void print(const std::string& name) const {
        fmt::print("| {:<24} | {:>5} | {:>5} | {:>5} | {:>5.1f}% | {:>5.1f}-{:<5.1f} |\n", name,
                   wins, losses, draws, 100.0 * share(), 100.0 * interval().low,
                   100.0 * interval().high);
    }
};

struct Options {
    std::string folder;
    std::uint64_t seed = 1;
    std::uint64_t pairs = 20;
    std::uint32_t most_nodes = 100'000;
    bool is_control = false;
};

std::optional<std::size_t> play(Fight fight, std::optional<std::size_t> skulk_side) {
    Charger charger{fight};
    while (!fight.is_over()) {
        fight.play_turn([&](std::size_t index) {
            const Squad& squad = fight.squads()[index];
            return squad.side == skulk_side ? fight.advice_for(index) : charger.plan_for(squad);
        });
    }
    return fight.winner();
}

void print_battles(const Options& options) {
    fmt::print("| {:<24} |   Won |  Lost | Drawn |  Share | 95% between |\n", "Level");
    fmt::print("| {:-<24} | ----: | ----: | ----: | -----: | ----------- |\n", "");
    Record total;
    for (const bench::Arena& arena : bench::arenas(options.folder)) {
        if (arena.cells > options.most_nodes) {
            continue;
        }
        const Level<GridWorld> level = arena.bake();
        Record record;
        for (std::uint64_t pair = 0; pair < options.pairs; ++pair) {
            const std::uint64_t seed = detail::mix(detail::mix(options.seed, arena.cells), pair);
            const std::vector<glm::vec2> camps = skirmish::choose_camps(level, 2, seed);
            for (const std::size_t side : {0U, 1U}) {
                // The control plays one battle twice unless its dice differ.
                const auto winner = options.is_control ? play({level, camps, seed + side}, {})
                                                       : play({level, camps, seed}, side);
                record.add(winner, side);
                total.add(winner, side);
            }
        }
        record.print(arena.name);
    }
    total.print("All");
    fmt::print("\nA draw is {} turns with no winner.\n", Fight::most_turns);
    if (!options.is_control) {
        constexpr double target = 0.7;
        bench::Verdict verdict;
        fmt::print("The target is {:.0f}% of decided battles. Reached: {}\n", 100.0 * target,
                   verdict.judge(total.share() >= target));
        verdict.enforce();
    }
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app{"Prints how often skulk's tactics beat attacking the nearest enemy."};
    Options options;
    app.option_defaults()->always_capture_default();
    app.add_option("folder", options.folder, "A folder of .map files; without it, they are made")
        ->check(CLI::ExistingDirectory);
    app.add_option("--seed", options.seed, "Sets the camps and the dice");
    app.add_option("--pairs", options.pairs, "Pairs of battles on each level")
        ->check(CLI::Range(1, 100'000));
    app.add_option("--most-nodes", options.most_nodes, "Leave out larger levels");
    app.add_flag("--control", options.is_control, "Play the baseline against itself");
    CLI11_PARSE(app, argc, argv);
    try {
        print_battles(options);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
