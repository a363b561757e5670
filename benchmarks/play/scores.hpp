#pragma once

#include "support/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace skulk::bench::games {

/// A line of the Play table.
struct Row {
    std::string what;
    std::string against;
    /// Nothing for a line that only gives detail.
    std::optional<Target> target = std::nullopt;
};

/// One game, played by both sides from the same seed.
struct Pair {
    Row row;
    double ours = 0.0;
    double theirs = 0.0;
    /// Games on different scales, such as against different seekers, get a ratio each.
    int group = 0;
};

/// The geometric mean of some ratios of means, and its 95% interval by the delta method.
class Ratio {
public:
    void add(std::span<const Pair> pairs) {
        double ours = 0.0;
        double theirs = 0.0;
        for (const Pair& pair : pairs) {
            ours += pair.ours;
            theirs += pair.theirs;
        }
        const auto games = static_cast<double>(pairs.size());
        for (const Pair& pair : pairs) {
            m_variance +=
                std::pow(pair.ours / ours - pair.theirs / theirs, 2.0) * games / (games - 1.0);
        }
        m_logs += std::log(ours / theirs);
        m_freedom += games - 1.0;
        m_count += 1.0;
    }

    double value() const { return std::exp(m_logs / m_count); }

    std::string show() const {
        if (m_count == 0.0) {
            return "";
        }
        if (!std::isfinite(m_variance)) {
            return fmt::format("{:.3f}", value());
        }
        const double student_t = 1.96 + 2.6 / m_freedom;
        const double factor = std::exp(student_t * std::sqrt(m_variance) / m_count);
        return fmt::format("{:.3f} ({:.2f}-{:.2f})", value(), value() / factor, value() * factor);
    }

private:
    double m_logs = 0.0;
    double m_variance = 0.0;
    double m_freedom = 0.0;
    double m_count = 0.0;
};

/// Every game's result. Levels are numbered by size, and the even ones are the tuning half.
class Scores {
public:
    explicit Scores(std::vector<std::string> level_names) : m_names{std::move(level_names)} {}

    void add(std::size_t level, const Pair& pair) {
        auto line = std::find_if(m_lines.begin(), m_lines.end(), [&](const Line& known) {
            return known.row.what == pair.row.what && known.row.against == pair.row.against;
        });
        if (line == m_lines.end()) {
            line = m_lines.insert(line, {pair.row, {}});
        }
        line->games[{level, pair.group}].push_back(pair);
    }

    /// As Markdown.
    [[nodiscard]] Verdict print(bool shows_levels) const {
        Verdict verdict;
        print_line({"Default strategy", "Against", "All levels", "Tuning half", "Held-out half",
                    "Worst level", "Target", "Reached"});
        print_line({"-", "-", "-", "-", "-", "-", "-", "-"});
        for (const Line& line : m_lines) {
            print_line(cells_of(line, verdict));
            if (shows_levels) {
                for (const auto& [level, ratio] : by_level(line)) {
                    print_line({"", m_names[level], ratio.show()});
                }
            }
        }
        return verdict;
    }

private:
    struct Line {
        Row row;
        /// By level and group.
        std::map<std::pair<std::size_t, int>, std::vector<Pair>> games;
    };

    static void print_line(std::vector<std::string> cells) {
        constexpr std::array widths{42, 28, 17, 17, 17, 27, 12, 7};
        cells.resize(widths.size());
        for (std::size_t column = 0; column < widths.size(); ++column) {
            fmt::print("| {:<{}} ", cells[column], widths.at(column));
        }
        fmt::print("|\n");
    }

    static std::map<std::size_t, Ratio> by_level(const Line& line) {
        std::map<std::size_t, Ratio> ratios;
        for (const auto& [key, pairs] : line.games) {
            ratios[key.first].add(pairs);
        }
        return ratios;
    }

    std::vector<std::string> cells_of(const Line& line, Verdict& verdict) const {
        Ratio all;
        std::array<Ratio, 2> halves;
        for (const auto& [key, pairs] : line.games) {
            all.add(pairs);
            halves.at(key.first % 2).add(pairs);
        }
        std::vector<std::string> cells{line.row.what, line.row.against, all.show(),
                                       halves[0].show(), halves[1].show()};
        if (const std::optional<Target>& target = line.row.target) {
            Figures levels;
            for (const auto& [level, ratio] : by_level(line)) {
                levels.add(m_names[level], ratio.value());
            }
            const Figure& worst = target->is_floor ? levels.lowest() : levels.highest();
            const double judged = target->binds_every_level ? worst.value : all.value();
            cells.insert(cells.end(),
                         {fmt::format("{:.2f} {}", worst.value, worst.level),
                          fmt::format("{} {:.2f}{}", target->is_floor ? ">=" : "<=", target->bound,
                                      target->binds_every_level ? " each" : ""),
                          verdict.judge(target->is_met_by(judged))});
        }
        return cells;
    }

    std::vector<std::string> m_names;
    std::vector<Line> m_lines;
};

} // namespace skulk::bench::games
