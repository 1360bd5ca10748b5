#pragma once

// Makes the padded ground of a 3D level from its triangles, which is the job of Recast's whole
// pipeline. Nothing is voxelised. Every wall, ledge and height comes from the triangles, so turning
// or moving a level does not change what connects, and walls are padded by offsetting.
//
// These are the stages, in order.
//
// For each part of the level that is new (from_model.cpp):
//    1. source_geometry.hpp    Sort the triangles by the way that they face, and index them.
//    2. tiling.hpp             Find the tiles that hold ground.
// For each tile whose triangles have changed, in parallel (tile_cache.hpp, build_tile.cpp):
//    3. bevels.hpp             Make ground of the steep faces that are steps. Before and after,
//                              buried_ground.hpp sets aside ground that nothing can stand on.
//    4. ledges.hpp             Find the ledges, and cover the cracks.
//    5. floor_samples.hpp      Sample the floors on a grid.
//    6. floor_layers.hpp       Split the samples into layers, none of which lies over itself.
//    7. walls.hpp              Find the walls that are beside those layers. Snapping needs
//                              a few of them too (thin_walls.hpp).
// For each layer of the tile:
//    8. layer_barriers.hpp     Pick out its own ledges and walls.
//    9. pad_layer.hpp          Pad them, and cut what is left into polygons.
//   10. ground_heights.hpp     Give the polygons their heights.
// For each tile that a change is near, if the settings ask, leap_finder.hpp finds drops and jumps.
// For the whole level:
//   11. tiles/stitch.hpp       Join the polygons of neighbouring tiles and layers.
//   12. islands.hpp            Drop the islands that are tiny, or sealed inside solids.
//   13. tiles/remesh.hpp       Make one mesh, with only the vertices that its walls need.
//   14. tiles/detail_mesh.hpp  Carry the heights over to that mesh.
//
// The stages take their tolerances from agent_shape.hpp. If the result is empty or suspect,
// diagnosis.hpp says why.

#include "bake/ground3d/chunk_square.hpp"
#include "bake/ground3d/diagnosis.hpp"
#include "bake/ground3d/obstacle_triangles.hpp"

namespace taut::bake {

// The level's up axis: the one in the settings or, if that is "auto", the one that the file gives.
Up up_of(const maps::Model& model, const Settings& settings);

// What one part of a level gives to its 3D ground.
struct ModelPart {
    std::uint64_t serial = 0; // No part with other contents ever has the same.
    std::string_view name{};  // For errors.
    const maps::Model* model = nullptr;
    std::span<const maps::Obstacle> obstacles{}; // See obstacle_triangles.hpp.
    const ChunkData* chunk = nullptr;
};

// Makes one profile's ground, and keeps the work on parts and tiles for the next time. Each member
// throws InputError if the level passes a limit.
class ModelGround {
public:
    // Throws InputError if the agent's sizes do not suit each other.
    ModelGround(const Settings& settings, Up up);

    // Runs the stages above. Any chunks must be of one size, and in different squares. Throws
    // InputError if nothing is walkable.
    PaddedGround build(std::span<const ModelPart> parts, const Progress& progress);
    // Runs the stages as far as the tiles, for a chunk to store.
    BuiltTiles build_tiles(const ModelPart& part);

    [[nodiscard]] Up up() const { return lattice_.up; }
    [[nodiscard]] const AgentShape& agent() const { return agent_; }
    // How many tiles the last of those calls had to build.
    [[nodiscard]] std::size_t built_tile_count() const { return tiles_.built_count(); }

    // Both are in the level's units. The margin is how far outside a chunk's square a triangle can
    // still shape the chunk's tiles.
    [[nodiscard]] double tile_width() const;
    [[nodiscard]] double chunk_margin() const;

private:
    struct PartTiles {
        std::vector<TileId> ids{};
        double ground_area = 0;
    };
    struct PreparedObstacle {
        ObstacleFootprint footprint;
        // Its triangles, with their own serial, and the serials of the parts that they stand on.
        std::optional<PartGeometry> geometry{};
        std::uint64_t serial = 0;
        std::vector<std::uint64_t> ground{};
    };
    struct PreparedPart {
        PartGeometry geometry;
        LevelSurvey survey;
        std::vector<PreparedObstacle> obstacles;
        // These are found only once the level is known to be within the limits.
        std::optional<PartTiles> tiles{};
    };

    [[nodiscard]] PreparedPart prepare(const ModelPart& part) const;
    void stand_obstacle(PreparedObstacle& obstacle, const LevelGeometry& models) const;
    LevelGeometry update_parts(std::span<const ModelPart> parts);
    [[nodiscard]] ChunkSquare square_of(TileId tile, double chunk_size) const;
    const PartTiles& tiles_of(const ModelPart& part);
    std::vector<WantedTile> wanted_tiles(std::span<const ModelPart> parts);
    [[nodiscard]] Cuboid ground_bounds() const;
    [[nodiscard]] Grid lattice_for(const Cuboid& bounds) const;

    Settings settings_;
    Grid lattice_; // Its origin is the level's.
    AgentShape agent_;
    std::map<std::uint64_t, PreparedPart> parts_; // By serial.
    TileCache tiles_;
};

} // namespace taut::bake
