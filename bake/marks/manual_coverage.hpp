#pragma once

// Finds what a manual network fails to cover. With `nodes = "manual"`, paths bend only at the
// level's own nodes and link ends, so some ground may see no node, and some nodes may be cut off
// from the rest. The bake stores both in the map, and reports and pictures read them back.

#include "runtime/internal/map.hpp"

#include <vector>

namespace taut::bake {

// The ground from which no extra node is visible, as triangles in grid units.
std::vector<BlindSpot> blind_spots(const ProfileData& profile);

// A group of blind spots, as reported to the user. In the level's units.
struct BlindPatch {
    Vec3 position; // The middle of the group's largest triangle.
    double area = 0;
};

// Groups the blind spots that a map stores, largest group first. Those in the same mesh triangle or
// in adjacent ones belong to one group.
std::vector<BlindPatch> blind_patches(const ProfileData& profile);

// The named nodes that `flag_unjoined` flagged when the map was baked.
std::vector<NodeId> unjoined_nodes(const ProfileData& profile);

// Flags each named node that is outside the largest connected component of edges and links, by
// setting the low bit of its `mark_ref`. The profile's network must be manual.
void flag_unjoined(std::vector<ExtraNode>& extra_nodes, const ProfileData& profile);

} // namespace taut::bake
