#pragma once

#include <skulk/core/ids.hpp>
#include <skulk/core/numbers.hpp>
#include <skulk/core/result.hpp>

#include <string>
#include <type_traits>

namespace skulk {
namespace detail {

/// The range of every length, speed and duration that must be above 0.
inline constexpr float least_measure = 1e-6F;
inline constexpr float greatest_measure = 1e9F;

/// Brings values into range, and remembers the first one that was out of it.
class Ranges {
public:
    template <class Number>
        requires std::is_arithmetic_v<Number>
    void within(const char* name, Number& value, std::type_identity_t<Number> low,
                std::type_identity_t<Number> high) {
        const auto given = static_cast<double>(value);
        if (!is_between(given, static_cast<double>(low), static_cast<double>(high))) {
            refuse(name, given, static_cast<double>(low), static_cast<double>(high));
            value = is_finite(given) && value > high ? high : low;
        }
    }

    void positive(const char* name, float& value) {
        within(name, value, least_measure, greatest_measure);
    }

    void not_negative(const char* name, float& value) {
        within(name, value, 0.0F, greatest_measure);
    }

    template <class Enum>
        requires std::is_enum_v<Enum>
    void one_of(const char* name, Enum& value, Enum last) {
        auto number = index_of(value);
        within(name, number, 0, index_of(last));
        value = Enum{number};
    }

    const Status& status() const { return m_status; }

private:
    void refuse(const char* name, double value, double low, double high) {
        if (m_status) {
            m_status = Error{ErrorCode::bad_value, std::string{name} + " is " + to_text(value) +
                                                       "; give a number from " + to_text(low) +
                                                       " to " + to_text(high)};
        }
    }

    Status m_status;
};

/// A struct whose ranges are listed by an overload of `detail::limit`.
template <class Settings>
concept HasRanges = requires(Ranges& ranges, Settings& settings) { limit(ranges, settings); };

/// What a constructor does with its settings.
template <HasRanges Settings>
Settings brought_into_range(Settings settings) {
    Ranges ranges;
    limit(ranges, settings);
    SKULK_ASSERT(static_cast<bool>(ranges.status()), ranges.status().message());
    return settings;
}

} // namespace detail

/// Names the first setting that is out of range.
template <detail::HasRanges Settings>
Status validate(Settings settings) {
    detail::Ranges ranges;
    limit(ranges, settings);
    return ranges.status();
}

} // namespace skulk
