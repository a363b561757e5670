#pragma once

#include <skulk/core/node_set.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/link.hpp>
#include <skulk/level/passages.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

namespace skulk::detail {

/// Who is on the move, which decides what gates let through.
struct Traveller {
    Abilities abilities = 0;
    /// Sound passes every shut door, muffled.
    bool is_sound = false;
};

/// An off-mesh connection: one step that is no link, as it leads through shut doors or is a ladder.
/// It leads one way, and both its ends are walkable.
struct Gate {
    NodeId from{};
    NodeId to{};
    Cost cost = 0;
    Cost muffling = 0;
    Abilities needs = 0;
    /// The first door to open on the way, or else the game's link.
    std::optional<DoorId> door = std::nullopt;
    std::optional<LinkId> link = std::nullopt;

    /// Nothing if it may not pass.
    std::optional<Cost> cost_for(Traveller traveller) const {
        if (traveller.is_sound) {
            return cost + muffling;
        }
        return (needs & ~traveller.abilities) == 0 ? std::optional{cost} : std::nullopt;
    }
};

/// A level's gates, by either end. Few nodes have any, so plain links are kept apart and stay
/// quick.
class Gates {
public:
    bool is_empty() const { return m_by_end.empty(); }
    /// 0 for none, and the same whatever their history.
    std::uint64_t hash() const { return m_hash; }
    SKULK_ALWAYS_INLINE bool has_any(NodeId node) const { return m_ends.contains(node); }

    /// Those that lead from a node or to it.
    SKULK_ALWAYS_INLINE std::span<const Gate> at(NodeId node) const {
        return has_any(node) ? at_end(node) : std::span<const Gate>{};
    }

    /// The cheapest that takes a traveller from one node to another, or null.
    const Gate* between(NodeId from, NodeId to, Traveller traveller) const {
        const Gate* best = nullptr;
        for (const Gate& gate : at(from)) {
            if (gate.to == to && gate.cost_for(traveller) &&
                (best == nullptr || gate.cost_for(traveller) < best->cost_for(traveller))) {
                best = &gate;
            }
        }
        return best;
    }

    template <std::invocable<const Gate&> Visit>
    void for_each(Visit visit) const {
        for (const auto& [end, gates] : m_by_end) {
            for (const Gate& gate : gates) {
                if (gate.from == end) {
                    visit(gate);
                }
            }
        }
    }

    void add(const Gate& gate) {
        m_ends.grow((std::max)(index_of(gate.from), index_of(gate.to)) + 1);
        for (const NodeId end : {gate.from, gate.to}) {
            std::vector<Gate>& gates = m_by_end[end];
            gates.insert(std::upper_bound(gates.begin(), gates.end(), gate, is_before), gate);
            m_ends.insert(end);
            m_hash += hash_of(gate);
        }
    }

    /// `gate` must not be a reference to one of its own.
    void remove(const Gate& gate) {
        for (const NodeId end : {gate.from, gate.to}) {
            if (const auto found = m_by_end.find(end); found != m_by_end.end()) {
                m_hash -= hash_of(gate) * std::erase_if(found->second, [&](const Gate& other) {
                              return !is_before(gate, other) && !is_before(other, gate);
                          });
                if (found->second.empty()) {
                    m_ends.erase(end);
                    m_by_end.erase(found);
                }
            }
        }
    }

private:
    std::span<const Gate> at_end(NodeId end) const { return m_by_end.find(end)->second; }

    static std::uint64_t hash_of(const Gate& gate) {
        return mix(mix(index_of(gate.from), index_of(gate.to)),
                   std::uint64_t{gate.cost} << 32U | gate.needs);
    }

    /// An order that does not depend on when they were added.
    static bool is_before(const Gate& first, const Gate& second) {
        return std::tie(first.from, first.to, first.door, first.link, first.needs) <
               std::tie(second.from, second.to, second.door, second.link, second.needs);
    }

    std::uint64_t m_hash = 0;
    NodeSet m_ends;
    std::map<NodeId, std::vector<Gate>> m_by_end;
};

} // namespace skulk::detail
