#include "bake/props/retriangulate.hpp"

namespace taut::bake {

TileMesh tile_mesh_of(const Mesh& mesh) {
    TileMesh tile_mesh;
    const DetailMesh& detail_mesh = mesh.detail_mesh;
    for (std::size_t number = 0; number < detail_mesh.triangle_count(); ++number)
        tile_mesh.detail_triangles.push_back(detail_mesh.detail_triangle(number));
    for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
        const Triangle& triangle = mesh.triangles[number];
        TilePolygon& polygon = tile_mesh.polygons.emplace_back();
        polygon.corners.assign(triangle.corner.begin(), triangle.corner.end());
        for (const std::uint32_t twin : triangle.twin)
            polygon.neighbours.push_back(twin == none ? none : triangle_of(twin));
        if (mesh.is_flat()) continue;
        for (auto entry = detail_mesh.list_starts[number];
             entry < detail_mesh.list_starts[number + 1]; ++entry)
            polygon.detail_triangles.push_back(detail_mesh.lists[entry]);
        if (!polygon.detail_triangles.empty()) continue;
        // A planar triangle serves as its own detail.
        const auto& [a, b, c] = triangle.vertex;
        polygon.detail_triangles.push_back(count_of(tile_mesh.detail_triangles));
        tile_mesh.detail_triangles.push_back(
            {triangle.corner,
             {detail_mesh.vertex_height(a), detail_mesh.vertex_height(b),
              detail_mesh.vertex_height(c)}});
    }
    return tile_mesh;
}

BakedDetailMesh carry_heights_over(const ProfileData& profile, const TileMesh& tile_mesh,
                                   const RemeshedSurface& surface) {
    if (profile.mesh.is_flat()) return {};
    const DetailMesh& old = profile.mesh.detail_mesh;
    // The heights have already used up their tolerance, so they may move by no more than rounding.
    return build_detail_mesh(tile_mesh, surface, {0, old.step, old.step}, profile.grid,
                             old.headroom * profile.grid.step, old.climb * profile.grid.step);
}

} // namespace taut::bake
