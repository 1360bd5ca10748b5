// Implements the public `Pathfinder`, much as Detour's dtNavMeshQuery does. It only owns the memory
// for searches. One that is made for a profile also owns the state of the gates, and one that is
// made for a world reads the world's. The queries themselves are in query/.

#include "taut/pathfinder.hpp"

#include "api/world_state.hpp"
#include "query/many_goals.hpp"
#include "query/rays.hpp"

namespace taut {
namespace {

// Answers a query that needs no search.
template <class Answer>
auto with_context(const QueryScratch* scratch, const Filter& filter, Answer answer)
    -> decltype(answer(std::declval<QueryContext>())) {
    if (scratch == nullptr) return Status::out_of_memory;
    const auto context = scratch->context_for(filter);
    if (!context) return Status::bad_query;
    return answer(*context);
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
    case Status::bad_query: return "bad_query";
    case Status::in_progress: return "in_progress";
    }
    return "unknown";
}

// `state_` is null if it could not be allocated.
struct Pathfinder::State : QueryScratch {
    Gates* own_gates = nullptr; // Null if the gates are a world's.
};

Pathfinder::Pathfinder(const Profile& profile) {
    Arena arena(profile.data().allocator);
    const ProfileStates states(
        {&profile, 1}, {.max_agents = 0, .max_obstacles = 0, .max_obstacle_corners = 0}, arena);
    if (arena.failed()) return;
    const State state{{states.first(), arena}, &states.gates()};
    state_ = std::move(arena).into_owned(state);
}

Pathfinder::Pathfinder(const World& world)
    : Pathfinder(world, world.state_ ? Profile(*world.state_->first_profile) : Profile()) {}

Pathfinder::Pathfinder(const World& world, const Profile& profile) {
    const ProfileState* const profile_state =
        world.state_ ? world.state_->profile_states.find(profile) : nullptr;
    if (profile_state == nullptr) return;
    Arena arena(profile.data().allocator);
    const State state{{*profile_state, arena}};
    state_ = std::move(arena).into_owned(state);
}

Path Pathfinder::find(const Query& query, std::span<Vec3> corners, std::span<PathLink> links) {
    return state_ ? find_path(*state_, query, Wanted::corners, corners, links)
                  : Path{Status::out_of_memory, {}};
}

Distance Pathfinder::distance(const Query& query) {
    if (!state_) return {Status::out_of_memory};
    const Path path = find_path(*state_, query, Wanted::length);
    return {path.status, path.length, path.cost, path.work};
}

void Pathfinder::begin(const Query& query, std::span<Vec3> corners, std::span<PathLink> links) {
    if (state_) state_->path_query.begin(*state_, query, Wanted::corners, corners, links);
}

Path Pathfinder::advance(std::uint32_t budget) {
    return state_ ? state_->path_query.advance(*state_, budget) : Path{Status::out_of_memory, {}};
}

Status Pathfinder::can_reach(const Query& query) {
    return state_ ? find_path(*state_, query, Wanted::any_path).status : Status::out_of_memory;
}

Status Pathfinder::can_reach_with(const Shape& obstacle, const Query& query) {
    if (!state_) return Status::out_of_memory;
    const ProfileState& state = *state_->state;
    if (state.obstacles.capacity() == 0 ||
        state_->trial.set(*state.profile, obstacle) != WorldError::no_error)
        return Status::bad_query;
    Obstacle& trial = state_->trial.obstacle();
    trial.id.slot = none;
    trial.key = count_of(state.profile->props.all) + state.obstacles.capacity();
    ++trial.revision;
    return find_path(*state_, query, Wanted::any_path, {}, {}, &trial).status;
}

Status Pathfinder::distances(const Reach& reach, std::span<const Vec3> goals,
                             std::span<Distance> distances) {
    return state_ ? find_distances(*state_, reach, goals, distances) : Status::out_of_memory;
}

QueryResult<NearestGoal> Pathfinder::nearest(const Reach& reach, std::span<const Vec3> goals) {
    return state_ ? find_nearest_goal(*state_, reach, goals) : Status::out_of_memory;
}

QueryResult<Vec3> Pathfinder::random_point(const Reach& reach, std::uint64_t seed) {
    return state_ ? find_random_point(*state_, reach, seed) : Status::out_of_memory;
}

QueryResult<Vec3> Pathfinder::point_away_from(const Reach& reach, Vec3 threat) {
    return state_ ? find_point_away_from(*state_, reach, threat) : Status::out_of_memory;
}

QueryResult<Ray> Pathfinder::raycast(Vec3 from, Vec3 to, const Filter& filter) {
    return with_context(state_.get(), filter,
                        [&](const QueryContext& context) { return cast_ray(context, from, to); });
}

QueryResult<Vec3> Pathfinder::move(Vec3 from, Vec3 to, const Filter& filter) {
    return with_context(state_.get(), filter, [&](const QueryContext& context) {
        return move_along_ground(context, from, to);
    });
}

QueryResult<Wall> Pathfinder::nearest_wall(Vec3 point, double within, const Filter& filter) {
    return with_context(state_.get(), filter, [&](const QueryContext& context) {
        return find_nearest_wall(context, point, within);
    });
}

bool Pathfinder::set_open(GateId gate, bool open) {
    return state_ && state_->own_gates != nullptr && state_->own_gates->set_open(gate, open);
}

std::size_t Pathfinder::most_corners() const {
    return state_ ? taut::most_corners(*state_->state) : 0;
}

std::size_t Pathfinder::memory_bytes() const { return bytes_held(state_); }

} // namespace taut
