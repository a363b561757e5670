if(TARGET skulk::skulk)
    return()
endif()

if(NOT TARGET glm::glm)
    include(CMakeFindDependencyMacro)
    find_dependency(glm CONFIG)
endif()

include("${CMAKE_CURRENT_LIST_DIR}/skulkTargets.cmake")

# Since GLM 1.0, glm::glm may be a compiled library, which skulk has no use for.
if(TARGET glm::glm-header-only)
    target_link_libraries(skulk::skulk INTERFACE glm::glm-header-only)
else()
    target_link_libraries(skulk::skulk INTERFACE glm::glm)
endif()
