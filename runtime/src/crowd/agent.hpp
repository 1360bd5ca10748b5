#pragma once

// The state of one agent, which is the counterpart of DetourCrowd's dtCrowdAgent. The other files
// in this folder are functions that work on it, and world/simulation.hpp says in what order.
//
// Lengths are in the level's units and times in seconds, except that a `Location` or a `Point` is
// on the profile's integer grid. A name that ends in `_at` or `_until` is a time on the world's
// clock, which starts at 0, so that -1 is always in the past. A constant whose name ends in
// `_radii` is a multiple of the agent's radius, or of `Agent::length_scale`.

#include "context/profile_state.hpp"
#include "query/obstacle_mask.hpp"
#include "taut/agent.hpp"

#include <array>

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
    // That link, and its far end. They keep their values until another path ends at a link.
    LinkId link{};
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
    bool ends_at_goal = false;
    bool ends_at_link = false;
    bool vaults = false; // Whether the leg was planned across an obstacle that can be vaulted.
};

// The number of directions that local avoidance tries.
constexpr std::size_t whisker_count = 7;

enum class SteeringMode : std::uint8_t {
    stand,
    follow,     // The agent follows its path.
    step_aside, // The agent makes room for another, or retreats from a deadlock.
    escape,     // The agent walks out of something solid that has landed on it.
};

// How an agent has decided to move. It holds until the next decision, and steering.hpp turns it
// into a velocity at every substep. Only the mode `follow` uses `swerve` and `speed`.
struct SteeringIntent {
    SteeringMode mode = SteeringMode::stand;
    Vec2 swerve{1, 0}; // A rotation from the direction of the next corner, as (cosine, sine).
    double speed = 0;  // The highest speed in the rotated direction.
    Vec2 drift;        // A velocity that is added. In the other modes it is the whole velocity.
};

// The right of way through a narrow place, which neighbours copy from each other. Those who travel
// along `heading` share it, and of two claims the older wins. See right_of_way.hpp.
struct RightOfWayClaim {
    double made_at = 0;
    double valid_until = -1;
    Vec2 heading;                // The unit direction of travel that has the right of way.
    std::uint32_t holder = none; // The slot of the agent that made the claim.
};

// The lasting move of its tactics tree that an agent is carrying out.
struct ActiveMove {
    double committed_until = 0; // Until then, only a branch of higher priority can replace it.
    std::uint8_t node = 0;      // The move's index in the tree.
    std::uint8_t priority = 0;  // The highest on the branch that led to it: the manual's "level".
};

// Whether an agent is waiting for a path to be planned, and whether the game is to hear of it.
enum class PlanRequest : std::uint8_t {
    nothing,
    silent,    // A first path, or a repair of the present one.
    announced, // A replacement, which raises the event `replanned`.
};

// Two agents can want the same spot, and an idle agent can be pushed about. So an agent has both a
// `target`, where it would like to be, and a `stop_place`, where it will in fact stop.
struct alignas(64) Agent {
    // Two agents that keep pushing each other off their places settle where they are after this
    // many attempts to return.
    static constexpr int max_returns = 12;

    // Every substep reads the fields down to `leg`, so they are kept together for the cache.
    ProfileState* profile_state = nullptr;
    QueryFilter* filter = nullptr; // Its terrain costs and keys. No other agent shares this filter.
    Vec2 position;
    Vec2 velocity;
    double radius = 0; // Of its body among other agents. Walls use the profile's radius instead.
    double next_decision_at = 0;
    Location location; // The position on the grid, with its triangle.
    Activity activity = Activity::idle;
    // Whether `follower` and `leg` hold a path, either to the target or back to `stop_place`.
    bool has_path = false;
    bool is_giving_way = false; // Whether it is stepping aside, retreating or escaping.
    bool may_vault = false;     // Whether its active move is `vault`.
    bool may_push = false;      // Whether its active move is `push`.
    PlanRequest plan_request = PlanRequest::nothing;
    double max_speed = 0;
    double max_acceleration = 0;
    double inverse_mass = 0; // 0 if the agent is fixed.
    // The unit direction in which it is trying to go, before any swerve. Zero if it is at rest.
    Vec2 desired_direction;
    SteeringIntent intent;
    CurrentLeg leg;

    // Neighbours read the fields in this group as well.
    RightOfWayClaim claim;
    // The unit direction to a point well ahead on its path, or zero if it has no path. Agents that
    // converge on a door agree in this, even though their desired directions differ.
    Vec2 travel_direction;
    Place target;      // The goal that the game gave it, or else the place where the game put it.
    double height = 0; // Of the ground under it.
    double remaining_distance = 0; // Along its path, as of its last decision.
    // It keeps right until then, for oncoming agents that it or those ahead of it have seen.
    double keep_right_until = 0;
    // An agent that steps aside can make others step aside in turn. This is when a walking agent
    // last started the ripple that this one is part of.
    double ripple_started_at = -1;
    double retreat_until = -1;    // It backs away from a deadlock until then.
    double queue_progress_at = 0; // When it, or the queue ahead of it, last made progress.

    ActiveMove active_move;
    std::uint64_t reached_nodes = 0; // A bit for each node of its tree that the last decision met.
    AgentId id;
    ObstacleId fixed_obstacle; // If the agent is fixed, the obstacle that makes paths go round it.
    Place stop_place;          // The end of its path, or the place that it returns to if displaced.
    ObstacleId vault_obstacle; // The obstacle that it is vaulting.
    double min_remaining_distance = 0; // The distance that it must beat to have made progress.
    double own_progress_at = 0; // When it last made progress, or was rightly waiting its turn.
    double next_replan_at = 0;  // The move `replan` does nothing until then.
    // When it last gave way or, after `halt`, when it will have come to rest. It does not go back
    // to `stop_place` until a short while later.
    double gave_way_at = 0;
    double last_collision_at = -1;
    int retreat_count = 0; // Its retreats since it last made progress.
    int return_count = 0;  // Its returns to `stop_place` since a walking agent last displaced it.
    // The radius that is likely to hold a full list of neighbours, or 0 if its last was not full.
    double neighbour_search_radius = 0;
    bool is_gathered = false; // Whether it arrived behind others, and is as near as it will get.
    bool has_reported_stuck = false;
    bool waits_at_links = false;      // Whether the game moves it across links.
    std::uint8_t reported_events = 0; // A bit for each kind of event that it raised in this step.
    // How far each whisker was free at the last decision, or 0 if the whisker was not cast.
    std::array<float, whisker_count> whisker_lengths{};
    PathFollower* follower = nullptr; // Stored apart, because it is large and seldom read.

    [[nodiscard]] const ProfileData& profile() const { return *profile_state->profile; }
    [[nodiscard]] QueryContext context() const { return profile_state->context_for(*filter); }
    [[nodiscard]] std::uint32_t region() const {
        return profile().overlay.zone_at(location).region;
    }
    [[nodiscard]] Place current_place() const { return {position, height}; }
    [[nodiscard]] bool is_fixed() const { return inverse_mass == 0; }
    // Whether it is on its way to a goal from the game. It may still be waiting for a path. An
    // agent that is only returning to its place has a path, but is not en route.
    [[nodiscard]] bool is_en_route() const {
        return activity == Activity::walking || activity == Activity::vaulting;
    }

    // Forgets the path and all steering that depends on it. The target and the activity stay.
    void drop_path() {
        has_path = false;
        desired_direction = {};
        intent = {};
        claim = {};
        vault_obstacle = {};
        retreat_until = -1;
    }

    // The length that margins are measured in, which is normally the radius. An agent of radius 0
    // uses the distance that it can walk in the longest substep instead.
    [[nodiscard]] double length_scale() const {
        constexpr double substeps_per_second = 30;
        return radius > 0 ? radius : max_speed / substeps_per_second;
    }
};

// Whether two agents can meet, rather than being on floors that pass over each other.
inline bool share_a_floor(const Agent& a, const Agent& b) {
    const ProfileData& profile = a.profile();
    if (profile.mesh.is_flat()) return true;
    const auto half_height = [](const ProfileData& data) {
        return data.mesh.detail_mesh.headroom / 2 * data.grid.step;
    };
    // They always meet if their feet differ in height by no more than half the lower one's height.
    const double excess =
        std::abs(a.height - b.height) - half_height(a.height < b.height ? profile : b.profile());
    // With a greater difference, they meet only if a slope joins them. It takes a raycast to show
    // that, which is slow, so first rule out slopes that would be too steep to be ground.
    constexpr double max_gradient = 4; // Rise over run.
    if (excess <= 0 || excess > max_gradient * distance(a.position, b.position)) return excess <= 0;
    const Point aim = ray_target(a.location.point, profile.grid.to_grid(b.position));
    return std::abs(place_along(profile.mesh, a.location, aim, 1).height * profile.grid.step -
                    b.height) <= half_height(profile);
}

} // namespace taut
