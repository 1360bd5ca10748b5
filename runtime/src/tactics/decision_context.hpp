#pragma once

// What the nodes of the tactics tree share during one agent's decision, and the functions that
// evaluate them. decision.cpp walks the tree, requirements.cpp implements its tests, and moves.cpp
// its moves. Nothing outside this folder needs this header.

#include "crowd/escape.hpp"
#include "tactics/decision.hpp"

namespace taut {

// The tree's blackboard. It lasts for one decision.
struct DecisionContext {
    Agent& agent;

    const QueryContext& context;
    const NeighbourList& neighbours; // Empty if the agent is buried.
    double now = 0;
    const SerialResources* serial = nullptr; // It is set if the tree asks the game.
    std::optional<Escape> escape{}; // The way out, if the agent is buried in something solid.
    bool is_path_cut = false;       // Whether an obstacle or a gate now lies across its path.

    // The obstacle that `can_vault` or `can_push` last found, for the move `go_round` to avoid.
    const Obstacle* blocker = nullptr;
    // Whether `is_in_the_way` has run, and its results. At most one of the results is set.
    bool has_tested_in_the_way = false;
    std::optional<Vec2> retreat_direction{};
    const Neighbour* yields_to = nullptr;
};

// Whether the agent should retreat from a deadlock, or step aside for a neighbour. The test may
// start a retreat, so it runs once in a decision, and later calls repeat its answer.
bool is_in_the_way(DecisionContext& decision);

// The agent's goal, if it is on its way there and no wall, obstacle, shut door or impassable
// terrain is in between. Obstacles that can be pushed do not count.
std::optional<Location> goal_in_sight(const DecisionContext& decision);

// Whether the requirement at this index of the tree holds. The node must not be a move.
bool test_requirement(DecisionContext& decision, std::uint32_t node);

// Carries out a node of the tree, which must be a move. A lasting move sets the steering intent.
void make_move(DecisionContext& decision, const CompiledNode& move);

} // namespace taut
