# .ci/cross builds this with each toolchain. The target is for working on it, and for the linter.
add_executable(replay EXCLUDE_FROM_ALL replay.cpp)
target_include_directories(replay PRIVATE ..)
target_link_libraries(replay PRIVATE skulk::skulk skulk_warnings)
target_compile_options(replay PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)
