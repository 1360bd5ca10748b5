// The C API for worlds: making them, stepping, events, saves, paths, gates and links.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

// Keeps a step's events for `taut_world_event`. A step that failed leaves the earlier ones.
taut_error keep_events(taut_world& world, const Events& events, std::size_t* event_count) {
    if (events.error != WorldError::no_error) return error_of(events.error);
    world.events = events;
    return write_result(std::optional(events.size()), event_count, TAUT_OK);
}

// Allocates an adapter for each tactics node whose requirement the game must provide. That is done
// when the world is made, so that `taut_world_provide` need not allocate.
std::span<RequirementAdapter> allocate_requirement_adapters(const Map& map, Arena& arena) {
    std::size_t count = 0;
    for (const Profile& profile : map.profiles())
        count += static_cast<std::size_t>(
            std::ranges::count(profile.tactics(), true, &TacticsNode::is_the_games));
    const auto adapters = arena.allocate<RequirementAdapter>(count);
    auto next = adapters.begin();
    for (const Profile& profile : map.profiles()) {
        for (const TacticsNode& node : profile.tactics()) {
            if (node.is_the_games && next != adapters.end()) (next++)->name = node.what;
        }
    }
    return adapters;
}

} // namespace

taut_world_options taut_world_defaults() {
    const WorldOptions defaults;
    return {nullptr,
            defaults.rebound,
            defaults.max_agents,
            defaults.max_obstacles,
            defaults.max_obstacle_corners,
            defaults.planning_budget,
            defaults.max_watches,
            {}};
}

taut_error taut_world_new(const taut_map* map, const taut_world_options* options,
                          taut_world** world) {
    if (any_null(map, world)) return TAUT_NULL_ARGUMENT;
    if (has_unknown_option(options)) return TAUT_UNKNOWN_OPTION;
    const taut_world_options c_options = options == nullptr ? taut_world_defaults() : *options;
    const WorldOptions cpp_options{
        c_options.max_agents,      c_options.max_obstacles, c_options.max_obstacle_corners,
        c_options.planning_budget, c_options.rebound,       c_options.max_watches};
    World created = c_options.only_profile == nullptr
                        ? World(map->map, cpp_options)
                        : World(from_c(c_options.only_profile), cpp_options);
    // A world whose options were out of range, or that could not be allocated, holds no memory.
    if (created.memory_bytes() == 0) return TAUT_UNUSABLE;
    Arena arena(map->arena.allocator());
    WatcherAdapter watcher_adapter;
    watcher_adapter.watchers = arena.allocate<taut_watcher>(c_options.max_watches);
    watcher_adapter.ids = arena.allocate<WatchId>(c_options.max_watches);
    const auto requirements = allocate_requirement_adapters(map->map, arena);
    const auto states = arena.allocate<AgentState>(c_options.max_agents);
    return create_handle(world, std::move(arena), std::move(created), watcher_adapter, requirements,
                         states, std::span<const Event>());
}

void taut_world_free(taut_world* world) { destroy_handle(world); }

size_t taut_world_memory_bytes(const taut_world* world) {
    return world == nullptr ? 0 : world->world.memory_bytes() + world->arena.bytes();
}

size_t taut_world_most_corners(const taut_world* world) {
    return world == nullptr ? 0 : world->world.most_corners();
}

taut_error taut_world_pathfinder_new(const taut_world* world, const taut_profile* profile,
                                     taut_pathfinder** pathfinder) {
    if (any_null(world, pathfinder)) return TAUT_NULL_ARGUMENT;
    if (profile != nullptr && !world->world.has_profile(from_c(profile))) return TAUT_UNKNOWN_ID;
    Pathfinder created =
        profile == nullptr ? Pathfinder(world->world) : Pathfinder(world->world, from_c(profile));
    if (created.memory_bytes() == 0) return TAUT_OUT_OF_MEMORY;
    return create_handle(pathfinder, Arena(world->arena.allocator()), std::move(created));
}

taut_error taut_world_step(taut_world* world, double seconds, size_t* event_count) {
    if (const taut_error fault = begin_work(world)) return fault;
    return keep_events(*world, world->world.step(seconds), event_count);
}

taut_error taut_world_step_with_jobs(taut_world* world, double seconds, const taut_job_system* jobs,
                                     size_t* event_count) {
    if (const taut_error fault = begin_work(world, jobs)) return fault;
    if (jobs->run == nullptr) return TAUT_NULL_ARGUMENT;
    JobSystemAdapter adapter(*jobs);
    return keep_events(*world, world->world.step(seconds, adapter), event_count);
}

taut_error taut_world_event(const taut_world* world, size_t index, taut_event* event) {
    if (any_null(world, event)) return TAUT_NULL_ARGUMENT;
    if (index >= world->events.size()) return TAUT_NOT_FOUND;
    const Event& cpp_event = world->events[index];
    *event = {static_cast<std::int32_t>(cpp_event.kind),
              to_c(cpp_event.link),
              to_c(cpp_event.agent),
              to_c(cpp_event.other),
              to_c(cpp_event.obstacle),
              to_c(cpp_event.start),
              to_c(cpp_event.landing)};
    return TAUT_OK;
}

taut_error taut_world_save(const taut_world* world, void* buffer, size_t capacity, size_t* size) {
    if (any_null(world, size) || is_missing(buffer, capacity)) return TAUT_NULL_ARGUMENT;
    return write_result(world->world.save({static_cast<std::byte*>(buffer), capacity}), size);
}

taut_error taut_world_restore(taut_world* world, const void* bytes, size_t size) {
    if (world == nullptr || is_missing(bytes, size)) return TAUT_NULL_ARGUMENT;
    const WorldError error = world->world.restore({static_cast<const std::byte*>(bytes), size});
    if (error != WorldError::no_error) return error_of(error);
    // The latest step's events may name agents that the restored world does not have.
    world->events = {};
    world->watcher_adapter.bind_to(world->world);
    return TAUT_OK;
}

taut_error taut_world_take_over(taut_world* world, const taut_world* old) {
    if (any_null(world, old)) return TAUT_NULL_ARGUMENT;
    const WorldError error = world->world.take_over(old->world);
    if (error != WorldError::no_error) return error_of(error);
    // The watches still call the old world's adapter, which will go with it.
    for (const WatchId id : old->watcher_adapter.ids) {
        if (id != WatchId{}) world->watcher_adapter.set(id, old->watcher_adapter.watchers[id.slot]);
    }
    world->watcher_adapter.bind_to(world->world);
    return TAUT_OK;
}

taut_error taut_world_find_path(taut_world* world, const taut_profile* profile,
                                const taut_query* query, taut_path* path) {
    if (const taut_error fault = begin_work(world, query, path)) return fault;
    const auto corners = as_span<Vec3>(path->corners, path->corner_capacity);
    const auto links = as_span<PathLink>(path->links, path->link_capacity);
    write_path(profile == nullptr
                   ? world->world.find_path(from_c(*query), corners, links)
                   : world->world.find_path(from_c(profile), from_c(*query), corners, links),
               *path);
    return TAUT_OK;
}

taut_error taut_world_set_open(taut_world* world, uint32_t gate, int32_t open) {
    return world == nullptr ? TAUT_NULL_ARGUMENT
                            : error_of(world->world.set_open(GateId{gate}, open != 0));
}

taut_error taut_world_is_open(const taut_world* world, uint32_t gate, int32_t* open) {
    if (any_null(world, open)) return TAUT_NULL_ARGUMENT;
    const auto is_open = world->world.is_open(GateId{gate});
    if (is_open) *open = *is_open ? 1 : 0;
    return is_open ? TAUT_OK : TAUT_UNKNOWN_ID;
}

taut_error taut_world_set_link_rules(taut_world* world, uint32_t link,
                                     const taut_link_rules* rules) {
    if (any_null(world, rules)) return TAUT_NULL_ARGUMENT;
    if (has_unknown_option(rules)) return TAUT_UNKNOWN_OPTION;
    return error_of(world->world.set_link_rules(LinkId{link}, {rules->capacity, rules->seconds}));
}

taut_error taut_world_link_rules(const taut_world* world, uint32_t link, taut_link_rules* rules) {
    if (any_null(world, rules)) return TAUT_NULL_ARGUMENT;
    const auto found = world->world.link_rules(LinkId{link});
    if (found) *rules = {found->capacity, found->seconds, {}};
    return found ? TAUT_OK : TAUT_UNKNOWN_ID;
}
