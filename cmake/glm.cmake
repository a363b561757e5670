# skulk_find_glm_target(<variable>) names the target that gives GLM's headers, if there is one yet.
# Since GLM 1.0, glm::glm may be a compiled library, which skulk has no use for. A game that keeps
# a copy of GLM often makes a plain `glm` for it.
function(skulk_find_glm_target variable)
    foreach(target glm::glm-header-only glm::glm glm)
        if(TARGET ${target})
            set(${variable} ${target} PARENT_SCOPE)
            return()
        endif()
    endforeach()
    set(${variable} "" PARENT_SCOPE)
endfunction()
