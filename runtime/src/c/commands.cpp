// The C API for the orders that a game gives to its agents.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

GoalOptions goal_options_from(const taut_goal_options* options) {
    if (options == nullptr) return {};
    return {options->stopping_distance, options->partial != 0, options->pass_through != 0};
}

GroupOptions group_options_from(const taut_group_options* options) {
    if (options == nullptr) return {};
    return {as_span<const FormationPlace>(options->formation, options->place_count),
            from_c(options->facing), options->partial != 0};
}

// Gives nothing if `fields` has a bit that names no field.
std::optional<AgentChanges> agent_changes_from(const taut_agent_changes& changes) {
    if (changes.fields >= 2 * TAUT_CHANGE_DRIVEN) return std::nullopt;
    const auto has = [&](std::uint32_t field) { return (changes.fields & field) != 0; };
    AgentChanges result;
    if (has(TAUT_CHANGE_SPEED)) result.speed = changes.speed;
    if (has(TAUT_CHANGE_ACCELERATION)) result.acceleration = changes.acceleration;
    if (has(TAUT_CHANGE_RADIUS)) result.radius = changes.radius;
    if (has(TAUT_CHANGE_MASS)) result.mass = changes.mass;
    if (has(TAUT_CHANGE_PRIORITY)) result.priority = changes.priority;
    if (has(TAUT_CHANGE_TURN_RATE)) result.turn_rate = changes.turn_rate;
    if (has(TAUT_CHANGE_DRIVEN)) result.driven = changes.driven != 0;
    return result;
}

} // namespace

taut_error taut_world_send(taut_world* world, const taut_selection* who, taut_vec3 goal,
                           size_t* count) {
    return taut_world_send_with(world, who, goal, nullptr, count);
}

taut_error taut_world_send_with(taut_world* world, const taut_selection* who, taut_vec3 goal,
                                const taut_goal_options* options, size_t* count) {
    if (has_unknown_option(options)) return TAUT_UNKNOWN_OPTION;
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.send(agents, from_c(goal), goal_options_from(options)),
                            count);
    });
}

taut_error taut_world_send_group(taut_world* world, const taut_id* agents, size_t agent_count,
                                 taut_vec3 goal, const taut_group_options* options, size_t* count) {
    if (world == nullptr || is_missing(agents, agent_count) ||
        (options != nullptr && is_missing(options->formation, options->place_count)))
        return TAUT_NULL_ARGUMENT;
    if (has_unknown_option(options)) return TAUT_UNKNOWN_OPTION;
    return write_result(world->world.send_group(as_span<const AgentId>(agents, agent_count),
                                                from_c(goal), group_options_from(options)),
                        count);
}

taut_error taut_world_follow(taut_world* world, const taut_selection* who, taut_id leader,
                             double stopping_distance, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(
            world->world.follow(agents, id_from<AgentId>(leader), stopping_distance), count);
    });
}

taut_error taut_world_approach(taut_world* world, const taut_selection* who, taut_id obstacle,
                               double stopping_distance, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(
            world->world.approach(agents, id_from<ObstacleId>(obstacle), stopping_distance), count);
    });
}

taut_error taut_world_stop(taut_world* world, const taut_selection* who, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.stop(agents), count);
    });
}

taut_error taut_world_hold(taut_world* world, const taut_selection* who, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.hold(agents), count);
    });
}

taut_error taut_world_pause(taut_world* world, const taut_selection* who, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.pause(agents), count);
    });
}

taut_error taut_world_resume(taut_world* world, const taut_selection* who, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.resume(agents), count);
    });
}

taut_error taut_world_change(taut_world* world, const taut_selection* who,
                             const taut_agent_changes* changes, size_t* count) {
    if (any_null(world, who, changes)) return TAUT_NULL_ARGUMENT;
    if (has_unknown_option(changes)) return TAUT_UNKNOWN_OPTION;
    const auto cpp_changes = agent_changes_from(*changes);
    if (!cpp_changes) return TAUT_BAD_NUMBER;
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.change(agents, *cpp_changes), count);
    });
}

taut_error taut_world_face(taut_world* world, const taut_selection* who, taut_vec3 direction,
                           size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.face(agents, from_c(direction)), count);
    });
}

taut_error taut_world_remove(taut_world* world, const taut_selection* who, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.remove(agents), count);
    });
}

taut_error taut_world_set_costs(taut_world* world, const taut_selection* who,
                                const taut_terrain_cost* costs, size_t cost_count, size_t* count) {
    if (is_missing(costs, cost_count)) return TAUT_NULL_ARGUMENT;
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(
            world->world.set_costs(agents, as_span<const TerrainCost>(costs, cost_count)), count);
    });
}

taut_error taut_world_set_barred_links(taut_world* world, const taut_selection* who, uint32_t kinds,
                                       size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.set_barred_links(agents, link_kinds_from(kinds)), count);
    });
}

taut_error taut_world_set_keys(taut_world* world, const taut_selection* who, const uint32_t* keys,
                               size_t key_count, size_t* count) {
    if (is_missing(keys, key_count)) return TAUT_NULL_ARGUMENT;
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.set_keys(agents, as_span<const GateId>(keys, key_count)),
                            count);
    });
}
