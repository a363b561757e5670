#pragma once

// A potentially visible set for each node, from a ray between every pair in range. Symmetric sight
// casts half of them, and transposes bit matrices for the rest.

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/bit_square.hpp>
#include <skulk/level/detail/sight/sight_page_bake.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace skulk::detail {

inline Error too_much_sight(const Graph& graph) {
    return {ErrorCode::over_limit, "sight would take more than the limit of " +
                                       std::to_string(graph.config().max_sight_bytes) +
                                       " bytes; shorten sight_range, widen spacing or raise "
                                       "max_sight_bytes"};
}

/// Makes a new page of sight for every block that a change can affect.
class SightBake {
public:
    SightBake(const Graph& graph, SightChange change)
        : m_graph{&graph}, m_change{std::move(change)}, m_trie{RayTrie::of(graph)},
          m_bytes{graph.sight_bytes()} {
        std::vector<bool> is_affected(graph.block_count());
        const auto mark_near = [&](const Box& box) {
            graph.nodes().for_each_block_near(box, graph.local_sight_range(),
                                              [&](std::uint32_t block) {
                                                  if (!is_affected[block]) {
                                                      is_affected[block] = true;
                                                      m_blocks.push_back(block);
                                                  }
                                              });
        };
        if (m_change.box) {
            mark_near(*m_change.box);
        }
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            const Mask changed = m_change.walkable[block] ^ graph.walkable()[block];
            if (changed != 0 && m_change.box) {
                mark_near(box_of(graph.nodes(), block, changed));
            } else if (changed != 0) {
                m_blocks.push_back(block);
            }
        }
        std::sort(m_blocks.begin(), m_blocks.end());
        for (const std::uint32_t block : m_blocks) {
            m_bytes -= graph.sight_pages()[block].bytes();
        }
    }

    const Status& status() const { return m_status; }
    GraphDelta::Pages<Patch> take_pages() { return std::move(m_pages); }

    float progress() const {
        return static_cast<float>(m_pages.size()) / static_cast<float>(m_blocks.size() + 1);
    }

    bool run(Budget& budget) {
        while (has_pages_left()) {
            if (!m_page_bake) {
                m_page_bake.emplace(*m_graph, m_blocks[m_pages.size()], m_trie);
            }
            // A page costs a step for each node even if it needs no ray.
            if (budget.is_spent() || !m_page_bake->run(*m_graph, m_change, budget)) {
                return false;
            }
            budget.take(block_size);
            accept(m_page_bake->take_page());
            m_page_bake.reset();
        }
        return true;
    }

    /// Does all the work through `parallel_for(count, task)`, a wave of pages at a time.
    void run_in_parallel(auto& parallel_for) {
        constexpr std::size_t wave_size = 1024;
        while (has_pages_left()) {
            const std::size_t first = m_pages.size();
            std::vector<Page<Patch>> wave((std::min)(wave_size, m_blocks.size() - first));
            parallel_for(wave.size(), [&](std::size_t index) {
                SightPageBake bake{*m_graph, m_blocks[first + index], m_trie};
                Budget budget{Budget::unlimited};
                bake.run(*m_graph, m_change, budget);
                wave[index] = bake.take_page();
            });
            for (Page<Patch>& page : wave) {
                accept(std::move(page));
            }
        }
    }

private:
    static Box box_of(const Nodes& nodes, std::uint32_t block, Mask members) {
        Box box = Box::around(nodes.local(node_at(block, first_slot(members))));
        for_each_node(block, members,
                      [&](NodeId node) { box = box.joined(Box::around(nodes.local(node))); });
        return box;
    }

    bool has_pages_left() const { return m_status && m_pages.size() < m_blocks.size(); }

    void accept(Page<Patch> page) {
        const std::uint32_t block = m_blocks[m_pages.size()];
        m_pages.emplace_back(block, std::move(page));
        if (m_graph->world().is_symmetric()) {
            m_pages.back().second = mirrored(block);
        }
        m_bytes += m_pages.back().second.bytes();
        if (m_bytes > m_graph->config().max_sight_bytes) {
            m_status = too_much_sight(*m_graph);
        }
    }

    /// The newest page of a block that has been baked or needs no baking.
    const Page<Patch>& page_of(std::uint32_t block) const {
        const auto found = std::lower_bound(m_blocks.begin(), m_blocks.end(), block);
        return found != m_blocks.end() && *found == block
                   ? m_pages[static_cast<std::size_t>(found - m_blocks.begin())].second
                   : m_graph->sight_pages()[block];
    }

    /// A block's page, completed by what the nodes with lower ids see of it.
    Page<Patch> mirrored(std::uint32_t block) const {
        std::vector<std::uint32_t> others = blocks_in_range(*m_graph, block);
        std::erase_if(others, [&](std::uint32_t other) { return other > block; });
        std::vector<BitSquare> squares(others.size());
        for (std::size_t place = 0; place < others.size(); ++place) {
            const Page<Patch>& page = page_of(others[place]);
            for (std::uint32_t slot = 0; slot < block_size; ++slot) {
                squares[place][slot] = mask_in(page.row(slot), block);
            }
            transpose(squares[place]);
        }
        const Page<Patch>& upper = page_of(block);
        return make_page<Patch>(block, [&](NodeId eye, Page<Patch>& page) {
            const Patches row = upper.row(slot_of(eye));
            for (std::size_t place = 0; place < others.size(); ++place) {
                const Mask own = others[place] == block ? mask_in(row, block) : 0;
                if (const Mask seen = squares[place][slot_of(eye)] | own; seen != 0) {
                    page.add({others[place], seen});
                }
            }
            for (const Patch patch : row) {
                if (patch.block() > block) {
                    page.add(patch);
                }
            }
        });
    }

    const Graph* m_graph;
    SightChange m_change;
    std::shared_ptr<const RayTrie> m_trie;
    std::vector<std::uint32_t> m_blocks;
    GraphDelta::Pages<Patch> m_pages;
    std::optional<SightPageBake> m_page_bake;
    std::uint64_t m_bytes;
    Status m_status;
};

} // namespace skulk::detail
