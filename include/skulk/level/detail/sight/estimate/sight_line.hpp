#pragma once

// Context modelling, as an image coder does it: the clues to a pair are the answers for the shorter
// pairs that lie along almost the same line, and whether that line can be walked.

#include <skulk/level/detail/sight/estimate/sight_model.hpp>
#include <skulk/level/detail/sight/estimate/sight_sheet.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>

namespace skulk::detail {

/// The straight line over the lattice between a pair.
class SightLine {
public:
    SightLine(const SightSheet& sheet, SightSheet::Pair pair) : m_sheet{sheet}, m_pair{pair} {
        const int x = sheet.column(pair.target).x - sheet.column(pair.eye).x;
        const int y = sheet.column(pair.target).y - sheet.column(pair.eye).y;
        const Way across = SightSheet::way(x < 0 ? -1 : 1, 0);
        const Way along = SightSheet::way(0, y < 0 ? -1 : 1);
        const bool is_wide = std::abs(x) >= std::abs(y);
        m_ahead = is_wide ? across : along;
        m_aside = is_wide ? along : across;
        m_diagonal = across + along - SightSheet::way(0, 0);
        m_run = (std::max)({std::abs(x), std::abs(y), 1});
        m_rise = (std::min)(std::abs(x), std::abs(y));
    }

    /// Each kind of clue has its own run of weights. Those about one end serve for the other too.
    SightModel::Clues clues(bool is_across_storeys) const {
        constexpr std::size_t first_of_steps = 3 * 2 * 4;
        constexpr std::size_t first_of_gaps = first_of_steps + 9 * 9 * 2;
        constexpr std::size_t first_of_brackets = first_of_gaps + 9 * 5 * 5;
        static_assert(first_of_brackets + 9 * 9 == SightModel::weight_count);

        const std::size_t ground = 2 * walk() + std::size_t{is_across_storeys};
        const End eye = from_end<true>();
        const End target = from_end<false>();
        return {4 * ground + grade(m_run, std::array{3, 6, 12}),
                first_of_steps + 2 * (9 * eye.steps + target.steps) +
                    std::size_t{2 * m_rise >= m_run},
                first_of_gaps + 25 * eye.bracket + eye.gaps,
                first_of_gaps + 25 * target.bracket + target.gaps,
                first_of_brackets + 9 * eye.bracket + eye.steps,
                first_of_brackets + 9 * target.bracket + target.steps};
    }

private:
    using Site = SightSheet::Site;
    using Way = SightSheet::Way;

    /// What the lines that are shorter at one end say.
    struct End {
        /// The answers one step ahead and one diagonal step on. Below 9.
        std::size_t steps;
        /// The answers at the least angle to this line on each side. Below 9.
        std::size_t bracket;
        /// Grades of those two angles. Below 25.
        std::size_t gaps;
    };

    /// A shorter line, and how far it passes from this one's end, in 64ths of a spacing.
    struct Nearby {
        std::size_t answer = SightSheet::unknown;
        int gap = 128;
    };

    /// How many of some limits a value reaches.
    static std::size_t grade(int value, const auto& limits) {
        std::size_t count = 0;
        for (const int limit : limits) {
            count += std::size_t{value >= limit};
        }
        return count;
    }

    /// 0 if links do not lead along the whole line, 1 if to the target, 2 if to another floor.
    std::size_t walk() const {
        Site at = m_pair.eye;
        // Negative when the line crosses into the next column before the next row.
        int lead = m_rise - m_run;
        for (int left = m_run + m_rise; left > 0;) {
            const int ahead = int{lead <= 0};
            const int aside = int{lead >= 0};
            const Way straight = lead < 0 ? m_ahead : m_aside;
            at = m_sheet.next(at, lead == 0 ? m_diagonal : straight);
            if (at == m_sheet.nowhere()) {
                return 0;
            }
            lead += 2 * (ahead * m_rise - aside * m_run);
            left -= ahead + aside;
        }
        return at == m_pair.target ? 1 : 2;
    }

    template <bool IsEye>
    End from_end() const {
        constexpr int most_steps = 4;
        constexpr std::array gap_limits{1, 10, 20, 40};
        const auto next = [&](Site at, Way way) { return m_sheet.next(at, IsEye ? way : 8 - way); };
        const auto answer = [&](Site end) -> std::size_t {
            return m_sheet.answer({IsEye ? end : m_pair.eye, IsEye ? m_pair.target : end});
        };
        Site at = IsEye ? m_pair.eye : m_pair.target;
        const std::size_t steps = 3 * answer(next(at, m_ahead)) + answer(next(at, m_diagonal));

        Nearby short_of;
        Nearby beyond;
        // How far the line passes to the side of `at`, in `m_run`ths of a spacing.
        int miss = 0;
        for (int left = m_run - 1; left >= (std::max)(m_run - most_steps, 1); --left) {
            const auto offer = [&](Nearby& best, Site end, int distance) {
                if (64 * distance < best.gap * left && answer(end) != SightSheet::unknown) {
                    best = {answer(end), 64 * distance / left};
                }
            };
            miss += m_rise;
            at = next(at, miss >= m_run ? m_diagonal : m_ahead);
            miss -= miss >= m_run ? m_run : 0;
            offer(short_of, at, miss);
            miss == 0 ? offer(beyond, at, 0) : offer(beyond, next(at, m_aside), m_run - miss);
        }
        return {steps, 3 * short_of.answer + beyond.answer,
                5 * grade(short_of.gap, gap_limits) + grade(beyond.gap, gap_limits)};
    }

    const SightSheet& m_sheet;
    SightSheet::Pair m_pair;
    /// From the eye, the line goes `m_run` steps ahead and `m_rise` aside, which is no more.
    Way m_ahead;
    Way m_aside;
    Way m_diagonal;
    int m_run;
    int m_rise;
};

} // namespace skulk::detail
