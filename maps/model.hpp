#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace taut::maps {

using Xyz = std::array<double, 3>;

// Anticlockwise, as seen from the side that it faces.
using ModelTriangle = std::array<Xyz, 3>;

struct ModelFace {
    ModelTriangle corners;
    bool is_two_sided = false; // Its material shows its back too, so that may be a floor.
    std::uint32_t label = 0;
};

// A name that faces go by: their material's, which is within their node's, and so on up.
struct Label {
    std::string name;
    std::uint32_t within = 0; // An earlier label.
};

// A 3D level's triangles, in its own axes, with every node's transform applied.
struct Model {
    std::vector<ModelFace> faces;
    bool is_z_up = false;         // As far as the format says. Otherwise y is up.
    std::vector<Label> labels{1}; // The first is no name at all.
};

// OBJ, glTF, GLB or FBX, by the file's ending. Throws InputError.
Model read_model(const std::filesystem::path& file);

} // namespace taut::maps
