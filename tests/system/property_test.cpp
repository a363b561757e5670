// Seeded random calls on every class. CI runs this under the sanitizers with asserts on, and again
// with them off, when the calls break preconditions too.

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random_calls.hpp"
#include "support/random_level.hpp"
#include "support/refusals.hpp"

#include <skulk/level/detail/save/envelope.hpp>
#include <skulk/skulk.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <utility>
#include <vector>

namespace skulk::test {
namespace {

/// Makes the same calls on an object and on a twin that is loaded from its save now and then.
template <class Calls, class World>
class Trial {
public:
    Trial(const Level<World>& level, std::uint64_t seed)
        : m_play{level, seed}, m_object{Calls::make(m_play)}, m_twin{make_other(level, ~seed)} {
        load_twin();
    }

    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            CAPTURE(step);
            if (m_play.one_in(25)) {
                REQUIRE(change_world(m_play).finish());
                m_has_caught_up = false;
            }
            if (m_play.one_in(10)) {
                load_twin();
            }
            Play<World> echo = m_play;
            m_play.one_in(3) ? call() : frame();
            if (echo.one_in(3)) {
                Calls::call(m_twin, echo);
            } else {
                Calls::frame(m_twin, echo);
            }
            INFO(m_play.broken_promise);
            REQUIRE(m_play.broken_promise.empty());
            const bool does_twin_agree = echo.answers == m_play.answers;
            REQUIRE(does_twin_agree);
            m_play.answers.clear();
        }
    }

private:
    using Object = decltype(Calls::make(std::declval<Play<World>&>()));

    static Object make_other(const Level<World>& level, std::uint64_t seed) {
        Play<World> other{level, seed};
        return Calls::make(other);
    }

    void load_twin() {
        const Status loaded = load(m_twin, save(m_object));
        INFO((loaded ? "" : loaded.error().message));
        REQUIRE(loaded);
    }

    void call() {
        const std::vector<std::byte> before = save(m_object);
        const Status status = Calls::call(m_object, m_play);
        // Even a refused call may catch up with a refresh, which shows in the bytes.
        if (!status && m_has_caught_up) {
            INFO(status.error().message);
            const bool is_untouched = save(m_object) == before;
            REQUIRE(is_untouched);
        }
    }

    void frame() {
        Calls::frame(m_object, m_play);
        m_has_caught_up = true;
    }

    Play<World> m_play;
    Object m_object;
    Object m_twin;
    bool m_has_caught_up = true;
};

Level<GridWorld> flat_level(std::uint64_t seed) {
    if (seed % 4 == 0) {
        return random_level(seed, 12);
    }
    return seed % 4 == 1 ? cottage_of_waypoints() : cottage_level();
}

Level<Storeys> storey_level() {
    static const std::vector<std::byte> baked =
        save(must(bake(Storeys{}, Storeys{}.bake_settings())));
    return must(load_level(Storeys{}, baked));
}

/// A number in SKULK_SEED picks other sequences.
std::uint64_t nth_seed(std::uint64_t index) {
    const char* const chosen = std::getenv("SKULK_SEED");
    return (chosen ? std::strtoull(chosen, nullptr, 10) * 1000 : 0) + index;
}

TEMPLATE_TEST_CASE("Random calls keep every promise, and a loaded twin answers the same", "",
                   ClassifierCalls, HeatCalls, BeliefCalls, InfluenceCalls, PartyCalls,
                   LearnerCalls, TacticsCalls) {
    const std::uint64_t seed = nth_seed(GENERATE(range(0U, 9U)));
    CAPTURE(seed);
    if (seed == nth_seed(8)) {
        Trial<TestType, Storeys>{storey_level(), seed}.run(40);
    } else {
        Trial<TestType, GridWorld>{flat_level(seed), seed}.run(200);
    }
}

TEMPLATE_TEST_CASE("A save with any one byte forged is refused, or is safe to use", "", HeatCalls,
                   BeliefCalls, InfluenceCalls, PartyCalls, LearnerCalls, TacticsCalls) {
    Play play{cottage_level(), 2};
    auto object = TestType::make(play);
    use<TestType>(object, play, 12);
    const std::vector<std::byte> honest = save(object);
    std::size_t refusals = 0;
    for (std::size_t place = detail::Envelope::front_size; place < honest.size(); ++place) {
        std::vector<std::byte> forged = honest;
        forged[place] ^= std::byte{0x7F};
        detail::seal(forged);
        if (load(object, forged)) {
            TestType::frame(object, play);
            play.answers.clear();
        } else {
            ++refusals;
        }
    }
    CHECK(refusals > 0);
    CHECK(refusals < honest.size() - detail::Envelope::front_size);
}

/// Not its bytes, as an unfinished refresh may have added covered nodes.
std::vector<std::pair<NodeId, NodeId>> links_and_sight(const Level<GridWorld>& level) {
    std::vector<std::pair<NodeId, NodeId>> pairs;
    for (std::uint32_t index = 0; index < level.node_count(); ++index) {
        const auto add = [&](NodeId other, auto... /*length*/) {
            pairs.emplace_back(NodeId{index}, other);
        };
        level.for_each_link(NodeId{index}, add);
        level.for_each_seen(NodeId{index}, add);
    }
    return pairs;
}

TEST_CASE("A level stays sound through random changes, absurd boxes, dropped jobs and loads") {
    const std::uint64_t seed = nth_seed(GENERATE(range(0U, 6U)));
    CAPTURE(seed);
    Play play{flat_level(seed), seed};
    std::pair past{play.level.world(), save(play.level)};
    for (int step = 0; step < 40; ++step) {
        CAPTURE(step);
        const auto before = links_and_sight(play.level);
        const std::array corners{play.position(), play.position()};
        Job<Status> job = play.level.start_refreshing(corners[0], corners[1]);
        if (!job.run(play.below(3000)) || !job.finish()) {
            const bool is_untouched = links_and_sight(play.level) == before;
            REQUIRE(is_untouched);
        }
        if (play.one_in(8)) {
            const std::pair present{play.level.world(), save(play.level)};
            play.level.world() = past.first;
            REQUIRE(load(play.level, std::exchange(past, present).second));
        } else {
            REQUIRE(change_world(play).finish());
        }
        if (play.one_in(2)) {
            job.finish();
        }
        Play twin = play;
        twin.level = must(load_level(play.level.world(), save(play.level)));
        ask_level(play);
        ask_level(twin);
        INFO(play.broken_promise);
        REQUIRE(play.broken_promise.empty());
        REQUIRE(twin.answers == play.answers);
        play.answers.clear();
    }
}

TEST_CASE("A bake with any settings gives a level that works, or is refused") {
    const std::uint64_t seed = nth_seed(GENERATE(range(0U, 60U)));
    CAPTURE(seed);
    Play play{cottage_level(), seed};
    const Result<Level<GridWorld>> baked = bake(
        cottage().world(), {.start = play.position(),
                            .spacing = 0.5F + play.number(3.0F) - (play.one_in(8) ? 0.5F : 0.0F),
                            .sight_range = play.number(9.0F),
                            .max_nodes = play.below(400)});
    if (baked) {
        play.level = must(load_level(baked->world(), save(*baked)));
        auto party = PartyCalls::make(play);
        use<PartyCalls>(party, play, 10);
        ask_level(play);
    }
    INFO(play.broken_promise);
    CHECK(play.broken_promise.empty());
}

/// Adds `most` items, and expects one more to be refused at no cost, with the limit named.
void check_limit(std::uint32_t most, const auto& add_one) {
    std::uint32_t added = 0;
    while (added < most && add_one()) {
        ++added;
    }
    CHECK(added == most);
    Status status;
    CHECK(allocations_in([&] { status = add_one().status(); }).bytes < 1000);
    check_refused(status, ErrorCode::over_limit);
}

TEST_CASE("The stated number of seekers and of groups fits, and one more is refused") {
    const Level<GridWorld> level = cottage_level();
    SearchParty party{level};
    check_limit(4096, [&] { return party.add({.speed = 1.0F}); });
    Tactics side{level};
    check_limit(10'000, [&] { return side.add({.position = cottage().at('S')}); });
}

} // namespace
} // namespace skulk::test
