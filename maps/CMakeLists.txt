find_package(assimp REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

add_library(taut_maps STATIC
    cells.cpp
    dungeon/connect.cpp
    dungeon/doors.cpp
    dungeon/furnish.cpp
    dungeon/generate.cpp
    dungeon/recipe.cpp
    dungeon/rooms.cpp
    dungeon/site.cpp
    dungeon/tunneller.cpp
    features.cpp
    fields.cpp
    formats.cpp
    geojson.cpp
    gltf.cpp
    input.cpp
    json.cpp
    level.cpp
    lines.cpp
    mark_features.cpp
    marks.cpp
    model.cpp
    moving_ai.cpp
    navmesh.cpp
    obj.cpp
    polyanya.cpp
    props.cpp
    scene.cpp
    tiled/chunks.cpp
    tiled/document.cpp
    tiled/map.cpp
    tiled/object_layer.cpp
    tiled/shapes.cpp
    tiled/templates.cpp
    tiled/tile_layer.cpp
    tiled/tilesets.cpp
    toml.cpp
    trace.cpp
    trips.cpp
    vetting.cpp
    write_geojson.cpp)
taut_unite_folders(taut_maps)
target_include_directories(taut_maps PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(taut_maps
    PUBLIC fmt::fmt nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
    PRIVATE assimp::assimp Boost::headers Eigen3::Eigen pugixml::pugixml PkgConfig::Zstd ZLIB::ZLIB)
