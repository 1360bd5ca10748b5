set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR unused)
find_package(CGAL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Cairo REQUIRED IMPORTED_TARGET cairo)

# Debian's Recast has no CMake or pkg-config files.
find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
foreach(part Recast Detour DetourCrowd)
    find_library(${part}_LIBRARY ${part} REQUIRED)
    add_library(recast::${part} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(recast::${part} PROPERTIES
        IMPORTED_LOCATION ${${part}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${RECAST_INCLUDE_DIR})
endforeach()

# On its own, so that CGAL's compiler flags reach no other file.
add_library(taut_triangulate STATIC surface/triangulate.cpp)
target_include_directories(taut_triangulate PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(taut_triangulate PRIVATE taut_internals CGAL::CGAL)

add_library(taut_stages STATIC
    bake.cpp
    export/depfile.cpp
    export/detail.cpp
    export/detour.cpp
    export/detour_marks.cpp
    export/escape.cpp
    export/mset.cpp
    export/output_file.cpp
    export/picture.cpp
    export/polygons.cpp
    export/shapes.cpp
    export/slicing.cpp
    export/storeys.cpp
    export/tiling.cpp
    floors/clip.cpp
    floors/ears.cpp
    floors/editable_mesh.cpp
    floors/from_navmesh.cpp
    floors/quilt.cpp
    floors/relief.cpp
    floors/remesh.cpp
    floors/slivers.cpp
    marks/bearings.cpp
    marks/blind.cpp
    marks/borders.cpp
    marks/carve.cpp
    marks/catalogue.cpp
    marks/cover.cpp
    marks/doors.cpp
    marks/family.cpp
    marks/hops.cpp
    marks/knots.cpp
    marks/overlay.cpp
    marks/paintwork.cpp
    marks/required.cpp
    marks/stencils.cpp
    names.cpp
    network/check.cpp
    network/contract.cpp
    network/graph.cpp
    network/landmarks.cpp
    network/network.cpp
    network/openness.cpp
    network/ranking.cpp
    network/trees.cpp
    network/witness.cpp
    play.cpp
    props.cpp
    save.cpp
    settings.cpp
    solid/barriers.cpp
    solid/diagnosis.cpp
    solid/fidelity.cpp
    solid/from_model.cpp
    solid/islands.cpp
    solid/patches.cpp
    solid/scenery.cpp
    solid/sheets.cpp
    solid/strokes.cpp
    solid/trim.cpp
    solid/underlay.cpp
    solid/voxels.cpp
    solid/walker.cpp
    solid/walls.cpp
    surface/gaps.cpp
    surface/outline.cpp
    surface/pad.cpp
    surface/plan.cpp
    surface/segment_index.cpp
    surface/simplify.cpp
    surface/snap_round.cpp
    surface/unite.cpp
    surface/weld.cpp
    tactics/toml.cpp
    tactics/tree.cpp
    tactics/vocabulary.cpp)
taut_unite_folders(taut_stages)
target_compile_definitions(taut_stages PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
target_link_libraries(taut_stages
    PUBLIC taut_maps taut_internals Boost::headers TBB::tbb
    PRIVATE taut_triangulate PkgConfig::Cairo recast::Detour recast::Recast)

# What programs link. It is shared, so that they need none of its libraries' headers.
add_library(taut_bake SHARED api/bake.cpp)
add_library(taut::bake ALIAS taut_bake)
target_compile_features(taut_bake PUBLIC cxx_std_20)
target_include_directories(taut_bake PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/maps/include>)
target_link_libraries(taut_bake PRIVATE taut_stages)
set_target_properties(taut_bake PROPERTIES EXPORT_NAME bake
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_library(taut_flags INTERFACE)
target_compile_definitions(taut_flags INTERFACE TAUT_VERSION="${PROJECT_VERSION}")
target_link_libraries(taut_flags INTERFACE taut_stages CLI11::CLI11)

add_executable(taut
    cli/bake.cpp
    cli/check.cpp
    cli/export.cpp
    cli/files.cpp
    cli/generate.cpp
    cli/info.cpp
    cli/main.cpp
    cli/path.cpp
    cli/render.cpp
    cli/report.cpp
    cli/simulate.cpp)
add_executable(taut::taut ALIAS taut)
taut_unite_folders(taut)
target_link_libraries(taut PRIVATE taut_flags)

add_subdirectory(view)
