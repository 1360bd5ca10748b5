#pragma once

// Checks a tile that was read from a chunk file, before it is stitched to others. As with a map's
// loader, the promise is that no file can crash the program. The geometry itself is trusted.

#include "bake/ground3d/pad_layer.hpp"

namespace taut::bake {

// Whether the mesh is one that could have been built for this agent, in a tile's own frame.
bool is_sound_tile(const UnstitchedMesh& mesh, const AgentShape& agent);

} // namespace taut::bake
