#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/hide/hide_api.hpp>
#include <skulk/agents/detail/hide/hide_record.hpp>
#include <skulk/agents/hide_round.hpp>
#include <skulk/agents/hide_settings.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/snap.hpp>
#include <skulk/level/detail/save/node_match.hpp>
#include <skulk/level/detail/sight/exposure.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// An answer that the learner gave, and what it expected of it.
struct HideAnswer {
    NodeId node{};
    NodeId seeker_start{};
    /// As `HideForecast::lateness`; 0 from the classic strategy.
    float lateness = 0.0F;
};

/// All that a learner keeps between rounds. Its size depends neither on the level nor on its age.
class HideMemory {
public:
    using Record = LearnerRecord;
    static constexpr std::size_t most_spots = Record::most_rounds;
    static constexpr std::size_t most_answers = Record::most_answers;

    HideMemory(SharedGraph graph, std::shared_ptr<const Exposure> exposure,
               const HideSettings& settings)
        : m_graph{std::move(graph)}, m_exposure{std::move(exposure)},
          m_settings{brought_into_range(settings)}, m_random{settings.seed} {
        SKULK_ASSERT(&m_exposure->graph() == m_graph.get(), "the classifier is another level's");
    }

    const Graph& graph() const { return *m_graph; }
    const HideSettings& settings() const { return m_settings; }
    std::span<const HideSpot> spots() const { return m_spots; }
    /// The latest answers, oldest first, whether or not they were recorded.
    std::span<const HideAnswer> answers() const { return m_answers; }
    std::span<const Candidate> candidates() const { return m_candidates; }

    NodeKind kind(NodeId node) const {
        return index_of(node) < m_exposure->graph().node_count() ? m_exposure->kind(node)
                                                                 : NodeKind::closed;
    }

    bool has_tried(NodeKind kind) const { return tally(kind).has_tried; }

    std::optional<float> mean_seconds(NodeKind kind) const {
        const HideTally& sum = tally(kind);
        if (sum.rounds == 0) {
            return std::nullopt;
        }
        return static_cast<float>(sum.seconds / static_cast<double>(sum.rounds));
    }

    /// Fills in where `spot` is.
    Status learn(const Point& position, const Point& seeker_start, HideSpot spot) {
        if (Status status = validate(spot); !status) {
            return status;
        }
        const Result<NodeId> node = node_under(*m_graph, position);
        if (!node) {
            return node.error();
        }
        const Result<NodeId> start = node_under(*m_graph, seeker_start, "seeker_start");
        if (!start) {
            return start.error();
        }
        spot.node = *node;
        spot.kind = kind(*node);
        spot.seeker_start = *start;
        m_places.reserve(most_spots);
        keep(m_spots, spot, most_spots);
        keep(m_places, {m_graph->point(*node), m_graph->point(*start)}, most_spots);

        HideTally& sum = m_tallies[index_of(spot.kind)];
        sum.seconds += spot.seconds;
        ++sum.rounds;
        sum.has_tried = sum.has_tried || spot.hider == Hider::self;
        return {};
    }

    std::uint64_t next_seed() { return m_random.next(); }

    void note_choice(const std::optional<HideAnswer>& answer, std::vector<Candidate> candidates) {
        catch_up();
        if (answer) {
            keep(m_answers, *answer, most_answers);
        }
        m_candidates = std::move(candidates);
    }

    /// A loaded round may lie on floor that the level has gained only since, and the node of any
    /// may have gone to another place.
    void catch_up() {
        std::erase_if(m_answers, [&](const HideAnswer& answer) { return is_void(answer); });
        m_noted = m_graph->revision();
        if (std::exchange(m_placements, m_graph->placements()) != m_graph->placements()) {
            for (std::size_t round = 0; round < m_spots.size(); ++round) {
                m_spots[round].node = stand_in_for(*m_graph, m_places[round].position);
                m_spots[round].seeker_start = stand_in_for(*m_graph, m_places[round].seeker_start);
            }
        }
    }

    Record record() const {
        Record record{m_settings, m_random, m_tallies, {}, {}};
        for (std::size_t round = 0; round < m_spots.size(); ++round) {
            record.rounds.push_back(
                {m_places[round].position, m_places[round].seeker_start, m_spots[round]});
        }
        for (const HideAnswer& answer : m_answers) {
            if (!is_void(answer)) {
                record.answers.push_back({m_graph->point(answer.node),
                                          m_graph->point(answer.seeker_start), answer.lateness});
            }
        }
        return record;
    }

    HideMemory restored(const Record& record, const NodeMatch& /*match*/) const {
        HideMemory memory{m_graph, m_exposure, record.settings};
        memory.m_random = record.random;
        memory.m_tallies = record.tallies;
        for (const auto& [position, seeker_start, spot] : record.rounds) {
            memory.m_spots.push_back(spot);
            memory.m_places.push_back({position, seeker_start});
        }
        memory.catch_up();
        for (const auto& [position, seeker_start, lateness] : record.answers) {
            if (const std::optional<NodeId> node = find_node(*m_graph, position)) {
                memory.m_answers.push_back({*node, stand_in_for(*m_graph, seeker_start), lateness});
            }
        }
        return memory;
    }

private:
    /// Where the two nodes of a spot were when it was recorded.
    struct Places {
        Point position;
        Point seeker_start;
    };

    template <class Item>
    static void keep(std::vector<Item>& items, const Item& newest, std::size_t most) {
        if (items.size() == most) {
            items.erase(items.begin());
        }
        items.push_back(newest);
    }

    bool is_void(const HideAnswer& answer) const {
        return m_graph->was_reused(answer.node, m_noted) ||
               m_graph->was_reused(answer.seeker_start, m_noted);
    }

    const HideTally& tally(NodeKind kind) const {
        return m_tallies[kind == NodeKind::open ? 0 : 1];
    }

    SharedGraph m_graph;
    std::shared_ptr<const Exposure> m_exposure;
    HideSettings m_settings;
    Random m_random;
    std::array<HideTally, 2> m_tallies;
    std::vector<HideSpot> m_spots;
    std::vector<Places> m_places;
    std::uint64_t m_placements = 0;
    std::uint64_t m_noted = 0;
    std::vector<HideAnswer> m_answers;
    std::vector<Candidate> m_candidates;
};

} // namespace skulk::detail
