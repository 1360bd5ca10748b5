add_library(taut_runtime
    src/agents/course.cpp
    src/agents/escape.cpp
    src/agents/links.cpp
    src/agents/making_room.cpp
    src/agents/motion.cpp
    src/agents/neighbours.cpp
    src/agents/planning.cpp
    src/agents/progress.cpp
    src/agents/right_of_way.cpp
    src/agents/shoving.cpp
    src/agents/steering.cpp
    src/agents/surroundings.cpp
    src/agents/vaulting.cpp
    src/agents/whiskers.cpp
    src/api/map.cpp
    src/api/marks.cpp
    src/api/painter.cpp
    src/api/pathfinder.cpp
    src/api/profile.cpp
    src/api/regions.cpp
    src/api/world.cpp
    src/base/arena.cpp
    src/file/checksum.cpp
    src/file/heights.cpp
    src/file/profile_data.cpp
    src/file/read.cpp
    src/marks/access.cpp
    src/marks/gazetteer.cpp
    src/marks/guide.cpp
    src/marks/lookaround.cpp
    src/marks/overlay.cpp
    src/marks/partition.cpp
    src/mesh/arrange.cpp
    src/mesh/box_tree.cpp
    src/mesh/drape.cpp
    src/mesh/footprint.cpp
    src/mesh/locate.cpp
    src/mesh/mesh.cpp
    src/mesh/offset.cpp
    src/mesh/outline.cpp
    src/mesh/relief.cpp
    src/mesh/sight.cpp
    src/mesh/storey.cpp
    src/mesh/walk.cpp
    src/obstacles/answer.cpp
    src/obstacles/ground.cpp
    src/obstacles/layers.cpp
    src/obstacles/nearest_free.cpp
    src/obstacles/obstacles.cpp
    src/obstacles/planner.cpp
    src/obstacles/refract.cpp
    src/obstacles/reroute.cpp
    src/obstacles/rooms.cpp
    src/obstacles/shapes.cpp
    src/obstacles/snell.cpp
    src/obstacles/survey.cpp
    src/search/frontier.cpp
    src/search/network.cpp
    src/search/search.cpp
    src/world/commands.cpp
    src/world/mark_painting.cpp
    src/world/painting.cpp
    src/world/selection.cpp
    src/world/simulation.cpp
    src/world/watches.cpp)
add_library(taut::runtime ALIAS taut_runtime)
target_compile_features(taut_runtime PUBLIC cxx_std_20)
target_include_directories(taut_runtime PUBLIC include PRIVATE src)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC 12's vectoriser fuses multiplies and adds whatever -ffp-contract says.
    target_compile_options(taut_runtime PRIVATE -fno-tree-slp-vectorize)
endif()

# The baker shares the runtime's mesh code and file format. Games do not see them.
add_library(taut_internals INTERFACE)
target_include_directories(taut_internals INTERFACE src)
target_link_libraries(taut_internals INTERFACE taut_runtime)
