// The C API for pathfinders, and the conversions of queries and paths that worlds use too.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

taut_error c::fault_in(const taut_query* query) {
    if (query == nullptr || is_missing(query->costs, query->cost_count) ||
        is_missing(query->keys, query->key_count) || is_missing(query->via, query->via_count))
        return TAUT_NULL_ARGUMENT;
    return has_unknown_option(query) ? TAUT_UNKNOWN_OPTION : TAUT_OK;
}

taut_error c::fault_in(const taut_path* path) {
    const bool is_whole = path != nullptr && !is_missing(path->corners, path->corner_capacity) &&
                          !is_missing(path->links, path->link_capacity);
    return is_whole ? TAUT_OK : TAUT_NULL_ARGUMENT;
}

Query c::from_c(const taut_query& query) {
    return {from_c(query.from),
            from_c(query.to),
            query.partial != 0,
            query.work_limit == 0 ? none : query.work_limit,
            as_span<const TerrainCost>(query.costs, query.cost_count),
            as_span<const GateId>(query.keys, query.key_count),
            as_span<const NodeId>(query.via, query.via_count),
            query.slack,
            link_kinds_from(query.barred_links)};
}

Path c::from_c(const taut_path& path) {
    return {.corners =
                as_span<Vec3>(path.corners, std::min(path.corner_count, path.corner_capacity)),
            .links = as_span<PathLink>(path.links, std::min(path.link_count, path.link_capacity))};
}

void c::write_path(const Path& found, taut_path& path) {
    path.corner_count = found.corner_count;
    path.link_count = found.link_count;
    path.length = found.length;
    path.cost = found.cost;
    path.status = static_cast<std::int32_t>(found.status);
    path.work = found.work;
    path.is_partial = found.is_partial;
}

const char* taut_status_name(int32_t status) {
    return status >= 0 && status <= TAUT_PATH_IN_PROGRESS ? name(static_cast<Status>(status))
                                                          : "unknown";
}

taut_error taut_pathfinder_new(const taut_profile* profile, taut_pathfinder** pathfinder) {
    if (any_null(profile, pathfinder)) return TAUT_NULL_ARGUMENT;
    Pathfinder created(from_c(profile));
    // A pathfinder that could not be allocated holds no memory.
    if (created.memory_bytes() == 0) return TAUT_OUT_OF_MEMORY;
    return create_handle(pathfinder, Arena(from_c(profile).data().allocator), std::move(created));
}

void taut_pathfinder_free(taut_pathfinder* pathfinder) { destroy_handle(pathfinder); }

taut_error taut_pathfinder_find(taut_pathfinder* pathfinder, const taut_query* query,
                                taut_path* path) {
    if (const taut_error fault = begin_work(pathfinder, query, path)) return fault;
    write_path(pathfinder->pathfinder.find(from_c(*query),
                                           as_span<Vec3>(path->corners, path->corner_capacity),
                                           as_span<PathLink>(path->links, path->link_capacity)),
               *path);
    return TAUT_OK;
}

taut_error taut_pathfinder_distance(taut_pathfinder* pathfinder, const taut_query* query,
                                    taut_path* path) {
    if (path == nullptr) return TAUT_NULL_ARGUMENT;
    if (const taut_error fault = begin_work(pathfinder, query)) return fault;
    const auto [status, length, cost, work] = pathfinder->pathfinder.distance(from_c(*query));
    write_path({status, {}, 0, length, cost, work}, *path);
    return TAUT_OK;
}

taut_error taut_pathfinder_can_reach(taut_pathfinder* pathfinder, const taut_query* query,
                                     int32_t* status) {
    if (const taut_error fault = begin_work(pathfinder, query, status)) return fault;
    *status = static_cast<std::int32_t>(pathfinder->pathfinder.can_reach(from_c(*query)));
    return TAUT_OK;
}

taut_error taut_pathfinder_can_reach_with(taut_pathfinder* pathfinder, const taut_shape* obstacle,
                                          const taut_query* query, int32_t* status) {
    if (const taut_error fault = begin_work(pathfinder, obstacle, query, status)) return fault;
    *status = static_cast<std::int32_t>(
        pathfinder->pathfinder.can_reach_with(shape_from(*obstacle), from_c(*query)));
    return TAUT_OK;
}

taut_error taut_pathfinder_begin(taut_pathfinder* pathfinder, const taut_query* query,
                                 taut_path* path) {
    if (const taut_error fault = begin_work(pathfinder, query, path)) return fault;
    pathfinder->pathfinder.begin(from_c(*query),
                                 as_span<Vec3>(path->corners, path->corner_capacity),
                                 as_span<PathLink>(path->links, path->link_capacity));
    write_path(pathfinder->pathfinder.advance(0), *path);
    return TAUT_OK;
}

taut_error taut_pathfinder_advance(taut_pathfinder* pathfinder, uint32_t budget, taut_path* path) {
    if (path == nullptr) return TAUT_NULL_ARGUMENT;
    if (const taut_error fault = begin_work(pathfinder)) return fault;
    write_path(pathfinder->pathfinder.advance(budget == 0 ? none : budget), *path);
    return TAUT_OK;
}

size_t taut_pathfinder_most_corners(const taut_pathfinder* pathfinder) {
    return pathfinder == nullptr ? 0 : pathfinder->pathfinder.most_corners();
}

taut_error taut_pathfinder_set_open(taut_pathfinder* pathfinder, uint32_t gate, int32_t open) {
    if (pathfinder == nullptr) return TAUT_NULL_ARGUMENT;
    return pathfinder->pathfinder.set_open(GateId{gate}, open != 0) ? TAUT_OK : TAUT_UNKNOWN_ID;
}

size_t taut_pathfinder_memory_bytes(const taut_pathfinder* pathfinder) {
    return pathfinder == nullptr
               ? 0
               : pathfinder->pathfinder.memory_bytes() + pathfinder->arena.bytes();
}
