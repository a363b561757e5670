# skulk_join(<name> <count> <source>...) deals sources into the files joined/<name>_<n>.cpp, so that
# the headers they share are compiled or linted <count> times and not once a file. It lists those
# files in `joined`, and in `apart` the sources that it left out.
#
# Unlike in a unity build, each file sits in a namespace of its own, so two files may use the same
# name. Their includes go first, outside the namespaces. A test file that opens `skulk` or one of
# its namespaces gets a stand-in that sees the real one. Any other file that the namespace would
# change stays apart: one that opens a named namespace, specialises, replaces `new` or has a macro.
function(skulk_join name count)
    set(joined "")
    set(apart "")
    set(index 0)
    foreach(source IN LISTS ARGN)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}")
        file(STRINGS "${source}" reasons_to_stay_apart
            REGEX "^(namespace [A-Za-z_:]+ {|template <>|#define )|operator new")
        set(stand_ins "")
        if(source MATCHES "_test.cpp$" AND reasons_to_stay_apart MATCHES "namespace skulk")
            list(FILTER reasons_to_stay_apart EXCLUDE REGEX "^namespace skulk(::test|::detail)? {")
            foreach(space skulk skulk::test skulk::detail)
                string(APPEND stand_ins "namespace ${space} { using namespace ::${space}; }\n")
            endforeach()
        endif()
        if(reasons_to_stay_apart)
            list(APPEND apart "${source}")
            continue()
        endif()

        math(EXPR unit "${index} % ${count}")
        math(EXPR index "${index} + 1")
        cmake_path(GET source PARENT_PATH folder)
        file(STRINGS "${source}" includes REGEX "^#include ")
        foreach(line IN LISTS includes)
            if(line MATCHES "\"(.+)\"")
                if(EXISTS "${folder}/${CMAKE_MATCH_1}")
                    set(line "#include \"${folder}/${CMAKE_MATCH_1}\"")
                endif()
            endif()
            string(APPEND head_${unit} "${line} // NOLINT(readability-duplicate-include)\n")
        endforeach()
        string(APPEND body_${unit}
            "namespace file_${index} {\n"
            "${stand_ins}"
            "#include \"${source}\" // NOLINT(bugprone-suspicious-include)\n"
            "}\n")
    endforeach()

    math(EXPR last "${count} - 1")
    foreach(unit RANGE ${last})
        set(path "${PROJECT_BINARY_DIR}/joined/${name}_${unit}.cpp")
        skulk_generate("${path}"
            "${head_${unit}}namespace skulk::test {}\nnamespace skulk::detail {}\n${body_${unit}}")
        list(APPEND joined "${path}")
    endforeach()
    return(PROPAGATE joined apart)
endfunction()
