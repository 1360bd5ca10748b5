set(sources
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
    src/c/maps.cpp
    src/c/painters.cpp
    src/c/paths.cpp
    src/c/profiles.cpp
    src/c/tactics.cpp
    src/c/worlds.cpp
    src/file/checksum.cpp
    src/file/heights.cpp
    src/file/profile_data.cpp
    src/file/read.cpp
    src/file/tree.cpp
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
    src/tactics/moves.cpp
    src/tactics/requirements.cpp
    src/tactics/thinking.cpp
    src/world/commands.cpp
    src/world/mark_painting.cpp
    src/world/painting.cpp
    src/world/selection.cpp
    src/world/simulation.cpp
    src/world/watches.cpp)

# A plain query spends all its time in these two folders.
set(hot_sources ${sources})
list(FILTER hot_sources INCLUDE REGEX "^src/(mesh|search)/")
list(REMOVE_ITEM sources ${hot_sources})
add_library(taut_hot OBJECT ${hot_sources})
add_library(taut_rest OBJECT ${sources})
set(objects $<TARGET_OBJECTS:taut_hot> $<TARGET_OBJECTS:taut_rest>)
foreach(part taut_hot taut_rest)
    target_include_directories(${part} PRIVATE include src)
    target_compile_definitions(${part} PRIVATE TAUT_BUILDING $<$<BOOL:${BUILD_SHARED_LIBS}>:TAUT_SHARED>)
    # GCC 12's vectoriser fuses multiplies and adds whatever -ffp-contract says.
    target_compile_options(${part} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
    taut_unite_folders(${part})
endforeach()

add_library(taut_runtime ${objects})
add_library(taut::runtime ALIAS taut_runtime)
target_compile_features(taut_runtime PUBLIC cxx_std_20)
target_include_directories(taut_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(taut_runtime PROPERTIES OUTPUT_NAME taut EXPORT_NAME runtime
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(TAUT_SMALL AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set(sections -ffunction-sections -fdata-sections)
    set(compact -fno-align-functions -fno-align-jumps -fno-align-loops -fno-inline-functions
        -freorder-blocks-algorithm=simple -fno-reorder-blocks-and-partition -fno-tree-vectorize)
    target_compile_options(taut_rest PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-Os>" ${sections})
    target_compile_options(taut_hot PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-O2>" ${sections}
        "$<$<CXX_COMPILER_ID:GNU>:${compact}>")
    target_link_options(taut_runtime PRIVATE
        "$<$<PLATFORM_ID:Linux>:LINKER:--gc-sections,-Bsymbolic-functions,-z,noseparate-code>")
endif()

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

# The baker shares the runtime's mesh code and file format. Games do not see them.
add_library(taut_internals STATIC EXCLUDE_FROM_ALL ${objects})
target_include_directories(taut_internals PUBLIC include src)
