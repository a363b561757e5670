#pragma once

#include <cstdint>
#include <type_traits>

namespace skulk {

/// A place to stand: `NodeId{0}` to `NodeId{level.node_count() - 1}`. It never changes.
enum class NodeId : std::uint32_t {};

/// The number inside an id, for indexing arrays.
template <class Id>
    requires std::is_enum_v<Id>
constexpr std::underlying_type_t<Id> index_of(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

} // namespace skulk
