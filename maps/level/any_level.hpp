#pragma once

// The three kinds of input that the baker takes, as the variant `AnyLevel`. Two of them are public,
// in taut/level.hpp. The third, defined here, is a mesh that Recast has already built, as
// maps/models/navmesh.cpp reads it from a Detour file.

#include "taut/level.hpp"

#include <optional>
#include <variant>

namespace taut::maps {

// A side (half-edge) of a polygon. It runs from `vertex` to the next side's vertex.
struct NavSide {
    std::uint32_t vertex = 0; // An index into `Navmesh::vertices`.
    // The polygon across the side, if there is one in the same tile.
    std::optional<std::uint32_t> neighbour;
    // For a side on its tile's border, the axis that the side faces along: 0 for x, or 2 for z.
    std::optional<std::uint8_t> portal_axis;
};

// The counterpart of a dtPoly. It is convex, and anticlockwise as seen from above.
struct NavPolygon {
    std::vector<NavSide> sides;
    std::vector<ModelTriangle> detail; // Its detail mesh, which gives its heights.
    int area = 0;                      // Detour's area id.
};

// The polygons of all a Detour mesh's tiles. Recast has already eroded them by the agent's radius,
// so they need no padding. y is up.
struct Navmesh {
    std::vector<Xyz> vertices;
    // A polygon that is not walkable ground has no sides. It stays in the list so that the
    // neighbours' indices still hold.
    std::vector<NavPolygon> polygons;
    // The size of the agent that the mesh was built for.
    double radius = 0;
    double height = 0;
    double climb = 0;
    std::vector<LinkMark> links{}; // The off-mesh connections.
};

// Everything that the baker takes: a flat level, a 3D level, or a mesh that Recast built.
using AnyLevel = std::variant<Level, Model, Navmesh>;

// Calls `visit(mark)` for each region, door, link and node. Those all have a `place` and a `name`.
template <class Visit> void for_each_mark(Marks& marks, Visit visit) {
    for (RegionMark& region : marks.regions) visit(region);
    for (DoorMark& door : marks.doors) visit(door);
    for (LinkMark& link : marks.links) visit(link);
    for (NodeMark& node : marks.nodes) visit(node);
}

// Adds every mark of `more` to the end of `marks`.
void append(Marks& marks, const Marks& more);

} // namespace taut::maps
