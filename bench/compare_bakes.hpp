#pragma once

// Measures the bake of a 3D level in Taut and in stock Recast: the time, and how faithful the mesh
// is to the source triangles, in its clearance from walls and in its heights. Recast is set up as
// RecastDemo sets it up; see stock_recast.hpp.

#include "bake/pipeline/pipeline.hpp"
#include "tools/check/fidelity.hpp"

namespace taut::bench {

struct BakeFigures {
    double seconds = 0; // From triangles in memory, so reading the file is not counted.
    tools::Fidelity fidelity;
};

struct BakeComparison {
    BakeFigures taut;
    BakeFigures recast;
    int threads = 0;    // How many each side could use.
    int tile_cells = 0; // The width of tile with which Recast was quickest, and so was timed.
    // Recast's mesh as an MSET file, for Detour's size and queries. It has the widest tiles,
    // whichever were quickest, so that it is the same on every machine.
    std::string navmesh;
};

// Bakes the level on each side in turn, up to `rounds` times, and takes each side's median time.
// Both sides use all the threads that oneTBB allows.
// `level` must hold a `Model`.
BakeComparison compare_bakes(const maps::AnyLevel& level, const bake::Settings& settings,
                             int rounds);

// Recast's mesh always has y up, so a model that goes with it must too.
maps::Model with_y_up(maps::Model model, Up up);

} // namespace taut::bench
