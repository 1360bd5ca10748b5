#pragma once

// Steps 2 and 3 of the pipeline, as far as they do not depend on the marks. The result is kept, so
// a build in which only marks have changed starts from here.

#include "bake/common/stages.hpp"
#include "bake/parts/combined_level.hpp"
#include "taut/map.hpp"

namespace taut::bake {

struct PipelineOptions {
    // A 3D level's tiles take a lot of memory, and are of use only if it will be built again.
    bool keeps_tiles = false;
    // In a game, parts come and go, so the settings may name what no part has yet. And no one reads
    // the near misses, so they are not looked for.
    bool is_in_a_game = false;
    Allocator allocator = default_allocator(); // For the maps.
};

// What the bake noticed about one profile that a level designer may want to fix.
struct ProfileDiagnostics {
    std::vector<Gap> near_misses;       // Gaps that are only just too narrow for the agent.
    std::vector<DroppedIsland> dropped; // Ground that was left out, being sealed off or too small.
};

// One profile's finished ground, in both its stored and its loaded form. Those point into it.
struct ProfileGround {
    PaddedGround padded;
    std::vector<SnapWall> snap_walls{};
    Arena arena{};
    StoredProfile stored{}; // With no marks or network.
    ProfileData loaded{};   // Loaded as the runtime would, so that later steps can use its queries.
    ProfileDiagnostics diagnostics{};
    std::size_t tiles_built = 0;
};

class ProfileGroundCache {
public:
    explicit ProfileGroundCache(const PipelineOptions& options) : options_(options) {}

    // Returns the ground of the level, which lasts until the next call. The settings must be the
    // same each time, but for what `settings_for_level` changes. Throws InputError.
    const ProfileGround& ground_of(const CombinedLevel& level, const Settings& settings,
                                   StageRunner& stages);

private:
    PaddedGround pad_ground(const CombinedLevel& level, const Settings& settings,
                            const Progress& progress);

    PipelineOptions options_;
    std::optional<ModelGround> model_ground_;
    std::vector<std::uint64_t> serials_; // Of the parts that `ground_` was made from.
    std::unique_ptr<ProfileGround> ground_;
};

} // namespace taut::bake
