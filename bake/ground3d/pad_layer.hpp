#pragma once

// Pads one layer's barriers, with the code that pads flat levels, and cuts the free space that is
// left into triangles.

#include "bake/ground/padded_ground.hpp"
#include "bake/ground3d/barrier.hpp"
#include "bake/ground3d/floor_layers.hpp"
#include "bake/padding/gaps.hpp"
#include "bake/tiles/stitch.hpp"

namespace taut::bake {

// Padded ground that is not yet joined across the borders of its tiles and layers.
struct UnstitchedMesh {
    TileMesh tile_mesh;
    std::vector<TilePortal> portals;
    std::vector<NarrowGap> narrow_gaps;
    std::vector<WallSegment> thin_walls{};
};

// Adds a copy of `more`, moved by `shift` and renumbered to follow what `all` holds already. Thin
// walls are left out.
void append(UnstitchedMesh& all, const UnstitchedMesh& more, Point shift);

// `barriers` must be the layer's own. The polygons have no detail triangles yet.
UnstitchedMesh pad_layer(const FloorLayer& layer, std::vector<Barrier> barriers,
                         const AgentShape& agent);

} // namespace taut::bake
