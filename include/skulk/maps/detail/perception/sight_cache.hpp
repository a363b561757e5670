#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/maps/detail/perception/view.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Whether a look that asks to may do without rays. On estimated sight it may not, and nor may it
/// among low cover, of which the bake knows nothing.
inline bool may_trust_bake(const Graph& graph, bool is_asked) {
    return is_asked && !graph.config().estimate_sight && !graph.world().has_low_cover();
}

/// What one looker sees, frame after frame.
///
/// Nobody stands exactly on a node, so baked sight only proposes. The world is asked about each
/// node as it comes into view, and again within every second that it stays there. The question is
/// whether someone crouching there would be seen.
class SightCache {
public:
    /// Where the looker last was.
    const std::optional<NodeLocation>& location() const { return m_location; }
    Time last_used() const { return m_last_used; }

    /// Whether a view is the very one that it last looked with.
    bool is_repeating(const View& view) const { return m_location && view == m_view; }

    /// The result lasts until the next look or refresh.
    Patches look(const Graph& graph, const View& view, NodeId node, Time now, bool trusts_bake) {
        const ViewMask mask{graph, view};
        const Patches proposed = graph.sight(node);
        make_room(graph);
        m_view = view;
        m_seen.clear();
        if (may_trust_bake(graph, trusts_bake)) {
            m_location = NodeLocation{view.feet, node};
            m_last_used = now;
            if (mask.cuts_nothing()) {
                return proposed;
            }
            for (const Patch patch : proposed) {
                note_seen(patch.block(), in_view(mask, patch, node));
            }
            return m_seen;
        }

        const Mask forgotten_refusals = follow(graph, NodeLocation{view.feet, node}, now);
        Batch batch;
        for (std::size_t place = 0; place < proposed.size(); ++place) {
            Answers& answers = m_answers[place];
            const Mask visible = in_view(mask, proposed[place], node);
            const Mask still_good = now < answers.good_until ? visible : 0;
            answers.shown &= still_good;
            answers.refused &= still_good & ~forgotten_refusals;
            if (const Mask unasked = visible & ~(answers.shown | answers.refused); unasked != 0) {
                ask(graph, answers, unasked, batch);
            }
        }
        if (batch.size > 0) {
            cast(graph, batch);
        }
        for (const Answers& answers : m_answers) {
            note_seen(answers.block, answers.shown);
        }
        m_is_new = false;
        return m_seen;
    }

    /// Calls `visit(patch)` for what was in view at the last look, and the world did not show.
    template <std::invocable<Patch> Visit>
    void for_each_refused(Visit visit) const {
        for (const Answers& answers : m_answers) {
            visit(Patch{answers.block, answers.refused});
        }
    }

    /// The answers outlive a change of the level that leaves sight round the looker as it was.
    void follow_level(const Graph& graph) {
        const bool is_touched =
            !m_location || graph.has_sight_changed(block_of(m_location->node), m_revision);
        m_revision = is_touched ? 0 : graph.revision();
    }

    /// For a looker that has not looked yet.
    void place(const NodeLocation& location) { m_location = location; }

    void forget() {
        m_location.reset();
        m_answers.clear();
        m_seen.clear();
    }

    void transfer(auto& archive) {
        archive(m_view, m_location, m_refused_from, m_answers);
        archive.times(m_last_used);
        archive.revision(m_revision);
        if (archive.is_reading()) {
            m_seen.clear();
            m_is_aligned = false;
        }
    }

private:
    /// What the world said about the nodes of one block.
    struct Answers {
        std::uint32_t block = 0;
        Mask shown = 0;
        Mask refused = 0;
        Time good_until = 0;

        void show(NodeId node, bool is_shown) {
            shown |= Mask{is_shown} << slot_of(node);
            refused &= ~shown;
        }

        void transfer(auto& archive) {
            archive(block, shown, refused);
            archive.times(good_until);
        }
    };

    /// Nodes to ask about in one query, in rising order. It is left unfilled, as most looks need
    /// few.
    struct Batch {
        std::array<NodeId, WorldAdapter::frame_batch> targets;
        std::size_t size = 0;
    };

    static Mask in_view(const ViewMask& mask, Patch patch, NodeId own) {
        if (mask.cuts_nothing()) {
            return patch.mask();
        }
        return mask.cut(patch) | (patch.block() == block_of(own) ? bit_of(own) & patch.mask() : 0);
    }

    void make_room(const Graph& graph) {
        if (m_seen.capacity() < graph.longest_sight_row()) {
            m_seen.reserve(graph.longest_sight_row());
            m_answers.reserve(graph.longest_sight_row());
            m_spare.reserve(graph.longest_sight_row());
        }
    }

    void note_seen(std::uint32_t block, Mask nodes) {
        if (nodes != 0) {
            m_seen.emplace_back(block, nodes);
        }
    }

    /// Lines the answers up with the sight of the node that the looker is now at. Returns all ones
    /// if it has moved enough that what the world refused deserves another try.
    Mask follow(const Graph& graph, const NodeLocation& location, Time now) {
        const bool is_same_node = m_location && m_location->node == location.node;
        follow_level(graph);
        const bool is_same_level = m_revision == graph.revision();
        const bool has_walked =
            is_same_node || (m_location && are_linked(graph, m_location->node, location.node));
        m_is_new = !has_walked || !is_same_level;
        if (m_is_new) {
            m_is_aligned = false;
            m_answers.clear();
        }
        if (!is_same_node || !m_is_aligned) {
            align(graph.sight(location.node));
        }

        const double stride = graph.spacing() / 2.0;
        const double moved = length_squared(location.point - m_refused_from);
        const bool is_at_rest = m_location && m_location->point == location.point;
        const bool should_retry = m_is_new || (is_at_rest ? moved > 0.0 : moved > stride * stride);
        m_refused_from = should_retry ? location.point : m_refused_from;
        m_location = location;
        m_last_used = now;
        m_revision = graph.revision();
        return should_retry ? whole_block : 0;
    }

    void align(Patches proposed) {
        m_spare.clear();
        auto old = m_answers.begin();
        for (const Patch patch : proposed) {
            while (old != m_answers.end() && old->block < patch.block()) {
                ++old;
            }
            const bool is_known = old != m_answers.end() && old->block == patch.block();
            m_spare.push_back(is_known ? *old : Answers{.block = patch.block()});
        }
        std::swap(m_answers, m_spare);
        m_is_aligned = true;
    }

    /// The nodes count as refused until the batch is cast.
    void ask(const Graph& graph, Answers& answers, Mask unasked, Batch& batch) {
        if ((answers.shown | answers.refused) == 0) {
            // A first look's answers run out at different times, to spread the rays over frames.
            const Time early = m_is_new ? (answers.block * 5 % 16) * (one_second / 32) : 0;
            answers.good_until = m_last_used + one_second - early;
        }
        answers.refused |= unasked;
        const double range = m_view.range * (1.0 + 1e-6);
        const double underfoot = graph.spacing() / 32.0;
        for_each_node(answers.block, unasked, [&](NodeId node) {
            const double squared = length_squared(graph.point(node) - m_view.feet);
            if (squared > range * range && node != m_location->node) {
                return;
            }
            // A batch may hold no ray without length.
            if (squared <= underfoot * underfoot) {
                answers.show(node, graph.world().sees_crouched(m_view.feet, graph.point(node)));
                return;
            }
            batch.targets[batch.size++] = node;
            if (batch.size == batch.targets.size()) {
                cast(graph, batch);
            }
        });
    }

    void cast(const Graph& graph, Batch& batch) {
        const auto targets = std::span{batch.targets}.first(std::exchange(batch.size, 0));
        std::array<bool, WorldAdapter::frame_batch> seen{};
        const WorldAdapter& world = graph.world();
        if (world.has_low_cover()) {
            std::transform(targets.begin(), targets.end(), seen.begin(), [&](NodeId node) {
                return world.sees_crouched(m_view.feet, graph.point(node));
            });
        } else {
            world.sees_each(m_view.feet, graph.nodes().points(), targets,
                            std::span{seen}.first(targets.size()));
        }
        auto answers = m_answers.begin();
        for (std::size_t index = 0; index < targets.size(); ++index) {
            while (answers->block != block_of(targets[index])) {
                ++answers;
            }
            answers->show(targets[index], seen[index]);
        }
    }

    View m_view;
    std::optional<NodeLocation> m_location;
    Point m_refused_from{0.0};
    std::vector<Answers> m_answers;
    Time m_last_used = 0;
    std::uint64_t m_revision = 0;

    bool m_is_new = false;
    bool m_is_aligned = false;
    std::vector<Answers> m_spare;
    std::vector<Patch> m_seen;
};

} // namespace skulk::detail
