#include "maps/formats.hpp"

#include "maps/input.hpp"

namespace taut::maps {

Level read_level(const std::filesystem::path& file) {
    const std::string ending = lower_case(file.extension().string());
    if (ending == ".geojson" || ending == ".json") return parse_file(file, parse_geojson);
    if (ending == ".map") return parse_file(file, parse_moving_ai);
    if (ending == ".mesh") return parse_file(file, parse_polyanya);
    throw InputError("{}: a level's name must end in .geojson, .json, .map or .mesh",
                     file.string());
}

} // namespace taut::maps
