#pragma once

// A particle filter: each particle is a guess at the target, and one that is ruled out is resampled
// from the others.

#include <skulk/core/geometry.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/maps/detail/belief/weights.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// Guesses at how a lost target is roaming. Each carries some weight along links, mostly keeps its
/// heading and slides along the walls that it meets. They bring belief back to ground that has been
/// looked at, and they give it the direction of the sighting.
class Particles {
public:
    explicit Particles(Traveller target) : m_target{target} { m_all.reserve(most); }

    /// They share up to `each` of each node's weight. `drift` is the velocity over the top speed.
    void begin(const Graph& graph, std::span<const NodeId> nodes, Weights::Weight each,
               const glm::dvec2& drift, Random& random) {
        m_all.clear();
        const std::size_t count =
            std::clamp(std::size_t{graph.walkable_count()} / 64, most / 4, most);
        const std::size_t sharers = (count + nodes.size() - 1) / nodes.size();
        for (std::size_t index = 0; index < count; ++index) {
            const NodeId node =
                nodes[static_cast<std::size_t>(std::uint64_t{index} * nodes.size() / count)];
            const Heading whim = turn_of(random.fraction() * 360.0 - 180.0);
            const Heading heading = heading_of(whim + drift * 1.5, whim);
            m_all.push_back({node, node, 0, static_cast<float>(heading.x),
                             static_cast<float>(heading.y), each / sharers});
        }
    }

    void step(const Graph& graph, Cost stride, std::uint32_t stop_chance, Weights& weights,
              Random& random) {
        replace_ruled_out(weights, random);
        for (Particle& particle : m_all) {
            Cost left = stride;
            while (particle.weight != 0 && left >= particle.to_go) {
                left -= particle.to_go;
                const NodeId previous = std::exchange(particle.node, particle.next);
                particle.weight = weights.take(previous, moving_on(particle.weight, stop_chance));
                weights.add(particle.node, particle.weight);
                const std::uint64_t whims = random.next();
                if (!particle.take_gate(graph, m_target, whims)) {
                    particle.set_off(graph, previous, whims);
                }
            }
            particle.to_go -= (std::min)(left, particle.to_go);
        }
    }

    void follow_level(const Graph& graph) {
        for (Particle& particle : m_all) {
            particle.next = can_step(graph, particle.node, particle.next, m_target) ? particle.next
                                                                                    : particle.node;
        }
    }

    void write(const Graph& graph, BeliefRecord& record) const {
        for (const Particle& particle : m_all) {
            record.roamers.push_back({graph.point(particle.node), particle.heading_x,
                                      particle.heading_y, particle.weight});
        }
    }

    void read(const Graph& graph, const BeliefRecord& record) {
        for (const auto& [place, heading_x, heading_y, weight] : record.roamers) {
            if (const std::optional<NodeId> node = find_node(graph, place);
                node && m_all.size() < most) {
                m_all.push_back({*node, *node, 0, heading_x, heading_y, weight});
            }
        }
    }

    void transfer(auto& archive) {
        archive(m_all);
        archive.require(m_all.size() <= most);
    }

private:
    static constexpr std::size_t most = 64;

    struct Particle {
        NodeId node{};
        NodeId next{};
        /// The cost that is left to walk to `next`.
        Cost to_go = 0;
        float heading_x = 0.0F;
        float heading_y = 0.0F;
        /// Its part of the weight at `node`.
        Weights::Weight weight = 0;

        /// Now and then takes a shut door or a ladder that is not behind it.
        bool take_gate(const Graph& graph, Traveller target, std::uint64_t whims) {
            const std::span<const Gate> gates = graph.gates().at(node);
            if (gates.empty()) {
                return false;
            }
            const Gate& gate = gates[static_cast<std::size_t>((whims >> 32U) % gates.size())];
            const Point way = graph.nodes().local(gate.to) - graph.nodes().local(node);
            if (gate.from != node || !gate.cost_for(target) ||
                way.x * heading_x + way.y * heading_y < 0.0) {
                return false;
            }
            next = gate.to;
            to_go = gate.cost;
            return true;
        }

        /// Takes the link that is most nearly ahead, give or take a whim, and seldom turns back.
        void set_off(const Graph& graph, NodeId previous, std::uint64_t whims) {
            const Point here = graph.nodes().local(node);
            const auto way_along = [&](const Link& link) {
                const BlockPositions& there = graph.nodes().block(block_of(link.other)).positions();
                const float scale = cost_per_spacing / static_cast<float>(link.cost_out);
                return std::pair{
                    (there.x[slot_of(link.other)] - static_cast<float>(here.x)) * scale,
                    (there.y[slot_of(link.other)] - static_cast<float>(here.y)) * scale};
            };
            // Half the links are choice enough where there are many.
            const std::span<const Link> links = graph.links(node);
            const std::size_t skip = links.size() > 5 ? 2 : 1;
            // A positive score orders as its bits do, so the best is kept without a branch.
            std::uint64_t leader = 0;
            for (auto place = static_cast<std::size_t>(whims & (skip - 1)); place < links.size();
                 place += skip) {
                const Link& link = links[place];
                const auto [x, y] = way_along(link);
                whims = std::rotr(whims, 7);
                const auto bias = static_cast<std::int32_t>(whims & 255U) +
                                  (link.other == previous ? 1024 : 2048);
                const float score = x * heading_x + y * heading_y + static_cast<float>(bias) / 512;
                const std::uint64_t entry =
                    std::uint64_t{bits_of((std::max)(score, 0.0F))} << 32U | place;
                leader = (std::max)(leader, link.leads_out() ? entry + 1 : 0);
            }
            if (leader == 0) {
                weight = 0;
                return;
            }
            const Link& best = links[static_cast<std::uint32_t>(leader - 1)];
            next = best.other;
            to_go = best.cost_out;
            constexpr float pull = 0.15F;
            const float x = heading_x + pull * way_along(best).first;
            const float y = heading_y + pull * way_along(best).second;
            const float scale = 1.0F / std::sqrt(x * x + y * y + 1e-6F);
            heading_x = x * scale;
            heading_y = y * scale;
        }

        void transfer(auto& archive) {
            archive(node, next, to_go, heading_x, heading_y, weight);
            archive.require(std::abs(heading_x) < 2.0F && std::abs(heading_y) < 2.0F);
        }
    };

    /// One that was looked at takes half of another's weight, and goes on from there.
    void replace_ruled_out(const Weights& weights, Random& random) {
        for (Particle& particle : m_all) {
            particle.weight = weights.support().contains(particle.node) ? particle.weight : 0;
        }
        const auto any = [&]() -> Particle& {
            return m_all[random.below(static_cast<std::uint32_t>(m_all.size()))];
        };
        for (Particle& particle : m_all) {
            if (particle.weight == 0) {
                Particle& first = any();
                Particle& second = any();
                Particle& parent = first.weight >= second.weight ? first : second;
                parent.weight /= 2;
                particle = parent;
            }
        }
    }

    Traveller m_target;
    std::vector<Particle> m_all;
};

} // namespace skulk::detail
