#pragma once

// Snaps a position to the ground as one query or one agent finds it. `ProfileData::snapped` already
// keeps a position on its own side of every wall. These functions also keep it on its own side of
// shut doors and solid obstacles. A position that is inside one of those may leave by any side.
// Places and distances are in grid units.

#include "context/query_context.hpp"

namespace taut {

// Whether the straight line between two places enters a shut door or a solid obstacle itself, and
// not only its padding. Any that the line starts inside is ignored.
bool passes_through_solid(const QueryContext& context, Place from, Place to);

// A position that is being snapped, and the location that it takes if only walls count.
struct SnapStart {
    Place place;
    Location on_mesh;
};

// Whether the position may snap to `to` instead, with no wall, door or obstacle in between.
bool can_snap_to(const QueryContext& context, const SnapStart& start, Location to);

// Snaps an end of a path, which must be outside everything solid. Gives nothing if it can reach no
// such ground within the snap distance.
std::optional<Location> snap_to_free_ground(const QueryContext& context, Vec3 position);

// Snaps an agent's position or its target. The result may be inside something solid, because an
// agent finds its own way out, and its target is snapped again for each plan.
std::optional<Location> snap_to_own_side(const QueryContext& context, Vec3 position);

} // namespace taut
