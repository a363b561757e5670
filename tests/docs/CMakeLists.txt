# Compiles every ```cpp block of README.md and docs/*.md. Errors name the page and the line.
#
# - A block is a fragment by default. A page's fragments are joined in order into one void function,
#   each in a scope inside the one before: it can use what they declared, or declare it anew. It can
#   also use what prelude.hpp declares. Its #include lines are moved to the top.
# - After the line `<!-- declarations -->`, a block goes before that function. This is the place for
#   functions, templates and structs with static members.
# - A block with `int main` is compiled alone, with no prelude.
# - After the line `<!-- excerpt: examples/minimal.cpp -->`, a block must stand in that file word
#   for word, indentation aside. It is compiled there.
#
# To give a page set-up that its readers need not see, put a block inside an HTML comment.

# Reads a file, with plain line ends, and has the project configured again when it changes.
function(read_text path result)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" text)
    string(REPLACE "\r" "" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(is_excerpt block path result)
    set(${result} OFF PARENT_SCOPE)
    if(EXISTS "${path}")
        read_text("${path}" whole)
        string(REGEX REPLACE "\n +" "\n" whole "\n${whole}")
        string(REGEX REPLACE "\n +" "\n" block "\n${block}")
        string(FIND "${whole}" "${block}" offset)
        if(offset GREATER_EQUAL 0)
            set(${result} ON PARENT_SCOPE)
        endif()
    endif()
endfunction()

# Adds a page to `includes`, `fragments` and `programs`.
function(add_page page)
    read_text("${page}" rest)
    cmake_path(GET page STEM name)
    string(MAKE_C_IDENTIFIER "page_${name}" name)
    set(line 1)
    while(TRUE)
        string(FIND "${rest}" "```cpp\n" start)
        if(start EQUAL -1)
            break()
        endif()
        math(EXPR start "${start} + 7")
        string(SUBSTRING "${rest}" 0 ${start} before)
        string(SUBSTRING "${rest}" ${start} -1 rest)
        string(FIND "${rest}" "```" length)
        string(SUBSTRING "${rest}" 0 ${length} block)
        string(REGEX REPLACE " +$" "" block "${block}")

        string(REGEX MATCHALL "\n" line_ends "${before}")
        list(LENGTH line_ends lines_passed)
        math(EXPR line "${line} + ${lines_passed}")
        set(origin "#line ${line} \"${page}\"\n")

        if(before MATCHES "<!-- excerpt: ([^ ]+) -->[\n ]*```cpp\n$")
            set(example "${CMAKE_MATCH_1}")
            is_excerpt("${block}" "${PROJECT_SOURCE_DIR}/${example}" is_same)
            if(NOT is_same)
                string(APPEND declarations "${origin}#error This block differs from ${example}\n")
            endif()
        elseif(block MATCHES "int main *\\(")
            skulk_generate(${name}_${line}.cpp "${origin}${block}")
            list(APPEND programs "${CMAKE_CURRENT_BINARY_DIR}/${name}_${line}.cpp")
        else()
            string(REGEX MATCHALL "#include [<\"][^>\"]+[>\"]" block_includes "${block}")
            list(APPEND includes ${block_includes})
            string(REGEX REPLACE "#include [^\n]*" "" block "${block}")
            if(before MATCHES "<!-- declarations -->[\n ]*```cpp\n$")
                string(APPEND declarations "${origin}${block}")
            else()
                string(APPEND statements "{\n${origin}${block}")
                string(APPEND closers "}")
            endif()
        endif()
    endwhile()

    if(DEFINED declarations OR DEFINED statements)
        string(APPEND fragments "namespace docs::${name} {\n${declarations}"
            "void fragments() {\n${statements}${closers}}\n}\n")
    endif()
    return(PROPAGATE includes fragments programs)
endfunction()

set(includes "#include \"prelude.hpp\"")
set(fragments "")
set(programs "")
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
    add_page("${page}")
endforeach()

if(fragments)
    list(JOIN includes "\n" includes)
    skulk_generate(fragments.cpp "${includes}\n${fragments}")
    list(APPEND programs "${CMAKE_CURRENT_BINARY_DIR}/fragments.cpp")
endif()

if(programs)
    # Never linked, so a page may declare the game's own functions and leave them undefined.
    add_library(skulk_docs OBJECT ${programs})
    target_include_directories(skulk_docs PRIVATE . "${PROJECT_SOURCE_DIR}/examples")
    target_link_libraries(skulk_docs PRIVATE skulk::skulk skulk_warnings)
    if(NOT MSVC)
        set_source_files_properties(${programs} PROPERTIES COMPILE_OPTIONS
            "-O0;-Wno-shadow;-Wno-unused;-Wno-unused-parameter;-Wno-unused-result")
    endif()
endif()
