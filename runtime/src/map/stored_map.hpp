#pragma once

// The contents of a .taut file, as plain structs. They are where the baker and the runtime meet:
//
//     baker --> StoredMap --write--> .taut --read--> StoredMap --build--> MarkTable, ProfileData
//
// A `Stored` struct leaves out what loading can derive. One that was read from a file cannot be
// trusted until the matching `build_` function has checked it. file/format.hpp gives the encoding.

#include "graph/network.hpp"
#include "map/mark_overlay.hpp"
#include "map/props.hpp"
#include "map/tactics_tree.hpp"
#include "mesh/grid.hpp"
#include "mesh/mesh.hpp"
#include "mesh/snap_walls.hpp"

#include <span>

namespace taut {

// The level's free space before it was padded, which is kept for drawing. It is empty on a 3D
// level, and also at radius 0, where the mesh is the same.
struct UnpaddedFloor {
    std::span<const Point> points;
    std::span<const Face> faces;
    std::span<const std::uint32_t> next_on_wall; // For each point, the next one along its wall.
};

// What a `DetailMesh` is built from. It is empty on a flat level. Lengths are in the level's units.
struct StoredDetailMesh {
    double headroom = 0;
    double climb = 0;
    // Each height is stored as a whole number n, which stands for base + n * step.
    double base = 0;
    double step = 0;
    std::span<const std::uint32_t> vertex_heights; // One for each vertex of the navmesh.
    // The detail triangles, as an indexed mesh on the grid.
    std::span<const Point> points;
    std::span<const std::uint32_t> point_heights;
    std::span<const Face> faces;
    // For each face of the navmesh, how many detail triangles it lies on. `lists` holds their
    // indices, one face after another.
    std::span<const std::uint32_t> list_sizes;
    std::span<const std::uint32_t> lists;
};

// Everything that is baked for one kind of agent. `points` and `faces` are its navmesh.
struct StoredProfile {
    double radius = 0; // The agent's radius, in the level's units.
    Grid grid;
    std::span<const Point> points;
    std::span<const Face> faces;
    UnpaddedFloor floor;
    StoredDetailMesh detail_mesh;
    StoredNetwork network;
    StoredMarkOverlay overlay{};
    Text name{};
    std::span<const StoredTacticsNode> tactics{};
    std::span<const SnapWall> snap_walls{}; // Near walls are listed together, for the box tree.
    StoredProps props{};
};

// All that a .taut file holds.
struct StoredMap {
    Text settings; // The settings that the map was baked with, as TOML.
    StoredMarks marks;
    std::span<const StoredProfile> profiles;
};

} // namespace taut
