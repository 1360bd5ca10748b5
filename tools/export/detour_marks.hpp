#pragma once

// Translates marks for the Detour export: terrains become area ids, doors become polygon flags, and
// links become off-mesh connections.

#include "bake/props/cut_ground.hpp"
#include "tools/export/detour.hpp"
#include "tools/export/tiling.hpp"

#include <DetourNavMeshBuilder.h>

namespace taut::tools {

// Gives each piece the area id of its terrain, and flags that say whether it is in a doorway. The
// pieces must come from `slice_along_marks`, since only each one's centre is tested. Throws
// InputError if there are more terrains than Detour has areas.
void assign_areas_and_flags(CutMesh& cut, const bake::CutGround& ground);

// A profile's links, in the arrays that dtNavMeshCreateParams takes for off-mesh connections. Each
// connection's user id is its link's number.
class OffMeshConnections {
public:
    OffMeshConnections(const ProfileData& data, const DetourFrame& frame);

    // Returns the largest distance that any link spans along either axis, in grid units.
    [[nodiscard]] double longest_span() const { return longest_span_; }
    // Returns whether every link ends in the tile where it starts or in an adjacent one. Detour
    // cannot join a connection that reaches further.
    [[nodiscard]] bool fit_in(const Tiling& tiling) const;
    // Returns an upper bound on the connections that start in any one tile. Each takes up one of
    // the tile's polygon references.
    [[nodiscard]] int max_in_a_tile(const Tiling& tiling) const;
    // Points a tile's parameters at all the connections. Detour's builder picks out those that
    // start in the tile. This object must stay alive until the tile is built.
    void attach_to(dtNavMeshCreateParams& tile) const;

private:
    std::vector<std::array<Point, 2>> ends_; // Each link's start and end, on the grid.
    double longest_span_ = 0;
    std::vector<float> vertices_;
    std::vector<float> radii_;
    std::vector<std::uint16_t> flags_;
    std::vector<unsigned char> areas_;
    std::vector<unsigned char> directions_;
    std::vector<unsigned> ids_;
};

} // namespace taut::tools
