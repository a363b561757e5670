#pragma once

#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/sight/sight_page_bake.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// A bake's pages of links, one for each block in order.
using LinkPages = std::span<const GraphDelta::Pages<Link>::value_type>;

/// The nodes in range of one block of eyes, with their lattice neighbours and what is known so far
/// of which eye sees which. A node's place on the sheet is a `Site`.
class SightSheet {
public:
    using Site = std::uint32_t;
    /// From 0 to 8, for a step whose parts are -1, 0 or 1. The opposite of `way` is `8 - way`.
    using Way = std::size_t;

    enum Answer : std::uint8_t { unknown, hidden, seen };

    struct Pair {
        Site eye;
        Site target;
    };

    static constexpr Way way(int x, int y) {
        const int place = 3 * y + x + 4;
        return static_cast<Way>(place);
    }

    SightSheet(const Graph& graph, LinkPages links, std::uint32_t block)
        : m_blocks{blocks_in_range(graph, block)}, m_columns(nowhere()),
          m_neighbours(nowhere() + 1), m_marks(nowhere() + 1),
          m_first_eye{site(node_at(block, 0))} {
        for (Site at = 0; at < nowhere() && index_of(node(at)) < graph.node_count(); ++at) {
            m_columns[at] = graph.frame().column(graph.point(node(at)));
        }
        for (Site at = 0; at < nowhere(); ++at) {
            m_neighbours[at].fill(nowhere());
            for (const Link& link : links[block_of(node(at))].second.row(at % block_size)) {
                join(graph, at, link.other);
            }
        }
        m_neighbours.back().fill(nowhere());
    }

    std::span<const std::uint32_t> blocks() const { return m_blocks; }
    /// Where a missing link leads. It leads nowhere itself, and has no answers.
    Site nowhere() const { return static_cast<Site>(m_blocks.size() * block_size); }
    NodeId node(Site at) const { return node_at(m_blocks[at / block_size], at % block_size); }
    Column column(Site at) const { return m_columns[at]; }
    Site next(Site at, Way towards) const { return m_neighbours[at][towards]; }

    Site site(NodeId node) const {
        const auto found = std::lower_bound(m_blocks.begin(), m_blocks.end(), block_of(node));
        return found != m_blocks.end() && *found == block_of(node)
                   ? static_cast<Site>(found - m_blocks.begin()) * block_size + slot_of(node)
                   : nowhere();
    }

    Answer answer(Pair pair) const { return static_cast<Answer>(mark(pair) % guessed); }
    bool is_guess(Pair pair) const { return mark(pair) >= guessed; }

    void write(Pair pair, bool is_seen, bool is_guess) {
        m_marks[pair.target][pair.eye - m_first_eye] =
            static_cast<std::uint8_t>((is_seen ? seen : hidden) + (is_guess ? guessed : 0));
    }

private:
    static constexpr std::uint8_t guessed = 4;

    /// The last mark of a row is for all that are not eyes, and stays unknown.
    std::uint8_t mark(Pair pair) const {
        return m_marks[pair.target][(std::min)(pair.eye - m_first_eye, block_size)];
    }

    /// A lattice node is preferred to an extra one in the same column.
    void join(const Graph& graph, Site from, NodeId other) {
        if (const Site to = site(other); to != nowhere()) {
            Site& next = m_neighbours[from][way(std::clamp(column(to).x - column(from).x, -1, 1),
                                                std::clamp(column(to).y - column(from).y, -1, 1))];
            if (next == nowhere() || graph.frame().is_on_lattice(graph.point(other))) {
                next = to;
            }
        }
    }

    std::vector<std::uint32_t> m_blocks;
    std::vector<Column> m_columns;
    std::vector<std::array<Site, 9>> m_neighbours;
    std::vector<std::array<std::uint8_t, block_size + 1>> m_marks;
    Site m_first_eye;
};

} // namespace skulk::detail
