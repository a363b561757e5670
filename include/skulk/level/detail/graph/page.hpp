#pragma once

#include <skulk/core/node_set.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace skulk::detail {

/// A list for each node of one block. A repair replaces whole pages and touches no others.
template <class Item>
class Page {
public:
    std::span<const Item> row(std::uint32_t slot) const {
        return {m_items.data() + m_starts[slot], m_items.data() + m_starts[slot + 1]};
    }

    std::span<const Item> items() const { return m_items; }
    std::size_t bytes() const { return sizeof m_starts + m_items.size() * sizeof(Item); }

    /// Rows are written in order, and all 64 are ended.
    void add(const Item& item) { m_items.push_back(item); }
    void add(std::span<const Item> items) {
        m_items.insert(m_items.end(), items.begin(), items.end());
    }

    void end_row(std::uint32_t slot) {
        m_starts[slot + 1] = static_cast<std::uint32_t>(m_items.size());
        if (slot + 1 == block_size) {
            m_items.shrink_to_fit();
        }
    }

    void transfer(auto& archive) {
        archive(m_starts, m_items);
        archive.require(std::is_sorted(m_starts.begin(), m_starts.end()) && m_starts.front() == 0 &&
                        m_starts.back() == m_items.size());
    }

private:
    std::vector<Item> m_items;
    std::array<std::uint32_t, block_size + 1> m_starts{};
};

/// A page of `fill(node, page)` for each node of a block, where `fill` adds that node's items.
template <class Item, std::invocable<NodeId, Page<Item>&> Fill>
Page<Item> make_page(std::uint32_t block, Fill fill) {
    Page<Item> page;
    for (std::uint32_t slot = 0; slot < block_size; ++slot) {
        fill(node_at(block, slot), page);
        page.end_row(slot);
    }
    return page;
}

template <class Item>
std::span<const Item> row_of(const std::vector<Page<Item>>& pages, NodeId node) {
    return pages[block_of(node)].row(slot_of(node));
}

} // namespace skulk::detail
