# .ci/fuzz builds this with the sanitizers, and runs it.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_executable(fuzz EXCLUDE_FROM_ALL fuzz.cpp)
    target_include_directories(fuzz PRIVATE ..)
    target_link_libraries(fuzz PRIVATE skulk::skulk skulk_warnings)
    target_compile_options(fuzz PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
