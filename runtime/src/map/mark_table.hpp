#pragma once

// The mark table holds what a level's designer has named: terrains, regions, gates, links and named
// nodes. All of a map's profiles share it, and the public `Marks` class is a view of it. Positions
// are in the level's units. map/mark_overlay.hpp places the marks on one profile's mesh.
//
// The `Stored` structs are what the file holds. Their fields mean the same as those of the public
// structs in taut/marks.hpp, with plain indices in place of ids.

#include "base/arena.hpp"
#include "base/place.hpp"
#include "taut/marks.hpp"

namespace taut {

// A string as the file holds it, with no terminating zero.
using Text = std::span<const char>;

// A terrain's index fits in a byte, with one value to spare for `mixed_terrain`.
constexpr std::uint32_t max_terrains = 255;

// Returns the index that a public id, such as a `RegionId`, stands for.
template <class Id> constexpr std::uint32_t number_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

// One ring of a region's polygons, as seen from above. A hole follows the outline that it is in.
struct RegionRing {
    bool is_hole = false;
    std::span<const Vec2> points;
};

// A region as it was drawn, regardless of walls and padding.
struct RegionShape {
    std::span<const RegionRing> rings;
    double lowest = 0; // The range of heights that the region covers.
    double highest = 0;
    // The regions that this one overlaps, and the regions that surround it. Its own ancestors and
    // descendants are left out of both lists.
    std::span<const std::uint32_t> overlapped;
    std::span<const std::uint32_t> surrounders;
};

struct StoredRegion {
    Text name;
    std::uint32_t parent = 0;
    std::uint32_t terrain = 0;
    Vec3 centre;
    double radius = 0;
    std::span<const std::uint32_t> peers;
    RegionShape shape;
};

struct StoredGate {
    Text name;
    bool starts_open = true;
};

struct StoredLink {
    std::uint32_t gate = 0;
    Vec3 from;
    Vec3 to;
    double cost = 0;
    bool one_way = false;
};

// What a link that the baker made has besides.
struct StoredLeap {
    LinkKind kind = LinkKind::drop;
    LinkArc arc;
};

struct StoredNode {
    Text name;
    Vec3 position;
    bool required = false;
};

struct StoredMarks {
    std::span<const Text> terrains;
    // The region tree in preorder: region 0 is the world, and each is followed by its descendants.
    std::span<const StoredRegion> regions;
    std::span<const StoredGate> gates;
    std::span<const StoredLink> links;
    std::span<const StoredNode> nodes;
    std::span<const StoredLeap> leaps{}; // For the last of the links, in order.
};

struct MarkTable {
    Up up = Up::z;
    std::span<const Terrain> terrains;
    std::span<const Region> regions;
    std::span<const RegionShape> shapes;         // One for each region.
    std::span<const std::uint32_t> subtree_ends; // One past each region's last descendant.
    std::span<const Gate> gates;
    std::span<const Link> links;
    std::span<const NamedNode> nodes;

    // Whether `region` is `ancestor` or one of its descendants. False if `region` is `none`.
    [[nodiscard]] bool is_within(std::uint32_t region, std::uint32_t ancestor) const {
        return region >= ancestor && region < subtree_ends[ancestor];
    }
    // The world counts as its own parent.
    [[nodiscard]] std::uint32_t parent_of(std::uint32_t region) const {
        return number_of(regions[region].parent.value_or(RegionId::world));
    }
};

// Checks the stored marks, and copies them into `arena` in their public form. Returns nothing if a
// check fails or memory runs out.
std::optional<MarkTable> build_mark_table(const StoredMarks& stored, Up up, Arena& arena);

// Copies a string into the arena, and adds a terminating zero so that the C API can return it. The
// result is empty if memory runs out.
inline std::string_view copy_text(Text text, Arena& arena) {
    const std::span<char> copy = arena.allocate<char>(text.size() + 1);
    if (copy.empty()) return {};
    std::ranges::copy(text, copy.begin());
    return {copy.data(), text.size()};
}

// Compares two names, ignoring the case of ASCII letters.
bool is_same_name(std::string_view one, std::string_view other);

} // namespace taut
