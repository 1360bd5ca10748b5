#include "bake/props/lift_props.hpp"

#include "bake/props/choose_props.hpp"
#include "bake/props/retriangulate.hpp"

namespace taut::bake {
namespace {

// Adds a polygon that covers a hole, and joins it to the triangles round it.
void fill_hole(const Mesh& mesh, const Hole& hole, TileMesh& tile_mesh) {
    TilePolygon cover;
    // The cover runs the other way round, so its side from each vertex is the wall that ends there.
    for (std::size_t i = hole.size(); i-- > 0;) {
        const std::uint32_t wall = mesh.vertices[hole[(i + hole.size() - 1) % hole.size()]].wall;
        cover.corners.push_back(mesh.vertices[hole[i]].at);
        cover.neighbours.push_back(triangle_of(wall));
        tile_mesh.polygons[triangle_of(wall)].neighbours[corner_of(wall)] =
            count_of(tile_mesh.polygons);
    }
    tile_mesh.polygons.push_back(std::move(cover));
}

} // namespace

bool lift_props(const ProfileData& profile, PaddedGround& ground) {
    const Mesh& mesh = profile.mesh;
    const std::vector<Hole> holes = choose_props(profile);
    if (holes.empty()) return false;
    TileMesh tile_mesh = tile_mesh_of(mesh);
    for (const Hole& hole : holes) fill_hole(mesh, hole, tile_mesh);
    RemeshedSurface filled = remesh(tile_mesh.polygons, std::nullopt);

    // The old triangles are kept for drawing, with their vertices numbered as `StoredProps` says.
    std::vector<std::uint32_t> numbers(mesh.vertices.size());
    std::uint32_t count = 0;
    for (; count < filled.surface.points.size(); ++count) {
        const Triangle& source = mesh.triangles[filled.source_polygons[count]];
        numbers[source.vertex[corner_at(source, filled.surface.points[count])]] = count;
    }
    for (const Hole& hole : holes) {
        ground.props.sizes.push_back(count_of(hole));
        for (const std::uint32_t vertex : hole) {
            ground.props.points.push_back(mesh.vertices[vertex].at);
            numbers[vertex] = count++;
        }
    }
    for (const Triangle& triangle : mesh.triangles) {
        const auto& [a, b, c] = triangle.vertex;
        ground.props.cut_faces.push_back({numbers[a], numbers[b], numbers[c]});
    }
    ground.detail_mesh = carry_heights_over(profile, tile_mesh, filled);
    ground.surface = std::move(filled.surface);
    return true;
}

} // namespace taut::bake
