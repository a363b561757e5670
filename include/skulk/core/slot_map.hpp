#pragma once

// A slot map: items stay in their slots, and a sorted index leads from an id to its slot.

#include <skulk/core/ids.hpp>
#include <skulk/core/result.hpp>

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>
#include <vector>

namespace skulk::detail {

/// Up to `Most` items that come and go. Ids count up, so none is given out twice, and items are
/// visited in the order of their ids. The next item in a slot inherits the buffers of the last.
template <class Id, class Item, std::uint32_t Most>
class SlotMap {
    struct Entry {
        Id id;
        std::uint32_t slot;
    };

    template <class Map>
    class Iterator {
    public:
        Iterator(Map& map, std::size_t place) : m_map{&map}, m_place{place} { skip_removed(); }

        auto& operator*() const { return m_map->m_slots[m_map->m_index[m_place].slot]; }
        bool operator==(const Iterator&) const = default;

        Iterator& operator++() {
            ++m_place;
            skip_removed();
            return *this;
        }

    private:
        void skip_removed() {
            while (m_place < m_map->m_index.size() && m_map->m_index[m_place].slot == removed) {
                ++m_place;
            }
        }

        Map* m_map;
        std::size_t m_place;
    };

public:
    /// `noun` says in messages what the items are.
    SlotMap(const char* noun, Id first) : m_noun{noun}, m_next_id{first} {}

    std::uint32_t count() const {
        return static_cast<std::uint32_t>(m_slots.size() - m_vacant.size());
    }
    Id next_id() const { return m_next_id; }

    Status has_room() const {
        if (count() < Most &&
            index_of(m_next_id) < (std::numeric_limits<std::underlying_type_t<Id>>::max)()) {
            return {};
        }
        return Error{ErrorCode::over_limit, "there is no room for another " + std::string{m_noun} +
                                                "; remove one of the " + std::to_string(Most)};
    }

    Status knows(Id id) const {
        if (contains(id)) {
            return {};
        }
        return Error{ErrorCode::unknown_id, "there is no " + std::string{m_noun} + " with the id " +
                                                std::to_string(index_of(id)) +
                                                "; it was removed, or `add` never gave it out"};
    }

    bool contains(Id id) const {
        const std::size_t place = place_from(id);
        return place < m_index.size() && m_index[place].id == id && m_index[place].slot != removed;
    }

    Item& operator[](Id id) { return m_slots[m_index[place_from(id)].slot]; }
    const Item& operator[](Id id) const { return m_slots[m_index[place_from(id)].slot]; }

    auto begin() { return Iterator<SlotMap>{*this, 0}; }
    auto end() { return Iterator<SlotMap>{*this, m_index.size()}; }
    /// From the first item whose id is not below `first`.
    auto begin(Id first = Id{0}) const { return Iterator<const SlotMap>{*this, place_from(first)}; }
    auto end() const { return Iterator<const SlotMap>{*this, m_index.size()}; }

    template <std::invocable<Id, const Item&> Visit>
    void for_each(Visit visit) const {
        for (const Entry& entry : m_index) {
            if (entry.slot != removed) {
                visit(entry.id, m_slots[entry.slot]);
            }
        }
    }

    /// `fill(item)` sets up a vacant slot. If it throws, nothing was added.
    template <std::invocable<Item&> Fill>
    Id add(Fill fill) {
        make_room();
        fill(m_slots[m_vacant.back()]);
        m_index.push_back({m_next_id, m_vacant.back()});
        m_vacant.pop_back();
        m_next_id = Id{index_of(m_next_id) + 1};
        return m_index.back().id;
    }

    void remove(Id id) {
        std::uint32_t& slot = m_index[place_from(id)].slot;
        m_vacant.push_back(slot);
        slot = removed;
    }

    /// For loading: the ids below this one count as given out.
    void skip_to(Id id) { m_next_id = id; }

private:
    static constexpr std::uint32_t removed = ~std::uint32_t{0};

    /// The place in the index of the first id that is not below one.
    std::size_t place_from(Id id) const {
        // Until the index is first compacted, the id itself says where it is.
        if (!m_index.empty()) {
            const std::uint64_t guess = index_of(id) - index_of(m_index.front().id);
            if (guess < m_index.size() && m_index[static_cast<std::size_t>(guess)].id == id) {
                return static_cast<std::size_t>(guess);
            }
        }
        const auto is_below = [&](const Entry& entry) { return entry.id < id; };
        return static_cast<std::size_t>(
            std::partition_point(m_index.begin(), m_index.end(), is_below) - m_index.begin());
    }

    void make_room() {
        if (m_vacant.empty()) {
            m_slots.reserve(m_slots.size() < m_slots.capacity() ? 0 : 2 * m_slots.size() + 1);
            m_vacant.reserve(m_slots.capacity());
            m_slots.emplace_back();
            m_vacant.push_back(static_cast<std::uint32_t>(m_slots.size() - 1));
        }
        m_index.reserve(2 * m_slots.capacity());
        if (m_index.size() == m_index.capacity()) {
            std::erase_if(m_index, [](const Entry& entry) { return entry.slot == removed; });
        }
    }

    const char* m_noun;
    Id m_next_id;
    /// In rising order of id.
    std::vector<Entry> m_index;
    std::vector<Item> m_slots;
    std::vector<std::uint32_t> m_vacant;
};

} // namespace skulk::detail
