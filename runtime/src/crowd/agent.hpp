#pragma once

// The state of one agent, which is the counterpart of DetourCrowd's dtCrowdAgent. It has six parts:
//
//   AgentParameters   What the game has set. No step changes it.
//   Body              Where it is. It changes only as the agents move, or when the game moves one.
//   Journey           Its orders and its activity (agent_journey.hpp).
//   PathState         Its path, and its progress along it (agent_path.hpp).
//   Avoidance         How it has decided to move (agent_avoidance.hpp).
//   Signals           What it tells its neighbours (agent_signals.hpp).
//
// The other files in this folder are functions that work on it, and world/simulation.hpp says in
// what order. save/agent_format.hpp must list every field that lasts from one step to the next.
//
// Lengths are in the level's units and times in seconds, except that a `Location` or a `Point` is
// on the profile's integer grid. A name that ends in `_at` or `_until` is a time on the world's
// clock, which starts at 0, so that -1 is always in the past. A constant whose name ends in
// `_radii` is a multiple of the agent's radius, or of `Agent::length_scale`.

#include "context/profile_state.hpp"
#include "crowd/agent_avoidance.hpp"
#include "crowd/agent_journey.hpp"
#include "crowd/agent_path.hpp"
#include "crowd/agent_signals.hpp"

namespace taut {

struct AgentParameters {
    double max_speed = 0;
    double max_acceleration = 0;
    double inverse_mass = 0;
    double turn_rate = 0;
    std::int32_t priority = 0;
    bool is_fixed = false;
    bool waits_at_links = false; // Whether the game moves it across links.
    ObstacleId fixed_obstacle; // If the agent is fixed, the obstacle that makes paths go round it.
};

struct Body {
    Vec2 position;
    Vec2 velocity;
    double radius = 0; // Among other agents. Walls use the profile's radius instead.
    double height = 0; // Of its feet.
    Location location; // The position on the grid, with its triangle.
    // Whether the game or a link sets its position, so that it does not slide over the mesh. It may
    // then be in the air, and `location` is the ground that it was last over.
    bool is_carried = false;
    Vec2 facing{1, 0};

    [[nodiscard]] Place place() const { return {position, height}; }
};

// The parts are in an order that keeps what every substep reads in few cache lines.
struct alignas(64) Agent {
    Body body;
    ProfileState* profile_state = nullptr;
    QueryFilter* filter = nullptr; // Its terrain costs and keys. No other agent shares this filter.
    AgentId id;
    // A bit for each kind of event that it has raised in this step, and for those of them that are
    // not yet in the log. See event_log.hpp.
    std::uint16_t reported_events = 0;
    std::uint16_t unlogged_events = 0;
    bool is_presence_stale = false; // Whether it has changed since `publish`.
    AgentParameters parameters;
    Journey journey;
    PathState path;
    Avoidance avoidance;
    Signals signals;
    alignas(64) Presence presence;

    [[nodiscard]] const ProfileData& profile() const { return *profile_state->profile; }
    [[nodiscard]] QueryContext context() const { return profile_state->context_for(*filter); }
    [[nodiscard]] std::uint32_t region() const {
        return profile().overlay.zone_at(body.location).region;
    }
    [[nodiscard]] Activity activity() const { return journey.activity.get(); }
    [[nodiscard]] bool has_path() const { return path.is_held; }
    [[nodiscard]] bool is_fixed() const { return parameters.is_fixed; }
    [[nodiscard]] bool is_driven() const { return activity() == Activity::driven; }
    [[nodiscard]] bool is_en_route() const { return taut::is_en_route(activity()); }
    // Whether it has a goal that it has not yet reached.
    [[nodiscard]] bool has_goal() const {
        return is_en_route() || activity() == Activity::blocked || activity() == Activity::at_link;
    }
    // Whether it has stopped because the way to its goal is closed, and waits for it to open.
    [[nodiscard]] bool is_cut_off() const {
        return activity() == Activity::blocked ||
               (activity() == Activity::arrived && journey.ends_short);
    }
    // Whether no other agent can shove it.
    [[nodiscard]] bool stands_firm() const {
        return is_fixed() || is_driven() || activity() == Activity::holding ||
               activity() == Activity::at_link;
    }
    [[nodiscard]] bool is_intangible() const {
        return body.is_carried && activity() == Activity::at_link;
    }

    // The length that margins are measured in, which is normally the radius. An agent of radius 0
    // uses the distance that it can walk in the longest substep instead.
    [[nodiscard]] double length_scale() const {
        constexpr double substeps_per_second = 30;
        return body.radius > 0 ? body.radius : parameters.max_speed / substeps_per_second;
    }

    // Shows its neighbours its present state. No decision may be running.
    void publish() {
        const bool is_driven_on = is_driven() && signals.desired_direction != Vec2{};
        presence = {signals,
                    journey.target,
                    is_driven_on ? signals.remaining_distance : parameters.max_speed,
                    parameters.priority,
                    has_path() && path.follower->ends_at_link
                        ? number_of(path.follower->link.value_or(LinkId{}))
                        : none,
                    activity(),
                    is_driven_on || (is_en_route() && !journey.is_paused),
                    has_path(),
                    path.leg.ends_at_goal,
                    !stands_firm() && !journey.is_paused,
                    is_fixed(),
                    is_intangible()};
        is_presence_stale = false;
    }
};

// Whether two agents can meet, rather than being on floors that pass over each other. It reads only
// their bodies.
inline bool share_a_floor(const Agent& one, const Agent& other) {
    const ProfileData& profile = one.profile();
    if (profile.mesh.is_flat()) return true;
    const Body& a = one.body;
    const Body& b = other.body;
    const auto half_height = [](const ProfileData& data) {
        return data.mesh.detail_mesh.headroom / 2 * data.grid.step;
    };
    // They always meet if their feet differ in height by no more than half the lower one's height.
    const double excess = std::abs(a.height - b.height) -
                          half_height(a.height < b.height ? profile : other.profile());
    // With a greater difference, they meet only if a slope joins them. It takes a raycast to show
    // that, which is slow, so first rule out slopes that would be too steep to be ground.
    constexpr double max_gradient = 4; // Rise over run.
    if (excess <= 0 || excess > max_gradient * distance(a.position, b.position) || a.is_carried)
        return excess <= 0;
    const Point aim = ray_target(a.location.point, profile.grid.to_grid(b.position));
    return std::abs(place_along(profile.mesh, a.location, aim, 1).height * profile.grid.step -
                    b.height) <= half_height(profile);
}

} // namespace taut
