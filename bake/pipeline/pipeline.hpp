#pragma once

// The one pipeline behind `taut bake`, `taut::bake` and `taut::builder`. It turns a level in memory
// into the bytes of a .taut map, with one profile for each size of agent. The counterpart in Recast
// is the whole build, from rasterising triangles to `dtCreateNavMeshData`. pipeline.cpp lists the
// stages in order. They run on the calling thread's `JobScope`; see common/parallel.hpp.

#include "bake/pipeline/profile_ground.hpp"

#include <string>
#include <vector>

namespace taut::bake {

// The result of a bake.
struct Baked {
    // The .taut file. The same level and settings give the same bytes, on any number of threads.
    std::vector<std::byte> file;
    Map map;                                     // The same file, loaded and ready to query.
    std::vector<ProfileDiagnostics> diagnostics; // Per profile.
    std::vector<std::string> warnings;
    std::vector<StageTime> times; // Per stage, summed over the profiles.
    std::size_t tiles_built = 0;
};

class Pipeline {
public:
    // Throws InputError if the profiles cannot share a map.
    explicit Pipeline(std::vector<Settings> profiles, PipelineOptions options = {});

    // The result depends only on the parts, and not on any earlier build, even one that threw. A
    // Detour mesh is already padded, so its agent size overrides the settings. Throws InputError if
    // the level or the settings are at fault.
    Baked build(const Parts& parts, const StageProgress& progress = {});

private:
    std::vector<Settings> profiles_;
    PipelineOptions options_;
    std::vector<ProfileGroundCache> grounds_; // Per profile.
};

// Bakes a whole level for each of `profiles`. `extra_marks` are added to the level's own.
Baked bake(const maps::AnyLevel& level, const maps::Marks& extra_marks,
           std::vector<Settings> profiles, const StageProgress& progress = {});

// Bakes a single profile, with no extra marks.
inline Baked bake(const maps::AnyLevel& level, const Settings& settings,
                  const StageProgress& progress = {}) {
    return bake(level, {}, {settings}, progress);
}

} // namespace taut::bake
