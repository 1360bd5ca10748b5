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
};

// A 3D level's triangles, in its own axes, with every node's transform applied.
struct Model {
    std::vector<ModelFace> faces;
    bool is_z_up = false; // As far as the format says. Otherwise y is up.
};

// OBJ, glTF, GLB or FBX, by the file's ending. Throws InputError.
Model read_model(const std::filesystem::path& file);

} // namespace taut::maps
