skulk_add_program(hide_and_seek main.cpp)
target_link_libraries(hide_and_seek PRIVATE skulk_console)

foreach(topic rounds errors memory pictures real_levels)
    add_test(NAME hide_and_seek/${topic}
        COMMAND "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE:hide_and_seek>" -Dtopic=${topic}
            "-Dfolder=${CMAKE_CURRENT_BINARY_DIR}/${topic}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/tests.cmake")
    set_tests_properties(hide_and_seek/${topic} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped:")
endforeach()
