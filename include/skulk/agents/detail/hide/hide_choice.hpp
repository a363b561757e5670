#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/hide/hide_brief.hpp>
#include <skulk/agents/detail/hide/hide_judge.hpp>
#include <skulk/agents/detail/hide/hide_memory.hpp>
#include <skulk/agents/detail/hide/smart_judge.hpp>
#include <skulk/agents/detail/spots/shortlist.hpp>
#include <skulk/core/job.hpp>
#include <skulk/level/detail/path/graph_search.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace skulk::detail {

/// One pass over the level: measures the hider's reach, lets the strategy study the ground, and
/// takes the best node where the seeker would not see it crouch.
class HideAttempt {
public:
    HideAttempt(const HideMemory& memory, const HideBrief& brief, std::uint64_t seed)
        : m_brief{brief}, m_judge{judge_for(memory, brief, seed)},
          m_revision{memory.graph().revision()}, m_node_count{memory.graph().node_count()} {
        const Graph& graph = memory.graph();
        m_reach.begin(graph, brief.traveller);
        m_reach.seed(brief.hider.node);
        m_in_sight.grow(m_node_count);
        for (const Patch patch : graph.sight(brief.seeker.node)) {
            m_in_sight[patch.block()] = patch.mask();
        }
    }

    std::uint64_t revision() const { return m_revision; }
    std::uint32_t node_count() const { return m_node_count; }

    /// Whether the level has changed on the ground that the hider can reach, or in sight of the
    /// seeker.
    bool is_touched(const Graph& graph) const {
        const auto has_changed = [&](NodeId node) {
            return graph.has_changed(block_of(node), m_revision) ||
                   graph.has_sight_changed(block_of(node), m_revision);
        };
        return graph.is_any_reused(m_revision) || has_changed(m_brief.seeker.node) ||
               std::any_of(m_reach.reached().begin(), m_reach.reached().end(), has_changed);
    }

    bool run(const HideMemory& memory, Budget& budget) {
        const auto onward = [](NodeId, Cost) { return Onward::spread; };
        m_is_measured = m_is_measured ||
                        m_reach.spread_in_slices(memory.graph(), m_brief.reach, budget, onward);
        const auto decide = [&](auto& judge) {
            return judge.study(memory, m_reach, budget) && pick(memory, judge, budget);
        };
        return m_is_measured && std::visit(decide, m_judge);
    }

    float progress() const {
        const auto reached = static_cast<float>(m_reach.reached().size());
        if (!m_is_measured) {
            return 0.1F * reached / static_cast<float>(m_node_count);
        }
        return 0.1F + 0.8F * std::visit([](auto& judge) { return judge.progress(); }, m_judge) +
               0.1F * (std::min)(static_cast<float>(m_scanned) / reached, 1.0F);
    }

    std::optional<NodeId> spot() const {
        return m_leaders.items().empty() ? std::nullopt
                                         : std::optional{m_leaders.items().front().node};
    }

    std::optional<HideAnswer> answer() const {
        if (!spot()) {
            return std::nullopt;
        }
        const auto* smart = std::get_if<SmartJudge>(&m_judge);
        return HideAnswer{*spot(), m_brief.seeker.node,
                          smart != nullptr ? smart->lateness(*spot()) : 0.0F};
    }

    /// Whether the spot can still be reached on a level that changed under the attempt.
    bool holds(const Graph& graph) {
        if (!spot()) {
            return true;
        }
        const std::optional<Cost> walk =
            m_reach.find_path(graph, m_brief.hider.node, *spot(), m_brief.traveller);
        return walk && *walk <= m_brief.reach;
    }

    std::vector<Candidate> candidates() const {
        std::vector<Candidate> all;
        for (const auto list : {m_leaders.items(), m_ruled_out.items()}) {
            for (const auto& [score, node, rejection] : list) {
                all.push_back({node, static_cast<float>(score),
                               node == spot() ? Rejection::none : rejection});
            }
        }
        return all;
    }

private:
    using Judge = std::variant<ClassicJudge, SmartJudge>;

    static Judge judge_for(const HideMemory& memory, const HideBrief& brief, std::uint64_t seed) {
        if (memory.settings().strategy == HideStrategy::classic) {
            return ClassicJudge{memory, seed};
        }
        return SmartJudge{memory, brief, seed};
    }

    bool pick(const HideMemory& memory, const auto& judge, Budget& budget) {
        while (budget.take_step()) {
            if (m_scanned < m_reach.reached().size()) {
                const NodeId node = m_reach.reached()[m_scanned++];
                weigh(memory, judge, node);
                continue;
            }
            m_leaders.sort();
            m_ruled_out.sort();
            if (!spot() || !is_seen_live(memory.graph(), *spot())) {
                return true;
            }
            // The seeker stands off its node, and sees more than the node does.
            m_in_sight.insert(*spot());
            m_leaders.restart(most_candidates);
            m_ruled_out.restart(most_candidates);
            m_scanned = 0;
            m_is_first_scan = false;
        }
        return false;
    }

    void weigh(const HideMemory& memory, const auto& judge, NodeId node) {
        Appraisal appraisal = judge.appraise(memory, node);
        const Graph& graph = memory.graph();
        if (m_is_first_scan && m_in_sight.contains(node) && graph.world().has_low_cover()) {
            m_in_sight.assign(node,
                              graph.world().sees_crouched(m_brief.seeker.point, graph.point(node)));
        }
        if (m_in_sight.contains(node)) {
            appraisal.rejection = Rejection::in_sight;
            m_ruled_out.offer(appraisal);
        } else if (graph.is_walkable(node)) {
            m_leaders.offer(appraisal);
        }
    }

    bool is_seen_live(const Graph& graph, NodeId node) const {
        const double range = graph.frame().sight_range;
        return length_squared(graph.point(node) - m_brief.seeker.point) <= range * range &&
               graph.world().sees_crouched(m_brief.seeker.point, graph.point(node));
    }

    HideBrief m_brief;
    Judge m_judge;
    std::uint64_t m_revision;
    std::uint32_t m_node_count;
    GraphSearch m_reach;
    bool m_is_measured = false;
    NodeSet m_in_sight;
    std::size_t m_scanned = 0;
    bool m_is_first_scan = true;
    TopK<Appraisal, is_ahead> m_leaders{most_candidates};
    TopK<Appraisal, is_ahead> m_ruled_out{most_candidates};
};

/// The job behind `choose`. A change that touches it makes it start over. So that busy doors cannot
/// starve it, it does that only a few times; then it carries on, and checks its answer at the end.
class HideChoice final : public Task<std::optional<Point>> {
public:
    HideChoice(std::shared_ptr<HideMemory> learner, const Result<HideBrief>& brief)
        : m_learner{std::move(learner)}, m_memory{*m_learner} {
        if (brief) {
            m_brief = *brief;
            m_seed = m_learner->next_seed();
            m_attempt.emplace(m_memory, m_brief, m_seed);
        }
    }

    std::optional<Point> result() const override {
        const std::optional<NodeId> spot = m_attempt ? m_attempt->spot() : std::nullopt;
        return spot ? std::optional{graph().point(*spot)} : std::nullopt;
    }

    float progress() const override { return m_attempt ? m_attempt->progress() : 1.0F; }

    void start_over() override {
        ++m_fresh_starts;
        m_attempt.emplace(m_memory, m_brief, m_seed);
    }

    bool run(Budget& budget) override {
        constexpr int most_fresh_starts = 3;
        if (!m_attempt) {
            return true;
        }
        if (is_stale() && ((m_fresh_starts < most_fresh_starts && m_attempt->is_touched(graph())) ||
                           m_attempt->node_count() != graph().node_count())) {
            start_over();
        }
        while (m_attempt->run(m_memory, budget)) {
            if (!is_stale() || m_attempt->holds(graph())) {
                m_learner->note_choice(m_attempt->answer(), m_attempt->candidates());
                return true;
            }
            start_over();
        }
        return false;
    }

private:
    const Graph& graph() const { return m_memory.graph(); }
    bool is_stale() const { return m_attempt->revision() != graph().revision(); }

    std::shared_ptr<HideMemory> m_learner;
    /// A copy, so that a record between slices cannot change the answer.
    HideMemory m_memory;
    HideBrief m_brief;
    std::uint64_t m_seed = 0;
    std::optional<HideAttempt> m_attempt;
    int m_fresh_starts = 0;
};

} // namespace skulk::detail
