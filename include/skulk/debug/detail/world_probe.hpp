#pragma once

#include <skulk/core/budget.hpp>
#include <skulk/core/geometry.hpp>
#include <skulk/debug/world_fault.hpp>
#include <skulk/level/detail/graph/graph.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace skulk::detail {

/// Questions a level's world and keeps what is found. Once its allowance is spent it asks nothing
/// more, makes its answers up, and takes no findings.
class WorldProbe {
public:
    explicit WorldProbe(const Graph& graph) : m_graph{graph} {}

    const Graph& graph() const { return m_graph; }
    const WorldReport<Point>& report() const { return m_report; }
    std::string describe(const Point& point) const { return m_graph.frame().describe(point); }

    /// Allows queries until there have been `total` in all.
    void allow(std::uint64_t total) {
        m_budget.allow(total - m_budget.allowed());
        m_is_spent = false;
    }

    bool is_spent() const { return m_is_spent; }
    bool can_walk() const { return m_graph.world().can_walk(); }
    bool is_symmetric() const { return m_graph.world().is_symmetric(); }

    bool collides(const Point& feet) { return !pay(1) || m_graph.world().collides(feet); }
    bool sees(const Point& from, const Point& to) {
        return pay(1) && m_graph.world().sees(from, to);
    }

    bool sees_crouched(const Point& from, const Point& to) {
        return pay(1) && m_graph.world().sees_crouched(from, to);
    }

    std::optional<Point> walk(const Point& from, const Point& toward) {
        return pay(1) ? m_graph.world().walk(from, toward) : std::nullopt;
    }

    void sees_each(const Point& from, std::span<const Point> points,
                   std::span<const NodeId> targets, std::span<bool> seen) {
        if (pay(targets.size())) {
            m_graph.world().sees_each(from, points, targets, seen);
        }
    }

    /// One cause shows many times over, so a finding close to a like one is dropped.
    void note(WorldFault fault, const Point& from, const Point& to, std::string message) {
        int alike = 0;
        for (const WorldFinding<Point>& known : m_report.findings) {
            if (known.fault == fault &&
                (++alike == 4 || glm::distance(known.from, from) < 2.0 * m_graph.spacing())) {
                return;
            }
        }
        if (!m_is_spent) {
            m_report.findings.push_back({fault, from, to, std::move(message)});
        }
    }

private:
    bool pay(std::uint64_t queries) {
        m_is_spent = m_is_spent || queries > m_budget.left();
        m_report.queries += m_budget.take(m_is_spent ? 0 : queries);
        return !m_is_spent;
    }

    const Graph& m_graph;
    WorldReport<Point> m_report;
    Budget m_budget;
    bool m_is_spent = false;
};

} // namespace skulk::detail
