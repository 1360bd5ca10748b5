#pragma once

// Times a small change to a 3D level, from the change to a map that is ready to query. Taut's
// builder makes a whole new map. Stock Recast rebuilds the tiles that the change touches, and swaps
// them into its dtNavMesh.

#include "bake/settings/settings.hpp"
#include "taut/level.hpp"
#include "taut/profile.hpp"

namespace taut::bench {

// Each figure is a mean over the changes.
struct RebuildFigures {
    double milliseconds = 0;
    double tiles = 0; // How many were built again.
};

struct RebuildComparison {
    RebuildFigures taut;
    RebuildFigures recast;
    double worst_ms = 0; // Taut's slowest.
    double marks_ms = 0; // Taut's mean for a change of marks alone, which Recast has no match for.
};

// Puts boxes that are three radii wide on the ground of `profile`, one after another, at seeded
// places. Both sides work on one thread. Throws InputError if either cannot build the level.
RebuildComparison compare_rebuilds(const maps::Model& model, const bake::Settings& settings,
                                   const Profile& profile);

} // namespace taut::bench
