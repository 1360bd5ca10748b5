#include "bench/detour_mesh.hpp"

#include "bench/polygons.hpp"
#include "file/profile_data.hpp"

#include <DetourNavMeshBuilder.h>

#include <stdexcept>

namespace taut::bench {
namespace {

constexpr std::size_t most_sides = DT_VERTS_PER_POLYGON;
constexpr std::size_t most_vertices = 0xFFFE;
constexpr std::size_t most_polygons = 0x7FFF; // The top bit of a neighbour marks a tile's border.
constexpr std::uint16_t no_index = 0xFFFF;

// Vertices, then neighbours. Detour's polygons run clockwise.
std::vector<std::uint16_t> packed(const std::vector<Polygon>& polygons) {
    std::vector<std::uint16_t> table(2 * most_sides * polygons.size(), no_index);
    auto row = table.begin();
    for (const Polygon& polygon : polygons) {
        const std::size_t count = polygon.vertices.size();
        const std::span cells(row, 2 * most_sides);
        for (std::size_t i = 0; i < count; ++i) {
            cells[i] = static_cast<std::uint16_t>(polygon.vertices[(count - i) % count]);
            cells[most_sides + i] = static_cast<std::uint16_t>(polygon.neighbours[count - i - 1]);
        }
        row += 2 * most_sides;
    }
    return table;
}

std::span<unsigned char> build_tile(const std::vector<Float3>& vertices,
                                    const std::vector<Polygon>& polygons, const Frame& frame,
                                    Vec2 high) {
    std::vector<std::uint16_t> cells;
    for (const Float3& vertex : vertices) {
        for (const float value : vertex)
            cells.push_back(static_cast<std::uint16_t>(std::lround(value / frame.cell)));
    }
    const std::vector<std::uint16_t> table = packed(polygons);
    const std::vector<std::uint16_t> flags(polygons.size(), 1);
    const std::vector<unsigned char> areas(polygons.size());
    dtNavMeshCreateParams params{};
    params.verts = cells.data();
    params.vertCount = static_cast<int>(vertices.size());
    params.polys = table.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = static_cast<int>(polygons.size());
    params.nvp = most_sides;
    std::ranges::copy(frame.place(high), params.bmax);
    // A climb of 0 makes findNearestPoly prefer the polygon that holds the point.
    params.cs = params.ch = params.bmax[1] = params.walkableHeight = static_cast<float>(frame.cell);
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size))
        throw std::runtime_error("Detour refused the mesh");
    return {data, static_cast<std::size_t>(size)};
}

} // namespace

std::unique_ptr<DetourMesh> detour_mesh_of(const Profile& profile) {
    const ProfileData& data = profile.data();
    const std::vector<Polygon> polygons = merge_triangles(data.mesh, most_sides);
    if (data.mesh.vertices.size() > most_vertices || polygons.size() > most_polygons)
        return nullptr;

    auto built = std::make_unique<DetourMesh>();
    const auto [low, high] = profile.bounds();
    built->frame = {low, std::max(high.x - low.x, high.y - low.y) / 65000};
    std::vector<Float3> vertices;
    for (const Vertex& vertex : data.mesh.vertices)
        vertices.push_back(built->frame.place(data.grid.to_level(vertex.at)));
    const auto tile = build_tile(vertices, polygons, built->frame, high);
    built->file_bytes = tile.size();
    if (dtStatusFailed(
            built->mesh.init(tile.data(), static_cast<int>(tile.size()), DT_TILE_FREE_DATA))) {
        throw std::runtime_error("Detour refused the tile");
    }
    // The builder rounded the vertices to its grid. Putting them back makes the surfaces the same.
    float* next = built->mesh.getTileAt(0, 0, 0)->verts;
    for (const Float3& vertex : vertices) next = std::ranges::copy(vertex, next).out;
    return built;
}

} // namespace taut::bench
