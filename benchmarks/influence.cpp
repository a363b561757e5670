// Times influence maps against what a game would otherwise use, and deciding for 200 groups.

#include "skirmish/squad.hpp"
#include "support/levels.hpp"
#include "support/libtcod.hpp"
#include "support/rebuilt_influence.hpp"
#include "support/table.hpp"
#include "support/timing.hpp"

#include <skulk/agents/tactics.hpp>
#include <skulk/core/random.hpp>
#include <skulk/maps/influence_map.hpp>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace skulk;
using namespace skulk::bench;

constexpr std::size_t source_count = 200;
constexpr std::size_t a_tenth = source_count / 10;

/// 200 sources that move by turns along a tour of random nodes, which wraps round.
class Crowd {
public:
    Crowd(const Level<GridWorld>& level, int range, std::size_t tour_length,
          const InfluenceSettings& settings)
        : m_level{level}, m_map{level, settings}, m_tour(level.node_count()) {
        detail::Random random{1};
        for (std::uint32_t node = 0; node < level.node_count(); ++node) {
            m_tour[node] = NodeId{node};
            std::swap(m_tour[node], m_tour[random.below(node + 1)]);
        }
        m_tour.resize(std::min(tour_length, m_tour.size()));
        for (; m_moves < source_count; ++m_moves) {
            m_nodes.push_back(next_node());
            m_ids.push_back(*m_map.add(
                {.position = level.position(next_node()), .range = static_cast<float>(range)}));
        }
    }

    /// The cache is written as usual, but is too small to last until the tour comes round.
    static Crowd on_new_ground(const Level<GridWorld>& level, int range) {
        const std::uint32_t bytes =
            std::min(level.node_count() * 64, InfluenceSettings{}.cache_bytes);
        return {level, range, level.node_count(), {.cache_bytes = bytes}};
    }

    static Crowd on_trodden_ground(const Level<GridWorld>& level, int range) {
        constexpr std::size_t tour_length = 601;
        Crowd crowd{level, range, tour_length, {}};
        crowd.move(3 * tour_length);
        return crowd;
    }

    void move(std::size_t count) {
        for (const std::size_t end = m_moves + count; m_moves < end; ++m_moves) {
            m_nodes[m_moves % source_count] = next_node();
            m_map.move(m_ids[m_moves % source_count], m_level.position(next_node()));
        }
    }

    const std::vector<NodeId>& nodes() const { return m_nodes; }
    const InfluenceMap<GridWorld>& map() const { return m_map; }

private:
    NodeId next_node() const { return m_tour[m_moves % m_tour.size()]; }

    Level<GridWorld> m_level;
    InfluenceMap<GridWorld> m_map;
    std::vector<NodeId> m_tour;
    std::vector<NodeId> m_nodes;
    std::vector<SourceId> m_ids;
    std::size_t m_moves = 0;
};

double speedup_over_rebuilding(const Arena& arena, const Level<GridWorld>& level, int range,
                               Crowd crowd) {
    constexpr int ticks = 10;
    RebuiltInfluence rebuilt{level};
    const Race times = race([&] { crowd.move(ticks * a_tenth); },
                            [&] { rebuilt.rebuild(crowd.nodes(), static_cast<float>(range)); });
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        arena.expect(std::abs(crowd.map().at(NodeId{node}) - rebuilt.at(NodeId{node})) < 1e-3F,
                     "the rebuilt map equals skulk's");
    }
    return times.speedup() * ticks;
}

#ifdef SKULK_HAS_LIBTCOD
double speedup_over_libtcod(const Arena& arena, const Level<GridWorld>& level, int range) {
    Crowd crowd = Crowd::on_new_ground(level, range);
    libtcod::Dijkstra dijkstra{arena.world, range};
    const auto cell = [&](int x, int y) {
        return static_cast<std::size_t>(std::int64_t{y} * arena.world.width() + x);
    };
    std::vector<float> values(cell(0, arena.world.height()));
    const float fade = 1.0F / static_cast<float>(range);
    const auto rebuild = [&] {
        std::fill(values.begin(), values.end(), 0.0F);
        for (const NodeId source : crowd.nodes()) {
            dijkstra.compute(level.position(source));
            dijkstra.for_each_reached([&](int x, int y, float distance) {
                values[cell(x, y)] += std::max(1.0F - distance * fade, 0.0F);
            });
        }
    };
    const Race times = race([&] { crowd.move(source_count); }, rebuild);
    // libtcod cuts corners, so it can only spread further.
    double ours = 0.0;
    double theirs = 0.0;
    for (std::uint32_t node = 0; node < level.node_count(); ++node) {
        const glm::ivec2 at{level.position(NodeId{node})};
        ours += crowd.map().at(NodeId{node});
        theirs += values[cell(at.x, at.y)];
    }
    arena.expect(theirs > 0.99 * ours && theirs < 1.5 * ours, "libtcod's map is like skulk's");
    return times.speedup();
}
#endif

/// One side's 200 groups among 200 enemies, all of which step every turn.
void time_decisions(const Arena& arena, const Level<GridWorld>& level) {
    detail::Random random{1};
    Tactics side{level};
    side.exit_at_border();
    std::vector<std::pair<GroupId, NodeId>> groups;
    for (std::size_t index = 0; index < 2 * source_count; ++index) {
        const NodeId node{random.below(level.node_count())};
        const skirmish::Squad squad{*skirmish::army.at(index % skirmish::army.size()), 0,
                                    level.position(node), level.spacing()};
        const Allegiance allegiance = index < source_count ? Allegiance::ally : Allegiance::enemy;
        groups.emplace_back(*side.add({squad.position, allegiance, squad.speed, squad.weapons}),
                            node);
    }
    std::vector<double> moving;
    std::vector<double> deciding;
    int panicked = 0;
    const auto move_all = [&] {
        for (auto& [id, node] : groups) {
            std::uint32_t links = 0;
            NodeId next = node;
            level.for_each_link(node, [&](NodeId other, float /*length*/) {
                next = random.below(++links) == 0 ? other : next;
            });
            node = next;
            side.move(id, level.position(node));
        }
    };
    const auto decide_all = [&] {
        panicked = 0;
        for (std::size_t index = 0; index < source_count; ++index) {
            panicked += int{side.decide(groups[index].first)->morale != Morale::steady};
        }
    };
    for (int turn = 0; turn < 5; ++turn) {
        moving.push_back(seconds_for(move_all));
        deciding.push_back(seconds_for(decide_all));
    }
    fmt::print("| {:<24} | {:>7} | {:>14.2f} | {:>19.2f} | {:>13} |\n", arena.name, arena.cells,
               1e3 * median(moving), 1e3 * median(deciding), panicked);
}

void print_results(const std::string& folder, std::uint32_t most_nodes) {
    Figures all_new;
    Figures tenth_new;
    Figures tenth_trodden;
    fmt::print("| {:<24} |   Nodes |  Move 400 (ms) | Decide for 200 (ms) | Have panicked |\n",
               "Level");
    fmt::print("| {:-<24} | ------: | -------------: | ------------------: | ------------: |\n",
               "");
    for (const Arena& arena : arenas(folder)) {
        if (arena.cells > most_nodes) {
            continue;
        }
        arena.expect(arena.cells > 2 * source_count, "the level has room for 400 groups");
        const Level<GridWorld> level = arena.bake();
        for (const int range : {12, 24}) {
            const std::string name = fmt::format("{}, range {}", arena.name, range);
#ifdef SKULK_HAS_LIBTCOD
            all_new.add(name, speedup_over_libtcod(arena, level, range));
#endif
            tenth_new.add(name, speedup_over_rebuilding(arena, level, range,
                                                        Crowd::on_new_ground(level, range)));
            tenth_trodden.add(name,
                              speedup_over_rebuilding(arena, level, range,
                                                      Crowd::on_trodden_ground(level, range)));
        }
        time_decisions(arena, level);
    }
    Table table;
    table.add("200 sources, all moved to new ground", "libtcod Dijkstra", all_new, at_least(3.5));
    table.add("The same", "libtcod Dijkstra", all_new, at_least(1.5).on_every_level());
    table.add("A tenth moved to new ground", "rebuilding", tenth_new, at_least(12.0));
    table.add("A tenth moved over trodden ground", "rebuilding", tenth_trodden, at_least(100.0));
    fmt::print("\n");
    table.print();
    table.verdict().enforce();
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app{"Prints the speed of influence maps and of tactics, as tables."};
    std::string folder;
    std::uint32_t most_nodes = 2'000'000;
    app.add_option("folder", folder, "A folder of .map files; without it, levels are generated")
        ->check(CLI::ExistingDirectory);
    app.add_option("--most-nodes", most_nodes, "Leave out larger levels");
    CLI11_PARSE(app, argc, argv);
    try {
        print_results(folder, most_nodes);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
