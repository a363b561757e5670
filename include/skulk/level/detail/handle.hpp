#pragma once

// The one boundary. A public class is a template over the game's world, and holds a handle to a
// core that is not. It converts positions, and calls the functions of its feature's `_api.hpp`.
// Their definitions, in `_api_impl.hpp`, are all that needs to see the core itself.

#include <skulk/core/assert.hpp>
#include <skulk/world/axes.hpp>

#include <memory>
#include <utility>

/// Marks a definition of the boundary, which is in every unit or only in the one with impl.hpp.
#ifdef SKULK_SEPARATE_COMPILATION
#define SKULK_BOUNDARY
#else
#define SKULK_BOUNDARY inline
#endif

namespace skulk::detail {

/// Whether `save` and `load` take a core.
template <class Core>
inline constexpr bool is_saved = false;

namespace api {

template <class Core>
std::shared_ptr<Core> clone(const Core& core);

} // namespace api

/// Copies share the core. Moving copies too, so it is never empty.
template <class Core, WorldPosition Position>
class SharedHandle : public Axes<Position> {
public:
    SharedHandle(std::shared_ptr<Core> core, Axes<Position> axes)
        : Axes<Position>{axes}, m_core{std::move(core)} {}
    SharedHandle(const SharedHandle&) = default;
    SharedHandle& operator=(const SharedHandle&) = default;

    Core& operator*() const { return *m_core; }
    const std::shared_ptr<Core>& share() const { return m_core; }

private:
    std::shared_ptr<Core> m_core;
};

/// A copy has a core of its own. Only a job, or a part of the same object, may share in it.
template <class Core, WorldPosition Position>
class OwningHandle : public Axes<Position> {
public:
    OwningHandle(std::shared_ptr<Core> core, Axes<Position> axes)
        : Axes<Position>{axes}, m_core{std::move(core)} {}
    OwningHandle(const OwningHandle& other) : OwningHandle{api::clone(*other), other} {}
    OwningHandle(OwningHandle&&) noexcept = default;
    OwningHandle& operator=(OwningHandle&&) noexcept = default;
    OwningHandle& operator=(const OwningHandle& other) {
        *this = OwningHandle{other};
        return *this;
    }

    Core& operator*() { return *share(); }
    const Core& operator*() const { return *share(); }

    const std::shared_ptr<Core>& share() const {
        SKULK_ASSERT(m_core != nullptr, "the object was moved from; assign to it first");
        return m_core;
    }

private:
    std::shared_ptr<Core> m_core;
};

/// The friend of every public class.
struct HandleAccess {
    template <class Object>
    static auto of(Object& object) -> decltype((object.m_core)) {
        return object.m_core;
    }

    template <class Object, class Handle>
    static Object make(Handle&& handle) {
        return Object{std::forward<Handle>(handle)};
    }
};

template <class Object>
auto handle_of(Object& object) -> decltype(HandleAccess::of(object)) {
    return HandleAccess::of(object);
}

template <class Object>
auto core_of(Object& object) -> decltype(*handle_of(object)) {
    return *handle_of(object);
}

} // namespace skulk::detail
