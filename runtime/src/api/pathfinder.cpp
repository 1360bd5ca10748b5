#include "taut/pathfinder.hpp"

#include "file/profile_data.hpp"
#include "search/search.hpp"

namespace taut {
namespace {

struct Answer {
    Distance distance;
    Location from{};
    Location to{};

    [[nodiscard]] bool has_route() const {
        return distance.status == Status::found || distance.status == Status::partial;
    }
};

Answer answer(const ProfileData& data, Search& search, const Query& query) {
    const Mesh& mesh = data.mesh;
    const auto from = data.snapped(query.from);
    auto to = data.snapped(query.to);
    if (!from) return {{Status::off_mesh}};

    const std::uint32_t island = mesh.triangles[from->triangle].island;
    const bool falls_short =
        query.partial && (!to || mesh.triangles[to->triangle].island != island);
    if (falls_short) {
        to = nearest_wall(mesh, data.grid.to_grid(query.to),
                          std::numeric_limits<double>::infinity(), island_run(mesh, island));
    }
    if (!to) return {{Status::off_mesh}};

    const Route route = search.run(*from, *to, query.work_limit);
    Status status = falls_short ? Status::partial : Status::found;
    if (route.outcome == Outcome::unreachable) status = Status::unreachable;
    if (route.outcome == Outcome::out_of_work) status = Status::out_of_work;
    return {{status, route.length * data.grid.step, route.work}, *from, *to};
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
    return answer(*state_->data, state_->search, query).distance;
}

Path Pathfinder::find(const Query& query, std::span<Vec2> buffer) {
    if (!state_) return {Status::out_of_memory, {}};
    const ProfileData& data = *state_->data;
    const Answer found = answer(data, state_->search, query);
    Path path{found.distance.status, {}, 0, found.distance.length, found.distance.work};
    if (!found.has_route()) return path;

    const auto add = [&](Vec2 corner) {
        if (path.corner_count < buffer.size()) buffer[path.corner_count] = corner;
        ++path.corner_count;
    };
    add(data.position_of(found.from, query.from));
    for (const std::uint32_t node : state_->search.bends()) {
        add(data.grid.to_level(data.network.nodes[node].at));
    }
    add(data.position_of(found.to, query.to));
    if (path.corner_count > buffer.size()) path.status = Status::buffer_too_small;
    path.corners = buffer.first(std::min(path.corner_count, buffer.size()));
    return path;
}

std::size_t Pathfinder::memory_bytes() const { return bytes_held(state_); }

} // namespace taut
