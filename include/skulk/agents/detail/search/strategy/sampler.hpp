#pragma once

// Systematic resampling, as in a particle filter: evenly spaced picks along the running total of
// the weights.

#include <skulk/agents/detail/planner/plan_area.hpp>
#include <skulk/agents/detail/planner/plan_request.hpp>
#include <skulk/agents/detail/search/knowledge.hpp>
#include <skulk/agents/detail/search/seeker.hpp>
#include <skulk/agents/detail/search/strategy/valuation.hpp>
#include <skulk/core/random.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// Boils what is worth seeing down to samples of equal worth, leaving out what is about to be seen.
class Sampler {
public:
    const NodeSet& claimed() const { return m_claimed; }

    /// Claims what the seeker itself will have seen by the time that it is at `origin`.
    void begin(const Knowledge& known, const Seeker& seeker, NodeId origin, bool is_immediate) {
        m_claimed.grow(known.graph().node_count());
        m_claimed.clear();
        m_origin = origin;
        m_mates.clear();
        m_mates.reserve(64);
        if (is_immediate || !seeker.activity.has_trip()) {
            claim_view(known, seeker, origin);
        } else {
            claim_trip(known, seeker, 32);
        }
    }

    /// Claims what its mates are about to see. Ground that is nearer to one is mostly left to it.
    void share_with_mates(const Knowledge& known, const Seekers& seekers, const Seeker& seeker,
                          bool is_immediate) {
        const bool is_on_trail = is_urgent(seeker.mode());
        for (const Seeker& mate : seekers) {
            // A mate on its rounds is too slow to leave a fresh trail to.
            const auto counts = [&](SearchMode mode) {
                return mate.id != seeker.id && (is_urgent(mode) || !is_on_trail);
            };
            if (const Goal& goal = mate.activity.trip().goal;
                mate.activity.has_trip() && counts(goal.mode)) {
                // What a mate will see may refill on a fresh trail, so there only its place counts.
                if (!is_on_trail) {
                    claim_trip(known, mate, 8);
                }
                m_mates.push_back(is_on_trail ? mate.at().node : goal.node);
            }
            const Agenda& agenda = mate.agenda;
            if (agenda.ready && !agenda.plan.stops.empty() && counts(agenda.ready->mode) &&
                (agenda.ready->is_immediate || !is_immediate)) {
                claim_view(known, mate, agenda.plan.stops.front());
            }
        }
    }

    /// Leaves `samples` empty if nothing among `nodes` is worth seeing.
    void draw(const Knowledge& known, SearchMode mode, const NodeSet& nodes, std::size_t most,
              Random& random, std::vector<Sample>& samples) {
        m_entries.clear();
        m_entries.reserve(most_planned_nodes);
        const Valuation valuation{known, mode, nodes};
        double total = 0.0;
        for (std::uint32_t block = 0; block < nodes.block_count(); ++block) {
            const Mask wanted = nodes[block] == 0 ? 0 : nodes[block] & known.wanted(mode, block);
            const double share = wanted == 0 ? 0.0 : own_share(known.graph(), block);
            for_each_node(block, wanted, [&](NodeId node) {
                const Worth worth = valuation.of(node, m_claimed.contains(node));
                if (worth.weight > 0.0) {
                    total += worth.weight * share;
                    m_entries.push_back({total, {node, worth.reach}});
                }
            });
        }
        samples.clear();
        if (m_entries.empty()) {
            return;
        }
        // A whole number of samples a node, where there is room, so that equal nodes get as many.
        const std::size_t count = (std::min)(most, m_entries.size() * (1 + 256 / m_entries.size()));
        const double gap = total / static_cast<double>(count);
        double next = gap * (0.01 + 0.98 * random.fraction());
        for (const Entry& entry : m_entries) {
            for (; next < entry.running_total && samples.size() < count; next += gap) {
                samples.push_back(entry.sample);
            }
        }
    }

private:
    struct Entry {
        double running_total;
        Sample sample;
    };

    void claim_view(const Knowledge& known, const Seeker& seeker, NodeId eye) {
        known.for_each_promised(eye, seeker.range(known.graph()),
                                [&](Patch patch) { m_claimed[patch.block()] |= patch.mask(); });
    }

    /// Claims what the rest of a seeker's trip will show, looking from at most `eyes` of its nodes.
    void claim_trip(const Knowledge& known, const Seeker& seeker, std::size_t eyes) {
        const std::span<const NodeId> route = seeker.activity.corridor().remaining();
        const std::size_t stride = route.size() / eyes + 1;
        for (std::size_t back = 0; back < route.size(); back += stride) {
            claim_view(known, seeker, route[route.size() - 1 - back]);
        }
        m_claimed.insert(seeker.activity.trip().goal.node);
    }

    double own_share(const Graph& graph, std::uint32_t block) const {
        const Point centre = graph.nodes().block(block).box().centre();
        const auto gap_to = [&](NodeId node) {
            return length_squared(graph.nodes().local(node) - centre);
        };
        const double own_gap = gap_to(m_origin);
        const bool is_nearer_to_mate = std::any_of(
            m_mates.begin(), m_mates.end(), [&](NodeId mate) { return gap_to(mate) < own_gap; });
        return is_nearer_to_mate ? 0.25 : 1.0;
    }

    NodeSet m_claimed;
    NodeId m_origin{};
    std::vector<NodeId> m_mates;
    std::vector<Entry> m_entries;
};

} // namespace skulk::detail
