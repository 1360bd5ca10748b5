#pragma once

// Takes a loaded mesh back to the form in which bake/tiles/ works on it, so that it can be given
// other triangles and keep its heights. Lifting props and cutting them out again both do that.

#include "bake/tiles/detail_mesh.hpp"

namespace taut::bake {

// Has a polygon for each of the mesh's triangles, under the same number.
TileMesh tile_mesh_of(const Mesh& mesh);

// Gives the heights of `profile` to a surface that covers the same ground. `tile_mesh` must have
// come from its mesh. The result is empty if the level is flat.
BakedDetailMesh carry_heights_over(const ProfileData& profile, const TileMesh& tile_mesh,
                                   const RemeshedSurface& surface);

} // namespace taut::bake
