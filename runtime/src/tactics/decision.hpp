#pragma once

// An agent's decision, which it makes about ten times a second rather than at every substep. The
// agent finds its neighbours, checks its path and its progress, and then runs its profile's tactics
// tree. That is a binary decision tree, whose inner nodes test requirements (requirements.cpp) and
// whose leaves are moves (moves.cpp). The chosen move sets the steering intent, which holds until
// the next decision. docs/tactics.md describes the tree as designers see it.

#include "crowd/event_log.hpp"
#include "crowd/proximity_grid.hpp"
#include "query/query_scratch.hpp"

namespace taut {

// What the decisions of one substep need from the world.
struct CrowdView {
    std::span<const Agent> agents;
    const ProximityGrid& proximity_grid;
    double now = 0;
    // Set while a requirement of the game's own runs, so that the world can refuse to be changed.
    bool& is_in_requirement;
    std::span<QueryScratch> query_scratch; // One for each profile.
};

// Makes one decision for an agent in `crowd.agents`, and schedules its next.
void make_decision(const CrowdView& crowd, Agent& agent, EventLog& events);

} // namespace taut
