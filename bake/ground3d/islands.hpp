#pragma once

// Removes the islands (connected sets of tile polygons) that no agent belongs on:
//
//   - An island may be smaller than the agent's own disc. Recast's minRegionArea drops such specks.
//   - An island may be sealed inside a solid, as the floor under a large crate is.
//
// Each island is judged at a few sample points, by casting rays at the source triangles.

#include "bake/ground/padded_ground.hpp"
#include "bake/ground3d/agent_shape.hpp"
#include "bake/ground3d/level_geometry.hpp"

namespace taut::bake {

// Empties the polygons of each such island. Returns those that were too small or sealed in, largest
// first.
std::vector<DroppedIsland> drop_unusable_islands(TileMesh& tile_mesh, const LevelGeometry& source,
                                                 const AgentShape& agent, const Grid& grid);

} // namespace taut::bake
