#pragma once

#include <concepts>
#include <type_traits>

namespace skulk::detail {

template <class Signature>
class FunctionRef;

/// Lends a game's callback to a core for the length of one call, as C++26's `std::function_ref`.
template <class Value, class... Arguments>
class FunctionRef<Value(Arguments...)> {
public:
    template <std::invocable<Arguments...> Function>
        requires(!std::same_as<Function, FunctionRef>)
    FunctionRef(const Function& function)
        : m_function{&function}, m_call{[](const void* called, Arguments... arguments) {
              return static_cast<Value>((*static_cast<const Function*>(called))(arguments...));
          }} {}

    Value operator()(Arguments... arguments) const { return m_call(m_function, arguments...); }

private:
    const void* m_function;
    Value (*m_call)(const void*, Arguments...);
};

} // namespace skulk::detail
