# A level as values in memory, and the parsing that its settings need. This is all that the builder
# knows of the readers. Games ship it, so its libraries are compiled in from their headers.
add_library(taut_level STATIC
    level/any_level.cpp
    level/extent.cpp
    level/input_error.cpp
    level/limits.cpp
    level/part_filter.cpp
    level/validate.cpp
    # Lines, numbers and TOML.
    text/lines.cpp
    text/rates.cpp
    text/toml.cpp
    text/tomlplusplus.cpp)
target_include_directories(taut_level PUBLIC ${PROJECT_SOURCE_DIR} level/include)
target_include_directories(taut_level SYSTEM PUBLIC ${TOMLPLUSPLUS_INCLUDE_DIR})
target_compile_definitions(taut_level PUBLIC TOML_HEADER_ONLY=0)
# The builder throws within itself, and by default Emscripten catches nothing.
target_compile_options(taut_level PUBLIC $<$<BOOL:${EMSCRIPTEN}>:-fwasm-exceptions>)
target_link_libraries(taut_level PUBLIC fmt::fmt-header-only
    PRIVATE Boost::headers FastFloat::fast_float nlohmann_json::nlohmann_json)
taut_unite_folders(taut_level)
set_source_files_properties(text/tomlplusplus.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
taut_enforce_layers(taut_level)

if(NOT TAUT_BAKER)
    return()
endif()

find_package(assimp REQUIRED)
set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
set(CGAL_DATA_DIR unused)
find_package(CGAL REQUIRED)
find_package(draco REQUIRED)
find_package(Eigen3 CONFIG REQUIRED) # CGAL brings a module of that name, which makes no target.
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

# This file is built on its own, so that CGAL's compiler flags reach no other.
add_library(taut_face_triangulation STATIC models/face_triangulation.cpp)
target_link_libraries(taut_face_triangulation PRIVATE taut_level CGAL::CGAL)

# The source file says why Debian's shared library is not used. No picture is ever decoded.
add_library(taut_tinygltf STATIC models/tinygltf.cpp)
target_include_directories(taut_tinygltf SYSTEM PUBLIC ${TINYGLTF_INCLUDE_DIR})
target_compile_definitions(taut_tinygltf PUBLIC tinygltf=taut_tinygltf TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
target_link_libraries(taut_tinygltf PRIVATE nlohmann_json::nlohmann_json)

# The readers and generators. Each folder may use only those listed before it.
add_library(taut_maps STATIC
    # What the readers share: files, CSV fields and JSON.
    parsing/fields.cpp
    parsing/files.cpp
    parsing/json.cpp
    parsing/names.cpp
    parsing/other_formats.cpp
    # GeoJSON levels, marks and obstacles.
    geojson/crs.cpp
    geojson/features.cpp
    geojson/kinds.cpp
    geojson/mark_features.cpp
    geojson/props.cpp
    geojson/read.cpp
    geojson/write.cpp
    # The pathfinding benchmarks: Moving AI grids and Polyanya meshes.
    grids/cells.cpp
    grids/moving_ai.cpp
    grids/polyanya.cpp
    # 3D models, and Detour meshes.
    models/assimp_scene.cpp
    models/collada.cpp
    models/fbx_blend_shapes.cpp
    models/flattened_objects.cpp
    models/gltf.cpp
    models/gltf_accessors.cpp
    models/gltf_buffers.cpp
    models/gltf_document.cpp
    models/gltf_primitive.cpp
    models/model.cpp
    models/model_builder.cpp
    models/navmesh.cpp
    models/obj.cpp
    models/obj_rows.cpp
    models/ply.cpp
    # Tiled maps.
    tiled/cell_grid.cpp
    tiled/chunks.cpp
    tiled/classes.cpp
    tiled/collision_rule.cpp
    tiled/coverage.cpp
    tiled/document.cpp
    tiled/document_cache.cpp
    tiled/map.cpp
    tiled/object_layer.cpp
    tiled/shapes.cpp
    tiled/tile_layer.cpp
    tiled/tilesets.cpp
    # The dungeon generator.
    dungeon/connect.cpp
    dungeon/doors.cpp
    dungeon/dungeon_grid.cpp
    dungeon/furnish.cpp
    dungeon/generate.cpp
    dungeon/recipe.cpp
    dungeon/rooms.cpp
    dungeon/tunneller.cpp
    # Query lists, crowd scenes and traces.
    scenes/query_columns.cpp
    scenes/query_file.cpp
    scenes/scene.cpp
    scenes/trace.cpp
    # Chooses a reader by a file's ending.
    formats.cpp)
target_link_libraries(taut_maps
    PUBLIC taut_level nlohmann_json::nlohmann_json
    PRIVATE assimp::assimp Boost::headers Eigen3::Eigen pugixml::pugixml PkgConfig::Zstd ZLIB::ZLIB
        taut_face_triangulation draco::draco meshoptimizer::meshoptimizer taut_tinygltf
        tinyobjloader::tinyobjloader_double)
taut_unite_folders(taut_maps)
taut_enforce_layers(taut_maps)
