// Implements the public `World`, as a thin layer over `Simulation`. It checks arguments, refuses
// the calls that are not allowed from within a callback, and hands the rest to world/. To see how
// agents move, start at world/simulation.hpp.

#include "taut/world.hpp"

#include "api/world_state.hpp"
#include "base/quantities.hpp"
#include "context/snapping.hpp"
#include "crowd/progress.hpp"
#include "query/find_path.hpp"
#include "world/commands.hpp"
#include "world/selection.hpp"
#include "world/world_painting.hpp"

namespace taut {
namespace {

bool are_valid(const WorldOptions& options) {
    // No array that the options size may be longer than this, so that every index fits in 32 bits.
    constexpr std::uint64_t max_count = 1 << 28;
    // The lowest limit that a world may set on the corners of a padded obstacle.
    constexpr std::uint32_t min_obstacle_corners = 4;
    return options.rebound >= 0 && options.rebound <= 1 && options.planning_budget > 0 &&
           options.max_agents <= max_count &&
           options.max_obstacle_corners >= min_obstacle_corners &&
           std::uint64_t{options.max_obstacles} * options.max_obstacle_corners <= max_count &&
           std::uint64_t{options.max_watches} *
                   std::max(options.max_agents, options.max_obstacle_corners) <=
               max_count;
}

// Runs a call that changes the world, unless the game is calling from a requirement or a watcher's
// `may_enter`. Those run in the middle of a loop over the agents, and so may only read.
template <class MakeChange>
auto try_change(Simulation* world, MakeChange make_change) -> decltype(make_change()) {
    if (world == nullptr) return WorldError::unusable;
    if (world->watches.is_asking() || world->is_in_requirement) return WorldError::busy;
    return make_change();
}

// Gives a command to each selected agent, and returns how many took it. An agent's refusal is
// returned as an error only if the selection is that one agent's id.
template <class GiveCommand>
WorldResult<std::size_t> command_selected(Simulation* world, const Selection& selection,
                                          GiveCommand give_command) {
    if (const WorldError error = try_change(world, [] { return WorldError::no_error; });
        error != WorldError::no_error)
        return error;
    const auto selected = select_agents(*world, selection);
    if (!selected) return selected.error();
    std::size_t count = 0;
    for (const auto& [key, slot] : *selected) {
        const WorldError error = give_command(world->agents.at(slot));
        if (error != WorldError::no_error && std::holds_alternative<AgentId>(selection))
            return error;
        count += static_cast<std::size_t>(error == WorldError::no_error);
    }
    return count;
}

// Copies as many of the agents' ids as fit into the buffer.
std::span<AgentId> list_ids(const Simulation& world, SelectedAgents selected,
                            std::span<AgentId> buffer) {
    const std::span<AgentId> ids = buffer.first(std::min(buffer.size(), selected.size()));
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = world.agents.at(selected[i].second).id;
    return ids;
}

} // namespace

const char* describe(WorldError error) {
    switch (error) {
    case WorldError::no_error: return "there was no error";
    case WorldError::bad_number: return "a number is not finite, or is out of range";
    case WorldError::stale_handle: return "it has been removed";
    case WorldError::unknown_id:
        return "there is no such region, terrain, gate, profile or requirement";
    case WorldError::full: return "the world has no room for more";
    case WorldError::off_mesh: return "it is off the mesh";
    case WorldError::unreachable: return "it cannot be reached";
    case WorldError::bad_shape: return "the shape is empty, or touches or crosses itself";
    case WorldError::too_many_corners:
        return "the padded shape has more corners than the world allows";
    case WorldError::too_far: return "the shape reaches too far outside the level";
    case WorldError::busy: return "it cannot be done from a listener, a watcher or a requirement";
    case WorldError::no_requirement:
        return "its tactics test a requirement that the game has not provided";
    case WorldError::unusable:
        return "the world's options are out of range, or there is not enough memory for it";
    }
    return "unknown error";
}

const char* name(EventKind kind) {
    switch (kind) {
    case EventKind::arrived: return "arrived";
    case EventKind::stuck: return "stuck";
    case EventKind::blocked: return "blocked";
    case EventKind::collided: return "collided";
    case EventKind::replanned: return "replanned";
    case EventKind::vault: return "vault";
    case EventKind::link: return "link";
    case EventKind::gave_up: return "gave_up";
    }
    return "unknown";
}

// `state_` is null if the options were invalid or memory ran out, so every call checks it.
World::World(std::span<const Profile> profiles, WorldOptions options) {
    if (!are_valid(options)) return;
    Arena arena(profiles[0].data().allocator);
    const State state{Simulation(profiles, options, arena)};
    state_ = std::move(arena).into_owned(state);
}

Events World::step(double seconds) {
    if (!state_) return {{}, WorldError::unusable};
    if (state_->is_stepping) return {{}, WorldError::busy};
    if (seconds == 0) return {};
    if (!is_valid_quantity(seconds)) return {{}, WorldError::bad_number};
    const ScopedFlag stepping(state_->is_stepping);
    state_->step(seconds);
    return {state_->events.events()};
}

WorldError World::step(double seconds, Listener& listener) {
    const Events events = step(seconds);
    for (const Event& event : events) {
        const ScopedFlag stepping(state_->is_stepping);
        listener.hear(event);
    }
    return events.error;
}

WorldResult<AgentId> World::add_agent(const AgentOptions& options) {
    return try_change(state_.get(), [&] { return create_agent(*state_, options); });
}

WorldError World::teleport(AgentId agent, Vec3 position, Vec3 velocity) {
    return command_selected(
               state_.get(), agent,
               [&](Agent& found) { return teleport_agent(*state_, found, position, velocity); })
        .error();
}

WorldResult<std::size_t> World::send(const Selection& agents, Vec3 goal) {
    if (!state_) return WorldError::unusable;
    if (!is_finite(goal)) return WorldError::bad_number;
    // Each profile has its own mesh. The call fails outright only if the goal is on none of them.
    const auto has_goal_on_mesh = [&](const ProfileState& profile_state) {
        return profile_state.profile->snapped(goal).has_value();
    };
    if (std::ranges::none_of(state_->profile_states.all(), has_goal_on_mesh))
        return WorldError::off_mesh;
    return command_selected(state_.get(), agents, [&](Agent& agent) {
        const auto location = snap_to_own_side(agent.context(), goal);
        return location ? send_agent(*state_, agent, *location) : WorldError::off_mesh;
    });
}

WorldResult<std::size_t> World::stop(const Selection& agents) {
    return command_selected(state_.get(), agents, [&](Agent& agent) {
        halt(agent);
        return WorldError::no_error;
    });
}

WorldResult<std::size_t> World::remove(const Selection& agents) {
    return command_selected(state_.get(), agents, [&](const Agent& agent) {
        remove_agent(*state_, agent);
        return WorldError::no_error;
    });
}

WorldResult<std::size_t> World::set_costs(const Selection& agents,
                                          std::span<const TerrainCost> costs) {
    if (!state_) return WorldError::unusable;
    if (const WorldError error = check_costs(*state_->first_profile->marks, costs);
        error != WorldError::no_error)
        return error;
    return command_selected(state_.get(), agents, [&](Agent& agent) {
        agent.filter->set_costs(agent.profile().overlay, costs);
        replan_for_new_filter(*state_, agent);
        return WorldError::no_error;
    });
}

WorldResult<std::size_t> World::set_keys(const Selection& agents, std::span<const GateId> keys) {
    if (state_ && !are_valid(*state_->first_profile->marks, keys)) return WorldError::unknown_id;
    return command_selected(state_.get(), agents, [&](Agent& agent) {
        agent.filter->set_keys(keys);
        replan_for_new_filter(*state_, agent);
        return WorldError::no_error;
    });
}

std::optional<AgentState> World::state_of(AgentId agent) const {
    const Agent* const found = state_ ? state_->agents.find(agent) : nullptr;
    if (found == nullptr) return std::nullopt;
    const Up up = state_->first_profile->grid.up;
    return AgentState{from_z_up({found->position, found->height}, up),
                      from_z_up({found->velocity}, up), found->activity, found->radius,
                      RegionId{found->region()}};
}

WorldError World::provide(std::string_view name, Requirement& requirement) {
    return try_change(state_.get(),
                      [&] { return provide_requirement(*state_, name, requirement); });
}

std::optional<Decision> World::decision_of(AgentId agent) const {
    const Agent* const found = state_ ? state_->agents.find(agent) : nullptr;
    return found != nullptr ? std::optional(Decision{found->reached_nodes, found->active_move.node})
                            : std::nullopt;
}

std::optional<AgentId> World::agent_at(Vec3 point) {
    if (!state_) return std::nullopt;
    const Agent* const agent = select_agent_at(*state_, point);
    return agent != nullptr ? std::optional(agent->id) : std::nullopt;
}

std::span<AgentId> World::nearest_agents(Vec3 point, std::span<AgentId> buffer) {
    if (!state_) return {};
    return list_ids(*state_, select_nearest(*state_, point, buffer.size()), buffer);
}

WorldResult<Found> World::find_agents(const Selection& agents, std::span<AgentId> buffer) {
    if (!state_) return WorldError::unusable;
    const auto selected = select_agents(*state_, agents);
    if (!selected) return selected.error();
    return Found{list_ids(*state_, *selected, buffer), selected->size()};
}

WorldResult<ObstacleId> World::add_obstacle(const ObstacleOptions& options) {
    return try_change(state_.get(), [&] { return state_->profile_states.add_obstacle(options); });
}

WorldError World::move_obstacle(ObstacleId obstacle, const Shape& shape) {
    return try_change(state_.get(),
                      [&] { return state_->profile_states.move_obstacle(obstacle, shape); });
}

WorldError World::remove_obstacle(ObstacleId obstacle) {
    return try_change(state_.get(),
                      [&] { return state_->profile_states.remove_obstacle(obstacle); });
}

std::optional<Vec3> World::shift_of(ObstacleId obstacle) const {
    const Obstacle* const found =
        state_ ? state_->profile_states.first().obstacles.find(obstacle) : nullptr;
    if (found == nullptr) return std::nullopt;
    const Grid& grid = state_->first_profile->grid;
    return from_z_up({found->shift * grid.step, found->rise * grid.step}, grid.up);
}

WorldError World::set_open(GateId gate, bool open) {
    return try_change(state_.get(), [&] {
        return state_->profile_states.gates().set_open(gate, open) ? WorldError::no_error
                                                                   : WorldError::unknown_id;
    });
}

std::optional<bool> World::is_open(GateId gate) const {
    return state_ ? state_->profile_states.gates().is_open(gate) : std::nullopt;
}

WorldResult<WatchId> World::watch(const Area& area, Watcher& watcher) {
    return try_change(state_.get(), [&] { return state_->watches.add(area, watcher); });
}

WorldError World::change_watch(WatchId watch, const Area& area) {
    return try_change(state_.get(), [&] { return state_->watches.change(watch, area); });
}

WorldError World::drop_watch(WatchId watch) {
    return try_change(state_.get(), [&] { return state_->watches.remove(watch); });
}

Path World::find_path(const Query& query, std::span<Vec3> corners, std::span<PathLink> links) {
    return find_path(state_ ? Profile(*state_->first_profile) : Profile(), query, corners, links);
}

Path World::find_path(const Profile& profile, const Query& query, std::span<Vec3> corners,
                      std::span<PathLink> links) {
    if (!state_) return {Status::out_of_memory, {}};
    const ProfileState* const profile_state = state_->profile_states.find(profile);
    if (profile_state == nullptr) return {Status::bad_query, {}};
    return taut::find_path(state_->query_scratch[profile_state->number], query, Wanted::corners,
                           corners, links);
}

bool World::has_profile(const Profile& profile) const {
    return state_ && state_->profile_states.find(profile) != nullptr;
}

std::size_t World::most_corners() const {
    std::size_t most = 0;
    for (const ProfileState& profile_state :
         state_ ? state_->profile_states.all() : std::span<ProfileState>())
        most = std::max(most, taut::most_corners(profile_state));
    return most;
}

void World::paint(Painter& painter) const {
    if (state_) paint_world(*state_, painter);
}

std::size_t World::memory_bytes() const { return bytes_held(state_); }

} // namespace taut
