#pragma once

#include <skulk/agents/candidate.hpp>
#include <skulk/agents/detail/hide/hide_api.hpp>
#include <skulk/agents/hide_round.hpp>
#include <skulk/agents/hide_settings.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/save/envelope.hpp>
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

    void transfer(auto& archive) {
        archive(node, seeker_start, lateness);
        archive.require(lateness >= 0.0F);
    }
};

/// All that a learner keeps between rounds. Its size depends neither on the level nor on its age.
class HideMemory {
public:
    static constexpr std::uint32_t save_kind = save_tag("HIDE");
    static constexpr std::size_t most_spots = 256;
    static constexpr std::size_t most_answers = 48;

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
        const Tally& sum = tally(kind);
        if (sum.rounds == 0) {
            return std::nullopt;
        }
        return static_cast<float>(sum.seconds / static_cast<double>(sum.rounds));
    }

    /// Fills in where `spot` is.
    Status record(const Point& position, const Point& seeker_start, HideSpot spot) {
        if (Status status = validate(spot); !status) {
            return status;
        }
        const std::optional<NodeId> node = locate(*m_graph, position);
        if (!node) {
            return m_graph->frame().off_level("position", position);
        }
        const std::optional<NodeId> start = locate(*m_graph, seeker_start);
        if (!start) {
            return m_graph->frame().off_level("seeker_start", seeker_start);
        }
        spot.node = *node;
        spot.kind = kind(*node);
        spot.seeker_start = *start;
        keep(m_spots, spot, most_spots);

        Tally& sum = m_tallies[index_of(spot.kind)];
        sum.seconds += spot.seconds;
        ++sum.rounds;
        sum.has_tried = sum.has_tried || spot.hider == Hider::self;
        return {};
    }

    std::uint64_t next_seed() { return m_random.next(); }

    void note_choice(const std::optional<HideAnswer>& answer, std::vector<Candidate> candidates) {
        if (answer) {
            keep(m_answers, *answer, most_answers);
        }
        m_candidates = std::move(candidates);
    }

    void transfer(auto& archive) {
        archive(m_settings, m_random, m_tallies, m_spots, m_answers);
        archive.require_valid(m_settings);
        archive.require(m_spots.size() <= most_spots && m_answers.size() <= most_answers);
        for (const HideSpot& spot : m_spots) {
            archive.require_valid(spot);
        }
        if (archive.is_reading()) {
            m_candidates.clear();
        }
    }

private:
    struct Tally {
        double seconds = 0.0;
        std::uint64_t rounds = 0;
        bool has_tried = false;

        void transfer(auto& archive) { archive(seconds, rounds, has_tried); }
    };

    template <class Item>
    static void keep(std::vector<Item>& items, const Item& newest, std::size_t most) {
        if (items.size() == most) {
            items.erase(items.begin());
        }
        items.push_back(newest);
    }

    const Tally& tally(NodeKind kind) const { return m_tallies[kind == NodeKind::open ? 0 : 1]; }

    SharedGraph m_graph;
    std::shared_ptr<const Exposure> m_exposure;
    HideSettings m_settings;
    Random m_random;
    std::array<Tally, 2> m_tallies;
    std::vector<HideSpot> m_spots;
    std::vector<HideAnswer> m_answers;
    std::vector<Candidate> m_candidates;
};

} // namespace skulk::detail
