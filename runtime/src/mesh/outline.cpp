#include "mesh/outline.hpp"

#include <algorithm>
#include <cassert>

namespace taut {
namespace {

struct Winding {
    int count = 0;
    bool on_a_side = false;
};

// Returns the outline's winding number round a point, and whether the point lies on the outline.
Winding winding_round(Outline outline, Point point) {
    Winding winding;
    Point a = outline.back() - point;
    for (const Point next : outline) {
        const Point b = next - point;
        winding.on_a_side = winding.on_a_side || (cross(a, b) == 0 && dot(a, b) <= 0);
        winding.count += winding_step(a, b);
        a = b;
    }
    return winding;
}

// Whether a ray that leaves the vertex in this direction goes strictly into the obstacle.
bool leads_inside(const Vertex& vertex, Point direction) {
    const bool right_of_ahead = cross(vertex.ahead, direction) < 0;
    const bool left_of_behind = cross(direction, vertex.behind) < 0;
    return is_corner(vertex) ? right_of_ahead && left_of_behind : right_of_ahead || left_of_behind;
}

} // namespace

double area_inside(Outline outline) {
    double twice_area = 0;
    for (std::size_t i = 2; i < outline.size(); ++i)
        twice_area += static_cast<double>(orientation(outline[0], outline[i], outline[i - 1]));
    return twice_area / 2;
}

bool outline_contains(Outline outline, Point point) {
    assert(!outline.empty());
    const Winding winding = winding_round(outline, point);
    if (!winding.on_a_side) return winding.count != 0;
    // Where the outline crosses itself, some sides lie inside the obstacle. A point on such a side
    // is told from one on the boundary by having the obstacle all round it.
    constexpr std::array<Point, 4> shifts{{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
    return std::ranges::all_of(shifts, [&](Point shift) {
        const Winding neighbour = winding_round(outline, point - shift);
        return neighbour.count != 0 && !neighbour.on_a_side;
    });
}

std::optional<OutlineEntry> entry_into(Outline outline, Point from, Point to) {
    assert(!outline.empty());
    const Point direction = to - from;
    std::optional<OutlineEntry> first;
    const auto keep_earliest = [&](std::int64_t numerator, std::int64_t denominator,
                                   std::uint32_t side) {
        const double fraction = static_cast<double>(numerator) / static_cast<double>(denominator);
        if (!first || fraction < first->fraction) first = OutlineEntry{fraction, side};
    };
    std::uint32_t i = count_of(outline) - 1;
    std::int64_t leftward = cross(direction, outline[i] - from);
    for (std::uint32_t next = 0; next < outline.size(); i = next++) {
        const std::int64_t next_leftward = cross(direction, outline[next] - from);
        // Free space is on each side's left, so the segment can enter only through a side that
        // crosses it from right to left, or through a point that lies exactly on it.
        if (leftward < 0 && next_leftward > 0) {
            const std::int64_t before = orientation(outline[i], outline[next], from);
            const std::int64_t past = orientation(outline[i], outline[next], to);
            if (before >= 0 && past < 0) keep_earliest(before, before - past, i);
        } else if (leftward == 0) {
            const std::int64_t along = dot(outline[i] - from, direction);
            if (along >= 0 && along < dot(direction, direction) &&
                leads_inside(vertex_of(outline, i), direction)) {
                keep_earliest(along, dot(direction, direction), i);
            }
        }
        leftward = next_leftward;
    }
    return first;
}

Vec2 nearest_on(Outline outline, Vec2 position) {
    assert(!outline.empty());
    Vec2 best = to_vec(outline.back());
    Vec2 from = best;
    for (const Point point : outline) {
        const Vec2 near = nearest_on_segment(from, to_vec(point), position);
        if (dot(near - position, near - position) < dot(best - position, best - position))
            best = near;
        from = to_vec(point);
    }
    return best;
}

} // namespace taut
