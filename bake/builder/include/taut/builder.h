#pragma once

/* The builder, for C and for bindings. Each call wraps the C++ call of the same name in
 * taut/builder.hpp, and follows the rules at the top of taut/taut.h. Nothing that is passed in is
 * needed after the call. Null text counts as empty.
 *
 * A call that fails for its input gives TAUT_BAD_INPUT, and `taut_builder_message` says why. */

#include "taut/builder_api.h"
#include "taut/taut.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct taut_builder taut_builder;
typedef struct taut_build taut_build;
typedef struct taut_built taut_built; /* A map or a chunk that has been built. */

/* Describes the calling thread's last call that gave TAUT_BAD_INPUT, TAUT_CANCELLED or
 * TAUT_INTERNAL. It lasts until that thread's next call of the builder. */
TAUT_BUILDER_API const char* taut_builder_message(void);

/* The settings are TOML text. Every `_free` call accepts null. */
TAUT_BUILDER_API taut_error taut_builder_new(const char* settings, taut_builder** builder);
TAUT_BUILDER_API void taut_builder_free(taut_builder* builder);

/* Parts */

typedef struct taut_triangle_mesh {
    const float* vertices; /* Three numbers for each. */
    size_t vertex_count;
    const uint32_t* indices; /* Three for each triangle. */
    size_t triangle_count;
    const char* label;
    taut_bool is_two_sided;
    uint64_t reserved[4];
} taut_triangle_mesh;

/* `transform` is null, or three rows of four numbers. */
TAUT_BUILDER_API taut_error taut_builder_put_triangles(taut_builder* builder, uint64_t id,
                                                       const taut_triangle_mesh* mesh,
                                                       const double* transform);

/* A polyline, or a ring of a polygon. A flat level ignores z. */
typedef struct taut_line {
    const taut_vec3* points;
    size_t point_count;
} taut_line;

typedef struct taut_polygon {
    const taut_line* rings; /* The outline, and then any holes. */
    size_t ring_count;
} taut_polygon;

/* Mirrors `maps::Obstacle`. */
typedef struct taut_shapes {
    const taut_polygon* polygons;
    size_t polygon_count;
    const taut_line* lines;
    size_t line_count;
    double thickness;
} taut_shapes;

typedef struct taut_flat_level {
    const taut_polygon* floors;
    size_t floor_count;
    const taut_shapes* obstacles;
    size_t obstacle_count;
    uint64_t reserved[4];
} taut_flat_level;

TAUT_BUILDER_API taut_error taut_builder_put_flat_level(taut_builder* builder, uint64_t id,
                                                        const taut_flat_level* level);

/* In each kind of mark, a member that is zero has the usual default. */
typedef struct taut_region_mark {
    const char* name;
    const char* terrain;
    const taut_polygon* polygons;
    size_t polygon_count;
    uint64_t reserved[4];
} taut_region_mark;

typedef struct taut_door_mark {
    const char* name;
    taut_shapes shapes;
    taut_bool starts_closed;
    uint64_t reserved[4];
} taut_door_mark;

typedef struct taut_link_mark {
    const char* name;
    taut_vec3 from, to;
    taut_bool has_cost;
    double cost;
    taut_bool one_way, starts_closed;
    const char* const* profiles;
    size_t profile_count;
    uint64_t reserved[4];
} taut_link_mark;

typedef struct taut_node_mark {
    const char* name;
    taut_vec3 at;
    taut_bool required;
    const char* const* profiles;
    size_t profile_count;
    uint64_t reserved[4];
} taut_node_mark;

typedef struct taut_marks {
    const taut_region_mark* regions;
    size_t region_count;
    const taut_door_mark* doors;
    size_t door_count;
    const taut_link_mark* links;
    size_t link_count;
    const taut_node_mark* nodes;
    size_t node_count;
    uint64_t reserved[4];
} taut_marks;

TAUT_BUILDER_API taut_error taut_builder_put_marks(taut_builder* builder, uint64_t id,
                                                   const taut_marks* marks);
TAUT_BUILDER_API taut_error taut_builder_put_obstacle(taut_builder* builder, uint64_t id,
                                                      const taut_shape* shape);
TAUT_BUILDER_API taut_error taut_builder_put_chunk(taut_builder* builder, uint64_t id,
                                                   const void* bytes, size_t size);

/* Gives TAUT_NOT_FOUND if there is no such part. */
TAUT_BUILDER_API taut_error taut_builder_erase(taut_builder* builder, uint64_t id);
TAUT_BUILDER_API taut_error taut_builder_revert(taut_builder* builder);

/* Builds */

TAUT_BUILDER_API taut_error taut_builder_begin(const taut_builder* builder, taut_build** build);
/* `jobs` may be null. */
TAUT_BUILDER_API taut_error taut_build_run(const taut_build* build, const taut_job_system* jobs,
                                           taut_built** map);
TAUT_BUILDER_API taut_error taut_build_cancel(const taut_build* build);
/* Either result may be null. */
TAUT_BUILDER_API taut_error taut_build_progress(const taut_build* build, const char** stage,
                                                double* fraction);
/* Free a build only after its run has returned. */
TAUT_BUILDER_API void taut_build_free(taut_build* build);

TAUT_BUILDER_API taut_error taut_builder_build_chunk(const taut_builder* builder, double size,
                                                     int64_t x, int64_t y,
                                                     const taut_job_system* jobs,
                                                     taut_built** chunk);

/* What these two give lasts until `taut_built_free`. */
typedef struct taut_built_info {
    const void* bytes; /* For `taut_map_load`, or for `taut_builder_put_chunk`. */
    size_t size;
    size_t warning_count;
    size_t tiles_built;
} taut_built_info;
TAUT_BUILDER_API taut_error taut_built_get_info(const taut_built* built, taut_built_info* info);
TAUT_BUILDER_API taut_error taut_built_warning(const taut_built* built, size_t index,
                                               const char** warning);
TAUT_BUILDER_API void taut_built_free(taut_built* built);

#ifdef __cplusplus
}
#endif
