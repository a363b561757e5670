#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/level/detail/save/level_contents.hpp>
#include <skulk/level/detail/save/level_stamp.hpp>
#include <skulk/level/detail/save/renumber.hpp>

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
        record.m_level.config = graph.config();
        const auto baked = graph.nodes().points().first(graph.baked_count());
        record.m_level.points.assign(baked.begin(), baked.end());
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            record.m_level.walkable.push_back(graph.walkable()[block]);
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
        record.m_level.baked_count = record.m_stamp.baked_count;
        NodeMatch own_ids;
        own_ids.baked_count = record.m_stamp.baked_count + static_cast<std::uint32_t>(added.size());
        archive->match_nodes(own_ids);
        record.transfer(*archive, record.m_level.links, record.m_level.sight);
        archive->require(record.m_level.points.size() == record.m_stamp.baked_count);
        record.m_level.points.insert(record.m_level.points.end(), added.begin(), added.end());
        if (!archive->require(archive->is_at_end()) || !is_sound_level(record.m_level)) {
            return damaged_save();
        }
        return record;
    }

    const LevelConfig& config() const { return m_level.config; }

    /// Fills an empty graph that was made from `config()`.
    void fill(Graph& graph) {
        graph.append(m_level.points);
        graph.name_bake(m_stamp.bake_id, m_stamp.baked_count);
        apply(graph);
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
            m_level.config.frame != graph.frame()) {
            return damaged_save();
        }
        graph.append(missing);
        renumber(m_level, ids, graph.block_count());
        apply(graph);
        return {};
    }

private:
    void transfer(auto& archive, std::vector<Page<Link>>& links, std::vector<Page<Patch>>& sight) {
        LevelConfig& plan = m_level.config;
        archive(plan.frame, plan.max_nodes, plan.max_sight_bytes, plan.cost_unit,
                plan.least_cost_per_spacing, plan.lookup_rings, plan.given_links);
        archive(m_level.points, m_level.walkable, links, sight);
    }

    void apply(Graph& graph) {
        GraphDelta delta;
        delta.walkable.grow(graph.node_count());
        for (std::uint32_t block = 0; block < graph.block_count(); ++block) {
            delta.walkable[block] = m_level.walkable[block];
            delta.links.emplace_back(block, std::move(m_level.links[block]));
            delta.sight.emplace_back(block, std::move(m_level.sight[block]));
        }
        graph.apply(std::move(delta));
    }

    LevelStamp m_stamp;
    LevelContents m_level;
};

} // namespace skulk::detail
