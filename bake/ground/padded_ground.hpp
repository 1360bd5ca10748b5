#pragma once

// The result of a bake's first stage: the ground where an agent's centre may be, as triangles. Each
// kind of level has its own way here, and from here on they are all baked alike.
//
//   a flat level    from_flat_level.hpp
//   a Detour mesh   from_navmesh.hpp
//   3D triangles    ground3d/from_model.hpp
//
// The walls themselves are padded in padding/pad_walls.hpp.

#include "bake/padding/gaps.hpp"
#include "bake/tiles/detail_mesh.hpp"

#include <string>

namespace taut::bake {

// An island of a 3D level that was found and then left out, for the bake's report. It is in the
// level's units.
struct DroppedIsland {
    enum class Reason : std::uint8_t {
        sealed, // It is inside a solid.
        speck   // It is smaller than the agent's own disc.
    };

    Reason reason = Reason::speck;
    Vec3 position;   // A point on the island.
    double area = 0; // After padding.
};

// A piece of a real wall, before padding, in grid units. Open floor is on its left, and the heights
// are those of that floor.
struct WallSegment {
    Place from;
    Place to;

    [[nodiscard]] WallSegment moved(Vec2 shift) const {
        return {{from.xy + shift, from.height}, {to.xy + shift, to.height}};
    }
};

// A drop or a jump, which may become a link. Its places and its arc's rise are in the same units.
struct Leap {
    Place from;
    Place to;
    LinkKind kind = LinkKind::drop;
    LinkArc arc;
    bool one_way = true;
};

// Owns the arrays that a `StoredProps` points to.
struct BakedProps {
    std::vector<std::uint32_t> sizes;
    std::vector<Point> points;
    std::vector<Face> cut_faces;

    [[nodiscard]] StoredProps stored() const { return {sizes, points, cut_faces}; }
};

struct PaddedGround {
    Grid grid;
    Surface surface;    // The navmesh, in grid units.
    Surface unpadded{}; // The floor before padding, if the level is flat and the radius is not 0.
    BakedDetailMesh detail_mesh{};        // Empty if the level is flat.
    std::vector<NarrowGap> narrow_gaps{}; // The candidates for near misses.
    std::vector<DroppedIsland> dropped{}; // Largest first.
    std::vector<std::string> warnings{};
    // The walls that a position must not snap through, in any order. See snap_walls.hpp.
    std::vector<WallSegment> walls{};
    std::vector<Leap>
        leaps{};        // In the level's units. All that were found, until they are chosen among.
    BakedProps props{}; // Empty until props/lift_props.hpp has run.
};

} // namespace taut::bake
