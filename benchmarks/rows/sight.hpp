#pragma once

#include "support/levels.hpp"
#include "support/table.hpp"

namespace skulk::bench {

/// The memory that baked sight takes.
class SightRows {
public:
    void measure(const Arena& arena, const Level<GridWorld>& level) {
        if (level.node_count() <= 100'000) {
            m_bytes.add(arena.name, static_cast<double>(level.sight_bytes()) / level.node_count());
        }
    }

    void report(Table& table) const {
        table.add("Sight memory a node", "", m_bytes, at_most(350, " B").on_every_level());
    }

private:
    Figures m_bytes;
};

} // namespace skulk::bench
