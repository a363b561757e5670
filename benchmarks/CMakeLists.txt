# Each file here is a program with its own main(). What they share is in support/.

skulk_require(benchmark)

add_library(skulk_benchmarking INTERFACE)
target_include_directories(skulk_benchmarking INTERFACE . ../tests)
target_link_libraries(skulk_benchmarking INTERFACE benchmark::benchmark)
# The same flags in every build type, so that figures can be compared. A debug build only shows
# that they compile.
target_compile_definitions(skulk_benchmarking INTERFACE NDEBUG)
target_compile_options(skulk_benchmarking INTERFACE $<IF:$<CONFIG:Debug>,-O0,-O2>)

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(libtcod IMPORTED_TARGET libtcod)
endif()
if(libtcod_FOUND)
    target_link_libraries(skulk_benchmarking INTERFACE PkgConfig::libtcod)
    target_compile_definitions(skulk_benchmarking INTERFACE SKULK_HAS_LIBTCOD)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    # It asks glibc for the size of the heap.
    list(FILTER sources EXCLUDE REGEX "/soak.cpp$")
endif()
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    skulk_add_program(${name} "${source}")
    target_link_libraries(${name} PRIVATE skulk_benchmarking)
endforeach()
target_sources(ratios PRIVATE ../tests/support/allocations.cpp)
target_sources(operations PRIVATE ../tests/support/allocations.cpp)

# The example of the engines says how Bullet and Detour are found and linked.
if(TARGET skulk_bullet_detour)
    target_link_libraries(operations PRIVATE skulk_bullet_detour)
    target_compile_definitions(operations PRIVATE SKULK_HAS_BULLET)
endif()

# A missed target is a failure. With every level left out, no battle is won.
add_test(NAME benchmarks/missed_target COMMAND battles --most-nodes 0)
set_tests_properties(benchmarks/missed_target PROPERTIES LABELS benchmarks WILL_FAIL ON)
add_test(NAME benchmarks/no_target COMMAND battles --most-nodes 0 --control)
set_tests_properties(benchmarks/no_target PROPERTIES LABELS benchmarks)
