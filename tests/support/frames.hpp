#pragma once

// Plays a `Playground` frame by frame, as a game would, for the tests of driving and of orders.

#include "tests/support/marks.hpp"

namespace taut::test {

constexpr double one_frame = 1.0 / 60; // In seconds.

// Calls `action` with the time so far before each step. It stops at a failed ASSERT, which would
// otherwise be repeated at every frame.
void play_frames(Playground& sim, double seconds, auto action) {
    for (int frame = 0; frame < seconds * 60; ++frame) {
        action(frame * one_frame);
        if (testing::Test::HasFatalFailure()) return;
        sim.run(one_frame);
    }
}

// Steps until the agent has this activity. Returns false if that takes over `seconds`.
inline bool play_until(Playground& sim, AgentId agent, Activity activity, double seconds = 10) {
    for (int frame = 0; frame < seconds * 60 && sim[agent].activity != activity; ++frame)
        sim.run(one_frame);
    return sim[agent].activity == activity;
}

// Adds an agent and removes it again.
inline AgentId removed_agent(Playground& sim, Vec3 position) {
    const AgentId agent = sim.world.add_agent({position}).value();
    EXPECT_EQ(sim.world.remove(agent), 1);
    return agent;
}

// Two floors, 12 by 12, that are joined only by a link from (10, 6) to (22, 6).
inline maps::Level linked_floors() {
    maps::Level level{{maps::rectangle({0, 0}, {12, 12}), maps::rectangle({20, 0}, {32, 12})}, {}};
    level.marks.links = {link("rope", {10, 6}, {22, 6})};
    return level;
}

constexpr LinkId rope_link{0};

} // namespace taut::test
