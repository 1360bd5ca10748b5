#pragma once

// Times the calls that a game makes on a crowd, for taut-micro. The crowd is `field_crowd`, at 60
// steps a second. It has a loop of its own, because `run_scene` takes far longer to score overlaps
// than to step.

#include <cstddef>

namespace taut::bench {

struct StepCost {
    double seconds = 0; // The mean for one step of one agent.
    // The share of the agents that had left their starts by the end, or arrived there. If it is
    // well short of 1, the time is that of a crowd that was still waiting for its paths.
    double set_off = 0;
};

// Times `World::step` alone, from the moment that the agents are sent.
StepCost step_cost(int agents, int threads);

// These are medians, in seconds, taken while the crowd is walking.
struct RollbackCost {
    double step = 0;
    double save_and_restore = 0;
    std::size_t bytes = 0; // The size of the last save.
};

RollbackCost rollback_cost(int agents);

struct TakeOverCost {
    double step = 0;
    double take_over = 0;
};

// Times moving the crowd to a map of the field that has one more block.
TakeOverCost take_over_cost(int agents);

// The median time of a frame, in seconds. Each frame is one step, with or without other calls.
struct DrivingCost {
    double step = 0;
    double set_position = 0; // Every agent is handed its position first.
    double moving_goal = 0;  // Every agent is first sent to a goal that has moved a little.
    double states = 0;       // Every agent's state is read too.
};

DrivingCost driving_cost(int agents);

} // namespace taut::bench
