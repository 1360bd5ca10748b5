set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR unused)
find_package(CGAL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET cairo)
include(${PROJECT_SOURCE_DIR}/cmake/Recast.cmake)

# Plugs oneTBB into the job hook of the builder and of a world.
add_library(taut_jobs STATIC jobs/tbb_jobs.cpp)
target_link_libraries(taut_jobs PUBLIC taut_pipeline TBB::tbb)
taut_enforce_layers(taut_jobs)

# taut::bake, which is the pipeline with the readers. It is shared, so that a program which links it
# needs none of its libraries' headers.
add_library(taut_bake SHARED library/bake.cpp)
add_library(taut::bake ALIAS taut_bake)
target_compile_features(taut_bake PUBLIC cxx_std_20)
target_include_directories(taut_bake PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/maps/level/include>)
target_link_libraries(taut_bake PRIVATE taut_jobs taut_maps)
set_target_properties(taut_bake PROPERTIES EXPORT_NAME bake
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
taut_enforce_layers(taut_bake)

# Where a 3D level's ground and walls really are, which nodes see each other, and whether a mesh is
# a proper triangulation. It judges the baker, so it links none of it. Being a target of its own
# also keeps CGAL's compiler flags from the other tools.
add_library(taut_ground_truth STATIC
    ground_truth/approach.cpp
    ground_truth/footing.cpp
    ground_truth/ground_truth.cpp
    ground_truth/level_faces.cpp
    ground_truth/sight.cpp
    ground_truth/tiling.cpp)
target_link_libraries(taut_ground_truth PUBLIC taut_level taut_runtime_internal PRIVATE CGAL::CGAL)
taut_unite_folders(taut_ground_truth)
taut_enforce_layers(taut_ground_truth)

# What the commands, the viewer and the benchmarks share. Each folder may use only those listed
# before it.
add_library(taut_tools STATIC
    # Prints the settings' reference pages.
    settings/reference.cpp
    # Output files, depfiles, escaping and command-line flags.
    common/depfile.cpp
    common/escape.cpp
    common/output_file.cpp
    # Plays crowd scenes.
    scene/overlap.cpp
    scene/run_scene.cpp
    scene/runtime_obstacles.cpp
    # Checks a map against its own mesh, and against its level.
    check/fidelity.cpp
    check/network_check.cpp
    # The ground in the forms that people look at: faces that follow it, and which islands join.
    ground/ground_faces.cpp
    ground/island_graph.cpp
    ground/polygon_detail.cpp
    # Draws PNG and SVG pictures.
    pictures/angled_view.cpp
    pictures/camera.cpp
    pictures/canvas.cpp
    pictures/floor_layers.cpp
    pictures/ground_image.cpp
    pictures/picture.cpp
    pictures/plan_view.cpp
    # Writes Detour meshes, glTF, OBJ and GeoJSON.
    export/detour.cpp
    export/detour_marks.cpp
    export/geojson.cpp
    export/glb.cpp
    export/mset.cpp
    export/obj.cpp
    export/polygons.cpp
    export/slicing.cpp
    export/tiling.cpp)
target_compile_definitions(taut_tools PUBLIC TAUT_VERSION="${PROJECT_VERSION}" PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
target_link_libraries(taut_tools
    PUBLIC taut_jobs taut_maps CLI11::CLI11
    PRIVATE taut_ground_truth taut_tinygltf PkgConfig::Cairo recast::Detour)
taut_unite_folders(taut_tools)
taut_enforce_layers(taut_tools)

add_executable(taut
    cli/bake.cpp
    cli/bake_chunks.cpp
    cli/check.cpp
    cli/export.cpp
    cli/generate.cpp
    cli/info.cpp
    cli/main.cpp
    cli/map_file.cpp
    cli/path.cpp
    cli/path_queries.cpp
    cli/render.cpp
    cli/report.cpp
    cli/simulate.cpp
    cli/upgrade.cpp)
add_executable(taut::taut ALIAS taut)
target_link_libraries(taut PRIVATE taut_tools)
taut_unite_folders(taut)
taut_enforce_layers(taut)

add_subdirectory(viewer)
