#include "bake/tiles/remesh.hpp"

#include "bake/tiles/editable_mesh.hpp"
#include "maps/level/input_error.hpp"
#include "runtime/internal/geometry.hpp"

namespace taut::bake {
namespace {

// Removing vertices in order would leave a front of long thin triangles, which take many flips to
// mend. This Fisher-Yates shuffle has a fixed seed, so that bakes are repeatable.
std::vector<std::uint32_t> shuffled(std::vector<std::uint32_t> vertices) {
    Random random(1);
    for (std::uint32_t i = count_of(vertices); i > 1; --i)
        std::swap(vertices[i - 1], vertices[random.below(i)]);
    return vertices;
}

void remove_inner_vertices(EditableMesh& mesh) {
    std::vector<std::uint32_t> inner;
    for (std::uint32_t vertex = 0; vertex < mesh.vertices().size(); ++vertex) {
        if (mesh.vertices()[vertex].outgoing != none && mesh.next_on_wall(vertex) == none)
            inner.push_back(vertex);
    }
    for (const std::uint32_t vertex : shuffled(std::move(inner))) {
        if (!mesh.remove(vertex))
            throw maps::InputError("the polygons round a vertex of polygon {} overlap",
                                   mesh.vertices()[vertex].polygon);
    }
}

// Simplifies each loop of walls. Every vertex must be on a wall by now.
void straighten_walls(EditableMesh& mesh, OutlineTolerance tolerance) {
    std::vector<bool> seen(mesh.vertices().size());
    std::vector<std::uint32_t> removable;
    for (std::uint32_t first = 0; first < seen.size(); ++first) {
        if (seen[first] || mesh.vertices()[first].outgoing == none) continue;
        std::vector<std::uint32_t> loop;
        Ring ring;
        for (std::uint32_t vertex = first; !seen[vertex]; vertex = mesh.next_on_wall(vertex)) {
            seen[vertex] = true;
            loop.push_back(vertex);
            ring.push_back(mesh.vertices()[vertex].at);
        }
        const std::vector<bool> keep = vertices_to_keep(ring, tolerance, 3);
        for (std::size_t i = 0; i < loop.size(); ++i) {
            if (!keep[i]) removable.push_back(loop[i]);
        }
    }
    // A vertex may block another's removal until it is removed itself, so repeat while any can go.
    removable = shuffled(std::move(removable));
    while (std::erase_if(removable, [&](std::uint32_t vertex) { return mesh.remove(vertex); }) >
           0) {
    }
}

} // namespace

RemeshedSurface remesh(const std::vector<TilePolygon>& polygons,
                       std::optional<OutlineTolerance> tolerance) {
    EditableMesh mesh(polygons);
    remove_inner_vertices(mesh);
    if (tolerance) straighten_walls(mesh, *tolerance);

    // Copy out what is left, renumbered along a Hilbert curve as `triangulate` does.
    std::vector<Face> faces;
    std::vector<Vec2> centres;
    for (const auto& [face, twins] : mesh.triangles()) {
        if (face[0] == none) continue;
        faces.push_back(face);
        Vec2& centre = centres.emplace_back();
        for (const std::uint32_t vertex : face)
            centre = centre + to_vec(mesh.vertices()[vertex].at) / 3;
    }
    RemeshedSurface result;
    Surface& surface = result.surface;
    std::vector<std::uint32_t> numbers(mesh.vertices().size(), none);
    for (const std::uint32_t number : hilbert_order(centres)) {
        for (std::uint32_t& vertex : surface.faces.emplace_back(faces[number])) {
            if (numbers[vertex] == none) {
                numbers[vertex] = count_of(surface.points);
                surface.points.push_back(mesh.vertices()[vertex].at);
                surface.next_on_wall.push_back(mesh.next_on_wall(vertex));
                result.source_polygons.push_back(mesh.vertices()[vertex].polygon);
            }
            vertex = numbers[vertex];
        }
    }
    for (std::uint32_t& next : surface.next_on_wall) next = numbers[next];
    return result;
}

} // namespace taut::bake
