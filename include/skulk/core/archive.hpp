#pragma once

#include <skulk/core/clock.hpp>
#include <skulk/core/geometry.hpp>
#include <skulk/core/node_set.hpp>
#include <skulk/core/settings.hpp>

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

/// How the nodes of a save stand to those of the level in hand. The baked ones are the same, but
/// each level may have gained others, in its own order, from `refresh`.
struct NodeMatch {
    struct Added {
        NodeId nearest{};
        bool is_same = false;
    };

    std::uint32_t baked_count = 0;
    std::vector<Added> added;
    /// The level's revision. When reading, 0 if the level has changed since the save.
    std::uint64_t revision = 0;
};

/// Writes values to bytes or reads them back, so that a class lists its state once, in a member
/// `transfer(archive)`. While writing, `transfer` must change nothing.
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
    bool is_at_end() const { return m_input.empty(); }
    std::vector<std::byte> take_bytes() {
        m_output.resize(m_written);
        return std::move(m_output);
    }

    void match_nodes(NodeMatch match) { m_match = std::move(match); }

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
        bool is_current = caught_up == m_match.revision;
        item(is_current);
        store(caught_up, is_current ? m_match.revision : 0);
    }

    /// One value for each node. Before reading, size `values` to the level and fill in defaults.
    template <class Value>
    void per_node(std::vector<Value>& values) {
        const std::size_t count = length(values.size());
        for (std::uint32_t saved = 0; saved < count; ++saved) {
            const std::optional<NodeId> node = same_node(saved);
            Value dropped{};
            item(node && index_of(*node) < values.size() ? values[index_of(*node)] : dropped);
        }
    }

    /// Before reading, grow `set` to the level.
    void members(NodeSet& set) {
        const std::size_t count = length(set.block_count());
        if (m_is_reading) {
            set.clear();
        }
        for (std::uint32_t block = 0; block < count; ++block) {
            Mask mask = m_is_reading ? 0 : set[block];
            item(mask);
            for_each_node(block, m_is_reading ? mask : 0, [&](NodeId saved) {
                if (const std::optional<NodeId> node = same_node(index_of(saved))) {
                    set.insert(*node);
                }
            });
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

    template <std::unsigned_integral Word>
    Word exchange(Word word) {
        if (!m_is_reading) {
            if (m_output.size() < m_written + sizeof word) {
                m_output.resize(m_written + m_written / 2 + 256);
            }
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

    std::optional<NodeId> same_node(std::uint32_t saved) const {
        if (!m_is_reading || saved < m_match.baked_count) {
            return NodeId{saved};
        }
        const std::size_t added = saved - m_match.baked_count;
        if (added < m_match.added.size() && m_match.added[added].is_same) {
            return m_match.added[added].nearest;
        }
        return std::nullopt;
    }

    /// A node that this level lacks reads as the nearest one that it has.
    void item(NodeId& node) {
        const std::uint32_t saved = exchange(index_of(node));
        const std::size_t added = saved - m_match.baked_count;
        if (saved < m_match.baked_count) {
            store(node, NodeId{saved});
        } else if (m_is_reading) {
            node = require(added < m_match.added.size()) ? m_match.added[added].nearest : NodeId{};
        }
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
        store(value, has_value ? std::optional<Value>{std::in_place} : std::nullopt);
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

    template <class Value>
        requires requires(Value& value, Archive& archive) { value.transfer(archive); }
    void item(Value& value) {
        value.transfer(*this);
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
    NodeMatch m_match;
    bool m_is_reading = false;
    bool m_is_intact = true;
};

} // namespace skulk::detail
