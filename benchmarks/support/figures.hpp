#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace skulk::bench {

/// A figure, and the level that it was taken on.
struct Figure {
    std::string level;
    double value = 0.0;
};

/// One figure for each level. All but `add` and `is_empty` need at least one.
class Figures {
public:
    void add(std::string level, double value) { m_all.push_back({std::move(level), value}); }

    bool is_empty() const { return m_all.empty(); }
    std::span<const Figure> all() const { return m_all; }
    const Figure& lowest() const { return *std::min_element(m_all.begin(), m_all.end(), is_lower); }
    const Figure& highest() const {
        return *std::max_element(m_all.begin(), m_all.end(), is_lower);
    }

    double geometric_mean() const {
        double sum = 0.0;
        for (const Figure& figure : m_all) {
            sum += std::log(figure.value);
        }
        return std::exp(sum / count());
    }

private:
    static bool is_lower(const Figure& first, const Figure& second) {
        return first.value < second.value;
    }

    double count() const { return static_cast<double>(m_all.size()); }

    std::vector<Figure> m_all;
};

} // namespace skulk::bench
