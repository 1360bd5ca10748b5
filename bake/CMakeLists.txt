# What a bake is asked for, and the checks on it.
add_library(taut_settings STATIC
    settings/read_settings.cpp
    settings/read_tactics.cpp
    settings/settings.cpp
    settings/tactics_tree.cpp
    settings/tactics_vocabulary.cpp
    settings/write_toml.cpp)
target_link_libraries(taut_settings PUBLIC taut_level taut_runtime_internal)
taut_unite_folders(taut_settings)
taut_enforce_layers(taut_settings)

# The pipeline, from a level in memory to the bytes of a map. The folders are in the order of its
# work, and each may use only those listed before it.
add_library(taut_pipeline STATIC
    # Parallel loops, progress, timing and conversions, which any stage may use.
    common/names.cpp
    common/parallel.cpp
    # Polygon operations: union, simplification, clipping and triangulation.
    geometry/bvh.cpp
    geometry/convex.cpp
    geometry/ear_clipping.cpp
    geometry/half_edge_mesh.cpp
    geometry/hilbert_order.cpp
    geometry/rings.cpp
    geometry/segment_index.cpp
    geometry/simplify.cpp
    geometry/snap_round.cpp
    geometry/triangulate.cpp
    geometry/unite.cpp
    geometry/weld.cpp
    # Pads walls by the agent's radius.
    padding/fit_grid.cpp
    padding/flat_geometry.cpp
    padding/gaps.cpp
    padding/pad_walls.cpp
    # Stitches padded tiles into one surface, and keeps its heights as a detail mesh.
    tiles/decimate.cpp
    tiles/detail_mesh.cpp
    tiles/editable_mesh.cpp
    tiles/remesh.cpp
    tiles/stitch.cpp
    # Makes the padded ground of a flat level, or of a Detour mesh.
    ground/from_flat_level.cpp
    ground/from_navmesh.cpp
    ground/slivers.cpp
    ground/snap_walls.cpp
    ground/wall_tips.cpp
    # Lifts small holes in open ground out of the mesh, and cuts them out again for the tools.
    props/choose_props.cpp
    props/cut_ground.cpp
    props/lift_props.cpp
    props/retriangulate.cpp
    # Makes the padded ground of a 3D level.
    ground3d/agent_shape.cpp
    ground3d/barrier_chains.cpp
    ground3d/bevels.cpp
    ground3d/build_tile.cpp
    ground3d/buried_ground.cpp
    ground3d/corridor.cpp
    ground3d/diagnosis.cpp
    ground3d/edge_front.cpp
    ground3d/floor_layers.cpp
    ground3d/floor_samples.cpp
    ground3d/from_model.cpp
    ground3d/ground_heights.cpp
    ground3d/ground_profile.cpp
    ground3d/islands.cpp
    ground3d/layer_barriers.cpp
    ground3d/leap_finder.cpp
    ground3d/ledges.cpp
    ground3d/level_geometry.cpp
    ground3d/obstacle_triangles.cpp
    ground3d/pad_layer.cpp
    ground3d/shared_edges.cpp
    ground3d/solids.cpp
    ground3d/source_geometry.cpp
    ground3d/thin_walls.cpp
    ground3d/tile_cache.cpp
    ground3d/tiling.cpp
    ground3d/walls.cpp
    # Chooses the drops and jumps that become links.
    leaps/choose_leaps.cpp
    leaps/short_walks.cpp
    # Builds the visibility graph, its landmarks and its shortcuts.
    graph/bake_network.cpp
    graph/border_edges.cpp
    graph/contraction.cpp
    graph/edge_labels.cpp
    graph/landmarks.cpp
    graph/network.cpp
    graph/open_ground.cpp
    graph/ranking.cpp
    graph/shortest_path_tree.cpp
    graph/visibility_graph.cpp
    graph/witness_search.cpp
    # Lays regions, terrains, doors and links over the mesh.
    marks/area_volumes.cpp
    marks/borders.cpp
    marks/cell_bsp.cpp
    marks/cell_decomposition.cpp
    marks/cell_marks.cpp
    marks/doors.cpp
    marks/face_terrains.cpp
    marks/manual_coverage.cpp
    marks/overlay.cpp
    marks/pinch_blockers.cpp
    marks/region_tree.cpp
    marks/resolved_marks.cpp
    marks/stored_marks.cpp
    # Writes the .taut format.
    encode/landmark_code.cpp
    encode/tactics.cpp
    encode/upgrade.cpp
    encode/writer.cpp
    # A level as a list of parts, each of which may change by itself.
    parts/combined_level.cpp
    parts/part.cpp
    # Cuts a level into chunks, and writes and reads their files.
    chunks/check_tile.cpp
    chunks/chunk_cutter.cpp
    chunks/chunk_file.cpp
    # Runs the stages. Start at pipeline.cpp.
    pipeline/pipeline.cpp
    pipeline/profile_ground.cpp
    pipeline/required_nodes.cpp
    # The public classes, and the C API.
    builder/builder.cpp
    builder/c_api.cpp
    builder/make_parts.cpp)
target_include_directories(taut_pipeline PUBLIC builder/include)
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
target_compile_definitions(taut_pipeline PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS BOOST_NO_CXX98_FUNCTION_BASE= TAUT_BUILDING_BUILDER
    $<$<BOOL:${BUILD_SHARED_LIBS}>:TAUT_BUILDER_SHARED>)
target_link_libraries(taut_pipeline PUBLIC taut_settings Boost::headers)
taut_unite_folders(taut_pipeline)
taut_enforce_layers(taut_pipeline)

# taut::builder is those libraries as one, which needs no other but the runtime. A shared runtime
# hides its internals, so a shared builder has its own copy of them.
add_library(taut_builder
    $<TARGET_OBJECTS:taut_level> $<TARGET_OBJECTS:taut_settings> $<TARGET_OBJECTS:taut_pipeline>
    $<$<BOOL:${BUILD_SHARED_LIBS}>:$<TARGET_OBJECTS:taut_runtime_objects>>)
add_library(taut::builder ALIAS taut_builder)
target_include_directories(taut_builder PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/builder/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/maps/level/include>)
target_compile_definitions(taut_builder INTERFACE $<$<BOOL:${BUILD_SHARED_LIBS}>:TAUT_BUILDER_SHARED>)
target_link_options(taut_builder INTERFACE $<$<BOOL:${EMSCRIPTEN}>:-fwasm-exceptions>)
target_link_libraries(taut_builder PUBLIC taut_runtime)
set_target_properties(taut_builder PROPERTIES EXPORT_NAME builder LINKER_LANGUAGE CXX INSTALL_RPATH $ORIGIN
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
