// Implements the calls of the public `World` that add, command and read agents. It checks their
// arguments, finds the agents, and hands the rest to world/.

#include "api/world_state.hpp"
#include "world/commands.hpp"
#include "world/orders.hpp"
#include "world/placement.hpp"
#include "world/readback.hpp"
#include "world/selection.hpp"

namespace taut {
namespace {

// Gives a command to one agent.
template <class GiveCommand>
WorldError command_one(Simulation* world, AgentId id, GiveCommand give_command) {
    return try_change(world, [&] {
        Agent* const agent = world->agents.find(id);
        if (agent == nullptr) return WorldError::stale_handle;
        const WorldError error = give_command(*agent);
        // The command may have removed the agent.
        if (error == WorldError::no_error && world->agents.find(id) != nullptr)
            world->note_change(*agent);
        return error;
    });
}

// Gives a command to each selected agent, and returns how many took it. An agent's refusal is
// returned as an error only if the selection is that one agent's id.
template <class GiveCommand>
WorldResult<std::size_t> command_selected(Simulation* world, const Selection& selection,
                                          GiveCommand give_command) {
    return try_change(world, [&]() -> WorldResult<std::size_t> {
        if (const auto* const id = std::get_if<AgentId>(&selection)) {
            const WorldError error = command_one(world, *id, give_command);
            return error == WorldError::no_error ? WorldResult<std::size_t>(1) : error;
        }
        const auto selected = select_agents(*world, selection);
        if (!selected) return selected.error();
        std::size_t count = 0;
        for (const auto& [key, slot] : *selected)
            count += static_cast<std::size_t>(command_one(world, world->agents.at(slot).id,
                                                          give_command) == WorldError::no_error);
        return count;
    });
}

// The same, for a command that no agent refuses.
template <class Apply>
WorldResult<std::size_t> apply_to_selected(Simulation* world, const Selection& selection,
                                           Apply apply) {
    return command_selected(world, selection, [&](Agent& agent) {
        apply(agent);
        return WorldError::no_error;
    });
}

// Whether any of the world's profiles has ground at a position. Each has its own mesh.
bool is_on_any_mesh(const Simulation& world, Vec3 position) {
    return std::ranges::any_of(world.profile_states.all(), [&](const ProfileState& state) {
        return state.profile->snapped(position).has_value();
    });
}

// Copies as many of the agents' ids as fit into the buffer.
std::span<AgentId> list_ids(const Simulation& world, SelectedAgents selected,
                            std::span<AgentId> buffer) {
    const std::span<AgentId> ids = buffer.first(std::min(buffer.size(), selected.size()));
    for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = world.agents.at(selected[i].second).id;
    return ids;
}

} // namespace

const char* name(Activity activity) {
    switch (activity) {
    case Activity::idle: return "idle";
    case Activity::walking: return "walking";
    case Activity::vaulting: return "vaulting";
    case Activity::at_link: return "at_link";
    case Activity::blocked: return "blocked";
    case Activity::arrived: return "arrived";
    case Activity::queued: return "queued";
    case Activity::holding: return "holding";
    case Activity::driven: return "driven";
    }
    return "unknown";
}

WorldResult<AgentId> World::add_agent(const AgentOptions& options) {
    return try_change(state_.get(), [&] { return create_agent(*state_, options); });
}

WorldError World::teleport(AgentId agent, Vec3 position, Vec3 velocity) {
    return command_one(state_.get(), agent, [&](Agent& found) {
        return teleport_agent(*state_, found, position, velocity);
    });
}

WorldError World::set_position(AgentId agent, Vec3 position, std::optional<Vec3> velocity) {
    return command_one(state_.get(), agent, [&](Agent& found) {
        return set_agent_position(*state_, found, position, velocity);
    });
}

WorldError World::drive(AgentId agent, Vec3 velocity) {
    return command_one(state_.get(), agent,
                       [&](Agent& found) { return drive_agent(found, velocity, state_->now); });
}

WorldResult<std::size_t> World::send(const Selection& agents, Vec3 goal,
                                     const GoalOptions& options) {
    if (!state_) return WorldError::unusable;
    if (!is_finite(goal) || !is_valid_distance(options.stopping_distance))
        return WorldError::bad_number;
    if (!options.partial && !std::holds_alternative<AgentId>(agents) &&
        !is_on_any_mesh(*state_, goal))
        return WorldError::off_mesh;
    return command_selected(state_.get(), agents,
                            [&](Agent& agent) { return send_agent(agent, goal, options); });
}

WorldResult<std::size_t> World::follow(const Selection& agents, AgentId leader,
                                       double stopping_distance) {
    if (!state_) return WorldError::unusable;
    if (!is_valid_distance(stopping_distance)) return WorldError::bad_number;
    const Agent* const found = state_->agents.find(leader);
    if (found == nullptr) return WorldError::stale_handle;
    return command_selected(state_.get(), agents, [&](Agent& agent) {
        return follow_agent(agent, *found, stopping_distance);
    });
}

WorldResult<std::size_t> World::approach(const Selection& agents, ObstacleId obstacle,
                                         double stopping_distance) {
    if (!state_) return WorldError::unusable;
    if (!is_valid_distance(stopping_distance)) return WorldError::bad_number;
    if (state_->profile_states.first().obstacles.find(obstacle) == nullptr)
        return WorldError::stale_handle;
    return command_selected(state_.get(), agents, [&](Agent& agent) {
        return approach_obstacle(agent, obstacle, stopping_distance);
    });
}

WorldResult<std::size_t> World::send_group(std::span<const AgentId> agents, Vec3 goal,
                                           const GroupOptions& options) {
    return try_change(state_.get(), [&]() -> WorldResult<std::size_t> {
        if (is_finite(goal) && !options.partial && !is_on_any_mesh(*state_, goal))
            return WorldError::off_mesh;
        return send_agents_together(*state_, agents, goal, options);
    });
}

WorldResult<std::size_t> World::stop(const Selection& agents) {
    return command_selected(state_.get(), agents,
                            [](Agent& agent) { return stop_agent(agent, Activity::idle); });
}

WorldResult<std::size_t> World::hold(const Selection& agents) {
    return command_selected(state_.get(), agents,
                            [](Agent& agent) { return stop_agent(agent, Activity::holding); });
}

WorldResult<std::size_t> World::remove(const Selection& agents) {
    return apply_to_selected(state_.get(), agents,
                             [&](const Agent& agent) { remove_agent(*state_, agent); });
}

WorldResult<std::size_t> World::pause(const Selection& agents) {
    return command_selected(state_.get(), agents, [&](Agent& agent) {
        if (agent.is_driven()) return WorldError::unreachable;
        set_paused(agent, true, state_->now);
        return WorldError::no_error;
    });
}

WorldResult<std::size_t> World::resume(const Selection& agents) {
    return apply_to_selected(state_.get(), agents,
                             [&](Agent& agent) { set_paused(agent, false, state_->now); });
}

WorldResult<std::size_t> World::change(const Selection& agents, const AgentChanges& changes) {
    if (state_ && !are_valid(changes)) return WorldError::bad_number;
    return apply_to_selected(state_.get(), agents,
                             [&](Agent& agent) { change_agent(agent, changes); });
}

WorldResult<std::size_t> World::face(const Selection& agents, Vec3 direction) {
    if (state_ && !is_moderate(direction)) return WorldError::bad_number;
    return apply_to_selected(state_.get(), agents, [&](Agent& agent) {
        agent.journey.wanted_facing = normalized(to_z_up(direction, agent.profile().grid.up).xy);
        agent.journey.is_facing_ordered = agent.journey.wanted_facing != Vec2{};
    });
}

WorldResult<std::size_t> World::set_costs(const Selection& agents,
                                          std::span<const TerrainCost> costs) {
    if (!state_) return WorldError::unusable;
    if (const WorldError error = check_costs(*state_->first_profile->marks, costs);
        error != WorldError::no_error)
        return error;
    return apply_to_selected(state_.get(), agents, [&](Agent& agent) {
        agent.filter->set_costs(agent.profile().overlay, costs);
        replan_for_new_filter(agent);
    });
}

WorldResult<std::size_t> World::set_barred_links(const Selection& agents, LinkKinds kinds) {
    return apply_to_selected(state_.get(), agents, [&](Agent& agent) {
        agent.filter->barred_links = kinds;
        replan_for_new_filter(agent);
    });
}

WorldResult<std::size_t> World::set_keys(const Selection& agents, std::span<const GateId> keys) {
    if (state_ && !are_valid(*state_->first_profile->marks, keys)) return WorldError::unknown_id;
    return apply_to_selected(state_.get(), agents, [&](Agent& agent) {
        agent.filter->set_keys(keys);
        replan_for_new_filter(agent);
    });
}

std::optional<AgentState> World::state_of(AgentId agent) const {
    const Agent* const found = state_ ? state_->agents.find(agent) : nullptr;
    return found != nullptr ? std::optional(read_state(*found)) : std::nullopt;
}

std::size_t World::agent_count() const { return state_ ? state_->agents.all().size() : 0; }

std::span<AgentState> World::states(std::span<AgentState> buffer) const {
    buffer = buffer.first(std::min(buffer.size(), agent_count()));
    for (std::size_t i = 0; i < buffer.size(); ++i) buffer[i] = read_state(state_->agents.all()[i]);
    return buffer;
}

std::optional<AgentPath> World::path_of(AgentId agent, std::span<Vec3> corners) const {
    const Agent* const found = state_ ? state_->agents.find(agent) : nullptr;
    return found != nullptr ? std::optional(read_path(*found, corners)) : std::nullopt;
}

WorldError World::provide(std::string_view name, Requirement& requirement) {
    return try_change(state_.get(),
                      [&] { return provide_requirement(*state_, name, requirement); });
}

std::optional<Decision> World::decision_of(AgentId agent) const {
    const Agent* const found = state_ ? state_->agents.find(agent) : nullptr;
    return found != nullptr ? std::optional(Decision{found->avoidance.reached_nodes,
                                                     found->avoidance.active_move.node})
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

} // namespace taut
