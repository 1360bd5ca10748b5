#include "world/commands.hpp"

#include "base/quantities.hpp"
#include "crowd/path_follower.hpp"
#include "world/placement.hpp"

namespace taut {

bool lacks_a_requirement(const ProfileState& profile_state) {
    const auto nodes = profile_state.profile->tactics.nodes;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (nodes[i].is_the_games && profile_state.requirements[i] == nullptr) return true;
    }
    return false;
}

void replan_for_new_filter(Agent& agent) {
    if (agent.is_cut_off()) agent.path.follower->must_retry = true;
    if (agent.is_en_route()) agent.path.plan_request = PlanRequest::announced;
}

bool are_valid(const AgentChanges& changes) {
    const auto is_valid = [](std::optional<double> value) {
        return is_valid_quantity(value.value_or(1));
    };
    return is_valid(changes.speed) && is_valid(changes.acceleration) && is_valid(changes.mass) &&
           is_valid(changes.turn_rate) && (changes.radius == 0 || is_valid(changes.radius));
}

void change_agent(Agent& agent, const AgentChanges& changes) {
    AgentParameters& parameters = agent.parameters;
    if (changes.mass) parameters.inverse_mass = 1 / *changes.mass;
    parameters.priority = changes.priority.value_or(parameters.priority);
    parameters.turn_rate = changes.turn_rate.value_or(parameters.turn_rate);
    if (agent.is_fixed()) return;
    const double speed = changes.speed.value_or(parameters.max_speed);
    // Its intent holds until the next decision, so it is scaled to take effect at once.
    agent.avoidance.intent.speed *= speed / parameters.max_speed;
    parameters.max_speed = speed;
    parameters.max_acceleration = changes.acceleration.value_or(parameters.max_acceleration);
    agent.body.radius = changes.radius.value_or(agent.body.radius);
    if (changes.driven.value_or(agent.is_driven()) != agent.is_driven())
        halt(agent, agent.is_driven() ? Activity::idle : Activity::driven);
    if (agent.has_path()) begin_leg(agent.context(), agent);
}

void set_paused(Agent& agent, bool is_paused, double now) {
    if (std::exchange(agent.journey.is_paused, is_paused) == is_paused) return;
    agent.avoidance.next_decision_at = std::min(agent.avoidance.next_decision_at, now);
    leave_queue(agent);
    if (is_paused) agent.avoidance.intent = {};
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
    agent.body.radius = agent.profile().radius;
    const double mass = options.mass.value_or(
        default_mass(options.radius.value_or(agent.body.radius), world.first_profile->radius));
    const AgentChanges settings{options.speed, options.acceleration, options.radius,
                                mass,          options.priority,     options.turn_rate};
    if (!are_valid(settings) || !is_moderate(options.facing) || (options.fixed && options.driven))
        return WorldError::bad_number;
    agent.parameters.max_speed = options.speed;
    change_agent(agent, settings);
    agent.parameters.is_fixed = options.fixed;
    agent.parameters.waits_at_links = options.waits_at_links;
    // The agent has no filter until it has a slot, but its keys already decide which doors count.
    QueryFilter& filter = *agent.profile_state->custom_filter;
    filter.set_costs(agent.profile().overlay, options.costs);
    filter.set_keys(options.keys);
    filter.barred_links = options.barred_links;
    const auto start =
        snap_position(agent.profile_state->context_for(filter), options.position, options.fixed);
    if (!start) return start.error();
    if (world.agents.full()) return WorldError::full;
    stand_at(agent, *start, options.position);
    // Adding the obstacle is the last thing that can fail, and the first that changes the world.
    if (options.fixed && agent.body.radius > 0) {
        const Vec3 centre = agent.profile().position_of(*start, options.position);
        const auto obstacle =
            world.profile_states.add_obstacle({{{&centre, 1}, agent.body.radius}});
        if (!obstacle) return obstacle.error();
        agent.parameters.fixed_obstacle = *obstacle;
    }
    if (const Vec2 facing = normalized(to_z_up(options.facing, agent.profile().grid.up).xy);
        facing != Vec2{})
        agent.body.facing = facing;
    agent.journey.target = agent.journey.stop_place = agent.body.place();
    agent.journey.target_location = *start;
    if (options.driven) agent.journey.activity.become(Activity::driven);
    // The slot's follower and filter may still hold what an earlier agent left in them.
    Agent& added = *world.agents.add(agent);
    added.path.follower = &(world.followers[added.id.slot] = {});
    added.filter = &world.filters[added.id.slot];
    added.filter->assign(filter);
    world.note_change(added);
    world.note_new_roster();
    return added.id;
}

WorldError check_costs(const MarkTable& marks, std::span<const TerrainCost> costs) {
    if (!std::ranges::all_of(costs, is_valid_rate, &TerrainCost::rate))
        return WorldError::bad_number;
    return are_valid(marks, costs) ? WorldError::no_error : WorldError::unknown_id;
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
    world.profile_states.remove_obstacle(agent.parameters.fixed_obstacle);
    const auto index = static_cast<std::size_t>(&agent - world.agents.all().data());
    world.agents.remove(agent.id);
    if (index < world.agents.all().size())
        world.proximity_grid.set(index, world.agents.all()[index]);
    world.note_new_roster();
}

} // namespace taut
