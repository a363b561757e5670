#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/maps/detail/influence/footprint.hpp>
#include <skulk/maps/detail/influence/influence_api.hpp>

#include <cstdint>
#include <vector>

namespace skulk::detail {

inline void transfer(Archive& archive, InfluenceSettings& settings) {
    archive(settings.cache_bytes);
    archive.require_valid(settings);
}

struct SourceRecord {
    static constexpr std::uint8_t version = 2;

    SourceId id{};
    InfluenceSource<Point> source;

    void transfer(Archive& archive) {
        archive(id, source.position, source.strength, source.range, source.falloff, source.spread);
        if (archive.version() >= 2) {
            archive(source.abilities);
        }
        archive.require(static_cast<bool>(inspect(emitter_of(source, NodeId{}), greatest_measure)));
    }
};

struct InfluenceRecord {
    static constexpr std::uint32_t kind = save_tag("INFL");
    static constexpr std::uint8_t version = 1;
    static constexpr bool has_node_values = false;

    InfluenceSettings settings;
    std::vector<SourceRecord> sources;
    SourceId next_id{};

    void transfer(Archive& archive) {
        archive(settings);
        archive.by_id(sources, next_id, most_sources);
    }
};

} // namespace skulk::detail
