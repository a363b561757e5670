#pragma once

// Utility scoring, with the costly part of the score, a path, worked out only for the leaders.

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/tactics/forces.hpp>
#include <skulk/agents/detail/tactics/group_paths.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// Chooses whom one group attacks. Every enemy is scored as if the way to it were straight.
/// If none can be hit at once, paths are found for the leaders until no other is likely to win.
class Targeting {
public:
    void make_room(const Graph& graph, std::size_t group_count) {
        m_path.reserve(graph.node_count());
        m_prospects.reserve(group_count);
    }

    std::optional<GroupId> choose(const Forces& forces, const GroupState& group, bool may_walk,
                                  GroupPaths& paths) {
        list_prospects(forces, group);
        m_path.clear();
        Prospect* best = best_in_reach(forces, group, may_walk);
        if (best == nullptr && may_walk) {
            best = best_on_foot(forces, group, paths);
        }
        if (best == nullptr) {
            return std::nullopt;
        }
        best->rejection = Rejection::none;
        return best->id;
    }

    /// To the chosen target; empty if it can be hit from where the group stands.
    std::span<const NodeId> path() const { return m_path; }

    void explain(const Forces& forces, std::vector<Candidate>& candidates) const {
        for (const Prospect& prospect : m_prospects) {
            candidates.push_back(
                {forces[prospect.id].node, static_cast<float>(prospect.score), prospect.rejection});
        }
    }

private:
    static constexpr int most_paths = 4;
    /// A walk is seldom straight, so a rival that only just leads is not measured.
    static constexpr double worth_a_path = 1.15;
    /// A group's present target counts for this much more, so that it does not dither.
    static constexpr double loyalty = 1.2;

    struct Prospect {
        GroupId id{};
        /// Its score if it were in reach.
        double worth = 0.0;
        double score = 0.0;
        Rejection rejection = Rejection::outscored;
    };

    /// A second's walk halves a target's score.
    static double nearness(const GroupState& group, double walk) {
        return walk > 0.0 ? group.speed / (group.speed + walk) : 1.0;
    }

    static std::span<const NodeId> approach(const Forces& forces, const GroupState& group,
                                            const GroupState& enemy, GroupPaths& paths) {
        const Graph& graph = forces.graph();
        const auto has_shot = [&](NodeId node) {
            return graph.sees(node, enemy.node) &&
                   graph.world().sees(graph.point(node), enemy.position);
        };
        return paths.find(forces, {enemy.node, enemy.position, group.reach, has_shot});
    }

    /// A shot in hand beats any walk, whatever the odds. Gives the reasons of those it beats.
    Prospect* best_in_reach(const Forces& forces, const GroupState& group, bool may_walk) {
        const auto is_in_reach = [&](const Prospect& prospect) {
            return glm::distance(group.position, forces[prospect.id].position) <= group.reach;
        };
        const auto best =
            std::find_if(m_prospects.begin(), m_prospects.end(), [&](const Prospect& prospect) {
                return is_in_reach(prospect) &&
                       forces.graph().world().sees(group.position, forces[prospect.id].position);
            });
        if (best == m_prospects.end() && may_walk) {
            return nullptr;
        }
        for (auto rival = m_prospects.begin(); rival != m_prospects.end(); ++rival) {
            const Rejection if_in_reach =
                rival < best ? Rejection::out_of_sight : Rejection::outscored;
            rival->rejection = is_in_reach(*rival) ? if_in_reach : Rejection::too_far;
        }
        return best == m_prospects.end() ? nullptr : &*best;
    }

    Prospect* best_on_foot(const Forces& forces, const GroupState& group, GroupPaths& paths) {
        const Graph& graph = forces.graph();
        Prospect* best = nullptr;
        int paths_found = 0;
        for (Prospect& prospect : m_prospects) {
            if (paths_found == most_paths ||
                (best != nullptr && prospect.score <= best->score * worth_a_path)) {
                break;
            }
            if (prospect.rejection == Rejection::outgunned) {
                continue;
            }
            const std::span<const NodeId> path =
                approach(forces, group, forces[prospect.id], paths);
            if (path.empty()) {
                prospect.rejection = Rejection::unreachable;
                continue;
            }
            ++paths_found;
            const double walk = graph.to_length(cost_along(graph, path, group.abilities));
            prospect.score = (std::min)(prospect.score, prospect.worth * nearness(group, walk));
            if (best == nullptr || prospect.score > best->score) {
                best = &prospect;
                m_path.assign(path.begin(), path.end());
            }
        }
        return best;
    }

    void list_prospects(const Forces& forces, const GroupState& group) {
        const auto threats = forces.threat();
        const auto supports = forces.support();
        m_prospects.clear();
        forces.for_each(Allegiance::enemy, [&](GroupId id, const GroupState& enemy) {
            // The fight is at the target, and the friends round the group will go along to it.
            const Amount threat = threats[index_of(enemy.node)];
            const Amount support =
                (std::max)(supports[index_of(enemy.node)], supports[index_of(group.node)]);
            const double favour = id == group.target ? loyalty : 1.0;
            const double danger =
                enemy.health ? to_strength(enemy.strength + group.strength / 64) / *enemy.health
                             : 1.0;
            const double worth = favour * danger * (1.0 - risk_of(threat, support));
            const double walk = glm::distance(group.position, enemy.position) - group.reach;
            const bool is_outgunned = static_cast<double>(support) * favour <
                                      static_cast<double>(threat) * forces.settings().attack_ratio;
            m_prospects.push_back({id, worth, worth * nearness(group, walk),
                                   is_outgunned ? Rejection::outgunned : Rejection::outscored});
        });
        std::sort(m_prospects.begin(), m_prospects.end(),
                  [](const Prospect& first, const Prospect& second) {
                      return first.score != second.score ? first.score > second.score
                                                         : first.id < second.id;
                  });
    }

    std::vector<Prospect> m_prospects;
    std::vector<NodeId> m_path;
};

} // namespace skulk::detail
