// The C API for watches, and the adapter that calls a C watcher.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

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

taut_error taut_world_watch(taut_world* world, const taut_selection* area,
                            const taut_watcher* watcher, taut_id* watch) {
    if (any_null(world, area, watcher, watch)) return TAUT_NULL_ARGUMENT;
    const auto cpp_area = area_from(*area);
    if (!cpp_area) return TAUT_BAD_NUMBER;
    const auto id = world->world.watch(*cpp_area, world->watcher_adapter);
    if (id) world->watcher_adapter.set(*id, *watcher);
    return write_result(id, watch);
}

taut_error taut_world_change_watch(taut_world* world, taut_id watch, const taut_selection* area) {
    if (any_null(world, area)) return TAUT_NULL_ARGUMENT;
    const auto cpp_area = area_from(*area);
    return cpp_area ? error_of(world->world.change_watch(id_from<WatchId>(watch), *cpp_area))
                    : TAUT_BAD_NUMBER;
}

taut_error taut_world_drop_watch(taut_world* world, taut_id watch) {
    if (world == nullptr) return TAUT_NULL_ARGUMENT;
    const WorldError error = world->world.drop_watch(id_from<WatchId>(watch));
    if (error == WorldError::no_error) world->watcher_adapter.ids[watch.slot] = {};
    return error_of(error);
}

taut_error taut_world_set_watcher(taut_world* world, taut_id watch, const taut_watcher* watcher) {
    if (any_null(world, watcher)) return TAUT_NULL_ARGUMENT;
    const WorldError error =
        world->world.set_watcher(id_from<WatchId>(watch), world->watcher_adapter);
    // A stale handle must not replace the callbacks of the watch that has its slot now.
    if (error == WorldError::no_error)
        world->watcher_adapter.set(id_from<WatchId>(watch), *watcher);
    return error_of(error);
}
