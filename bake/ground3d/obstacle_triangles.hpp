#pragma once

// Makes triangles of a shape that stands on a 3D level's floor, so that a run-time obstacle can be
// baked into the map. The result is a band of wall round the outline, at the height of an agent's
// body, and a ceiling that is too low to stand under. The band follows the ground, so it blocks on
// a hillside and leaves other floors alone. Nothing faces up, so no one can walk on top.

#include "bake/geometry/surface.hpp"
#include "bake/ground3d/level_geometry.hpp"

namespace taut::bake {

// An obstacle in lattice units, before it is stood on the ground.
class ObstacleFootprint {
public:
    // Throws InputError if a position has no height, or the shape passes a limit.
    ObstacleFootprint(const maps::Obstacle& obstacle, const Grid& lattice, const AgentShape& agent);

    // All the ground that can shape it is in here.
    [[nodiscard]] Cuboid column() const;

    void add_triangles(std::vector<SourceTriangle>& triangles, const LevelGeometry& level,
                       const AgentShape& agent) const;

private:
    std::vector<Place> drawn_;   // The shape's own positions, whose heights pick its floor.
    Surface surface_;            // The area that it covers, with its thickness.
    std::vector<Vec2> vertices_; // Those of `surface_`, which has a grid of its own.
};

} // namespace taut::bake
