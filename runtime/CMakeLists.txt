# The folders are layers: each may use only those listed before it.
add_library(taut_runtime_objects OBJECT
    # Vectors, exact predicates, the arena and small containers.
    src/base/arena.cpp
    # The triangle mesh: point location, raycasts, visibility and polygon offsetting.
    src/mesh/box_tree.cpp
    src/mesh/detail_mesh.cpp
    src/mesh/floor_band.cpp
    src/mesh/floor_plane.cpp
    src/mesh/footprint.cpp
    src/mesh/footprint_index.cpp
    src/mesh/ground_projection.cpp
    src/mesh/locate.cpp
    src/mesh/mesh.cpp
    src/mesh/offset.cpp
    src/mesh/outline.cpp
    src/mesh/raycast.cpp
    src/mesh/snap_walls.cpp
    src/mesh/triangle_order.cpp
    src/mesh/visibility.cpp
    # The visibility graph, with its landmarks and shortcuts.
    src/graph/network.cpp
    src/graph/plain_edges.cpp
    # The loaded map.
    src/map/anchors.cpp
    src/map/border_index.cpp
    src/map/bsp.cpp
    src/map/depth_ring.cpp
    src/map/load_detail_mesh.cpp
    src/map/mark_overlay.cpp
    src/map/mark_table.cpp
    src/map/node_visibility.cpp
    src/map/profile_data.cpp
    src/map/props.cpp
    src/map/tactics_tree.cpp
    # The .taut format and its reader.
    src/file/checksum.cpp
    src/file/landmark_code.cpp
    src/file/read.cpp
    src/file/version_1_graph.cpp
    # Run-time obstacles.
    src/obstacles/obstacles.cpp
    src/obstacles/padded_shape.cpp
    src/obstacles/shapes.cpp
    # The ground as one query finds it, with its gates, obstacles and costs.
    src/context/change_log.cpp
    src/context/gates.cpp
    src/context/nearest_free.cpp
    src/context/profile_state.cpp
    src/context/query_context.cpp
    src/context/query_filter.cpp
    src/context/snapping.cpp
    # A* on the network. Start at search.hpp.
    src/search/active_obstacles.cpp
    src/search/frontier.cpp
    src/search/near_borders.cpp
    src/search/search.cpp
    src/search/search_ends.cpp
    src/search/search_obstacles.cpp
    src/search/search_path.cpp
    # The queries that games ask. Start at find_path.hpp.
    src/query/enclosures.cpp
    src/query/find_path.cpp
    src/query/many_goals.cpp
    src/query/mender.cpp
    src/query/partial_goal.cpp
    src/query/path_planner.cpp
    src/query/query_scratch.cpp
    src/query/rays.cpp
    src/query/refract.cpp
    src/query/room_search.cpp
    src/query/route.cpp
    src/query/route_builder.cpp
    src/query/snell.cpp
    # Path following, local avoidance and movement.
    src/crowd/agent_plan.cpp
    src/crowd/congestion.cpp
    src/crowd/escape.cpp
    src/crowd/gathering.cpp
    src/crowd/giving_way.cpp
    src/crowd/journey.cpp
    src/crowd/links.cpp
    src/crowd/local_avoidance.cpp
    src/crowd/movement.cpp
    src/crowd/moving_target.cpp
    src/crowd/neighbour_list.cpp
    src/crowd/path_follower.cpp
    src/crowd/planning.cpp
    src/crowd/planning_view.cpp
    src/crowd/progress.cpp
    src/crowd/proximity_grid.cpp
    src/crowd/pushing.cpp
    src/crowd/right_of_way.cpp
    src/crowd/steering.cpp
    src/crowd/vaulting.cpp
    # The decision tree that picks each agent's move.
    src/tactics/decision.cpp
    src/tactics/moves.cpp
    src/tactics/requirements.cpp
    # The simulation step, and the commands that a game gives.
    src/world/commands.cpp
    src/world/crossings.cpp
    src/world/mark_painting.cpp
    src/world/orders.cpp
    src/world/placement.cpp
    src/world/readback.cpp
    src/world/selection.cpp
    src/world/simulation.cpp
    src/world/take_over.cpp
    src/world/take_over_agent.cpp
    src/world/watches.cpp
    src/world/world_painting.cpp
    # Saving a world's state, and restoring it.
    src/save/save.cpp
    # The public C++ classes.
    src/api/map.cpp
    src/api/marks.cpp
    src/api/painter.cpp
    src/api/pathfinder.cpp
    src/api/profile.cpp
    src/api/regions.cpp
    src/api/world.cpp
    src/api/world_agents.cpp
    # The C API.
    src/c/agents.cpp
    src/c/commands.cpp
    src/c/maps.cpp
    src/c/obstacles.cpp
    src/c/painters.cpp
    src/c/paths.cpp
    src/c/places.cpp
    src/c/profiles.cpp
    src/c/tactics.cpp
    src/c/watches.cpp
    src/c/worlds.cpp)
target_include_directories(taut_runtime_objects PRIVATE include src)
target_compile_definitions(taut_runtime_objects PRIVATE TAUT_BUILDING $<$<BOOL:${BUILD_SHARED_LIBS}>:TAUT_SHARED>)
# GCC 12's vectoriser fuses multiplies and adds whatever -ffp-contract says.
target_compile_options(taut_runtime_objects PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
taut_unite_folders(taut_runtime_objects)
taut_enforce_layers(taut_runtime_objects ROOT runtime/src)
set(objects $<TARGET_OBJECTS:taut_runtime_objects>)

add_library(taut_runtime ${objects})
add_library(taut::runtime ALIAS taut_runtime)
target_compile_features(taut_runtime PUBLIC cxx_std_20)
target_include_directories(taut_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(taut_runtime PROPERTIES OUTPUT_NAME taut EXPORT_NAME runtime
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# A C program's linker does not bring these by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
set(TAUT_CXX_LIBRARIES ${cxx_libraries} PARENT_SCOPE)
if(BUILD_SHARED_LIBS)
    target_compile_definitions(taut_runtime INTERFACE TAUT_SHARED)
else()
    foreach(library IN LISTS cxx_libraries)
        target_link_libraries(taut_runtime INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
    endforeach()
endif()

# The baker and the tools share the runtime's geometry, graph and file code. They reach it through
# the headers in internal/, and through no others. Games never see this library.
add_library(taut_runtime_internal STATIC EXCLUDE_FROM_ALL ${objects})
target_include_directories(taut_runtime_internal PUBLIC ${PROJECT_SOURCE_DIR} include src)
set_property(TARGET taut_runtime_internal PROPERTY TAUT_FOLDERS runtime/internal)
