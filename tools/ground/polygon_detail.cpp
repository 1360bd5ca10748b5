#include "tools/ground/polygon_detail.hpp"

#include "runtime/internal/mesh.hpp"

#include <cassert>
#include <queue>

namespace taut::tools {
namespace {

// A triangle is accurate enough if its error is within the climb divided by the first of these, or
// the headroom divided by the second. Larger divisors give closer heights and more triangles.
constexpr int climb_error_divisor = 8;
constexpr int headroom_error_divisor = 256;

// No triangle can match a vertical step exactly, so splitting stops when twice a triangle's area is
// down to the headroom squared, divided by this.
constexpr int min_area_divisor = 64;

// The state of the refinement of one polygon.
struct DetailRefiner {
    const Mesh& mesh;
    // A point in the polygon, which therefore sees all of it. Heights are found by raycasting from
    // here, which keeps to the polygon's own floor where floors overlap.
    Location inside;
    PolygonDetail detail{};
    // The triangles that need splitting, as (priority, index), with the worst on top.
    std::priority_queue<std::pair<double, std::size_t>> split_queue{};

    [[nodiscard]] double ground_height_at(Vec2 position) const {
        return place_along(mesh, inside, to_point(position), 1).height;
    }

    // Samples a triangle's height error, and queues the triangle if that is too large. The priority
    // is the error times the area, so that a small budget is spread fairly over the polygon.
    void queue_if_inaccurate(std::size_t index) {
        // The samples lie in rows across the triangle, with one more in each row: 15 in all.
        constexpr int sample_rows = 5;
        // How far through its strip each row lies. It is short of 1, so the last row is just
        // inside.
        constexpr double row_offset = 0.9;
        const auto& [a, b, c] = detail.triangles[index].vertex;
        const std::array corners{detail.vertices[a], detail.vertices[b], detail.vertices[c]};
        double worst = 0;
        for (int row = 0; row < sample_rows; ++row) {
            for (int column = 0; column <= row; ++column) {
                const Place across = lerp(corners[1], corners[2], (column + 0.5) / (row + 1));
                const Place sample = lerp(corners[0], across, (row + row_offset) / sample_rows);
                worst = std::max(worst, std::abs(sample.height - ground_height_at(sample.xy)));
            }
        }
        const double double_area =
            std::abs(cross(corners[1].xy - corners[0].xy, corners[2].xy - corners[0].xy));
        const double headroom = mesh.detail_mesh.headroom;
        if (worst > std::max(mesh.detail_mesh.climb / climb_error_divisor,
                             headroom / headroom_error_divisor) &&
            double_area > headroom * headroom / min_area_divisor)
            split_queue.emplace(worst * double_area, index);
    }

    // Splits a triangle at the middle of its longest side, and puts the new vertex on the ground.
    void split(std::size_t index) {
        const auto [face, outer] = detail.triangles[index];
        const std::uint32_t i =
            std::ranges::max({0U, 1U, 2U}, {}, [&, face = face](std::uint32_t side) {
                return distance(detail.vertices[face[side]].xy,
                                detail.vertices[face[next_corner(side)]].xy);
            });
        const Vec2 middle =
            lerp(detail.vertices[face[i]], detail.vertices[face[next_corner(i)]], 0.5).xy;
        const std::uint32_t added = count_of(detail.vertices);
        detail.vertices.push_back({middle, ground_height_at(middle)});
        // Each half inherits the outline bits of the split side and of the one whole side that it
        // keeps.
        const auto is_outer = [outer = outer](std::uint32_t side) { return outer >> side & 1; };
        detail.triangles[index] = {
            {face[i], added, face[previous_corner(i)]},
            static_cast<std::uint8_t>(is_outer(i) | is_outer(previous_corner(i)) << 2)};
        detail.triangles.push_back(
            {{added, face[next_corner(i)], face[previous_corner(i)]},
             static_cast<std::uint8_t>(is_outer(i) | is_outer(next_corner(i)) << 1)});
        queue_if_inaccurate(index);
        queue_if_inaccurate(detail.triangles.size() - 1);
    }
};

} // namespace

PolygonDetail build_polygon_detail(const Mesh& mesh, std::span<const Location> corners,
                                   std::size_t max_triangles) {
    assert(corners.size() >= 3);
    DetailRefiner refiner{mesh, {}};
    PolygonDetail& detail = refiner.detail;
    Vec2 middle;
    for (const Location corner : corners) {
        detail.vertices.push_back(place_of(mesh, corner));
        middle = middle + to_vec(corner.point) / count_of(corners);
    }
    // Start with a fan round corner 0. Each triangle's middle side is on the outline, as are the
    // first side of the first triangle and the last side of the last.
    for (std::uint32_t i = 2; i < corners.size(); ++i) {
        const int outer = (i == 2 ? 1 : 0) | 2 | (i + 1 == corners.size() ? 4 : 0);
        detail.triangles.push_back({{0, i - 1, i}, static_cast<std::uint8_t>(outer)});
    }
    if (mesh.is_flat()) return std::move(detail);

    refiner.inside =
        slide(mesh, round_into_mesh(mesh, corners[0].triangle, to_vec(corners[0].point)),
              to_point(middle));
    for (std::size_t index = 0; index < detail.triangles.size(); ++index)
        refiner.queue_if_inaccurate(index);
    while (!refiner.split_queue.empty() && detail.triangles.size() < max_triangles) {
        const std::size_t worst = refiner.split_queue.top().second;
        refiner.split_queue.pop();
        refiner.split(worst);
    }
    return std::move(detail);
}

} // namespace taut::tools
