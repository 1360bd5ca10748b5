#include "maps/level/limits.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace taut::maps {

double checked_coordinate(double value) {
    if (!(std::abs(value) <= limits::coordinate)) {
        throw InputError("the coordinate {} is beyond the limit of {:g}", value,
                         limits::coordinate);
    }
    return value;
}

void check_vertex_count(std::size_t count) {
    if (count > limits::vertices) {
        throw InputError("the level has more than the limit of {} vertices", limits::vertices);
    }
}

void check_triangle_count(std::size_t count) {
    if (count > limits::triangles)
        throw InputError("it has more than the limit of {} triangles", limits::triangles);
}

std::string checked_name(std::string name) {
    if (name.size() > limits::name_bytes)
        throw InputError("the name {} is longer than the limit of {} bytes", quote(name),
                         limits::name_bytes);
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < 0x20; }))
        throw InputError("the name {} has a control character", quote(name));
    // The JSON library refuses to write invalid UTF-8, so it serves as the validator.
    try {
        static_cast<void>(nlohmann::json(name).dump());
    } catch (const nlohmann::json::type_error&) {
        throw InputError("the name {} is not UTF-8", quote(name));
    }
    return name;
}

} // namespace taut::maps
