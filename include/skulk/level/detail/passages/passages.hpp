#pragma once

// Doors, links and costs are a layer over the bake. Beneath it lies a second graph, with every door
// open and plain costs, which shares the pages that the layer leaves alone. A refresh repairs that
// one; each change, to it or to the layer, makes the level's own pages anew for the blocks it
// touches.

#include <skulk/core/slot_map.hpp>
#include <skulk/level/detail/graph/graph.hpp>
#include <skulk/level/detail/graph/locate.hpp>
#include <skulk/level/detail/passages/door.hpp>
#include <skulk/level/detail/passages/door_gates.hpp>
#include <skulk/level/detail/passages/doorless_world.hpp>
#include <skulk/level/detail/passages/game_link.hpp>
#include <skulk/level/detail/passages/ground_costs.hpp>
#include <skulk/level/detail/passages/passages_record.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace skulk::detail {

class Passages {
public:
    /// The level's own, which it is given when it first needs them.
    static Passages& of(Graph& level) {
        if (level.passages() == nullptr) {
            level.adopt(std::make_shared<Passages>(level));
        }
        return *level.passages();
    }

    explicit Passages(Graph& level) : m_level{level}, m_baked{level} {
        m_world = std::make_shared<DoorlessWorld>(level.world(), m_doors, m_baked);
        m_baked.replace_world(m_world);
    }

    Graph& baked() { return m_baked; }
    const Doors& doors() const { return m_doors; }

    Result<DoorId> add_door(DoorRecord record) {
        record.id = m_doors.next_id();
        if (const Status fits = m_doors.has_room(); !fits) {
            return fits.error();
        }
        Door door = door_for(record);
        if (door.link_blocks.empty() && door.shut_sight.empty()) {
            const Frame& frame = m_baked.frame();
            return Error{ErrorCode::off_level,
                         "nothing leads or is seen through the door from " +
                             frame.describe(record.low) + " to " + frame.describe(record.high) +
                             "; open it in the world, and refresh, before declaring it"};
        }
        return m_doors.add([&](Door& slot) { slot = std::move(door); });
    }

    Status set_open(DoorId id, bool is_open) {
        Status known = m_doors.knows(id);
        if (known && m_doors[id].is_open != is_open) {
            touch(m_doors[id]);
            m_doors[id].is_open = is_open;
        }
        publish();
        return known;
    }

    Status remove_door(DoorId id) {
        Status known = set_open(id, true);
        if (known) {
            m_doors.remove(id);
        }
        return known;
    }

    Result<LinkId> add_link(LinkRecord record) {
        record.id = m_links.next_id();
        if (const Status fits = m_links.has_room(); !fits) {
            return fits.error();
        }
        const GameLink link = GameLink::on(m_baked, record);
        if (!link.from || !link.to) {
            return m_baked.frame().off_level("the end of the link at",
                                             link.from ? record.to : record.from);
        }
        if (link.from == link.to) {
            return Error{ErrorCode::bad_value,
                         "both ends of the link belong to the node at " +
                             m_baked.frame().describe(m_baked.point(*link.from)) +
                             "; give ends that are further apart"};
        }
        touch(link);
        m_links.add([&](GameLink& slot) { slot = link; });
        publish();
        return record.id;
    }

    Status remove_link(LinkId id) {
        Status known = m_links.knows(id);
        if (known) {
            touch(m_links[id]);
            withdraw(m_links[id].gates);
            m_links.remove(id);
            publish();
        }
        return known;
    }

    Status set_cost(const CostBox& painted) {
        catch_up();
        bool fits = m_costs.boxes().size() < most_passages;
        std::vector<NodeId> changed;
        painted.for_each_node_in(m_baked, [&](NodeId node) {
            for (const Link& link : m_baked.links(node)) {
                fits = fits && (std::min)(link.cost_out, link.cost_back) * double{painted.factor} <
                                   Link::no_way - 1;
            }
            if (m_level.cost_factor(node) != painted.factor) {
                changed.push_back(node);
            }
        });
        if (!fits) {
            return Error{ErrorCode::over_limit,
                         "a link would cost over 255 spacings, or the level has 65536 boxes of "
                         "cost; give a lower factor, or clear some"};
        }
        for (const NodeId node : changed) {
            touch(node);
        }
        m_costs.paint(m_baked, painted);
        publish();
        return {};
    }

    /// Puts a refresh's findings in place, beneath the layer and above it.
    void apply(GraphDelta delta) {
        publish();
        BlockSet link_blocks;
        BlockSet sight_blocks;
        for (const auto& entry : delta.links) {
            link_blocks.insert(entry.first);
        }
        for (const auto& entry : delta.sight) {
            sight_blocks.insert(entry.first);
        }
        m_stale_links.insert(link_blocks.begin(), link_blocks.end());
        m_stale_sight.insert(sight_blocks.begin(), sight_blocks.end());
        m_baked.apply(delta);
        m_stale_moves = std::move(delta.moves);
        for (Door& door : m_doors) {
            const auto is_within = [&](std::uint32_t block, double reach) {
                return m_baked.nodes().block(block).box().gap_squared(door.local_box(m_baked)) <=
                       reach * reach;
            };
            if (std::any_of(link_blocks.begin(), link_blocks.end(), [&](std::uint32_t block) {
                    return is_within(block, Door::link_reach(m_baked));
                })) {
                door.find_links(m_baked);
            }
            for (const std::uint32_t block : sight_blocks) {
                if (is_within(block, m_baked.local_sight_range() + 1.0)) {
                    door.find_sight(m_baked, block);
                }
            }
        }
        for (GameLink& link : m_links) {
            if (!link.from || !link.to || link_blocks.contains(block_of(*link.from)) ||
                link_blocks.contains(block_of(*link.to))) {
                const GameLink found = GameLink::on(m_baked, link.record);
                if (found.from != link.from || found.to != link.to) {
                    touch(link);
                    touch(found);
                    link.from = found.from;
                    link.to = found.to;
                }
            }
        }
        publish();
    }

    PassagesRecord record() const {
        PassagesRecord record{{}, m_doors.next_id(), {}, m_links.next_id(), m_costs.boxes()};
        for (const Door& door : m_doors) {
            record.doors.push_back(
                {door.id, door.box.low, door.box.high, door.settings, door.is_open});
        }
        for (const GameLink& link : m_links) {
            record.links.push_back(link.record);
        }
        return record;
    }

    /// Replaces the whole layer.
    void restore(const PassagesRecord& record) {
        Doors doors = no_doors();
        for (const DoorRecord& saved : record.doors) {
            doors.skip_to(saved.id);
            doors.add([&](Door& door) { door = door_for(saved); });
        }
        doors.skip_to(record.next_door);
        Links links = no_links();
        for (const LinkRecord& saved : record.links) {
            links.skip_to(saved.id);
            links.add([&](GameLink& link) { link = GameLink::on(m_baked, saved); });
        }
        links.skip_to(record.next_link);
        GroundCosts costs;
        for (const CostBox& painted : record.costs) {
            costs.paint(m_baked, painted);
        }
        for (const Doors* const set : {&m_doors, &doors}) {
            for (const Door& door : *set) {
                touch(door);
            }
        }
        for (std::uint32_t block = 0; block < m_baked.block_count(); ++block) {
            m_stale_links.insert(block);
        }
        m_level.gates() = {};
        m_doors = std::move(doors);
        m_links = std::move(links);
        m_costs = std::move(costs);
        publish();
    }

private:
    using Links = SlotMap<LinkId, GameLink, most_passages>;

    static Doors no_doors() { return {"door", DoorId{1}}; }
    static Links no_links() { return {"link", LinkId{1}}; }

    Door door_for(const DoorRecord& record) const {
        Door door;
        door.id = record.id;
        door.box = Box::around(record.low).joined(Box::around(record.high));
        door.settings = record.settings;
        door.is_open = record.is_open;
        door.doorway = Doorway{door.box, m_baked.spacing()};
        door.find_links(m_baked);
        m_baked.nodes().for_each_block_near(
            door.local_box(m_baked), m_baked.local_sight_range(),
            [&](std::uint32_t block) { door.find_sight(m_baked, block); });
        return door;
    }

    void touch(const Door& door) {
        m_stale_links.insert(door.link_blocks.begin(), door.link_blocks.end());
        for (const auto& entry : door.shut_sight) {
            m_stale_sight.insert(entry.first);
        }
    }

    void touch(const GameLink& link) {
        for (const std::optional<NodeId> end : {link.from, link.to}) {
            if (end) {
                m_stale_links.insert(block_of(*end));
            }
        }
    }

    /// Both ends hold a link.
    void touch(NodeId node) {
        m_stale_links.insert(block_of(node));
        for (const Link& link : m_baked.links(node)) {
            m_stale_links.insert(block_of(link.other));
        }
    }

    bool is_any_stale(const BlockSet& blocks) const {
        return std::any_of(blocks.begin(), blocks.end(),
                           [&](std::uint32_t block) { return m_stale_links.contains(block); });
    }

    /// An unfinished refresh may have added covered nodes beneath.
    void catch_up() { m_level.append(m_baked.nodes().points().subspan(m_level.node_count())); }

    void withdraw(std::vector<Gate>& gates) {
        for (const Gate& gate : gates) {
            m_stale_links.insert({block_of(gate.from), block_of(gate.to)});
            m_level.gates().remove(gate);
        }
        gates.clear();
    }

    void install(const std::vector<Gate>& gates) {
        for (const Gate& gate : gates) {
            m_stale_links.insert({block_of(gate.from), block_of(gate.to)});
            m_level.gates().add(gate);
        }
    }

    /// Makes the stale blocks of the level anew. They stay stale if memory runs out.
    void publish() {
        if (m_stale_links.empty() && m_stale_sight.empty()) {
            return;
        }
        catch_up();
        m_world->follow_doors();
        m_shut.clear();
        GraphDelta delta{m_baked.walkable(), {}, {}, m_stale_moves};
        for (const Door& door : m_doors) {
            if (!door.is_open) {
                m_shut.push_back(&door);
                for (const NodeId node : door.covered) {
                    delta.walkable.erase(node);
                }
            }
        }
        for (const std::uint32_t block :
             m_costs.boxes().empty() && !m_level.has_costs() ? BlockSet{} : m_stale_links) {
            for_each_node(block, m_baked.nodes().members(block), [&](NodeId node) {
                m_level.set_cost_factor(node, m_costs.factor_at(m_baked, node));
            });
        }
        update_gates(delta.walkable);
        for (const std::uint32_t block : m_stale_links) {
            delta.links.emplace_back(block, links_of(block));
        }
        for (const std::uint32_t block : m_stale_sight) {
            delta.sight.emplace_back(block, sight_past(m_shut, m_baked, block));
        }
        m_level.apply(std::move(delta));
        m_stale_links.clear();
        m_stale_sight.clear();
        m_stale_moves.clear();
    }

    Link with_ground(NodeId from, const Link& link) const {
        const float here = m_level.cost_factor(from);
        const float there = m_level.cost_factor(link.other);
        return {link.other, cost_over(link.cost_out, here, there),
                cost_over(link.cost_back, here, there)};
    }

    void update_gates(const NodeSet& walkable) {
        DoorGates finder{m_baked, walkable, m_shut, [&](NodeId from, const Link& link) {
                             return with_ground(from, link).cost_out;
                         }};
        for (Door& door : m_doors) {
            if (is_any_stale(door.link_blocks) || is_any_stale(door.gate_blocks)) {
                withdraw(door.gates);
                if (!door.is_open) {
                    finder.find(door);
                    install(door.gates);
                }
            }
        }
        double shortcut = 1.0;
        for (GameLink& link : m_links) {
            const bool has_ends = link.from && link.to;
            if (!has_ends || m_stale_links.contains(block_of(*link.from)) ||
                m_stale_links.contains(block_of(*link.to))) {
                withdraw(link.gates);
                if (has_ends && link.from != link.to && walkable.contains(*link.from) &&
                    walkable.contains(*link.to)) {
                    link.make_gates(m_baked);
                    install(link.gates);
                }
            }
            shortcut = (std::min)(shortcut, link.shortcut(m_baked));
        }
        m_level.set_shortcut(shortcut);
    }

    Page<Link> links_of(std::uint32_t block) const {
        std::vector<const Door*> doors = m_shut;
        std::erase_if(doors, [&](const Door* door) { return !door->link_blocks.contains(block); });
        if (doors.empty() && !m_level.has_costs()) {
            return m_baked.link_pages()[block];
        }
        return make_page<Link>(
            block,
            [&](NodeId node, Page<Link>& page) {
                for (const Link& link : m_baked.link_pages()[block].row(slot_of(node))) {
                    if (std::none_of(doors.begin(), doors.end(), [&](const Door* door) {
                            return door->cuts(m_baked, node, link.other);
                        })) {
                        page.add(m_level.has_costs() ? with_ground(node, link) : link);
                    }
                }
            },
            m_baked.link_pages()[block].items().size());
    }

    /// It owns them.
    Graph& m_level;
    Graph m_baked;
    Doors m_doors = no_doors();
    Links m_links = no_links();
    GroundCosts m_costs;
    std::shared_ptr<DoorlessWorld> m_world;

    BlockSet m_stale_links;
    BlockSet m_stale_sight;
    std::vector<NodeMove> m_stale_moves;
    std::vector<const Door*> m_shut;
};

/// The graph that a refresh repairs and a save holds.
inline Graph& baked_of(Graph& level) {
    return level.passages() != nullptr ? level.passages()->baked() : level;
}

inline const Graph& baked_of(const Graph& level) {
    return level.passages() != nullptr ? level.passages()->baked() : level;
}

inline PassagesRecord passages_of(const Graph& level) {
    return level.passages() != nullptr ? level.passages()->record() : PassagesRecord{};
}

inline void restore_passages(Graph& level, const PassagesRecord& record) {
    if (level.passages() != nullptr || !record.is_blank()) {
        Passages::of(level).restore(record);
    }
}

/// Applies a delta that was found on `baked_of(level)`.
inline void apply_baked(Graph& level, GraphDelta delta) {
    level.passages() != nullptr ? level.passages()->apply(std::move(delta))
                                : level.apply(std::move(delta));
}

} // namespace skulk::detail
