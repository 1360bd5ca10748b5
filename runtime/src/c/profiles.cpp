// The C API for a profile's properties, and for its queries that need no search.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

// Checks the pointers, calls `query(profile)` and writes the optional that it returns to `*out`.
template <class Out, class ProfileQuery>
taut_error query_profile(const taut_profile* profile, Out* out, ProfileQuery query,
                         taut_error error_if_empty = TAUT_OFF_MESH) {
    return any_null(profile, out) ? TAUT_NULL_ARGUMENT
                                  : write_result(query(from_c(profile)), out, error_if_empty);
}

// The C++ calls return 0 for an unknown id, which C reports as an error.
std::optional<double> if_positive(double value) {
    return value > 0 ? std::optional(value) : std::nullopt;
}

// The full count of a `Polyline` or a `RegionList`, whether or not it all fitted its buffer.
template <class List> std::optional<std::size_t> full_count_of(const std::optional<List>& list) {
    return list ? std::optional(list->count) : std::nullopt;
}

} // namespace

taut_error taut_profile_get_info(const taut_profile* profile, taut_profile_info* info) {
    if (any_null(profile, info)) return TAUT_NULL_ARGUMENT;
    const Profile cpp_profile = from_c(profile);
    const auto [vertices, triangles, islands, nodes, core_nodes, edges, shortcuts, props] =
        cpp_profile.counts();
    *info = {cpp_profile.name().data(),
             cpp_profile.radius(),
             cpp_profile.height(),
             cpp_profile.climb(),
             cpp_profile.snap_distance(),
             cpp_profile.area(),
             to_c(cpp_profile.bounds().low),
             to_c(cpp_profile.bounds().high),
             cpp_profile.most_corners(),
             cpp_profile.is_flat(),
             cpp_profile.up() == Up::y,
             vertices,
             triangles,
             islands,
             nodes,
             core_nodes,
             edges,
             shortcuts,
             props};
    return TAUT_OK;
}

taut_error taut_island_area(const taut_profile* profile, uint32_t island, double* area) {
    return query_profile(
        profile, area,
        [&](Profile cpp_profile) { return if_positive(cpp_profile.area(Island{island})); },
        TAUT_UNKNOWN_ID);
}

taut_error taut_rate_of(const taut_profile* profile, uint32_t terrain, double* rate) {
    return query_profile(
        profile, rate,
        [&](Profile cpp_profile) { return if_positive(cpp_profile.rate_of(TerrainId{terrain})); },
        TAUT_UNKNOWN_ID);
}

taut_error taut_island_at(const taut_profile* profile, taut_vec3 point, uint32_t* island) {
    return query_profile(profile, island,
                         [&](Profile cpp_profile) { return cpp_profile.island_at(from_c(point)); });
}

taut_error taut_region_at(const taut_profile* profile, taut_vec3 point, uint32_t* region) {
    return query_profile(profile, region, [&](Profile cpp_profile) {
        return std::optional(cpp_profile.region_at(from_c(point)));
    });
}

taut_error taut_terrain_at(const taut_profile* profile, taut_vec3 point, uint32_t* terrain) {
    return query_profile(profile, terrain, [&](Profile cpp_profile) {
        return cpp_profile.terrain_at(from_c(point));
    });
}

taut_error taut_height_at(const taut_profile* profile, taut_vec3 point, double* height) {
    return query_profile(profile, height,
                         [&](Profile cpp_profile) { return cpp_profile.height_at(from_c(point)); });
}

taut_error taut_nearest_point(const taut_profile* profile, taut_vec3 point, double within,
                              taut_vec3* nearest) {
    return query_profile(profile, nearest, [&](Profile cpp_profile) {
        return cpp_profile.nearest_point(from_c(point), within);
    });
}

taut_error taut_raycast(const taut_profile* profile, taut_vec3 from, taut_vec3 to, taut_ray* ray) {
    if (any_null(profile, ray)) return TAUT_NULL_ARGUMENT;
    const auto cast = from_c(profile).raycast(from_c(from), from_c(to));
    if (cast) *ray = {to_c(cast->end), to_c(cast->normal), cast->blocked};
    return cast ? TAUT_OK : TAUT_OFF_MESH;
}

taut_error taut_move(const taut_profile* profile, taut_vec3 from, taut_vec3 to, taut_vec3* end) {
    return query_profile(profile, end, [&](Profile cpp_profile) {
        return cpp_profile.move(from_c(from), from_c(to));
    });
}

taut_error taut_random_point(const taut_profile* profile, uint64_t seed, uint32_t island,
                             taut_vec3* point) {
    const auto pick = [&](Profile cpp_profile) {
        return island == TAUT_NONE ? cpp_profile.random_point(seed)
                                   : cpp_profile.random_point(seed, Island{island});
    };
    return query_profile(profile, point, pick, TAUT_UNKNOWN_ID);
}

taut_error taut_follow_ground(const taut_profile* profile, const taut_vec3* corners,
                              size_t corner_count, taut_vec3* points, size_t capacity,
                              size_t* count) {
    if (is_missing(corners, corner_count) || is_missing(points, capacity))
        return TAUT_NULL_ARGUMENT;
    return query_profile(profile, count, [&](Profile cpp_profile) {
        return full_count_of(cpp_profile.follow_ground(as_span<const Vec3>(corners, corner_count),
                                                       as_span<Vec3>(points, capacity)));
    });
}

taut_error taut_length_along_ground(const taut_profile* profile, const taut_path* path,
                                    double* length) {
    if (const taut_error fault = fault_in(path)) return fault;
    return query_profile(profile, length, [&](Profile cpp_profile) {
        return cpp_profile.length_along_ground(from_c(*path));
    });
}

taut_error taut_regions_along(const taut_profile* profile, const taut_path* path, uint32_t* regions,
                              size_t capacity, size_t* count) {
    if (const taut_error fault = fault_in(path)) return fault;
    if (is_missing(regions, capacity)) return TAUT_NULL_ARGUMENT;
    return query_profile(profile, count, [&](Profile cpp_profile) {
        return full_count_of(
            cpp_profile.regions_along(from_c(*path), as_span<RegionId>(regions, capacity)));
    });
}
