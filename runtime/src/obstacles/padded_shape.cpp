#include "obstacles/padded_shape.hpp"

#include "mesh/floor_band.hpp"
#include "mesh/offset.hpp"
#include "obstacles/shapes.hpp"

namespace taut {

WorldError PaddedShape::set(const ProfileData& profile, const Shape& shape) {
    if (const WorldError error = validate_shape(shape); error != WorldError::no_error) return error;
    if (!fits_the_grid(shape, profile.grid, profile.radius)) return WorldError::too_far;
    const auto ring = snap_ring_to_grid(shape, profile.grid, ring_);
    if (!ring) return ring.error();

    const double thickness = shape.radius / profile.grid.step;
    const double radius = profile.radius / profile.grid.step;
    Offset offset = offset_for(radius, thickness);
    if (!profile.overlay.borders.empty()) offset = with_terrain_overlap(offset, radius);
    const std::size_t count = offset_ring(*ring, offset, outline_);
    if (count > outline_.size()) return WorldError::too_many_corners;
    const Outline outline = without_repeats(outline_.first(count));
    static_cast<Footprint&>(obstacle_) = footprint_of(
        outline, with_joined_ground(profile.mesh, outline, floor_plane_of(shape, profile)));
    obstacle_.ring = *ring;
    obstacle_.thickness = thickness;
    return WorldError::no_error;
}

} // namespace taut
