#pragma once

// Measures a crowd scene in Taut's `World` and in DetourCrowd, for `taut-bench --scene`: how many
// agents arrive and when, how deeply they overlap, and the time for each agent-step.
// detour_crowd.hpp says how DetourCrowd is set up.

#include "maps/scenes/scene.hpp"
#include "taut/map.hpp"

#include <string>
#include <vector>

namespace taut::bench {

// Both sides are scored from their agents' positions alone, not from what each reports. An agent
// has arrived once its body covers its goal, or comes within its stopping distance of that.
struct CrowdFigures {
    std::size_t arrived = 0;
    double last_arrival = 0;    // In seconds of the scene's time.
    double deepest_overlap = 0; // As a fraction of the distance at which two agents touch.
    double step_us = 0;         // Microseconds for one step of one agent.
};

// What DetourCrowd did in one of its set-ups.
struct DetourCrowdRun {
    std::string setup;
    CrowdFigures figures;
};

// The run that did best at each measure. A tie goes to the earlier run.
struct BestDetourRuns {
    DetourCrowdRun arrived;
    // Only the runs with the most arrivals count here, since stranding agents would otherwise win.
    DetourCrowdRun last_arrival;
    DetourCrowdRun deepest_overlap;
    DetourCrowdRun step_us;
};

// `runs` must not be empty.
BestDetourRuns best_of(const std::vector<DetourCrowdRun>& runs);

struct CrowdComparison {
    std::size_t walkers = 0; // The number of agents that have a goal.
    CrowdFigures taut;
    std::vector<DetourCrowdRun> detour{}; // In the order of `detour_setups`.
    std::string detour_refusal{}; // Why DetourCrowd cannot play the scene, if `detour` is empty.
};

// Plays the scene in Taut and each set-up in turn, `rounds` times, and takes the median times.
CrowdComparison compare_crowds(const Map& map, const maps::Scene& scene, int rounds);

} // namespace taut::bench
