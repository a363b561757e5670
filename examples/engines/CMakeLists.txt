# Each *_world.hpp is an adapter to copy, and a program here shows it at work.

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet tinyobjloader)
    pkg_check_modules(box2d QUIET IMPORTED_TARGET box2d<3)
endif()
find_path(RECAST_FOLDER Recast.h PATH_SUFFIXES recastnavigation)

skulk_add_program(waypoint_graph waypoint_graph.cpp)
add_test(NAME engines/waypoint_graph COMMAND waypoint_graph)

if(box2d_FOUND)
    skulk_add_program(box2d_rooms box2d_rooms.cpp)
    target_link_libraries(box2d_rooms PRIVATE PkgConfig::box2d)
    add_test(NAME engines/box2d COMMAND box2d_rooms)
else()
    message(WARNING "Skipping the Box2D example: it needs pkg-config and libbox2d-dev")
endif()

if(bullet_FOUND AND RECAST_FOLDER)
    add_library(skulk_bullet_detour INTERFACE)
    target_include_directories(skulk_bullet_detour SYSTEM INTERFACE "${RECAST_FOLDER}")
    target_link_libraries(skulk_bullet_detour INTERFACE PkgConfig::bullet Recast Detour DetourCrowd)

    skulk_add_program(bullet_detour bullet_detour.cpp)
    target_link_libraries(bullet_detour PRIVATE skulk_bullet_detour)
    add_test(NAME engines/bullet_detour COMMAND bullet_detour)

    if(DEFINED ENV{SKULK_LEVELS})
        file(GLOB meshes "$ENV{SKULK_LEVELS}/mesh/*.obj")
        foreach(mesh IN LISTS meshes)
            cmake_path(GET mesh STEM name)
            add_test(NAME engines/bullet_detour/${name}
                COMMAND bullet_detour --mesh "${mesh}" --starts 4 --rounds 2)
        endforeach()
    endif()
else()
    message(WARNING "Skipping the Bullet and Detour example: it needs pkg-config, libbullet-dev, "
        "librecast-dev and libtinyobjloader-dev")
endif()
