// libFuzzer targets for the map reader and every loader. .ci/fuzz builds and runs them.
// SKULK_FUZZ_TARGET names the target, and SKULK_FUZZ_CORPUS the folder that its seeds are put in.

#include "support/random_calls.hpp"

#include <skulk/skulk.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace {

using namespace skulk;
using namespace skulk::test;
using Bytes = std::vector<std::byte>;

struct Target {
    std::vector<Bytes> (*seeds)();
    void (*run)(Bytes input);
};

void insist(bool holds, const char* promise) {
    if (!holds) {
        std::fprintf(stderr, "Broken promise: %s\n", promise);
        std::abort();
    }
}

/// Makes the length and the checksum right, so that the loader looks inside.
void reseal(Bytes& bytes) {
    if (bytes.size() >= detail::Envelope::front_size + detail::Envelope::checksum_size) {
        detail::seal(bytes);
    }
}

/// A level of its own for each run, as runs open doors.
Level<GridWorld> fresh_level() {
    static const GridWorld world = cottage().world();
    static const Bytes baked = save(cottage_level());
    return must(load_level(world, baked));
}

/// A forged level may ask for any amount of honest work, so the refresh has a budget.
template <class World>
void change_a_little(Play<World>& play) {
    change_world(play).run(20'000);
}

template <class Calls>
std::vector<Bytes> object_seeds() {
    std::vector<Bytes> seeds;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Play play{fresh_level(), seed};
        auto object = Calls::make(play);
        if (seed % 4 == 0) {
            change_a_little(play);
        }
        use<Calls>(object, play, 40);
        seeds.push_back(save(object));
    }
    return seeds;
}

template <class Calls>
void run_object(Bytes input) {
    reseal(input);
    Play play{fresh_level(), input.size()};
    auto object = Calls::make(play);
    // Every object gives out the same first ids, so this learns some that the save holds.
    for (int call = 0; call < 16; ++call) {
        Calls::call(object, play);
    }
    const Bytes before = save(object);
    if (!load(object, input)) {
        insist(save(object) == before, "a refused load changes nothing");
        return;
    }
    Calls::frame(object, play);
    use<Calls>(object, play, 12);
    change_a_little(play);
    use<Calls>(object, play, 4);
    load(object, save(object));
}

template <class... Calls, class World>
void use_each(Play<World>& play) {
    const auto use_one = [&]<class One>(One /*calls*/) {
        auto object = One::make(play);
        use<One>(object, play, 8);
    };
    const std::uint32_t chosen = play.below(sizeof...(Calls));
    std::uint32_t index = 0;
    ((index++ == chosen ? use_one(Calls{}) : void()), ...);
}

void use_level(const Level<GridWorld>& level, std::uint64_t seed) {
    Play play{level, seed};
    ask_level(play);
    use_each<PartyCalls, PartyCalls, LearnerCalls, TacticsCalls, InfluenceCalls, BeliefCalls>(play);
    change_a_little(play);
    ask_level(play);
    // Refreshing nodes whose positions were forged may leave a level that is refused.
    static_cast<void>(load_level(level.world(), save(level)));
}

std::vector<Bytes> level_seeds() {
    std::vector<Bytes> seeds;
    const Drawing cell{"S.", ".."};
    for (const auto& level :
         {cottage_level(), cottage_of_waypoints(), cell.bake(cell.world(), "S")}) {
        Play play{level, 1};
        for (int change = 0; change < 4; ++change) {
            seeds.push_back(save(level));
            change_a_little(play);
        }
    }
    return seeds;
}

void run_load_level(Bytes input) {
    reseal(input);
    static const GridWorld world = cottage().world();
    if (const Result<Level<GridWorld>> level = load_level(world, input)) {
        use_level(*level, detail::checksum_of(input));
    }
}

/// Loads onto a level that a party and a side are already using.
void run_level(Bytes input) {
    reseal(input);
    Play play{fresh_level(), input.size()};
    auto party = PartyCalls::make(play);
    auto side = TacticsCalls::make(play);
    const auto use_both = [&] {
        use<PartyCalls>(party, play, 4);
        use<TacticsCalls>(side, play, 6);
    };
    use_both();
    const Bytes before = save(play.level);
    if (!load(play.level, input)) {
        insist(save(play.level) == before, "a refused load changes nothing");
        return;
    }
    use_both();
    use_level(play.level, detail::checksum_of(input));
}

std::vector<Bytes> map_seeds() {
    std::vector<Bytes> seeds;
    for (const std::string_view text : {"..#.\n.+=.\n....\n", "\xEF\xBB\xBF..\r\n#. \r\n\r\n",
                                        "type octile\nheight 2\nwidth 4\nmap\n.G@T\nSW.O\n"}) {
        const auto bytes = std::as_bytes(std::span{text});
        seeds.emplace_back(bytes.begin(), bytes.end());
    }
    return seeds;
}

void run_map(Bytes input) {
    const Result<GridWorld> world =
        GridWorld::from_text({reinterpret_cast<const char*>(input.data()), input.size()});
    if (!world) {
        for (const char letter : world.error().message) {
            insist(letter >= ' ' && letter <= '~', "a message is plain text");
        }
        return;
    }
    insist(world->width() * world->height() <= (1 << 20) + 16 * std::ssize(input),
           "a map has at most 2^20 cells, and 16 more for each byte of its text");
    const Result<Level<GridWorld>> level = bake(
        *world,
        {.start = GridWorld::centre(0, 0), .spacing = 1.0F, .sight_range = 5.0F, .max_nodes = 200});
    if (level) {
        use_level(*level, detail::checksum_of(input));
    }
}

template <class Calls>
constexpr Target loader{object_seeds<Calls>, run_object<Calls>};

const Target& chosen_target() {
    static const std::map<std::string_view, Target> targets{
        {"map", {map_seeds, run_map}},         {"load_level", {level_seeds, run_load_level}},
        {"level", {level_seeds, run_level}},   {"classifier", loader<ClassifierCalls>},
        {"heat", loader<HeatCalls>},           {"belief", loader<BeliefCalls>},
        {"influence", loader<InfluenceCalls>}, {"party", loader<PartyCalls>},
        {"learner", loader<LearnerCalls>},     {"tactics", loader<TacticsCalls>}};
    static const char* const name = std::getenv("SKULK_FUZZ_TARGET");
    insist(name != nullptr && targets.contains(name), "SKULK_FUZZ_TARGET names a target");
    return targets.at(name);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    if (const char* const folder = std::getenv("SKULK_FUZZ_CORPUS")) {
        int count = 0;
        for (const Bytes& seed : chosen_target().seeds()) {
            std::ofstream{std::string{folder} + "/seed_" + std::to_string(count++),
                          std::ios::binary}
                .write(reinterpret_cast<const char*>(seed.data()), std::ssize(seed));
        }
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto bytes = std::as_bytes(std::span{data, size});
    chosen_target().run({bytes.begin(), bytes.end()});
    return 0;
}
