#pragma once

// The crowd simulation behind the public `World`: the counterpart of DetourCrowd's dtCrowd.
//
// `step` splits its time into short substeps. Each substep has these phases, and finishes one for
// all the agents before it starts the next. Those marked * run on the engine's threads, in batches
// (crowd/batches.hpp). The others do little for most agents.
//
//   1. Land. Agents on links move along them, and are put down at their far ends (crossings.hpp).
//   2. Plan. The changes to obstacles and gates are logged (context/change_log.hpp), and some
//      agents in queues are sent to look for other ways (crowd/congestion.hpp). Agents that have
//      asked for a path get one, while the step's budget lasts (crowd/planning.hpp).
//   3. Decide.* Each agent checks whether it has arrived (crowd/progress.hpp) or passed its corner
//      (crowd/path_follower.hpp). About ten times a second it also runs its tactics tree
//      (tactics/decision.hpp), whose move sets a steering intent. The usual move is to follow the
//      path, and `choose_steering` in crowd/local_avoidance.hpp then picks the direction and the
//      speed that avoid the neighbours. Where agents cannot pass, crowd/right_of_way.hpp says who
//      yields, and crowd/giving_way.hpp in which direction.
//   4. Take turns. The few agents that need to change something shared do so one by one. They
//      log events, push obstacles (crowd/pushing.hpp), vault (crowd/vaulting.hpp) and enter links.
//   5. Steer.* Each agent's intent becomes its velocity, within its acceleration
//      (crowd/steering.hpp), and its body slides along the mesh (crowd/movement.hpp).
//   6. Collide. Bodies that overlap are parted, and the results are written back.*
//   7. Notify. Watchers hear who has entered or left their areas (world/watches.hpp).
//
// The game's commands, which it gives between steps or from callbacks, are in world/commands.hpp,
// world/orders.hpp and world/placement.hpp.

#include "crowd/links.hpp"
#include "crowd/movement.hpp"
#include "crowd/planning.hpp"
#include "query/query_scratch.hpp"
#include "world/watches.hpp"

namespace taut {

// An agent that needs a turn on the calling thread, in phase 4.
struct SerialTurn {
    std::uint32_t index = 0;
    bool must_decide = false; // Whether its decision could not be made on another thread.
    bool has_decided = false;
};

// The greatest values in one batch of agents, squared.
struct alignas(64) BatchLimits {
    double squared_speed = 0;
    double squared_pace = 0;
};

// All that a `World` holds. The constructor takes all the memory that it will ever need.
struct Simulation {
    Simulation(std::span<const Profile> profiles, const WorldOptions& limits, Arena& arena);

    // The proximity grid, rebuilt first if agents have moved, come or gone.
    const ProximityGrid& fresh_proximity_grid();
    [[nodiscard]] CrowdView crowd() { return {agents, fresh_proximity_grid(), now}; }

    // Brings all that is derived from an agent up to date. Call it after changing one outside a
    // step's own phases.
    void note_change(Agent& agent);

    // Call this when agents have come or gone.
    void note_new_roster() {
        is_proximity_grid_stale = true;
        movement.forget_clearances();
    }

    // Replaces the last step's events, and advances the world by `seconds`, which must be positive.
    // `jobs` may be null.
    void step(double seconds, JobSystem* jobs);

    const ProfileData* first_profile; // Serves for what all profiles share, such as the marks.
    WorldOptions options;

    // This is the state, which a save holds (save/save.hpp).
    SlotMap<Agent> agents;
    // These two are indexed by slot, so they stay put when a removal moves an agent within
    // `agents`.
    std::span<PathFollower> followers;
    std::span<QueryFilter> filters;
    ProfileStates profile_states;
    PathQueue path_queue;
    Congestion congestion;
    LinkTraffic link_traffic;
    Watches watches;
    double now = 0;                      // The world's clock, in seconds since it was made.
    double last_step_seconds = 1.0 / 60; // A guess, until there has been a step.
    double max_squared_pace = 0;   // The highest of any agent, which sets the length of a substep.
    std::uint32_t group_count = 0; // How many group orders have been given.

    // The rest is scratch, or follows from the state.
    // One for each profile, for the queries that are answered at once: the game's, and a buried
    // agent's.
    std::span<QueryScratch> query_scratch;
    ProximityGrid proximity_grid; // Read it through `fresh_proximity_grid`.
    MovementSolver movement;
    EventLog events;
    BatchLists<SerialTurn> serial_turns;
    std::span<BatchLimits> batch_limits;
    std::span<Agent*> link_users;
    std::span<std::pair<double, std::uint32_t>> selection_scratch; // See world/selection.hpp.
    std::span<Vec3> shape_scratch; // For the points of one obstacle.
                                   // For restoring: a bit for each slot of the largest capacity.
    BitSet slot_scratch;
    bool is_proximity_grid_stale = true;
    // If these are false, no agent is on a link, and no obstacle is jammed.
    bool may_have_crossers = false;
    bool may_have_jams = false;
    // Whether a step or its listener is running. A callback must not start another step.
    bool is_stepping = false;
    // Whether a requirement of the game's own is running. It must not change the world.
    bool is_in_requirement = false;
};

// The square of how many of its own radii an agent may travel in a second.
inline double squared_pace_of(const Agent& agent) {
    return squared_top_speed_of(agent) / (agent.length_scale() * agent.length_scale());
}

} // namespace taut
