# Debian's Recast has no CMake or pkg-config files.
find_path(DETOUR_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)

add_library(taut_compare STATIC
    compare.cpp
    compare_crowds.cpp
    crates.cpp
    crowds.cpp
    detour_crowd.cpp
    detour_mesh.cpp
    detour_peer.cpp
    polygons.cpp
    queries.cpp
    town.cpp)
target_include_directories(taut_compare SYSTEM PRIVATE ${DETOUR_INCLUDE_DIR})
target_link_libraries(taut_compare PUBLIC taut_bake PRIVATE ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY})

add_executable(taut-bench main.cpp table.cpp)
target_link_libraries(taut-bench PRIVATE taut_compare taut_flags)

find_package(benchmark REQUIRED)
add_executable(taut-micro micro.cpp)
target_link_libraries(taut-micro PRIVATE taut_compare benchmark::benchmark)
