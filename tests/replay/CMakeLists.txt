# .ci/cross also builds this with each toolchain.
add_executable(replay replay.cpp)
target_include_directories(replay PRIVATE ..)
target_link_libraries(replay PRIVATE skulk::skulk skulk_warnings)
target_compile_options(replay PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off>)

# Only a change that is meant to alter what characters do may record another hash.
add_test(NAME replay COMMAND replay)
set_tests_properties(replay PROPERTIES PASS_REGULAR_EXPRESSION "orders cfb39bb5fc4d1860, .* after all")
