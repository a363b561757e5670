#include "console/files.hpp"

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace console {
namespace {

namespace fs = std::filesystem;

std::error_code last_fault() {
    return {errno != 0 ? errno : EIO, std::generic_category()};
}

bool wait_for_disk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0;
#endif
}

std::error_code write_through(const fs::path& path, std::string_view bytes) {
    std::FILE* const file = std::fopen(path.string().c_str(), "wb");
    if (file == nullptr) {
        return last_fault();
    }
    const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                            std::fflush(file) == 0 && wait_for_disk(file);
    const std::error_code fault = is_written ? std::error_code{} : last_fault();
    return std::fclose(file) == 0 ? fault : last_fault();
}

} // namespace

std::error_code read_file(const std::string& path, std::uintmax_t most_bytes, std::string& bytes) {
    std::error_code fault;
    const std::uintmax_t size = fs::file_size(path, fault);
    if (fault || size > most_bytes) {
        return fault ? fault : std::make_error_code(std::errc::file_too_large);
    }
    bytes.resize(static_cast<std::size_t>(size));
    std::ifstream file{path, std::ios::binary};
    return file.read(bytes.data(), static_cast<std::streamsize>(size)) ? fault : last_fault();
}

std::error_code replace_file(const std::string& path, std::string_view bytes) {
    std::error_code fault;
    // A link is followed, so that it stays a link.
    const fs::path target = fs::weakly_canonical(path, fault);
    if (fault) {
        return fault;
    }
    std::error_code ignored;
    const fs::file_status old = fs::status(target, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        return std::make_error_code(fs::is_directory(old) ? std::errc::is_a_directory
                                                          : std::errc::invalid_argument);
    }

    const fs::path draft = target.string() + ".new" + std::to_string(std::random_device{}());
    fault = write_through(draft, bytes);
    if (!fault && fs::exists(old)) {
        fs::permissions(draft, old.permissions(), ignored);
    }
    if (!fault) {
        fs::rename(draft, target, fault);
    }
    if (fault) {
        fs::remove(draft, ignored);
    }
    return fault;
}

} // namespace console
