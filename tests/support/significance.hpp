#pragma once

// For tests of what holds only on average, at a significance level of 1 in 1,000.

#include <cmath>
#include <cstddef>
#include <span>

namespace skulk::test {

/// A normal variable is this many standard deviations above its mean once in 1,000.
inline constexpr double one_in_a_thousand = 3.09;

/// A paired z-test: by how many standard errors `first` is above `second`. It needs some dozens of
/// pairs.
inline double standard_errors_above(std::span<const double> first, std::span<const double> second) {
    const auto count = static_cast<double>(first.size());
    double sum = 0.0;
    double squares = 0.0;
    for (std::size_t index = 0; index < first.size(); ++index) {
        sum += first[index] - second[index];
        squares += std::pow(first[index] - second[index], 2.0);
    }
    const double variance = (squares - sum * sum / count) / (count - 1.0);
    return sum / std::sqrt(variance * count);
}

/// What chi-squared exceeds once in 1,000, by the Wilson-Hilferty approximation.
inline double chi_squared_limit(double degrees_of_freedom) {
    const double variance = 2.0 / (9.0 * degrees_of_freedom);
    return degrees_of_freedom *
           std::pow(1.0 - variance + one_in_a_thousand * std::sqrt(variance), 3.0);
}

} // namespace skulk::test
