#pragma once

// Bakes a profile's doors. A door is not cut out of the mesh. It is stored as a padded outline,
// like a run-time obstacle, which blocks paths while its gate is closed. The outlines also divide
// the ground into rooms, and a quick search of the rooms lets the runtime refuse a goal that closed
// gates cut off, before any path search.

#include "bake/marks/resolved_marks.hpp"
#include "runtime/internal/map.hpp"

namespace taut::bake {

struct BakedDoors {
    std::span<const StoredDoor> doors; // One for each polygon, and for each segment of a line.
    StoredRooms rooms;
    std::vector<ExtraNode> corners; // Nodes of the network, at which paths bend round closed doors.
};

// Pads the doors and finds the rooms. The spans in the result point into `arena`. Throws
// InputError.
BakedDoors bake_doors(const ResolvedMarks& resolved, const ProfileData& profile, Arena& arena);

} // namespace taut::bake
