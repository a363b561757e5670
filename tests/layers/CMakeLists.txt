add_test(NAME layers COMMAND "${CMAKE_COMMAND}" "-DHEADERS=${PROJECT_SOURCE_DIR}/include/skulk"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/check_layers.cmake")
