#pragma once

#include <skulk/core/archive.hpp>
#include <skulk/core/random.hpp>
#include <skulk/core/result.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace skulk::detail {

/// The bytes round every save: magic, format version, kind and length in front, a checksum behind.
struct Envelope {
    static constexpr std::uint32_t skulk_magic = save_tag("SKLK");
    static constexpr std::uint32_t current_format = 2;
    static constexpr std::size_t length_offset = 12;
    static constexpr std::size_t front_size = 20;
    static constexpr std::size_t checksum_size = 8;

    std::uint32_t magic = skulk_magic;
    std::uint32_t format = current_format;
    std::uint32_t kind = 0;
    std::uint64_t length = 0;

    void transfer(Archive& archive) { archive(magic, format, kind, length); }
};

inline std::uint64_t checksum_of(std::span<const std::byte> bytes) {
    std::uint64_t sum = 0;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        sum = mix(sum, read_little_endian<std::uint64_t>(bytes.data()));
    }
    for (const std::byte byte : bytes) {
        sum = mix(sum, static_cast<std::uint64_t>(byte));
    }
    return sum;
}

inline Archive begin_save(std::uint32_t kind) {
    Archive archive;
    Envelope envelope{.kind = kind};
    archive(envelope);
    return archive;
}

/// Fills in the length and the checksum of a save that has room for them.
inline void seal(std::span<std::byte> save) {
    const std::size_t summed = save.size() - Envelope::checksum_size;
    write_little_endian<std::uint64_t>(&save[Envelope::length_offset], save.size());
    write_little_endian(&save[summed], checksum_of(save.first(summed)));
}

inline std::vector<std::byte> end_save(Archive& archive) {
    std::uint64_t room_for_checksum = 0;
    archive(room_for_checksum);
    std::vector<std::byte> save = archive.take_bytes();
    seal(save);
    return save;
}

inline Error damaged_save() {
    return {ErrorCode::damaged, "the save is damaged; load another copy"};
}

/// Why an archive is not intact.
inline Error fault_of(const Archive& archive) {
    if (archive.is_too_new()) {
        return {ErrorCode::newer_format,
                "the save has a newer record; load it with a later release of skulk"};
    }
    return damaged_save();
}

struct Contents {
    std::uint32_t format = 0;
    std::span<const std::byte> bytes;
};

/// What is inside a sound envelope of the given kind.
inline Result<Contents> open_envelope(std::span<const std::byte> save, std::uint32_t kind) {
    constexpr std::size_t least_size = Envelope::front_size + Envelope::checksum_size;
    Envelope envelope;
    Archive front{save};
    envelope.transfer(front);
    if (save.size() >= sizeof envelope.magic && envelope.magic != Envelope::skulk_magic) {
        return Error{ErrorCode::not_a_save, "the bytes are not a skulk save"};
    }
    if (envelope.format > Envelope::current_format) {
        return Error{ErrorCode::newer_format, "the save has the newer format " +
                                                  std::to_string(envelope.format) +
                                                  "; load it with a later release of skulk"};
    }
    if (save.size() < (std::max)(envelope.length, std::uint64_t{least_size})) {
        return Error{ErrorCode::cut_short, "the save is cut short after " +
                                               std::to_string(save.size()) +
                                               " bytes; load a whole copy"};
    }
    const auto summed = save.first(save.size() - Envelope::checksum_size);
    if (save.size() != envelope.length || envelope.format == 0 ||
        checksum_of(summed) != read_little_endian<std::uint64_t>(&save[summed.size()])) {
        return damaged_save();
    }
    if (envelope.kind != kind) {
        return Error{ErrorCode::other_kind, "the save holds another kind of object; load it into "
                                            "the kind that it was saved from"};
    }
    return Contents{envelope.format, summed.subspan(Envelope::front_size)};
}

} // namespace skulk::detail
