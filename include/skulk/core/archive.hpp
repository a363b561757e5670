#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/geometry.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/core/settings.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace skulk::detail {

template <std::unsigned_integral Word>
Word read_little_endian(const std::byte* bytes) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        return static_cast<Word>(((static_cast<Word>(bytes[Index]) << (8 * Index)) | ...));
    }(std::make_index_sequence<sizeof(Word)>{});
}

template <std::unsigned_integral Word>
void write_little_endian(std::byte* bytes, Word word) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        ((bytes[Index] = static_cast<std::byte>(word >> (8 * Index))), ...);
    }(std::make_index_sequence<sizeof(Word)>{});
}

/// Four letters that say what a save holds.
constexpr std::uint32_t save_tag(const char* letters) {
    std::uint32_t tag = 0;
    for (std::uint32_t index = 0; index < 4; ++index) {
        tag |= static_cast<std::uint32_t>(letters[index]) << (8 * index);
    }
    return tag;
}

template <class Number>
bool all_between(const auto& numbers, Number low, Number high) {
    return std::all_of(numbers.begin(), numbers.end(),
                       [&](Number number) { return number >= low && number <= high; });
}

/// Writes values to bytes or reads them back, so that a class lists its state once, in a member
/// `transfer(archive)` or a function `transfer(archive, value)`. Writing must change nothing.
///
/// A record has a `version`, which goes before its fields. `version()` tells its `transfer` which
/// one it is reading, so a later release adds a field under `if (archive.version() >= 2)`.
///
/// Reading never goes out of bounds. It gives only finite numbers and nodes that exist, and after
/// the first fault it gives zeros. `require` guards whatever else the class relies on.
class Archive {
public:
    /// For writing.
    Archive() = default;
    /// For reading.
    explicit Archive(std::span<const std::byte> bytes) : m_input{bytes}, m_is_reading{true} {}

    bool is_reading() const { return m_is_reading; }
    bool is_intact() const { return m_is_intact; }
    /// Whether the fault is a record from a later release.
    bool is_too_new() const { return m_is_too_new; }
    std::uint8_t version() const { return m_version; }
    /// The bytes written so far.
    std::size_t size() const { return m_written; }
    bool is_at_end() const { return m_input.empty(); }
    std::vector<std::byte> take_bytes() {
        m_output.resize(m_written);
        return std::move(m_output);
    }

    std::span<const std::byte> take_rest() { return std::exchange(m_input, {}); }

    void append(std::span<const std::byte> bytes) {
        make_room(bytes.size());
        std::copy(bytes.begin(), bytes.end(), m_output.data() + m_written);
        m_written += bytes.size();
    }

    /// Only a level and a snapshot hold node ids. When reading, give a revision of 0 if the level
    /// has changed since the save.
    void set_level(std::size_t node_count, std::uint64_t revision) {
        m_node_count = node_count;
        m_revision = revision;
    }

    /// Marks the bytes as damaged unless `condition` holds. True while they are intact.
    bool require(bool condition) {
        m_is_intact = m_is_intact && (condition || !m_is_reading);
        return m_is_intact;
    }

    /// Requires settings that were read to be in range.
    template <HasRanges Settings>
    bool require_valid(const Settings& settings) {
        return require(static_cast<bool>(validate(settings)));
    }

    template <class... Values>
    void operator()(Values&... values) {
        (item(values), ...);
    }

    /// Moments and durations, which are kept small enough to add and subtract.
    template <std::same_as<Time>... Times>
    void times(Times&... values) {
        ((item(values), require(values >= -2 * end_of_time && values <= 2 * end_of_time)), ...);
    }

    /// The level revision that an object has caught up with. It reads as 0, which comes before
    /// every change, unless the object was up to date and the level is as it was.
    void revision(std::uint64_t& caught_up) {
        bool is_current = caught_up == m_revision;
        item(is_current);
        store(caught_up, is_current ? m_revision : 0);
    }

    /// Up to `most` records that each have an `id`, and the id to give out next. They are read into
    /// the order of their ids.
    template <class Record, class Id>
    void by_id(std::vector<Record>& records, Id& next_id, std::size_t most) {
        (*this)(records, next_id);
        if (m_is_reading) {
            std::sort(
                records.begin(), records.end(),
                [](const Record& first, const Record& second) { return first.id < second.id; });
            const auto is_twin = [](const Record& first, const Record& second) {
                return first.id == second.id;
            };
            require(records.size() <= most && (records.empty() || records.back().id < next_id) &&
                    std::adjacent_find(records.begin(), records.end(), is_twin) == records.end());
        }
    }

    /// The number of items that follow. It is never more than the bytes that are left.
    std::size_t length(std::size_t size) {
        auto count = static_cast<std::uint32_t>(size);
        item(count);
        return require(count <= m_input.size()) ? count : 0;
    }

private:
    template <class Value>
    void store(Value& target, const std::type_identity_t<Value>& value) const {
        if (m_is_reading) {
            target = value;
        }
    }

    void make_room(std::size_t bytes) {
        if (m_output.size() < m_written + bytes) {
            m_output.resize(m_written + m_written / 2 + bytes + 256);
        }
    }

    template <std::unsigned_integral Word>
    Word exchange(Word word) {
        if (!m_is_reading) {
            make_room(sizeof word);
            write_little_endian(m_output.data() + m_written, word);
            m_written += sizeof word;
            return word;
        }
        if (!require(m_input.size() >= sizeof word)) {
            return 0;
        }
        word = read_little_endian<Word>(m_input.data());
        m_input = m_input.subspan(sizeof word);
        return word;
    }

    void item(NodeId& node) {
        const std::uint32_t saved = exchange(index_of(node));
        store(node, NodeId{require(saved < m_node_count) ? saved : 0});
    }

    void item(bool& flag) { store(flag, exchange(static_cast<std::uint8_t>(flag)) != 0); }

    template <class Whole>
        requires std::integral<Whole> || std::is_enum_v<Whole>
    void item(Whole& value) {
        store(value, static_cast<Whole>(exchange(static_cast<std::make_unsigned_t<Whole>>(value))));
    }

    template <std::floating_point Real>
    void item(Real& value) {
        const BitsOf<Real> bits = exchange(bits_of(value));
        Real read{};
        std::memcpy(&read, &bits, sizeof read);
        store(value, require(is_between(read, -1e30, 1e30)) ? read : Real{});
    }

    void item(glm::dvec2& vector) { (*this)(vector.x, vector.y); }

    void item(Point& point) {
        (*this)(point.x, point.y, point.z);
        require(is_sound(point));
    }

    template <class Value>
    void item(std::optional<Value>& value) {
        bool has_value = value.has_value();
        item(has_value);
        store(value, has_value ? std::optional{Value{}} : std::nullopt);
        if (has_value) {
            item(*value);
        }
    }

    template <class Value, std::size_t Size>
    void item(std::array<Value, Size>& values) {
        for (Value& value : values) {
            item(value);
        }
    }

    template <class Value>
    void item(std::vector<Value>& values) {
        const std::size_t count = length(values.size());
        if (m_is_reading) {
            // Grown as it is read, so that a false count cannot claim much memory.
            values.clear();
            values.reserve((std::min)(count, m_input.size() / sizeof(Value)));
        }
        for (std::size_t index = 0; index < count && m_is_intact; ++index) {
            item(m_is_reading ? values.emplace_back() : values[index]);
        }
    }

    /// The same, but quicker, for the long lists that have a number for each node.
    template <class Whole>
        requires std::integral<Whole> || std::same_as<Whole, std::byte>
    void item(std::vector<Whole>& values) {
        using Word = std::make_unsigned_t<Whole>;
        const std::size_t count = length(values.size());
        if (!m_is_reading) {
            make_room(count * sizeof(Word));
            std::byte* bytes = m_output.data() + m_written;
            for (const Whole value : values) {
                write_little_endian(std::exchange(bytes, bytes + sizeof(Word)),
                                    static_cast<Word>(value));
            }
            m_written += count * sizeof(Word);
            return;
        }
        values.resize(require(count <= m_input.size() / sizeof(Word)) ? count : 0);
        const std::byte* bytes = m_input.data();
        for (Whole& value : values) {
            value = static_cast<Whole>(
                read_little_endian<Word>(std::exchange(bytes, bytes + sizeof(Word))));
        }
        m_input = m_input.subspan(values.size() * sizeof(Word));
    }

    template <class Value>
        requires requires(Value& value, Archive& archive) { transfer(archive, value); }
    void item(Value& value) {
        transfer(*this, value);
    }

    template <class Value>
        requires requires(Value& value, Archive& archive) { value.transfer(archive); }
    void item(Value& value) {
        const std::uint8_t outer_version = m_version;
        if constexpr (requires { Value::version; }) {
            m_version = exchange(Value::version);
            m_is_too_new = m_is_too_new || m_version > Value::version;
            require(m_version >= 1 && !m_is_too_new);
        }
        value.transfer(*this);
        m_version = outer_version;
        if constexpr (std::default_initializable<Value>) {
            // Its owner may go on to look at it, and must not meet what was just refused.
            if (!m_is_intact) {
                value = Value{};
            }
        }
    }

    std::span<const std::byte> m_input;
    std::vector<std::byte> m_output;
    std::size_t m_written = 0;
    std::size_t m_node_count = 0;
    std::uint64_t m_revision = 0;
    std::uint8_t m_version = 0;
    bool m_is_too_new = false;
    bool m_is_reading = false;
    bool m_is_intact = true;
};

} // namespace skulk::detail
