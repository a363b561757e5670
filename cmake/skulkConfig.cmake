if(TARGET skulk::skulk)
    return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/glm.cmake")
skulk_find_glm_target(skulk_glm)
if(NOT skulk_glm)
    include(CMakeFindDependencyMacro)
    find_dependency(glm CONFIG)
    skulk_find_glm_target(skulk_glm)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/skulkTargets.cmake")
target_link_libraries(skulk::skulk INTERFACE ${skulk_glm})

# Unlike skulk::skulk, this target is seen from every folder, so another may have made it.
if(CMAKE_CXX_COMPILER_LOADED AND NOT TARGET skulk_compiled)
    include("${CMAKE_CURRENT_LIST_DIR}/compiled.cmake")
endif()
