# skulk_console: the terminal toolkit that the games share, included as "console/<name>.hpp".
file(GLOB console_sources CONFIGURE_DEPENDS console/*.cpp)
if(console_sources)
    add_library(skulk_console STATIC ${console_sources})
    target_include_directories(skulk_console PUBLIC .)
    target_link_libraries(skulk_console PRIVATE ${skulk_fmt} skulk_warnings)
endif()

# Each file here is a program, and a test that passes when the program succeeds.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    skulk_add_program(${name} "${source}")
    add_test(NAME examples/${name} COMMAND ${name})
endforeach()

if(SKULK_BUILD_ENGINES)
    skulk_add_subfolders()
else()
    skulk_add_subfolders(engines)
endif()
