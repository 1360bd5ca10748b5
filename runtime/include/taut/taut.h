#pragma once

/* The whole runtime, for C and for bindings. Each call wraps the C++ call of the same name,
 * whose header gives its contract, and each struct and enumeration mirrors the C++ one. The
 * comments here cover what differs. Structs hold only doubles, fixed-width integers, sizes and
 * pointers, and each enumeration follows the typedef that holds it. Text is UTF-8, ends in a zero
 * byte, and lasts as long as its map.
 *
 * A call that can fail returns a `taut_error`, and writes its result through its last arguments
 * only if that is TAUT_OK. A null pointer where one is needed gives TAUT_NULL_ARGUMENT. A list
 * with a count or a capacity of 0 may be null. Callbacks must return normally: no exception or
 * long jump may leave them.
 *
 * No struct changes its size or its offsets, so a compiled binding works with any later library. A
 * struct of options ends in `reserved`, which must be zero, or the call gives TAUT_UNKNOWN_OPTION.
 * A new option is cut from that room, and zero keeps the old behaviour. A new result gets a new
 * call, and a new enumerator a new number. */

#include "taut/api.h"

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct taut_map taut_map;
typedef struct taut_profile taut_profile; /* Belongs to its map, and is never freed. */
typedef struct taut_pathfinder taut_pathfinder;
typedef struct taut_world taut_world;

typedef int32_t taut_bool; /* 0 is false, and anything else is true. */

/* The codes from 11 are `LoadError`'s, those from 21 are `WorldError`'s, and those from 41 are
 * the builder's, in taut/builder.h. */
typedef int32_t taut_error;
enum {
    TAUT_OK = 0,
    TAUT_NULL_ARGUMENT = 1,
    TAUT_OUT_OF_MEMORY = 2,
    TAUT_NOT_FOUND = 3,
    TAUT_UNKNOWN_OPTION = 4,
    TAUT_NOT_A_MAP = 11,
    TAUT_NEWER_VERSION = 12,
    TAUT_CUT_SHORT = 13,
    TAUT_WRONG_CHECKSUM = 14,
    TAUT_MALFORMED = 15,
    TAUT_BAD_NUMBER = 21,
    TAUT_STALE_HANDLE = 22,
    TAUT_UNKNOWN_ID = 23,
    TAUT_FULL = 24,
    TAUT_OFF_MESH = 25,
    TAUT_UNREACHABLE = 26,
    TAUT_BAD_SHAPE = 27,
    TAUT_TOO_MANY_CORNERS = 28,
    TAUT_TOO_FAR = 29,
    TAUT_BUSY = 30,
    TAUT_NO_REQUIREMENT = 31,
    TAUT_UNUSABLE = 32,
    TAUT_BAD_SAVE = 33,
    TAUT_NEWER_SAVE = 34,
    TAUT_OTHER_MAP = 35,
    TAUT_NOT_NEW = 36,
    TAUT_BAD_INPUT = 41,
    TAUT_CANCELLED = 42,
    TAUT_INTERNAL = 43
};
/* A phrase for a log. It is never null. */
TAUT_API const char* taut_describe(taut_error error);

/* Stands for no region or link in a result, and for any island in `taut_random_point`. */
#define TAUT_NONE 0xFFFFFFFFU

typedef struct taut_vec3 {
    double x, y, z;
} taut_vec3;

/* A handle to an agent, an obstacle or a watch. One that is all zeros names nothing. */
typedef struct taut_id {
    uint32_t slot, generation;
} taut_id;
typedef taut_id taut_agent_id;
typedef taut_id taut_obstacle_id;
typedef taut_id taut_watch_id;

/* Maps */

typedef struct taut_allocator {
    void* (*allocate)(void* context, size_t size, size_t alignment);
    void (*release)(void* context, void* block, size_t size, size_t alignment);
    void* context;
} taut_allocator;

/* A null allocator means the default one. Every `_free` call accepts null. Free a map only after
 * the pathfinders and worlds that were made from it. */
TAUT_API taut_error taut_map_load(const void* bytes, size_t size, const taut_allocator* allocator,
                                  taut_map** map);
TAUT_API void taut_map_free(taut_map* map);

typedef struct taut_map_info {
    const char* settings;
    size_t memory_bytes;
    uint32_t profiles, regions, terrains, gates, links, nodes; /* How many there are of each. */
} taut_map_info;
TAUT_API taut_error taut_map_get_info(const taut_map* map, taut_map_info* info);

/* `taut_map_find` finds the id of something of one of these kinds by name, or gives
 * TAUT_NOT_FOUND. */
typedef int32_t taut_name_kind;
enum { TAUT_KIND_PROFILE, TAUT_KIND_REGION, TAUT_KIND_TERRAIN, TAUT_KIND_GATE, TAUT_KIND_NODE };
TAUT_API taut_error taut_map_find(const taut_map* map, taut_name_kind kind, const char* name,
                                  uint32_t* id);

/* Returns null if there is no such profile. Profile 0 is the default. */
TAUT_API const taut_profile* taut_map_profile(const taut_map* map, uint32_t id);

/* Marks */

typedef struct taut_region {
    const char* name;
    uint32_t parent, terrain; /* The world's parent is TAUT_NONE. */
    const uint32_t* children;
    size_t child_count;
    const uint32_t* peers;
    size_t peer_count;
    taut_vec3 centre;
    double radius;
} taut_region;

typedef struct taut_gate {
    const char* name;
    taut_bool starts_open;
} taut_gate;

typedef int32_t taut_link_kind;
enum { TAUT_LINK_AUTHORED, TAUT_LINK_DROP, TAUT_LINK_JUMP };
/* A set of those kinds is any of these, ORed together. */
typedef uint32_t taut_link_kinds;
enum { TAUT_AUTHORED_LINKS = 1, TAUT_DROP_LINKS = 2, TAUT_JUMP_LINKS = 4 };

typedef struct taut_link {
    const char* name;
    uint32_t gate;
    taut_bool one_way;
    taut_vec3 from, to;
    double cost;
    taut_link_kind kind;
    double take_off, rise;
} taut_link;

typedef struct taut_node {
    const char* name;
    taut_vec3 position;
    taut_bool required;
} taut_node;

/* These read one mark by its id, or give TAUT_UNKNOWN_ID. */
TAUT_API taut_error taut_map_region(const taut_map* map, uint32_t id, taut_region* region);
TAUT_API taut_error taut_map_terrain(const taut_map* map, uint32_t id, const char** name);
TAUT_API taut_error taut_map_gate(const taut_map* map, uint32_t id, taut_gate* gate);
TAUT_API taut_error taut_map_link(const taut_map* map, uint32_t id, taut_link* link);
TAUT_API taut_error taut_map_point_on_link(const taut_map* map, uint32_t id, double fraction,
                                           taut_vec3* point);
TAUT_API taut_error taut_map_node(const taut_map* map, uint32_t id, taut_node* node);

/* These return 1 or 0. A null map or an unknown region gives 0. */
TAUT_API taut_bool taut_region_contains(const taut_map* map, uint32_t region, taut_vec3 point);
TAUT_API taut_bool taut_region_overlaps(const taut_map* map, uint32_t one, uint32_t other);
TAUT_API taut_bool taut_region_surrounds(const taut_map* map, uint32_t outer, uint32_t inner);

/* Paths */

typedef struct taut_terrain_cost {
    uint32_t terrain;
    double rate; /* Infinite if it is impassable. */
} taut_terrain_cost;

/* For a plain query, zero the struct and then set `from` and `to`. */
typedef struct taut_query {
    taut_vec3 from, to;
    taut_bool partial;
    uint32_t work_limit; /* 0 means no limit. */
    const taut_terrain_cost* costs;
    size_t cost_count;
    const uint32_t* keys; /* Gate ids. */
    size_t key_count;
    const uint32_t* via; /* Node ids. */
    size_t via_count;
    double slack;
    taut_link_kinds barred_links;
    uint64_t reserved[6];
} taut_query;

typedef int32_t taut_status;
enum {
    TAUT_PATH_FOUND,
    TAUT_PATH_PARTIAL,
    TAUT_PATH_UNREACHABLE,
    TAUT_PATH_OFF_MESH,
    TAUT_PATH_BUFFER_TOO_SMALL,
    TAUT_PATH_OUT_OF_WORK,
    TAUT_PATH_OUT_OF_MEMORY,
    TAUT_PATH_BAD_QUERY,
    TAUT_PATH_IN_PROGRESS
};
TAUT_API const char* taut_status_name(taut_status status);

typedef struct taut_path_link {
    uint32_t link;
    size_t from;
} taut_path_link;

/* Set the two buffers and their capacities, and a search fills in the rest. The counts are of
 * the whole path, and so may be more than the capacities. */
typedef struct taut_path {
    taut_vec3* corners;
    size_t corner_capacity;
    taut_path_link* links;
    size_t link_capacity;
    size_t corner_count, link_count;
    double length, cost;
    taut_status status;
    uint32_t work;
    taut_bool is_partial;
} taut_path;

TAUT_API taut_error taut_pathfinder_new(const taut_profile* profile, taut_pathfinder** pathfinder);
TAUT_API void taut_pathfinder_free(taut_pathfinder* pathfinder);
/* These return TAUT_OK whenever the query was run, even if it found no path: check
 * `path->status`. `taut_pathfinder_distance` does not use the buffers, and sets both counts to
 * 0. */
TAUT_API taut_error taut_pathfinder_find(taut_pathfinder* pathfinder, const taut_query* query,
                                         taut_path* path);
TAUT_API taut_error taut_pathfinder_distance(taut_pathfinder* pathfinder, const taut_query* query,
                                             taut_path* path);
TAUT_API taut_error taut_pathfinder_can_reach(taut_pathfinder* pathfinder, const taut_query* query,
                                              taut_status* status);
/* A search in slices. Pass the same `path` to each call. Its buffers, and the query's `via`, must
 * last until its status is no longer TAUT_PATH_IN_PROGRESS. A budget of 0 does all that is left. */
TAUT_API taut_error taut_pathfinder_begin(taut_pathfinder* pathfinder, const taut_query* query,
                                          taut_path* path);
TAUT_API taut_error taut_pathfinder_advance(taut_pathfinder* pathfinder, uint32_t budget,
                                            taut_path* path);
TAUT_API size_t taut_pathfinder_most_corners(const taut_pathfinder* pathfinder);
TAUT_API taut_error taut_pathfinder_set_open(taut_pathfinder* pathfinder, uint32_t gate,
                                             taut_bool open);
TAUT_API size_t taut_pathfinder_memory_bytes(const taut_pathfinder* pathfinder);

/* Profiles. A point that is too far from the ground gives TAUT_OFF_MESH. */

typedef struct taut_profile_info {
    const char* name;
    double radius, height, climb, snap_distance, area;
    taut_vec3 low, high;
    size_t most_corners;
    taut_bool is_flat, is_y_up;
    uint32_t vertices, triangles, islands, nodes, core_nodes, edges, shortcuts, props;
} taut_profile_info;

typedef struct taut_ray {
    taut_vec3 end, normal;
    taut_bool blocked;
} taut_ray;

TAUT_API taut_error taut_profile_get_info(const taut_profile* profile, taut_profile_info* info);
TAUT_API taut_error taut_island_area(const taut_profile* profile, uint32_t island, double* area);
TAUT_API taut_error taut_rate_of(const taut_profile* profile, uint32_t terrain, double* rate);
TAUT_API taut_error taut_island_at(const taut_profile* profile, taut_vec3 point, uint32_t* island);
TAUT_API taut_error taut_region_at(const taut_profile* profile, taut_vec3 point, uint32_t* region);
TAUT_API taut_error taut_terrain_at(const taut_profile* profile, taut_vec3 point,
                                    uint32_t* terrain);
TAUT_API taut_error taut_height_at(const taut_profile* profile, taut_vec3 point, double* height);
TAUT_API taut_error taut_nearest_point(const taut_profile* profile, taut_vec3 point, double within,
                                       taut_vec3* nearest);
TAUT_API taut_error taut_raycast(const taut_profile* profile, taut_vec3 from, taut_vec3 to,
                                 taut_ray* ray);
TAUT_API taut_error taut_move(const taut_profile* profile, taut_vec3 from, taut_vec3 to,
                              taut_vec3* end);
/* `island` may be TAUT_NONE, for a point on any island. */
TAUT_API taut_error taut_random_point(const taut_profile* profile, uint64_t seed, uint32_t island,
                                      taut_vec3* point);
/* These set `count` to the size of the whole list, which may be more than `capacity`. They give
 * TAUT_OFF_MESH if the path is not on this ground, and may by then have written to the buffer. */
TAUT_API taut_error taut_follow_ground(const taut_profile* profile, const taut_vec3* corners,
                                       size_t corner_count, taut_vec3* points, size_t capacity,
                                       size_t* count);
TAUT_API taut_error taut_length_along_ground(const taut_profile* profile, const taut_path* path,
                                             double* length);
TAUT_API taut_error taut_regions_along(const taut_profile* profile, const taut_path* path,
                                       uint32_t* regions, size_t capacity, size_t* count);

/* A pathfinder's other questions, which heed doors, obstacles and costs. They give TAUT_OFF_MESH
 * for a start with no free ground, TAUT_UNREACHABLE if nothing is within reach, and TAUT_BAD_NUMBER
 * for a number or an id that is out of range. A null filter has the profile's own rates and no
 * keys. */

typedef struct taut_filter {
    const taut_terrain_cost* costs;
    size_t cost_count;
    const uint32_t* keys; /* Gate ids. */
    size_t key_count;
    taut_link_kinds barred_links;
    uint64_t reserved[4];
} taut_filter;

typedef struct taut_reach {
    taut_vec3 from;
    double within; /* The most that the walk may cost. It may be infinite. */
    taut_filter filter;
} taut_reach;

typedef struct taut_distance {
    taut_status status;
    double length, cost;
    uint32_t work;
} taut_distance;

typedef struct taut_nearest_goal {
    size_t index;
    double length, cost;
} taut_nearest_goal;

typedef struct taut_wall {
    taut_vec3 position, normal;
    double distance;
} taut_wall;

TAUT_API taut_error taut_pathfinder_raycast(taut_pathfinder* pathfinder, taut_vec3 from,
                                            taut_vec3 to, const taut_filter* filter, taut_ray* ray);
TAUT_API taut_error taut_pathfinder_move(taut_pathfinder* pathfinder, taut_vec3 from, taut_vec3 to,
                                         const taut_filter* filter, taut_vec3* end);
TAUT_API taut_error taut_pathfinder_nearest_wall(taut_pathfinder* pathfinder, taut_vec3 point,
                                                 double within, const taut_filter* filter,
                                                 taut_wall* wall);
/* `distances` must have room for one result for each goal. */
TAUT_API taut_error taut_pathfinder_distances(taut_pathfinder* pathfinder, const taut_reach* reach,
                                              const taut_vec3* goals, size_t goal_count,
                                              taut_distance* distances);
TAUT_API taut_error taut_pathfinder_nearest(taut_pathfinder* pathfinder, const taut_reach* reach,
                                            const taut_vec3* goals, size_t goal_count,
                                            taut_nearest_goal* nearest);
TAUT_API taut_error taut_pathfinder_random_point(taut_pathfinder* pathfinder,
                                                 const taut_reach* reach, uint64_t seed,
                                                 taut_vec3* point);
TAUT_API taut_error taut_pathfinder_point_away_from(taut_pathfinder* pathfinder,
                                                    const taut_reach* reach, taut_vec3 threat,
                                                    taut_vec3* point);

/* Worlds. Start each struct of options from its `_defaults` call. A negative radius, mass or vault
 * cost asks for the default, as an empty optional does in C++. */

typedef struct taut_world_options {
    const taut_profile* only_profile; /* Null for all of the map's. */
    double rebound;
    uint32_t max_agents, max_obstacles, max_obstacle_corners, planning_budget, max_watches;
    uint64_t reserved[8];
} taut_world_options;
TAUT_API taut_world_options taut_world_defaults(void);

/* Null options mean the defaults. Gives TAUT_UNUSABLE if they are out of range, or if there is
 * not enough memory for the world. */
TAUT_API taut_error taut_world_new(const taut_map* map, const taut_world_options* options,
                                   taut_world** world);
TAUT_API void taut_world_free(taut_world* world);
TAUT_API size_t taut_world_memory_bytes(const taut_world* world);

typedef int32_t taut_event_kind;
enum {
    TAUT_EVENT_ARRIVED,
    TAUT_EVENT_STUCK,
    TAUT_EVENT_BLOCKED,
    TAUT_EVENT_COLLIDED,
    TAUT_EVENT_REPLANNED,
    TAUT_EVENT_VAULT,
    TAUT_EVENT_LINK,
    TAUT_EVENT_GAVE_UP,
    TAUT_EVENT_LOST_GROUND
};

typedef struct taut_event {
    taut_event_kind kind;
    uint32_t link;
    taut_agent_id agent, other;
    taut_obstacle_id obstacle;
    taut_vec3 start, landing;
} taut_event;

/* Steps the world. `event_count` may be null. Read each event with `taut_world_event`, which
 * gives TAUT_NOT_FOUND past the last. The events last until the next step or restore. */
TAUT_API taut_error taut_world_step(taut_world* world, double seconds, size_t* event_count);
TAUT_API taut_error taut_world_event(const taut_world* world, size_t index, taut_event* event);

/* Work in numbered pieces. It may be copied, and lasts until `run` returns. */
typedef struct taut_job {
    void (*function)(void* context, uint32_t piece);
    void* context;
} taut_job;

/* The engine's parallel for loop. `run` must call `job.function(job.context, piece)` once for each
 * piece from 0 to `count` - 1, on any threads, and return when all have finished. */
typedef struct taut_job_system {
    void (*run)(void* context, uint32_t count, taut_job job);
    void* context;
} taut_job_system;

/* As `taut_world_step`, with the work shared among the engine's threads. */
TAUT_API taut_error taut_world_step_with_jobs(taut_world* world, double seconds,
                                              const taut_job_system* jobs, size_t* event_count);

/* Sets `size` to the size of the whole save. If that is more than `capacity`, the call still gives
 * TAUT_OK, but the buffer's contents are of no use. Pass a capacity of 0 to learn the size. */
TAUT_API taut_error taut_world_save(const taut_world* world, void* buffer, size_t capacity,
                                    size_t* size);
/* A watch keeps its callbacks if the world has a watch of the same handle now. Any other is silent
 * until `taut_world_set_watcher`. */
TAUT_API taut_error taut_world_restore(taut_world* world, const void* bytes, size_t size);
/* The watches keep their callbacks. Free the old world afterwards, and then its map. */
TAUT_API taut_error taut_world_take_over(taut_world* world, const taut_world* old);

/* A null profile means the world's first. As with `taut_pathfinder_find`, check `path->status`. */
TAUT_API taut_error taut_world_find_path(taut_world* world, const taut_profile* profile,
                                         const taut_query* query, taut_path* path);
TAUT_API size_t taut_world_most_corners(const taut_world* world);
/* Makes a pathfinder that sees the world's obstacles and gates. A null profile means the world's
 * first. Free it with `taut_pathfinder_free`, before the world. */
TAUT_API taut_error taut_world_pathfinder_new(const taut_world* world, const taut_profile* profile,
                                              taut_pathfinder** pathfinder);
TAUT_API taut_error taut_world_set_open(taut_world* world, uint32_t gate, taut_bool open);
TAUT_API taut_error taut_world_is_open(const taut_world* world, uint32_t gate, taut_bool* open);

typedef struct taut_link_rules {
    uint32_t capacity;
    double seconds;
    uint64_t reserved[4];
} taut_link_rules;

TAUT_API taut_error taut_world_set_link_rules(taut_world* world, uint32_t link,
                                              const taut_link_rules* rules);
TAUT_API taut_error taut_world_link_rules(const taut_world* world, uint32_t link,
                                          taut_link_rules* rules);

/* Agents */

typedef struct taut_agent_options {
    taut_vec3 position;
    double speed, acceleration, radius, mass;
    const taut_profile* profile; /* Null for the world's first. */
    const taut_terrain_cost* costs;
    size_t cost_count;
    const uint32_t* keys;
    size_t key_count;
    taut_bool fixed, waits_at_links;
    taut_bool driven;
    int32_t priority;
    taut_vec3 facing;
    double turn_rate; /* 0 asks for the default. */
    taut_link_kinds barred_links;
    uint64_t reserved[8];
} taut_agent_options;
TAUT_API taut_agent_options taut_agent_defaults(void);

typedef int32_t taut_activity;
enum {
    TAUT_AGENT_IDLE,
    TAUT_AGENT_WALKING,
    TAUT_AGENT_VAULTING,
    TAUT_AGENT_AT_LINK,
    TAUT_AGENT_BLOCKED,
    TAUT_AGENT_ARRIVED,
    TAUT_AGENT_QUEUED,
    TAUT_AGENT_HOLDING,
    TAUT_AGENT_DRIVEN
};
TAUT_API const char* taut_activity_name(taut_activity activity);

typedef struct taut_agent_state {
    taut_vec3 position, velocity;
    double radius;
    taut_activity activity;
    uint32_t region;
    taut_agent_id id;
    taut_vec3 desired_velocity, facing;
    taut_bool is_paused;
} taut_agent_state;

typedef struct taut_agent_path {
    taut_vec3 goal; /* Zero unless `has_goal` is set. */
    double distance_left;
    size_t corner_count;  /* How many were written to the caller's buffer. */
    taut_agent_id leader; /* All zeros if it follows no one. */
    uint32_t next_link;   /* TAUT_NONE if there is none. */
    taut_bool has_goal, is_partial;
} taut_agent_path;

typedef struct taut_shape {
    const taut_vec3* points;
    size_t point_count;
    double radius;
} taut_shape;

/* As `taut_pathfinder_can_reach`, but as though the pathfinder's world also had this obstacle. */
TAUT_API taut_error taut_pathfinder_can_reach_with(taut_pathfinder* pathfinder,
                                                   const taut_shape* obstacle,
                                                   const taut_query* query, taut_status* status);

typedef int32_t taut_selection_kind;
enum { TAUT_SELECT_AGENT, TAUT_SELECT_SHAPE, TAUT_SELECT_REGION, TAUT_SELECT_EVERYONE };

/* The agents that a call applies to. Only the field for its `kind` is read. */
typedef struct taut_selection {
    taut_selection_kind kind;
    uint32_t region;
    taut_agent_id agent;
    taut_shape shape;
} taut_selection;

TAUT_API taut_error taut_world_add_agent(taut_world* world, const taut_agent_options* options,
                                         taut_agent_id* agent);
TAUT_API taut_error taut_world_teleport(taut_world* world, taut_agent_id agent, taut_vec3 position,
                                        taut_vec3 velocity);
/* A null velocity stands for none. */
TAUT_API taut_error taut_world_set_position(taut_world* world, taut_agent_id agent,
                                            taut_vec3 position, const taut_vec3* velocity);
TAUT_API taut_error taut_world_drive(taut_world* world, taut_agent_id agent, taut_vec3 velocity);

TAUT_API taut_error taut_world_state_of(const taut_world* world, taut_agent_id agent,
                                        taut_agent_state* state);
TAUT_API size_t taut_world_agent_count(const taut_world* world);
/* Sets `count` to the number of states written. */
TAUT_API taut_error taut_world_states(taut_world* world, taut_agent_state* states, size_t capacity,
                                      size_t* count);
TAUT_API taut_error taut_world_path_of(const taut_world* world, taut_agent_id agent,
                                       taut_vec3* corners, size_t capacity, taut_agent_path* path);

/* In this struct and in `taut_group_options`, all zeros are the defaults. */
typedef struct taut_goal_options {
    double stopping_distance;
    taut_bool partial, pass_through;
    uint64_t reserved[4];
} taut_goal_options;

typedef struct taut_formation_place {
    double ahead, right;
} taut_formation_place;

typedef struct taut_group_options {
    const taut_formation_place* formation;
    size_t place_count;
    taut_vec3 facing;
    taut_bool partial;
    uint64_t reserved[4];
} taut_group_options;

typedef uint32_t taut_changed_fields;
enum {
    TAUT_CHANGE_SPEED = 1,
    TAUT_CHANGE_ACCELERATION = 2,
    TAUT_CHANGE_RADIUS = 4,
    TAUT_CHANGE_MASS = 8,
    TAUT_CHANGE_PRIORITY = 16,
    TAUT_CHANGE_TURN_RATE = 32,
    TAUT_CHANGE_DRIVEN = 64
};

/* `fields` is any of TAUT_CHANGE_*, ORed together, and only the fields that it names are read. No
 * value here asks for a default. */
typedef struct taut_agent_changes {
    taut_changed_fields fields;
    double speed, acceleration, radius, mass, turn_rate;
    int32_t priority;
    taut_bool driven;
    uint64_t reserved[8];
} taut_agent_changes;

/* These set `count` to the number of agents that took the command. It may be null. Null options
 * mean the defaults. */
TAUT_API taut_error taut_world_send(taut_world* world, const taut_selection* who, taut_vec3 goal,
                                    size_t* count);
TAUT_API taut_error taut_world_send_with(taut_world* world, const taut_selection* who,
                                         taut_vec3 goal, const taut_goal_options* options,
                                         size_t* count);
TAUT_API taut_error taut_world_send_group(taut_world* world, const taut_agent_id* agents,
                                          size_t agent_count, taut_vec3 goal,
                                          const taut_group_options* options, size_t* count);
TAUT_API taut_error taut_world_follow(taut_world* world, const taut_selection* who,
                                      taut_agent_id leader, double stopping_distance,
                                      size_t* count);
TAUT_API taut_error taut_world_approach(taut_world* world, const taut_selection* who,
                                        taut_obstacle_id obstacle, double stopping_distance,
                                        size_t* count);
TAUT_API taut_error taut_world_stop(taut_world* world, const taut_selection* who, size_t* count);
TAUT_API taut_error taut_world_hold(taut_world* world, const taut_selection* who, size_t* count);
TAUT_API taut_error taut_world_pause(taut_world* world, const taut_selection* who, size_t* count);
TAUT_API taut_error taut_world_resume(taut_world* world, const taut_selection* who, size_t* count);
TAUT_API taut_error taut_world_change(taut_world* world, const taut_selection* who,
                                      const taut_agent_changes* changes, size_t* count);
TAUT_API taut_error taut_world_face(taut_world* world, const taut_selection* who,
                                    taut_vec3 direction, size_t* count);
TAUT_API taut_error taut_world_remove(taut_world* world, const taut_selection* who, size_t* count);
TAUT_API taut_error taut_world_set_costs(taut_world* world, const taut_selection* who,
                                         const taut_terrain_cost* costs, size_t cost_count,
                                         size_t* count);
TAUT_API taut_error taut_world_set_barred_links(taut_world* world, const taut_selection* who,
                                                taut_link_kinds kinds, size_t* count);
TAUT_API taut_error taut_world_set_keys(taut_world* world, const taut_selection* who,
                                        const uint32_t* keys, size_t key_count, size_t* count);

/* Gives TAUT_NOT_FOUND if no agent covers the point. */
TAUT_API taut_error taut_world_agent_at(taut_world* world, taut_vec3 point, taut_agent_id* agent);
/* Sets `count` to the number of agents written. */
TAUT_API taut_error taut_world_nearest_agents(taut_world* world, taut_vec3 point,
                                              taut_agent_id* agents, size_t capacity,
                                              size_t* count);
/* Sets `count` to the number of agents found, which may be more than `capacity`. */
TAUT_API taut_error taut_world_find_agents(taut_world* world, const taut_selection* who,
                                           taut_agent_id* agents, size_t capacity, size_t* count);

/* Tactics */

typedef struct taut_tactics_node {
    const char* name;
    const char* what;
    const void* source; /* For `taut_tactics_attribute`. */
    uint32_t yes, no, priority;
    taut_bool is_the_games;
} taut_tactics_node;

/* Past the last node, or for an unknown name, these give TAUT_NOT_FOUND. */
TAUT_API taut_error taut_profile_tactics(const taut_profile* profile, uint32_t index,
                                         taut_tactics_node* node);
TAUT_API taut_error taut_tactics_attribute(const taut_tactics_node* node, const char* name,
                                           double* value);

/* `holds` returns nonzero if the requirement holds. The struct is copied, but `context` must
 * outlive the world. */
typedef struct taut_requirement {
    taut_bool (*holds)(void* context, taut_agent_id agent, const taut_tactics_node* node);
    void* context;
} taut_requirement;

typedef struct taut_decision {
    uint64_t reached;
    uint32_t move;
} taut_decision;

TAUT_API taut_error taut_world_provide(taut_world* world, const char* name,
                                       const taut_requirement* requirement);
TAUT_API taut_error taut_world_decision_of(const taut_world* world, taut_agent_id agent,
                                           taut_decision* decision);

/* Obstacles */

typedef int32_t taut_pass;
enum { TAUT_PASS_AROUND, TAUT_PASS_VAULT, TAUT_PASS_PUSH };

typedef struct taut_obstacle_options {
    taut_shape shape;
    double vault_cost, mass;
    taut_pass pass;
    uint64_t reserved[4];
} taut_obstacle_options;
TAUT_API taut_obstacle_options taut_obstacle_defaults(void);

TAUT_API taut_error taut_world_add_obstacle(taut_world* world, const taut_obstacle_options* options,
                                            taut_obstacle_id* obstacle);
TAUT_API taut_error taut_world_move_obstacle(taut_world* world, taut_obstacle_id obstacle,
                                             const taut_shape* shape);
TAUT_API taut_error taut_world_remove_obstacle(taut_world* world, taut_obstacle_id obstacle);
TAUT_API taut_error taut_world_shift_of(const taut_world* world, taut_obstacle_id obstacle,
                                        taut_vec3* shift);

typedef struct taut_obstacle_state {
    taut_shape shape;   /* Its points are those that were written to the caller's buffer. */
    size_t point_count; /* More than the shape has, if the buffer was too small. */
    double vault_cost, mass;
    taut_pass pass;
    taut_bool is_jammed;
} taut_obstacle_state;

TAUT_API size_t taut_world_obstacle_count(const taut_world* world);
/* Sets `count` to the number of obstacles written. */
TAUT_API taut_error taut_world_obstacles(const taut_world* world, taut_obstacle_id* obstacles,
                                         size_t capacity, size_t* count);
TAUT_API taut_error taut_world_obstacle_of(const taut_world* world, taut_obstacle_id obstacle,
                                           taut_vec3* points, size_t capacity,
                                           taut_obstacle_state* state);

/* Watchers. An area is a `taut_selection` of a shape or a region. Others give TAUT_BAD_NUMBER. */

typedef struct taut_crossing {
    taut_watch_id watch;
    taut_agent_id agent;
    uint32_t region; /* TAUT_NONE for a shape. */
} taut_crossing;

/* Any callback may be null. `may_enter` returns nonzero to let the agent in. The struct is
 * copied, but `context` must outlive the watch. */
typedef struct taut_watcher {
    taut_bool (*may_enter)(void* context, const taut_crossing* crossing);
    void (*entered)(void* context, const taut_crossing* crossing);
    void (*left)(void* context, const taut_crossing* crossing);
    void* context;
} taut_watcher;

TAUT_API taut_error taut_world_watch(taut_world* world, const taut_selection* area,
                                     const taut_watcher* watcher, taut_watch_id* watch);
TAUT_API taut_error taut_world_change_watch(taut_world* world, taut_watch_id watch,
                                            const taut_selection* area);
TAUT_API taut_error taut_world_drop_watch(taut_world* world, taut_watch_id watch);
TAUT_API taut_error taut_world_set_watcher(taut_world* world, taut_watch_id watch,
                                           const taut_watcher* watcher);

/* Drawing */

typedef int32_t taut_ink;
enum {
    TAUT_INK_PADDING,
    TAUT_INK_GROUND,
    TAUT_INK_MESH,
    TAUT_INK_WALL,
    TAUT_INK_EDGE,
    TAUT_INK_NODE,
    TAUT_INK_BLIND,
    TAUT_INK_UNJOINED,
    TAUT_INK_REGION,
    TAUT_INK_BORDER,
    TAUT_INK_DOOR,
    TAUT_INK_LINK,
    TAUT_INK_PLACE,
    TAUT_INK_OBSTACLE,
    TAUT_INK_TRAIL,
    TAUT_INK_PATH,
    TAUT_INK_START,
    TAUT_INK_GOAL,
    TAUT_INK_WHISKER,
    TAUT_INK_AGENT,
    TAUT_INK_DROP,
    TAUT_INK_JUMP
};
typedef uint32_t taut_layers;
enum { TAUT_LAYER_MESH = 1, TAUT_LAYER_NETWORK = 2, TAUT_LAYER_MARKS = 4 };

/* Any callback may be null. The points last only for the call. */
typedef struct taut_painter {
    void (*triangle)(void* context, const taut_vec3* three, taut_ink ink);
    void (*line)(void* context, const taut_vec3* two, taut_ink ink);
    void (*disc)(void* context, const taut_vec3* centre, double radius, taut_ink ink);
    void (*label)(void* context, const taut_vec3* centre, const char* name, taut_ink ink);
    void* context;
} taut_painter;

/* `layers` is any of TAUT_LAYER_*, ORed together. */
TAUT_API taut_error taut_paint_level(const taut_profile* profile, const taut_painter* painter,
                                     taut_layers layers);
TAUT_API taut_error taut_paint_path(const taut_path* path, const taut_painter* painter);
TAUT_API taut_error taut_paint_world(const taut_world* world, const taut_painter* painter);

#ifdef __cplusplus
}
#endif
