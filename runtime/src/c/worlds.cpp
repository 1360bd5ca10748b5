// The C API for worlds: stepping, events, agents, obstacles, gates and watches.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

static_assert(TAUT_EVENT_GAVE_UP == static_cast<int>(EventKind::gave_up) &&
              TAUT_AGENT_ARRIVED == static_cast<int>(Activity::arrived) &&
              TAUT_PASS_PUSH == static_cast<int>(Pass::push));

// C has no optional, so a negative number asks for the default. NaN is passed on, for the world to
// refuse.
std::optional<double> unless_negative(double value) {
    return value < 0 ? std::nullopt : std::optional(value);
}

// Checks the pointers, converts a selection and calls `command` with it.
template <class Command>
taut_error with_selection(taut_world* world, const taut_selection* who, Command command) {
    if (any_null(world, who)) return TAUT_NULL_ARGUMENT;
    switch (who->kind) {
    case TAUT_SELECT_AGENT: return command(Selection(id_from<AgentId>(who->agent)));
    case TAUT_SELECT_SHAPE: return command(Selection(shape_from(who->shape)));
    case TAUT_SELECT_REGION: return command(Selection(RegionId{who->region}));
    case TAUT_SELECT_EVERYONE: return command(Selection(Everyone{}));
    default: return TAUT_BAD_NUMBER;
    }
}

// Gives nothing unless the selection is a shape or a region.
std::optional<Area> area_from(const taut_selection& area) {
    if (area.kind == TAUT_SELECT_SHAPE) return shape_from(area.shape);
    return area.kind == TAUT_SELECT_REGION ? std::optional<Area>(RegionId{area.region})
                                           : std::nullopt;
}

taut_crossing crossing_to_c(const Crossing& crossing) {
    return {to_c(crossing.watch), to_c(crossing.agent),
            crossing.region ? to_c(*crossing.region) : TAUT_NONE};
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

bool WatcherAdapter::may_enter(const Crossing& crossing) {
    const taut_watcher& watcher = watchers[crossing.watch.slot];
    const taut_crossing c_crossing = crossing_to_c(crossing);
    return watcher.may_enter == nullptr || watcher.may_enter(watcher.context, &c_crossing) != 0;
}

void WatcherAdapter::entered(const Crossing& crossing) {
    const taut_watcher& watcher = watchers[crossing.watch.slot];
    const taut_crossing c_crossing = crossing_to_c(crossing);
    if (watcher.entered != nullptr) watcher.entered(watcher.context, &c_crossing);
}

void WatcherAdapter::left(const Crossing& crossing) {
    const taut_watcher& watcher = watchers[crossing.watch.slot];
    const taut_crossing c_crossing = crossing_to_c(crossing);
    if (watcher.left != nullptr) watcher.left(watcher.context, &c_crossing);
}

taut_world_options taut_world_defaults() {
    const WorldOptions defaults;
    return {nullptr,
            defaults.rebound,
            defaults.max_agents,
            defaults.max_obstacles,
            defaults.max_obstacle_corners,
            defaults.planning_budget,
            defaults.max_watches};
}

taut_error taut_world_new(const taut_map* map, const taut_world_options* options,
                          taut_world** world) {
    if (any_null(map, world)) return TAUT_NULL_ARGUMENT;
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
    const auto requirements = allocate_requirement_adapters(map->map, arena);
    return create_handle(world, std::move(arena), std::move(created), watcher_adapter, requirements,
                         std::span<const Event>());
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
    if (world == nullptr) return TAUT_NULL_ARGUMENT;
    const Events events = world->world.step(seconds);
    if (events.error != WorldError::no_error) return error_of(events.error);
    world->events = events;
    return write_result(std::optional(events.size()), event_count, TAUT_OK);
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

taut_error taut_world_find_path(taut_world* world, const taut_profile* profile,
                                const taut_query* query, taut_path* path) {
    if (world == nullptr || !has_required_pointers(query) || !has_required_pointers(path))
        return TAUT_NULL_ARGUMENT;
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

taut_agent_options taut_agent_defaults() {
    const AgentOptions defaults;
    return {{}, defaults.speed, defaults.acceleration, -1, -1, nullptr, nullptr, 0, nullptr, 0, 0,
            0};
}

taut_error taut_world_add_agent(taut_world* world, const taut_agent_options* options,
                                taut_id* agent) {
    if (any_null(world, options, agent) || is_missing(options->costs, options->cost_count) ||
        is_missing(options->keys, options->key_count))
        return TAUT_NULL_ARGUMENT;
    return write_result(
        world->world.add_agent(
            {from_c(options->position), options->speed, options->acceleration,
             unless_negative(options->radius), unless_negative(options->mass), options->fixed != 0,
             options->profile == nullptr ? std::nullopt : std::optional(from_c(options->profile)),
             as_span<const TerrainCost>(options->costs, options->cost_count),
             as_span<const GateId>(options->keys, options->key_count),
             options->waits_at_links != 0}),
        agent);
}

taut_error taut_world_teleport(taut_world* world, taut_id agent, taut_vec3 position,
                               taut_vec3 velocity) {
    if (world == nullptr) return TAUT_NULL_ARGUMENT;
    return error_of(
        world->world.teleport(id_from<AgentId>(agent), from_c(position), from_c(velocity)));
}

taut_error taut_world_state_of(const taut_world* world, taut_id agent, taut_agent_state* state) {
    if (any_null(world, state)) return TAUT_NULL_ARGUMENT;
    const auto found = world->world.state_of(id_from<AgentId>(agent));
    if (found)
        *state = {to_c(found->position), to_c(found->velocity), found->radius,
                  static_cast<std::int32_t>(found->activity), to_c(found->region)};
    return found ? TAUT_OK : TAUT_STALE_HANDLE;
}

taut_error taut_world_send(taut_world* world, const taut_selection* who, taut_vec3 goal,
                           size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.send(agents, from_c(goal)), count);
    });
}

taut_error taut_world_stop(taut_world* world, const taut_selection* who, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.stop(agents), count);
    });
}

taut_error taut_world_remove(taut_world* world, const taut_selection* who, size_t* count) {
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.remove(agents), count);
    });
}

taut_error taut_world_set_costs(taut_world* world, const taut_selection* who,
                                const taut_terrain_cost* costs, size_t cost_count, size_t* count) {
    if (is_missing(costs, cost_count)) return TAUT_NULL_ARGUMENT;
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(
            world->world.set_costs(agents, as_span<const TerrainCost>(costs, cost_count)), count);
    });
}

taut_error taut_world_set_keys(taut_world* world, const taut_selection* who, const uint32_t* keys,
                               size_t key_count, size_t* count) {
    if (is_missing(keys, key_count)) return TAUT_NULL_ARGUMENT;
    return with_selection(world, who, [&](const Selection& agents) {
        return write_result(world->world.set_keys(agents, as_span<const GateId>(keys, key_count)),
                            count);
    });
}

taut_error taut_world_agent_at(taut_world* world, taut_vec3 point, taut_id* agent) {
    return any_null(world, agent)
               ? TAUT_NULL_ARGUMENT
               : write_result(world->world.agent_at(from_c(point)), agent, TAUT_NOT_FOUND);
}

taut_error taut_world_nearest_agents(taut_world* world, taut_vec3 point, taut_id* agents,
                                     size_t capacity, size_t* count) {
    if (any_null(world, count) || is_missing(agents, capacity)) return TAUT_NULL_ARGUMENT;
    *count = world->world.nearest_agents(from_c(point), as_span<AgentId>(agents, capacity)).size();
    return TAUT_OK;
}

taut_error taut_world_find_agents(taut_world* world, const taut_selection* who, taut_id* agents,
                                  size_t capacity, size_t* count) {
    if (count == nullptr || is_missing(agents, capacity)) return TAUT_NULL_ARGUMENT;
    return with_selection(world, who, [&](const Selection& selection) {
        const auto found = world->world.find_agents(selection, as_span<AgentId>(agents, capacity));
        if (found) *count = found->count;
        return error_of(found.error());
    });
}

taut_obstacle_options taut_obstacle_defaults() { return {{}, -1, -1, TAUT_PASS_AROUND}; }

taut_error taut_world_add_obstacle(taut_world* world, const taut_obstacle_options* options,
                                   taut_id* obstacle) {
    if (any_null(world, options, obstacle)) return TAUT_NULL_ARGUMENT;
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

taut_error taut_world_watch(taut_world* world, const taut_selection* area,
                            const taut_watcher* watcher, taut_id* watch) {
    if (any_null(world, area, watcher, watch)) return TAUT_NULL_ARGUMENT;
    const auto cpp_area = area_from(*area);
    if (!cpp_area) return TAUT_BAD_NUMBER;
    const auto id = world->world.watch(*cpp_area, world->watcher_adapter);
    if (id) world->watcher_adapter.watchers[id->slot] = *watcher;
    return write_result(id, watch);
}

taut_error taut_world_change_watch(taut_world* world, taut_id watch, const taut_selection* area) {
    if (any_null(world, area)) return TAUT_NULL_ARGUMENT;
    const auto cpp_area = area_from(*area);
    return cpp_area ? error_of(world->world.change_watch(id_from<WatchId>(watch), *cpp_area))
                    : TAUT_BAD_NUMBER;
}

taut_error taut_world_drop_watch(taut_world* world, taut_id watch) {
    return world == nullptr ? TAUT_NULL_ARGUMENT
                            : error_of(world->world.drop_watch(id_from<WatchId>(watch)));
}
