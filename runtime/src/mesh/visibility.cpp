#include "mesh/visibility.hpp"

#include <bit>

namespace taut {
namespace {

// Returns `condition ? a : b` without a branch. Which way a cone goes is close to random, and each
// misprediction costs as much as expanding several triangles.
Point select_branchless(bool condition, Point a, Point b) {
    const std::uint64_t mask = std::uint64_t{0} - static_cast<std::uint64_t>(condition);
    const auto other = std::bit_cast<std::uint64_t>(b);
    return std::bit_cast<Point>(other ^ ((std::bit_cast<std::uint64_t>(a) ^ other) & mask));
}

// An `is_open(triangle, i)` predicate says whether cones may pass through side i of a triangle.
// This one lets them through every side that has a neighbour.
constexpr auto is_not_wall = [](const Triangle& triangle, std::uint32_t i) {
    return triangle.twin[i] != none;
};

constexpr auto ignore_cone = [](const auto&) {};

// False if side i is a wall, or leads into a dead end that does not contain the triangle
// `other_end`. The values of `Triangle::dead_end` are chosen so that one unsigned comparison covers
// walls, dead ends and ordinary sides.
bool may_lead_to(std::uint32_t other_end, const Triangle& triangle, std::uint32_t i) {
    return other_end - triangle_of(triangle.twin[i]) <= triangle.dead_end[i];
}

// Returns a ray turned very slightly to the left if `sign` is 1, or to the right if it is -1.
Point nudged(Point ray, double sign) {
    // In grid units. The ray is long so that the turn is tiny, and the shift is large enough to
    // survive rounding to the grid.
    constexpr double ray_length = 0x1p28;
    constexpr int sideways_shift = 16;
    const Vec2 direction = normalized(to_vec(ray));
    return to_point(direction * ray_length + left_of(direction) * (sideways_shift * sign));
}

// A path no longer than `max_length` stays inside an ellipse whose foci are its two ends. For
// speed, the test uses the rectangle round that ellipse: a side is closed if both of its ends are
// beyond the same edge of the rectangle.
auto is_open_within_ellipse(Location eye, const SightLimits& limits) {
    const Location other_end = limits.other_end;
    const bool skips_dead_ends = limits.skips_dead_ends;
    const Point line = other_end.point - eye.point;
    const double separation = length(to_vec(line));
    // The upper limit takes in the whole grid, and keeps the products below within range.
    const double max_length = std::clamp(limits.max_length, separation, 6.0 * coordinate_limit);
    // Cross and dot products with `line` are distances times its length, so the limits are scaled
    // to match. One grid unit is added, so that rounding cannot shrink the rectangle.
    const auto scaled = [&](double distance) {
        return static_cast<std::int64_t>((distance + 1) * separation);
    };
    const std::int64_t max_aside =
        scaled(std::sqrt(max_length * max_length - separation * separation) / 2);
    const std::int64_t min_along = -scaled((max_length - separation) / 2);
    const std::int64_t max_along = scaled((max_length + separation) / 2);
    return [=](const Triangle& triangle, std::uint32_t i) {
        const Point a = triangle.corner[i] - eye.point;
        const Point b = triangle.corner[next_corner(i)] - eye.point;
        const std::int64_t a_aside = cross(line, a);
        const std::int64_t b_aside = cross(line, b);
        const std::int64_t a_along = dot(line, a);
        const std::int64_t b_along = dot(line, b);
        // Each difference is negative for a point beyond that edge. The AND of two is negative only
        // if both are, and the OR is negative if any pair is.
        const std::int64_t both_beyond = ((max_aside - a_aside) & (max_aside - b_aside)) |
                                         ((max_aside + a_aside) & (max_aside + b_aside)) |
                                         ((max_along - a_along) & (max_along - b_along)) |
                                         ((a_along - min_along) & (b_along - min_along));
        return both_beyond >= 0 && (skips_dead_ends ? may_lead_to(other_end.triangle, triangle, i)
                                                    : is_not_wall(triangle, i));
    };
}

// Extra entries in both buffers, since results are written before it is known whether they count.
constexpr std::size_t spare_entries = 8;

} // namespace

// Each cone in the queue began at a different visible vertex, so the number of vertices bounds both
// buffers.
Visibility::Visibility(const Mesh& mesh, Arena& arena)
    : mesh_(&mesh),
      cones_(arena.allocate<Cone>(std::bit_ceil(mesh.vertices.size() + spare_entries))),
      seen_(arena.allocate<std::uint32_t>(mesh.vertices.size() + spare_entries)) {}

// Queues a cone through each open side that faces the eye, in every triangle that contains the eye,
// and records those triangles' vertices as seen.
template <class IsOpen> Visibility::Counts Visibility::start_cones(Location eye, IsOpen is_open) {
    Counts counts;
    const auto start_cone = [&](const Triangle& triangle, std::uint32_t i) {
        seen_[counts.seen++] = triangle.vertex[i];
        cones_[counts.cones] = {triangle.corner[i] - eye.point,
                                triangle.corner[next_corner(i)] - eye.point, triangle.twin[i]};
        counts.cones += static_cast<std::uint32_t>(is_open(triangle, i));
    };
    const Triangle& eye_triangle = mesh_->triangles[eye.triangle];
    // If the eye is on a vertex, look through the far side of each triangle in that vertex's fan.
    for (std::uint32_t i = 0; i < 3; ++i) {
        if (eye_triangle.corner[i] != eye.point) continue;
        std::uint32_t last_vertex = none;
        const std::uint32_t first = mesh_->vertices[eye_triangle.vertex[i]].wall;
        for (std::uint32_t side = first; side != none;
             side = next_side_around_vertex(*mesh_, side)) {
            const Triangle& triangle = mesh_->triangles[triangle_of(side)];
            start_cone(triangle, next_corner(corner_of(side)));
            last_vertex = triangle.vertex[previous_corner(corner_of(side))];
        }
        seen_[counts.seen++] = last_vertex;
        return counts;
    }
    // Otherwise look through each side. If the eye is on a side, look through the other two sides
    // of the neighbour there instead.
    for (std::uint32_t i = 0; i < 3; ++i) {
        const std::uint32_t twin = eye_triangle.twin[i];
        if (orientation(eye_triangle.corner[i], eye_triangle.corner[next_corner(i)], eye.point) !=
            0) {
            start_cone(eye_triangle, i);
        } else if (twin == none) {
            seen_[counts.seen++] = eye_triangle.vertex[i];
        } else {
            start_cone(mesh_->triangles[triangle_of(twin)], next_corner(corner_of(twin)));
            start_cone(mesh_->triangles[triangle_of(twin)], previous_corner(corner_of(twin)));
        }
    }
    return counts;
}

// Expands the queued cones until none is left. The cones wait in a queue, not on a stack, so that
// consecutive steps do not depend on each other and the processor can overlap them. To avoid
// branches, each result is always written, and is kept only if its counter then advances.
template <class IsOpen, class OnCone>
std::span<const std::uint32_t> Visibility::expand(Location eye, Counts start, IsOpen is_open,
                                                  OnCone on_cone) {
    auto [tail, count] = start;
    const Triangle* const triangles = mesh_->triangles.data();
    Cone* const cones = cones_.data();
    std::uint32_t* const seen = seen_.data();
    const std::uint32_t index_mask = count_of(cones_) - 1;
    // Only a damaged mesh, whose triangles overlap, can exceed this. The test keeps it in bounds.
    const std::uint32_t max_seen = count_of(mesh_->vertices);
    for (std::uint32_t head = 0; head != tail && count <= max_seen; ++head) {
        const Cone cone = cones[head & index_mask];
        on_cone(cone);
        const Triangle& triangle = triangles[triangle_of(cone.side)];
        const std::uint32_t right = next_corner(corner_of(cone.side));
        const std::uint32_t apex = previous_corner(corner_of(cone.side));
        const Point ray = triangle.corner[apex] - eye.point;
        // Part of the cone passes to the right of the apex, or to its left, or both.
        const bool opens_right = cross(cone.right, ray) > 0;
        const bool opens_left = cross(ray, cone.left) > 0;

        seen[count] = triangle.vertex[apex];
        count += static_cast<std::uint32_t>(opens_right) & static_cast<std::uint32_t>(opens_left);
        cones[tail & index_mask] = {cone.right, select_branchless(opens_left, ray, cone.left),
                                    triangle.twin[right]};
        tail += static_cast<std::uint32_t>(opens_right) &
                static_cast<std::uint32_t>(is_open(triangle, right));
        cones[tail & index_mask] = {select_branchless(opens_right, ray, cone.right), cone.left,
                                    triangle.twin[apex]};
        tail += static_cast<std::uint32_t>(opens_left) &
                static_cast<std::uint32_t>(is_open(triangle, apex));
    }
    steps_ = tail;
    return seen_.first(count);
}

template <class IsOpen>
std::span<const std::uint32_t> Visibility::expand_with_observer(ConeObserver* observer,
                                                                Location eye, Counts start,
                                                                IsOpen is_open) {
    if (observer == nullptr) return expand(eye, start, is_open, ignore_cone);
    for_each_triangle_at(
        *mesh_, eye, [&](std::uint32_t triangle) { observer->on_triangle_seen(triangle, {}, {}); });
    return expand(eye, start, is_open, [observer](const Cone& cone) {
        observer->on_triangle_seen(triangle_of(cone.side), cone.right, cone.left);
    });
}

std::span<const std::uint32_t> Visibility::visible_from(Location eye, ConeObserver* observer,
                                                        const SightLimits& limits) {
    if (!std::isinf(limits.max_length)) {
        const auto is_open = is_open_within_ellipse(eye, limits);
        return expand_with_observer(observer, eye, start_cones(eye, is_open), is_open);
    }
    if (!limits.skips_dead_ends)
        return expand_with_observer(observer, eye, start_cones(eye, is_not_wall), is_not_wall);
    const auto is_open = [other_end = limits.other_end.triangle](const Triangle& triangle,
                                                                 std::uint32_t i) {
        return may_lead_to(other_end, triangle, i);
    };
    return expand_with_observer(observer, eye, start_cones(eye, is_open), is_open);
}

double Visibility::reach_from(Location eye) const {
    // The queue still holds every cone, unless it has wrapped round.
    if (steps_ >= cones_.size()) return std::numeric_limits<double>::infinity();
    std::int64_t farthest = 0;
    const auto include = [&](Point point) {
        farthest = std::max(farthest, dot(point - eye.point, point - eye.point));
    };
    for_each_triangle_at(*mesh_, eye, [&](std::uint32_t triangle) {
        std::ranges::for_each(mesh_->triangles[triangle].corner, include);
    });
    // A triangle's other two corners belong to the one from which the cone came.
    for (const Cone& cone : cones_.first(steps_))
        include(
            mesh_->triangles[triangle_of(cone.side)].corner[previous_corner(corner_of(cone.side))]);
    return std::sqrt(static_cast<double>(farthest));
}

std::span<const std::uint32_t> Visibility::visible_between(Location eye, Point right, Point left,
                                                           ConeObserver* observer,
                                                           const SightLimits& limits) {
    // A cone excludes its own rays, so widen this one slightly to take in vertices that lie on
    // them.
    const Cone wanted{nudged(right, -1), nudged(left, 1)};
    // Whether the right ray of `one` lies within `other`.
    const auto starts_in = [](const Cone& one, const Cone& other) {
        return cross(other.right, one.right) >= 0 && cross(one.right, other.left) > 0;
    };
    // Start cones in every direction, and then clip them to the wanted one.
    const Counts all = start_cones(eye, is_not_wall);
    std::uint32_t cone_count = 0;
    for (const Cone cone : cones_.first(all.cones)) {
        if (!starts_in(cone, wanted) && !starts_in(wanted, cone)) continue;
        cones_[cone_count++] = {starts_in(cone, wanted) ? cone.right : wanted.right,
                                cross(cone.left, wanted.left) > 0 ? cone.left : wanted.left,
                                cone.side};
    }
    const Counts start{cone_count, all.seen};
    if (std::isinf(limits.max_length))
        return expand_with_observer(observer, eye, start, is_not_wall);
    return expand_with_observer(observer, eye, start, is_open_within_ellipse(eye, limits));
}

} // namespace taut
