#include "tools/ground/ground_faces.hpp"

#include "bake/props/cut_ground.hpp"
#include "tools/ground/polygon_detail.hpp"

namespace taut::tools {
namespace {

// Whether a side of a part of a triangle, which lies on the triangle's outline, is on a wall.
bool is_on_a_wall(const Triangle& triangle, Vec2 from, Vec2 to) {
    const Vec2 middle = (from + to) / 2;
    const std::uint32_t side = std::ranges::min({0U, 1U, 2U}, {}, [&](std::uint32_t i) {
        return distance(middle,
                        nearest_on_segment(to_vec(triangle.corner[i]),
                                           to_vec(triangle.corner[next_corner(i)]), middle));
    });
    return triangle.twin[side] == none;
}

} // namespace

std::vector<GroundFace> ground_faces_of(const ProfileData& profile, std::size_t max_faces_each) {
    const bake::CutGround ground(profile);
    const Mesh& mesh = ground.data().mesh;
    std::vector<GroundFace> faces;
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const Triangle& triangle = mesh.triangles[index];
        const auto& [a, b, c] = triangle.corner;
        const PolygonDetail detail = build_polygon_detail(
            mesh, std::array{Location{a, index}, Location{b, index}, Location{c, index}},
            max_faces_each);
        for (const auto& [vertices, outer_sides] : detail.triangles) {
            GroundFace& face = faces.emplace_back(GroundFace{{}, triangle.island});
            for (std::uint32_t i = 0; i < 3; ++i) {
                const Place corner = detail.vertices[vertices[i]];
                face.corners[i] = profile.grid.on_level(corner);
                if ((outer_sides >> i & 1U) != 0 &&
                    is_on_a_wall(triangle, corner.xy, detail.vertices[vertices[next_corner(i)]].xy))
                    face.wall_sides |= static_cast<std::uint8_t>(1U << i);
            }
        }
    }
    return faces;
}

} // namespace taut::tools
