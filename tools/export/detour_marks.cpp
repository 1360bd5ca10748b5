#include "tools/export/detour_marks.hpp"

#include "maps/parsing/files.hpp"

#include <DetourNavMesh.h>

#include <map>

namespace taut::tools {
namespace {

// These flags have the same values as RecastDemo's. Every query filter rejects a polygon with no
// flags, which is how a door or link that starts closed is exported.
constexpr std::uint16_t walk_flag = 0x01;
constexpr std::uint16_t door_flag = 0x04;
constexpr std::uint16_t jump_flag = 0x08;

// Returns the column and row of the tile that holds a point.
Point tile_of(Point point, const Tiling& tiling) {
    return {(point.x - tiling.low.x) / tiling.width, (point.y - tiling.low.y) / tiling.width};
}

} // namespace

void assign_areas_and_flags(CutMesh& cut, const bake::CutGround& ground) {
    const ProfileData& data = ground.data();
    const MarkOverlay& overlay = data.overlay;
    // The last area id is left unused, because Recast gives it to plain ground (RC_WALKABLE_AREA).
    if (data.marks->terrains.size() >= DT_MAX_AREAS)
        throw maps::InputError("it has more terrains than Detour's {} areas", DT_MAX_AREAS - 1);
    for (CutMesh::Piece& piece : cut.pieces) {
        Vec2 centre;
        for (const std::uint32_t vertex : piece.vertex)
            centre = centre + to_vec(cut.points[vertex]) / 3;
        const Location at{to_point(centre), piece.triangle};
        piece.area = static_cast<std::uint8_t>(overlay.zone_at(ground.on_own_mesh(at)).terrain);
        piece.flags = walk_flag;
        // Returning true ends the search, so a closed door wins over any open one that overlaps it.
        auto apply_door_flags = [&](std::uint32_t number) {
            const DoorFootprint& door = overlay.doors[number];
            if (door.contains(data.mesh, at))
                piece.flags = data.marks->gates[door.gate].starts_open ? walk_flag | door_flag : 0;
            return piece.flags == 0;
        };
        overlay.door_index.any_near({at.point, at.point}, apply_door_flags);
    }
}

OffMeshConnections::OffMeshConnections(const ProfileData& data, const DetourFrame& frame) {
    // Detour looks for ground within a radius of each end. That radius is the profile's snap
    // distance, but at least the level's diagonal divided by this.
    constexpr int min_radius_divisor = 10'000;
    const double snap_radius = std::max(
        data.snap_radius(), distance(data.bounds.low, data.bounds.high) / min_radius_divisor);
    for (std::uint32_t number = 0; number < data.overlay.link_ends.size(); ++number) {
        const NumberPair nodes = data.overlay.link_ends[number];
        if (nodes[0] == none) continue; // This profile cannot use the link.
        auto& ends = ends_.emplace_back();
        for (std::size_t i = 0; i < 2; ++i) {
            const Location at = data.network.extra_node(nodes[i]).at;
            ends[i] = at.point;
            std::ranges::copy(frame.to_detour(data.position_of(at)), std::back_inserter(vertices_));
        }
        longest_span_ = std::max({longest_span_, std::abs(1.0 * (ends[1] - ends[0]).x),
                                  std::abs(1.0 * (ends[1] - ends[0]).y)});
        const Link& link = data.marks->links[number];
        radii_.push_back(static_cast<float>(snap_radius * data.grid.step));
        flags_.push_back(data.marks->gates[number_of(link.gate)].starts_open ? jump_flag : 0);
        areas_.push_back(0);
        directions_.push_back(link.one_way ? 0 : DT_OFFMESH_CON_BIDIR);
        ids_.push_back(number);
    }
}

bool OffMeshConnections::fit_in(const Tiling& tiling) const {
    return std::ranges::all_of(ends_, [&](const auto& ends) {
        const Point step = tile_of(ends[1], tiling) - tile_of(ends[0], tiling);
        return std::max(std::abs(step.x), std::abs(step.y)) <= 1;
    });
}

// Detour may assign a connection that starts on a border to either tile, so each is counted in its
// own tile and in the eight around it.
int OffMeshConnections::max_in_a_tile(const Tiling& tiling) const {
    std::map<Point, int> counts;
    int max_count = 0;
    for (const auto& ends : ends_) {
        for (int i = 0; i < 9; ++i)
            max_count = std::max(max_count,
                                 ++counts[tile_of(ends[0], tiling) + Point{i % 3 - 1, i / 3 - 1}]);
    }
    return max_count;
}

void OffMeshConnections::attach_to(dtNavMeshCreateParams& tile) const {
    tile.offMeshConVerts = vertices_.data();
    tile.offMeshConRad = radii_.data();
    tile.offMeshConFlags = flags_.data();
    tile.offMeshConAreas = areas_.data();
    tile.offMeshConDir = directions_.data();
    tile.offMeshConUserID = ids_.data();
    tile.offMeshConCount = static_cast<int>(ids_.size());
}

} // namespace taut::tools
