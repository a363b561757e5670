# Included by the `lint` preset. clang-tidy takes most of a minute over CLI11 and JSON in each file
# that includes them, so it is given the examples as one unit and the benchmarks as another.

include("${CMAKE_CURRENT_LIST_DIR}/join.cmake")

# Adds to `target` the flags of each program under `folder`, and their files to `sources`.
function(skulk_gather_programs target folder)
    get_directory_property(programs DIRECTORY "${folder}" BUILDSYSTEM_TARGETS)
    foreach(program IN LISTS programs)
        get_target_property(type ${program} TYPE)
        if(type STREQUAL EXECUTABLE)
            # Other people's folders become system ones, which keeps their warnings out.
            set(folders $<TARGET_PROPERTY:${program},INCLUDE_DIRECTORIES>)
            target_include_directories(${target} PRIVATE ${folders})
            target_include_directories(${target} SYSTEM PRIVATE
                $<FILTER:${folders},EXCLUDE,^${PROJECT_SOURCE_DIR}/>)
            target_compile_definitions(${target} PRIVATE
                $<TARGET_PROPERTY:${program},COMPILE_DEFINITIONS>)
            get_target_property(files ${program} SOURCES)
            list(FILTER files INCLUDE REGEX "\\.cpp$")
            foreach(file IN LISTS files)
                cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${folder}" NORMALIZE)
                list(APPEND sources "${file}")
            endforeach()
        endif()
    endforeach()

    get_directory_property(subfolders DIRECTORY "${folder}" SUBDIRECTORIES)
    foreach(subfolder IN LISTS subfolders)
        skulk_gather_programs(${target} "${subfolder}")
    endforeach()
    return(PROPAGATE sources)
endfunction()

function(skulk_join_programs folder)
    set(sources "")
    add_library(joined_${folder} OBJECT)
    skulk_gather_programs(joined_${folder} "${PROJECT_SOURCE_DIR}/${folder}")
    list(REMOVE_DUPLICATES sources)
    skulk_join(${folder} 1 ${sources})
    target_sources(joined_${folder} PRIVATE ${joined})
    target_link_libraries(joined_${folder} PRIVATE skulk_warnings)
    # Inside a namespace, main() is a plain function that seems to lack its return.
    set_source_files_properties(${joined} PROPERTIES COMPILE_OPTIONS -Wno-return-type)
endfunction()

cmake_language(DEFER CALL skulk_join_programs examples)
cmake_language(DEFER CALL skulk_join_programs benchmarks)
