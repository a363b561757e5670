#pragma once

// Online logistic regression with selective sampling, in whole numbers. Each clue to a pair's sight
// has a weight, and their sum is the log of the odds that the pair is in sight. A ray is cast only
// where those odds are short, or as an audit, and each ray corrects the weights.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace skulk::detail {

class SightModel {
public:
    static constexpr std::size_t weight_count = 492;

    /// What is known of one pair, as places among the weights.
    using Clues = std::array<std::size_t, 6>;

    /// Above 0 for a pair that is more likely seen than hidden.
    int log_odds(const Clues& clues) const {
        int sum = 0;
        for (const std::size_t clue : clues) {
            sum += m_weights[clue];
        }
        return sum;
    }

    /// The surer a guess, the more seldom it is audited.
    bool wants_ray(int log_odds) {
        const int margin = std::abs(log_odds) - sure;
        if (margin < 0) {
            return true;
        }
        const auto grade = static_cast<std::size_t>((std::min)(margin / grade_width, 5));
        return ++m_guesses[grade] % (guesses_per_audit << grade) == 0;
    }

    void learn(const Clues& clues, bool is_seen) {
        const int odds = is_seen ? log_odds(clues) : -log_odds(clues);
        const int step = odds < 0 ? learning_rate - share_against(-odds) : share_against(odds);
        for (const std::size_t clue : clues) {
            m_weights[clue] += is_seen ? step : -step;
        }
    }

private:
    /// What doubles the odds.
    static constexpr int bit = 4096;
    /// Odds of about 30 to 1.
    static constexpr int sure = 20'000;
    /// Audits halve with each grade beyond that.
    static constexpr int grade_width = 5900;
    static constexpr std::uint32_t guesses_per_audit = 8;
    static constexpr int learning_rate = 900;

    /// `learning_rate / (1 + 2 ^ (log_odds / bit))`, with straight lines between powers of two.
    static int share_against(int log_odds) {
        const int odds = (bit + log_odds % bit) << (std::min)(log_odds / bit, 16);
        return learning_rate * bit / (bit + odds);
    }

    std::array<int, weight_count> m_weights{};
    std::array<std::uint32_t, 6> m_guesses{};
};

} // namespace skulk::detail
