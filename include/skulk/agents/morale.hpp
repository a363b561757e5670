#pragma once

#include <cstdint>
#include <optional>

namespace skulk {

/// A group's nerve, named for the reason that it last changed.
enum class Morale : std::uint8_t {
    steady,      ///< Calm, and it always was.
    outgunned,   ///< Panicked by the threat where it stands.
    overwhelmed, ///< Panicked by the enemy's total force.
    rallied,     ///< Calm again.
    fled,        ///< It reached an exit and has left the fight.
};

constexpr bool is_panicked(Morale morale) {
    return morale == Morale::outgunned || morale == Morale::overwhelmed;
}

constexpr const char* name(Morale morale) {
    switch (morale) {
    case Morale::steady:
        return "steady";
    case Morale::outgunned:
        return "outgunned";
    case Morale::overwhelmed:
        return "overwhelmed";
    case Morale::rallied:
        return "rallied";
    case Morale::fled:
        return "fled";
    }
    return "unknown";
}

/// A group panics when `threat > support * panic_ratio + margin`.
struct MoraleSettings {
    /// 0 or more.
    float panic_ratio = 2.0F;
    /// In strength. 0 or more.
    float margin = 0.0F;
    /// Takes the place of `panic_ratio` during a panic, and is no higher. With none, nobody
    /// rallies.
    std::optional<float> rally_ratio = 1.2F;
    /// Everyone panics, wherever they are, when the enemy's total strength is this many times their
    /// side's. The rally is as much lower as `rally_ratio` is. With none, totals do not count.
    std::optional<float> overwhelming_ratio = 4.0F;
};

/// What morale is judged by.
struct Odds {
    /// Where the group stands.
    float threat = 0.0F;
    float support = 0.0F;
    /// The strength of all the enemies, and of all the allies, that are still in the fight.
    float enemy_force = 0.0F;
    float allied_force = 0.0F;

    bool operator==(const Odds&) const = default;
};

inline Morale next_morale(Morale morale, const Odds& odds, const MoraleSettings& settings = {}) {
    if (morale == Morale::fled || (is_panicked(morale) && !settings.rally_ratio)) {
        return morale;
    }
    const double ratio = is_panicked(morale) ? *settings.rally_ratio : settings.panic_ratio;
    const double easing =
        morale == Morale::overwhelmed && ratio > 0.0 ? ratio / settings.panic_ratio : 1.0;
    if (settings.overwhelming_ratio && odds.enemy_force > 0.0F &&
        odds.enemy_force >= odds.allied_force * easing * *settings.overwhelming_ratio) {
        return Morale::overwhelmed;
    }
    if (odds.threat > odds.support * ratio + settings.margin) {
        return Morale::outgunned;
    }
    return is_panicked(morale) ? Morale::rallied : morale;
}

} // namespace skulk
