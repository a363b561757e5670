#pragma once

#include <skulk/agents/detail/planner/region_graph.hpp>
#include <skulk/agents/detail/planner/viewpoint_coverage.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// The shortest walks between viewpoints and what each one shows, worked out when first asked for.
class Legs {
public:
    /// Samples in one word of a `SampleSet`, and how far along the leg they come into view.
    struct Glimpse {
        Mask samples;
        std::uint32_t word;
        Cost after;
    };

    struct Leg {
        std::uint32_t key = no_key;
        Cost cost = 0;
        std::uint32_t first_glimpse = 0;
        std::uint32_t glimpse_count = 0;
    };

    void begin(const RegionGraph& regions) {
        // A small region graph gets a small table, as clearing it would cost more than the plan.
        const std::size_t pairs = std::size_t{regions.node_count()} * regions.node_count();
        m_table.reserve(most_slots);
        m_table.assign((std::min)(std::bit_ceil(4 * pairs + 1024), most_slots), Leg{});
        m_glimpses.clear();
        m_glimpses.reserve(most_slots * 8);
        m_path.reserve(RegionGraph::most_viewpoints);
        m_search.reserve(RegionGraph::most_viewpoints);
        m_count = 0;
    }

    /// Leaves room for the legs of one more tour.
    bool is_full() const {
        return m_count + 2 * most_stops >= m_table.size() / 2 ||
               m_glimpses.size() + 2 * most_stops * SampleSet{}.size() >= most_slots * 8;
    }

    std::span<const Glimpse> glimpses(const Leg& leg) const {
        return {m_glimpses.data() + leg.first_glimpse, leg.glimpse_count};
    }

    const Leg& between(Viewpoint from, Viewpoint to, const RegionGraph& regions,
                       const ViewpointCoverage& coverage, Budget& budget) {
        const std::uint32_t key = index_of(from) << 16U | index_of(to);
        std::size_t slot = (key * 0x9E37'79B9U) >> 16U;
        for (;; ++slot) {
            Leg& leg = m_table[slot & (m_table.size() - 1)];
            if (leg.key == no_key) {
                leg = walk(from, to, regions, coverage, budget);
                leg.key = key;
                ++m_count;
            }
            if (leg.key == key) {
                return leg;
            }
        }
    }

private:
    static constexpr std::uint32_t no_key = ~std::uint32_t{0};
    static constexpr std::size_t most_slots = 16'384;

    struct Towards : PlainGuide {
        const RegionGraph& regions;
        Viewpoint goal;

        /// A little too much, which finds nearly the same walks much sooner.
        Cost estimate(Viewpoint viewpoint) const {
            return regions.beeline(viewpoint, goal) * 9 / 8;
        }
    };

    Leg walk(Viewpoint from, Viewpoint to, const RegionGraph& regions,
             const ViewpointCoverage& coverage, Budget& budget) {
        m_search.begin(regions);
        m_search.seed(from);
        m_search.spread(
            regions, greatest_cost,
            [&](Viewpoint viewpoint, Cost) {
                return viewpoint == to ? Onward::stop : Onward::spread;
            },
            Towards{{}, regions, to});
        budget.spend(24 + 2 * m_search.reached().size());
        Leg leg{.cost = Cost{1} << 24U,
                .first_glimpse = static_cast<std::uint32_t>(m_glimpses.size())};
        if (!m_search.has_reached(to)) {
            return leg;
        }
        leg.cost = m_search.cost(to);
        m_search.trace(regions, to, m_path);
        budget.spend(3 * m_path.size());

        // What the start shows was counted by the leg before.
        SampleSet seen{};
        for (const Patch patch : coverage.in_passing(from)) {
            seen[patch.block()] = patch.mask();
        }
        std::array<Sum, SampleSet{}.size()> sums{};
        Mask words = 0;
        const auto note = [&](Patches patches, Cost after) {
            for (const Patch patch : patches) {
                const Mask fresh = patch.mask() & ~seen[patch.block()];
                seen[patch.block()] |= fresh;
                sums[patch.block()].samples |= fresh;
                sums[patch.block()].delay += std::uint64_t{count_bits(fresh)} * after;
                words |= Mask{fresh != 0} << patch.block();
            }
        };
        for (const Viewpoint viewpoint : m_path) {
            note(coverage.in_passing(viewpoint), m_search.cost(viewpoint));
        }
        note(coverage.on_stopping(to), leg.cost);
        for (; words != 0; words &= words - 1, ++leg.glimpse_count) {
            const Sum& sum = sums[first_slot(words)];
            m_glimpses.push_back({sum.samples, first_slot(words),
                                  static_cast<Cost>(sum.delay / count_bits(sum.samples))});
        }
        return leg;
    }

    struct Sum {
        Mask samples;
        std::uint64_t delay;
    };

    std::vector<Leg> m_table;
    std::vector<Glimpse> m_glimpses;
    std::size_t m_count = 0;
    GraphSearch m_search;
    std::vector<Viewpoint> m_path;
};

} // namespace skulk::detail
