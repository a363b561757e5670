#pragma once

// Wavefront propagation: a breadth-first search that spreads in real time, at the speed of the
// target.

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/save/node_match.hpp>
#include <skulk/maps/detail/belief/weights.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace skulk::detail {

/// The furthest that a lost target can have got, by any way that nobody was watching. It carries
/// its weight evenly along its whole length and leaves some behind, so no nook is missed.
class Wavefront {
public:
    explicit Wavefront(Traveller target) : m_target{target} {}

    /// `each` is the part of each node's weight that the wave carries.
    void begin(const Graph& graph, std::span<const NodeId> nodes, Weights::Weight each) {
        grow(graph);
        m_reached.clear();
        m_wavelets.clear();
        m_crest.assign(nodes.begin(), nodes.end());
        m_each = each;
        for (const NodeId node : nodes) {
            m_reached.insert(node);
        }
        for (const NodeId node : nodes) {
            send_wavelets(graph, node, 0);
        }
    }

    void step(const Graph& graph, Cost stride, std::uint32_t stop_chance, Weights& weights) {
        m_new_crest.clear();
        for (Wavelet& wavelet : m_wavelets) {
            wavelet.to_go -= static_cast<std::int32_t>(stride);
        }
        // Those that arrive send out more, which are added to the end and looked at in their turn.
        std::size_t kept = 0;
        const std::size_t old_count = m_wavelets.size();
        for (std::size_t next = 0; next < m_wavelets.size(); ++next) {
            const Wavelet wavelet = m_wavelets[next];
            const bool is_watched = next < old_count && !weights.support().contains(wavelet.from);
            if (is_watched || m_reached.contains(wavelet.to)) {
                continue;
            }
            if (wavelet.to_go > 0) {
                m_wavelets[kept++] = wavelet;
            } else {
                m_reached.insert(wavelet.to);
                m_new_crest.push_back(wavelet.to);
                send_wavelets(graph, wavelet.to, wavelet.to_go);
            }
        }
        m_wavelets.resize(kept);
        if (!m_new_crest.empty()) {
            move_crest(stop_chance, weights);
        }
    }

    void forget(NodeId node) {
        if (m_reached.contains(node)) {
            m_reached.erase(node);
        }
        std::erase_if(m_wavelets, [&](const Wavelet& wavelet) { return wavelet.to == node; });
    }

    /// Drops the ways that have gone since a revision, and takes those that have come.
    void follow_level(const Graph& graph, std::uint64_t since, const NodeSet& support) {
        grow(graph);
        std::erase_if(m_wavelets, [&](const Wavelet& wavelet) {
            return !can_step(graph, wavelet.from, wavelet.to, m_target);
        });
        const auto old_count = static_cast<std::ptrdiff_t>(m_wavelets.size());
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            for_each_node(block,
                          graph.has_changed(block, since) ? m_reached[block] & support[block] : 0,
                          [&](NodeId node) { send_wavelets(graph, node, 0); });
        }
        const auto fresh = m_wavelets.begin() + old_count;
        const auto is_under_way = [&](const Wavelet& wavelet) {
            return std::any_of(m_wavelets.begin(), fresh, [&](const Wavelet& old) {
                return old.from == wavelet.from && old.to == wavelet.to;
            });
        };
        m_wavelets.erase(std::remove_if(fresh, m_wavelets.end(), is_under_way), m_wavelets.end());
    }

    void write(const Graph& graph, BeliefRecord& record) const {
        for (const NodeId node : m_crest) {
            record.front.push_back(graph.point(node));
        }
        record.front_weight = m_each;
        record.passed = m_reached;
    }

    /// The wave sets off anew from wherever it has got to and left some belief.
    void read(const Graph& graph, const BeliefRecord& record, const NodeMatch& match,
              const NodeSet& support) {
        for (const Point& place : record.front) {
            if (const std::optional<NodeId> node = find_node(graph, place)) {
                m_crest.push_back(*node);
            }
        }
        m_each = record.front_weight;
        match.copy(record.passed, m_reached);
        support.for_each([&](NodeId node) {
            if (m_reached.contains(node)) {
                send_wavelets(graph, node, 0);
            }
        });
    }

    /// What the record leaves out.
    void transfer(auto& archive) { archive(m_wavelets); }

private:
    /// The wave on its way along one link or gate.
    struct Wavelet {
        NodeId from{};
        NodeId to{};
        std::int32_t to_go = 0;

        void transfer(auto& archive) {
            archive(from, to, to_go);
            archive.require(to_go >= 0);
        }
    };

    void grow(const Graph& graph) {
        const std::size_t longest_likely = (std::min)(graph.node_count(), 16'384U);
        m_reached.grow(graph.node_count());
        m_wavelets.reserve(8 * longest_likely);
        m_crest.reserve(longest_likely);
        m_new_crest.reserve(longest_likely);
    }

    void send_wavelets(const Graph& graph, NodeId node, std::int32_t head_start) {
        const auto is_open = [&](const Link& link) {
            return (m_reached[block_of(link.other)] & bit_of(link.other)) == 0;
        };
        for_each_link_that(graph.links(node), is_open, [&](const Link& link) {
            if (link.leads_out()) {
                m_wavelets.push_back({node, link.other, head_start + link.cost_out});
            }
        });
        for (const Gate& gate : graph.gates().at(node)) {
            if (!m_reached.contains(gate.to) && gate.cost_for(m_target)) {
                m_wavelets.push_back(
                    {node, gate.to, head_start + static_cast<std::int32_t>(gate.cost)});
            }
        }
    }

    void move_crest(std::uint32_t stop_chance, Weights& weights) {
        Weights::Weight carried = 0;
        for (const NodeId node : m_crest) {
            carried += weights.take(node, moving_on(m_each, stop_chance));
        }
        std::swap(m_crest, m_new_crest);
        m_each = carried / m_crest.size();
        weights.add(m_crest.front(), carried % m_crest.size());
        for (const NodeId node : m_crest) {
            weights.add(node, m_each);
        }
    }

    Traveller m_target;
    NodeSet m_reached;
    std::vector<Wavelet> m_wavelets;
    /// The nodes that it reached last, and what it holds on each.
    std::vector<NodeId> m_crest;
    Weights::Weight m_each = 0;
    std::vector<NodeId> m_new_crest;
};

} // namespace skulk::detail
