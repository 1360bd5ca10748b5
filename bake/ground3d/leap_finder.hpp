#pragma once

// Finds the leaps that start on one tile. A leap is a drop from a ledge, or a jump over a gap, and
// becomes a link. Unity calls these generated off-mesh links.
//
// Points are tried all along the boundary of the tile's padded ground. From each, the finder looks
// straight out for a ledge, then for ground to land on, and sweeps the agent's body along the arc
// against the source triangles. It finds far more than are needed, and leaps/choose_leaps.hpp picks
// among them once the tiles are joined.

#include "bake/ground3d/pad_layer.hpp"

namespace taut::bake {

// The `drop` and `jump` settings, in lattice units.
struct LeapLimits {
    double drop = 0;
    double jump = 0;

    [[nodiscard]] bool allow_any() const { return drop > 0 || jump > 0; }
};

// How far outside a tile a triangle can affect its leaps.
double leap_reach(LeapLimits limits, const AgentShape& agent);

// `origin` is that of the tile's frame. The results are relative to the level's own origin.
std::vector<Leap> find_leaps(const UnstitchedMesh& tile, Vec2 origin, const LevelGeometry& level,
                             LeapLimits limits, const AgentShape& agent);

} // namespace taut::bake
