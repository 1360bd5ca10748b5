#include "taut/pathfinder.hpp"

#include "file/profile_data.hpp"
#include "search/report.hpp"

namespace taut {
namespace {

struct Answer {
    Path path; // With no corners yet.
    Location from{};
    Location to{};

    [[nodiscard]] bool has_route() const {
        return path.status == Status::found || path.status == Status::partial;
    }
};

Answer answer(const ProfileData& data, Search& search, const Query& query) {
    const Mesh& mesh = data.mesh;
    const auto from = data.snapped(query.from);
    auto to = data.snapped(query.to);
    if (!from) return {};

    const std::uint32_t island = mesh.triangles[from->triangle].island;
    const bool falls_short =
        query.partial && (!to || mesh.triangles[to->triangle].island != island);
    if (falls_short) {
        const auto [plan, height] = data.grid.place_of(query.to);
        to = nearest_ground(mesh, plan, std::numeric_limits<double>::infinity(),
                            island_run(mesh, island), {height});
    }
    if (!to) return {};

    const Route route = search.run(*from, *to, query.work_limit);
    return {path_of(route, falls_short, data.grid.step), *from, *to};
}

} // namespace

const char* name(Status status) {
    switch (status) {
    case Status::found: return "found";
    case Status::partial: return "partial";
    case Status::unreachable: return "unreachable";
    case Status::off_mesh: return "off_mesh";
    case Status::buffer_too_small: return "buffer_too_small";
    case Status::out_of_work: return "out_of_work";
    case Status::out_of_memory: return "out_of_memory";
    }
    return "unknown";
}

struct Pathfinder::State {
    const ProfileData* data;
    Search search;
};

Pathfinder::Pathfinder(const Profile& profile) {
    const ProfileData& data = profile.data();
    Arena arena(data.allocator);
    const State state{&data, Search(data.mesh, data.network, arena)};
    state_ = std::move(arena).hand_to(state);
}

Distance Pathfinder::distance(const Query& query) {
    if (!state_) return {Status::out_of_memory};
    const Path path = answer(*state_->data, state_->search, query).path;
    return {path.status, path.length, path.work};
}

Path Pathfinder::find(const Query& query, std::span<Vec3> buffer) {
    if (!state_) return {Status::out_of_memory, {}};
    const ProfileData& data = *state_->data;
    const Answer found = answer(data, state_->search, query);
    if (!found.has_route()) return found.path;
    const auto bends = state_->search.bends();
    return with_corners(
        found.path, buffer, data.position_of(found.from, query.from), bends.size(),
        [&](std::size_t i) {
            const Node& node = data.network.nodes[bends[i]];
            const double height =
                data.mesh.is_flat() ? 0 : data.mesh.relief.vertex_heights[node.vertex];
            return data.grid.position_of({to_vec(node.at), height});
        },
        data.position_of(found.to, query.to));
}

std::size_t Pathfinder::memory_bytes() const { return bytes_held(state_); }

} // namespace taut
