#pragma once

#include <cstdint>

namespace skulk {

enum class NodeKind : std::uint8_t { open, closed };

enum class ClosedRule : std::uint8_t {
    /// A node is closed when less than `share` of all nodes see it. In a level of many rooms that
    /// is true of every node.
    seen_by_few,
    /// The least seen `share` of all nodes are closed, so every level has both kinds.
    least_seen,
};

struct ClassifierSettings {
    /// From 0 to 1.
    float share = 0.1F;
    ClosedRule rule = ClosedRule::seen_by_few;
    /// Asks about every pair of nodes. Levels of up to 4,000 nodes always are, or 250 with
    /// `estimate_sight`; larger ones are otherwise sampled.
    bool exact = false;
};

} // namespace skulk
