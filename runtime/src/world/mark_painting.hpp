#pragma once

// Debug drawing of a level's marks, and of a manual network, through the game's `Painter`. These
// are layers of `paint_level`, in api/painter.cpp.

#include "map/profile_data.hpp"
#include "taut/painter.hpp"

namespace taut {

// Draws the regions, terrain borders, doors, links and named nodes, and then their names.
void paint_marks(const ProfileData& profile, Painter& painter);

// Draws a network whose nodes a designer placed. It also shows the faults: the ground that sees no
// node, and the nodes that are not joined to the rest.
void paint_manual_faults(const ProfileData& profile, Painter& painter);

// Draws a closed outline, given on the grid, at the heights of its floor plane.
void paint_outline(const Grid& grid, Outline outline, const FloorPlane& floor_plane, Ink ink,
                   Painter& painter);

} // namespace taut
