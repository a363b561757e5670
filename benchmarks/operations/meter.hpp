#pragma once

#include "support/allocations.hpp"
#include "support/timing.hpp"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace skulk::bench {

/// What one operation cost on one level.
struct Reading {
    std::string operation;
    std::string world;
    std::string layout;
    /// About how many nodes the level has.
    std::uint32_t size = 0;

    std::uint32_t calls = 0;
    double seconds = 0.0;
    double worst_seconds = 0.0;
    std::uint64_t queries = 0;
    /// The most heap that the object and its calls held, beyond the level.
    std::int64_t peak_bytes = 0;
    /// The share of seekers' frames in which they had no goal.
    std::optional<double> idle_share = std::nullopt;

    double mean_seconds() const { return seconds / calls; }
    double mean_queries() const { return static_cast<double>(queries) / calls; }
};

/// Adding to it moves no reading.
using Readings = std::deque<Reading>;

/// Takes the readings of one level.
class Meter {
public:
    /// `label` names the world, the layout and the size.
    Meter(Readings& readings, Reading label) : m_readings{readings}, m_label{std::move(label)} {}

    std::uint64_t& queries() { return m_queries; }

    /// Leaves what is on the heap now out of later readings.
    void tare() { m_tare = test::heap_use().peak = test::heap_use().held; }

    Reading& open(std::string operation) {
        m_readings.push_back(m_label);
        m_readings.back().operation = std::move(operation);
        return m_readings.back();
    }

    template <std::invocable Call>
    void time(Reading& reading, Call call) {
        const std::uint64_t queries_before = m_queries;
        const double seconds = std::max(seconds_for(call) - m_clock_seconds, 0.0);
        ++reading.calls;
        reading.seconds += seconds;
        reading.worst_seconds = std::max(reading.worst_seconds, seconds);
        reading.queries += m_queries - queries_before;
        reading.peak_bytes = test::heap_use().peak - m_tare;
    }

    /// Times `call` up to `most` times, but stops early once that has taken long.
    template <std::invocable Call>
    void repeat(std::string operation, std::uint32_t most, Call call) {
        constexpr double patience = 0.2;
        for (Reading& reading = open(std::move(operation));
             reading.calls < most && reading.seconds < patience;) {
            time(reading, call);
        }
    }

    /// Runs a job in slices, for one reading of the slices and one of the whole.
    auto finish(const std::string& operation, auto start) {
        constexpr std::uint64_t slice = 5'000;
        Reading& whole = open(operation);
        Reading& slices = open(operation + ", a slice");
        std::optional<decltype(start())> job;
        time(slices, [&] { job.emplace(start()); });
        while (!job->is_done()) {
            time(slices, [&] { job->run(slice); });
        }
        whole.calls = 1;
        whole.seconds = whole.worst_seconds = slices.seconds;
        whole.queries = slices.queries;
        whole.peak_bytes = slices.peak_bytes;
        return job->finish();
    }

private:
    static double cost_of_clock() {
        std::vector<double> tries(1001);
        std::generate(tries.begin(), tries.end(), [] { return seconds_for([] {}); });
        return median(tries);
    }

    Readings& m_readings;
    Reading m_label;
    std::uint64_t m_queries = 0;
    std::int64_t m_tare = 0;
    double m_clock_seconds = cost_of_clock();
};

} // namespace skulk::bench
