# Run by the tests in CMakeLists.txt. A failed run leaves its temporary folder to be looked at.

cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND mktemp -d
    OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Working in ${scratch}")

function(run)
    execute_process(COMMAND ${ARGN}
        WORKING_DIRECTORY "${scratch}" COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(configure source build)
    # Hand on this build's GLM, so that the test needs no network.
    if(glm_SOURCE_DIR)
        set(glm "-DFETCHCONTENT_SOURCE_DIR_GLM=${glm_SOURCE_DIR}")
    else()
        set(glm "-Dglm_DIR=${glm_DIR}")
    endif()
    run("${CMAKE_COMMAND}" -S ${source} -B ${build} -G "${generator}" --no-warn-unused-cli
        "-DCMAKE_CXX_COMPILER=${compiler}" "${glm}" ${ARGN})
endfunction()

# The copy has the files as they are now, committed or not. It has no tests, examples or benchmarks,
# so a subproject that reached for them would fail.
file(COPY "${checkout}/CMakeLists.txt" "${checkout}/LICENSE" "${checkout}/cmake"
    "${checkout}/include" DESTINATION "${scratch}/skulk" NO_SOURCE_PERMISSIONS)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/game" DESTINATION "${scratch}" NO_SOURCE_PERMISSIONS)

if(way STREQUAL fetch_content)
    # Keep clear of the user's git settings, and of the repository whose hook may be running this.
    set(ENV{GIT_CONFIG_GLOBAL} /dev/null)
    unset(ENV{GIT_DIR})
    unset(ENV{GIT_INDEX_FILE})
    unset(ENV{GIT_WORK_TREE})
    run(git init --quiet --initial-branch=main skulk)
    run(git -C skulk add .)
    run(git -C skulk -c user.name=test -c user.email=test@example.com commit --quiet -m Snapshot)
elseif(way STREQUAL find_package)
    configure(skulk skulk-build -DSKULK_BUILD_TESTS=OFF -DSKULK_BUILD_EXAMPLES=OFF)
    run("${CMAKE_COMMAND}" --install skulk-build --prefix installed)
    # The package must need neither its source nor its first location.
    file(REMOVE_RECURSE "${scratch}/skulk" "${scratch}/skulk-build")
    file(RENAME "${scratch}/installed" "${scratch}/skulk")
endif()

list(REMOVE_ITEM include_folders "${checkout}/include" "")
if(option STREQUAL own_glm)
    list(GET include_folders 0 glm_folder)
    file(COPY "${glm_folder}/glm" DESTINATION "${scratch}/game/vendor" NO_SOURCE_PERMISSIONS)
endif()

if(way STREQUAL include_path)
    list(TRANSFORM include_folders PREPEND -I)
    run("${compiler}" -std=c++20 -Iskulk/include ${include_folders} game/main.cpp -o game/game)
    run("${scratch}/game/game")
else()
    configure(game build -Dway=${way} -Doption=${option} "-Dskulk=${scratch}/skulk")
    run("${CMAKE_COMMAND}" --build build)
    run("${scratch}/build/game")
    file(GLOB_RECURSE libraries "${scratch}/build/*skulk_compiled.a")
    if(libraries AND NOT option STREQUAL compiled)
        message(FATAL_ERROR "skulk::compiled was built, though nothing links it")
    endif()
endif()

file(REMOVE_RECURSE "${scratch}")
