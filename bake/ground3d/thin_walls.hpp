#pragma once

// Picks out the walls of a 3D level that have free space close behind them. Only those could be
// crossed when a position is snapped to the mesh, and ground/snap_walls.hpp makes the exact choice
// among them.

#include "bake/ground/padded_ground.hpp"
#include "bake/ground3d/barrier.hpp"
#include "bake/ground3d/floor_samples.hpp"

namespace taut::bake {

std::vector<WallSegment> thin_walls_among(std::span<const Barrier> walls,
                                          const FloorSamples& samples, const AgentShape& agent);

// Leaves out the inside faces of solids, since a position in a solid should snap out of it. The
// walls are relative to `origin`.
std::vector<WallSegment> without_insides_of_solids(std::vector<WallSegment> walls, Vec2 origin,
                                                   const LevelGeometry& level,
                                                   const AgentShape& agent);
// How far from a wall that test looks.
double thin_wall_solid_reach(const AgentShape& agent);

// Joins the pieces of each wall, such as those from neighbouring tiles.
std::vector<WallSegment> join_thin_walls(std::span<const WallSegment> walls,
                                         const AgentShape& agent);

} // namespace taut::bake
