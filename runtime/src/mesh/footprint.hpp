#pragma once

// The ground that a run-time obstacle or a door takes up, once it is padded by the agent's radius.
// Neither is cut out of the mesh. Instead, queries test their points and legs against footprints.

#include "mesh/floor_plane.hpp"
#include "mesh/outline.hpp"

namespace taut {

// A padded outline and the floor that it stands on, with bounds for quick rejection. In grid units.
struct Footprint {
    Outline outline;
    Box box;
    Vec2 centre;                // The centre of a circle that encloses the outline.
    double bounding_radius = 0; // The radius of that circle.
    FloorPlane floor_plane;

    // Whether a place is strictly inside the outline, and on the footprint's floor.
    [[nodiscard]] bool contains(Place place) const {
        const Point point = to_point(place.xy);
        return overlap(box, {point, point}) && outline_contains(outline, point) &&
               floor_plane.contains(place);
    }

    [[nodiscard]] bool contains(const Mesh& mesh, Location at) const {
        return overlap(box, {at.point, at.point}) && outline_contains(outline, at.point) &&
               floor_plane.contains(mesh, at);
    }

    // Returns where a segment first enters the footprint, if it does so on the footprint's floor. A
    // segment that starts inside never counts as entering, so that an agent can always leave.
    [[nodiscard]] std::optional<OutlineEntry> entry(const Mesh& mesh, Location from,
                                                    Point to) const;
};

// Computes the bounds. The result refers to the outline's points, and does not copy them.
Footprint footprint_of(Outline outline, const FloorPlane& floor_plane);

} // namespace taut
