#include "maps/formats.hpp"

#include "maps/input.hpp"

namespace taut::maps {

AnyLevel read_level(const std::filesystem::path& file, Files* also_read) {
    const std::string ending = lower_case(file.extension().string());
    if (ending == ".geojson" || ending == ".json") return parse_file(file, parse_geojson);
    if (ending == ".map") return parse_file(file, parse_moving_ai);
    if (ending == ".mesh") return parse_file(file, parse_polyanya);
    if (ending == ".obj" || ending == ".gltf" || ending == ".glb" || ending == ".fbx")
        return read_model(file, also_read);
    if (ending == ".bin") {
        return at_place(file.string(),
                        [&] { return parse_navmesh(read_bytes(file, limits::model_bytes)); });
    }
    throw InputError("{}: a level's name must end in .geojson, .json, .map, .mesh, .obj, .gltf, "
                     ".glb, .fbx or .bin",
                     file.string());
}

} // namespace taut::maps
