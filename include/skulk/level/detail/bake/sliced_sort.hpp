#pragma once

#include <skulk/core/job.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A heap sort, which can stop after any item. Items must all differ.
template <class Item>
class SlicedSort {
public:
    explicit SlicedSort(std::size_t expected) { m_items.reserve(expected); }

    std::size_t size() const { return m_items.size(); }

    /// Before the first `run`.
    void add(const Item& item) {
        m_items.push_back(item);
        std::push_heap(m_items.begin(), m_items.end());
    }

    bool run(Budget& budget) {
        for (; m_sorted < std::ssize(m_items) && budget.take_step(); ++m_sorted) {
            std::pop_heap(m_items.begin(), m_items.end() - m_sorted);
        }
        return m_sorted >= std::ssize(m_items);
    }

    std::vector<Item> take() { return std::move(m_items); }

private:
    std::vector<Item> m_items;
    std::ptrdiff_t m_sorted = 0;
};

} // namespace skulk::detail
