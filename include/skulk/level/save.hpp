#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/level/detail/save/level_record.hpp>
#include <skulk/level/detail/save/level_stamp.hpp>
#include <skulk/level/level.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace skulk {
namespace detail {

template <class State>
concept ListsItsState = std::copyable<State> && requires(State& state, Archive& archive) {
    { State::save_kind } -> std::convertible_to<std::uint32_t>;
    { state.graph() } -> std::convertible_to<const Graph&>;
    state.transfer(archive);
};

template <ListsItsState State>
State& state_in(const State& inside) {
    // Loading has the right to change it, and saving changes nothing.
    return const_cast<State&>(inside);
}

template <ListsItsState State>
State& state_in(const std::shared_ptr<State>& inside) {
    return *inside;
}

} // namespace detail

/// A classifier, a map or an agent.
template <class Object>
concept Saveable = requires(const Object& object) { detail::state_in(detail::Inside::of(object)); };

/// All of an object's state and settings, as bytes that are the same on every platform.
template <Saveable Object>
std::vector<std::byte> save(const Object& object) {
    auto& state = detail::state_in(detail::Inside::of(object));
    detail::Archive archive = detail::begin_save(state.save_kind, state.graph());
    state.transfer(archive);
    return detail::end_save(archive);
}

/// Replaces an object's state and settings. Its level must be the bake that the save was made on,
/// whichever doors have moved since. On an error the object is untouched.
template <Saveable Object>
Status load(Object& object, std::span<const std::byte> bytes) {
    auto& state = detail::state_in(detail::Inside::of(object));
    Result<detail::Archive> archive = detail::open_save(bytes, state.save_kind, state.graph());
    if (!archive) {
        return archive.error();
    }
    auto loaded = state;
    loaded.transfer(*archive);
    if (!archive->require(archive->is_at_end())) {
        return detail::damaged_save();
    }
    state = std::move(loaded);
    return {};
}

/// The level without its world, which is the game's to save.
template <GameWorld World>
std::vector<std::byte> save(const Level<World>& level) {
    return detail::LevelRecord::write(*detail::Inside::of(level));
}

/// Puts a level back as it was saved, keeping every id. Put the world back too.
template <GameWorld World>
Status load(Level<World>& level, std::span<const std::byte> bytes) {
    Result<detail::LevelRecord> record = detail::LevelRecord::read(bytes);
    return record ? record->restore(*detail::Inside::of(level)) : record.error();
}

/// Makes a level from a save without asking the world anything. Refresh whatever differs between
/// `world` and the world at the time of the save.
template <GameWorld World>
Result<Level<World>> load_level(World world, std::span<const std::byte> bytes) {
    Result<detail::LevelRecord> record = detail::LevelRecord::read(bytes);
    if (!record) {
        return record.error();
    }
    if ((record->config().frame.up == Axis::none) !=
        (detail::dimensions<typename World::Position> == 2)) {
        return Error{ErrorCode::other_level,
                     "one of the save and the world is 2D and the other 3D; bake this world"};
    }
    const auto graph = detail::make_graph(std::move(world), record->config());
    record->fill(*graph);
    return Level<World>{graph};
}

} // namespace skulk
