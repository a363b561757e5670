include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/skulk")

# Until 1.0, a new minor version may break the interface.
write_basic_package_version_file(skulkConfigVersion.cmake
    COMPATIBILITY SameMinorVersion
    ARCH_INDEPENDENT)

install(DIRECTORY include/skulk TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS skulk EXPORT skulkTargets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT skulkTargets NAMESPACE skulk:: DESTINATION "${package_folder}")
install(FILES cmake/skulkConfig.cmake cmake/glm.cmake cmake/compiled.cmake cmake/compiled.cpp
    "${PROJECT_BINARY_DIR}/skulkConfigVersion.cmake"
    DESTINATION "${package_folder}")
