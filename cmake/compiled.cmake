# skulk::compiled: skulk with its cores compiled once, into a static library. It is built only when
# it is linked or asked for. An installed skulk builds it too, so it always has the game's flags.

add_library(skulk_compiled STATIC EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/compiled.cpp")
add_library(skulk::compiled ALIAS skulk_compiled)
target_link_libraries(skulk_compiled PUBLIC skulk::skulk)
target_compile_definitions(skulk_compiled PUBLIC SKULK_SEPARATE_COMPILATION)
# A game is often a shared library that an engine loads.
set_target_properties(skulk_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
