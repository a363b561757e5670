#pragma once

#include <skulk/core/prologue.hpp>

#include <skulk/core/result.hpp>
#include <skulk/level/detail/save/save_api.hpp>
#include <skulk/level/level.hpp>
#ifndef SKULK_SEPARATE_COMPILATION
#include <skulk/level/detail/save/save_api_impl.hpp>
#endif

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace skulk {

/// A classifier, a map or an agent.
template <class Object>
concept Saveable =
    detail::is_saved<std::remove_cvref_t<decltype(detail::core_of(std::declval<Object&>()))>>;

/// All of an object's state and settings, as bytes that are the same on every platform.
template <Saveable Object>
std::vector<std::byte> save(const Object& object) {
    return detail::api::save(detail::core_of(object));
}

/// Replaces an object's state and settings. Its level may be any bake of the place that the save
/// was made in, patched or not. On an error the object is untouched.
template <Saveable Object>
Status load(Object& object, std::span<const std::byte> bytes) {
    return detail::api::load(detail::core_of(object), bytes);
}

/// The level without its world, which is the game's to save.
template <GameWorld World>
std::vector<std::byte> save(const Level<World>& level) {
    return detail::api::save_level(detail::core_of(level));
}

/// Puts a level back as it was saved, keeping every id. Put the world back first. Another bake of
/// the same place is refreshed all over instead, which takes about as long as baking it.
template <GameWorld World>
Status load(Level<World>& level, std::span<const std::byte> bytes) {
    return detail::api::load_level(detail::handle_of(level).share(), bytes);
}

/// Makes a level from a save without asking the world anything. Refresh whatever differs between
/// `world` and the world at the time of the save.
template <GameWorld World>
Result<Level<World>> load_level(World world, std::span<const std::byte> bytes) {
    return detail::level_from<World>(
        detail::api::make_level([&](Axis up) { return detail::adapt(std::move(world), up); },
                                detail::dimensions<typename World::Position> == 3, bytes));
}

} // namespace skulk

#include <skulk/core/epilogue.hpp>
