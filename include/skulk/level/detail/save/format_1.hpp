#pragma once

// The migration of format 1, which listed each object's private members. It turns those bytes into
// version 1 of each record, and names no type but numbers, so it never has to change.

#include <skulk/core/archive.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/save/envelope.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

class Format1 {
public:
    /// All but a level's own save name nodes by their ids in `graph`.
    Format1(std::span<const std::byte> bytes, const Graph* graph) : m_in{bytes}, m_graph{graph} {}

    Status migrate(std::uint32_t kind, std::vector<std::byte>& records) {
        const auto bake_id = take<U64>();
        const auto state_hash = take<U64>();
        m_baked_count = take<U32>();
        m_added = take<std::vector<Point>>();
        if (m_in.is_intact() && m_graph != nullptr &&
            (bake_id != m_graph->bake_id() || m_baked_count != m_graph->baked_count())) {
            return Error{
                ErrorCode::other_level,
                "the save belongs to another level, or another bake of it, and format 1 has no "
                "positions to go by; load it onto the bake it came from and save it again"};
        }
        // The place has a frame of no account, and no steps.
        put(first, bake_id, m_baked_count, U8{0}, Point{0.0}, 1.0F, 1.0F, false,
            std::array<U32, 4>{});
        if (m_graph == nullptr) {
            level();
        } else {
            put(first, state_hash, U32{0}, m_added);
            object(kind);
            put(U32{0});
        }
        if (!m_in.require(m_in.is_at_end())) {
            return damaged_save();
        }
        records = m_out.take_bytes();
        for (const auto& [offset, count] : m_counts) {
            write_little_endian(&records[offset], count);
        }
        return {};
    }

private:
    using U8 = std::uint8_t;
    using U32 = std::uint32_t;
    using U64 = std::uint64_t;
    using Maybe = std::optional<float>;
    using Ids = std::vector<U32>;
    using Words = std::vector<U64>;

    /// The version that opens each record.
    static constexpr U8 first = 1;

    template <class Value>
    Value take() {
        Value value{};
        m_in(value);
        return value;
    }

    template <class... Values>
    void put(Values... values) {
        m_out(values...);
    }

    template <class... Values>
    void copy() {
        (put(take<Values>()), ...);
    }

    template <class... Values>
    void skip() {
        (static_cast<void>(take<Values>()), ...);
    }

    void for_each_item(std::invocable<U32> auto visit) {
        const std::size_t count = m_in.length(0);
        for (U32 index = 0; index < count && m_in.is_intact(); ++index) {
            visit(index);
        }
    }

    template <class... Values>
    void skip_list() {
        for_each_item([&](U32 /*index*/) { skip<Values...>(); });
    }

    /// `item(index)` reads one, and says whether it wrote one.
    void filter_list(std::predicate<U32> auto item) {
        const std::size_t offset = m_out.size();
        U32 count = 0;
        put(count);
        for_each_item([&](U32 index) { count += item(index) ? 1U : 0U; });
        m_counts.emplace_back(offset, count);
    }

    void list(std::invocable auto item) {
        filter_list([&](U32 /*index*/) {
            item();
            return true;
        });
    }

    void optional(std::invocable auto item) {
        const bool has_value = take<bool>();
        put(has_value);
        if (has_value) {
            item();
        }
    }

    Point point_of(U32 node) {
        if (node < m_baked_count) {
            return m_graph->point(NodeId{node});
        }
        return m_in.require(node - m_baked_count < m_added.size()) ? m_added[node - m_baked_count]
                                                                   : Point{0.0};
    }

    void node() { put(point_of(take<U32>())); }
    void nodes() {
        list([&] { node(); });
    }

    /// A slot counted arrivals and departures, and an id was that count and the slot's place.
    void by_slot(std::invocable auto item) {
        U64 next_id = 1;
        filter_list([&](U32 place) {
            const auto turnover = take<U64>();
            const U64 id = turnover << 20U | place;
            next_id = (std::max)(next_id, id + 1);
            if (turnover % 2 == 1) {
                put(first, id);
                item();
            }
            return turnover % 2 == 1;
        });
        put(next_id);
    }

    void object(U32 kind) {
        if (kind == save_tag("CLAS")) {
            put(first);
            copy<float, U8, bool, Words, Words, bool>();
        } else if (kind == save_tag("HEAT")) {
            heat();
        } else if (kind == save_tag("BELF")) {
            belief();
        } else if (kind == save_tag("INFL")) {
            influence();
        } else if (kind == save_tag("HIDE")) {
            learner();
        } else if (kind == save_tag("TACT")) {
            tactics();
        } else {
            party();
        }
    }

    void level() {
        Archive config;
        std::swap(config, m_out);
        copy<U8, Point, float, float, U32, U64, double, double, U32>();
        for_each_page([&] { copy<U64>(); });
        std::swap(config, m_out);
        auto points = take<std::vector<Point>>();
        m_in.require(points.size() == m_baked_count);
        points.insert(points.end(), m_added.begin(), m_added.end());
        put(first, points);
        m_out.append(config.take_bytes());
        m_out.append(m_in.take_rest());
    }

    void for_each_page(std::invocable auto item) {
        const auto copy_list = [&](auto each) {
            const auto count = static_cast<U32>(m_in.length(0));
            put(count);
            for (U32 index = 0; index < count && m_in.is_intact(); ++index) {
                each();
            }
        };
        copy_list([&] {
            copy<std::array<U32, 65>>();
            copy_list(item);
        });
    }

    /// What one looker had been shown. It gives where the looker stood.
    std::optional<Point> skip_sight() {
        skip<Point, Point, float, float>();
        const auto feet = take<std::optional<Point>>();
        if (feet) {
            skip<U32>();
        }
        skip<Point>();
        skip_list<U32, U64, U64, Time>();
        skip<Time, bool>();
        return feet;
    }

    void skip_lookers() {
        for_each_item([&](U32 /*index*/) { skip_sight(); });
        skip<U32>();
    }

    void heat() {
        put(first);
        copy<float, bool, U64, U64>(); // Settings and round.
        skip_lookers();
        copy<Time, Time, Words>();
    }

    void belief() {
        put(first);
        copy<float, U64, U64>(); // Settings and random numbers.
        skip_lookers();
        copy<Words>();
        skip_list<U32, U32, U32>(); // The wave on its way along links.
        nodes();
        copy<U64, Words>();
        list([&] { // Roamers.
            node();
            skip<U32, U32>();
            copy<float, float, U64>();
        });
        copy<U64>();
        skip<U64>();
        copy<bool, Time, Time>();
        const auto step_time = static_cast<double>((std::max)(take<Time>(), Time{1}));
        put(m_graph->spacing() * 1e9 / step_time);
        skip<bool>();
    }

    void influence() {
        put(first);
        copy<U32>();
        by_slot([&] {
            node();
            copy<float, float, U8, U8>();
        });
    }

    void learner() {
        put(first);
        copy<U8, U64, float, U64, double, U64, bool, double, U64, bool>(); // Down to the tallies.
        list([&] {                                                         // Spots.
            node();
            copy<U8>();
            node();
            copy<float, bool, U8>();
        });
        list([&] { // Answers.
            node();
            node();
            copy<float>();
        });
    }

    void tactics() {
        put(first);
        copy<float, float, float, float, float, Maybe, Maybe, U32, float, U32>(); // Settings.
        by_slot([&] {
            copy<Point>();
            node();
            copy<U8, float>();
            list([&] { copy<U32, float, float, float, float, std::optional<U32>>(); });
            copy<Maybe, std::array<U32, 16>, U8, std::optional<U64>>();
            put(take<U32>() * m_graph->config().cost_unit);
        });
        nodes(); // Exits.
        copy<bool>();
    }

    void party() {
        put(first);
        heat();
        belief();
        copy<U8, U64, float, Maybe, float, bool, U32, float, bool, U64,
             U64>(); // Down to the seekers.
        list([&] { seeker(); });
        copy<U32>();
        phases();
        skip<U64, bool, bool>();
        filter_list([&](U32 index) { // Marks.
            const auto weight = take<float>();
            const auto seen_within = take<Maybe>();
            const bool needs_inspection = take<bool>();
            const bool is_marked = weight != 1.0F || seen_within || needs_inspection;
            if (is_marked) {
                put(point_of(index), weight, seen_within, needs_inspection);
            }
            return is_marked;
        });
        nodes(); // Habits.
        copy<std::array<double, 4>>();
        skip<float, std::vector<float>>();
        copy<Words, Words, Words, Words>(); // Coverage.
        m_in.take_rest();                   // A plan in the making.
    }

    void phases() {
        const auto mode = take<std::optional<U8>>();
        const auto place = take<Point>();
        skip<U32>();
        const bool is_for_all = take<bool>();
        const bool is_sweep_over = take<bool>();
        const auto reported_at = take<Time>();
        const auto chase_until = take<Time>();
        put(mode);
        if (mode) {
            put(place, reported_at, chase_until, is_for_all);
        }
        put(is_sweep_over);
        copy<Time>();
    }

    void seeker() {
        put(first);
        copy<U32, float, float, float, float, Maybe>(); // Id and settings.
        optional([&] { copy<Point, Point>(); });
        list([&] { // Blocked goals.
            node();
            copy<Time>();
        });
        copy<bool, bool>();
        skip<U8, std::optional<U32>>();
        put(skip_sight());
        copy<glm::dvec2>();
        skip<std::optional<glm::dvec2>, bool, Time, Point>();
        optional([&] { // The trip.
            node();
            copy<U8, std::optional<Time>, bool, bool>();
            skip<Time>();
        });
        skip<Ids, U32, U32, Point, bool, bool, Ids, U8, bool, bool, bool>(); // Route and plan.
        skip_list<U32, float, U8>();
        skip<U8, bool, Ids>();
        skip_list<U32, float, U8>();
        copy<Time>();
        skip<Time, Time>();
    }

    Archive m_in;
    Archive m_out;
    const Graph* m_graph;
    U32 m_baked_count = 0;
    std::vector<Point> m_added;
    /// The lengths of lists that were not known when they began, and where they go.
    std::vector<std::pair<std::size_t, U32>> m_counts;
};

} // namespace skulk::detail
