#include "map/mark_table.hpp"

#include "base/indices.hpp"
#include "base/packed_lists.hpp"

namespace taut {
namespace {

// The largest link cost, and the largest distance from the origin of a link's end, a named node or
// a point of a region's ring, in the level's units. It keeps arithmetic on them far from overflow.
constexpr double max_mark_magnitude = 1e12;

bool is_valid_position(Vec3 position) { return length(position) <= max_mark_magnitude; }

bool regions_are_valid(const StoredMarks& stored) {
    const auto are_all_regions = [&](std::span<const std::uint32_t> numbers) {
        return std::ranges::all_of(
            numbers, [&](std::uint32_t number) { return number < stored.regions.size(); });
    };
    const auto is_valid_ring = [](const RegionRing& ring) {
        return !ring.points.empty() && std::ranges::all_of(ring.points, [](Vec2 at) {
            return is_valid_position({at.x, at.y});
        });
    };
    for (std::size_t i = 0; i < stored.regions.size(); ++i) {
        const StoredRegion& region = stored.regions[i];
        // A parent must come before its child, except that the world, region 0, names itself.
        if (region.parent >= std::max<std::size_t>(i, 1) ||
            region.terrain >= stored.terrains.size() || !are_all_regions(region.peers) ||
            !std::ranges::all_of(region.shape.rings, is_valid_ring))
            return false;
    }
    return !stored.regions.empty();
}

bool marks_are_valid(const StoredMarks& stored) {
    const auto is_valid_link = [&](const StoredLink& link) {
        return link.gate < stored.gates.size() && is_valid_position(link.from) &&
               is_valid_position(link.to) && link.cost >= 0 && link.cost <= max_mark_magnitude;
    };
    const auto is_valid_leap = [](const StoredLeap& leap) {
        return (leap.kind == LinkKind::drop || leap.kind == LinkKind::jump) &&
               leap.arc.take_off >= 0 && leap.arc.take_off < 1 &&
               std::abs(leap.arc.rise) <= max_mark_magnitude;
    };
    return stored.leaps.size() <= stored.links.size() &&
           std::ranges::all_of(stored.leaps, is_valid_leap) &&
           stored.terrains.size() <= max_terrains && regions_are_valid(stored) &&
           std::ranges::all_of(stored.links, is_valid_link) &&
           std::ranges::all_of(stored.nodes, is_valid_position, &StoredNode::position);
}

// Returns a new array in the arena that holds `convert(item)` for each stored item.
template <class Item, class Stored, class Convert>
std::span<Item> convert_all(std::span<const Stored> stored, Arena& arena, Convert convert) {
    return arena.make<Item>(stored.size(), [&](std::size_t i) { return convert(stored[i]); });
}

RegionShape copy_shape(const RegionShape& shape, Arena& arena) {
    const auto copy_ring = [&](const RegionRing& ring) {
        return RegionRing{ring.is_hole, arena.copy(ring.points)};
    };
    return {convert_all<RegionRing>(shape.rings, arena, copy_ring), shape.lowest, shape.highest,
            arena.copy(shape.overlapped), arena.copy(shape.surrounders)};
}

// Builds the region tree from each region's parent.
void add_regions(MarkTable& marks, std::span<const StoredRegion> stored, Arena& arena) {
    // `pack_lists` reverses each list, so going backwards leaves the children in ascending order.
    const auto for_each_child = [&](auto add) {
        for (std::uint32_t i = count_of(stored) - 1; i > 0; --i) add(stored[i].parent, RegionId{i});
    };
    const auto children = pack_lists<RegionId>(stored.size(), for_each_child, arena);
    const auto regions = arena.allocate<Region>(stored.size());
    const auto subtree_ends = arena.allocate<std::uint32_t>(stored.size());
    if (arena.failed()) return;
    // Going backwards finishes each subtree before its end is passed up to its parent.
    for (std::uint32_t i = count_of(stored); i-- > 0;) {
        const StoredRegion& region = stored[i];
        subtree_ends[i] = std::max(subtree_ends[i], i + 1);
        subtree_ends[region.parent] = std::max(subtree_ends[region.parent], subtree_ends[i]);
        regions[i] = {copy_text(region.name, arena),
                      i > 0 ? std::optional(RegionId{region.parent}) : std::nullopt,
                      children[i],
                      convert_all<RegionId>(region.peers, arena,
                                            [](std::uint32_t peer) { return RegionId{peer}; }),
                      TerrainId{region.terrain},
                      region.centre,
                      region.radius};
    }
    marks.regions = regions;
    marks.subtree_ends = subtree_ends;
    marks.shapes = convert_all<RegionShape>(
        stored, arena, [&](const StoredRegion& region) { return copy_shape(region.shape, arena); });
}

} // namespace

std::optional<MarkTable> build_mark_table(const StoredMarks& stored, Up up, Arena& arena) {
    if (!marks_are_valid(stored)) return std::nullopt;
    MarkTable marks;
    marks.up = up;
    marks.terrains = convert_all<Terrain>(
        stored.terrains, arena, [&](Text name) { return Terrain{copy_text(name, arena)}; });
    marks.gates = convert_all<Gate>(stored.gates, arena, [&](const StoredGate& gate) {
        return Gate{copy_text(gate.name, arena), gate.starts_open};
    });
    marks.nodes = convert_all<NamedNode>(stored.nodes, arena, [&](const StoredNode& node) {
        return NamedNode{copy_text(node.name, arena), node.position, node.required};
    });
    if (arena.failed()) return std::nullopt;
    const std::size_t first_leap = stored.links.size() - stored.leaps.size();
    marks.links = arena.make<Link>(stored.links.size(), [&](std::size_t i) {
        const auto& [gate, from, to, cost, one_way] = stored.links[i];
        const StoredLeap leap =
            i < first_leap ? StoredLeap{LinkKind::authored, {}} : stored.leaps[i - first_leap];
        return Link{
            marks.gates[gate].name, GateId{gate}, from, to, cost, one_way, leap.kind, leap.arc};
    });
    add_regions(marks, stored.regions, arena);
    return arena.failed() ? std::nullopt : std::optional(marks);
}

bool is_same_name(std::string_view one, std::string_view other) {
    const auto to_lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter | 0x20 : letter;
    };
    return std::ranges::equal(one, other, {}, to_lower, to_lower);
}

} // namespace taut
