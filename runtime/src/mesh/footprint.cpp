#include "mesh/footprint.hpp"

#include "mesh/raycast.hpp"

namespace taut {

std::optional<OutlineEntry> Footprint::entry(const Mesh& mesh, Location from, Point to) const {
    // Reject a line that misses the bounding circle. `aside` is the centre's distance from the
    // line, times the segment's length.
    const Vec2 along = to_vec(to - from.point);
    const double aside = cross(along, centre - to_vec(from.point));
    if (aside * aside > bounding_radius * bounding_radius * dot(along, along)) return std::nullopt;
    const auto found = entry_into(outline, from.point, to);
    if (!found || contains(mesh, from)) return std::nullopt;
    if (floor_plane.is_unbounded()) return found;
    return floor_plane.contains(place_along(mesh, from, to, found->fraction)) ? found
                                                                              : std::nullopt;
}

Footprint footprint_of(Outline outline, const FloorPlane& floor_plane) {
    const Box box = bounding_box(outline);
    Footprint footprint{outline, box, (to_vec(box.low) + to_vec(box.high)) / 2, 0, floor_plane};
    for (const Point point : outline)
        footprint.bounding_radius =
            std::max(footprint.bounding_radius, distance(footprint.centre, to_vec(point)) + 1);
    return footprint;
}

} // namespace taut
