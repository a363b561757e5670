# skulk_require(<package>...) uses each package as installed, or else fetches the release below.

include(FetchContent)

set(skulk_release_glm           g-truc/glm       1.0.1)
set(skulk_release_Catch2        catchorg/Catch2  v3.7.1)
set(skulk_release_CLI11         CLIUtils/CLI11   v2.4.2)
set(skulk_release_nlohmann_json nlohmann/json    v3.11.3)
set(skulk_release_fmt           fmtlib/fmt       12.2.0)
set(skulk_release_benchmark     google/benchmark v1.9.1)

# Options for the fetched packages. The policy lets plain variables set them.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(GLM_BUILD_LIBRARY OFF)
set(GLM_BUILD_INSTALL ${SKULK_INSTALL})
set(FMT_INSTALL OFF)
set(BENCHMARK_ENABLE_TESTING OFF)
set(BENCHMARK_ENABLE_INSTALL OFF)

macro(skulk_require)
    foreach(package ${ARGN})
        list(GET skulk_release_${package} 0 repository)
        list(GET skulk_release_${package} 1 tag)
        FetchContent_Declare(${package}
            GIT_REPOSITORY https://github.com/${repository}.git
            GIT_TAG ${tag}
            GIT_SHALLOW ON
            SYSTEM
            FIND_PACKAGE_ARGS CONFIG)
    endforeach()
    FetchContent_MakeAvailable(${ARGN})
endmacro()
