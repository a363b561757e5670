#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/spots/pursuit.hpp>
#include <skulk/agents/detail/spots/shortlist.hpp>
#include <skulk/agents/detail/tactics/exits.hpp>
#include <skulk/agents/detail/tactics/forces.hpp>
#include <skulk/agents/detail/tactics/group_paths.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// Finds where one group runs to. Only ground that it gets to before every enemy counts. An exit
/// there comes first; failing that, the ground that enemies would take longest to get to, which a
/// dead end is not while any way leads further.
class Escape {
public:
    /// Call it before `plan`.
    void make_room(const Graph& graph, std::size_t group_count) {
        m_pursuit.make_room(graph);
        m_enemies.reserve(group_count);
        m_chasers.reserve(group_count);
        m_is_first.grow(graph.node_count());
        m_exits.reserve(graph.node_count());
        m_ground.reserve(graph.node_count());
    }

    /// Gives `flee`, `shelter` or `cornered`, and fills in `path` and `candidates`.
    Manoeuvre plan(const Forces& forces, const GroupState& group, const Exits& exits,
                   GroupPaths& paths, std::vector<NodeId>& path,
                   std::vector<Candidate>& candidates) {
        const Graph& graph = forces.graph();
        const Racer runner{graph, group.node, group.speed, group.abilities};
        follow_enemies(forces);
        const Outlook outlook = look_round(forces, runner, exits);

        const std::vector<Candidate>& places = outlook.has_exit ? m_exits : m_ground;
        candidates.assign(places.begin(), places.end());
        Candidate& best = *std::min_element(candidates.begin(), candidates.end(), ranks_above);
        best.rejection = Rejection::none;
        if (best.node != group.node) {
            // A wary path is longer, and may lose a race that the shortest wins.
            std::span<const NodeId> way = paths.find(forces, {best.node}, &m_is_first);
            if (!wins_race(graph, runner, way)) {
                way = paths.dash(forces, best.node, m_is_first);
            }
            path.assign(way.begin(), way.end());
        }

        const Cost enough = in_costs(graph, exits.are_none() ? safe_lead : chase_spacings);
        if (!outlook.has_exit && !outlook.has_room && lead_at(graph, runner, best.node) < enough) {
            return Manoeuvre::cornered;
        }
        return best.node == group.node ? Manoeuvre::shelter : Manoeuvre::flee;
    }

private:
    /// How far enemies are followed. Ground beyond that is safe.
    static constexpr double chase_spacings = 96.0;
    /// How far a group looks for safe ground. A way that goes on so far is no dead end.
    static constexpr double look_spacings = 40.0;
    /// With no exit to make for, a lead of this many spacings is safe.
    static constexpr double safe_lead = 20.0;

    struct Outlook {
        bool has_exit = false;
        bool has_room = false;
    };

    static Cost in_costs(const Graph& graph, double spacings) {
        return graph.to_cost(spacings * graph.spacing());
    }

    /// How far the runner could go in the time that the first enemy takes to get to a node.
    Cost lead_at(const Graph& graph, const Racer& runner, NodeId node) const {
        const std::uint64_t most = in_costs(graph, chase_spacings);
        return static_cast<Cost>((std::min)(m_pursuit.arrival(node) / runner.pace, most));
    }

    /// All who flee from the same enemies share one pursuit.
    void follow_enemies(const Forces& forces) {
        const Graph& graph = forces.graph();
        m_enemies.clear();
        forces.for_each(Allegiance::enemy, [&](GroupId /*id*/, const GroupState& enemy) {
            m_enemies.emplace_back(graph, enemy.node, enemy.speed, enemy.abilities);
        });
        std::sort(m_enemies.begin(), m_enemies.end());
        if (m_enemies != m_chasers || m_revision != graph.revision()) {
            m_chasers = m_enemies;
            m_revision = graph.revision();
            m_pursuit.chase(graph, m_chasers, in_costs(graph, chase_spacings));
        }
    }

    Outlook look_round(const Forces& forces, const Racer& runner, const Exits& exits) {
        const Graph& graph = forces.graph();
        const auto threat = forces.threat();
        const Amount support = forces.support()[index_of(runner.node)];
        const Cost horizon = in_costs(graph, look_spacings);
        m_is_first.clear();
        m_exits.clear();
        m_ground.clear();
        Outlook outlook;
        double far_enough = greatest_cost;
        const auto visit = [&](NodeId node, Cost cost, bool is_first) {
            const double risk = risk_of(threat[index_of(node)], support);
            const Rejection rejection = is_first ? Rejection::outscored : Rejection::enemy_first;
            const auto scored = [&](double score) {
                return Candidate{node, is_first ? static_cast<float>(score) : 0.0F, rejection};
            };
            m_is_first.assign(node, is_first);
            if (exits.contains(node)) {
                const double effort = cost * (1.0 + forces.settings().caution * risk);
                m_exits.push_back(scored(horizon / (horizon + effort)));
                outlook.has_exit = outlook.has_exit || is_first;
                far_enough = is_first ? (std::min)(far_enough, effort) : far_enough;
            }
            if (cost > horizon) {
                outlook.has_room = outlook.has_room || is_first;
                return cost <= far_enough && !(outlook.has_room && exits.are_none());
            }
            // The nearer of two equally safe places wins.
            const double safety = lead_at(graph, runner, node) * (1.0 - risk / 2.0);
            m_ground.push_back(scored((safety + (horizon - cost) / 64.0) / horizon));
            return cost <= far_enough;
        };
        m_pursuit.outrun(graph, runner, greatest_cost, visit);
        return outlook;
    }

    bool wins_race(const Graph& graph, const Racer& runner, std::span<const NodeId> path) const {
        Cost walked = 0;
        for (std::size_t step = 1; step < path.size(); ++step) {
            walked += step_between(graph, path[step - 1], path[step], runner.abilities).cost;
            if (!m_pursuit.is_first(runner, path[step], walked)) {
                return false;
            }
        }
        return true;
    }

    std::vector<Racer> m_enemies;
    std::vector<Racer> m_chasers;
    std::uint64_t m_revision = 0;
    Pursuit m_pursuit;

    NodeSet m_is_first;
    std::vector<Candidate> m_exits;
    std::vector<Candidate> m_ground;
};

} // namespace skulk::detail
