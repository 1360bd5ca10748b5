#pragma once

#include "mesh/grid.hpp"
#include "mesh/mesh.hpp"
#include "search/network.hpp"

#include <span>

namespace taut {

// The level before it was padded, kept for pictures. Empty at radius 0, where the mesh is the same.
struct Floor {
    std::span<const Point> points;
    std::span<const Face> faces;
    std::span<const std::uint32_t> next_on_wall; // Per point.
};

struct StoredProfile {
    double radius = 0; // In the level's units.
    Grid grid;
    std::span<const Point> points;
    std::span<const Face> faces;
    Floor floor;
    StoredNetwork network;
};

// All that a .taut file holds.
struct Contents {
    std::span<const char> settings;
    std::span<const StoredProfile> profiles;
};

} // namespace taut
