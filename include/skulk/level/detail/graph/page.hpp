#pragma once

#include <skulk/core/node_set.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace skulk::detail {

/// A list for each node of one block. A repair replaces whole pages and touches no others. A page
/// never changes once it is written, so its copies share its items.
template <class Item>
class Page {
public:
    SKULK_ALWAYS_INLINE std::span<const Item> row(std::uint32_t slot) const {
        return {m_first + m_starts[slot], m_first + m_starts[slot + 1]};
    }

    std::span<const Item> items() const { return m_items ? *m_items : std::span<const Item>{}; }
    std::size_t bytes() const { return sizeof m_starts + items().size() * sizeof(Item); }

    void reserve(std::size_t count) { growing().reserve(count); }

    bool operator==(const Page& other) const {
        return m_starts == other.m_starts &&
               std::equal(items().begin(), items().end(), other.items().begin());
    }

    /// Rows are written in order, and all 64 are ended.
    void add(const Item& item) { growing().push_back(item); }
    void add(std::span<const Item> items) {
        std::vector<Item>& all = growing();
        all.insert(all.end(), items.begin(), items.end());
    }

    void end_row(std::uint32_t slot) {
        m_starts[slot + 1] = static_cast<std::uint32_t>(growing().size());
        if (slot + 1 == block_size) {
            m_items->shrink_to_fit();
        }
        m_first = m_items->data();
    }

    void transfer(auto& archive) {
        std::vector<Item> none;
        archive(m_starts, archive.is_reading() || m_items ? growing() : none);
        if (archive.is_reading()) {
            m_first = m_items->data();
        }
        archive.require(std::is_sorted(m_starts.begin(), m_starts.end()) && m_starts.front() == 0 &&
                        m_starts.back() == items().size());
    }

private:
    std::vector<Item>& growing() {
        if (!m_items) {
            m_items = std::make_shared<std::vector<Item>>();
        }
        return *m_items;
    }

    std::shared_ptr<std::vector<Item>> m_items;
    const Item* m_first = nullptr;
    std::array<std::uint32_t, block_size + 1> m_starts{};
};

/// A page of `fill(node, page)` for each node of a block, where `fill` adds that node's items.
template <class Item, std::invocable<NodeId, Page<Item>&> Fill>
Page<Item> make_page(std::uint32_t block, Fill fill, std::size_t expected_items = 0) {
    Page<Item> page;
    page.reserve(expected_items);
    for (std::uint32_t slot = 0; slot < block_size; ++slot) {
        fill(node_at(block, slot), page);
        page.end_row(slot);
    }
    return page;
}

template <class Item>
SKULK_ALWAYS_INLINE std::span<const Item> row_of(const std::vector<Page<Item>>& pages,
                                                 NodeId node) {
    return pages[block_of(node)].row(slot_of(node));
}

} // namespace skulk::detail
