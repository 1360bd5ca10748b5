#include "tools/export/geojson.hpp"

#include "bake/common/position.hpp"
#include "bake/props/cut_ground.hpp"
#include "runtime/internal/map.hpp"

#include <nlohmann/json.hpp>

namespace taut::tools {
namespace {

using Json = nlohmann::ordered_json;

// Returns a closed GeoJSON ring through the given mesh vertices.
Json make_ring(const ProfileData& data, std::span<const std::uint32_t> vertices) {
    Json ring = Json::array();
    for (const std::uint32_t vertex : vertices)
        ring.push_back(
            numbers_of(Profile(data), data.grid.position_of(place_of_vertex(data.mesh, vertex))));
    ring.push_back(ring[0]);
    return ring;
}

// Returns a flat island as a GeoJSON polygon, by following each loop of walls. GeoJSON wants the
// outer ring first, so the vertices are tried from left to right: the leftmost is on that ring.
// `seen` marks the vertices that are already in a ring.
Json make_outline_polygon(const ProfileData& data, IndexRange range, std::vector<bool>& seen) {
    const Mesh& mesh = data.mesh;
    std::vector<std::uint32_t> starts;
    for (const Triangle& triangle : mesh.triangles.subspan(range.first, range.end - range.first))
        starts.insert(starts.end(), triangle.vertex.begin(), triangle.vertex.end());
    std::ranges::stable_sort(starts, {},
                             [&](std::uint32_t vertex) { return mesh.vertices[vertex].at; });
    Json rings = Json::array();
    for (std::uint32_t vertex : starts) {
        std::vector<std::uint32_t> loop;
        while (!seen[vertex]) {
            seen[vertex] = true;
            loop.push_back(vertex);
            vertex = next_on_wall(mesh, vertex);
        }
        if (!loop.empty()) rings.push_back(make_ring(data, loop));
    }
    return {{"type", "Polygon"}, {"coordinates", rings}};
}

// Returns an island as a GeoJSON MultiPolygon, with a polygon for each triangle.
Json make_triangle_polygons(const ProfileData& data, IndexRange range) {
    Json polygons = Json::array();
    for (const Triangle& triangle :
         data.mesh.triangles.subspan(range.first, range.end - range.first))
        polygons.push_back(Json::array({make_ring(data, triangle.vertex)}));
    return {{"type", "MultiPolygon"}, {"coordinates", polygons}};
}

} // namespace

std::string export_geojson(const Profile& profile) {
    const bake::CutGround ground(profile.data());
    const ProfileData& data = ground.data();
    std::vector<bool> seen(data.mesh.vertices.size());
    Json features = Json::array();
    for (std::uint32_t island = 0; island < data.mesh.island_count(); ++island) {
        const IndexRange range = island_triangles(data.mesh, island);
        features.push_back({{"type", "Feature"},
                            {"properties", {{"kind", "floor"}, {"island", island}}},
                            {"geometry", profile.is_flat() ? make_outline_polygon(data, range, seen)
                                                           : make_triangle_polygons(data, range)}});
        if (profile.up() == Up::y) features.back()["properties"]["up"] = "y";
    }
    return Json{{"type", "FeatureCollection"}, {"features", features}}.dump() + "\n";
}

} // namespace taut::tools
