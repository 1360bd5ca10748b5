#include "mesh/raycast.hpp"

#include "mesh/locate.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace taut {
namespace {

// Returns the triangle that a ray enters on leaving a vertex, or `none` if it points into a wall.
std::uint32_t triangle_towards(const Mesh& mesh, const Vertex& vertex, Point direction) {
    for (std::uint32_t side = vertex.wall; side != none;
         side = next_side_around_vertex(mesh, side)) {
        const auto& corners = mesh.triangles[triangle_of(side)].corner;
        const Point right = corners[next_corner(corner_of(side))] - vertex.at;
        const Point left = corners[previous_corner(corner_of(side))] - vertex.at;
        if (cross(right, direction) >= 0 && cross(direction, left) >= 0) return triangle_of(side);
    }
    return none;
}

// Where a line leaves a triangle: through the interior of side `i`, or exactly through corner `i`.
struct TriangleExit {
    std::uint32_t i = none;
    bool through_corner = false;
};

// The line leaves through the side that crosses it from right to left. If no side does, it leaves
// through the farthest of the corners that lie on it.
TriangleExit exit_from(const Triangle& triangle, Point from, Point direction) {
    std::array<std::int64_t, 3> leftward{};
    for (std::uint32_t i = 0; i < 3; ++i) leftward[i] = cross(direction, triangle.corner[i] - from);
    TriangleExit exit{.through_corner = true};
    for (std::uint32_t i = 0; i < 3; ++i) {
        if (leftward[i] < 0 && leftward[next_corner(i)] > 0) return {i, false};
        if (leftward[i] != 0) continue;
        if (exit.i == none || dot(direction, triangle.corner[i] - triangle.corner[exit.i]) > 0) {
            exit.i = i;
        }
    }
    return exit;
}

// Returns whichever of a vertex's two walls leads more nearly in a direction, or `none` if neither
// makes any progress that way.
std::uint32_t wall_towards(const Mesh& mesh, const Vertex& vertex, Point direction) {
    const auto progress_along = [&](Point wall) {
        return static_cast<double>(dot(wall, direction)) / length(to_vec(wall));
    };
    const double ahead = progress_along(vertex.ahead);
    const double behind = progress_along(vertex.behind);
    if (ahead <= 0 && behind <= 0) return none;
    if (ahead >= behind) return vertex.wall;
    // The wall behind is not stored. It belongs to the last triangle of the vertex's fan.
    std::uint32_t last = vertex.wall;
    while (next_side_around_vertex(mesh, last) != none) last = next_side_around_vertex(mesh, last);
    return side_of(triangle_of(last), previous_corner(corner_of(last)));
}

} // namespace

RaycastResult raycast_mesh(const Mesh& mesh, Location from, Point to) {
    const Point direction = to - from.point;
    std::uint32_t number = from.triangle;
    std::uint32_t steps = 0;
    while (!contains(mesh.triangles[number], to)) {
        const Triangle* triangle = &mesh.triangles[number];
        auto [i, through_corner] = exit_from(*triangle, from.point, direction);

        // This is the common case. When the ray enters through a side, one test of the opposite
        // corner, the apex, tells which of the other two sides it leaves through.
        while (!through_corner) {
            if (orientation(triangle->corner[i], triangle->corner[next_corner(i)], to) >= 0)
                return {.triangle = number, .steps = steps};
            const std::uint32_t twin = triangle->twin[i];
            if (twin == none)
                return {.triangle = number, .wall = side_of(number, i), .steps = steps};
            ++steps;
            number = triangle_of(twin);
            triangle = &mesh.triangles[number];
            const std::uint32_t apex = previous_corner(corner_of(twin));
            const std::int64_t leftward = cross(direction, triangle->corner[apex] - from.point);
            through_corner = leftward == 0;
            i = leftward > 0 ? previous_corner(apex) : apex;
        }
        // The ray passes exactly through a vertex, and goes on in whichever triangle there it
        // points into.
        if (contains(*triangle, to)) break;
        const std::uint32_t next =
            triangle_towards(mesh, mesh.vertices[triangle->vertex[i]], direction);
        if (next == none)
            return {.triangle = number, .vertex = triangle->vertex[i], .steps = steps};
        number = next;
    }
    return {.triangle = number, .steps = steps};
}

bool has_line_of_sight(const Mesh& mesh, Location from, Location to) {
    const RaycastResult ray = raycast_mesh(mesh, from, to.point);
    return ray.reached() && is_same_place(mesh, ray.triangle, to);
}

bool is_same_place(const Mesh& mesh, std::uint32_t triangle, Location to) {
    if (triangle == to.triangle) return true;
    const Triangle& last = mesh.triangles[triangle];
    if (const std::uint32_t i = corner_at(last, to.point); i != none)
        return std::ranges::count(mesh.triangles[to.triangle].vertex, last.vertex[i]) > 0;
    return std::ranges::any_of(
        last.twin, [&](std::uint32_t twin) { return triangle_of(twin) == to.triangle; });
}

TriangleWalk::TriangleWalk(const Mesh& mesh, Location from, Point to)
    : mesh_(&mesh), from_(from.point), to_(to) {
    enter(from.triangle);
}

// Makes a triangle the current one, and works out how the ray leaves it.
void TriangleWalk::enter(std::uint32_t number) {
    triangle_ = number;
    next_ = exit_ = none;
    const Triangle& triangle = mesh_->triangles[number];
    if (contains(triangle, to_)) return;
    const auto [i, through_corner] = exit_from(triangle, from_, to_ - from_);
    exit_ = i;
    is_through_corner_ = through_corner;
    if (through_corner)
        next_ = triangle_towards(*mesh_, mesh_->vertices[triangle.vertex[i]], to_ - from_);
    else if (triangle.twin[i] != none)
        next_ = triangle_of(triangle.twin[i]);
}

bool TriangleWalk::advance() {
    if (next_ == none) return false;
    if (!is_through_corner_) {
        // As in `raycast_mesh`, one test of the apex serves a ray that passes from side to side.
        // Every other case falls through to `enter`.
        const Triangle& triangle = mesh_->triangles[next_];
        const std::uint32_t apex =
            previous_corner(corner_of(mesh_->triangles[triangle_].twin[exit_]));
        const std::int64_t leftward = cross(to_ - from_, triangle.corner[apex] - from_);
        const std::uint32_t i = leftward > 0 ? previous_corner(apex) : apex;
        if (leftward != 0 && triangle.twin[i] != none &&
            orientation(triangle.corner[i], triangle.corner[next_corner(i)], to_) < 0) {
            triangle_ = std::exchange(next_, triangle_of(triangle.twin[i]));
            exit_ = i;
            return true;
        }
    }
    enter(next_);
    return true;
}

Point TriangleWalk::exit_side() const {
    const auto& corners = mesh_->triangles[triangle_].corner;
    return reached() || is_through_corner_ ? Point{} : corners[next_corner(exit_)] - corners[exit_];
}

double TriangleWalk::exit_fraction() const {
    if (reached()) return 1;
    const Point corner = mesh_->triangles[triangle_].corner[exit_];
    if (is_through_corner_) return distance(from_, corner) / distance(from_, to_);
    return static_cast<double>(cross(corner - from_, exit_side())) /
           static_cast<double>(cross(to_ - from_, exit_side()));
}

Place place_along(const Mesh& mesh, Location from, Point to, double fraction) {
    const auto xy_at = [&](double part) {
        return to_vec(from.point) + to_vec(to - from.point) * part;
    };
    if (mesh.is_flat()) return {xy_at(fraction)};
    TriangleWalk walk(mesh, from, to);
    while (walk.exit_fraction() < fraction && walk.advance()) {
    }
    const Vec2 xy = xy_at(std::min(fraction, walk.exit_fraction()));
    return {xy, height_at(mesh, {to_point(xy), walk.triangle()})};
}

Point ray_target(Point from, Vec2 target) {
    constexpr double limit = 2.0 * coordinate_limit;
    const Vec2 start = to_vec(from);
    double fraction = 1;
    if (std::abs(target.x) > limit) {
        fraction = (std::copysign(limit, target.x) - start.x) / (target.x - start.x);
    }
    if (std::abs(target.y) > limit) {
        fraction =
            std::min(fraction, (std::copysign(limit, target.y) - start.y) / (target.y - start.y));
    }
    return to_point(fraction < 1 ? start + (target - start) * fraction : target);
}

WallContact contact_of(const Mesh& mesh, const RaycastResult& stopped, Point from, Point to) {
    assert(!stopped.reached());
    if (stopped.wall == none) {
        // At a vertex, the normal bisects the free space between the two walls.
        const Vertex& vertex = mesh.vertices[stopped.vertex];
        const Vec2 along = normalized(to_vec(vertex.ahead)) - normalized(to_vec(vertex.behind));
        return {to_vec(vertex.at), normalized(left_of(along))};
    }
    const auto& corners = mesh.triangles[stopped.triangle].corner;
    const Point a = corners[corner_of(stopped.wall)];
    const Point b = corners[next_corner(corner_of(stopped.wall))];
    const double fraction = static_cast<double>(orientation(from, to, a)) /
                            static_cast<double>(cross(b - a, to - from));
    return {to_vec(a) + to_vec(b - a) * fraction, normalized(left_of(to_vec(b - a)))};
}

SlideStep slide_step(const Mesh& mesh, Location from, Point to) {
    const RaycastResult stopped = raycast_mesh(mesh, from, to);
    if (stopped.reached()) return {away_from_pinch_points(mesh, {to, stopped.triangle})};
    std::uint32_t wall = stopped.wall;
    if (wall == none) {
        const Vertex& vertex = mesh.vertices[stopped.vertex];
        wall = wall_towards(mesh, vertex, to - vertex.at);
        if (wall == none) return {round_into_mesh(mesh, stopped.triangle, to_vec(vertex.at))};
    }
    const auto& corners = mesh.triangles[triangle_of(wall)].corner;
    const Point a = corners[corner_of(wall)];
    const Point b = corners[next_corner(corner_of(wall))];
    // Stop at the wall's nearest point to the target, unless that is one of its ends.
    const bool past_a = dot(to - a, b - a) <= 0;
    if (!past_a && dot(to - b, a - b) > 0) {
        return {round_into_mesh(mesh, triangle_of(wall),
                                nearest_on_segment(to_vec(a), to_vec(b), to_vec(to)))};
    }
    return {{past_a ? a : b, triangle_of(wall)}, false};
}

Location slide(const Mesh& mesh, Location from, Point to) {
    // Each step but the last ends at a vertex that is nearer to the target than the one before. No
    // vertex is visited twice, so the loop terminates.
    SlideStep step{from, false};
    while (!step.is_last) step = slide_step(mesh, step.end, to);
    return step.end;
}

} // namespace taut
