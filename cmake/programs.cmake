# What skulk's own tests, examples and benchmarks share. A game that uses skulk gets none of it.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_package(Threads REQUIRED)

# skulk_warnings: the strict warnings. The presets make them errors where CI is set.
add_library(skulk_warnings INTERFACE)
if(NOT MSVC)
    target_compile_options(skulk_warnings INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wundef)
endif()
target_link_libraries(skulk_compiled PRIVATE skulk_warnings)

# skulk_tools: the plumbing of a command-line program, and examples/ on the include path.
if(SKULK_BUILD_EXAMPLES OR SKULK_BUILD_BENCHMARKS)
    skulk_require(CLI11 fmt nlohmann_json)
    option(SKULK_FMT_HEADER_ONLY "For an fmt that was built on another standard library" OFF)
    set(skulk_fmt fmt::fmt$<$<BOOL:${SKULK_FMT_HEADER_ONLY}>:-header-only>)
    add_library(skulk_tools INTERFACE)
    target_include_directories(skulk_tools INTERFACE "${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(skulk_tools INTERFACE
        CLI11::CLI11 ${skulk_fmt} nlohmann_json::nlohmann_json Threads::Threads)
endif()

# skulk_add_program(<name> <source>...) makes an example or a benchmark.
function(skulk_add_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE skulk::skulk skulk_tools skulk_warnings)
endfunction()

# skulk_add_subfolders([<folder to leave out>...]) adds each subfolder with a CMakeLists.txt. Its
# tests carry the folder's name as a label, for `ctest -L`.
function(skulk_add_subfolders)
    file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */CMakeLists.txt)
    foreach(script IN LISTS scripts)
        cmake_path(GET script PARENT_PATH folder)
        if(NOT folder IN_LIST ARGN)
            add_subdirectory(${folder})
            set_property(DIRECTORY ${folder} APPEND PROPERTY LABELS ${folder})
        endif()
    endforeach()
endfunction()

# skulk_generate(<path> <text>) writes a file, but leaves one that is up to date untouched.
function(skulk_generate path text)
    file(CONFIGURE OUTPUT "${path}" CONTENT "@text@" @ONLY)
endfunction()
