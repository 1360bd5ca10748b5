#pragma once

// A prop is a small hole in open ground, such as a padded tree, that the baker has lifted out of
// the mesh and the network. On open ground every tree sees hundreds of others, and nearly all of
// those edges would be useless. So the mesh covers the hole, and the prop is kept as an obstacle
// that never moves.
//
// Props lie wholly inside the mesh, touch neither a wall nor each other, and have no other floor
// above or below them.

#include "map/obstacle.hpp"
#include "mesh/footprint_index.hpp"

namespace taut {

struct StoredProps {
    std::span<const std::uint32_t> sizes; // How many points each outline has.
    std::span<const Point> points;        // The outlines, end to end. Each is clockwise.
    // The ground's triangles with the props cut out, which are kept for drawing and exporting.
    // Their vertices are numbered as the mesh's, and then on through `points`.
    std::span<const Face> cut_faces;
};

struct Props {
    std::span<Obstacle> all; // Near ones are listed together.
    FootprintIndex index;
    std::span<const Point> points; // This and the next are as in `StoredProps`.
    std::span<const Face> cut_faces;
    std::span<const double> island_areas; // The area that they take from each island.

    // The prop that a point is strictly inside, or null.
    [[nodiscard]] const Obstacle* at(Point point) const;
};

// Checks the props' outlines, and builds everything but their anchors. Returns nothing if a check
// fails or memory runs out.
std::optional<Props> build_props(const Mesh& mesh, Box bounds, const StoredProps& stored,
                                 Arena& arena);

// Where a vertex of `Props::cut_faces` is on the mesh.
Location location_of_cut_vertex(const Mesh& mesh, const Props& props, std::uint32_t vertex);

// Returns the location itself if it is outside every prop. Otherwise returns the nearest location
// on the prop's outline, or nothing if that is farther than `reach` grid units.
std::optional<Location> outside_props(const Mesh& mesh, const Props& props, Location location,
                                      double reach);

} // namespace taut
