#pragma once

#include <glm/vec3.hpp>
#include <tiny_obj_loader.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

namespace engines {

/// Y is up, and floors wind counter-clockwise seen from above.
struct Triangles {
    /// Three to a vertex.
    std::vector<float> coordinates;
    /// Three to a triangle.
    std::vector<int> corners;

    int vertex_count() const { return static_cast<int>(coordinates.size() / 3); }
    int count() const { return static_cast<int>(corners.size() / 3); }

    /// `rise` lifts the end with the greater x, which makes a ramp.
    void add_box(glm::vec3 low, glm::vec3 high, float rise = 0.0F) {
        const int first = vertex_count();
        for (const float z : {low.z, high.z}) {
            for (const float y : {low.y, high.y}) {
                coordinates.insert(coordinates.end(), {low.x, y, z, high.x, y + rise, z});
            }
        }
        constexpr std::array<std::array<int, 4>, 6> faces{
            {{2, 6, 7, 3}, {0, 1, 5, 4}, {0, 2, 3, 1}, {4, 5, 7, 6}, {0, 4, 6, 2}, {1, 3, 7, 5}}};
        for (const auto [a, b, c, d] : faces) {
            for (const int corner : {a, b, c, a, c, d}) {
                corners.push_back(first + corner);
            }
        }
    }
};

inline Triangles read_obj(const std::string& path) {
    tinyobj::ObjReader reader;
    if (!reader.ParseFromFile(path)) {
        throw std::runtime_error{reader.Error()};
    }
    Triangles triangles{reader.GetAttrib().vertices, {}};
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        for (const tinyobj::index_t& index : shape.mesh.indices) {
            if (index.vertex_index < 0 || index.vertex_index >= triangles.vertex_count()) {
                throw std::runtime_error{path + " has a face with a vertex that it does not list"};
            }
            triangles.corners.push_back(index.vertex_index);
        }
    }
    if (triangles.corners.empty()) {
        throw std::runtime_error{path + " has no faces; give an OBJ file of a level"};
    }
    return triangles;
}

/// A house of 24 by 16 m. Each of its two storeys has six rooms off a corridor, and they are joined
/// by stairs along one side and a ramp along the other.
inline Triangles two_storey_house() {
    Triangles house;
    house.add_box({0, -0.2F, -2}, {24, 0, 18});
    house.add_box({0, 2.8F, 0}, {24, 3, 16});
    for (int step = 0; step < 15; ++step) {
        const auto count = static_cast<float>(step);
        house.add_box({8 + 0.4F * count, 0, -2}, {16, 0.2F * (count + 1), 0});
    }
    house.add_box({6, -0.2F, 16}, {14, 0, 18}, 3.0F);
    house.add_box({14, 2.8F, 16}, {16, 3, 18});

    for (const float floor : {0.0F, 3.0F}) {
        for (const float z : {6.0F, 9.8F}) {
            for (const float x : {0.0F, 8.0F, 16.0F}) {
                house.add_box({x, floor, z}, {x + 6.4F, floor + 2.8F, z + 0.2F});
            }
        }
        for (const float x : {7.9F, 16.1F}) {
            house.add_box({x, floor, 0}, {x + 0.2F, floor + 2.8F, 6});
            house.add_box({x, floor, 10}, {x + 0.2F, floor + 2.8F, 16});
        }
    }
    return house;
}

} // namespace engines
