#include "tools/ground_truth/sight.hpp"

#include "tools/ground_truth/level_faces.hpp"

#include <algorithm>

namespace taut::tools {
namespace {

// The directions from an eye that pass strictly between two points.
struct SightCone {
    Point right;
    Point left;
    std::uint32_t entry = none; // The side through which the cone enters its next triangle.
};

bool is_on_side(const Triangle& triangle, std::uint32_t i, Point point) {
    const Point from = triangle.corner[i];
    const Point to = triangle.corner[next_corner(i)];
    return turn_of(from, to, point) == CGAL::COLLINEAR &&
           CGAL::collinear_are_ordered_along_line(in_plan(from), in_plan(point), in_plan(to));
}

// Returns a node's own triangle, and those that it reaches through sides on which it lies. That
// leaves out other floors, and the far side of a pinch. The walk cannot come full circle, because
// every vertex is on a wall.
std::vector<std::uint32_t> triangles_holding(const Mesh& mesh, const Vertex& node) {
    std::vector<std::uint32_t> holding{triangle_of(node.wall)};
    std::vector<std::uint32_t> entries{none};
    for (std::size_t next = 0; next < holding.size(); ++next) {
        const Triangle& triangle = mesh.triangles[holding[next]];
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (triangle.twin[i] == none || side_of(holding[next], i) == entries[next] ||
                !is_on_side(triangle, i, node.at))
                continue;
            holding.push_back(triangle_of(triangle.twin[i]));
            entries.push_back(triangle.twin[i]);
        }
    }
    return holding;
}

// Whether the line from a node to `target` does not pass between the node's two walls. A free
// node's walls have no length, so that is true of every line.
bool is_tangent_towards(const Vertex& node, Point target) {
    const CGAL::Orientation ahead = turn_of(node.at, target, node.at + node.ahead);
    const CGAL::Orientation behind = turn_of(node.at, target, node.at + node.behind);
    return ahead == CGAL::COLLINEAR || ahead != CGAL::opposite(behind);
}

// False if both of a cone's rays are in the same wedge of directions that are not tangent at the
// eye. Such a wedge is convex, so it then holds the whole cone. On a finely rounded wall, that
// spares nearly all of the work.
bool may_hold_tangent(const Vertex& eye, Point right, Point left) {
    const Point ahead = eye.at + eye.ahead;
    return is_tangent_towards(eye, right) || is_tangent_towards(eye, left) ||
           turn_of(eye.at, right, ahead) != turn_of(eye.at, left, ahead);
}

// Adds the parts of a cone that leave its triangle through sides that are not walls.
void pass_through_triangle(const Mesh& mesh, const Vertex& eye, const SightCone& cone,
                           std::vector<SightCone>& cones) {
    const Triangle& triangle = mesh.triangles[triangle_of(cone.entry)];
    const std::uint32_t right_side = next_corner(corner_of(cone.entry));
    const std::uint32_t left_side = previous_corner(corner_of(cone.entry));
    const Point apex = triangle.corner[left_side];
    const auto add = [&](Point right, Point left, std::uint32_t side) {
        if (triangle.twin[side] != none) cones.push_back({right, left, triangle.twin[side]});
    };
    if (turn_of(eye.at, cone.right, apex) != CGAL::LEFT_TURN) {
        add(cone.right, cone.left, left_side);
    } else if (turn_of(eye.at, cone.left, apex) != CGAL::RIGHT_TURN) {
        add(cone.right, cone.left, right_side);
    } else {
        if (may_hold_tangent(eye, cone.right, apex)) add(cone.right, apex, right_side);
        if (may_hold_tangent(eye, apex, cone.left)) add(apex, cone.left, left_side);
    }
}

} // namespace

bool can_touch_path(const Vertex& vertex) {
    return turn_of(vertex.at + vertex.behind, vertex.at, vertex.at + vertex.ahead) !=
           CGAL::LEFT_TURN;
}

SightJudge::SightJudge(const Mesh& mesh, std::vector<Vertex> nodes)
    : mesh_(&mesh), nodes_(std::move(nodes)), nodes_in_(mesh.triangles.size()) {
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        for (const std::uint32_t triangle : triangles_holding(mesh, nodes_[node]))
            nodes_in_[triangle].push_back(node);
    }
}

std::vector<std::uint32_t> SightJudge::later_neighbours_of(std::uint32_t node) const {
    std::vector<std::uint32_t> seen = later_nodes_seen_by(node);
    std::ranges::sort(seen);
    seen.erase(std::unique(seen.begin(), seen.end()), seen.end());
    const Vertex& here = nodes_[node];
    std::erase_if(seen, [&](std::uint32_t other) {
        const Vertex& there = nodes_[other];
        return here.at == there.at || !is_tangent_towards(here, there.at) ||
               !is_tangent_towards(there, here.at);
    });
    return seen;
}

std::vector<std::uint32_t> SightJudge::later_nodes_seen_by(std::uint32_t node) const {
    const Point eye = nodes_[node].at;
    std::vector<std::uint32_t> seen;
    std::vector<SightCone> cones;
    // A triangle is convex, so the eye sees the whole of each one that holds it.
    for (const std::uint32_t number : triangles_holding(*mesh_, nodes_[node])) {
        std::ranges::copy(later_nodes_in(number, node), std::back_inserter(seen));
        const Triangle& triangle = mesh_->triangles[number];
        for (std::uint32_t i = 0; i < 3; ++i) {
            const SightCone cone{triangle.corner[i], triangle.corner[next_corner(i)],
                                 triangle.twin[i]};
            if (cone.entry != none && turn_of(eye, cone.right, cone.left) == CGAL::LEFT_TURN &&
                may_hold_tangent(nodes_[node], cone.right, cone.left))
                cones.push_back(cone);
        }
    }
    while (!cones.empty()) {
        const SightCone cone = cones.back();
        cones.pop_back();
        for (const std::uint32_t other : later_nodes_in(triangle_of(cone.entry), node)) {
            if (turn_of(eye, cone.right, nodes_[other].at) == CGAL::LEFT_TURN &&
                turn_of(eye, cone.left, nodes_[other].at) == CGAL::RIGHT_TURN)
                seen.push_back(other);
        }
        pass_through_triangle(*mesh_, nodes_[node], cone, cones);
    }
    return seen;
}

std::span<const std::uint32_t> SightJudge::later_nodes_in(std::uint32_t triangle,
                                                          std::uint32_t node) const {
    const std::vector<std::uint32_t>& all = nodes_in_[triangle];
    return {std::ranges::upper_bound(all, node), all.end()};
}

} // namespace taut::tools
