#pragma once

// The only vector code: tests of a whole block of positions at once, each with a plain twin.

#include <skulk/core/node_set.hpp>

#include <array>
#include <cstdint>

// ARM64EC defines _M_X64, but refuses <emmintrin.h>.
#if (defined(__SSE2__) || defined(_M_X64)) && !defined(_M_ARM64EC)
#define SKULK_HAS_SSE2
#include <emmintrin.h>
#endif

namespace skulk::detail {

/// The local coordinates of one block's nodes.
struct alignas(16) BlockPositions {
    std::array<float, block_size> x{};
    std::array<float, block_size> y{};
    std::array<float, block_size> z{};
};

/// The ground where `x * normal_x + y * normal_y >= offset`.
struct HalfPlane {
    float normal_x = 0.0F;
    float normal_y = 0.0F;
    float offset = 0.0F;

    bool contains(const BlockPositions& block, std::uint32_t slot) const {
        return block.x[slot] * normal_x + block.y[slot] * normal_y >= offset;
    }
};

struct Ball {
    float x = 0.0F;
    float y = 0.0F;
    float z = 0.0F;
    float radius_squared = 0.0F;

    bool contains(const BlockPositions& block, std::uint32_t slot) const {
        const float off_x = block.x[slot] - x;
        const float off_y = block.y[slot] - y;
        const float off_z = block.z[slot] - z;
        return off_x * off_x + off_y * off_y + off_z * off_z <= radius_squared;
    }
};

template <class Shape>
concept BlockShape = std::same_as<Shape, HalfPlane> || std::same_as<Shape, Ball>;

/// The nodes among `wanted` that lie in `shape`.
template <BlockShape Shape>
Mask select_plainly(const BlockPositions& block, const Shape& shape, Mask wanted) {
    Mask inside = 0;
    for (; wanted != 0; wanted &= wanted - 1) {
        const std::uint32_t slot = first_slot(wanted);
        inside |= Mask{shape.contains(block, slot)} << slot;
    }
    return inside;
}

#ifdef SKULK_HAS_SSE2

/// A hint that some memory will soon be read.
inline void prefetch(const void* memory) {
    _mm_prefetch(static_cast<const char*>(memory), _MM_HINT_T0);
}

inline __m128i test_four(const BlockPositions& block, const HalfPlane& plane, std::uint32_t slot) {
    const __m128 x = _mm_mul_ps(_mm_load_ps(&block.x[slot]), _mm_set1_ps(plane.normal_x));
    const __m128 y = _mm_mul_ps(_mm_load_ps(&block.y[slot]), _mm_set1_ps(plane.normal_y));
    return _mm_castps_si128(_mm_cmpge_ps(_mm_add_ps(x, y), _mm_set1_ps(plane.offset)));
}

inline __m128i test_four(const BlockPositions& block, const Ball& ball, std::uint32_t slot) {
    const __m128 x = _mm_sub_ps(_mm_load_ps(&block.x[slot]), _mm_set1_ps(ball.x));
    const __m128 y = _mm_sub_ps(_mm_load_ps(&block.y[slot]), _mm_set1_ps(ball.y));
    const __m128 z = _mm_sub_ps(_mm_load_ps(&block.z[slot]), _mm_set1_ps(ball.z));
    const __m128 sum = _mm_add_ps(_mm_add_ps(_mm_mul_ps(x, x), _mm_mul_ps(y, y)), _mm_mul_ps(z, z));
    return _mm_castps_si128(_mm_cmple_ps(sum, _mm_set1_ps(ball.radius_squared)));
}

template <BlockShape Shape>
Mask select(const BlockPositions& block, const Shape shape, Mask wanted) {
    const auto test_eight = [&](std::uint32_t slot) {
        return _mm_packs_epi32(test_four(block, shape, slot), test_four(block, shape, slot + 4));
    };
    Mask inside = 0;
    for (std::uint32_t slot = 0; slot < block_size; slot += 16) {
        const int bits = _mm_movemask_epi8(_mm_packs_epi16(test_eight(slot), test_eight(slot + 8)));
        inside |= static_cast<Mask>(bits) << slot;
    }
    return inside & wanted;
}

#else

inline void prefetch(const void* /*memory*/) {}

template <BlockShape Shape>
Mask select(const BlockPositions& block, const Shape shape, Mask wanted) {
    return select_plainly(block, shape, wanted);
}

#endif

} // namespace skulk::detail
