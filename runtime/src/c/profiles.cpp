#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

template <class Out, class Ask>
taut_error answer(const taut_profile* profile, Out* out, Ask ask,
                  taut_error otherwise = TAUT_OFF_MESH) {
    return any_null(profile, out) ? TAUT_NULL_ARGUMENT : give(ask(from_c(profile)), out, otherwise);
}

std::optional<double> if_positive(double value) {
    return value > 0 ? std::optional(value) : std::nullopt;
}

template <class List> std::optional<std::size_t> size_of(const std::optional<List>& list) {
    return list ? std::optional(list->count) : std::nullopt;
}

} // namespace

taut_error taut_profile_get_info(const taut_profile* profile, taut_profile_info* info) {
    if (any_null(profile, info)) return TAUT_NULL_ARGUMENT;
    const Profile own = from_c(profile);
    const auto [vertices, triangles, islands, nodes, core_nodes, edges, shortcuts] = own.counts();
    *info = {own.name().data(),
             own.radius(),
             own.height(),
             own.climb(),
             own.snap_distance(),
             own.area(),
             to_c(own.bounds().low),
             to_c(own.bounds().high),
             own.most_corners(),
             own.is_flat(),
             own.up() == Up::y,
             vertices,
             triangles,
             islands,
             nodes,
             core_nodes,
             edges,
             shortcuts};
    return TAUT_OK;
}

taut_error taut_island_area(const taut_profile* profile, uint32_t island, double* area) {
    return answer(
        profile, area, [&](Profile own) { return if_positive(own.area(Island{island})); },
        TAUT_UNKNOWN_ID);
}

taut_error taut_rate_of(const taut_profile* profile, uint32_t terrain, double* rate) {
    return answer(
        profile, rate, [&](Profile own) { return if_positive(own.rate_of(TerrainId{terrain})); },
        TAUT_UNKNOWN_ID);
}

taut_error taut_island_at(const taut_profile* profile, taut_vec3 point, uint32_t* island) {
    return answer(profile, island, [&](Profile own) { return own.island_at(from_c(point)); });
}

taut_error taut_region_at(const taut_profile* profile, taut_vec3 point, uint32_t* region) {
    return answer(profile, region,
                  [&](Profile own) { return std::optional(own.region_at(from_c(point))); });
}

taut_error taut_terrain_at(const taut_profile* profile, taut_vec3 point, uint32_t* terrain) {
    return answer(profile, terrain, [&](Profile own) { return own.terrain_at(from_c(point)); });
}

taut_error taut_height_at(const taut_profile* profile, taut_vec3 point, double* height) {
    return answer(profile, height, [&](Profile own) { return own.height_at(from_c(point)); });
}

taut_error taut_nearest_point(const taut_profile* profile, taut_vec3 point, double within,
                              taut_vec3* nearest) {
    return answer(profile, nearest,
                  [&](Profile own) { return own.nearest_point(from_c(point), within); });
}

taut_error taut_raycast(const taut_profile* profile, taut_vec3 from, taut_vec3 to, taut_ray* ray) {
    if (any_null(profile, ray)) return TAUT_NULL_ARGUMENT;
    const auto cast = from_c(profile).raycast(from_c(from), from_c(to));
    if (cast) *ray = {to_c(cast->end), to_c(cast->normal), cast->blocked};
    return cast ? TAUT_OK : TAUT_OFF_MESH;
}

taut_error taut_move(const taut_profile* profile, taut_vec3 from, taut_vec3 to, taut_vec3* end) {
    return answer(profile, end, [&](Profile own) { return own.move(from_c(from), from_c(to)); });
}

taut_error taut_random_point(const taut_profile* profile, uint64_t seed, uint32_t island,
                             taut_vec3* point) {
    const auto pick = [&](Profile own) {
        return island == TAUT_NONE ? own.random_point(seed)
                                   : own.random_point(seed, Island{island});
    };
    return answer(profile, point, pick, TAUT_UNKNOWN_ID);
}

taut_error taut_follow_ground(const taut_profile* profile, const taut_vec3* corners,
                              size_t corner_count, taut_vec3* points, size_t capacity,
                              size_t* count) {
    if (is_missing(corners, corner_count) || is_missing(points, capacity))
        return TAUT_NULL_ARGUMENT;
    return answer(profile, count, [&](Profile own) {
        return size_of(own.follow_ground(list_of<const Vec3>(corners, corner_count),
                                         list_of<Vec3>(points, capacity)));
    });
}

taut_error taut_regions_along(const taut_profile* profile, const taut_path* path, uint32_t* regions,
                              size_t capacity, size_t* count) {
    if (!is_whole(path) || is_missing(regions, capacity)) return TAUT_NULL_ARGUMENT;
    return answer(profile, count, [&](Profile own) {
        return size_of(own.regions_along(from_c(*path), list_of<RegionId>(regions, capacity)));
    });
}
