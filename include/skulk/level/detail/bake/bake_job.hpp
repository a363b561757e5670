#pragma once

#include <skulk/core/job.hpp>
#include <skulk/core/random.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/bake/node_placer.hpp>
#include <skulk/level/detail/bake/numbering.hpp>
#include <skulk/level/detail/bake/waypoint_probe.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/passages/passages.hpp>
#include <skulk/level/detail/sight/sight_bake.hpp>
#include <skulk/level/detail/sight/sight_size_estimate.hpp>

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
        // What blocks sight is at some height above the feet that only the adapter knows.
        const Point headroom{0.0, 0.0, m_graph->local_sight_range() + 1.0};
        const Box box = Box::around(frame.local(low)).joined(Box::around(frame.local(high)));
        m_changed = box.widened(headroom);
    }

    /// One that was refused before it began.
    explicit BakeJob(Error error) : m_status{std::move(error)}, m_is_done{true} {}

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
        if (std::holds_alternative<Install>(m_stage)) {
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
    /// False if the budget ran out first.
    bool run_stage(Budget& budget) {
        // Another repair may have finished since the last slice, and outdated what this one found.
        if (std::exchange(m_graph, &baked_of(*m_level)) != &baked_of(*m_level) ||
            m_revision != m_graph->revision()) {
            begin();
        }
        return std::visit(
            [&](auto& stage) {
                if constexpr (requires { stage.run(budget); }) {
                    const bool is_over = stage.run(budget);
                    // The nodes that it appends itself outdate nothing.
                    m_revision = m_graph->revision();
                    if (!is_over) {
                        return false;
                    }
                    conclude(stage);
                }
                return true;
            },
            m_stage);
    }

    void begin() {
        const bool has_waypoints = m_graph->config().has_waypoints();
        if (!m_changed) {
            m_graph->clear();
            m_graph->append(has_waypoints ? m_points : std::span<const Point>{});
        }
        m_revision = m_graph->revision();
        if (has_waypoints) {
            m_stage.emplace<WaypointProbe>(*m_graph, doubted_nodes());
        } else {
            m_stage.emplace<NodePlacer>(*m_graph, m_points, doubted_nodes());
        }
    }

    /// The nodes whose room or links may have changed, or all of them for a bake.
    std::vector<NodeId> doubted_nodes() const {
        constexpr double link_and_body = 2.0;
        const Nodes& nodes = m_graph->nodes();
        const Box box = m_changed.value_or(Box{}.widened(Point{1e100}));
        std::vector<NodeId> doubted;
        nodes.for_each_block_near(box, link_and_body, [&](std::uint32_t block) {
            for_each_node(block, nodes.members(block), [&](NodeId node) {
                if (box.gap_squared(Box::around(nodes.local(node))) <=
                    link_and_body * link_and_body) {
                    doubted.push_back(node);
                }
            });
        });
        return doubted;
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
            begin_sight();
        } else {
            m_stage.emplace<SightSizeEstimate>(*m_graph);
        }
    }

    void conclude(SightSizeEstimate& forecast) {
        forecast.is_far_over_limit() ? end(too_much_sight(*m_graph)) : begin_sight();
    }

    void begin_sight() {
        // A refresh casts all its rays: they are few, and guesses must not build on old guesses.
        const bool estimates = m_graph->config().estimate_sight && !m_changed;
        m_stage.emplace<SightBake>(*m_graph, SightChange{m_delta.walkable, m_changed},
                                   estimates ? m_delta.links : LinkPages{});
    }

    void conclude(SightBake& sight) {
        if (!sight.status()) {
            end(sight.status());
            return;
        }
        m_delta.sight = sight.take_pages();
        if (m_changed) {
            apply_baked(*m_level, std::move(m_delta));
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
    }

    std::shared_ptr<Graph> m_level;
    /// The level, or what lies beneath its doors.
    Graph* m_graph = nullptr;
    std::vector<Point> m_points;
    std::optional<Box> m_changed;
    std::optional<std::uint64_t> m_revision;
    std::variant<std::monostate, NodePlacer, Numbering, WaypointProbe, SightSizeEstimate, SightBake,
                 Install>
        m_stage;
    GraphDelta m_delta;
    Status m_status;
    bool m_is_done = false;
};

} // namespace skulk::detail
