cmake_minimum_required(VERSION 3.25)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS include/skulk/version.hpp)
file(STRINGS include/skulk/version.hpp version REGEX "^#define SKULK_VERSION_[A-Z]+ [0-9]+$")
list(TRANSFORM version REPLACE "[^0-9]" "")
list(JOIN version . version)

project(skulk
    VERSION ${version}
    DESCRIPTION "Game AI with a sense of place: where to search, where to hide and when to run"
    LANGUAGES CXX)

option(SKULK_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})
option(SKULK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SKULK_BUILD_EXAMPLES "Build the examples and the console games" ${PROJECT_IS_TOP_LEVEL})
option(SKULK_BUILD_ENGINES "With the examples, build those that use other engines" OFF)
option(SKULK_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(SKULK_CHECK_HEADERS "With the tests, compile the headers under a game's flags and macros" OFF)

include(cmake/dependencies.cmake)
include(cmake/glm.cmake)
skulk_find_glm_target(skulk_glm)
if(NOT skulk_glm)
    skulk_require(glm)
    skulk_find_glm_target(skulk_glm)
endif()

add_library(skulk INTERFACE)
add_library(skulk::skulk ALIAS skulk)
target_compile_features(skulk INTERFACE cxx_std_20)
target_include_directories(skulk INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
# An installed skulk chooses for itself, from the GLM that it finds: see skulkConfig.cmake.
target_link_libraries(skulk INTERFACE $<BUILD_INTERFACE:${skulk_glm}>)
include(cmake/compiled.cmake)

if(SKULK_INSTALL)
    include(cmake/install.cmake)
endif()

if(SKULK_BUILD_TESTS OR SKULK_BUILD_EXAMPLES OR SKULK_BUILD_BENCHMARKS)
    enable_testing()
    include(cmake/programs.cmake)
endif()
if(SKULK_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(SKULK_BUILD_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
if(SKULK_BUILD_TESTS)
    add_subdirectory(tests)
endif()
