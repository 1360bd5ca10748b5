#pragma once

// Makes the padded ground of one tile, from the triangles that are near it and from nothing else.
// from_model.hpp lists the stages.

#include "bake/ground3d/pad_layer.hpp"

namespace taut::bake {

// All that can shape a tile, in the tile's own frame.
Cuboid source_window(const AgentShape& agent);

// `triangles` are those that meet the source window, in the level's order. They and the result are
// in the tile's own frame.
UnstitchedMesh build_tile(std::vector<SourceTriangle> triangles, const AgentShape& agent);

} // namespace taut::bake
