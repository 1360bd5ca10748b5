find_package(GTest REQUIRED)
include(GoogleTest)

add_executable(taut-first-path docs/first_path.cpp)
target_link_libraries(taut-first-path PRIVATE taut::runtime)

add_executable(taut-tests
    bake/api/bake_api_test.cpp
    bake/bake_test.cpp
    bake/cli/build_step_test.cpp
    bake/cli/commands_test.cpp
    bake/cli/mark_commands_test.cpp
    bake/cli/solid_commands_test.cpp
    bake/export/detour_test.cpp
    bake/export/output_file_test.cpp
    bake/export/storeys_test.cpp
    bake/floors/from_navmesh_test.cpp
    bake/marks/marks_test.cpp
    bake/network/check_test.cpp
    bake/settings_test.cpp
    bake/solid/from_model_test.cpp
    bake/surface/gaps_test.cpp
    bake/surface/pad_test.cpp
    bake/surface/snap_round_test.cpp
    bake/tactics/tree_test.cpp
    bake/view/viewer_test.cpp
    bench/compare_test.cpp
    bench/sets_test.cpp
    docs/docs_test.cpp
    maps/dungeon_test.cpp
    maps/geojson_test.cpp
    maps/grids_and_meshes_test.cpp
    maps/models_test.cpp
    maps/tiled_test.cpp
    maps/trips_and_scenes_test.cpp
    runtime/agents/among_marks_test.cpp
    runtime/agents/among_obstacles_test.cpp
    runtime/agents/crowd_test.cpp
    runtime/agents/steering_test.cpp
    runtime/api/floors_test.cpp
    runtime/api/memory_test.cpp
    runtime/api/pathfinder_test.cpp
    runtime/api/profile_test.cpp
    runtime/base/angles_test.cpp
    runtime/c/c_api_test.cpp
    runtime/file/damage_test.cpp
    runtime/file/fixture_test.cpp
    runtime/marks/gates_test.cpp
    runtime/marks/regions_test.cpp
    runtime/marks/terrain_test.cpp
    runtime/obstacles/reroute_test.cpp
    runtime/search/shortest_test.cpp
    runtime/tactics/tactics_test.cpp
    runtime/world/watches_test.cpp
    runtime/world/world_test.cpp
    support/brute_force.cpp
    support/folder.cpp
    support/levels.cpp
    support/models.cpp
    support/terrain_oracle.cpp)
target_compile_definitions(taut-tests PRIVATE
    TAUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TAUT_PROGRAM_DIR="$<TARGET_FILE_DIR:taut>")
# GoogleTest's headers take longer to compile and to lint than most folders of tests do.
taut_unite_folders(taut-tests WITH_SUBFOLDERS)
target_link_libraries(taut-tests PRIVATE taut_bake taut_compare taut_exercise taut_viewing recast::Detour GTest::gmock GTest::gtest_main)
add_dependencies(taut-tests taut taut-bench taut-first-path taut-hash)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # The tests' own code is slow to optimise, and gains little from it.
    target_compile_options(taut-tests PRIVATE -O1)
endif()
gtest_discover_tests(taut-tests DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
