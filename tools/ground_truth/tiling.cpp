#include "tools/ground_truth/tiling.hpp"

#include "tools/ground_truth/level_faces.hpp"

#include <CGAL/box_intersection_d.h>

#include <algorithm>

namespace taut::tools {
namespace {

// Whether a side has the same two ends as its twin or, if it has none, whether both of its ends
// know it as their wall.
bool is_joined(const Mesh& mesh, std::uint32_t side) {
    const Triangle& triangle = mesh.triangles[triangle_of(side)];
    const std::uint32_t start = corner_of(side);
    const std::uint32_t end = next_corner(start);
    const Vertex& from = mesh.vertices[triangle.vertex[start]];
    const Vertex& to = mesh.vertices[triangle.vertex[end]];
    if (from.at != triangle.corner[start]) return false;
    const std::uint32_t twin = triangle.twin[start];
    if (twin == none)
        return from.wall == side && from.at + from.ahead == to.at && to.at + to.behind == from.at;
    const Triangle& other = mesh.triangles[triangle_of(twin)];
    return other.twin[corner_of(twin)] == side &&
           other.vertex[corner_of(twin)] == triangle.vertex[end] &&
           other.vertex[next_corner(corner_of(twin))] == triangle.vertex[start];
}

// Whether `other` lies wholly on or beyond some side of `one`. Two triangles share no area exactly
// if that is true one way round or the other, by the separating axis theorem.
bool has_separating_side(const Triangle& one, const Triangle& other) {
    return std::ranges::any_of(std::array{0U, 1U, 2U}, [&](std::uint32_t i) {
        return std::ranges::none_of(other.corner, [&](Point point) {
            return turn_of(one.corner[i], one.corner[next_corner(i)], point) == CGAL::LEFT_TURN;
        });
    });
}

// Returns the mean of the corners of the polygon that two overlapping triangles share. Each such
// corner is a corner of one triangle, or a point at which two sides cross.
Point middle_of_overlap(const Triangle& one, const Triangle& other) {
    Vec2 sum;
    double count = 0;
    const auto add = [&](Vec2 point) {
        sum = sum + point;
        ++count;
    };
    const auto holds = [](const Triangle& triangle, Point point) {
        const auto& [a, b, c] = triangle.corner;
        return turn_of(a, b, point) != CGAL::RIGHT_TURN &&
               turn_of(b, c, point) != CGAL::RIGHT_TURN && turn_of(c, a, point) != CGAL::RIGHT_TURN;
    };
    for (std::uint32_t i = 0; i < 3; ++i) {
        if (holds(one, other.corner[i])) add(to_vec(other.corner[i]));
        if (holds(other, one.corner[i])) add(to_vec(one.corner[i]));
        const Point a = one.corner[i];
        const Point b = one.corner[next_corner(i)];
        for (std::uint32_t j = 0; j < 3; ++j) {
            const Point c = other.corner[j];
            const Point d = other.corner[next_corner(j)];
            if (turn_of(a, b, c) * turn_of(a, b, d) != CGAL::NEGATIVE ||
                turn_of(c, d, a) * turn_of(c, d, b) != CGAL::NEGATIVE)
                continue;
            const auto fraction =
                static_cast<double>(cross(c - a, d - c)) / static_cast<double>(cross(b - a, d - c));
            add(to_vec(a) + to_vec(b - a) * fraction);
        }
    }
    return to_point(sum * (1 / count));
}

// Returns a point of the ground that both triangles cover, or nothing if there is none.
std::optional<Point> ground_shared_by(const Mesh& mesh, std::uint32_t one, std::uint32_t other) {
    const Triangle& first = mesh.triangles[one];
    const Triangle& second = mesh.triangles[other];
    if (has_separating_side(first, second) || has_separating_side(second, first))
        return std::nullopt;
    const Point middle = middle_of_overlap(first, second);
    const double gap = std::abs(height_at(mesh, {middle, one}) - height_at(mesh, {middle, other}));
    // Floors are a whole height apart. Half of it leaves room for the errors of both their heights.
    return gap > mesh.detail_mesh.headroom / 2 ? std::nullopt : std::optional(middle);
}

std::optional<TilingFault> find_overlap(const Mesh& mesh) {
    using TriangleBox = CGAL::Box_intersection_d::Box_with_handle_d<double, 2, const Triangle*>;
    std::vector<TriangleBox> boxes;
    boxes.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        const auto& [a, b, c] = triangle.corner;
        boxes.emplace_back(in_plan(a).bbox() + in_plan(b).bbox() + in_plan(c).bbox(), &triangle);
    }
    const auto number_of = [&](const TriangleBox& box) {
        return static_cast<std::uint32_t>(box.handle() - mesh.triangles.data());
    };
    // CGAL does not promise an order for the pairs, so the lowest one that overlaps is kept.
    std::pair lowest(none, none);
    std::optional<TilingFault> fault;
    CGAL::box_self_intersection_d(
        boxes.begin(), boxes.end(), [&](const TriangleBox& one, const TriangleBox& other) {
            const std::pair pair = std::minmax({number_of(one), number_of(other)});
            if (pair > lowest) return;
            if (const auto point = ground_shared_by(mesh, pair.first, pair.second)) {
                lowest = pair;
                fault = {TilingFault::Kind::overlap, {*point, pair.first}};
            }
        });
    return fault;
}

} // namespace

std::optional<TilingFault> find_tiling_fault(const Mesh& mesh) {
    for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
        const std::array<Point, 3>& corner = mesh.triangles[number].corner;
        if (turn_of(corner[0], corner[1], corner[2]) != CGAL::LEFT_TURN)
            return TilingFault{TilingFault::Kind::inverted, {corner[0], number}};
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (!is_joined(mesh, side_of(number, i)))
                return TilingFault{TilingFault::Kind::unjoined, {corner[i], number}};
        }
    }
    return find_overlap(mesh);
}

} // namespace taut::tools
