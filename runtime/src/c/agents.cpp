// The C API for adding, placing, reading and finding agents. Their orders are in commands.cpp.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

AgentOptions agent_options_from(const taut_agent_options& options) {
    return {.position = from_c(options.position),
            .speed = options.speed,
            .acceleration = options.acceleration,
            .radius = unless_negative(options.radius),
            .mass = unless_negative(options.mass),
            .fixed = options.fixed != 0,
            .profile =
                options.profile == nullptr ? std::nullopt : std::optional(from_c(options.profile)),
            .costs = as_span<const TerrainCost>(options.costs, options.cost_count),
            .keys = as_span<const GateId>(options.keys, options.key_count),
            .waits_at_links = options.waits_at_links != 0,
            .driven = options.driven != 0,
            .priority = options.priority,
            .facing = from_c(options.facing),
            // An initialiser that does not mention the turn rate leaves it 0, and must still work.
            .turn_rate = options.turn_rate == 0 ? AgentOptions{}.turn_rate : options.turn_rate,
            .barred_links = link_kinds_from(options.barred_links)};
}

taut_agent_state agent_state_to_c(const AgentState& state) {
    return {.position = to_c(state.position),
            .velocity = to_c(state.velocity),
            .radius = state.radius,
            .activity = static_cast<std::int32_t>(state.activity),
            .region = to_c(state.region),
            .id = to_c(state.id),
            .desired_velocity = to_c(state.desired_velocity),
            .facing = to_c(state.facing),
            .is_paused = state.is_paused ? 1 : 0};
}

} // namespace

const char* taut_activity_name(int32_t activity) {
    const bool is_known = activity >= TAUT_AGENT_IDLE && activity <= TAUT_AGENT_DRIVEN;
    return is_known ? name(static_cast<Activity>(activity)) : "unknown";
}

taut_agent_options taut_agent_defaults() {
    const AgentOptions defaults;
    taut_agent_options options{};
    options.speed = defaults.speed;
    options.acceleration = defaults.acceleration;
    options.radius = -1;
    options.mass = -1;
    options.turn_rate = defaults.turn_rate;
    return options;
}

taut_error taut_world_add_agent(taut_world* world, const taut_agent_options* options,
                                taut_id* agent) {
    if (any_null(world, options, agent) || is_missing(options->costs, options->cost_count) ||
        is_missing(options->keys, options->key_count))
        return TAUT_NULL_ARGUMENT;
    if (has_unknown_option(options)) return TAUT_UNKNOWN_OPTION;
    return write_result(world->world.add_agent(agent_options_from(*options)), agent);
}

taut_error taut_world_teleport(taut_world* world, taut_id agent, taut_vec3 position,
                               taut_vec3 velocity) {
    if (world == nullptr) return TAUT_NULL_ARGUMENT;
    return error_of(
        world->world.teleport(id_from<AgentId>(agent), from_c(position), from_c(velocity)));
}

taut_error taut_world_set_position(taut_world* world, taut_id agent, taut_vec3 position,
                                   const taut_vec3* velocity) {
    if (world == nullptr) return TAUT_NULL_ARGUMENT;
    return error_of(world->world.set_position(
        id_from<AgentId>(agent), from_c(position),
        velocity == nullptr ? std::nullopt : std::optional(from_c(*velocity))));
}

taut_error taut_world_drive(taut_world* world, taut_id agent, taut_vec3 velocity) {
    if (world == nullptr) return TAUT_NULL_ARGUMENT;
    return error_of(world->world.drive(id_from<AgentId>(agent), from_c(velocity)));
}

taut_error taut_world_state_of(const taut_world* world, taut_id agent, taut_agent_state* state) {
    if (any_null(world, state)) return TAUT_NULL_ARGUMENT;
    const auto found = world->world.state_of(id_from<AgentId>(agent));
    if (found) *state = agent_state_to_c(*found);
    return found ? TAUT_OK : TAUT_STALE_HANDLE;
}

size_t taut_world_agent_count(const taut_world* world) {
    return world == nullptr ? 0 : world->world.agent_count();
}

taut_error taut_world_states(taut_world* world, taut_agent_state* states, size_t capacity,
                             size_t* count) {
    if (any_null(world, count) || is_missing(states, capacity)) return TAUT_NULL_ARGUMENT;
    const auto found =
        world->world.states(world->states.first(std::min(capacity, world->states.size())));
    std::ranges::transform(found, states, agent_state_to_c);
    *count = found.size();
    return TAUT_OK;
}

taut_error taut_world_path_of(const taut_world* world, taut_id agent, taut_vec3* corners,
                              size_t capacity, taut_agent_path* path) {
    if (any_null(world, path) || is_missing(corners, capacity)) return TAUT_NULL_ARGUMENT;
    const auto found =
        world->world.path_of(id_from<AgentId>(agent), as_span<Vec3>(corners, capacity));
    if (!found) return TAUT_STALE_HANDLE;
    *path = {.goal = to_c(found->goal.value_or(Vec3{})),
             .distance_left = found->distance_left,
             .corner_count = found->corners.size(),
             .leader = to_c(found->leader.value_or(AgentId{})),
             .next_link = found->next_link ? to_c(*found->next_link) : TAUT_NONE,
             .has_goal = found->goal ? 1 : 0,
             .is_partial = found->is_partial ? 1 : 0};
    return TAUT_OK;
}

taut_error taut_world_agent_at(taut_world* world, taut_vec3 point, taut_id* agent) {
    return any_null(world, agent)
               ? TAUT_NULL_ARGUMENT
               : write_result(world->world.agent_at(from_c(point)), agent, TAUT_NOT_FOUND);
}

taut_error taut_world_nearest_agents(taut_world* world, taut_vec3 point, taut_id* agents,
                                     size_t capacity, size_t* count) {
    if (any_null(world, count) || is_missing(agents, capacity)) return TAUT_NULL_ARGUMENT;
    *count = world->world.nearest_agents(from_c(point), as_span<AgentId>(agents, capacity)).size();
    return TAUT_OK;
}

taut_error taut_world_find_agents(taut_world* world, const taut_selection* who, taut_id* agents,
                                  size_t capacity, size_t* count) {
    if (count == nullptr || is_missing(agents, capacity)) return TAUT_NULL_ARGUMENT;
    return with_selection(world, who, [&](const Selection& selection) {
        const auto found = world->world.find_agents(selection, as_span<AgentId>(agents, capacity));
        if (found) *count = found->count;
        return error_of(found.error());
    });
}
