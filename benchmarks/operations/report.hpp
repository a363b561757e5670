#pragma once

#include "operations/meter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace skulk::bench {

inline std::string show_seconds(double seconds) {
    if (seconds < 0.9995e-3) {
        return fmt::format("{:.{}f} µs", seconds * 1e6, seconds < 1e-5 ? 1 : 0);
    }
    return seconds < 0.9995 ? fmt::format("{:.{}f} ms", seconds * 1e3, seconds < 1e-2 ? 1 : 0)
                            : fmt::format("{:.1f} s", seconds);
}

/// The values of a field, each once, in the order that they come.
template <class Field>
std::vector<Field> each(const Readings& readings, Field Reading::* field) {
    std::vector<Field> values;
    for (const Reading& reading : readings) {
        if (std::find(values.begin(), values.end(), reading.*field) == values.end()) {
            values.push_back(reading.*field);
        }
    }
    return values;
}

template <class Field>
Readings with(Readings readings, Field Reading::* field, const Field& value) {
    std::erase_if(readings, [&](const Reading& reading) { return reading.*field != value; });
    return readings;
}

const Reading& highest(const Readings& readings, auto measure) {
    return *std::ranges::max_element(readings, {}, measure);
}

inline void print_row(const Readings& row, const std::vector<std::uint32_t>& sizes) {
    fmt::print("| {} ", row.front().operation);
    for (const std::uint32_t size : sizes) {
        const Readings cell = with(row, &Reading::size, size);
        fmt::print("| {} ", show_seconds(highest(cell, &Reading::mean_seconds).mean_seconds()));
        if (cell.front().calls > 1) {
            fmt::print("/ {} ", show_seconds(highest(cell, &Reading::worst_seconds).worst_seconds));
        }
    }
    const Readings last = with(row, &Reading::size, sizes.back());
    const auto idle = highest(last, &Reading::idle_share).idle_share;
    fmt::print("| {} | {:.0f} | {:.1f} | {} |\n", highest(last, &Reading::mean_seconds).layout,
               highest(last, &Reading::mean_queries).mean_queries(),
               static_cast<double>(highest(last, &Reading::peak_bytes).peak_bytes) / 1e6,
               idle ? fmt::format("{:.0f}%", *idle * 100.0) : "");
}

/// A table for each world. Every figure is the highest of any layout.
inline void print_tables(const Readings& readings) {
    for (const std::string& world : each(readings, &Reading::world)) {
        const Readings table = with(readings, &Reading::world, world);
        const std::vector<std::uint32_t> sizes = each(table, &Reading::size);
        std::string rule = "|---|---|---|---|---|";
        fmt::print("\n| World: {}; mean / worst ", world);
        for (const std::uint32_t size : sizes) {
            fmt::print("| {} nodes ", size);
            rule += "---|";
        }
        fmt::print("| Slowest on | Queries | Peak MB | No goal |\n{}\n", rule);
        for (const std::string& operation : each(table, &Reading::operation)) {
            print_row(with(table, &Reading::operation, operation), sizes);
        }
    }
    fmt::print("\nThe last four columns are for the last size.\n");
}

/// Every reading, with tabs between the fields.
inline void print_readings(const Readings& readings) {
    fmt::print("world\tlayout\tsize\toperation\tmean_us\tworst_us\tqueries\tpeak_bytes\tno_goal\n");
    for (const Reading& it : readings) {
        fmt::print("{}\t{}\t{}\t{}\t{:.2f}\t{:.2f}\t{:.1f}\t{}\t{:.3f}\n", it.world, it.layout,
                   it.size, it.operation, it.mean_seconds() * 1e6, it.worst_seconds * 1e6,
                   it.mean_queries(), it.peak_bytes, it.idle_share.value_or(0.0));
    }
}

} // namespace skulk::bench
