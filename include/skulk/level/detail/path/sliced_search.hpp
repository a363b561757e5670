#pragma once

#include <skulk/core/budget.hpp>
#include <skulk/level/detail/path/path_filter.hpp>
#include <skulk/level/detail/path/region_search.hpp>

#include <cstdint>
#include <optional>
#include <utility>

namespace skulk::detail {

/// A search of the regions that goes on over several frames, and holds its answer until that is
/// collected or another search begins. It weighs no danger, which would move meanwhile.
class SlicedSearch {
public:
    const RegionSearch& search() const { return m_search; }

    void make_room(const Graph& graph) {
        if (m_stage == Stage::idle) {
            m_search.make_room(regions_of(graph));
        }
    }

    void begin(const Graph& graph, const PathFilter& filter, NodeId from, NodeId to) {
        m_stage = Stage::idle;
        m_filter = {filter.abilities, filter.zone};
        m_from = from;
        m_to = to;
        m_steps = 0;
        m_revision = graph.revision();
        if (graph.is_walkable(from)) {
            m_search.begin(graph, from);
            m_stage = Stage::running;
        }
    }

    /// Goes on for as long as a frame has steps left.
    void run(const Graph& graph, Budget& frame) {
        if (m_stage != Stage::running) {
            return;
        }
        // One that a change has undone is finished at once, so that busy doors cannot starve it.
        const bool is_undone = m_revision != graph.revision();
        if (is_undone) {
            begin(graph, m_filter, m_from, m_to);
        }
        // It is idle meanwhile, in case memory runs out.
        if (std::exchange(m_stage, Stage::idle) == Stage::running) {
            Budget slice{is_undone ? Budget::unlimited : frame.left()};
            m_stage = m_search.run(graph, m_filter, {m_to}, slice) ? Stage::done : Stage::running;
            m_steps += slice.spent();
            frame.spend(slice.spent());
        }
    }

    /// The goal that it has an answer for, if that is an answer for this walker.
    std::optional<NodeId> goal_for(const Graph& graph, const PathFilter& filter,
                                   NodeId from) const {
        const bool fits = m_stage == Stage::done && m_revision == graph.revision() &&
                          filter.abilities == m_filter.abilities && filter.zone == m_filter.zone &&
                          !filter.danger && block_of(from) == block_of(m_from) &&
                          (regions_of(graph).region_of(m_from).members & bit_of(from)) != 0;
        return fits ? std::optional{m_to} : std::nullopt;
    }

    /// Whether `search` holds the answer to a question. It says so only once.
    bool collect(const Graph& graph, const PathFilter& filter, NodeId from, NodeId to) {
        const bool has_answer = goal_for(graph, filter, from) == to;
        m_stage = has_answer ? Stage::idle : m_stage;
        return has_answer;
    }

    /// Its state follows from the question and the steps taken, so reading replays them.
    void transfer(auto& archive, const Graph& graph) {
        archive(m_stage);
        if (m_stage == Stage::idle) {
            return;
        }
        archive(m_filter.abilities, m_filter.zone, m_from, m_to, m_steps);
        archive.revision(m_revision);
        if (archive.is_reading() && archive.require(m_stage <= Stage::done) &&
            m_revision == graph.revision()) {
            Budget replay{m_stage == Stage::done ? Budget::unlimited : m_steps};
            begin(graph, m_filter, m_from, m_to);
            run(graph, replay);
        }
    }

private:
    enum class Stage : std::uint8_t { idle, running, done };

    Stage m_stage = Stage::idle;
    PathFilter m_filter;
    NodeId m_from{};
    NodeId m_to{};
    std::uint64_t m_steps = 0;
    std::uint64_t m_revision = 0;
    RegionSearch m_search;
};

} // namespace skulk::detail
