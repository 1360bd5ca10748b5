#include "context/snapping.hpp"

#include "context/nearest_free.hpp"
#include "mesh/thick_ring.hpp"

namespace taut {
namespace {

// Every point of the mesh is at least this many radii from every wall, even on a 3D level.
constexpr double min_clearance_radii = 0.95;

// In grid units.
double min_clearance(const ProfileData& profile) {
    return min_clearance_radii * profile.radius / profile.grid.step;
}

// Whether a point could slide from one location to the other, cutting only corners of the padding.
// If `heeds_solids`, it must also pass through no door or obstacle on the way.
bool slides_to(const QueryContext& context, Location from, Location to, bool heeds_solids) {
    const Mesh& mesh = context.profile.mesh;
    const auto is_cut = [&](Location end) {
        return heeds_solids &&
               passes_through_solid(context, place_of(mesh, from), place_of(mesh, end));
    };
    for (SlideStep step{from, false};; from = step.end) {
        const RaycastResult ray = raycast_mesh(mesh, from, to.point);
        if (ray.reached()) return is_same_place(mesh, ray.triangle, to) && !is_cut(to);
        // A goal that is deeper behind the padding than its thickness may be behind the wall too,
        // even though a slide would find the way round.
        const WallContact contact = contact_of(mesh, ray, from.point, to.point);
        const double depth = dot(contact.position - to_vec(to.point), contact.normal);
        if (step.is_last || depth > min_clearance(context.profile)) return false;
        step = slide_step(mesh, from, to.point);
        if (is_cut(step.end)) return false;
    }
}

bool is_behind_solid(const QueryContext& context, const Place& place, const Location& on_mesh) {
    // Most positions are on the mesh already, and were only rounded to the grid.
    const Vec2 shift = to_vec(on_mesh.point) - place.xy;
    return dot(shift, shift) > 1 &&
           passes_through_solid(context, place, place_of(context.profile.mesh, on_mesh));
}

// Looks for other ground than the nearest, which is inside or behind something solid.
std::optional<Location> next_nearest(const QueryContext& context, const SnapStart& start) {
    return nearest_free(context, start.place, context.profile.snap_radius(),
                        {.snapped_from = &start});
}

} // namespace

bool passes_through_solid(const QueryContext& context, Place from, Place to) {
    // The rings are rounded to the grid, so a place this near to one counts as inside it.
    constexpr double rounding = 1;
    return context.any_solid_near(box_round(from.xy, to.xy, 0), [&](const auto& solid) {
        if (solid.ring.empty() ||
            !(solid.floor_plane.contains(from) || solid.floor_plane.contains(to)))
            return false;
        const std::size_t count = solid.ring.size();
        const auto at = [&](std::size_t i) { return to_vec(solid.ring[i]); };
        return !thick_ring_contains(count, at, solid.thickness + rounding, from.xy) &&
               (segment_meets_thick_ring(count, at, solid.thickness, from.xy, to.xy) ||
                thick_ring_contains(count, at, solid.thickness, to.xy));
    });
}

bool can_snap_to(const QueryContext& context, const SnapStart& start, Location to) {
    const ProfileData& profile = context.profile;
    const Place end = place_of(profile.mesh, to);
    if (profile.snap_walls.block(start.place, end) ||
        passes_through_solid(context, start.place, end))
        return false;
    // The map holds every wall that a snap from within a nook could cross. A position inside a wall
    // is as far from the mesh, and may leave by any face.
    const double depth = distance(to_vec(start.on_mesh.point), start.place.xy);
    if (depth > profile.max_padding()) return true;
    // From elsewhere, a wall that the map does not hold may be in the way. None can be if the clear
    // discs round the two locations overlap. Otherwise the mesh itself must join them.
    if (depth + distance(start.place.xy, end.xy) < 2 * min_clearance(profile)) return true;
    // A location that is inside or behind a solid must cross it to get back to the position's side.
    return slides_to(context, start.on_mesh, to,
                     !is_behind_solid(context, start.place, start.on_mesh));
}

std::optional<Location> snap_to_free_ground(const QueryContext& context, Vec3 position) {

    const auto location = context.profile.snapped(position);
    const Place place = context.profile.grid.place_of(position);
    if (!location ||
        !(context.is_in_solid(*location) || is_behind_solid(context, place, *location)))
        return location;
    return next_nearest(context, {place, *location});
}

std::optional<Location> snap_to_own_side(const QueryContext& context, Vec3 position) {
    const auto location = context.profile.snapped(position);
    const Place place = context.profile.grid.place_of(position);
    if (!location || !is_behind_solid(context, place, *location)) return location;
    return next_nearest(context, {place, *location});
}

} // namespace taut
