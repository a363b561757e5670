option(SKULK_JOIN_TESTS "Compile the tests as one unit a core: quicker, but not to rebuild" OFF)
option(SKULK_TEST_ASSERTS "Keep asserts on in the tests, whatever the build type" ON)

skulk_require(Catch2)

# skulk_testing: what any Catch2 program here links, main() included.
add_library(skulk_testing INTERFACE)
target_include_directories(skulk_testing INTERFACE . ../examples)
target_link_libraries(skulk_testing INTERFACE skulk::skulk skulk_warnings Threads::Threads)
if(NOT MSVC)
    # Fused multiply-add would change the recorded results.
    target_compile_options(skulk_testing INTERFACE -ffp-contract=off)
endif()
if(SKULK_TEST_ASSERTS)
    target_compile_options(skulk_testing INTERFACE
        $<$<NOT:$<IN_LIST:NDEBUG,$<TARGET_PROPERTY:COMPILE_DEFINITIONS>>>:-UNDEBUG>)
endif()

if(Catch2_VERSION MATCHES "^2\\.")
    skulk_generate(catch_main.cpp "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
    add_library(skulk_catch_main STATIC "${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp")
    target_compile_options(skulk_catch_main PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    target_link_libraries(skulk_catch_main PUBLIC Catch2::Catch2)
    target_link_libraries(skulk_testing INTERFACE skulk_catch_main)
    target_compile_definitions(skulk_testing INTERFACE SKULK_CATCH2_V2)
    set(fail_if_empty --warn NoTests)
else()
    target_link_libraries(skulk_testing INTERFACE Catch2::Catch2WithMain)
endif()

set(patterns core world level maps agents debug system support)
list(TRANSFORM patterns APPEND /*.cpp)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

if(sources)
    if(SKULK_JOIN_TESTS)
        include(../cmake/join.cmake)
        cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
        skulk_join(tests ${cores} ${sources})
        add_executable(skulk_tests ${joined} ${apart})
    else()
        add_executable(skulk_tests ${sources})
        target_precompile_headers(skulk_tests PRIVATE support/catch.hpp)
    endif()
    target_link_libraries(skulk_tests PRIVATE skulk_testing)
endif()

# One CTest test a file: they run side by side, and a file's cases can share a baked level.
foreach(source IN LISTS sources)
    file(STRINGS "${source}" cases REGEX "TEST_CASE|SCENARIO")
    if(cases)
        cmake_path(GET source STEM stem)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
        add_test(NAME ${name}
            COMMAND skulk_tests --filenames-as-tags "[#${stem}]~[.]" ${fail_if_empty})
        set_tests_properties(${name} PROPERTIES LABELS library)
    endif()
    if(source MATCHES "/system/threads_test.cpp$")
        # Alone, so that ThreadSanitizer need not build the rest.
        add_executable(skulk_thread_tests EXCLUDE_FROM_ALL "${source}")
        target_link_libraries(skulk_thread_tests PRIVATE skulk_testing)
    endif()
endforeach()

add_executable(skulk_tests_without_asserts EXCLUDE_FROM_ALL
    system/property_test.cpp support/allocations.cpp)
target_compile_definitions(skulk_tests_without_asserts PRIVATE NDEBUG)
target_link_libraries(skulk_tests_without_asserts PRIVATE skulk_testing)

if(SKULK_CHECK_HEADERS)
    skulk_add_subfolders()
else()
    skulk_add_subfolders(headers)
endif()
