// Implements taut/builder.h. Each function converts its arguments, and calls the C++ one.

#include "taut/builder.h"

#include "runtime/internal/c_api.hpp"
#include "taut/builder.hpp"

// NOLINTBEGIN(readability-identifier-naming): C's names.
struct taut_builder {
    taut::Builder builder;
};

struct taut_build {
    taut::Build build;
};

struct taut_built {
    std::vector<std::byte> file;
    std::vector<std::string> warnings{};
    std::size_t tiles_built = 0;
};
// NOLINTEND(readability-identifier-naming)

namespace taut::c {
namespace {

thread_local std::string last_message;

// A pointer that is needed may be deep within an argument, so a null one is reported by throwing.
struct NullArgument {};
struct UnknownOption {};

template <class T> T& needed(T* pointer) {
    if (pointer == nullptr) throw NullArgument();
    if constexpr (requires { pointer->reserved; }) {
        if (has_unknown_option(pointer)) throw UnknownOption();
    }
    return *pointer;
}

template <class T> std::span<const T> items_of(const T* list, std::size_t count) {
    if (is_missing(list, count)) throw NullArgument();
    return {list, count};
}

// `call` returns a `BuildStatus`.
template <class Call> taut_error error_from(Call call) {
    constexpr std::array<taut_error, 5> codes{TAUT_OK, TAUT_BAD_INPUT, TAUT_CANCELLED,
                                              TAUT_OUT_OF_MEMORY, TAUT_INTERNAL};
    static_assert(static_cast<std::size_t>(BuildError::internal) + 1 == codes.size());
    reset_vector_state();
    try {
        BuildStatus status = call();
        if (!status) last_message = std::move(status.message);
        return codes[static_cast<std::size_t>(status.error)];
    } catch (const NullArgument&) {
        return TAUT_NULL_ARGUMENT;
    } catch (const UnknownOption&) {
        return TAUT_UNKNOWN_OPTION;
    } catch (const std::exception&) {
        // The C++ calls never throw, so this is a conversion that asked for too much memory.
        return TAUT_OUT_OF_MEMORY;
    }
}

// The overloads of `converted` make the C++ form of each C struct.
std::string converted(const char* text) { return text == nullptr ? "" : text; }
maps::Position converted(const taut_vec3& point) { return {point.x, point.y, point.z}; }
maps::Line converted(const taut_line& line);
maps::Polygon converted(const taut_polygon& polygon);
maps::Obstacle converted(const taut_shapes& shapes);
maps::RegionMark converted(const taut_region_mark& region);
maps::DoorMark converted(const taut_door_mark& door);
maps::LinkMark converted(const taut_link_mark& link);
maps::NodeMark converted(const taut_node_mark& node);

template <class T> auto converted(const T* list, std::size_t count) {
    std::vector<decltype(converted(*list))> result;
    for (const T& item : items_of(list, count)) result.push_back(converted(needed(&item)));
    return result;
}

maps::Line converted(const taut_line& line) { return converted(line.points, line.point_count); }

maps::Polygon converted(const taut_polygon& polygon) {
    return converted(polygon.rings, polygon.ring_count);
}

maps::Obstacle converted(const taut_shapes& shapes) {
    return {converted(shapes.polygons, shapes.polygon_count),
            converted(shapes.lines, shapes.line_count), shapes.thickness};
}

maps::RegionMark converted(const taut_region_mark& region) {
    return {"", converted(region.name), converted(region.terrain),
            converted(region.polygons, region.polygon_count)};
}

maps::DoorMark converted(const taut_door_mark& door) {
    return {"", converted(door.name), converted(door.shapes), door.starts_closed == 0};
}

maps::LinkMark converted(const taut_link_mark& link) {
    return {.name = converted(link.name),
            .from = converted(link.from),
            .to = converted(link.to),
            .cost = link.has_cost != 0 ? std::optional(link.cost) : std::nullopt,
            .one_way = link.one_way != 0,
            .open = link.starts_closed == 0,
            .profiles = converted(link.profiles, link.profile_count)};
}

maps::NodeMark converted(const taut_node_mark& node) {
    return {"", converted(node.name), converted(node.at), node.required != 0,
            converted(node.profiles, node.profile_count)};
}

// Returns `work(job_system)`, where that is null if `jobs` is.
template <class Work> auto with_jobs(const taut_job_system* jobs, Work work) {
    if (jobs == nullptr) return work(nullptr);
    if (jobs->run == nullptr) throw NullArgument();
    JobSystemAdapter adapter(*jobs);
    return work(&adapter);
}

} // namespace
} // namespace taut::c

using namespace taut;
using namespace taut::c;

const char* taut_builder_message() { return last_message.c_str(); }

taut_error taut_builder_new(const char* settings, taut_builder** builder) {
    return error_from([&] {
        taut_builder*& result = needed(builder);
        Builder made(converted(settings));
        BuildStatus status = made.status();
        if (status) result = new taut_builder{std::move(made)};
        return status;
    });
}

void taut_builder_free(taut_builder* builder) { delete builder; }

taut_error taut_builder_put_triangles(taut_builder* builder, uint64_t id,
                                      const taut_triangle_mesh* mesh, const double* transform) {
    return error_from([&] {
        const taut_triangle_mesh& given = needed(mesh);
        const std::string label = converted(given.label);
        Transform placement;
        for (std::size_t i = 0; transform != nullptr && i < 12; ++i)
            placement.rows[i / 4][i % 4] = transform[i];
        return needed(builder).builder.put_triangles(
            id,
            TriangleMesh{items_of(given.vertices, 3 * given.vertex_count),
                         items_of(given.indices, 3 * given.triangle_count), label,
                         given.is_two_sided != 0},
            placement);
    });
}

taut_error taut_builder_put_flat_level(taut_builder* builder, uint64_t id,
                                       const taut_flat_level* level) {
    return error_from([&] {
        const taut_flat_level& given = needed(level);
        return needed(builder).builder.put_flat_level(
            id, {converted(given.floors, given.floor_count),
                 converted(given.obstacles, given.obstacle_count)});
    });
}

taut_error taut_builder_put_marks(taut_builder* builder, uint64_t id, const taut_marks* marks) {
    return error_from([&] {
        const taut_marks& given = needed(marks);
        return needed(builder).builder.put_marks(id, {converted(given.regions, given.region_count),
                                                      converted(given.doors, given.door_count),
                                                      converted(given.links, given.link_count),
                                                      converted(given.nodes, given.node_count)});
    });
}

taut_error taut_builder_put_obstacle(taut_builder* builder, uint64_t id, const taut_shape* shape) {
    return error_from(
        [&] { return needed(builder).builder.put_obstacle(id, shape_from(needed(shape))); });
}

taut_error taut_builder_put_chunk(taut_builder* builder, uint64_t id, const void* bytes,
                                  size_t size) {
    return error_from([&] {
        return needed(builder).builder.put_chunk(
            id, items_of(static_cast<const std::byte*>(bytes), size));
    });
}

taut_error taut_builder_erase(taut_builder* builder, uint64_t id) {
    if (builder == nullptr) return TAUT_NULL_ARGUMENT;
    return builder->builder.erase(id) ? TAUT_OK : TAUT_NOT_FOUND;
}

taut_error taut_builder_revert(taut_builder* builder) {
    return error_from([&] { return needed(builder).builder.revert(); });
}

taut_error taut_builder_begin(const taut_builder* builder, taut_build** build) {
    return error_from([&] {
        taut_build*& result = needed(build);
        result = new taut_build{needed(builder).builder.begin()};
        return BuildStatus();
    });
}

taut_error taut_build_run(const taut_build* build, const taut_job_system* jobs, taut_built** map) {
    return error_from([&] {
        taut_built*& result = needed(map);
        BuiltMap built =
            with_jobs(jobs, [&](JobSystem* system) { return needed(build).build.run(system); });
        if (built.status)
            result =
                new taut_built{std::move(built.file), std::move(built.warnings), built.tiles_built};
        return built.status;
    });
}

taut_error taut_build_cancel(const taut_build* build) {
    if (build == nullptr) return TAUT_NULL_ARGUMENT;
    build->build.cancel();
    return TAUT_OK;
}

taut_error taut_build_progress(const taut_build* build, const char** stage, double* fraction) {
    if (build == nullptr) return TAUT_NULL_ARGUMENT;
    const BuildProgress progress = build->build.progress();
    if (stage != nullptr) *stage = progress.stage;
    if (fraction != nullptr) *fraction = progress.fraction;
    return TAUT_OK;
}

void taut_build_free(taut_build* build) { delete build; }

taut_error taut_builder_build_chunk(const taut_builder* builder, double size, int64_t x, int64_t y,
                                    const taut_job_system* jobs, taut_built** chunk) {
    return error_from([&] {
        taut_built*& result = needed(chunk);
        BuiltChunk built = with_jobs(jobs, [&](JobSystem* system) {
            return needed(builder).builder.build_chunk({size, x, y}, system);
        });
        if (built.status) result = new taut_built{std::move(built.file)};
        return built.status;
    });
}

taut_error taut_built_get_info(const taut_built* built, taut_built_info* info) {
    if (any_null(built, info)) return TAUT_NULL_ARGUMENT;
    *info = {built->file.data(), built->file.size(), built->warnings.size(), built->tiles_built};
    return TAUT_OK;
}

taut_error taut_built_warning(const taut_built* built, size_t index, const char** warning) {
    if (any_null(built, warning)) return TAUT_NULL_ARGUMENT;
    if (index >= built->warnings.size()) return TAUT_NOT_FOUND;
    *warning = built->warnings[index].c_str();
    return TAUT_OK;
}

void taut_built_free(taut_built* built) { delete built; }
