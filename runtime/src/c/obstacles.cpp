// The C API for a world's obstacles.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

taut_obstacle_options taut_obstacle_defaults() { return {{}, -1, -1, TAUT_PASS_AROUND, {}}; }

taut_error taut_world_add_obstacle(taut_world* world, const taut_obstacle_options* options,
                                   taut_id* obstacle) {
    if (any_null(world, options, obstacle)) return TAUT_NULL_ARGUMENT;
    if (has_unknown_option(options)) return TAUT_UNKNOWN_OPTION;
    if (options->pass < TAUT_PASS_AROUND || options->pass > TAUT_PASS_PUSH) return TAUT_BAD_NUMBER;
    return write_result(world->world.add_obstacle(
                            {shape_from(options->shape), static_cast<Pass>(options->pass),
                             unless_negative(options->vault_cost), unless_negative(options->mass)}),
                        obstacle);
}

taut_error taut_world_move_obstacle(taut_world* world, taut_id obstacle, const taut_shape* shape) {
    if (any_null(world, shape)) return TAUT_NULL_ARGUMENT;
    return error_of(world->world.move_obstacle(id_from<ObstacleId>(obstacle), shape_from(*shape)));
}

taut_error taut_world_remove_obstacle(taut_world* world, taut_id obstacle) {
    return world == nullptr ? TAUT_NULL_ARGUMENT
                            : error_of(world->world.remove_obstacle(id_from<ObstacleId>(obstacle)));
}

taut_error taut_world_shift_of(const taut_world* world, taut_id obstacle, taut_vec3* shift) {
    if (any_null(world, shift)) return TAUT_NULL_ARGUMENT;
    return write_result(world->world.shift_of(id_from<ObstacleId>(obstacle)), shift,
                        TAUT_STALE_HANDLE);
}

size_t taut_world_obstacle_count(const taut_world* world) {
    return world == nullptr ? 0 : world->world.obstacle_count();
}

taut_error taut_world_obstacles(const taut_world* world, taut_id* obstacles, size_t capacity,
                                size_t* count) {
    if (any_null(world, count) || is_missing(obstacles, capacity)) return TAUT_NULL_ARGUMENT;
    *count = world->world.obstacles(as_span<ObstacleId>(obstacles, capacity)).size();
    return TAUT_OK;
}

taut_error taut_world_obstacle_of(const taut_world* world, taut_id obstacle, taut_vec3* points,
                                  size_t capacity, taut_obstacle_state* state) {
    if (any_null(world, state) || is_missing(points, capacity)) return TAUT_NULL_ARGUMENT;
    const auto found =
        world->world.obstacle_of(id_from<ObstacleId>(obstacle), as_span<Vec3>(points, capacity));
    if (!found) return TAUT_STALE_HANDLE;
    *state = {.shape = {points, found->shape.points.size(), found->shape.radius},
              .point_count = found->point_count,
              .vault_cost = found->vault_cost,
              .mass = found->mass,
              .pass = static_cast<std::int32_t>(found->pass),
              .is_jammed = found->is_jammed ? 1 : 0};
    return TAUT_OK;
}
