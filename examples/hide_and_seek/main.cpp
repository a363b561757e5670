#include "hide_and_seek/headless.hpp"
#include "hide_and_seek/interactive.hpp"
#include "hide_and_seek/memory.hpp"
#include "hide_and_seek/options.hpp"
#include "hide_and_seek/sitting.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cstdio>
#include <utility>

namespace {

using namespace hide_and_seek;

skulk::Status play(const Options& options) {
    skulk::Result<Arena> arena = open_arena(options.common.map, options.common.seed);
    if (!arena) {
        return arena.error();
    }
    Sitting sitting{options, *std::move(arena)};
    if (!options.memory.empty()) {
        if (skulk::Status read = recall(options.memory, sitting.arena, sitting.learner); !read) {
            return read;
        }
        // Better to learn now than after a round that the file cannot be written.
        if (skulk::Status written = sitting.save_memory(); !written) {
            return written;
        }
    }
    return options.common.is_headless() ? play_headless(sitting) : Interactive{sitting}.run();
}

} // namespace

int main(int argc, char** argv) {
    CLI::App app{"Hide and seek against skulk's AI, or a stealth game against its guards"};
    Options options;
    add_options(app, options);
    CLI11_PARSE(app, argc, argv);
    if (app.count("--layer") == 0) {
        options.layer = usual_layer(options.mode);
    }

    const skulk::Status status = play(options);
    if (!status) {
        fmt::print(stderr, "hide_and_seek: {}\n", status.error().message);
    }
    return status ? 0 : 1;
}
