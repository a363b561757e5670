#pragma once

#include <skulk/core/job.hpp>
#include <skulk/core/random.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/bake/node_placer.hpp>
#include <skulk/level/detail/bake/numbering.hpp>
#include <skulk/level/detail/bake/repair_scope.hpp>
#include <skulk/level/detail/bake/waypoint_probe.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/passages/passages.hpp>
#include <skulk/level/detail/sight/sight_bake.hpp>
#include <skulk/level/detail/sight/sight_size_estimate.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

namespace skulk::detail {

/// Puts a bake's findings in place, a page at a time.
struct Install {
    Graph* graph = nullptr;
    GraphDelta delta;

    bool run(Budget& budget) {
        while (budget.take(block_size) != 0) {
            if (!graph->apply_a_page(delta)) {
                graph->apply({});
                return true;
            }
        }
        return false;
    }
};

/// A bake or a repair: first the floor, then sight. A repair changes the graph all at once, at the
/// end; before that it may only gain covered nodes.
///
/// Repairs that touch end in the order that they began: the later spends its budget on the earlier
/// ("helping", as in wait-free algorithms), and then puts right whatever its own change outdated.
/// So only the finitely many that began before it can set a repair back.
class BakeJob final : public GraphTask {
public:
    /// Bakes an empty graph from `points`, which are starts or else its waypoints.
    BakeJob(std::shared_ptr<Graph> graph, std::vector<Point> points)
        : m_level{std::move(graph)}, m_graph{m_level.get()}, m_points{std::move(points)} {}

    /// Repairs round the box between two corners.
    BakeJob(std::shared_ptr<Graph> graph, const Point& low, const Point& high)
        : m_level{std::move(graph)}, m_graph{&baked_of(*m_level)} {
        const Frame& frame = m_graph->frame();
        if (!is_finite(length_squared(low) + length_squared(high))) {
            end(Error{ErrorCode::bad_value, "cannot refresh from " + frame.describe(low) + " to " +
                                                frame.describe(high) + "; give finite corners"});
            return;
        }
        m_changed = Box::around(frame.local(low)).joined(Box::around(frame.local(high)));
    }

    /// One that was refused before it began.
    explicit BakeJob(Error error) : m_status{std::move(error)}, m_is_done{true} {}

    BakeJob(const BakeJob&) = delete;
    BakeJob& operator=(const BakeJob&) = delete;
    ~BakeJob() override { leave_queue(); }

    Result<std::shared_ptr<Graph>> result() const override {
        if (!m_status) {
            return m_status.error();
        }
        return m_level;
    }

    void start_over() override { m_revision.reset(); }

    float progress() const override {
        // The size of the floor is unknown until all of it is found.
        constexpr float floor_share = 0.15F;
        if (const auto* const placer = std::get_if<NodePlacer>(&m_stage)) {
            const auto found = static_cast<float>(placer->pending().new_points().size());
            return floor_share * found / (found + 20'000.0F);
        }
        if (const auto* const sight = std::get_if<SightBake>(&m_stage)) {
            return floor_share + (1.0F - floor_share) * sight->progress();
        }
        // A later repair may have finished this one.
        if (m_is_done || std::holds_alternative<Install>(m_stage)) {
            return std::nextafter(1.0F, 0.0F);
        }
        return std::holds_alternative<Numbering>(m_stage) ||
                       std::holds_alternative<SightSizeEstimate>(m_stage)
                   ? floor_share
                   : 0.0F;
    }

    bool run(Budget& budget) override {
        while (!m_is_done && run_stage(budget)) {
        }
        return m_is_done;
    }

    void run_in_parallel(auto& parallel_for) {
        for (Budget budget{Budget::unlimited}; !m_is_done; run_stage(budget)) {
            if (auto* const sight = std::get_if<SightBake>(&m_stage)) {
                sight->run_in_parallel(parallel_for);
            }
        }
    }

private:
    /// In spacings from a change: the nodes whose room or links it may have altered.
    static constexpr double link_and_body = 2.0;

    /// False if the budget ran out first.
    bool run_stage(Budget& budget) {
        BakeJob* job = this;
        for (BakeJob* next = this; next != nullptr; next = job->obstacle()) {
            job = next;
            job->begin_if_outdated();
        }
        return job->run_own_stage(budget);
    }

    bool run_own_stage(Budget& budget) {
        // An exception leaves it unset, and so the work begins again.
        const std::uint64_t before = *std::exchange(m_revision, std::nullopt);
        const bool is_over = std::visit(
            [&](auto& stage) {
                if constexpr (requires { stage.run(budget); }) {
                    if (!advance(stage, budget)) {
                        return false;
                    }
                    conclude(stage);
                }
                return true;
            },
            m_stage);
        m_revision = m_graph->revision();
        if (m_revision != before) {
            spare_the_untouched(before);
        }
        return is_over;
    }

    static bool advance(auto& stage, Budget& budget) { return stage.run(budget); }

    bool advance(NodePlacer& placer, Budget& budget) {
        const bool is_over = placer.run(budget);
        m_scope.zone = m_scope.zone.joined(placer.pending().extent().value_or(m_scope.zone));
        return is_over;
    }

    bool advance(SightBake& sight, Budget& budget) {
        const Graph::Preview preview{*m_graph, m_delta.moves};
        return sight.run(budget);
    }

    /// The short stages work from the level as a whole.
    bool is_touched_by(const BakeJob& other) const {
        return std::holds_alternative<Numbering>(m_stage) ||
               std::holds_alternative<WaypointProbe>(m_stage) ||
               m_scope.touches(other.m_scope, *m_graph);
    }

    /// An earlier repair that this one must not get ahead of, or null.
    BakeJob* obstacle() const {
        const std::vector<BakeJob*>& queue = m_level->repairs();
        const auto found = std::find_if(queue.begin(), queue.end(), [&](const BakeJob* other) {
            return other == this || other->is_touched_by(*this);
        });
        return found == queue.end() || *found == this ? nullptr : *found;
    }

    /// Any change to the graph outdates a repair, unless it is told otherwise.
    void spare_the_untouched(std::uint64_t revision_before) const {
        for (BakeJob* const other : m_level->repairs()) {
            if (other->m_graph == m_graph && other->m_revision == revision_before &&
                !other->is_touched_by(*this)) {
                other->m_revision = m_revision;
            }
        }
    }

    void leave_queue() {
        if (std::exchange(m_is_queued, false)) {
            std::erase(m_level->repairs(), this);
        }
    }

    void begin_if_outdated() {
        if (m_graph == &baked_of(*m_level) && m_revision == m_graph->revision()) {
            return;
        }
        m_graph = &baked_of(*m_level);
        m_revision.reset();
        const bool has_waypoints = m_graph->config().has_waypoints();
        if (!m_changed) {
            m_graph->clear();
            m_graph->append(has_waypoints ? m_points : std::span<const Point>{});
        } else if (!m_is_queued) {
            m_level->repairs().push_back(this);
            m_is_queued = true;
        }
        m_scope = {shaft()};
        if (has_waypoints) {
            m_stage.emplace<WaypointProbe>(*m_graph, nodes_within(link_and_body));
        } else {
            m_stage.emplace<NodePlacer>(*m_graph, m_points, nodes_within(link_and_body),
                                        nodes_within(0.5));
        }
        m_revision = m_graph->revision();
    }

    /// The change, with all the heights at which a body may meet it. A bake's is everywhere.
    Box shaft() const {
        return m_changed ? m_changed->widened(Point{0.0, 0.0, m_graph->local_sight_range() + 1.0})
                         : Box{}.widened(Point{1e100});
    }

    std::vector<NodeId> nodes_within(double spacings) const {
        const Nodes& nodes = m_graph->nodes();
        const Box box = shaft();
        std::vector<NodeId> found;
        nodes.for_each_block_near(box, spacings, [&](std::uint32_t block) {
            for_each_node(block, nodes.members(block), [&](NodeId node) {
                if (box.gap_squared(Box::around(nodes.local(node))) <= spacings * spacings) {
                    found.push_back(node);
                }
            });
        });
        return found;
    }

    void conclude(NodePlacer& placer) {
        if (placer.status()) {
            PendingGraph pending = placer.take_pending();
            m_stage.emplace<Numbering>(std::move(pending), *m_graph);
        } else {
            end(placer.status());
        }
    }

    void conclude(Numbering& numbering) { adopt_floor(numbering.take_delta()); }

    void conclude(WaypointProbe& probe) { adopt_floor(probe.settle()); }

    void adopt_floor(GraphDelta floor) {
        m_delta = std::move(floor);
        if (m_changed) {
            begin_repairing_sight();
        } else {
            m_stage.emplace<SightSizeEstimate>(*m_graph);
        }
    }

    void conclude(SightSizeEstimate& forecast) {
        forecast.is_far_over_limit() ? end(too_much_sight(*m_graph)) : begin_sight();
    }

    void begin_sight() {
        m_stage.emplace<SightBake>(*m_graph, SightChange{m_delta.walkable, {}, {}, {}},
                                   m_graph->config().estimate_sight ? m_delta.links : LinkPages{});
    }

    /// It casts all its rays: they are few, and guesses must not build on old guesses.
    void begin_repairing_sight() {
        const Box box = box_for_feet(*m_graph, *m_changed, nodes_within(link_and_body));
        SightChange change = sight_change_of(*m_graph, m_delta, box);
        for (const NodeMove& move : m_delta.moves) {
            if (move.is_reuse) {
                m_scope.reused.push_back(m_graph->nodes().local(move.node));
            }
        }
        const Graph::Preview preview{*m_graph, m_delta.moves};
        m_scope.blocks = m_stage.emplace<SightBake>(*m_graph, std::move(change)).blocks();
        for (const auto& entry : m_delta.links) {
            m_scope.blocks.push_back(entry.first);
        }
        std::sort(m_scope.blocks.begin(), m_scope.blocks.end());
    }

    void conclude(SightBake& sight) {
        if (!sight.status()) {
            end(sight.status());
            return;
        }
        m_delta.sight = sight.take_pages();
        if (m_changed) {
            m_graph->keep_differences(m_delta);
            if (!m_delta.is_empty()) {
                apply_baked(*m_level, std::move(m_delta));
            }
            end({});
        } else {
            m_stage.emplace<Install>(Install{m_graph, std::move(m_delta)});
        }
    }

    void conclude(Install& /*install*/) {
        m_graph->name_bake(fingerprint(), m_graph->node_count());
        end({});
    }

    std::uint64_t fingerprint() const {
        const Frame& frame = m_graph->frame();
        std::uint64_t hash = m_graph->state_hash();
        for (const double number : {frame.origin.x, frame.origin.y, frame.origin.z,
                                    1.0 * frame.spacing, 1.0 * frame.sight_range}) {
            hash = mix(hash, bits_of(number));
        }
        return hash;
    }

    void end(Status status) {
        m_status = std::move(status);
        m_is_done = true;
        m_stage.emplace<std::monostate>();
        leave_queue();
    }

    std::shared_ptr<Graph> m_level;
    /// The level, or what lies beneath its doors.
    Graph* m_graph = nullptr;
    std::vector<Point> m_points;
    std::optional<Box> m_changed;
    /// The revision for which its work so far holds.
    std::optional<std::uint64_t> m_revision;
    RepairScope m_scope;
    bool m_is_queued = false;
    std::variant<std::monostate, NodePlacer, Numbering, WaypointProbe, SightSizeEstimate, SightBake,
                 Install>
        m_stage;
    GraphDelta m_delta;
    Status m_status;
    bool m_is_done = false;
};

} // namespace skulk::detail
