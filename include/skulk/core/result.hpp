#pragma once

#include <skulk/core/prologue.hpp>
#include <skulk/version.hpp>

#include <skulk/core/assert.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace skulk {

enum class ErrorCode : std::uint8_t {
    bad_value,    ///< A setting or argument is out of range or not a number.
    off_level,    ///< A position is far from every node, or is no place to start.
    unknown_id,   ///< The id was removed or never given out.
    over_limit,   ///< The work would pass a stated limit.
    bad_map,      ///< The text is not a map.
    not_a_save,   ///< The bytes were not written by `save`.
    cut_short,    ///< The end of the save is missing.
    damaged,      ///< The save has changed since it was written.
    newer_format, ///< A later release wrote the save.
    other_kind,   ///< The save holds another kind of object.
    other_level,  ///< The save belongs to another bake.
};

struct Error {
    ErrorCode code = ErrorCode::bad_value;
    /// Names the cause and the way out.
    std::string message;
};

/// Whether a call was carried out. It may be ignored: a refused call changes nothing.
class Status {
public:
    Status() = default;
    Status(Error error) : m_error{std::move(error)} {}

    explicit operator bool() const { return !m_error.has_value(); }

    const Error& error() const {
        SKULK_ASSERT(m_error.has_value(), "there is no error; test the result first");
        static const Error none;
        return m_error ? *m_error : none;
    }

    /// The error's message, or "" if there is none.
    const char* message() const { return m_error ? m_error->message.c_str() : ""; }

private:
    std::optional<Error> m_error;
};

/// A value, or the reason why there is none. Test it before using the value.
template <class Value>
class [[nodiscard]] Result {
public:
    Result(Value value) : m_value{std::move(value)} {}
    Result(Error error) : m_status{std::move(error)} {}

    bool has_value() const { return m_value.has_value(); }
    explicit operator bool() const { return has_value(); }
    const Error& error() const { return m_status.error(); }
    const Status& status() const { return m_status; }

    Value& operator*() & { return value_of(*this); }
    const Value& operator*() const& { return value_of(*this); }
    Value operator*() && { return std::move(value_of(*this)); }
    Value* operator->() { return &value_of(*this); }
    const Value* operator->() const { return &value_of(*this); }

private:
    static auto& value_of(auto& self) {
        SKULK_ASSERT(self.has_value(), self.m_status.message());
        return *self.m_value;
    }

    std::optional<Value> m_value;
    Status m_status;
};

} // namespace skulk

#include <skulk/core/epilogue.hpp>
