#pragma once

#include <skulk/core/assert.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/core/random.hpp>
#include <skulk/level/detail/graph/frame.hpp>
#include <skulk/level/detail/graph/gate.hpp>
#include <skulk/level/detail/graph/level_api.hpp>
#include <skulk/level/detail/graph/link.hpp>
#include <skulk/level/detail/graph/nodes.hpp>
#include <skulk/level/detail/graph/page.hpp>
#include <skulk/level/detail/graph/regions.hpp>
#include <skulk/level/detail/graph/world_adapter.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

inline constexpr int most_lookup_rings = 8;

/// What a bake fixes for good.
struct LevelConfig {
    Frame frame;
    std::uint32_t max_nodes = 0;
    std::uint64_t max_sight_bytes = 0;
    /// World units in one unit of `Cost`.
    double cost_unit = 1.0;
    /// No walk costs less than this for each spacing of ground that it covers.
    double least_cost_per_spacing = cost_per_spacing * 0.998;
    /// How many columns away a position's node may be.
    int lookup_rings = 1;
    /// The links of a game's own waypoints, open or not. Empty for scattered nodes.
    std::vector<Page<Link>> given_links;
    /// Whether baked sight is partly guessed, and so may not be trusted without a ray.
    bool estimate_sight = false;

    bool has_waypoints() const { return !given_links.empty(); }
};

inline void limit(Ranges& ranges, LevelConfig& config) {
    limit(ranges, config.frame);
    ranges.within("max_nodes", config.max_nodes, 1, 100'000'000);
}

/// Everything that a bake or a repair has found, to be put in place at once.
struct GraphDelta {
    template <class Item>
    using Pages = std::vector<std::pair<std::uint32_t, Page<Item>>>;

    NodeSet walkable;
    Pages<Link> links;
    Pages<Patch> sight;
    /// In rising order of node. The block of each has a page of links.
    std::vector<NodeMove> moves = {};

    bool is_empty() const { return links.empty() && sight.empty(); }
};

class BakeJob;
class Passages;

/// The one store of nodes, links and sight that every feature reads.
class Graph {
public:
    Graph(std::unique_ptr<WorldAdapter> world, LevelConfig config)
        : m_world{std::move(world)}, m_config{std::move(config)} {}

    WorldAdapter& world() const { return *m_world; }
    void replace_world(std::shared_ptr<WorldAdapter> world) { m_world = std::move(world); }
    /// Null until the game adds a door, a link or a cost.
    Passages* passages() const { return m_passages.get(); }
    void adopt(std::shared_ptr<Passages> passages) { m_passages = std::move(passages); }
    /// The refreshes that have begun and not ended, oldest first.
    std::vector<BakeJob*>& repairs() { return m_repairs; }
    const LevelConfig& config() const { return m_config; }
    const Frame& frame() const { return m_config.frame; }
    double spacing() const { return frame().spacing; }
    const Nodes& nodes() const { return m_nodes; }

    std::uint32_t node_count() const { return m_nodes.count(); }
    std::uint32_t block_count() const { return m_nodes.block_count(); }
    const Point& point(NodeId node) const { return m_nodes.point(node); }

    bool are_all_on_lattice() const { return m_nodes.are_all_on_lattice(); }

    template <std::invocable<NodeId> Visit>
    void for_each_in(Column column, Layers layers, Visit visit) const {
        m_nodes.columns().for_each_in(column, layers, visit);
    }

    /// For an id that came from the game.
    bool expect(NodeId node) const {
        SKULK_ASSERT(index_of(node) < node_count(), "the node is not one of this level's");
        return index_of(node) < node_count();
    }

    const NodeSet& walkable() const { return m_walkable; }
    bool is_walkable(NodeId node) const { return (m_walkable[block_of(node)] & bit_of(node)) != 0; }
    std::uint32_t walkable_count() const { return m_walkable_count; }

    /// In rising order of the other end.
    SKULK_ALWAYS_INLINE std::span<const Link> links(NodeId node) const {
        return row_of(m_links, node);
    }
    const std::vector<Page<Link>>& link_pages() const { return m_links; }
    /// The lattice neighbours that a node is linked with both ways.
    Ways ways(NodeId node) const { return m_ways[index_of(node)] & (irregular - 1); }
    /// Whether all its links are among those, and cost just their length on level ground.
    bool is_plain(NodeId node) const { return m_ways[index_of(node)] < irregular; }

    /// The steps through shut doors and along the game's links, which `links` does not have. A
    /// change to them counts as a change in the blocks of their ends.
    const Gates& gates() const { return m_gates; }
    Gates& gates() { return m_gates; }
    /// Links already cost this many times their length at a node: 1, or more on hard ground.
    float cost_factor(NodeId node) const {
        return index_of(node) < m_cost_factors.size() ? m_cost_factors[index_of(node)] : 1.0F;
    }
    /// No step costs less than this share of `least_cost_per_spacing`. Only a game's link is
    /// below 1.
    double shortcut() const { return m_shortcut; }
    void set_shortcut(double share) { m_shortcut = share; }
    bool has_costs() const { return !m_cost_factors.empty(); }
    void set_cost_factor(NodeId node, float factor) {
        m_cost_factors.resize(node_count(), 1.0F);
        m_cost_factors[index_of(node)] = factor;
    }

    /// Only for `regions_of`, which brings it up to date.
    Regions& region_cache() const { return m_regions; }

    float to_length(Cost cost) const { return static_cast<float>(cost * m_config.cost_unit); }
    Cost to_cost(double length) const {
        return rounded<Cost>(std::clamp(length / m_config.cost_unit, 0.0, 1.0 * greatest_cost));
    }

    /// What a node sees within the sight range, itself included.
    SKULK_ALWAYS_INLINE Patches sight(NodeId node) const { return row_of(m_sight, node); }
    const std::vector<Page<Patch>>& sight_pages() const { return m_sight; }
    bool sees(NodeId from, NodeId to) const { return has_node(sight(from), to); }
    std::uint64_t sight_bytes() const { return m_sight_bytes; }
    /// No node has ever had more patches of sight, so it sizes scratch space.
    std::size_t longest_sight_row() const { return m_longest_sight_row; }
    double local_sight_range() const { return frame().sight_range / spacing(); }
    Ball sight_ball(NodeId eye) const {
        return ball_around(m_nodes.local(eye), local_sight_range());
    }

    /// How many nodes within the sight range see this one.
    std::uint32_t watcher_count(NodeId node) const {
        return m_world->is_symmetric() ? count_nodes(sight(node)) : m_watchers[index_of(node)];
    }

    /// Rises with every change. 0 comes before them all.
    std::uint64_t revision() const { return m_revision; }

    /// Whether any node of a block was added, moved, covered, uncovered or relinked after a
    /// revision.
    bool has_changed(std::uint32_t block, std::uint64_t since) const {
        return m_changed_at[block] > since;
    }

    /// Whether any node of a block has come to see other nodes after a revision.
    bool has_sight_changed(std::uint32_t block, std::uint64_t since) const {
        return m_sight_changed_at[block] > since;
    }

    /// Rises whenever a node is added or moved, and so a place may have another node.
    std::uint64_t placements() const { return m_move_count + node_count(); }

    /// Whether an id went to another place after a revision. What was known of it is then void.
    bool was_reused(NodeId node, std::uint64_t since) const {
        return is_any_reused(since) && index_of(node) >= m_baked_count &&
               index_of(node) - m_baked_count < m_reused_at.size() &&
               m_reused_at[index_of(node) - m_baked_count] > since;
    }

    bool is_any_reused(std::uint64_t since) const { return m_last_reuse > since; }

    template <std::invocable<NodeId> Visit>
    void for_each_reused(std::uint64_t since, Visit visit) const {
        for (std::uint32_t added = 0; is_any_reused(since) && added < m_reused_at.size(); ++added) {
            if (m_reused_at[added] > since) {
                visit(NodeId{m_baked_count + added});
            }
        }
    }

    /// Equal for graphs with equal links, gates and sight, whatever their history.
    std::uint64_t state_hash() const { return mix(m_state_hash + m_gates.hash(), node_count()); }
    /// The same for as long as the bake lives, through repairs and saves.
    std::uint64_t bake_id() const { return m_bake_id; }
    std::uint32_t baked_count() const { return m_baked_count; }

    void name_bake(std::uint64_t id, std::uint32_t baked_count) {
        m_bake_id = id;
        m_baked_count = baked_count;
    }

    /// Leaves it as it was made, with no nodes.
    void clear() {
        Graph empty{nullptr, {}};
        std::swap(empty.m_world, m_world);
        std::swap(empty.m_config, m_config);
        *this = std::move(empty);
    }

    /// New nodes start out covered: they see and reach nothing until a delta says so. If memory
    /// runs out, nothing has changed.
    void append(std::span<const Point> points) {
        if (points.empty()) {
            return;
        }
        const auto count = static_cast<std::uint32_t>(node_count() + points.size());
        const std::uint32_t blocks = blocks_for(count);
        const std::uint32_t watched = m_world->is_symmetric() ? 0 : count;
        reserve_with_room(m_changed_at, blocks);
        reserve_with_room(m_sight_changed_at, blocks);
        reserve_with_room(m_links, blocks);
        reserve_with_room(m_sight, blocks);
        reserve_with_room(m_ways, count);
        reserve_with_room(m_watchers, watched);
        NodeSet walkable = m_walkable;
        walkable.grow(count);
        m_nodes.make_room(frame(), points);

        ++m_revision;
        m_changed_at.resize(node_count() / block_size);
        m_changed_at.resize(blocks, m_revision);
        m_sight_changed_at.resize(blocks, m_revision);
        m_nodes.append(frame(), points);
        m_sight_bytes += (blocks - m_sight.size()) * Page<Patch>{}.bytes();
        m_walkable = std::move(walkable);
        m_links.resize(blocks);
        m_sight.resize(blocks);
        m_ways.resize(count);
        m_watchers.resize(watched);
    }

    /// While it lives, some nodes stand where they are about to move to, so that their sight can be
    /// found. Nothing may look them up by column meanwhile.
    class Preview {
    public:
        Preview(Graph& graph, std::span<NodeMove> moves) : m_graph{graph}, m_moves{moves} {
            m_graph.m_nodes.swap_places(m_graph.frame(), m_moves);
        }
        Preview(const Preview&) = delete;
        Preview& operator=(const Preview&) = delete;
        ~Preview() { m_graph.m_nodes.swap_places(m_graph.frame(), m_moves); }

    private:
        Graph& m_graph;
        std::span<NodeMove> m_moves;
    };

    /// Takes out of a delta the pages that would change nothing.
    void keep_differences(GraphDelta& delta) const {
        const auto has_move = [&](std::uint32_t block) {
            const auto found = std::partition_point(
                delta.moves.begin(), delta.moves.end(),
                [&](const NodeMove& move) { return block_of(move.node) < block; });
            return found != delta.moves.end() && block_of(found->node) == block;
        };
        std::erase_if(delta.links, [&](const auto& entry) {
            return entry.second == m_links[entry.first] && !has_move(entry.first) &&
                   delta.walkable[entry.first] == m_walkable[entry.first];
        });
        std::erase_if(delta.sight, [&](const auto& entry) {
            return entry.second == m_sight[entry.first] && !has_move(entry.first);
        });
    }

    /// Every block whose walkable nodes change must have a page of links in the delta.
    void apply(GraphDelta delta) {
        if (!delta.moves.empty()) {
            m_reused_at.resize(node_count() - m_baked_count);
            m_nodes.move(frame(), delta.moves);
        }
        ++m_revision;
        m_move_count += delta.moves.size();
        for (const NodeMove& move : delta.moves) {
            if (move.is_reuse) {
                m_reused_at[index_of(move.node) - m_baked_count] = m_last_reuse = m_revision;
            }
        }
        while (apply_a_page(delta)) {
        }
    }

    /// For a graph that nobody reads yet, and then `apply`. False if no page was left.
    bool apply_a_page(GraphDelta& delta) {
        if (!delta.links.empty()) {
            auto& [block, page] = delta.links.back();
            replace_links(block, std::move(page), delta.walkable[block]);
            delta.links.pop_back();
        } else if (!delta.sight.empty()) {
            auto& [block, page] = delta.sight.back();
            replace_sight(block, std::move(page));
            delta.sight.pop_back();
        } else {
            return false;
        }
        return true;
    }

private:
    /// A bit beside those of the ways.
    static constexpr Ways irregular = 1U << 9U;

    static std::uint64_t hash_of(const Link& link) {
        return std::uint64_t{index_of(link.other)} << 32U | std::uint64_t{link.cost_out} << 16U;
    }

    static std::uint64_t hash_of(const Patch& patch) { return mix(patch.mask(), patch.block()); }

    static std::uint64_t hash_of(std::uint32_t block, const Page<Link>& page) {
        std::uint64_t hash = 0;
        for (std::uint32_t slot = 0; slot < block_size; ++slot) {
            for (const Link& link : page.row(slot)) {
                hash += mix(hash_of(link), index_of(node_at(block, slot)));
            }
        }
        return hash;
    }

    void replace_links(std::uint32_t block, Page<Link> page, Mask walkable) {
        m_state_hash += hash_of(block, page) - hash_of(block, m_links[block]);
        m_walkable_count += count_bits(walkable) - count_bits(m_walkable[block]);
        m_walkable[block] = walkable;
        m_links[block] = std::move(page);
        m_changed_at[block] = m_revision;
        for_each_node(block, m_nodes.members(block),
                      [&](NodeId node) { m_ways[index_of(node)] = find_ways(node); });
    }

    Ways find_ways(NodeId node) const {
        if (m_config.has_waypoints() || !frame().is_on_lattice(point(node))) {
            return irregular;
        }
        constexpr Ways straight = way_bit(1, 0) | way_bit(-1, 0) | way_bit(0, 1) | way_bit(0, -1);
        Ways ways = 0;
        for (const Link& link : links(node)) {
            const Ways way = link.is_two_way()
                                 ? way_along(m_nodes.local(link.other) - m_nodes.local(node))
                                 : Ways{0};
            const Cost plain = (way & straight) != 0 ? cost_per_spacing : cost_per_diagonal;
            ways |= way;
            ways |= way == 0 || link.cost_out != plain ? irregular : Ways{0};
        }
        return ways;
    }

    void replace_sight(std::uint32_t block, Page<Patch> page) {
        for (std::uint32_t slot = 0; slot < block_size; ++slot) {
            const std::uint32_t eye = index_of(node_at(block, slot));
            for_each_difference(
                m_sight[block].row(slot), page.row(slot), [&](Patch before, Patch after) {
                    m_state_hash += (after.mask() == 0 ? 0 : mix(hash_of(after), eye)) -
                                    (before.mask() == 0 ? 0 : mix(hash_of(before), eye));
                    if (!m_watchers.empty()) {
                        for_each_node(before.block(), before.mask() & ~after.mask(),
                                      [&](NodeId seen) { --m_watchers[index_of(seen)]; });
                        for_each_node(after.block(), after.mask() & ~before.mask(),
                                      [&](NodeId seen) { ++m_watchers[index_of(seen)]; });
                    }
                });
            m_longest_sight_row = (std::max)(m_longest_sight_row, page.row(slot).size());
        }
        m_sight_bytes = m_sight_bytes + page.bytes() - m_sight[block].bytes();
        m_sight[block] = std::move(page);
        m_sight_changed_at[block] = m_revision;
    }

    std::shared_ptr<WorldAdapter> m_world;
    std::shared_ptr<Passages> m_passages;
    std::vector<BakeJob*> m_repairs;
    LevelConfig m_config;
    Nodes m_nodes;
    NodeSet m_walkable;
    std::vector<Page<Link>> m_links;
    std::vector<Page<Patch>> m_sight;
    Gates m_gates;
    std::vector<float> m_cost_factors;
    double m_shortcut = 1.0;
    std::uint64_t m_bake_id = 0;
    std::uint32_t m_baked_count = 0;

    mutable Regions m_regions;
    std::vector<Ways> m_ways;
    std::vector<std::uint32_t> m_watchers;
    std::vector<std::uint64_t> m_changed_at;
    std::vector<std::uint64_t> m_sight_changed_at;
    /// For each node that was added after the bake.
    std::vector<std::uint64_t> m_reused_at;
    std::uint64_t m_last_reuse = 0;
    std::uint64_t m_move_count = 0;
    std::uint64_t m_revision = 0;
    std::uint64_t m_state_hash = 0;
    std::uint64_t m_sight_bytes = 0;
    std::size_t m_longest_sight_row = 0;
    std::uint32_t m_walkable_count = 0;
};

} // namespace skulk::detail
