# Builds and runs game/ outside the checkout, once for each way of getting skulk.

# add_game(<way> [<option of game/CMakeLists.txt>])
function(add_game way)
    string(JOIN / name packaging ${way} ${ARGN})
    add_test(NAME ${name}
        COMMAND "${CMAKE_COMMAND}"
            -Dway=${way}
            -Doption=${ARGN}
            "-Dcheckout=${PROJECT_SOURCE_DIR}"
            "-Dgenerator=${CMAKE_GENERATOR}"
            "-Dcompiler=${CMAKE_CXX_COMPILER}"
            "-Dglm_DIR=${glm_DIR}"
            "-Dglm_SOURCE_DIR=${glm_SOURCE_DIR}"
            "-Dinclude_folders=$<TARGET_PROPERTY:skulk,INTERFACE_INCLUDE_DIRECTORIES>"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/build_game.cmake")
endfunction()

foreach(way add_subdirectory fetch_content find_package include_path)
    add_game(${way})
endforeach()
foreach(way add_subdirectory find_package)
    add_game(${way} own_glm)
    add_game(${way} compiled)
endforeach()
