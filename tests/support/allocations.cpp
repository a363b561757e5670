// Replaces the global `new` and `delete` to count allocations. The forms are replaced together,
// because a sanitizer brings its own and objects when two families are mixed.

#include "allocations.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <optional>

namespace {
thread_local skulk::test::Allocations tally;
thread_local skulk::test::HeapUse heap;
thread_local std::optional<std::uint64_t> until_failure;
} // namespace

void skulk::test::fail_allocation_after(std::optional<std::uint64_t> count) {
    until_failure = count;
}

skulk::test::Allocations skulk::test::allocations_so_far() {
    return tally;
}

skulk::test::HeapUse& skulk::test::heap_use() {
    return heap;
}

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++tally.count;
    tally.bytes += size;
    heap.held += static_cast<std::int64_t>(size);
    heap.peak = std::max(heap.peak, heap.held);
    return std::malloc(size == 0 ? 1 : size);
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    if (until_failure && (*until_failure)-- == 0) {
        until_failure.reset();
        throw std::bad_alloc{};
    }
    void* const memory = operator new(size, std::nothrow);
    return memory != nullptr ? memory : throw std::bad_alloc{};
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t size) noexcept {
    heap.held -= static_cast<std::int64_t>(size);
    operator delete(memory);
}

void* operator new[](std::size_t size) {
    return operator new(size);
}

void operator delete[](void* memory) noexcept {
    operator delete(memory);
}

void operator delete[](void* memory, std::size_t size) noexcept {
    operator delete(memory, size);
}
