#pragma once

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace skulk::test {

/// The files with an extension such as ".map" below the folder that SKULK_LEVELS names, if any.
inline std::vector<std::filesystem::path> real_files(const std::string& extension) {
    std::vector<std::filesystem::path> files;
    if (const char* const folder = std::getenv("SKULK_LEVELS")) {
        for (const auto& file : std::filesystem::recursive_directory_iterator{folder}) {
            if (file.path().extension() == extension) {
                files.push_back(file.path());
            }
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

inline std::string text_of(const std::filesystem::path& file) {
    std::ostringstream text;
    text << std::ifstream{file, std::ios::binary}.rdbuf();
    return text.str();
}

} // namespace skulk::test
