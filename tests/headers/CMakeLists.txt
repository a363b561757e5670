# Checks that the headers take a game's flags, macros and GLM settings as they find them. To pass
# is to compile and link.

set(include_folder "${PROJECT_SOURCE_DIR}/include")
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${include_folder}" "${include_folder}/*.hpp")
# These two only make sense as a pair.
list(REMOVE_ITEM headers skulk/core/prologue.hpp skulk/core/epilogue.hpp)

link_libraries(skulk::skulk skulk_warnings)
add_compile_options(-O0 -Werror -Wno-psabi -fno-exceptions -fno-rtti)

set(lone_units "")
set(other_includes "")
foreach(header IN LISTS headers)
    skulk_generate(alone/${header}.cpp "#include <${header}>\n")
    list(APPEND lone_units "${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp")

    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${include_folder}/${header}")
    file(STRINGS "${include_folder}/${header}" lines REGEX "^#include <([a-z_]+|glm/.+)>")
    list(APPEND other_includes ${lines})
endforeach()

# Each header alone. skulk.hpp and front_door.cpp are two units with every header, so linking finds
# a definition that lacks `inline`.
add_executable(headers_alone front_door.cpp ${lone_units})

# skulk after a host's macros, which follow the standard and GLM headers.
list(REMOVE_DUPLICATES other_includes)
list(JOIN other_includes "\n" other_includes)
set(macros "#include \"${CMAKE_CURRENT_SOURCE_DIR}/host_macros.hpp\"")
# The second inclusion fails if a header has changed or removed one of the macros.
skulk_generate(host.hpp "${other_includes}\n${macros}\n#include <skulk/skulk.hpp>\n${macros}\n")

# add_host(<name> <GLM setting>...)
function(add_host name)
    add_executable(headers_${name} front_door.cpp)
    target_compile_options(headers_${name} PRIVATE -include "${CMAKE_CURRENT_BINARY_DIR}/host.hpp")
    target_compile_definitions(headers_${name} PRIVATE ${ARGN})
    add_test(NAME headers/${name} COMMAND headers_${name})
endfunction()

add_host(aligned GLM_FORCE_DEFAULT_ALIGNED_GENTYPES GLM_FORCE_INTRINSICS)
add_host(explicit GLM_FORCE_XYZW_ONLY GLM_FORCE_EXPLICIT_CTOR)

# The cores compiled apart. Linking finds a function that impl.hpp lacks.
add_host(separate SKULK_SEPARATE_COMPILATION)
target_sources(headers_separate PRIVATE "${PROJECT_SOURCE_DIR}/cmake/compiled.cpp")

# ARM64EC claims to be x86-64 too, but its <emmintrin.h> is an error.
skulk_generate(arm64ec/emmintrin.h "#error ARM64EC has no SSE2\n")
skulk_generate(arm64ec.cpp "#include <skulk/level/level.hpp>\n")
add_library(headers_arm64ec OBJECT "${CMAKE_CURRENT_BINARY_DIR}/arm64ec.cpp")
target_include_directories(headers_arm64ec PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/arm64ec")
target_compile_options(headers_arm64ec PRIVATE -U__SSE2__ -D_M_X64 -D_M_ARM64EC)
