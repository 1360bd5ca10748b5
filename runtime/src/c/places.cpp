// The C API for a pathfinder's other questions: rays, walls, many goals and points to go to.

#include "c/bridge.hpp"

#include <cstring>

using namespace taut;
using namespace taut::c;

namespace {

Filter filter_from(const taut_filter* filter) {
    if (filter == nullptr) return {};
    return {as_span<const TerrainCost>(filter->costs, filter->cost_count),
            as_span<const GateId>(filter->keys, filter->key_count),
            link_kinds_from(filter->barred_links)};
}

Reach reach_from(const taut_reach& reach) {
    return {from_c(reach.from), reach.within, filter_from(&reach.filter)};
}

taut_error error_from(Status status) {
    switch (status) {
    case Status::found: return TAUT_OK;
    case Status::unreachable: return TAUT_UNREACHABLE;
    case Status::off_mesh: return TAUT_OFF_MESH;
    case Status::out_of_work: return TAUT_FULL;
    case Status::out_of_memory: return TAUT_OUT_OF_MEMORY;
    default: return TAUT_BAD_NUMBER;
    }
}

} // namespace

taut_error c::fault_in(const taut_filter* filter) {
    if (filter != nullptr && (is_missing(filter->costs, filter->cost_count) ||
                              is_missing(filter->keys, filter->key_count)))
        return TAUT_NULL_ARGUMENT;
    return has_unknown_option(filter) ? TAUT_UNKNOWN_OPTION : TAUT_OK;
}

taut_error c::fault_in(const taut_reach* reach) {
    return reach == nullptr ? TAUT_NULL_ARGUMENT : fault_in(&reach->filter);
}

taut_error taut_pathfinder_raycast(taut_pathfinder* pathfinder, taut_vec3 from, taut_vec3 to,
                                   const taut_filter* filter, taut_ray* ray) {
    if (const taut_error fault = begin_work(pathfinder, filter, ray)) return fault;
    const auto result =
        pathfinder->pathfinder.raycast(from_c(from), from_c(to), filter_from(filter));
    if (result) *ray = {to_c(result->end), to_c(result->normal), result->blocked};
    return error_from(result.error());
}

taut_error taut_pathfinder_move(taut_pathfinder* pathfinder, taut_vec3 from, taut_vec3 to,
                                const taut_filter* filter, taut_vec3* end) {
    if (const taut_error fault = begin_work(pathfinder, filter, end)) return fault;
    const auto result = pathfinder->pathfinder.move(from_c(from), from_c(to), filter_from(filter));
    return write_result<Vec3>(result, end, error_from(result.error()));
}

taut_error taut_pathfinder_nearest_wall(taut_pathfinder* pathfinder, taut_vec3 point, double within,
                                        const taut_filter* filter, taut_wall* wall) {
    if (const taut_error fault = begin_work(pathfinder, filter, wall)) return fault;
    const auto result =
        pathfinder->pathfinder.nearest_wall(from_c(point), within, filter_from(filter));
    if (result) *wall = {to_c(result->position), to_c(result->normal), result->distance};
    return error_from(result.error());
}

taut_error taut_pathfinder_distances(taut_pathfinder* pathfinder, const taut_reach* reach,
                                     const taut_vec3* goals, size_t goal_count,
                                     taut_distance* distances) {
    if (const taut_error fault = begin_work(pathfinder, reach)) return fault;
    if (is_missing(goals, goal_count) || is_missing(distances, goal_count))
        return TAUT_NULL_ARGUMENT;
    // The results are written in the C++ layout, which differs only in the width of the status.
    const auto results = as_span<Distance>(distances, goal_count);
    const Status status = pathfinder->pathfinder.distances(
        reach_from(*reach), as_span<const Vec3>(goals, goal_count), results);
    for (std::size_t i = 0; status == Status::found && i < goal_count; ++i) {
        Distance result;
        std::memcpy(&result, &results[i], sizeof result);
        const taut_distance converted{static_cast<std::int32_t>(result.status), result.length,
                                      result.cost, result.work};
        std::memcpy(&distances[i], &converted, sizeof converted);
    }
    return error_from(status);
}

taut_error taut_pathfinder_nearest(taut_pathfinder* pathfinder, const taut_reach* reach,
                                   const taut_vec3* goals, size_t goal_count,
                                   taut_nearest_goal* nearest) {
    if (const taut_error fault = begin_work(pathfinder, reach, nearest)) return fault;
    if (is_missing(goals, goal_count)) return TAUT_NULL_ARGUMENT;
    const auto result =
        pathfinder->pathfinder.nearest(reach_from(*reach), as_span<const Vec3>(goals, goal_count));
    if (result) *nearest = {result->index, result->length, result->cost};
    return error_from(result.error());
}

taut_error taut_pathfinder_random_point(taut_pathfinder* pathfinder, const taut_reach* reach,
                                        uint64_t seed, taut_vec3* point) {
    if (const taut_error fault = begin_work(pathfinder, reach, point)) return fault;
    const auto result = pathfinder->pathfinder.random_point(reach_from(*reach), seed);
    return write_result<Vec3>(result, point, error_from(result.error()));
}

taut_error taut_pathfinder_point_away_from(taut_pathfinder* pathfinder, const taut_reach* reach,
                                           taut_vec3 threat, taut_vec3* point) {
    if (const taut_error fault = begin_work(pathfinder, reach, point)) return fault;
    const auto result = pathfinder->pathfinder.point_away_from(reach_from(*reach), from_c(threat));
    return write_result<Vec3>(result, point, error_from(result.error()));
}
