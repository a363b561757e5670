#pragma once

#include "console/files.hpp"
#include "console/text.hpp"
#include "hide_and_seek/mind.hpp"

#include <skulk/level/save.hpp>

#include <fmt/format.h>

#include <cstddef>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace hide_and_seek {

/// Teaches `learner` the rounds in a memory file, if that exists yet.
///
/// The file is a saved learner. Loading it straight in would bring back its settings too, so its
/// rounds are recorded anew, and this run's strategy, skill and seed stand.
inline skulk::Status recall(const std::string& path, const Arena& arena, Learner& learner) {
    const auto refuse = [&](skulk::ErrorCode code, const std::string& cause) {
        return skulk::Error{code, console::printable(fmt::format(
                                      "cannot use the memory {}: {}. The file is untouched; name "
                                      "another to start afresh",
                                      path, cause))};
    };
    constexpr std::size_t most_bytes = 10'000'000;
    std::string bytes;
    if (const std::error_code fault = console::read_file(path, most_bytes, bytes)) {
        return fault == std::errc::no_such_file_or_directory
                   ? skulk::Status{}
                   : refuse(skulk::ErrorCode::not_a_save, fault.message());
    }
    Learner saved = learner;
    if (const skulk::Status loaded = skulk::load(saved, std::as_bytes(std::span{bytes})); !loaded) {
        return refuse(loaded.error().code, loaded.error().message);
    }
    for (const skulk::HideSpot& spot : saved.spots()) {
        learner.record({.position = arena.level.position(spot.node),
                        .seeker_start = arena.level.position(spot.seeker_start),
                        .seconds = spot.seconds,
                        .found = spot.found,
                        .hider = spot.hider});
    }
    return {};
}

/// Writes the memory file, unless `path` is empty.
inline skulk::Status remember(const std::string& path, const Learner& learner) {
    if (path.empty()) {
        return {};
    }
    const std::vector<std::byte> bytes = skulk::save(learner);
    if (const std::error_code fault = console::replace_file(
            path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) {
        return skulk::Error{
            skulk::ErrorCode::bad_value,
            console::printable(fmt::format("cannot write the memory {}: {}. Any earlier file is "
                                           "untouched; check the folder and its free space",
                                           path, fault.message()))};
    }
    return {};
}

} // namespace hide_and_seek
