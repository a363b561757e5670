# Builds and runs game/ outside the checkout, once for each way of getting skulk.

foreach(way add_subdirectory fetch_content find_package include_path)
    add_test(NAME packaging/${way}
        COMMAND "${CMAKE_COMMAND}"
            -Dway=${way}
            "-Dcheckout=${PROJECT_SOURCE_DIR}"
            "-Dgenerator=${CMAKE_GENERATOR}"
            "-Dcompiler=${CMAKE_CXX_COMPILER}"
            "-Dglm_DIR=${glm_DIR}"
            "-Dglm_SOURCE_DIR=${glm_SOURCE_DIR}"
            "-Dinclude_folders=$<TARGET_PROPERTY:skulk,INTERFACE_INCLUDE_DIRECTORIES>"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/build_game.cmake")
endforeach()
