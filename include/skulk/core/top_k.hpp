#pragma once

// Selection by a bounded heap: the worst of the best so far is on top, for each newcomer to beat.

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace skulk::detail {

/// The best few of many items. `IsAhead` must leave no ties, which toolchains order differently.
template <class Item, bool (*IsAhead)(const Item&, const Item&)>
class TopK {
public:
    explicit TopK(std::size_t count) : m_count{count} { m_items.reserve(count); }

    void restart(std::size_t count) {
        m_count = count;
        m_items.clear();
    }

    void offer(const Item& item) {
        if (m_items.size() < m_count) {
            m_items.push_back(item);
        } else if (!m_items.empty() && IsAhead(item, m_items.front())) {
            std::pop_heap(m_items.begin(), m_items.end(), IsAhead);
            m_items.back() = item;
        } else {
            return;
        }
        std::push_heap(m_items.begin(), m_items.end(), IsAhead);
    }

    /// Puts the best first. Offer no more until `restart`.
    std::span<const Item> sort() {
        std::sort(m_items.begin(), m_items.end(), IsAhead);
        return m_items;
    }

    /// Best first after `sort`.
    std::span<const Item> items() const { return m_items; }

private:
    std::size_t m_count;
    std::vector<Item> m_items;
};

} // namespace skulk::detail
