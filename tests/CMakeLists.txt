set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR unused)
find_package(CGAL REQUIRED)
find_package(draco REQUIRED)
find_package(Eigen3 CONFIG REQUIRED)
find_package(GTest REQUIRED)
find_package(meshoptimizer REQUIRED)
include(GoogleTest)

add_executable(taut-first-path docs/first_path.cpp)
target_link_libraries(taut-first-path PRIVATE taut::runtime)
add_executable(taut-game-loop docs/game_loop.cpp)
target_link_libraries(taut-game-loop PRIVATE taut::runtime)

# The judge of the baker's triangulator is built on its own, so that CGAL's compiler flags reach no other file.
add_library(taut-reference-triangulation STATIC support/reference_triangulation.cpp)
target_link_libraries(taut-reference-triangulation PRIVATE taut_runtime_internal CGAL::CGAL)

add_executable(taut-tests
    bake/bake_test.cpp
    bake/builder/builder_test.cpp
    bake/builder/c_builder_test.cpp
    bake/builder/changes_test.cpp
    bake/chunks/chunks_test.cpp
    bake/common/parallel_test.cpp
    bake/geometry/bvh_test.cpp
    bake/geometry/snap_round_test.cpp
    bake/geometry/triangulate_test.cpp
    bake/ground/from_navmesh_test.cpp
    bake/ground3d/diagnosis_test.cpp
    bake/ground3d/from_model_test.cpp
    bake/ground3d/invariance_test.cpp
    bake/leaps/leaps_test.cpp
    bake/marks/marks_test.cpp
    bake/padding/gaps_test.cpp
    bake/padding/pad_walls_test.cpp
    bake/props/props_test.cpp
    bench/compare_test.cpp
    bench/sets_test.cpp
    bench/stock_recast_test.cpp
    docs/docs_test.cpp
    maps/dungeon_test.cpp
    maps/faces_test.cpp
    maps/geojson_test.cpp
    maps/gltf_test.cpp
    maps/grids_and_meshes_test.cpp
    maps/models_test.cpp
    maps/tiled_test.cpp
    maps/trips_and_scenes_test.cpp
    runtime/api/floors_test.cpp
    runtime/api/memory_test.cpp
    runtime/api/pathfinder_test.cpp
    runtime/api/profile_test.cpp
    runtime/base/angles_test.cpp
    runtime/base/arena_test.cpp
    runtime/base/narrow_array_test.cpp
    runtime/c/c_api_test.cpp
    runtime/c/c_driving_test.cpp
    runtime/c/mirror_test.cpp
    runtime/crowd/among_marks_test.cpp
    runtime/crowd/among_obstacles_test.cpp
    runtime/crowd/crowd_test.cpp
    runtime/crowd/promises_test.cpp
    runtime/crowd/steering_test.cpp
    runtime/file/damage_test.cpp
    runtime/file/fixture_test.cpp
    runtime/file/sections_test.cpp
    runtime/map/regions_test.cpp
    runtime/query/gates_test.cpp
    runtime/query/mixed_test.cpp
    runtime/query/obstacles_test.cpp
    runtime/query/shortest_test.cpp
    runtime/query/snapping_test.cpp
    runtime/query/terrain_test.cpp
    runtime/tactics/tactics_test.cpp
    runtime/world/changes_test.cpp
    runtime/world/driving_test.cpp
    runtime/world/orders_test.cpp
    runtime/world/saves_test.cpp
    runtime/world/take_over_test.cpp
    runtime/world/watches_test.cpp
    runtime/world/world_test.cpp
    support/brute_force.cpp
    support/folder.cpp
    support/heap_counter.cpp
    support/levels.cpp
    support/mixed_levels.cpp
    support/models.cpp
    support/terrain_oracle.cpp
    tools/check/fidelity_test.cpp
    tools/check/network_check_test.cpp
    tools/cli/build_step_test.cpp
    tools/cli/chunk_commands_test.cpp
    tools/cli/commands_test.cpp
    tools/cli/mark_commands_test.cpp
    tools/cli/model_commands_test.cpp
    tools/common/output_file_test.cpp
    tools/export/detour_test.cpp
    tools/library/bake_api_test.cpp
    tools/pictures/floor_layers_test.cpp
    tools/pictures/ground_image_test.cpp
    tools/scene/run_scene_test.cpp
    tools/settings/settings_test.cpp
    tools/settings/tactics_test.cpp
    tools/viewer/viewer_test.cpp)
target_compile_definitions(taut-tests PRIVATE
    TAUT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TAUT_PROGRAM_DIR="$<TARGET_FILE_DIR:taut>")
# GoogleTest's headers take longer to compile and to lint than most folders of tests do.
taut_unite_folders(taut-tests WITH_SUBFOLDERS)
target_link_libraries(taut-tests PRIVATE taut_bake taut_compare taut_exercise taut_viewing taut-reference-triangulation
    recast::Detour GTest::gmock GTest::gtest_main)
# The readers' tests make compressed files, and turn shapes.
target_link_libraries(taut-tests PRIVATE draco::draco Eigen3::Eigen meshoptimizer::meshoptimizer)
add_dependencies(taut-tests taut taut-bench taut-first-path taut-game-loop taut-hash)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # The tests' own code is slow to optimise, and gains little from it.
    target_compile_options(taut-tests PRIVATE -O1)
endif()
gtest_discover_tests(taut-tests DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
