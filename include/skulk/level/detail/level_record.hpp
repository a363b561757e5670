#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/core/envelope.hpp>
#include <skulk/level/detail/bake_setup.hpp>
#include <skulk/level/detail/graph.hpp>
#include <skulk/level/detail/level_stamp.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace skulk::detail {

/// A level on its way to bytes or back.
class LevelRecord {
public:
    static constexpr std::uint32_t save_kind = save_tag("LEVL");

    static std::vector<std::byte> write(const Graph& graph) {
        LevelRecord record;
        record.m_blueprint = graph.blueprint();
        const auto baked = graph.nodes().points().first(graph.baked_count());
        record.m_points.assign(baked.begin(), baked.end());
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            record.m_walkable.push_back(graph.walkable()[block]);
        }
        Archive archive = begin_save(save_kind, graph);
        // The pages are too large to copy, and writing changes nothing.
        record.transfer(archive, const_cast<std::vector<Page<Link>>&>(graph.link_pages()),
                        const_cast<std::vector<Page<Patch>>&>(graph.sight_pages()));
        return end_save(archive);
    }

    static Result<LevelRecord> read(std::span<const std::byte> bytes) {
        Result<Archive> archive = open_save(bytes, save_kind);
        if (!archive) {
            return archive.error();
        }
        LevelRecord record;
        (*archive)(record.m_stamp);
        const std::vector<Point>& added = record.m_stamp.added_points;
        NodeMatch own_ids;
        own_ids.baked_count = record.m_stamp.baked_count + static_cast<std::uint32_t>(added.size());
        archive->match_nodes(own_ids);
        record.transfer(*archive, record.m_links, record.m_sight);
        archive->require(record.m_points.size() == record.m_stamp.baked_count);
        record.m_points.insert(record.m_points.end(), added.begin(), added.end());
        if (!archive->require(archive->is_at_end()) || !record.is_sound_level()) {
            return damaged_save();
        }
        return record;
    }

    const Blueprint& blueprint() const { return m_blueprint; }

    /// Fills an empty graph that was made from `blueprint()`.
    void fill(Graph& graph) {
        graph.append(m_points);
        graph.name_bake(m_stamp.bake_id, m_stamp.baked_count);
        amend(graph);
    }

    /// Puts a graph of the same bake back as it was saved. Its ids stay: the nodes that it has
    /// gained since are covered, and those that it lacks are appended.
    Status restore(Graph& graph) {
        if (Status fit = m_stamp.fits(graph); !fit) {
            return fit;
        }
        std::vector<Point> missing;
        std::vector<NodeId> ids;
        for (const NodeMatch::Added& added : m_stamp.match_with(graph).added) {
            if (!added.is_same) {
                missing.push_back(m_stamp.added_points[ids.size()]);
            }
            const auto newest = static_cast<std::uint32_t>(graph.node_count() + missing.size() - 1);
            ids.push_back(added.is_same ? added.nearest : NodeId{newest});
        }
        std::vector<NodeId> sorted = ids;
        std::sort(sorted.begin(), sorted.end());
        if (std::adjacent_find(sorted.begin(), sorted.end()) != sorted.end() ||
            m_blueprint.frame != graph.frame()) {
            return damaged_save();
        }
        graph.append(missing);
        renumber(ids, graph.block_count());
        amend(graph);
        return {};
    }

private:
    void transfer(Archive& archive, std::vector<Page<Link>>& links,
                  std::vector<Page<Patch>>& sight) {
        Blueprint& plan = m_blueprint;
        archive(plan.frame, plan.max_nodes, plan.max_sight_bytes, plan.cost_unit,
                plan.least_cost_per_spacing, plan.lookup_rings, plan.given_links);
        archive(m_points, m_walkable, links, sight);
    }

    bool is_walkable(NodeId node) const { return (m_walkable[block_of(node)] & bit_of(node)) != 0; }

    bool is_sound_level() const {
        const Blueprint& plan = m_blueprint;
        const auto count = static_cast<std::uint32_t>(m_points.size());
        const std::size_t blocks = blocks_for(count);
        const bool is_shaped =
            m_stamp.baked_count > 0 && m_walkable.size() == blocks && m_links.size() == blocks &&
            m_sight.size() == blocks && m_walkable.back() >> ((count - 1) % block_size) <= 1 &&
            (!plan.has_waypoints() ||
             (plan.given_links.size() == blocks && m_stamp.added_points.empty()));
        const bool is_planned =
            validate(plan) && is_between(plan.cost_unit, 1e-9, 1e12) &&
            is_between(plan.least_cost_per_spacing, 0.0, cost_per_spacing) &&
            is_between(plan.lookup_rings, 1, most_lookup_rings) &&
            std::all_of(m_points.begin(), m_points.end(), [&](const Point& point) {
                return glm::length(plan.frame.local(point)) <= 2e8;
            });
        if (!is_shaped || !is_planned) {
            return false;
        }
        for (std::uint32_t index = 0; index < blocks * block_size; ++index) {
            const NodeId node{index};
            const bool is_blank = row_of(m_links, node).empty() && row_of(m_sight, node).empty();
            if ((!is_walkable(node) && !is_blank) || !has_sound_links(m_links, node) ||
                !has_sound_sight(node) ||
                (plan.has_waypoints() && !has_sound_links(plan.given_links, node))) {
                return false;
            }
        }
        return true;
    }

    /// In order, not free, and the same from the other end.
    static bool has_sound_links(const std::vector<Page<Link>>& pages, NodeId node) {
        std::int64_t last = -1;
        for (const Link& link : row_of(pages, node)) {
            const auto back = row_of(pages, link.other);
            if (std::exchange(last, index_of(link.other)) >= index_of(link.other) ||
                link.other == node || link.cost_out == 0 ||
                !std::binary_search(back.begin(), back.end(),
                                    Link{node, link.cost_back, link.cost_out})) {
                return false;
            }
        }
        return true;
    }

    bool has_sound_sight(NodeId node) const {
        std::int64_t last = -1;
        for (const Patch patch : row_of(m_sight, node)) {
            if (std::exchange(last, patch.block()) >= patch.block() ||
                patch.block() >= m_walkable.size() ||
                (patch.mask() & ~m_walkable[patch.block()]) != 0) {
                return false;
            }
        }
        return true;
    }

    /// Gives the added nodes the ids in `ids`.
    void renumber(const std::vector<NodeId>& ids, std::uint32_t block_count) {
        const std::uint32_t baked_count = m_stamp.baked_count;
        const auto id_of = [&](NodeId saved) {
            return index_of(saved) < baked_count ? saved : ids[index_of(saved) - baked_count];
        };
        std::vector<std::optional<NodeId>> saved_as(std::size_t{block_count} * block_size);
        std::vector<Mask> walkable(block_count);
        for (std::uint32_t saved = 0; saved < m_points.size(); ++saved) {
            const NodeId node = id_of(NodeId{saved});
            saved_as[index_of(node)] = NodeId{saved};
            walkable[block_of(node)] |= is_walkable(NodeId{saved}) ? bit_of(node) : 0;
        }
        m_walkable = std::move(walkable);

        m_links = repaged(m_links, saved_as, [&](std::vector<Link>& row) {
            for (Link& link : row) {
                link.other = id_of(link.other);
            }
            std::sort(row.begin(), row.end());
        });
        m_sight = repaged(m_sight, saved_as, [&](std::vector<Patch>& row) {
            std::vector<NodeId> tail;
            for (; !row.empty() && row.back().block() >= baked_count / block_size; row.pop_back()) {
                for_each_node(row.back().block(), row.back().mask(),
                              [&](NodeId saved) { tail.push_back(id_of(saved)); });
            }
            std::sort(tail.begin(), tail.end());
            for (const NodeId node : tail) {
                append_node(row, node);
            }
        });
    }

    template <class Item, std::invocable<std::vector<Item>&> Rewrite>
    static std::vector<Page<Item>> repaged(const std::vector<Page<Item>>& pages,
                                           const std::vector<std::optional<NodeId>>& saved_as,
                                           Rewrite rewrite) {
        std::vector<Page<Item>> result;
        std::vector<Item> row;
        for (std::uint32_t block = 0; block < saved_as.size() / block_size; ++block) {
            result.push_back(make_page<Item>(block, [&](NodeId node, Page<Item>& page) {
                if (const std::optional<NodeId> saved = saved_as[index_of(node)]) {
                    row.assign(row_of(pages, *saved).begin(), row_of(pages, *saved).end());
                    rewrite(row);
                    page.add(row);
                }
            }));
        }
        return result;
    }

    void amend(Graph& graph) {
        Amendment amendment;
        amendment.walkable.grow(graph.node_count());
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            amendment.walkable[block] = m_walkable[block];
            amendment.links.emplace_back(block, std::move(m_links[block]));
            amendment.sight.emplace_back(block, std::move(m_sight[block]));
        }
        graph.amend(std::move(amendment));
    }

    LevelStamp m_stamp;
    Blueprint m_blueprint;
    std::vector<Point> m_points;
    std::vector<Mask> m_walkable;
    std::vector<Page<Link>> m_links;
    std::vector<Page<Patch>> m_sight;
};

} // namespace skulk::detail
