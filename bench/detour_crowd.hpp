#pragma once

// Plays a scene in DetourCrowd, as the peer for compare_crowds.hpp. DetourCrowd walks on Taut's own
// mesh, exported by detour_level.hpp, with the same radii, speeds and accelerations. It has
// turn anticipation and both kinds of path optimisation, and avoids others as its set-up says.

#include "tools/scene/run_scene.hpp"

#include <array>
#include <optional>

namespace taut::bench {

// How DetourCrowd's agents avoid each other. The three numbers are the fields of
// dtObstacleAvoidanceParams that decide how many velocities it samples.
struct DetourSetup {
    const char* name = "";
    std::uint8_t divisions = 0;
    std::uint8_t rings = 0;
    std::uint8_t depth = 0;
    bool separates = false; // Whether DT_CROWD_SEPARATION is on.
};

// No one set-up is best at everything, so each is tried. The numbers are those of the "high" and
// "low" presets of RecastDemo's crowd tool.
constexpr std::array<DetourSetup, 3> detour_setups{{
    {"high quality", 7, 3, 3, false},
    {"low quality", 5, 2, 1, false},
    {"separation", 7, 3, 3, true},
}};

// Returns the reason that DetourCrowd cannot play a scene, or nothing if it can.
std::optional<std::string> why_detour_cannot_play(const Profile& profile, const maps::Scene& scene);

// Shows the observer every step, and returns the microseconds for one step of one agent. The scene
// must be one that DetourCrowd can play.
double play_in_detour(const Profile& profile, const maps::Scene& scene, const DetourSetup& setup,
                      const tools::SceneObserver& spectator);

} // namespace taut::bench
