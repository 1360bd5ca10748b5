#pragma once

// The crowd simulation behind the public `World`: the counterpart of DetourCrowd's dtCrowd.
//
// `step` first takes the agents that are waiting at links across (crowd/links.hpp). It then splits
// its time into short substeps. Each substep has these phases, and finishes one for all the agents
// before it starts the next.
//
//   1. Plan. The changes to obstacles and gates are logged (context/change_log.hpp). Agents that
//   have asked for a path get one, while the step's budget lasts
//      (crowd/planning.hpp).
//   2. Decide. Each agent checks whether it has arrived (crowd/progress.hpp), reached a link or
//      passed its corner (crowd/path_follower.hpp). About ten times a second it also runs its
//      tactics tree (tactics/decision.hpp), whose move sets a steering intent. The usual move is to
//      follow the path, and `choose_steering` in crowd/local_avoidance.hpp then picks the direction
//      and the speed that avoid the neighbours. Where agents cannot pass, crowd/right_of_way.hpp
//      says who yields, and crowd/giving_way.hpp in which direction.
//   3. Steer. Each agent's intent becomes its velocity, within its acceleration
//      (crowd/steering.hpp). It starts or ends a vault (crowd/vaulting.hpp), and pushes obstacles
//      (crowd/pushing.hpp).
//   4. Move. The agents slide along the mesh, and those that overlap are parted
//      (crowd/movement.hpp).
//   5. Notify. Watchers hear who has entered or left their areas (world/watches.hpp).
//
// The game's commands, which it gives between steps or from callbacks, are in world/commands.hpp.

#include "base/slot_map.hpp"
#include "crowd/event_log.hpp"
#include "crowd/movement.hpp"
#include "crowd/planning.hpp"
#include "crowd/proximity_grid.hpp"
#include "query/query_scratch.hpp"
#include "world/watches.hpp"

namespace taut {

// All that a `World` holds. The constructor takes all the memory that it will ever need.
struct Simulation {
    Simulation(std::span<const Profile> profiles, const WorldOptions& limits, Arena& arena);

    // The proximity grid, rebuilt first if agents have moved, come or gone.
    const ProximityGrid& fresh_proximity_grid();

    // Replaces the last step's events, and advances the world by `seconds`, which must be positive.
    void step(double seconds);

    const ProfileData* first_profile; // Serves for what all profiles share, such as the marks.
    WorldOptions options;
    SlotMap<Agent> agents;
    // These are indexed by slot, so they stay put when a removal moves an agent within `agents`.
    std::span<PathFollower> followers;
    std::span<QueryFilter> filters;
    ProfileStates profile_states;
    PathQueue path_queue;
    // One for each profile, for the queries that are answered at once: the game's, and a buried
    // agent's.
    std::span<QueryScratch> query_scratch;
    Watches watches;
    ProximityGrid proximity_grid; // Read it through `fresh_proximity_grid`.
    MovementSolver movement;
    EventLog events;
    std::span<std::pair<double, std::uint32_t>> selection_scratch; // See world/selection.hpp.
    double now = 0;      // The world's clock, in seconds since it was made.
    double max_pace = 0; // The highest `pace_of` any agent, which sets the length of a substep.
    bool is_proximity_grid_stale = true;
    bool has_plan_requests = false; // If this is false, the planning phase is skipped.
    // Whether a step or its listener is running. A callback must not start another step.
    bool is_stepping = false;
    // Whether a requirement of the game's own is running. It must not change the world.
    bool is_in_requirement = false;
};

// How many of its own radii an agent may travel in a second.
inline double pace_of(const Agent& agent) {
    return agent.is_fixed()
               ? 0
               : std::max(agent.max_speed, length(agent.velocity)) / agent.length_scale();
}

} // namespace taut
