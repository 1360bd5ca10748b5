#pragma once

// The part of an agent that follows a path. path_follower.hpp moves it along, planning.hpp fills
// it, and progress.hpp keeps its record of progress. agent.hpp explains the units.

#include "base/place.hpp"
#include "query/obstacle_mask.hpp"

#include <array>
#include <optional>

namespace taut {

// The next corners of an agent's path, and how far along them it has got. The functions that use
// it are in path_follower.hpp.
struct alignas(64) PathFollower {
    // The number of corners held. It must not exceed the 64 bits of `vault_legs`.
    static constexpr std::uint32_t capacity = 48;

    std::uint64_t vault_legs = 0; // Bit i is set if the leg to corner i was planned across a vault.
    std::uint32_t next = 0;       // The index of the corner that the agent is heading for.
    std::uint32_t count = 0;      // How many of `corners` are in use.
    Vec2 sight_line; // The unit direction to the next corner, when that was last seen to be clear.
    bool ends_at_goal = false; // Whether the last corner held is the end of the whole path.

    double length_beyond = 0;  // The length of the path from the last corner held to the goal.
    bool ends_at_link = false; // Whether the last corner held is the start of a link.
    // The first link on the whole path, if it has one, and that link's far end. They last while the
    // agent crosses.
    std::optional<LinkId> link;
    Location landing;
    // The cost per unit length of the leg to the next corner, when the agent began that leg. It is
    // kept up only if terrains differ in cost.
    double leg_rate = 0;
    // The place in the change log up to which the path has been checked, and whether any of those
    // changes calls for a new plan.
    std::uint32_t log_place = 0;
    bool is_in_doubt = false;
    // What the plan shows about which changes could matter: the obstacles that it met, where it
    // started and what it cost, in grid units, and boxes that hold its legs beyond `corners`.
    ObstacleMask obstacles_met;
    Vec2 plan_start;
    double plan_cost = 0;
    std::array<Box, 8> boxes_beyond{};
    // For a blocked agent, the same as `log_place` and `obstacles_met` for the plan that failed. It
    // may meanwhile follow other paths, back to its place. `must_retry` makes it search again
    // anyway.
    std::uint32_t blocked_log_place = 0;
    ObstacleMask obstacles_blocking;
    bool must_retry = false;
    double planned_at = 0;
    // The target that the path was planned for or, once the agent has arrived, the one that it had
    // then. A target that moves is measured against this.
    Place planned_target;
    double shortfall = 0; // How far from that target the plan ended.
    // Whether the plan went round other agents. The agent then cuts no corner, since its raycasts
    // do not meet them.
    bool is_detour = false;
    // The next bends, and the goal if it fits. A longer path is planned again as these run out.
    std::array<Location, capacity> corners{};

    [[nodiscard]] bool on_last_leg() const { return next + 1 == count; }
    [[nodiscard]] bool vaults_to(std::uint32_t corner) const {
        return (vault_legs >> corner & 1U) != 0;
    }
};

// The straight piece of its path that an agent is walking. This is all that most substeps need of
// the path, so it is cached in the agent and they need not read the much larger `PathFollower`.
struct CurrentLeg {
    Vec2 corner; // The end of the leg.
    // The direction of a line through the corner, along the following leg. Its sign is such that
    // the agent approaches from the right, and has passed the corner once it is on the left. It is
    // zero if no leg follows.
    Vec2 passing_line;
    // The square of the highest speed at the corner from which the agent can still make this turn
    // and the later ones, or stop at the end.
    double squared_corner_speed = 0;
    double length_after = 0; // The length of the path from the corner to the goal.
    // How far short of the goal the agent stops. It is 0 until the follower holds the goal.
    double stopping_distance = 0;
    bool passes_through = false; // Whether it is not to brake for the goal.
    bool ends_at_goal = false;
    bool ends_at_link = false;
    bool vaults = false; // Whether the leg was planned across an obstacle that can be vaulted.
};

// Whether an agent is waiting for a path to be planned, and whether the game is to hear of it.
enum class PlanRequest : std::uint8_t {
    nothing,
    silent,    // A first path, or a repair of the present one.
    announced, // A replacement, which raises the event `replanned`.
};

// Stands for a distance that has not been measured yet. Any real one is less.
constexpr double unmeasured_distance = 1e30;

struct PathState {
    // Whether crowds have held it up on this journey, so that its plans count their delays.
    bool pays_tolls = false;
    bool has_reported_stuck = false;
    // The bottleneck that its path next goes through, as a place in `Congestion`, or `none`.
    std::uint32_t bottleneck = none;
    PathFollower* follower = nullptr; // Stored apart, because it is large and seldom read.

    double min_remaining_distance = 0; // The distance that it must beat to have made progress.
    double own_progress_at = 0; // When it last made progress, or was rightly waiting its turn.
    double unhindered_at = 0;   // When it last went at a fair speed, or had no one in its way.
    double next_replan_at = 0;  // The move `replan` does nothing until then.
    double next_detour_at = 0;  // It looks for no way round a crowd until then.
    double next_bottleneck_check_at = 0; // When `bottleneck` is next brought up to date.

    // Every substep reads these. They come last, to lie next to the like fields of `Avoidance`.
    CurrentLeg leg; // All zero unless the agent has a path.
    // Whether `follower` and `leg` hold a path, either to the target or back to its stop place.
    bool is_held = false;
    PlanRequest plan_request = PlanRequest::nothing;
};

} // namespace taut
