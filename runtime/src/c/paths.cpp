#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

static_assert(TAUT_PATH_BAD_QUERY == static_cast<int>(Status::bad_query));

bool c::is_whole(const taut_query* query) {
    return query != nullptr && !is_missing(query->costs, query->cost_count) &&
           !is_missing(query->keys, query->key_count) && !is_missing(query->via, query->via_count);
}

bool c::is_whole(const taut_path* path) {
    return path != nullptr && !is_missing(path->corners, path->corner_capacity) &&
           !is_missing(path->links, path->link_capacity);
}

Query c::from_c(const taut_query& query) {
    return {from_c(query.from),
            from_c(query.to),
            query.partial != 0,
            query.work_limit == 0 ? none : query.work_limit,
            list_of<const TerrainCost>(query.costs, query.cost_count),
            list_of<const GateId>(query.keys, query.key_count),
            list_of<const NodeId>(query.via, query.via_count)};
}

Path c::from_c(const taut_path& path) {
    return {.corners =
                list_of<Vec3>(path.corners, std::min(path.corner_count, path.corner_capacity)),
            .links = list_of<PathLink>(path.links, std::min(path.link_count, path.link_capacity))};
}

void c::write(const Path& found, taut_path& path) {
    path.corner_count = found.corner_count;
    path.link_count = found.link_count;
    path.length = found.length;
    path.cost = found.cost;
    path.status = static_cast<std::int32_t>(found.status);
    path.work = found.work;
}

const char* taut_status_name(int32_t status) {
    return status >= 0 && status <= TAUT_PATH_BAD_QUERY ? name(static_cast<Status>(status))
                                                        : "unknown";
}

taut_error taut_pathfinder_new(const taut_profile* profile, taut_pathfinder** pathfinder) {
    if (any_null(profile, pathfinder)) return TAUT_NULL_ARGUMENT;
    Pathfinder fresh(from_c(profile));
    if (fresh.memory_bytes() == 0) return TAUT_OUT_OF_MEMORY;
    return make(pathfinder, Arena(from_c(profile).data().allocator), std::move(fresh));
}

void taut_pathfinder_free(taut_pathfinder* pathfinder) { destroy(pathfinder); }

taut_error taut_pathfinder_find(taut_pathfinder* pathfinder, const taut_query* query,
                                taut_path* path) {
    if (pathfinder == nullptr || !is_whole(query) || !is_whole(path)) return TAUT_NULL_ARGUMENT;
    write(pathfinder->pathfinder.find(from_c(*query),
                                      list_of<Vec3>(path->corners, path->corner_capacity),
                                      list_of<PathLink>(path->links, path->link_capacity)),
          *path);
    return TAUT_OK;
}

taut_error taut_pathfinder_distance(taut_pathfinder* pathfinder, const taut_query* query,
                                    taut_path* path) {
    if (any_null(pathfinder, path) || !is_whole(query)) return TAUT_NULL_ARGUMENT;
    const auto [status, length, cost, work] = pathfinder->pathfinder.distance(from_c(*query));
    write({status, {}, 0, length, cost, work}, *path);
    return TAUT_OK;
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
