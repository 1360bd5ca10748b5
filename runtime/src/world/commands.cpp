#include "world/commands.hpp"

#include "base/quantities.hpp"
#include "context/snapping.hpp"
#include "crowd/progress.hpp"

namespace taut {
namespace {

// A point on the mesh, both on the grid and in the game's coordinates.
struct SnappedPosition {
    Location location;
    Vec3 position;
};

// A fixed agent is itself an obstacle and never walks, so only walls limit where it snaps to.
WorldResult<SnappedPosition> snap_position(const QueryContext& context, Vec3 position,
                                           bool is_fixed) {
    if (!is_finite(position)) return WorldError::bad_number;
    const ProfileData& profile = context.profile;
    const auto location =
        is_fixed ? profile.snapped(position) : snap_to_own_side(context, position);
    if (!location) return WorldError::off_mesh;
    return SnappedPosition{*location, profile.position_of(*location, position)};
}

// Puts the agent at a point, and makes that its stop place.
void place_agent(Simulation& world, Agent& agent, const SnappedPosition& at) {
    agent.stop_place = to_z_up(at.position, world.first_profile->grid.up);
    agent.position = agent.stop_place.xy;
    agent.height = agent.stop_place.height;
    agent.location = at.location;
    agent.return_count = 0;
    // The next step sizes its substeps before it steers, so it must already know of this agent.
    world.max_pace = std::max(world.max_pace, pace_of(agent));
    world.is_proximity_grid_stale = true;
}

// Whether the profile's tree tests a requirement that the game has not yet provided.
bool lacks_a_requirement(const ProfileState& profile_state) {
    const auto nodes = profile_state.profile->tactics.nodes;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].is_the_games && profile_state.requirements[i] == nullptr) return true;
    }
    return false;
}

} // namespace

void start_walking(Simulation& world, Agent& agent) {
    agent.drop_path();
    agent.activity = Activity::walking;
    agent.plan_request = PlanRequest::silent;
    world.has_plan_requests = true;
}

void land_after_link(Simulation& world, Agent& agent, Location landing) {
    place_agent(world, agent, {landing, agent.profile().position_of(landing)});
    start_walking(world, agent);
}

void replan_for_new_filter(Simulation& world, Agent& agent) {
    if (agent.activity == Activity::blocked) agent.follower->must_retry = true;
    if (!agent.is_en_route()) return;
    agent.plan_request = PlanRequest::announced;
    world.has_plan_requests = true;
}

WorldResult<AgentId> create_agent(Simulation& world, const AgentOptions& options) {
    Agent agent;
    agent.profile_state = options.profile ? world.profile_states.find(*options.profile)
                                          : &world.profile_states.first();
    if (agent.profile_state == nullptr || !are_valid(*world.first_profile->marks, options.keys))
        return WorldError::unknown_id;
    if (const WorldError error = check_costs(*world.first_profile->marks, options.costs);
        error != WorldError::no_error)
        return error;
    if (!options.fixed && lacks_a_requirement(*agent.profile_state))
        return WorldError::no_requirement;
    agent.radius = options.radius.value_or(agent.profile().radius);
    const double mass =
        options.mass.value_or(default_mass(agent.radius, world.first_profile->radius));
    if (!is_valid_quantity(options.speed) || !is_valid_quantity(options.acceleration) ||
        !is_valid_quantity(mass) || !(agent.radius == 0 || is_valid_quantity(agent.radius))) {
        return WorldError::bad_number;
    }
    // The agent has no filter until it has a slot, but its keys already decide which doors count.
    QueryFilter& filter = *agent.profile_state->custom_filter;
    filter.set_costs(agent.profile().overlay, options.costs);
    filter.set_keys(options.keys);
    const auto start =
        snap_position(agent.profile_state->context_for(filter), options.position, options.fixed);
    if (!start) return start.error();
    if (world.agents.full()) return WorldError::full;
    // Adding the obstacle is the last thing that can fail, and the first that changes the world.
    if (options.fixed && agent.radius > 0) {
        const auto obstacle =
            world.profile_states.add_obstacle({{{&start->position, 1}, agent.radius}});
        if (!obstacle) return obstacle.error();
        agent.fixed_obstacle = *obstacle;
    }
    agent.max_speed = options.speed;
    agent.waits_at_links = options.waits_at_links;
    agent.max_acceleration = options.acceleration;
    agent.inverse_mass = options.fixed ? 0 : 1 / mass;
    place_agent(world, agent, *start);
    agent.target = agent.stop_place;
    // The slot's follower and filter may still hold what an earlier agent left in them.
    Agent& added = *world.agents.add(agent);
    added.follower = &(world.followers[added.id.slot] = {});
    added.filter = &world.filters[added.id.slot];
    added.filter->set_costs(added.profile().overlay, options.costs);
    added.filter->avoided_obstacle_kinds = 0;
    added.filter->set_keys(options.keys);
    return added.id;
}

WorldError check_costs(const MarkTable& marks, std::span<const TerrainCost> costs) {
    if (!std::ranges::all_of(costs, is_valid_rate, &TerrainCost::rate))
        return WorldError::bad_number;
    return are_valid(marks, costs) ? WorldError::no_error : WorldError::unknown_id;
}

WorldError teleport_agent(Simulation& world, Agent& agent, Vec3 position, Vec3 velocity) {
    // This is the upper limit of `is_valid_quantity`. The test is negated so as to refuse NaN too.
    constexpr double max_teleport_speed = 1e12;
    if (!(length(velocity) <= max_teleport_speed)) return WorldError::bad_number;
    const auto destination = snap_position(agent.context(), position, agent.is_fixed());
    if (!destination) return destination.error();
    // A fixed agent takes its obstacle with it.
    if (const Obstacle* const footprint =
            world.profile_states.first().obstacles.find(agent.fixed_obstacle)) {
        const Shape shape{{&destination->position, 1},
                          footprint->thickness * world.first_profile->grid.step};
        if (const WorldError error =
                world.profile_states.move_obstacle(agent.fixed_obstacle, shape);
            error != WorldError::no_error)
            return error;
    }
    agent.velocity = agent.is_fixed() ? Vec2{} : to_z_up(velocity, world.first_profile->grid.up).xy;
    place_agent(world, agent, *destination);
    if (agent.activity == Activity::vaulting) {
        // The game is carrying the agent over the obstacle, so the vault must go on.
        agent.plan_request = PlanRequest::silent;
        world.has_plan_requests = true;
    } else if (agent.is_en_route() || agent.activity == Activity::blocked ||
               agent.activity == Activity::at_link) {
        start_walking(world, agent);
    } else {
        halt(agent);
    }
    return WorldError::no_error;
}

WorldError send_agent(Simulation& world, Agent& agent, Location goal) {
    const ProfileData& profile = agent.profile();
    const auto link_components = profile.overlay.link_components;
    if (agent.is_fixed() || link_components[profile.island_of(goal)] !=
                                link_components[profile.island_of(agent.location)]) {
        return WorldError::unreachable;
    }
    // Games often send an agent at every frame. So the same target again is ignored, unless the
    // agent had reached it and has since been moved away.
    const Place target = profile.grid.on_level(place_of(profile.mesh, goal));
    const bool is_displaced =
        agent.activity == Activity::arrived && !agent.is_gathered &&
        distance(agent.current_place(), target) >
            agent.length_scale() + profile.mesh.detail_mesh.climb * profile.grid.step;
    if (agent.activity != Activity::idle && target == agent.target && !is_displaced)
        return WorldError::no_error;
    // An agent that is under way keeps its old path until the new one is ready, so it follows a
    // moving target without a pause. Its record of progress allows for how far the target moved.
    if (!agent.is_en_route() || !agent.has_path) start_walking(world, agent);
    agent.min_remaining_distance += distance(agent.target, target);
    agent.target = target;
    agent.plan_request = PlanRequest::silent;
    agent.return_count = 0;
    agent.is_gathered = false;
    world.has_plan_requests = true;
    return WorldError::no_error;
}

WorldError provide_requirement(Simulation& world, std::string_view name, Requirement& requirement) {
    WorldError error = WorldError::unknown_id;
    for (ProfileState& profile_state : world.profile_states.all()) {
        const auto nodes = profile_state.profile->tactics.nodes;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (!nodes[i].is_the_games || !is_same_name(nodes[i].what, name)) continue;
            profile_state.requirements[i] = &requirement;
            error = WorldError::no_error;
        }
    }
    return error;
}

void remove_agent(Simulation& world, const Agent& agent) {
    // Unless the agent is fixed, the id names no obstacle, and this does nothing.
    world.profile_states.remove_obstacle(agent.fixed_obstacle);
    world.agents.remove(agent.id);
    world.is_proximity_grid_stale = true;
}

} // namespace taut
