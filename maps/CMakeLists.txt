find_package(assimp REQUIRED)
find_package(Eigen3 REQUIRED)

add_library(taut_maps STATIC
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
    trace.cpp
    trips.cpp
    vetting.cpp)
taut_unite_folders(taut_maps)
target_include_directories(taut_maps PUBLIC ${PROJECT_SOURCE_DIR} include)
target_link_libraries(taut_maps
    PUBLIC fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE assimp::assimp Boost::headers Eigen3::Eigen)
