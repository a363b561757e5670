#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/refusals.hpp"

#include <skulk/core/archive.hpp>
#include <skulk/core/clock.hpp>
#include <skulk/core/geometry.hpp>
#include <skulk/core/job.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/core/random.hpp>
#include <skulk/core/settings.hpp>
#include <skulk/core/slot_map.hpp>
#include <skulk/core/top_k.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <vector>

using namespace skulk;
using namespace skulk::detail;
using namespace skulk::test;

namespace {

struct First {
    static constexpr std::uint8_t version = 1;
    int number = 0;

    void transfer(Archive& archive) { archive(number); }
};

struct Second {
    static constexpr std::uint8_t version = 2;
    int number = 0;
    int added = 0;

    void transfer(Archive& archive) {
        archive(number);
        if (archive.version() >= 2) {
            archive(added);
        }
    }
};

bool is_greater(const std::uint64_t& first, const std::uint64_t& second) {
    return first > second;
}

struct Countdown final : Task<std::uint64_t> {
    bool run(Budget& budget) override {
        done += budget.take(10 - done);
        return done == 10;
    }

    void start_over() override { done = 0; }
    float progress() const override { return static_cast<float>(done) / 10.0F; }
    std::uint64_t result() const override { return done; }

    std::uint64_t done = 0;
};

struct Sample {
    void transfer(Archive& archive) { archive(flag, small_number, real, point, maybe, list); }
    bool operator==(const Sample&) const = default;

    bool flag = false;
    std::int16_t small_number = 0;
    float real = 0.0F;
    Point point{0.0};
    std::optional<std::uint64_t> maybe;
    std::vector<double> list;
};

std::vector<std::byte> bytes_of(auto value) {
    Archive archive;
    archive(value);
    return archive.take_bytes();
}

} // namespace

TEST_CASE("A result holds either a value or an error") {
    Result<std::unique_ptr<int>> value{std::make_unique<int>(7)};
    REQUIRE(value);
    const std::unique_ptr<int> taken = *std::move(value);
    CHECK(*taken == 7);
    check_refused(Result<int>{Error{ErrorCode::bad_map, "why"}}, ErrorCode::bad_map, "why");
    CHECK(Status{});
}

TEST_CASE("Numbers that are not finite lie in no range") {
    using Limits = std::numeric_limits<double>;
    for (const double odd : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
        CHECK_FALSE(is_between(odd, Limits::lowest(), Limits::max()));
        CHECK_FALSE(is_sound(Point{0.0, odd, 0.0}));
    }
    CHECK(is_finite(Limits::max()));
}

TEST_CASE("Rounding takes halves up on both sides of zero") {
    CHECK(rounded<int>(2.5) == 3);
    CHECK(rounded<int>(2.49) == 2);
    CHECK(rounded<int>(-2.5) == -2);
    CHECK(rounded<int>(-2.51) == -3);
}

TEST_CASE("A turn has the cosine and sine of its angle") {
    for (int degrees = -180; degrees <= 180; degrees += 5) {
        const double radians = degrees * std::acos(-1.0) / 180.0;
        CHECK(turn_of(degrees).x == Approx(std::cos(radians)).margin(1e-8));
        CHECK(turn_of(degrees).y == Approx(std::sin(radians)).margin(1e-8));
    }
}

TEST_CASE("The clock refuses steps that go back, are no number or never end") {
    Time now = one_second;
    for (const float step : {-0.1F, std::numeric_limits<float>::quiet_NaN(), 1e12F}) {
        check_refused(advance_clock(now, step), ErrorCode::bad_value, "cannot advance");
    }
    CHECK(advance_clock(now, 0.5F));
    CHECK(now == one_second * 3 / 2);
}

TEST_CASE("Ranges name the first bad value and mend them all") {
    Ranges ranges;
    float speed = -1.0F;
    int count = 99;
    ranges.positive("speed", speed);
    ranges.within("count", count, 1, 8);
    check_refused(ranges.status(), ErrorCode::bad_value, "speed is -1");
    CHECK(speed > 0.0F);
    CHECK(count == 8);
}

TEST_CASE("Random numbers are even, and follow from the seed") {
    Random random{1};
    std::array<int, 6> counts{};
    double sum = 0.0;
    for (int roll = 0; roll < 60'000; ++roll) {
        ++counts.at(random.below(6));
        sum += random.fraction();
    }
    for (const int count : counts) {
        CHECK(std::abs(count - 10'000) < 400);
    }
    CHECK(sum == Approx(30'000).margin(300));
    CHECK(Random{5}.next() == Random{5}.next());
    CHECK(Random{5}.next() != Random{6}.next());
    // The first number of SplitMix64 from a state of 0.
    CHECK(mix(1, ~std::uint64_t{0}) == 0xE220'A839'7B1D'CDAF);
}

TEST_CASE("Dense and sparse node sets hold what a plain set holds") {
    Random random{2};
    std::set<NodeId> plain;
    NodeSet dense;
    dense.grow(500);
    for (int change = 0; change < 600; ++change) {
        const NodeId node{random.below(500)};
        dense.assign(node, change % 3 != 0);
        change % 3 != 0 ? void(plain.insert(node)) : void(plain.erase(node));
        const Mask mask = random.next();
        REQUIRE(static_cast<int>(count_bits(mask)) == std::popcount(mask));
    }
    std::vector<Patch> sparse;
    dense.for_each([&](NodeId node) { append_node(sparse, node); });
    CHECK(count_nodes(sparse) == plain.size());
    for (std::uint32_t index = 0; index < 700; ++index) {
        REQUIRE(dense.contains(NodeId{index}) == plain.contains(NodeId{index}));
        REQUIRE(has_node(sparse, NodeId{index}) == plain.contains(NodeId{index}));
    }
}

TEST_CASE("A job does as much as its budget allows, and finishes the rest") {
    Job<std::uint64_t> job{std::unique_ptr<Task<std::uint64_t>>{std::make_unique<Countdown>()},
                           [](std::uint64_t done) { return done; }};
    CHECK_FALSE(job.run(0));
    CHECK_FALSE(job.run(4));
    CHECK(job.progress() == Approx(0.4));
    CHECK(job.finish() == 10);
    CHECK(job.is_done());
    CHECK(job.progress() == 1.0F);
}

TEST_CASE("A budget that is overdrawn pays its debt out of what it is allowed next") {
    Budget budget{10};
    CHECK(budget.take(4) == 4);
    budget.spend(9);
    CHECK_FALSE(budget.take_step());
    budget.allow(5);
    CHECK(budget.take(9) == 2);
    budget.allow(7);
    CHECK(budget.withdraw() == 7);
    CHECK(budget.is_spent());
}

TEST_CASE("A top-k list holds what sorting everything would put first") {
    Random random{3};
    const std::size_t count = GENERATE(0U, 1U, 8U, 500U);
    TopK<std::uint64_t, is_greater> best{count};
    std::vector<std::uint64_t> all(200);
    for (std::uint64_t& item : all) {
        item = random.next();
        best.offer(item);
    }
    std::sort(all.begin(), all.end(), is_greater);
    all.resize(std::min(count, all.size()));
    const auto sorted = best.sort();
    CHECK(std::vector(sorted.begin(), sorted.end()) == all);
}

TEST_CASE("A slot map holds what a plain map holds, never repeats an id and stops allocating") {
    Random random{4};
    SlotMap<NodeId, int, 40> slots{"thing", NodeId{1}};
    std::map<NodeId, int> plain;
    std::uint64_t late_allocations = 0;
    NodeId newest{0};
    for (int step = 0; step < 3000; ++step) {
        const NodeId any{index_of(newest) - random.below(60)};
        REQUIRE(slots.contains(any) == plain.contains(any));
        if (step >= 40 && plain.contains(any)) {
            REQUIRE(slots[any] == plain.at(any));
            slots.remove(any);
            plain.erase(any);
        } else if (slots.has_room()) {
            const NodeId before = newest;
            const Allocations made =
                allocations_in([&] { newest = slots.add([&](int& item) { item = step; }); });
            late_allocations += step >= 40 ? made.count : 0;
            REQUIRE(newest > before);
            plain[newest] = step;
        }
        std::map<NodeId, int> listed;
        slots.for_each([&](NodeId id, int item) { listed[id] = item; });
        REQUIRE(listed == plain);
    }
    CHECK(late_allocations == 0);
}

TEST_CASE("A record is told its version, and one from a later release is refused") {
    Second second{0, 9};
    const std::vector<std::byte> first_bytes = bytes_of(First{7});
    Archive old{first_bytes};
    old(second);
    CHECK((old.is_intact() && second.number == 7 && second.added == 9));

    First first;
    const std::vector<std::byte> second_bytes = bytes_of(second);
    Archive newer{second_bytes};
    newer(first);
    CHECK((!newer.is_intact() && newer.is_too_new()));
}

TEST_CASE("An archive reads back what it wrote, lowest byte first") {
    const Sample sample{true, -5, 1.5F, Point{1.0, -2.0, 3.0}, 9, {0.25, -8.0}};
    const std::vector<std::byte> bytes = bytes_of(sample);
    Sample read;
    Archive archive{bytes};
    archive(read);
    CHECK((archive.is_intact() && archive.is_at_end()));
    CHECK(read == sample);
    CHECK(bytes_of(std::uint16_t{0x0102}) == std::vector{std::byte{2}, std::byte{1}});

    for (std::size_t size = 0; size < bytes.size(); ++size) {
        Archive cut{std::span{bytes}.first(size)};
        cut(read);
        REQUIRE_FALSE(cut.is_intact());
    }
}

TEST_CASE("An archive gives no NaN, no unknown node and no memory to a false count") {
    const auto is_readable_as = [](auto value, const std::vector<std::byte>& bytes) {
        Archive archive{bytes};
        archive.operator()(value);
        return archive.is_intact();
    };
    CHECK_FALSE(is_readable_as(0.0F, bytes_of(std::uint32_t{0x7FC0'0000})));
    CHECK_FALSE(is_readable_as(NodeId{}, bytes_of(std::uint32_t{3})));

    const std::vector<std::byte> bytes = bytes_of(std::array<std::uint32_t, 4>{4'000'000'000});
    bool is_read = true;
    CHECK(allocations_in([&] { is_read = is_readable_as(std::vector<double>{}, bytes); }).bytes <
          99);
    CHECK_FALSE(is_read);
}

TEST_CASE("The tests' allocation counter sees an allocation") {
    static std::vector<int> kept;
    const Allocations made = allocations_in([] { kept = std::vector<int>(100); });
    CHECK(made.count == 1);
    CHECK(made.bytes == 100 * sizeof(int));
}
