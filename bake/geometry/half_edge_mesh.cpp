#include "bake/geometry/half_edge_mesh.hpp"

#include "bake/geometry/hilbert_order.hpp"
#include "bake/geometry/int128.hpp"

#include <cassert>
#include <cmath>

namespace taut::bake {
namespace {

// The exact in-circle test: whether `point` is strictly inside the circle through the corners of an
// anticlockwise triangle.
bool is_in_circumcircle(Point a, Point b, Point c, Point point) {
    const std::array lifts{dot(a - point, a - point), dot(b - point, b - point),
                           dot(c - point, c - point)};
    const std::array areas{orientation(point, b, c), orientation(point, c, a),
                           orientation(point, a, b)};
    // Doubles settle all but near ties. A term is rounded five times on its way into the sum, each
    // time by at most 1.2e-16 of the sum of magnitudes.
    constexpr double relative_error = 1e-15;
    double estimate = 0;
    double magnitude = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const double term = static_cast<double>(lifts[i]) * static_cast<double>(areas[i]);
        estimate += term;
        magnitude += std::abs(term);
    }
    if (std::abs(estimate) > relative_error * magnitude) return estimate > 0;
    Int128 sum = 0;
    for (std::size_t i = 0; i < 3; ++i) sum += Int128{lifts[i]} * areas[i];
    return sum > 0;
}

} // namespace

std::uint32_t HalfEdgeMesh::first_of_fan(std::uint32_t outgoing) const {
    assert(outgoing != none);
    std::uint32_t first = outgoing;
    while (twin_of(first) != none && next_side(twin_of(first)) != outgoing)
        first = next_side(twin_of(first));
    return first;
}

std::vector<std::uint32_t> HalfEdgeMesh::fan_of(std::uint32_t outgoing) const {
    const std::uint32_t first = first_of_fan(outgoing);
    constexpr std::size_t usual_size = 8;
    std::vector<std::uint32_t> fan;
    fan.reserve(usual_size);
    fan.push_back(first);
    for (auto side = twin_of(previous_side(first)); side != none && side != first;
         side = twin_of(previous_side(side)))
        fan.push_back(side);
    return fan;
}

void HalfEdgeMesh::join(std::uint32_t side, std::uint32_t twin) {
    triangles_[triangle_of(side)].twin[corner_of(side)] = twin;
    if (twin != none) triangles_[triangle_of(twin)].twin[corner_of(twin)] = side;
}

void HalfEdgeMesh::set_triangle(std::uint32_t number, const std::array<HoleSide, 3>& hole) {
    for (std::uint32_t i = 0; i < 3; ++i) {
        triangles_[number].vertex[i] = hole[i].vertex;
        triangles_[number].is_constrained[i] = hole[i].twin != none && is_constrained(hole[i].twin);
        vertices_[hole[i].vertex].outgoing = side_of(number, i);
        join(side_of(number, i), hole[i].twin);
    }
}

void HalfEdgeMesh::flip_towards_delaunay(std::vector<std::uint32_t>& sides) {
    while (!sides.empty()) {
        const std::uint32_t side = sides.back();
        const std::uint32_t twin = twin_of(side);
        sides.pop_back();
        if (twin == none || is_constrained(side)) continue;
        const std::array quad{hole_side_of(next_side(side)), hole_side_of(previous_side(side)),
                              hole_side_of(next_side(twin)), hole_side_of(previous_side(twin))};
        const auto at = [&](std::size_t i) { return vertices_[quad[i].vertex].at; };
        if (!is_in_circumcircle(at(0), at(1), at(2), at(3))) continue;
        const std::uint32_t one = triangle_of(side);
        const std::uint32_t other = triangle_of(twin);
        set_triangle(one, {quad[1], quad[2], {quad[3].vertex, none}});
        set_triangle(other, {quad[3], quad[0], {quad[1].vertex, side_of(one, 2)}});
        for (const std::uint32_t outer :
             {side_of(one, 0), side_of(one, 1), side_of(other, 0), side_of(other, 1)})
            sides.push_back(outer);
    }
}

CopiedSurface HalfEdgeMesh::to_surface() const {
    std::vector<std::uint32_t> kept;
    std::vector<Vec2> centres;
    for (std::uint32_t number = 0; number < triangles_.size(); ++number) {
        if (triangles_[number].vertex[0] == none) continue;
        kept.push_back(number);
        Vec2 sum;
        for (const std::uint32_t vertex : triangles_[number].vertex)
            sum = sum + to_vec(vertices_[vertex].at);
        centres.push_back(sum / 3);
    }
    CopiedSurface copy;
    Surface& surface = copy.surface;
    // A fan has one wall ahead, so that side stands for it.
    std::vector<std::uint32_t> walls;
    std::vector<std::uint32_t> point_at_side(side_of(count_of(triangles_), 0), none);
    for (const std::uint32_t index : hilbert_order(centres)) {
        Face& face = surface.faces.emplace_back();
        for (std::uint32_t i = 0; i < 3; ++i) {
            const std::uint32_t corner = side_of(kept[index], i);
            if (point_at_side[corner] == none) {
                walls.push_back(first_of_fan(corner));
                assert(twin_of(walls.back()) == none);
                for (auto side = walls.back(); side != none; side = twin_of(previous_side(side)))
                    point_at_side[side] = count_of(surface.points);
                surface.points.push_back(start_point(corner));
                copy.source_vertices.push_back(start_of(corner));
            }
            face[i] = point_at_side[corner];
        }
    }
    for (const std::uint32_t wall : walls)
        surface.next_on_wall.push_back(point_at_side[next_side(wall)]);
    return copy;
}

} // namespace taut::bake
