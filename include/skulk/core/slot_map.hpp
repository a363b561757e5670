#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/core/result.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

namespace skulk::detail {

/// Items that come and go, under ids that tell a stale one from the slot's new tenant. An item
/// stays in its slot when it is removed, so the next tenant inherits its buffers.
template <class Id, class Item, std::uint32_t Most>
class SlotMap {
public:
    std::uint32_t count() const { return m_count; }

    /// `noun` says what the items are.
    Status has_room(const char* noun) const {
        if (m_count < Most) {
            return {};
        }
        return Error{ErrorCode::over_limit, "there is no room for another " + std::string{noun} +
                                                "; remove one of the " + std::to_string(Most)};
    }

    Status knows(Id id, const char* noun) const {
        if (contains(id)) {
            return {};
        }
        return Error{ErrorCode::unknown_id, "there is no " + std::string{noun} + " with the id " +
                                                std::to_string(index_of(id)) +
                                                "; it was removed, or `add` never gave it out"};
    }

    bool contains(Id id) const {
        return place_of(id) < m_slots.size() && m_slots[place_of(id)].is_used() &&
               id_at(place_of(id)) == id;
    }

    Item& operator[](Id id) { return m_slots[place_of(id)].item; }
    const Item& operator[](Id id) const { return m_slots[place_of(id)].item; }

    /// Takes the lowest free slot.
    Id add() {
        while (m_first_free < m_slots.size() && m_slots[m_first_free].is_used()) {
            ++m_first_free;
        }
        if (m_first_free == m_slots.size()) {
            m_slots.emplace_back();
        }
        ++m_slots[m_first_free].turnover;
        ++m_count;
        return id_at(m_first_free);
    }

    void remove(Id id) {
        ++m_slots[place_of(id)].turnover;
        --m_count;
        m_first_free = (std::min)(m_first_free, place_of(id));
    }

    template <std::invocable<Id> Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t place = 0; place < m_slots.size(); ++place) {
            if (m_slots[place].is_used()) {
                visit(id_at(place));
            }
        }
    }

    void transfer(auto& archive) {
        archive(m_slots);
        if (archive.is_reading() && archive.require(m_slots.size() <= Most)) {
            m_first_free = 0;
            m_count = 0;
            for_each([&](Id /*id*/) { ++m_count; });
        }
    }

private:
    static constexpr std::uint32_t place_bits = 20;
    static_assert(Most <= 1U << place_bits);

    struct Slot {
        /// Arrivals and departures so far.
        std::uint64_t turnover = 0;
        Item item;

        bool is_used() const { return turnover % 2 == 1; }

        void transfer(auto& archive) {
            archive(turnover);
            if (is_used()) {
                archive(item);
            }
        }
    };

    static std::uint32_t place_of(Id id) {
        return static_cast<std::uint32_t>(index_of(id) % (1U << place_bits));
    }

    Id id_at(std::uint32_t place) const {
        return Id{m_slots[place].turnover << place_bits | place};
    }

    std::vector<Slot> m_slots;
    std::uint32_t m_count = 0;
    std::uint32_t m_first_free = 0;
};

} // namespace skulk::detail
