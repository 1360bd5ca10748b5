#pragma once

// Turns stitched tile polygons into a mesh like a flat level's, in which no trace of the tiles is
// left. It removes every interior vertex, and then the wall vertices that Douglas-Peucker finds
// needless, such as those where a tile border cut a straight wall. The runtime relies on every
// vertex being on a wall. Heights are ignored here, and come back in detail_mesh.hpp.

#include "bake/geometry/simplify.hpp"
#include "bake/geometry/surface.hpp"
#include "bake/tiles/tile_mesh.hpp"

namespace taut::bake {

struct RemeshedSurface {
    Surface surface;
    // For each point, a tile polygon that it was a corner of. This tells which floor it is on.
    std::vector<std::uint32_t> source_polygons;
};

// `tolerance` is how far the walls may move. Without one, they keep every vertex. Throws InputError
// if the polygons do not fit together.
RemeshedSurface remesh(const std::vector<TilePolygon>& polygons,
                       std::optional<OutlineTolerance> tolerance);

} // namespace taut::bake
