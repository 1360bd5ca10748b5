#include "bench/detour_peer.hpp"

#include "bench/polygons.hpp"
#include "file/profile_data.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

#include <stdexcept>

namespace taut::bench {
namespace {

using Float3 = std::array<float, 3>;

constexpr std::size_t most_sides = DT_VERTS_PER_POLYGON;
constexpr int largest_node_pool = 65535;
constexpr std::size_t most_vertices = 0xFFFE;
constexpr std::size_t most_polygons = 0x7FFF; // The top bit of a neighbour marks a tile's border.
constexpr std::uint16_t no_index = 0xFFFF;

// Detour's floats start from the level's low corner, where they are most precise. Its y is up.
struct Frame {
    Vec2 origin;
    double cell = 0; // Of the 16-bit grid that its builder and its BV tree use.

    [[nodiscard]] Float3 place(Vec2 position) const {
        return {static_cast<float>(position.x - origin.x), 0,
                static_cast<float>(position.y - origin.y)};
    }
};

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

struct DetourPeer::State {
    Frame frame;
    std::size_t file_bytes = 0;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(largest_node_pool);
    std::vector<Float3> corners = std::vector<Float3>(largest_node_pool);
    int corner_count = 0;
};

DetourPeer::DetourPeer(std::unique_ptr<State> state) : state_(std::move(state)) {}
DetourPeer::DetourPeer(DetourPeer&& other) noexcept = default;
DetourPeer::~DetourPeer() = default;

std::optional<DetourPeer> DetourPeer::of(const Profile& profile) {
    const ProfileData& data = profile.data();
    const std::vector<Polygon> polygons = merge_triangles(data.mesh, most_sides);
    if (data.mesh.vertices.size() > most_vertices || polygons.size() > most_polygons)
        return std::nullopt;

    auto state = std::make_unique<State>();
    const auto [low, high] = profile.bounds();
    state->frame = {low, std::max(high.x - low.x, high.y - low.y) / 65000};
    std::vector<Float3> vertices;
    for (const Vertex& vertex : data.mesh.vertices)
        vertices.push_back(state->frame.place(data.grid.to_level(vertex.at)));
    const auto tile = build_tile(vertices, polygons, state->frame, high);
    state->file_bytes = tile.size();
    if (dtStatusFailed(
            state->mesh.init(tile.data(), static_cast<int>(tile.size()), DT_TILE_FREE_DATA)) ||
        dtStatusFailed(state->query.init(&state->mesh, largest_node_pool))) {
        throw std::runtime_error("Detour refused the tile");
    }
    // The builder rounded the vertices to its grid. Putting them back makes the surfaces the same.
    float* next = state->mesh.getTileAt(0, 0, 0)->verts;
    for (const Float3& vertex : vertices) next = std::ranges::copy(vertex, next).out;
    return DetourPeer(std::move(state));
}

std::size_t DetourPeer::file_bytes() const { return state_->file_bytes; }

bool DetourPeer::find(const Query& query) {
    State& state = *state_;
    // The ends are on the mesh, so the smallest box, which is the quickest, will do.
    const auto reach = static_cast<float>(2 * state.frame.cell);
    const Float3 box{reach, reach, reach};
    std::array<Float3, 2> ends{state.frame.place(query.from), state.frame.place(query.to)};
    std::array<dtPolyRef, 2> polygons{};
    for (std::size_t i = 0; i < 2; ++i) {
        const Float3 asked = ends[i];
        state.query.findNearestPoly(asked.data(), box.data(), &state.filter, &polygons[i],
                                    ends[i].data());
        if (polygons[i] == 0) return false;
    }
    int count = 0;
    // Detour reports success beside these flags.
    const auto is_whole = [](dtStatus status) {
        return dtStatusSucceed(status) &&
               !dtStatusDetail(status, DT_PARTIAL_RESULT | DT_BUFFER_TOO_SMALL);
    };
    return is_whole(state.query.findPath(polygons[0], polygons[1], ends[0].data(), ends[1].data(),
                                         &state.filter, state.corridor.data(), &count,
                                         largest_node_pool)) &&
           is_whole(state.query.findStraightPath(
               ends[0].data(), ends[1].data(), state.corridor.data(), count,
               state.corners[0].data(), nullptr, nullptr, &state.corner_count, largest_node_pool));
}

double DetourPeer::length() const {
    double total = 0;
    for (std::size_t i = 1; i < static_cast<std::size_t>(state_->corner_count); ++i) {
        const Float3& a = state_->corners[i - 1];
        const Float3& b = state_->corners[i];
        total += distance(Vec2{a[0], a[2]}, Vec2{b[0], b[2]});
    }
    return total;
}

} // namespace taut::bench
