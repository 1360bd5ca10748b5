#include "tools/export/obj.hpp"

#include "bake/props/cut_ground.hpp"
#include "runtime/internal/map.hpp"
#include "tools/ground/polygon_detail.hpp"

#include <fmt/format.h>

namespace taut::tools {

std::string export_obj(const Profile& profile) {
    // The most faces for one mesh triangle. It trades the file's size against accuracy on rough
    // ground.
    constexpr std::size_t max_triangles = 4096;
    const bake::CutGround ground(profile.data());
    const ProfileData& data = ground.data();
    const Mesh& mesh = data.mesh;
    std::string text;
    std::uint32_t vertex_count = 0;
    // Writes a vertex and returns its OBJ index, which counts from 1.
    const auto add_vertex = [&](Place place) {
        const auto [x, y, z] = data.grid.position_of(place);
        text += fmt::format("v {} {} {}\n", x, y, z);
        return ++vertex_count;
    };
    for (std::uint32_t vertex = 0; vertex < mesh.vertices.size(); ++vertex)
        add_vertex(place_of_vertex(mesh, vertex));
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const Triangle& triangle = mesh.triangles[index];
        if (index == mesh.island_starts[triangle.island])
            text += fmt::format("o island_{}\n", triangle.island);
        const auto& [a, b, c] = triangle.corner;
        const PolygonDetail detail = build_polygon_detail(
            mesh, std::array{Location{a, index}, Location{b, index}, Location{c, index}},
            max_triangles);
        // The first three detail vertices are the triangle's own, which are already written.
        std::vector<std::uint32_t> obj_indices;
        for (std::size_t i = 0; i < detail.vertices.size(); ++i)
            obj_indices.push_back(i < 3 ? triangle.vertex[i] + 1 : add_vertex(detail.vertices[i]));
        for (const auto& [face, outer_sides] : detail.triangles)
            text += fmt::format("f {} {} {}\n", obj_indices[face[0]], obj_indices[face[1]],
                                obj_indices[face[2]]);
    }
    return text;
}

} // namespace taut::tools
