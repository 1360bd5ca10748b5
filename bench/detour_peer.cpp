#include "bench/detour_peer.hpp"

#include "bench/detour_mesh.hpp"

#include <DetourNavMeshQuery.h>

#include <vector>

namespace taut::bench {

constexpr int largest_node_pool = 65535;

struct DetourPeer::State {
    std::unique_ptr<DetourMesh> level;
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
    auto state = std::make_unique<State>();
    state->level = detour_mesh_of(profile);
    if (!state->level) return std::nullopt;
    if (dtStatusFailed(state->query.init(&state->level->mesh, largest_node_pool)))
        throw std::bad_alloc();
    return DetourPeer(std::move(state));
}

std::size_t DetourPeer::file_bytes() const { return state_->level->file_bytes; }

bool DetourPeer::find(const Query& query) {
    State& state = *state_;
    // The ends are on the mesh, so the smallest box, which is the quickest, will do.
    const auto reach = static_cast<float>(2 * state.level->frame.cell);
    const Float3 box{reach, reach, reach};
    std::array<Float3, 2> ends{state.level->frame.place(query.from),
                               state.level->frame.place(query.to)};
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
