// Plays on a 3D level in which Bullet casts the rays and Detour moves the characters.

#include "claims.hpp"
#include "mesh/baking.hpp"
#include "mesh/hide_and_seek.hpp"
#include "mesh/islands.hpp"
#include "mesh/scene.hpp"
#include "mesh/skirmish.hpp"

#include <CLI/CLI.hpp>

#include <cstdint>
#include <cstdio>
#include <exception>
#include <random>
#include <string>
#include <vector>

int main(int argc, char** argv) try {
    std::string mesh;
    std::uint32_t starts = 10;
    std::uint32_t rounds = 10;
    CLI::App app{"Plays on a 3D level with Bullet and Detour."};
    app.add_option("--mesh", mesh, "An OBJ file in metres with Y up, in place of the house")
        ->check(CLI::ExistingFile);
    app.add_option("--starts", starts, "Bakes to compare with the navmesh")
        ->check(CLI::PositiveNumber);
    app.add_option("--rounds", rounds, "Rounds of hide and seek for each pairing, and skirmishes")
        ->check(CLI::PositiveNumber);
    CLI11_PARSE(app, argc, argv);

    const engines::Scene scene{mesh.empty() ? engines::two_storey_house()
                                            : engines::read_obj(mesh)};
    const std::vector<engines::Island> islands = engines::find_islands(scene.navmesh());
    const engines::Island& largest = islands.at(0);
    std::mt19937 random{0};
    const glm::vec3 start = largest.random_point(random);
    fmt::print("       the largest of {} islands has {:.0f} square metres\n", islands.size(),
               largest.area());

    engines::Claims claims;
    engines::bake_from_many_starts(claims, scene, islands, starts);
    const engines::MeshLevel level = engines::bake_three_ways(claims, scene, start);
    claims.state_adapter_is_sound(level);
    engines::compare_seekers(claims, scene, level, largest, rounds);
    engines::play_against_learner(claims, scene, level, start, rounds);
    engines::fight_skirmishes(claims, scene, level, rounds);
    return claims.exit_code();
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 2;
}
