#include "query/rays.hpp"

#include "context/snapping.hpp"

namespace taut {
namespace {

// Every kind of obstacle stops a body that is neither vaulting nor pushing.
constexpr BlockingRules all_obstacles{.vaults = true, .pushables = true};
// A stopped point is kept this many grid units from a side, so that rounding cannot put it inside.
constexpr double side_clearance = 1.5;

struct RayEnd {
    Location end;
    Vec2 normal{};                    // Zero if nothing stopped the ray.
    std::optional<ObstacleHit> hit{}; // Set if what stopped it was not a wall of the mesh.
};

// The place just before a hit. In a notch, a step out from one side may lead into another, so the
// point then backs off along the ray.
Location before_hit(const QueryContext& context, Location from, Point to, const ObstacleHit& hit) {
    const Vec2 along = to_vec(to - from.point);
    const double reach = length(along) * hit.fraction;
    for (double back = 0; back < reach; back = 4 * back + side_clearance) {
        const Vec2 place =
            to_vec(from.point) + normalized(along) * (reach - back) + hit.outward * side_clearance;
        const Location end = slide(context.profile.mesh, from, ray_target(from.point, place));
        if (!first_hit(context, from, end.point, all_obstacles)) return end;
    }
    return from;
}

RayEnd trace(const QueryContext& context, Location from, Point to) {
    const Mesh& mesh = context.profile.mesh;
    const RaycastResult ray = raycast_mesh(mesh, from, to);
    RayEnd result;
    double reach = distance(from.point, to);
    if (ray.reached()) {
        result.end = away_from_pinch_points(mesh, {to, ray.triangle});
    } else {
        const WallContact contact = contact_of(mesh, ray, from.point, to);
        result = {round_into_mesh(mesh, ray.triangle, contact.position), contact.normal};
        reach = distance(to_vec(from.point), contact.position);
    }
    const auto hit = first_hit(context, from, to, all_obstacles);
    if (hit && hit->fraction * distance(from.point, to) <= reach)
        return {before_hit(context, from, to, *hit), hit->outward, hit};
    // Where an obstacle meets the wall, rounding the contact to the grid can put it inside.
    if (result.end.point == to) return result;
    if (const auto graze = first_hit(context, from, result.end.point, all_obstacles))
        return {before_hit(context, from, result.end.point, *graze), graze->outward, graze};
    return result;
}

// Each step goes straight at the target, and then along the one side that stopped it.
Location slide_past_everything(const QueryContext& context, Location from, Point to) {
    const Mesh& mesh = context.profile.mesh;
    while (true) {
        const RayEnd ray = trace(context, from, to);
        SlideStep step;
        if (ray.hit) {
            const Vec2 along = -left_of(ray.hit->outward);
            const double wanted = dot(to_vec(to) - ray.hit->point, along);
            const double offset =
                std::isinf(ray.hit->side_length)
                    ? wanted
                    : std::clamp(wanted, -side_clearance, ray.hit->side_length + side_clearance);
            const RayEnd slid =
                trace(context, ray.end,
                      ray_target(ray.end.point, ray.hit->point + along * offset +
                                                    ray.hit->outward * side_clearance));
            step = {slid.end, offset == wanted && slid.normal == Vec2{}};
        } else {
            step = slide_step(mesh, from, to);
            if (const auto hit = first_hit(context, ray.end, step.end.point, all_obstacles))
                step = {before_hit(context, ray.end, step.end.point, *hit), false};
        }
        // Every step but the last ends nearer to the target, so the loop terminates.
        const bool is_nearer = distance(step.end.point, to) <
                               distance(from.point, to) - (ray.hit ? side_clearance : 0);
        if (step.is_last || !is_nearer) return step.end;
        from = step.end;
    }
}

// The state of a search for the nearest wall. Every side nearby is a candidate, and a ray to it
// proves that it is on this floor, and is not buried in another solid.
struct NearestWallSearch {
    const QueryContext& context;
    Location from;
    double squared_reach;
    std::optional<std::pair<Location, Vec2>> best{}; // The place beside the wall, and its normal.

    // The side has free space on its left.
    void consider(Point side_from, Point side_to) {
        // The ray goes this many grid units past the side, so that rounding cannot make it miss.
        constexpr double overshoot = 64;
        const Vec2 offset =
            nearest_on_segment(to_vec(side_from), to_vec(side_to), to_vec(from.point)) -
            to_vec(from.point);
        if (dot(offset, offset) > squared_reach) return;
        const Vec2 normal = length(offset) > overshoot
                                ? -normalized(offset)
                                : left_of(normalized(to_vec(side_to - side_from)));
        const RayEnd ray =
            trace(context, from,
                  ray_target(from.point, to_vec(from.point) + offset - normal * overshoot));
        if (ray.normal == Vec2{} ||
            distance(to_vec(ray.end.point - from.point), offset) > overshoot)
            return;
        best = {ray.end, normal};
        squared_reach = dot(offset, offset);
    }

    void consider(const Footprint& footprint) {
        const Outline outline = footprint.outline;
        const double gap =
            distance(to_vec(from.point), footprint.centre) - footprint.bounding_radius;
        for (std::size_t i = 0; i < outline.size() && (gap < 0 || gap * gap <= squared_reach); ++i)
            consider(outline[i], outline[(i + 1) % outline.size()]);
    }
};

// Gives nothing if `from` is too far off the ground to snap, or if `to` is not finite.
std::optional<std::pair<Location, Point>> ray_between(const QueryContext& context, Vec3 from,
                                                      Vec3 to) {
    const auto start = snap_to_own_side(context, from);
    const Vec2 target = context.profile.grid.place_of(to).xy;
    if (!start || !is_finite(target)) return std::nullopt;
    // A body that has been stopped by a door is moved out of its padding, or it could go on
    // through.
    const auto free_start =
        context.is_in_solid(*start) ? snap_to_free_ground(context, from) : start;
    if (!free_start) return std::nullopt;
    return std::pair(*free_start, ray_target(free_start->point, target));
}

} // namespace

Location end_of_ray(const QueryContext& context, Location from, Point to) {
    return trace(context, from, to).end;
}

QueryResult<Ray> cast_ray(const QueryContext& context, Vec3 from, Vec3 to) {
    const auto ray = ray_between(context, from, to);
    if (!ray) return Status::off_mesh;
    const ProfileData& profile = context.profile;
    const RayEnd result = trace(context, ray->first, ray->second);
    if (result.normal == Vec2{}) return Ray{false, profile.position_of(result.end, to), {}};
    return Ray{true, profile.position_of(result.end), from_z_up({result.normal}, profile.grid.up)};
}

QueryResult<Vec3> move_along_ground(const QueryContext& context, Vec3 from, Vec3 to) {
    const auto ray = ray_between(context, from, to);
    if (!ray) return Status::off_mesh;
    return context.profile.position_of(slide_past_everything(context, ray->first, ray->second), to);
}

QueryResult<Wall> find_nearest_wall(const QueryContext& context, Vec3 point, double within) {
    const ProfileData& profile = context.profile;
    if (!(within >= 0)) return Status::bad_query;
    const auto from = snap_to_free_ground(context, point);
    if (!from) return Status::off_mesh;
    const Vec2 position = to_vec(from->point);
    const double reach = within / profile.grid.step;
    NearestWallSearch search{context, *from, reach * reach};
    auto consider_walls = [&](std::uint32_t number) {
        const Triangle& triangle = profile.mesh.triangles[number];
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (triangle.twin[i] == none)
                search.consider(triangle.corner[i], triangle.corner[next_corner(i)]);
        }
    };
    visit_near(profile.mesh.boxes, position,
               island_triangles(profile.mesh, profile.island_of(*from)), search.squared_reach,
               consider_walls, profile.mesh.boxes.top);
    const MarkOverlay& overlay = profile.overlay;
    // Either side of a border may be the impassable one.
    auto consider_border = [&](std::uint32_t number) {
        search.consider(overlay.borders[number].from.point, overlay.borders[number].to);
        search.consider(overlay.borders[number].to, overlay.borders[number].from.point);
    };
    if (context.filter.has_impassable() && !overlay.borders.empty())
        visit_near(overlay.border_boxes, position, {0, count_of(overlay.borders)},
                   search.squared_reach, consider_border, overlay.border_boxes.top);
    context.visit_footprints_near(
        position, search.squared_reach,
        [&](const Footprint& footprint, const Obstacle*) { search.consider(footprint); });
    if (!search.best) return Status::unreachable;
    return Wall{profile.position_of(search.best->first),
                from_z_up({search.best->second}, profile.grid.up),
                std::sqrt(search.squared_reach) * profile.grid.step};
}

} // namespace taut
