#pragma once

#include "support/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace skulk::bench {

/// What a row must reach. `unit` follows each of its numbers.
struct Target {
    double bound = 0.0;
    std::string unit;
    bool is_floor = true;
    /// Whether the worst level must reach it, rather than the geometric mean.
    bool binds_every_level = false;

    Target on_every_level() const { return {bound, unit, is_floor, true}; }
    bool is_met_by(double value) const { return is_floor ? value >= bound : value <= bound; }

    std::string show(double value) const {
        return value < 1000.0 ? fmt::format("{:.3g}{}", value, unit)
                              : fmt::format("{:.0f}{}", value, unit);
    }
};

inline Target at_least(double bound, std::string unit = "x") {
    return {bound, std::move(unit), true, false};
}

inline Target at_most(double bound, std::string unit = "x") {
    return {bound, std::move(unit), false, false};
}

/// Counts the targets that a table shows as missed, for the program's exit status.
class Verdict {
public:
    /// The word for the table.
    std::string judge(bool is_reached) {
        m_missed += is_reached ? 0 : 1;
        return is_reached ? "yes" : "NO";
    }

    /// Throws if a target was missed.
    void enforce() const {
        if (m_missed > 0) {
            std::fflush(stdout);
            throw std::runtime_error{fmt::format("Targets missed: {}", m_missed)};
        }
    }

private:
    int m_missed = 0;
};

/// Results beside their targets, printed as Markdown.
class Table {
public:
    /// "Measured" is the geometric mean. A row without figures is left out.
    void add(std::string work, std::string against, const Figures& figures, const Target& target) {
        if (figures.is_empty()) {
            return;
        }
        const double mean = figures.geometric_mean();
        const Figure& worst = target.is_floor ? figures.lowest() : figures.highest();
        const bool is_reached = target.is_met_by(target.binds_every_level ? worst.value : mean);
        m_rows.push_back(
            {std::move(work), std::move(against), target.show(mean),
             fmt::format("{} {}", target.show(worst.value), worst.level),
             fmt::format("{} {}{}", target.is_floor ? ">=" : "<=", target.show(target.bound),
                         target.binds_every_level ? " each" : ""),
             m_verdict.judge(is_reached)});
    }

    /// A total over all levels.
    void add_count(std::string work, std::uint64_t count, std::uint64_t most) {
        m_rows.push_back({std::move(work), "", std::to_string(count), "",
                          fmt::format("<= {}", most), m_verdict.judge(count <= most)});
    }

    const Verdict& verdict() const { return m_verdict; }

    void print() const {
        std::array<std::size_t, column_count> widths{};
        Row rule;
        for (std::size_t column = 0; column < column_count; ++column) {
            for (const Row& row : m_rows) {
                widths.at(column) = std::max(widths.at(column), row.at(column).size());
            }
            rule.at(column).assign(widths.at(column), '-');
        }
        std::vector<Row> rows = m_rows;
        rows.insert(rows.begin() + 1, rule);
        for (const Row& row : rows) {
            for (std::size_t column = 0; column < column_count; ++column) {
                fmt::print("| {:<{}} ", row.at(column), widths.at(column));
            }
            fmt::print("|\n");
        }
    }

private:
    static constexpr std::size_t column_count = 6;
    using Row = std::array<std::string, column_count>;

    std::vector<Row> m_rows{Row{"Work", "Against", "Measured", "Worst level", "Target", "Reached"}};
    Verdict m_verdict;
};

} // namespace skulk::bench
