#pragma once

// Finds the nearest point at which an agent can stand. It is like Detour's findNearestPoly, but
// also keeps out of obstacles, shut doors and impassable terrain. It snaps the ends of a query,
// chooses the end of a partial path, and finds a buried agent's way out.

#include "context/query_context.hpp"
#include "context/snapping.hpp"

namespace taut {

// A condition that only the caller can test.
class LocationTest {
public:
    [[nodiscard]] virtual bool accepts(Location location) const = 0;

protected:
    ~LocationTest() = default;
};

// Further conditions on the point. The defaults accept any.
struct FreePointFilter {
    std::uint32_t island = none;             // It must be on this island.
    const LocationTest* test = nullptr;      // This must accept it.
    const Location* seen_from = nullptr;     // No wall may hide it from here.
    const SnapStart* snapped_from = nullptr; // `can_snap_to` must accept it.
};

// The nearest point to `place` that is on the mesh, outside everything solid, and within `reach` as
// seen from above. It is on the floor that the place's height selects, unless `reach` is infinite,
// when any floor will do. Lengths are in grid units.
std::optional<Location> nearest_free(const QueryContext& context, Place place, double reach,
                                     FreePointFilter point_filter = {});

} // namespace taut
