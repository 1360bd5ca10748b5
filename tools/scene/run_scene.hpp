#pragma once

// Runs a crowd scene from start to finish with no game attached: it adds the scene's agents to a
// `World`, steps it, applies the scene's timed events and gathers statistics. `taut simulate`, the
// benchmarks and the crowd tests all use it.

#include "maps/scenes/scene.hpp"
#include "taut/world.hpp"
#include "tools/scene/overlap.hpp"

#include <functional>
#include <vector>

namespace taut::tools {

// Optional callbacks that follow a scene as it runs. Times are in simulated seconds, and agents are
// identified by their index in the scene.
struct SceneObserver {
    // Receives every agent's position, at time 0 and after each step.
    std::function<void(double time, std::span<const Vec3> positions)> on_positions{};
    // Receives each agent event, and each entry to or exit from a region. `what` is the kind of
    // event. `name` is that of the region or link concerned, and is otherwise empty.
    std::function<void(double time, std::size_t agent, std::string_view what,
                       std::string_view name)>
        on_event{};
};

// Statistics of one run of a scene.
struct SceneResult {
    std::size_t agents_with_goals = 0; // A leader to follow counts as a goal.
    std::vector<std::size_t> stranded; // The agents with goals that had not arrived by the end.
    std::size_t blocked = 0;           // How many of `stranded` had no way open.
    std::size_t stuck = 0;             // The number of `stuck` events.
    std::size_t vaults = 0;            // The number of `vault` events.
    std::size_t links = 0;             // The number of `link` events.
    double last_arrival = 0;           // In simulated seconds.
    double deepest_overlap = 0;        // The worst at any step, as a fraction of an agent's width.
    double step_us = 0;                // Real microseconds in `World::step`, per agent and step.
};

// Runs the scene for its whole duration. Throws InputError if an agent's start or goal is off the
// mesh, if its goal is on another island, or if an obstacle or a name is refused. With `jobs`, the
// steps are shared among its threads.
SceneResult run_scene(const Map& map, const maps::Scene& scene, const SceneObserver& observer = {},
                      JobSystem* jobs = nullptr);

} // namespace taut::tools
