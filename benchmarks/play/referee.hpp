#pragma once

#include "play/field.hpp"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace skulk::bench::games {

/// Where a seeker really is and what it really sees.
struct Body {
    glm::vec2 position{0.0F};
    glm::vec2 facing{1.0F, 0.0F};
    /// The cosine of half the view cone, or less than -1 to see all round.
    float least_cosine = -2.0F;
    std::optional<glm::vec2> bound_for = std::nullopt;

    bool sees(const GridWorld& world, glm::vec2 target) const {
        const glm::vec2 way = target - position;
        const float squared = glm::dot(way, way);
        return squared <= sight_range * sight_range &&
               (least_cosine < -1.0F ||
                glm::dot(way, facing) >= least_cosine * std::sqrt(squared)) &&
               world.line_of_sight(position, target);
    }
};

struct Move {
    /// Nothing to stand still.
    std::optional<glm::vec2> walk_to = std::nullopt;
    /// Nothing to face as before.
    std::optional<glm::vec2> facing = std::nullopt;
};

/// When each node was last really seen, by the world's own line of sight.
class Watch {
public:
    static constexpr float never = -1e9F;

    /// A node gets no ray for `rest_seconds` after it is seen, or ever again if that is left out.
    explicit Watch(const Field& field, std::optional<float> rest_seconds = std::nullopt)
        : m_world{&field.level.world()}, m_rest_seconds{rest_seconds},
          m_last_seen(field.level.node_count(), never), m_unseen{field.level.node_count()} {
        std::map<std::pair<int, int>, std::vector<Post>> squares;
        for (std::uint32_t index = 0; index < field.level.node_count(); ++index) {
            const glm::vec2 at = field.position(NodeId{index});
            squares[{static_cast<int>(at.x / side), static_cast<int>(at.y / side)}].push_back(
                {at, NodeId{index}});
        }
        for (auto& [corner, posts] : squares) {
            const glm::vec2 middle = GridWorld::centre(corner.first, corner.second) * side;
            m_squares.push_back({middle, std::move(posts)});
        }
    }

    bool has_seen(NodeId node) const { return last_seen(node) > never; }
    bool has_seen_all() const { return m_unseen == 0; }
    float last_seen(NodeId node) const { return m_last_seen[index_of(node)]; }

    /// Calls `on_seen(node)` before each node's time is brought up to `now`.
    template <std::invocable<NodeId> OnSeen>
    void look(const Body& body, float now, OnSeen on_seen) {
        constexpr float reach = sight_range + 0.71F * side;
        const float due = now - m_rest_seconds.value_or(0.0F);
        for (auto& [middle, posts] : m_squares) {
            const glm::vec2 way = middle - body.position;
            if (glm::dot(way, way) > reach * reach) {
                continue;
            }
            std::erase_if(posts, [&](const Post& post) {
                if (last_seen(post.node) > due || !body.sees(*m_world, post.at)) {
                    return false;
                }
                on_seen(post.node);
                m_unseen -= has_seen(post.node) ? 0U : 1U;
                m_last_seen[index_of(post.node)] = now;
                return !m_rest_seconds;
            });
        }
        std::erase_if(m_squares, [](const Square& square) { return square.posts.empty(); });
    }

private:
    static constexpr float side = 8.0F;

    struct Post {
        glm::vec2 at;
        NodeId node;
    };

    struct Square {
        glm::vec2 middle;
        std::vector<Post> posts;
    };

    const GridWorld* m_world;
    std::optional<float> m_rest_seconds;
    std::vector<float> m_last_seen;
    std::uint32_t m_unseen;
    std::vector<Square> m_squares;
};

/// A strategy for one or more seekers. It knows only what these calls tell it.
class Seekers {
public:
    virtual ~Seekers() = default;

    virtual float cone_degrees() const { return 360.0F; }
    /// `watch` holds what the seekers have seen, where the game keeps that. It outlives the round.
    virtual void begin_round(NodeId start, const Watch* watch) = 0;
    virtual void advance(float /*seconds*/) {}
    virtual Move update(std::size_t seeker, const Body& body) = 0;
    virtual void report_sighting(glm::vec2 /*position*/, glm::vec2 /*velocity*/) {}
    virtual void report_blocked(std::size_t /*seeker*/) {}
    virtual void report_found(NodeId /*node*/) {}
};

inline Body body_at(const Field& field, NodeId node, const Seekers& seekers) {
    const float cone = seekers.cone_degrees();
    return {.position = field.position(node),
            .least_cosine = cone < 360.0F ? std::cos(cone * (3.14159265F / 360.0F)) : -2.0F};
}

/// Moves `position` up to `stride` towards `target`, and gives what is left of the stride.
inline float step_towards(glm::vec2& position, glm::vec2 target, float stride) {
    const float distance = glm::distance(position, target);
    position = distance <= stride ? target : position + (target - position) * (stride / distance);
    return std::max(stride - distance, 0.0F);
}

/// `facing`, turned towards `wanted` for one frame at 360 degrees a second.
inline glm::vec2 turned_towards(glm::vec2 facing, glm::vec2 wanted) {
    constexpr float most = 6.2831853F * frame_seconds;
    const float turn =
        std::clamp(std::atan2(facing.x * wanted.y - facing.y * wanted.x, glm::dot(facing, wanted)),
                   -most, most);
    const float angle = std::atan2(facing.y, facing.x) + turn;
    return {std::cos(angle), std::sin(angle)};
}

/// Plays one seeker's frame, and calls `look()` wherever it may see something new. One that arrives
/// early is asked again, so that the long frames cost it no ground.
template <std::invocable Look>
void play_frame(const Field& field, Seekers& seekers, std::size_t seeker, Body& body, Look look) {
    Move move = seekers.update(seeker, body);
    if (move.facing) {
        body.facing = turned_towards(body.facing, *move.facing);
    }
    float stride = seeker_speed * frame_seconds;
    while (move.walk_to && *move.walk_to != body.position) {
        // Rounding may graze a corner, so a walk that was clear at its outset stays clear.
        if (move.walk_to != body.bound_for &&
            !field.level.world().walk(body.position, *move.walk_to)) {
            seekers.report_blocked(seeker);
            break;
        }
        body.bound_for = move.walk_to;
        stride = step_towards(body.position, *move.walk_to, stride);
        if (stride < 1e-3F) {
            break;
        }
        look();
        move = seekers.update(seeker, body);
    }
    look();
}

/// Lets one seeker loose until `is_over(now)`.
template <std::predicate<float> IsOver, std::invocable<NodeId, float> OnSeen>
void play_round(const Field& field, Seekers& seekers, NodeId start, Watch& watch, IsOver is_over,
                OnSeen on_seen) {
    seekers.begin_round(start, &watch);
    Body body = body_at(field, start, seekers);
    float now = 0.0F;
    const auto look = [&] { watch.look(body, now, [&](NodeId node) { on_seen(node, now); }); };
    look();
    for (int frame = 1; !is_over(now); ++frame) {
        now = static_cast<float>(frame) * frame_seconds;
        seekers.advance(frame_seconds);
        play_frame(field, seekers, 0, body, look);
    }
}

/// The seconds until a still hider is found, for each node. If `wanted` names some nodes, the
/// search ends with the last of them, and only their times count.
inline std::vector<float> search(const Field& field, Seekers& seekers, NodeId start,
                                 std::span<const NodeId> wanted = {}) {
    std::vector<float> seconds(field.level.node_count(), field.longest_search());
    Watch watch{field};
    const auto is_over = [&](float now) {
        return now >= field.longest_search() ||
               (wanted.empty() ? watch.has_seen_all()
                               : std::all_of(wanted.begin(), wanted.end(),
                                             [&](NodeId node) { return watch.has_seen(node); }));
    };
    play_round(field, seekers, start, watch, is_over,
               [&](NodeId node, float now) { seconds[index_of(node)] = now; });
    return seconds;
}

struct Staleness {
    double mean = 0.0;
    double longest_gap = 0.0;
};

/// How long nodes go unseen during a patrol, once its first third is over.
inline Staleness patrol(const Field& field, Seekers& seekers, NodeId start, float seconds) {
    const double warm_up = seconds / 3.0;
    Watch watch{field, 0.5F};
    Staleness found;
    const auto end_gap = [&](NodeId node, float now) {
        if (now > warm_up) {
            const double began = std::max(watch.last_seen(node), 0.0F);
            const double before = std::max(warm_up - began, 0.0);
            found.mean += ((now - began) * (now - began) - before * before) / 2.0;
            found.longest_gap = std::max(found.longest_gap, now - began);
        }
    };
    play_round(field, seekers, start, watch, [&](float now) { return now >= seconds; }, end_gap);
    field.graph().walkable().for_each([&](NodeId node) { end_gap(node, seconds); });
    found.mean /= (seconds - warm_up) * field.level.node_count();
    return found;
}

} // namespace skulk::bench::games
