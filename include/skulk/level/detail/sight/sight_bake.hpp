#pragma once

// A potentially visible set for each node, from a ray between every pair in range. Symmetric sight
// casts half of them, and transposes bit matrices for the rest.

#include <skulk/core/job.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/bit_square.hpp>
#include <skulk/level/detail/sight/estimate/sight_page_guess.hpp>
#include <skulk/level/detail/sight/sight_page_bake.hpp>

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>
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
    /// Given a first bake's links, which must outlive it, it estimates sight.
    SightBake(const Graph& graph, SightChange change, LinkPages links = {})
        : m_graph{&graph}, m_change{std::move(change)}, m_links{links},
          m_trie{m_change.box ? nullptr : RayTrie::of(graph)}, m_bytes{graph.sight_bytes()} {
        for (std::uint32_t block = 0; !m_change.box && block < graph.block_count(); ++block) {
            if (m_change.walkable[block] != 0) {
                m_blocks.push_back(block);
            }
        }
        if (m_change.box) {
            list_affected_blocks();
        }
        for (const std::uint32_t block : m_blocks) {
            m_bytes -= graph.sight_pages()[block].bytes();
        }
    }

    const Status& status() const { return m_status; }
    /// Those that it makes pages for, in rising order.
    const std::vector<std::uint32_t>& blocks() const { return m_blocks; }
    GraphDelta::Pages<Patch> take_pages() { return std::move(m_pages); }

    float progress() const {
        return static_cast<float>(m_pages.size()) / static_cast<float>(m_blocks.size() + 1);
    }

    bool run(Budget& budget) {
        while (has_pages_left()) {
            if (!m_page_bake) {
                m_page_bake = begin_page(m_pages.size());
            }
            // A page costs a step for each node even if it needs no ray.
            if (budget.is_spent() || !run_page(*m_page_bake, budget)) {
                return false;
            }
            budget.take(block_size);
            accept(end_page(*m_page_bake, m_pages.size()));
            m_page_bake.reset();
        }
        return true;
    }

    /// Does all the work through `parallel_for(count, task)`, a wave of pages at a time.
    void run_in_parallel(auto& parallel_for) {
        constexpr std::size_t widest_wave = 1024;
        while (has_pages_left()) {
            const std::size_t first = m_pages.size();
            const std::size_t width =
                m_links.empty() ? widest_wave : std::clamp(first, std::size_t{1}, widest_wave);
            std::vector<Page<Patch>> wave((std::min)(width, m_blocks.size() - first));
            parallel_for(wave.size(), [&](std::size_t index) {
                PageBake bake = begin_page(first + index);
                Budget budget{Budget::unlimited};
                run_page(bake, budget);
                wave[index] = end_page(bake, first + index);
            });
            for (Page<Patch>& page : wave) {
                accept(std::move(page));
            }
        }
    }

private:
    using PageBake = std::variant<SightPageBake, SightPageGuess>;

    /// Pages that are estimated come in generations of 1, 1, 2, 4 and so on. Each starts from what
    /// the last page of the generation before has learnt, so threads change nothing.
    static std::size_t generation_of(std::size_t place) {
        return static_cast<std::size_t>(std::bit_width(place));
    }

    PageBake begin_page(std::size_t place) const {
        if (m_links.empty()) {
            return SightPageBake{*m_graph, m_blocks[place], m_trie};
        }
        return SightPageGuess{*m_graph, m_links, m_models[generation_of(place) % 2],
                              m_blocks[place]};
    }

    bool run_page(PageBake& bake, Budget& budget) const {
        return std::visit([&](auto& page) { return page.run(*m_graph, m_change, budget); }, bake);
    }

    Page<Patch> end_page(PageBake& bake, std::size_t place) {
        const auto* const guess = std::get_if<SightPageGuess>(&bake);
        if (guess != nullptr && generation_of(place + 1) != generation_of(place)) {
            m_models[generation_of(place + 1) % 2] = guess->model();
        }
        return std::visit([](auto& page) { return page.take_page(); }, bake);
    }

    static Box box_of(const Nodes& nodes, std::uint32_t block, Mask members) {
        Box box = Box::around(nodes.local(node_at(block, first_slot(members))));
        for_each_node(block, members,
                      [&](NodeId node) { box = box.joined(Box::around(nodes.local(node))); });
        return box;
    }

    void list_affected_blocks() {
        const Nodes& nodes = m_graph->nodes();
        std::vector<bool> is_affected(m_graph->block_count());
        const double reach = m_graph->local_sight_range() + 0.25;
        const auto mark_near = [&](const Box& box) {
            // The outline of a block of added nodes may take in the whole level.
            nodes.for_each_block_near(box, reach, [&](std::uint32_t block) {
                for (Mask left = m_change.walkable[block] | m_graph->walkable()[block];
                     left != 0 && !is_affected[block]; left &= left - 1) {
                    const Point eye = nodes.local(node_at(block, first_slot(left)));
                    if (box.gap_squared(Box::around(eye)) <= reach * reach) {
                        is_affected[block] = true;
                        m_blocks.push_back(block);
                    }
                }
            });
        };
        if (m_change.box->gap_squared(nodes.bounds()) == 0.0) {
            mark_near(*m_change.box);
        }
        if (m_change.vacated) {
            mark_near(*m_change.vacated);
        }
        for (std::uint32_t block = 0; block < m_graph->block_count(); ++block) {
            const Mask changed = (m_change.walkable[block] | m_graph->walkable()[block]) &
                                 ~(m_change.walkable[block] & m_change.settled[block]);
            if (changed != 0) {
                mark_near(box_of(nodes, block, changed));
            }
        }
        std::sort(m_blocks.begin(), m_blocks.end());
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
    LinkPages m_links;
    /// Not for a refresh, which asks each eye too little to pay for whole rows.
    std::shared_ptr<const RayTrie> m_trie;
    std::vector<std::uint32_t> m_blocks;
    GraphDelta::Pages<Patch> m_pages;
    std::optional<PageBake> m_page_bake;
    /// For this generation and the next, by turns.
    std::vector<SightModel> m_models = std::vector<SightModel>(2);
    std::uint64_t m_bytes;
    Status m_status;
};

} // namespace skulk::detail
