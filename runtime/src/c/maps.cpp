#include "c/bridge.hpp"

using namespace taut;
using namespace taut::c;

namespace {

static_assert(TAUT_MALFORMED - TAUT_NOT_A_MAP + 1 == static_cast<int>(LoadError::malformed));

template <class Item, class Out, class Convert>
taut_error give_mark(const taut_map* map, std::span<const Item> (Marks::*list)() const,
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
    if (error >= TAUT_NOT_A_MAP && error <= TAUT_MALFORMED)
        return describe(static_cast<LoadError>(error - TAUT_NOT_A_MAP + 1));
    if (error >= TAUT_BAD_NUMBER && error <= TAUT_UNUSABLE)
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
    if (loaded) return make(map, Arena(source), std::move(*loaded));
    return loaded.error() == LoadError::out_of_memory
               ? TAUT_OUT_OF_MEMORY
               : TAUT_NOT_A_MAP - 1 + static_cast<int>(loaded.error());
}

void taut_map_free(taut_map* map) { destroy(map); }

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
    case TAUT_KIND_REGION: return give(marks.find_region(name), id, TAUT_NOT_FOUND);
    case TAUT_KIND_TERRAIN: return give(marks.find_terrain(name), id, TAUT_NOT_FOUND);
    case TAUT_KIND_GATE: return give(marks.find_gate(name), id, TAUT_NOT_FOUND);
    case TAUT_KIND_NODE: return give(marks.find_node(name), id, TAUT_NOT_FOUND);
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
    return give_mark(map, &Marks::regions, id, region, [](const Region& own) {
        const auto numbers = [](std::span<const RegionId> ids) {
            return list_of<const std::uint32_t>(ids.data(), ids.size()).data();
        };
        return taut_region{own.name.data(),     own.parent ? to_c(*own.parent) : TAUT_NONE,
                           to_c(own.terrain),   numbers(own.children),
                           own.children.size(), numbers(own.peers),
                           own.peers.size(),    to_c(own.centre),
                           own.radius};
    });
}

taut_error taut_map_terrain(const taut_map* map, uint32_t id, const char** name) {
    return give_mark(map, &Marks::terrains, id, name,
                     [](const Terrain& own) { return own.name.data(); });
}

taut_error taut_map_gate(const taut_map* map, uint32_t id, taut_gate* gate) {
    return give_mark(map, &Marks::gates, id, gate, [](const Gate& own) {
        return taut_gate{own.name.data(), own.starts_open};
    });
}

taut_error taut_map_link(const taut_map* map, uint32_t id, taut_link* link) {
    return give_mark(map, &Marks::links, id, link, [](const Link& own) {
        return taut_link{own.name.data(), to_c(own.gate), own.one_way,
                         to_c(own.from),  to_c(own.to),   own.cost};
    });
}

taut_error taut_map_node(const taut_map* map, uint32_t id, taut_node* node) {
    return give_mark(map, &Marks::nodes, id, node, [](const NamedNode& own) {
        return taut_node{own.name.data(), to_c(own.position), own.required};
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
