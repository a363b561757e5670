#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/result.hpp>
#include <skulk/level/detail/graph/snap.hpp>
#include <skulk/maps/detail/perception/sight_cache.hpp>
#include <skulk/maps/detail/perception/view.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace skulk::detail {

/// Lookers that give no name. Each look takes up the cache that was last used closest to it, so
/// that one looker is never credited with what the world showed another.
class LookerPool {
public:
    /// Calls `on_seen(patches)`, unless the view is refused or is from a sealed room.
    template <std::invocable<Patches> OnSeen>
    Status look(const Graph& graph, const View& view, Time now, bool trusts_bake, OnSeen on_seen) {
        if (Status sound = inspect(graph, view); !sound) {
            return sound;
        }
        trusts_bake = may_trust_bake(graph, trusts_bake);
        // Baked sight leaves nothing to remember, so one cache serves all.
        const std::size_t known = trusts_bake ? 0 : find_cache(graph, view, now);
        const std::optional<Snap> eye = m_snapper.snap(
            graph, view.feet, known < m_caches.size() ? m_caches[known].location() : std::nullopt,
            !trusts_bake);
        if (!eye) {
            return graph.frame().off_level("the looker at", view.feet);
        }
        if (eye->is_sealed) {
            return {};
        }
        const std::size_t slot = known < m_caches.size() ? known : spare_cache(now);
        m_next = static_cast<std::uint32_t>(slot + 1);
        on_seen(m_caches[slot].look(graph, view, eye->node, now, trusts_bake));
        return {};
    }

    void follow_level(const Graph& graph) {
        for (SightCache& cache : m_caches) {
            cache.follow_level(graph);
        }
    }

    void forget() {
        for (SightCache& cache : m_caches) {
            cache.forget();
        }
    }

    void transfer(auto& archive) { archive(m_caches, m_next); }

private:
    /// With more lookers than this in one frame, the rest cost more rays.
    static constexpr std::size_t most_caches = 1024;

    /// Past the end if none is close enough.
    std::size_t find_cache(const Graph& graph, const View& view, Time now) const {
        const double step = graph.spacing() * graph.spacing();
        std::size_t best = m_caches.size();
        double best_gap = 2.25 * step;
        // Games mostly look in the same order every frame, so the first try is mostly right.
        for (std::size_t tried = 0, slot = m_next; tried < m_caches.size(); ++tried, ++slot) {
            slot = slot < m_caches.size() ? slot : 0;
            const SightCache& cache = m_caches[slot];
            if (!cache.location()) {
                continue;
            }
            const double gap = length_squared(cache.location()->point - view.feet);
            if (gap < best_gap && (cache.last_used() != now || cache.is_repeating(view))) {
                best = slot;
                best_gap = gap;
                if (gap < step / 64.0) {
                    break;
                }
            }
        }
        return best;
    }

    std::size_t spare_cache(Time now) {
        std::size_t oldest = 0;
        for (std::size_t slot = 0; slot < m_caches.size(); ++slot) {
            if (!m_caches[slot].location()) {
                return slot;
            }
            oldest = m_caches[slot].last_used() < m_caches[oldest].last_used() ? slot : oldest;
        }
        const bool is_all_in_use =
            m_caches.empty() || now - m_caches[oldest].last_used() < one_second;
        if (is_all_in_use && m_caches.size() < most_caches) {
            m_caches.emplace_back();
            return m_caches.size() - 1;
        }
        m_caches[oldest].forget();
        return oldest;
    }

    std::vector<SightCache> m_caches;
    std::uint32_t m_next = 0;
    Snapper m_snapper;
};

} // namespace skulk::detail
