#pragma once

// Marks are the things that a level's designers have named: regions, terrains, gates, links and
// nodes. Each kind has ids that count from 0, and that serve every profile of a map. docs/marks.md
// says how to author them.

#include "taut/api.h"
#include "taut/vec3.hpp"

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

namespace taut {

struct MarkTable;

// `world` is the root region, which holds all others.
enum class RegionId : std::uint32_t { world };
// `ground` is the terrain wherever no other is given.
enum class TerrainId : std::uint32_t { ground };
enum class GateId : std::uint32_t {};
enum class LinkId : std::uint32_t {};
enum class NodeId : std::uint32_t {};

// The rate of terrain that must not be entered.
constexpr double impassable = std::numeric_limits<double>::infinity();

// Sets one terrain's cost for a query or an agent, as dtQueryFilter::setAreaCost does.
struct TerrainCost {
    TerrainId terrain{};
    double rate = 1; // What a unit of length costs: from 1e-6 to 1e6, or `impassable`.
};

// A kind of ground, like an area type in Recast. Its cost comes from the profile or the query.
struct Terrain {
    std::string_view name;
};

// A named area. Regions form a tree under the world.
struct Region {
    std::string_view name;
    // The smallest region that surrounds it. Only the world has none.
    std::optional<RegionId> parent;
    std::span<const RegionId> children;
    // The regions that it touches, overlaps or is linked to, apart from its ancestors and
    // descendants.
    std::span<const RegionId> peers;
    TerrainId terrain{}; // Its own terrain, or else its parent's.
    Vec3 centre;
    double radius = 0; // With `centre`, a circle that holds the whole region.
};

// All the doors and links of one name, which open and close together.
struct Gate {
    std::string_view name;
    bool starts_open = true;
};

enum class LinkKind : std::uint8_t {
    authored, // It is one of the level's marks.
    drop,     // The baker made it, down from a ledge.
    jump,     // The baker made it, over a gap.
};

// A set of kinds, such as `{LinkKind::drop, LinkKind::jump}`.
struct LinkKinds {
    std::uint32_t bits = 0; // Bit n stands for the kind whose number is n.

    constexpr LinkKinds() = default;
    constexpr LinkKinds(std::initializer_list<LinkKind> kinds) {
        for (const LinkKind kind : kinds) bits |= 1U << static_cast<unsigned>(kind);
    }

    [[nodiscard]] constexpr bool has(LinkKind kind) const {
        return (bits >> static_cast<unsigned>(kind) & 1U) != 0;
    }
    friend constexpr bool operator==(LinkKinds, LinkKinds) = default;
};

// The way that the feet go from a link's start to its end. They stay level until the take-off, and
// then follow a parabola. `Marks::point_on` gives the points. An authored link's arc is straight.
struct LinkArc {
    double take_off = 0; // A fraction of the way, as seen from above. It is less than 1.
    double rise = 0;     // How far the middle of the parabola is above the middle of its chord.
};

// A way between two points that is not walked, such as a ladder or a teleporter. Detour calls it an
// off-mesh connection.
struct Link {
    std::string_view name;
    GateId gate{}; // The link can be taken only while this is open, or with a key to it.
    Vec3 from;
    Vec3 to;
    double cost = 0;      // What taking it adds to a path's cost.
    bool one_way = false; // Whether it runs only from `from` to `to`.
    LinkKind kind = LinkKind::authored;
    LinkArc arc{};
};

// A named place, which `Query::via` can take a path through.
struct NamedNode {
    std::string_view name;
    Vec3 position;
    bool required = false; // Whether the baker checks that it can reach the other required nodes.
};

// A view of a map's marks, from `Map::marks`. It is cheap to copy, lasts as long as its map, and is
// safe on any thread.
class TAUT_API Marks {
public:
    explicit Marks(const MarkTable& data) : data_(&data) {}

    // Each list is indexed by id. A region comes before its descendants.
    [[nodiscard]] std::span<const Region> regions() const;
    [[nodiscard]] std::span<const Terrain> terrains() const;
    [[nodiscard]] std::span<const Gate> gates() const;
    [[nodiscard]] std::span<const Link> links() const;
    [[nodiscard]] std::span<const NamedNode> nodes() const;

    // The id must be one of this map's.
    [[nodiscard]] const Region& operator[](RegionId id) const;
    [[nodiscard]] const Link& operator[](LinkId id) const;
    [[nodiscard]] const NamedNode& operator[](NodeId id) const;

    // The point of a link's arc that is a fraction of the way from its `from` to its `to`, as seen
    // from above. The id must be one of this map's, and the fraction from 0 to 1.
    [[nodiscard]] Vec3 point_on(LinkId link, double fraction) const;

    // These find an id by name, whatever the case of its ASCII letters. Each is a linear search, so
    // keep the result.
    [[nodiscard]] std::optional<RegionId> find_region(std::string_view name) const;
    [[nodiscard]] std::optional<TerrainId> find_terrain(std::string_view name) const;
    [[nodiscard]] std::optional<GateId> find_gate(std::string_view name) const;
    [[nodiscard]] std::optional<NodeId> find_node(std::string_view name) const;

    // These test the regions' shapes as they were drawn, with no regard to walls. They return false
    // for an id that is out of range. A region overlaps itself, but does not surround itself.
    [[nodiscard]] bool contains(RegionId region, Vec3 point) const;
    [[nodiscard]] bool overlaps(RegionId one, RegionId other) const;
    [[nodiscard]] bool surrounds(RegionId outer, RegionId inner) const;

private:
    const MarkTable* data_;
};

} // namespace taut
