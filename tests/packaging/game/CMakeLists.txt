# Somebody else's game. `way` says how it gets skulk, and `skulk` from where. With
# `option` set to own_glm, it keeps a copy of GLM; set to compiled, it links skulk::compiled.

cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(option STREQUAL own_glm)
    add_library(glm INTERFACE)
    target_include_directories(glm INTERFACE vendor)
    target_compile_definitions(glm INTERFACE GAME_HAS_ITS_GLM)
    add_compile_definitions(GAME_WANTS_ITS_GLM)
endif()

if(way STREQUAL add_subdirectory)
    add_subdirectory("${skulk}" skulk)
elseif(way STREQUAL fetch_content)
    include(FetchContent)
    FetchContent_Declare(skulk GIT_REPOSITORY "file://${skulk}" GIT_TAG main)
    FetchContent_MakeAvailable(skulk)
else()
    set(CMAKE_PREFIX_PATH "${skulk}")
    find_package(skulk 0.1 REQUIRED)
endif()

get_property(packages GLOBAL PROPERTY PACKAGES_FOUND)
list(REMOVE_ITEM packages skulk glm Git)
if(packages)
    message(FATAL_ERROR "skulk should need only GLM, but it also asked for ${packages}")
endif()

add_executable(game main.cpp)
if(option STREQUAL compiled)
    target_link_libraries(game PRIVATE skulk::compiled)
    target_compile_definitions(game PRIVATE GAME_WANTS_COMPILED)
else()
    target_link_libraries(game PRIVATE skulk::skulk)
endif()
if(way STREQUAL find_package)
    math(EXPR version
        "${skulk_VERSION_MAJOR} * 10000 + ${skulk_VERSION_MINOR} * 100 + ${skulk_VERSION_PATCH}")
    target_compile_definitions(game PRIVATE PACKAGE_VERSION=${version})
endif()
