// The C API for loading a map and reading its marks, and the text of the error codes.

#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

// Looks up item `id` in one of the map's lists of marks, and writes `convert(item)` to `*out`.
template <class Item, class Out, class Convert>
taut_error write_mark(const taut_map* map, std::span<const Item> (Marks::*list)() const,
                      std::uint32_t id, Out* out, Convert convert) {
    if (any_null(map, out)) return TAUT_NULL_ARGUMENT;
    const std::span<const Item> items = (map->map.marks().*list)();
    if (id >= items.size()) return TAUT_UNKNOWN_ID;
    *out = convert(items[id]);
    return TAUT_OK;
}

} // namespace

const char* taut_describe(taut_error error) {
    if (error == TAUT_NULL_ARGUMENT) return "a pointer is null";
    if (error == TAUT_OUT_OF_MEMORY) return "there is not enough memory";
    if (error == TAUT_NOT_FOUND) return "there is none";
    if (error == TAUT_UNKNOWN_OPTION) return "an option is set that this version does not have";
    if (error == TAUT_BAD_INPUT) return "the builder's settings or parts are at fault";
    if (error == TAUT_CANCELLED) return "the build was cancelled";
    if (error == TAUT_INTERNAL) return "there is a fault in the builder";
    if (error >= TAUT_NOT_A_MAP && error <= TAUT_MALFORMED)
        return describe(static_cast<LoadError>(error - TAUT_NOT_A_MAP + 1));
    if (error >= TAUT_BAD_NUMBER && error <= TAUT_NOT_NEW)
        return describe(static_cast<WorldError>(error - TAUT_BAD_NUMBER + 1));
    return error == TAUT_OK ? describe(WorldError::no_error) : "unknown error";
}

taut_error taut_map_load(const void* bytes, size_t size, const taut_allocator* allocator,
                         taut_map** map) {
    if (map == nullptr || is_missing(bytes, size) ||
        (allocator != nullptr && (allocator->allocate == nullptr || allocator->release == nullptr)))
        return TAUT_NULL_ARGUMENT;
    const Allocator source =
        allocator == nullptr
            ? default_allocator()
            : Allocator{allocator->allocate, allocator->release, allocator->context};
    LoadResult loaded = Map::load({static_cast<const std::byte*>(bytes), size}, source);
    if (loaded) return create_handle(map, Arena(source), std::move(*loaded));
    return loaded.error() == LoadError::out_of_memory
               ? TAUT_OUT_OF_MEMORY
               : TAUT_NOT_A_MAP - 1 + static_cast<int>(loaded.error());
}

void taut_map_free(taut_map* map) { destroy_handle(map); }

taut_error taut_map_get_info(const taut_map* map, taut_map_info* info) {
    if (any_null(map, info)) return TAUT_NULL_ARGUMENT;
    const Marks marks = map->map.marks();
    *info = {map->map.settings().data(),    map->map.memory_bytes() + map->arena.bytes(),
             count_of(map->map.profiles()), count_of(marks.regions()),
             count_of(marks.terrains()),    count_of(marks.gates()),
             count_of(marks.links()),       count_of(marks.nodes())};
    return TAUT_OK;
}

taut_error taut_map_find(const taut_map* map, int32_t kind, const char* name, uint32_t* id) {
    if (any_null(map, name, id)) return TAUT_NULL_ARGUMENT;
    const Marks marks = map->map.marks();
    switch (kind) {
    case TAUT_KIND_REGION: return write_result(marks.find_region(name), id, TAUT_NOT_FOUND);
    case TAUT_KIND_TERRAIN: return write_result(marks.find_terrain(name), id, TAUT_NOT_FOUND);
    case TAUT_KIND_GATE: return write_result(marks.find_gate(name), id, TAUT_NOT_FOUND);
    case TAUT_KIND_NODE: return write_result(marks.find_node(name), id, TAUT_NOT_FOUND);
    case TAUT_KIND_PROFILE: break;
    default: return TAUT_BAD_NUMBER;
    }
    const auto profile = map->map.find_profile(name);
    if (!profile) return TAUT_NOT_FOUND;
    *id = static_cast<std::uint32_t>(std::ranges::find(map->map.profiles(), *profile) -
                                     map->map.profiles().begin());
    return TAUT_OK;
}

const taut_profile* taut_map_profile(const taut_map* map, uint32_t id) {
    if (map == nullptr || id >= map->map.profiles().size()) return nullptr;
    return reinterpret_cast<const taut_profile*>(&map->map.profiles()[id].data());
}

taut_error taut_map_region(const taut_map* map, uint32_t id, taut_region* region) {
    return write_mark(map, &Marks::regions, id, region, [](const Region& mark) {
        const auto numbers = [](std::span<const RegionId> ids) {
            return as_span<const std::uint32_t>(ids.data(), ids.size()).data();
        };
        return taut_region{mark.name.data(),     mark.parent ? to_c(*mark.parent) : TAUT_NONE,
                           to_c(mark.terrain),   numbers(mark.children),
                           mark.children.size(), numbers(mark.peers),
                           mark.peers.size(),    to_c(mark.centre),
                           mark.radius};
    });
}

taut_error taut_map_terrain(const taut_map* map, uint32_t id, const char** name) {
    return write_mark(map, &Marks::terrains, id, name,
                      [](const Terrain& mark) { return mark.name.data(); });
}

taut_error taut_map_gate(const taut_map* map, uint32_t id, taut_gate* gate) {
    return write_mark(map, &Marks::gates, id, gate, [](const Gate& mark) {
        return taut_gate{mark.name.data(), mark.starts_open};
    });
}

taut_error taut_map_link(const taut_map* map, uint32_t id, taut_link* link) {
    return write_mark(map, &Marks::links, id, link, [](const Link& mark) {
        return taut_link{mark.name.data(),
                         to_c(mark.gate),
                         mark.one_way,
                         to_c(mark.from),
                         to_c(mark.to),
                         mark.cost,
                         static_cast<std::int32_t>(mark.kind),
                         mark.arc.take_off,
                         mark.arc.rise};
    });
}

taut_error taut_map_point_on_link(const taut_map* map, uint32_t id, double fraction,
                                  taut_vec3* point) {
    if (!(fraction >= 0 && fraction <= 1)) return TAUT_BAD_NUMBER;
    return write_mark(map, &Marks::links, id, point, [&](const Link&) {
        return to_c(map->map.marks().point_on(LinkId{id}, fraction));
    });
}

taut_error taut_map_node(const taut_map* map, uint32_t id, taut_node* node) {
    return write_mark(map, &Marks::nodes, id, node, [](const NamedNode& mark) {
        return taut_node{mark.name.data(), to_c(mark.position), mark.required};
    });
}

int32_t taut_region_contains(const taut_map* map, uint32_t region, taut_vec3 point) {
    return map != nullptr && map->map.marks().contains(RegionId{region}, from_c(point));
}

int32_t taut_region_overlaps(const taut_map* map, uint32_t one, uint32_t other) {
    return map != nullptr && map->map.marks().overlaps(RegionId{one}, RegionId{other});
}

int32_t taut_region_surrounds(const taut_map* map, uint32_t outer, uint32_t inner) {
    return map != nullptr && map->map.marks().surrounds(RegionId{outer}, RegionId{inner});
}
