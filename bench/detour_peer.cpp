#include "bench/detour_peer.hpp"

#include "tools/export/mset.hpp"

#include <DetourNavMeshQuery.h>
#include <DetourNode.h>

#include <vector>

namespace taut::bench {

using tools::Float3;

// Detour indexes its search nodes with 16 bits.
constexpr int largest_node_pool = 65535;

// An impassable terrain's rate is infinite. Detour is given this cost for it instead.
constexpr double max_area_cost = 1e6;

namespace {

// Detour clears a table of the pool's size before every search, so a larger pool than the mesh can
// fill would only slow it. A polygon takes one node for each side of its tile that it is entered
// by.
int node_pool_for(const dtNavMesh& mesh) {
    int polygons = 0;
    int tiles = 0;
    for (int i = 0; i < mesh.getMaxTiles(); ++i) {
        if (const dtMeshHeader* const header = mesh.getTile(i)->header) {
            polygons += header->polyCount;
            ++tiles;
        }
    }
    constexpr int smallest_node_pool = 16;
    return std::clamp(tiles > 1 ? DT_MAX_STATES_PER_NODE * polygons : polygons, smallest_node_pool,
                      largest_node_pool);
}

} // namespace

struct DetourPeer::State {
    tools::DetourMesh mesh;
    tools::DetourFrame frame;
    Float3 snap_box;
    dtNavMeshQuery query{};
    dtQueryFilter filter{};
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(largest_node_pool);
    std::vector<Float3> corners = std::vector<Float3>(largest_node_pool);
    int corner_count = 0;
};

DetourPeer::DetourPeer(const DetourLevel& level)
    : state_(new State{tools::load_mset(level.file), level.frame, level.snap_box}) {
    if (dtStatusFailed(state_->query.init(state_->mesh.get(), node_pool_for(*state_->mesh))))
        throw std::bad_alloc();
    for (const auto& [terrain, rate] : level.costs)
        state_->filter.setAreaCost(static_cast<int>(terrain),
                                   static_cast<float>(std::min(rate, max_area_cost)));
}

DetourPeer::~DetourPeer() = default;

bool DetourPeer::find(const Query& query) {
    State& state = *state_;
    std::array<Float3, 2> ends{state.frame.to_detour(query.from), state.frame.to_detour(query.to)};
    std::array<dtPolyRef, 2> polygons{};
    for (std::size_t i = 0; i < 2; ++i) {
        const Float3 requested = ends[i];
        state.query.findNearestPoly(requested.data(), state.snap_box.data(), &state.filter,
                                    &polygons[i], ends[i].data());
        if (polygons[i] == 0) return false;
    }
    int count = 0;
    // Detour reports success even for a partial or truncated path, so check the detail flags too.
    const auto is_complete = [](dtStatus status) {
        return dtStatusSucceed(status) &&
               !dtStatusDetail(status, DT_PARTIAL_RESULT | DT_BUFFER_TOO_SMALL);
    };
    return is_complete(state.query.findPath(polygons[0], polygons[1], ends[0].data(),
                                            ends[1].data(), &state.filter, state.corridor.data(),
                                            &count, largest_node_pool)) &&
           is_complete(state.query.findStraightPath(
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
