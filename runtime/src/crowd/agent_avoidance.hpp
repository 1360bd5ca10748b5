#pragma once

// The part of an agent that decides how to move among others. The tactics tree sets it at each
// decision, with the help of local_avoidance.hpp and giving_way.hpp. agent.hpp explains the units.

#include "base/vec2.hpp"

#include <array>
#include <cstdint>

namespace taut {

// The number of directions that local avoidance tries.
constexpr std::size_t whisker_count = 7;

enum class SteeringMode : std::uint8_t {
    stand,
    follow,     // The agent follows its path.
    step_aside, // The agent makes room for another, or retreats from a deadlock.
    escape,     // The agent walks out of something solid that has landed on it.
    break_out,  // The same, but other obstacles hem it in, so it must pass through those as well.
};

// How an agent has decided to move. It holds until the next decision, and steering.hpp turns it
// into a velocity at every substep. Only the mode `follow` uses `swerve` and `speed`.
struct SteeringIntent {
    SteeringMode mode = SteeringMode::stand;
    Vec2 swerve{1, 0}; // A rotation from the direction of the next corner, as (cosine, sine).
    double speed = 0;  // The highest speed in the rotated direction.
    Vec2 drift;        // A velocity that is added. In the other modes it is the whole velocity.
};

// The lasting move of its tactics tree that an agent is carrying out.
struct ActiveMove {
    double committed_until = 0; // Until then, only a branch of higher priority can replace it.
    std::uint8_t node = 0;      // The move's index in the tree.
    std::uint8_t priority = 0;  // The highest on the branch that led to it: the manual's "level".
};

struct Avoidance {
    SteeringIntent intent;
    Vec2 desired_velocity; // What the intent came to, at the start of the latest substep.
    double next_decision_at = 0;
    bool may_vault = false; // Whether its active move is `vault`.
    bool may_push = false;  // Whether its active move is `push`.

    ActiveMove active_move;
    std::uint64_t reached_nodes = 0; // A bit for each node of its tree that the last decision met.
    // When it last gave way or, after `halt`, when it will have come to rest. It does not go back
    // to its stop place until a short while later.
    double gave_way_at = 0;
    double last_collision_at = -1;
    double buried_at = -1; // When something solid landed on it. It is -1 while it is in the open.
    int retreat_count = 0; // Its retreats since it last made progress.
    // The radius that is likely to hold a full list of neighbours, or 0 if its last was not full.
    double neighbour_search_radius = 0;
    // How far each whisker was free at the last decision, or 0 if the whisker was not cast.
    std::array<float, whisker_count> whisker_lengths{};
};

} // namespace taut
