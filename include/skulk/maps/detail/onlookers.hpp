#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/locate.hpp>
#include <skulk/maps/detail/gaze.hpp>
#include <skulk/maps/detail/view.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

/// Lookers that give no name. Each look takes up the gaze that was last used closest to it, so that
/// one looker is never credited with what the world showed another.
class Onlookers {
public:
    /// Calls `on_seen(patches)`, unless the view is refused.
    template <std::invocable<Patches> OnSeen>
    Status look(const Graph& graph, const View& view, Time now, bool trusts_bake, OnSeen on_seen) {
        if (Status sound = inspect(graph, view); !sound) {
            return sound;
        }
        // Baked sight leaves nothing to remember, so one gaze serves all.
        const std::size_t known = trusts_bake ? 0 : find_gaze(graph, view, now);
        const std::optional<NodeId> node =
            locate(graph, view.feet,
                   known < m_gazes.size() ? m_gazes[known].footing() : std::nullopt, !trusts_bake);
        if (!node) {
            return graph.frame().off_level("the looker at", view.feet);
        }
        const std::size_t slot = known < m_gazes.size() ? known : spare_gaze(now);
        m_next = static_cast<std::uint32_t>(slot + 1);
        on_seen(m_gazes[slot].look(graph, view, *node, now, trusts_bake));
        return {};
    }

    void forget() {
        for (Gaze& gaze : m_gazes) {
            gaze.forget();
        }
    }

    void transfer(auto& archive) { archive(m_gazes, m_next); }

private:
    /// With more lookers than this in one frame, the rest cost more rays.
    static constexpr std::size_t most_gazes = 1024;

    /// Past the end if none is close enough.
    std::size_t find_gaze(const Graph& graph, const View& view, Time now) const {
        const double step = graph.spacing() * graph.spacing();
        std::size_t best = m_gazes.size();
        double best_gap = 2.25 * step;
        // Games mostly look in the same order every frame, so the first try is mostly right.
        for (std::size_t tried = 0, slot = m_next; tried < m_gazes.size(); ++tried, ++slot) {
            slot = slot < m_gazes.size() ? slot : 0;
            const Gaze& gaze = m_gazes[slot];
            if (!gaze.footing()) {
                continue;
            }
            const double gap = length_squared(gaze.footing()->point - view.feet);
            if (gap < best_gap && (gaze.last_used() != now || gaze.is_repeating(view))) {
                best = slot;
                best_gap = gap;
                if (gap < step / 64.0) {
                    break;
                }
            }
        }
        return best;
    }

    std::size_t spare_gaze(Time now) {
        std::size_t oldest = 0;
        for (std::size_t slot = 0; slot < m_gazes.size(); ++slot) {
            if (!m_gazes[slot].footing()) {
                return slot;
            }
            oldest = m_gazes[slot].last_used() < m_gazes[oldest].last_used() ? slot : oldest;
        }
        const bool is_all_in_use =
            m_gazes.empty() || now - m_gazes[oldest].last_used() < one_second;
        if (is_all_in_use && m_gazes.size() < most_gazes) {
            m_gazes.emplace_back();
            return m_gazes.size() - 1;
        }
        m_gazes[oldest].forget();
        return oldest;
    }

    std::vector<Gaze> m_gazes;
    std::uint32_t m_next = 0;
};

} // namespace skulk::detail
