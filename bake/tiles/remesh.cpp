#include "bake/tiles/remesh.hpp"

#include "bake/geometry/shuffle.hpp"
#include "bake/tiles/editable_mesh.hpp"
#include "maps/level/input_error.hpp"
#include "runtime/internal/geometry.hpp"

namespace taut::bake {
namespace {

// Removing vertices in order would leave a front of long thin triangles, which take many flips to
// mend, so they are shuffled.
void remove_inner_vertices(EditableMesh& mesh) {
    std::vector<std::uint32_t> inner;
    for (std::uint32_t vertex = 0; vertex < mesh.vertices().size(); ++vertex) {
        if (mesh.vertices()[vertex].outgoing != none && mesh.next_on_wall(vertex) == none)
            inner.push_back(vertex);
    }
    for (const std::uint32_t vertex : shuffled(std::move(inner))) {
        if (!mesh.remove(vertex))
            throw maps::InputError("the polygons round a vertex of polygon {} overlap",
                                   mesh.polygon_of(vertex));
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

    auto [surface, sources] = mesh.to_surface();
    for (std::uint32_t& source : sources) source = mesh.polygon_of(source);
    return {std::move(surface), std::move(sources)};
}

} // namespace taut::bake
