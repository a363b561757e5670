#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <ctime>
#include <vector>

namespace skulk::bench {

/// The CPU time of this thread, which other programs disturb far less than the wall clock.
inline double cpu_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// Reading the clock takes up to a microsecond, so time a hundred microseconds of work or more.
template <std::invocable Work>
double seconds_for(Work&& work) {
    const double start = cpu_seconds();
    work();
    return cpu_seconds() - start;
}

inline double median(std::vector<double> values) {
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

/// The seconds that each side took.
struct Race {
    double ours = 0.0;
    double theirs = 0.0;

    double speedup() const { return theirs / ours; }
};

/// Runs the two sides by turns, so that both meet the same machine. One turn each warms them up.
/// Gives the median turn of each.
template <std::invocable Ours, std::invocable Theirs>
Race race(Ours ours, Theirs theirs, int turns = 5) {
    std::vector<double> our_times;
    std::vector<double> their_times;
    ours();
    theirs();
    for (int turn = 0; turn < turns; ++turn) {
        our_times.push_back(seconds_for(ours));
        their_times.push_back(seconds_for(theirs));
    }
    return {median(our_times), median(their_times)};
}

/// The same for turns that differ: calls each side with each leg from 0 to `legs`, and gives the
/// totals. Leg 0 only warms them up.
template <std::invocable<std::size_t> Ours, std::invocable<std::size_t> Theirs>
Race relay(Ours ours, Theirs theirs, std::size_t legs) {
    Race total;
    ours(0);
    theirs(0);
    for (std::size_t leg = 1; leg <= legs; ++leg) {
        total.ours += seconds_for([&] { ours(leg); });
        total.theirs += seconds_for([&] { theirs(leg); });
    }
    return total;
}

} // namespace skulk::bench
