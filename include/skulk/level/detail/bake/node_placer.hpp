#pragma once

// Flood fill on a lattice: each node tries a step to its eight neighbours, and each step that gets
// somewhere new makes a node there.

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/bake/gap_search.hpp>
#include <skulk/level/detail/bake/ground_probe.hpp>
#include <skulk/level/detail/bake/pending_graph.hpp>
#include <skulk/level/detail/bake/query_cache.hpp>
#include <skulk/level/detail/bake/query_replay.hpp>
#include <skulk/level/detail/graph/stride.hpp>
#include <skulk/level/detail/sight/ray_trie.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Spreads nodes and links over the floor, outwards from starts or from nodes to look at again.
/// Work spreads for as long as it finds something new, so baking and repairing are one process.
///
/// A repair also takes nodes away, so that they do not pile up: those whose ground has gone, and
/// the spare ones beside a change, which come back if a gap still needs them.
class NodePlacer {
public:
    /// `unsettled` are those of the doubted nodes whose ground may have moved.
    NodePlacer(const Graph& graph, std::vector<Point> starts, const std::vector<NodeId>& doubted,
               std::vector<NodeId> unsettled)
        : m_pending{graph}, m_world{graph.world()}, m_max_nodes{graph.config().max_nodes},
          m_may_have_gaps{graph.node_count() > 0 || !is_lattice_of_tiles(graph)},
          m_shares_answers{graph.world().can_walk() && graph.world().tiles() == nullptr},
          m_is_repair{graph.node_count() > 0},
          m_has_moving_ground{m_is_repair && !is_flat(graph.frame(), graph.world())},
          m_starts{std::move(starts)}, m_to_settle{std::move(unsettled)} {
        for (const NodeId node : doubted) {
            await_links(node);
        }
    }

    const PendingGraph& pending() const { return m_pending; }
    PendingGraph take_pending() { return std::move(m_pending); }
    const Status& status() const { return m_status; }

    bool run(Budget& budget) {
        while (m_status && !budget.is_spent()) {
            // The lattice goes first, so that extra nodes go only where it cannot.
            if (m_has_moving_ground && !m_to_settle.empty()) {
                settle_next(budget);
            } else if (!m_to_link.is_empty()) {
                link_next(budget);
            } else if (!std::exchange(m_has_retired, true)) {
                retire_spares();
            } else if (!m_to_search.is_empty()) {
                search_next(budget);
            } else if (m_start_visits < 2 * m_starts.size()) {
                visit_next_start(budget);
            } else {
                return true;
            }
        }
        m_has_paused = true;
        return !m_status;
    }

private:
    class Queue {
    public:
        bool is_empty() const { return m_front == m_nodes.size(); }
        NodeId front() const { return m_nodes[m_front]; }
        void pop() { ++m_front; }
        void push(NodeId node) { m_nodes.push_back(node); }

    private:
        std::vector<NodeId> m_nodes;
        std::size_t m_front = 0;
    };

    /// What the steps from one point found.
    struct Findings {
        bool is_walkable = true;
        bool is_hemmed_in = false;
        std::vector<NodeId> known;
        std::vector<Point> unknown;
    };

    /// Puts a node on its ground if that has moved a little. If it has moved further, the ground
    /// gets a new node, which will take the old one's id.
    void settle_next(Budget& budget) {
        const Frame& frame = m_pending.frame();
        const NodeId node = m_to_settle.back();
        const Point point = m_pending.point(node);
        std::optional<Point> floor;
        if (!m_world.attempt(budget, [&] {
                floor = ground_at(m_world, frame, point);
                floor = floor && *floor != point && m_world.collides(*floor) ? std::nullopt : floor;
            })) {
            return;
        }
        m_to_settle.pop_back();
        if (floor && frame.is_same_floor(floor->z, point.z)) {
            m_pending.touch(node).has_ground = true;
            if (*floor != point) {
                m_pending.shift(node, *floor);
            }
        } else if (floor && m_pending.is_walkable(node) && !m_pending.is_spare(node) &&
                   !node_at(frame.column(*floor), *floor)) {
            add(*floor);
        }
    }

    bool is_groundless(NodeId node) {
        if (!m_has_moving_ground || PendingGraph::is_new(node) ||
            m_pending.find(node)->has_ground) {
            return false;
        }
        const Point& point = m_pending.point(node);
        const std::optional<Point> floor = ground_at(m_world, m_pending.frame(), point);
        return !floor || !m_pending.frame().is_same_floor(floor->z, point.z);
    }

    /// A step that ends at a node proves its ground, whatever the probe made of it.
    void note_arrivals() {
        for (const NodeId node : m_found.known) {
            PendingGraph::Site& site = m_pending.touch(node);
            site.has_ground = true;
            if (std::exchange(site.is_groundless, false)) {
                await_links(node);
            }
        }
    }

    void link_next(Budget& budget) {
        const NodeId node = m_to_link.front();
        const Point point = m_pending.point(node);
        bool lacks_ground = false;
        if (!m_world.attempt(budget, [&] {
                const bool is_clear = has_room(node);
                lacks_ground = is_clear && is_groundless(node);
                step_out(point, node, is_clear && !lacks_ground);
            })) {
            return;
        }
        m_to_link.pop();
        for (const Point& discovered : m_found.unknown) {
            m_found.known.push_back(add(discovered));
        }
        std::sort(m_found.known.begin(), m_found.known.end());

        if (m_has_moving_ground) {
            note_arrivals();
        }

        PendingGraph::Site& site = m_pending.touch(node);
        const bool has_changed =
            site.steps != m_found.known || site.is_walkable != m_found.is_walkable;
        site.steps = m_found.known;
        site.is_walkable = m_found.is_walkable;
        site.is_groundless = lacks_ground;
        site.is_probed = !lacks_ground;
        site.is_linked = true;
        site.awaits_links = false;
        if (m_found.is_hemmed_in && m_may_have_gaps &&
            !std::exchange(site.awaits_gap_search, true)) {
            m_to_search.push(node);
        }
        if (has_changed && m_is_repair) {
            for_each_around(point, [&](NodeId other) {
                if (!m_pending.touch(other).is_linked) {
                    await_links(other);
                }
                if (!m_has_retired && m_pending.is_spare(other)) {
                    m_spares.push_back(other);
                }
            });
        }
    }

    /// One that is linked only to other extra nodes stays, as no search might come to its ground.
    void retire_spares() {
        const auto is_on_lattice = [&](NodeId node) {
            return m_pending.frame().is_on_lattice(m_pending.point(node));
        };
        for (const NodeId node : m_spares) {
            if (m_pending.is_walkable(node) && m_pending.any_step_from(node, is_on_lattice)) {
                PendingGraph::Site& site = m_pending.touch(node);
                site.is_walkable = false;
                site.steps.clear();
                relink_round(m_pending.point(node));
            }
        }
    }

    void search_next(Budget& budget) {
        const NodeId node = m_to_search.front();
        std::optional<Point> gap;
        const auto search = [&] {
            gap = m_pending.is_walkable(node) ? m_gap_search.run(m_pending, m_world, node) : gap;
        };
        if (!m_world.attempt(budget, search, m_shares_answers ? &m_answers : nullptr)) {
            return;
        }
        gap = gap && m_world.is_clear_of_doors(*gap) ? gap : std::nullopt;
        if (gap && m_suspected_gap && m_pending.frame().is_same_place(*gap, *m_suspected_gap)) {
            bridge(*gap);
            m_suspected_gap.reset();
        } else if (gap) {
            // The world may have changed between slices, so the
            // lattice gets another try, and the gap counts only if it is then still there.
            m_suspected_gap = gap;
            if (std::exchange(m_has_paused, false)) {
                m_answers = {};
            }
            for_each_around(m_pending.point(node), [&](NodeId other) {
                await_links(other);
                m_pending.touch(other).is_probed = false;
            });
        } else {
            m_suspected_gap.reset();
            m_pending.touch(node).awaits_gap_search = false;
            m_to_search.pop();
        }
    }

    /// A start is visited twice: to spread from it, and then to see that it has a node.
    void visit_next_start(Budget& budget) {
        const Point start = m_starts[m_start_visits / 2];
        const bool is_first_visit = m_start_visits % 2 == 0;
        bool has_node = true;
        if (!m_world.attempt(budget, [&] {
                if (is_first_visit) {
                    step_out(start, std::nullopt, !m_world.collides(start));
                } else {
                    has_node = owner_of(m_pending, m_world, start).has_value();
                }
            })) {
            return;
        }
        ++m_start_visits;
        if (!has_node) {
            add_extra(start);
        } else if (is_first_visit && !m_found.is_walkable) {
            m_status = Error{ErrorCode::off_level, "start " + m_pending.frame().describe(start) +
                                                       " is inside a wall; move it to open floor"};
        } else if (is_first_visit) {
            for (const Point& discovered : m_found.unknown) {
                add(discovered);
            }
        }
    }

    bool has_room(NodeId node) {
        if (!m_pending.is_walkable(node) && m_pending.is_spare(node)) {
            return false;
        }
        const PendingGraph::Site* const site = m_pending.find(node);
        return site != nullptr && site->is_probed ? site->is_walkable
                                                  : !m_world.collides(m_pending.point(node));
    }

    /// Tries every step from a point, which is a node's or else a start.
    void step_out(const Point& from, std::optional<NodeId> self, bool is_walkable) {
        m_found.is_walkable = is_walkable;
        m_found.is_hemmed_in = is_walkable && !m_pending.frame().is_on_lattice(from);
        m_found.known.clear();
        m_found.unknown.clear();
        if (!is_walkable) {
            return;
        }
        for_each_column(m_pending.frame().column(from), 1, [&](Column column) {
            const Point toward = m_pending.frame().lattice_point(column, from.z);
            // A start may hover, so the node under it is left for its neighbours to find.
            const bool is_underfoot = m_pending.frame().overlaps(from, toward);
            if (!is_underfoot || (!self && !m_world.can_walk())) {
                m_found.is_hemmed_in |= !step_on_lattice(from, self, column, toward);
            }
            if (!m_pending.are_all_on_lattice()) {
                const Layers layers =
                    m_pending.frame().layers_near(from.z, m_pending.frame().headroom());
                m_pending.for_each_in(column, layers,
                                      [&](NodeId other) { step_to_extra(from, other); });
            }
        });
    }

    std::optional<NodeId> node_at(Column column, const Point& point) const {
        const Frame& frame = m_pending.frame();
        std::optional<NodeId> found;
        m_pending.for_each_in(column, frame.layers_near(point.z, frame.spacing), [&](NodeId node) {
            found = frame.is_same_place(m_pending.point(node), point) ? node : found;
        });
        return found;
    }

    bool step_on_lattice(const Point& from, std::optional<NodeId> self, Column column,
                         const Point& toward) {
        const Frame& frame = m_pending.frame();
        const auto has_room_at = [&](std::optional<NodeId> node, const Point& point) {
            return node ? has_room(*node) : !m_world.collides(point);
        };
        // Where the end is known beforehand, a step into a wall needs no walk.
        const bool is_end_known = is_flat(frame, m_world);
        std::optional<NodeId> known = is_end_known ? node_at(column, toward) : std::nullopt;

        // Probes give the same answer both ways, so each link is asked about once.
        const PendingGraph::Site* const site =
            known && self && !m_world.can_walk() ? m_pending.find(*known) : nullptr;
        if (site != nullptr && site->is_linked) {
            return m_pending.has_step(*known, *self) && note_known(*known);
        }
        if (is_end_known && !has_room_at(known, toward)) {
            return false;
        }
        const std::optional<Point> end = stride(m_world, frame, from, toward);
        if (!end) {
            return false;
        }
        if (!is_end_known) {
            known = node_at(column, *end);
            if (!has_room_at(known, *end)) {
                return false;
            }
        }
        if (known) {
            return note_known(*known);
        }
        m_found.unknown.push_back(*end);
        return true;
    }

    void step_to_extra(const Point& from, NodeId other) {
        const Frame& frame = m_pending.frame();
        const Point& to = m_pending.point(other);
        if (!frame.is_on_lattice(to) && !frame.overlaps(from, to) &&
            is_within_reach(frame, from, to) && arrives(m_world, frame, from, to) &&
            has_room(other)) {
            note_known(other);
        }
    }

    bool note_known(NodeId node) {
        m_found.known.push_back(node);
        return true;
    }

    template <std::invocable<NodeId> Visit>
    void for_each_around(const Point& point, Visit visit) {
        const Frame& frame = m_pending.frame();
        const Layers layers = frame.layers_near(point.z, frame.headroom());
        for_each_column(frame.column(point), 1, [&](Column column) {
            m_pending.for_each_in(column, layers, [&](NodeId node) {
                if (std::abs(m_pending.point(node).z - point.z) <= frame.headroom()) {
                    visit(node);
                }
            });
        });
    }

    void await_links(NodeId node) {
        PendingGraph::Site& site = m_pending.touch(node);
        site.is_linked = false;
        if (!std::exchange(site.awaits_links, true)) {
            m_to_link.push(node);
        }
    }

    NodeId add(const Point& point) {
        const NodeId node = m_pending.add(point);
        await_links(node);
        if (m_pending.count() > m_max_nodes) {
            m_status = Error{ErrorCode::over_limit,
                             "the floor passes the limit of " + std::to_string(m_max_nodes) +
                                 " nodes at " + m_pending.frame().describe(point) +
                                 "; give the world an edge, widen spacing or raise max_nodes"};
        }
        return node;
    }

    /// A spare node close by gets the first try, so that a door that swings keeps its nodes.
    void bridge(const Point& gap) {
        std::optional<NodeId> nearest;
        double least = m_pending.frame().spacing / 2.0;
        for_each_around(gap, [&](NodeId node) {
            const double distance = glm::distance(m_pending.point(node), gap);
            if (distance < least && m_pending.is_spare(node) && !m_pending.is_walkable(node) &&
                !m_pending.touch(node).was_woken) {
                nearest = node;
                least = distance;
            }
        });
        if (!nearest) {
            add_extra(gap);
            return;
        }
        PendingGraph::Site& site = m_pending.touch(*nearest);
        site.is_walkable = site.was_woken = true;
        site.is_probed = false;
        relink_round(m_pending.point(*nearest));
    }

    void add_extra(const Point& point) {
        add(point);
        relink_round(point);
    }

    void relink_round(const Point& point) {
        for_each_around(point, [&](NodeId other) {
            const Point& there = m_pending.point(other);
            if (is_within_reach(m_pending.frame(), there, point)) {
                await_links(other);
            }
        });
    }

    PendingGraph m_pending;
    QueryReplay m_world;
    GapSearch m_gap_search;
    /// The floods of neighbours overlap, so they share answers.
    QueryCache m_answers;
    /// Whether a slice has ended since those were last forgotten.
    bool m_has_paused = false;
    std::uint32_t m_max_nodes;
    /// A fresh lattice with a node on every tile misses nothing.
    bool m_may_have_gaps;
    /// An engine's walk costs far more than a look-up. A tile's, or a probe, may cost less.
    bool m_shares_answers;
    bool m_is_repair;
    bool m_has_moving_ground;
    std::vector<Point> m_starts;
    std::vector<NodeId> m_to_settle;
    /// Those beside a change. They are retired once, when the lattice is first complete.
    std::vector<NodeId> m_spares;
    bool m_has_retired = false;
    std::size_t m_start_visits = 0;
    Queue m_to_link;
    Queue m_to_search;
    std::optional<Point> m_suspected_gap;
    Findings m_found;
    Status m_status;
};

} // namespace skulk::detail
