#include "bench/polygons.hpp"

#include <algorithm>

namespace taut::bench {
namespace {

// A polygon as the triangles' sides that go round it.
using Sides = std::vector<std::uint32_t>;

std::uint32_t twin_of(const Mesh& mesh, std::uint32_t side) {
    return mesh.triangles[triangle_of(side)].twin[corner_of(side)];
}

Point start_of(const Mesh& mesh, std::uint32_t side) {
    return mesh.triangles[triangle_of(side)].corner[corner_of(side)];
}

Sides inner_sides_longest_first(const Mesh& mesh) {
    Sides sides;
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            if (mesh.triangles[triangle].twin[i] < side_of(triangle, i))
                sides.push_back(side_of(triangle, i));
        }
    }
    std::ranges::stable_sort(sides, std::greater<>(), [&](std::uint32_t side) {
        return distance(start_of(mesh, side), start_of(mesh, twin_of(mesh, side)));
    });
    return sides;
}

Sides all_after(Sides sides, std::uint32_t side) {
    std::ranges::rotate(sides, std::ranges::find(sides, side) + 1);
    sides.pop_back();
    return sides;
}

bool is_convex(const Mesh& mesh, const Sides& sides) {
    const auto corner = [&](std::size_t i) { return start_of(mesh, sides[i % sides.size()]); };
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (turn(corner(i), corner(i + 1), corner(i + 2)) < 0) return false;
    }
    return true;
}

} // namespace

std::vector<Polygon> merge_triangles(const Mesh& mesh, std::size_t most_sides) {
    std::vector<Sides> merged;
    std::vector<std::uint32_t> owner; // Per triangle.
    for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        merged.push_back({side_of(triangle, 0), side_of(triangle, 1), side_of(triangle, 2)});
        owner.push_back(triangle);
    }
    for (const std::uint32_t side : inner_sides_longest_first(mesh)) {
        const std::uint32_t kept = owner[triangle_of(side)];
        const std::uint32_t absorbed = owner[triangle_of(twin_of(mesh, side))];
        Sides both = all_after(merged[kept], side);
        const Sides rest = all_after(merged[absorbed], twin_of(mesh, side));
        both.insert(both.end(), rest.begin(), rest.end());
        if (both.size() > most_sides || !is_convex(mesh, both)) continue;
        for (const std::uint32_t each : rest) owner[triangle_of(each)] = kept;
        merged[kept] = both;
        merged[absorbed].clear();
    }
    std::erase(merged, Sides{});
    for (std::uint32_t polygon = 0; polygon < merged.size(); ++polygon) {
        for (const std::uint32_t side : merged[polygon]) owner[triangle_of(side)] = polygon;
    }
    std::vector<Polygon> polygons;
    for (const Sides& sides : merged) {
        Polygon& polygon = polygons.emplace_back();
        for (const std::uint32_t side : sides) {
            const std::uint32_t twin = twin_of(mesh, side);
            polygon.vertices.push_back(mesh.triangles[triangle_of(side)].vertex[corner_of(side)]);
            polygon.neighbours.push_back(twin == none ? none : owner[triangle_of(twin)]);
        }
    }
    return polygons;
}

} // namespace taut::bench
