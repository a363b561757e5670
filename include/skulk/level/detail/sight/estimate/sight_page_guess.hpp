#pragma once

// Estimated sight, by active learning. The pairs of one block are taken from the shortest outwards.
// A model guesses each from those before it, and a ray is cast only where the model is unsure. A
// ray that surprises it starts a flood fill, which casts at the guesses round it until they hold.

#include <skulk/core/job.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/estimate/sight_line.hpp>
#include <skulk/level/detail/sight/estimate/sight_model.hpp>
#include <skulk/level/detail/sight/estimate/sight_sheet.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace skulk::detail {

/// Estimates the page that `SightPageBake` would find in a first bake. It reads no other page, so
/// pages can be made on any threads.
class SightPageGuess {
public:
    SightPageGuess(const Graph& graph, LinkPages links, const SightModel& model,
                   std::uint32_t block)
        : m_block{block}, m_sheet{graph, links, block}, m_model{model} {}

    /// A guess is a step of the budget, as a ray is.
    bool run(const Graph& graph, const SightChange& /*change*/, Budget& budget) {
        for (; m_listed < m_sheet.nowhere(); ++m_listed) {
            if (!budget.take_step()) {
                return false;
            }
            list_pairs(graph, m_listed);
        }
        while (!m_doubted.empty() || m_ring < m_rings.size()) {
            if (budget.is_spent()) {
                return false;
            }
            if (!m_doubted.empty()) {
                test_doubted(graph, budget);
            } else if (m_rings[m_ring].empty()) {
                ++m_ring;
            } else {
                settle_next(graph, budget);
            }
        }
        return true;
    }

    const SightModel& model() const { return m_model; }

    Page<Patch> take_page() const {
        return make_page<Patch>(m_block, [&](NodeId node, Page<Patch>& page) {
            const Site eye = m_sheet.site(node);
            for (Site first = 0; first < m_sheet.nowhere(); first += block_size) {
                Mask seen = 0;
                for (Site slot = 0; slot < block_size; ++slot) {
                    seen |= Mask{m_sheet.answer({eye, first + slot}) == SightSheet::seen} << slot;
                }
                if (seen != 0) {
                    page.add({block_of(m_sheet.node(first)), seen});
                }
            }
        });
    }

private:
    using Site = SightSheet::Site;
    using Pair = SightSheet::Pair;

    static constexpr int last_ring = 1023;
    /// In spacings. A seeker's close look clears what baked sight shows up to 1.5 away, with no
    /// ray.
    static constexpr double always_cast_within = 1.6;

    void list_pairs(const Graph& graph, Site target) {
        const NodeId node = m_sheet.node(target);
        if (index_of(node) >= graph.node_count()) {
            return;
        }
        Mask eyes = graph.nodes().members(m_block);
        if (block_of(node) == m_block) {
            m_sheet.write({target, target}, true, false);
            eyes &= ~bit_of(node);
        }
        eyes &= graph.world().is_symmetric() ? nodes_below(index_of(node), m_block) : whole_block;
        eyes = graph.nodes().block(m_block).within(graph.sight_ball(node), eyes);
        const Site first_eye = m_sheet.site(node_at(m_block, 0));
        for (; eyes != 0; eyes &= eyes - 1) {
            const Site eye = first_eye + first_slot(eyes);
            const int x = std::abs(m_sheet.column(target).x - m_sheet.column(eye).x);
            const int y = std::abs(m_sheet.column(target).y - m_sheet.column(eye).y);
            const auto ring =
                static_cast<std::size_t>((std::min)(x + y + (std::max)(x, y), last_ring));
            m_rings.resize((std::max)(m_rings.size(), ring + 1));
            m_rings[ring].push_back({eye, target});
        }
    }

    void settle_next(const Graph& graph, Budget& budget) {
        const Pair pair = m_rings[m_ring].back();
        m_rings[m_ring].pop_back();
        const Point way = point(graph, pair.target) - point(graph, pair.eye);
        const SightModel::Clues clues =
            SightLine{m_sheet, pair}.clues(std::abs(way.z) > graph.spacing());
        const double close = always_cast_within * graph.spacing();
        const int log_odds = m_model.log_odds(clues);
        if (length_squared(way) <= close * close || m_model.wants_ray(log_odds)) {
            m_model.learn(clues, test(graph, pair, log_odds > 0, budget));
        } else {
            m_sheet.write(pair, log_odds > 0, true);
            budget.take_step();
        }
    }

    void test_doubted(const Graph& graph, Budget& budget) {
        const Pair pair = m_doubted.back();
        m_doubted.pop_back();
        if (m_sheet.is_guess(pair)) {
            test(graph, pair, m_sheet.answer(pair) == SightSheet::seen, budget);
        }
    }

    /// Casts a ray. If it is not as expected, like guesses one step from either end are doubted.
    bool test(const Graph& graph, Pair pair, bool expected, Budget& budget) {
        budget.take_step();
        const bool is_seen = graph.world().sees(point(graph, pair.eye), point(graph, pair.target));
        m_sheet.write(pair, is_seen, false);
        for (const SightSheet::Way way : {1U, 3U, 4U, 5U, 7U}) {
            for (const Pair other : {Pair{m_sheet.next(pair.eye, way), pair.target},
                                     Pair{pair.eye, m_sheet.next(pair.target, way)}}) {
                if (is_seen != expected && m_sheet.is_guess(other) &&
                    (m_sheet.answer(other) == SightSheet::seen) == expected) {
                    m_doubted.push_back(other);
                }
            }
        }
        return is_seen;
    }

    const Point& point(const Graph& graph, Site at) const { return graph.point(m_sheet.node(at)); }

    std::uint32_t m_block;
    SightSheet m_sheet;
    SightModel m_model;
    Site m_listed = 0;
    /// The pairs that are left, by their length.
    std::vector<std::vector<Pair>> m_rings;
    std::size_t m_ring = 0;
    std::vector<Pair> m_doubted;
};

} // namespace skulk::detail
