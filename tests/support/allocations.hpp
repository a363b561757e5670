#pragma once

#include <concepts>
#include <cstdint>
#include <optional>

namespace skulk::test {

struct Allocations {
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
};

/// All that this thread has asked of `new`. allocations.cpp, linked once, keeps the tally.
Allocations allocations_so_far();

/// This thread's bytes. A `delete` that gives no size is not taken off, but containers give it.
struct HeapUse {
    std::int64_t held = 0;
    /// Set it to `held` to start over.
    std::int64_t peak = 0;
};

HeapUse& heap_use();

/// Makes this thread's `new` throw once, after so many more have worked. Nothing turns that off.
void fail_allocation_after(std::optional<std::uint64_t> count);

/// What `work` allocates. Keep Catch2's macros out of it, as they allocate too.
template <std::invocable Work>
Allocations allocations_in(Work&& work) {
    const Allocations before = allocations_so_far();
    work();
    const Allocations after = allocations_so_far();
    return {after.count - before.count, after.bytes - before.bytes};
}

} // namespace skulk::test
