#pragma once

// An agent's decision, which it makes about ten times a second rather than at every substep. The
// agent finds its neighbours, checks its path and its progress, and then runs its profile's tactics
// tree. That is a binary decision tree, whose inner nodes test requirements (requirements.cpp) and
// whose leaves are moves (moves.cpp). The chosen move sets the steering intent, which holds until
// the next decision. docs/tactics.md describes the tree as designers see it.

#include "crowd/congestion.hpp"
#include "query/query_scratch.hpp"

namespace taut {

// What a decision may use only on the thread that called `step`, while no other is deciding.
struct SerialResources {
    // Set while a requirement of the game's own runs, so that the world can refuse to be changed.
    bool& is_in_requirement;
    std::span<QueryScratch> query_scratch; // One for each profile.
};

// Makes one decision for an agent of the crowd, and schedules its next. It writes only to that
// agent, and not to its body. If `serial` is null and the decision needs it, because the agent is
// buried or its tree asks the game, this does nothing and returns false.
bool make_decision(const CrowdView& crowd, const Congestion& congestion, Agent& agent,
                   const SerialResources* serial);

} // namespace taut
