#include "crowd/pushing.hpp"

#include "context/query_context.hpp"

namespace taut {
namespace {

// The sideways part of a push, as a fraction of the forward part. With none, a crate would be
// driven all the way to the goal.
constexpr double sideways_push_fraction = 0.7;
// An obstacle is jammed if the agent that pushes it has made no progress for this long.
constexpr double seconds_until_jammed = 1;

// The part of the displacement `wanted` that walls and other obstacles allow, in grid units.
//
// The mesh stops a radius short of the walls. So a point about a radius inside the obstacle's edge
// meets the mesh's boundary as that edge meets the wall. One such probe for each point of the
// outline is slid over the mesh, and stands in for the obstacle.
Vec2 allowed_displacement(const QueryContext& context, const Obstacle& obstacle, Vec2 wanted) {
    // Probes are this far in from the padded outline, whose padding accounts for one radius. A
    // deeper inset lets the obstacle get nearer to walls, or into them. The extra grid steps keep
    // the probes inside on a profile of radius 0.
    constexpr double inset_radii = 1.7;
    constexpr double inset_grid_steps = 16;
    // A probe that ends this near to its aim was not hindered: the difference is rounding.
    constexpr double rounding_grid_steps = 3;
    const double inset =
        inset_radii * context.profile.radius / context.profile.grid.step + inset_grid_steps;
    const BlockingRules rules{.pushables = true, .except = obstacle.id.slot};
    // Deflecting the displacement for one probe may run another into something. So a second round
    // confirms the result, and the obstacle stays put if any probe is still hindered.
    for (const bool may_deflect : {true, false}) {
        for (const Point point : obstacle.outline) {
            const Vec2 from_centre = to_vec(point) - obstacle.centre;
            const Vec2 inside = to_vec(point) - clamp_length(from_centre, inset);
            const auto probe =
                locate(context.profile.mesh, inside, obstacle.floor_plane.band_at(inside));
            if (!probe) continue;
            const Point aim = ray_target(probe->point, to_vec(probe->point) + wanted);
            const Point end = slide(context, *probe, aim, rules).point;
            if (distance(end, aim) <= rounding_grid_steps) continue;
            if (!may_deflect) return {};
            wanted = to_vec(end - probe->point);
        }
    }
    return wanted;
}

} // namespace

void push_obstacle_ahead(const ProfileStates& profile_states, const Agent& agent, double now,
                         double seconds) {
    const ProfileData& profile = agent.profile();
    const Point here = agent.body.location.point;
    const Vec2 travel = agent.signals.desired_direction *
                        (agent.parameters.max_speed * seconds / profile.grid.step);
    // An agent that is only returning to its place does not push, since it would undo the work of
    // those who have somewhere to go.
    if (!agent.is_en_route() || agent.avoidance.intent.mode == SteeringMode::stand) return;
    const ObstacleHit hit = first_hit(agent.context(), agent.body.location,
                                      ray_target(here, to_vec(here) + travel), {.pushables = true})
                                .value_or(ObstacleHit{});
    // Only an obstacle that paths ignore can be moved: it is pushable, and not jammed.
    if (hit.obstacle == nullptr || hit.obstacle->affects_paths()) return;

    const Obstacle& crate = *hit.obstacle;
    const Vec2 inward = -hit.outward;
    const double crate_fraction =
        crate.inverse_mass / (crate.inverse_mass + agent.parameters.inverse_mass);
    const double depth = dot(travel, inward) * (1 - hit.fraction) * crate_fraction;
    // The crate goes to whichever side of the agent its centre is already on.
    const double leftward = cross(inward, crate.centre - to_vec(here)) >= 0 ? 1 : -1;
    const Vec2 push = (inward + left_of(inward) * (leftward * sideways_push_fraction)) * depth;
    profile_states.push(crate.id.slot,
                        allowed_displacement(agent.context(), crate, push) * profile.grid.step);
    if (now - agent.path.own_progress_at > seconds_until_jammed)
        profile_states.jam(crate.id.slot, now);
}

bool is_stalled(const Agent& agent, double now) {
    return agent.avoidance.intent.mode == SteeringMode::follow && agent.is_en_route() &&
           now - agent.signals.queue_progress_at > seconds_until_jammed;
}

bool jam_obstacles_beside(const ProfileStates& profile_states, const Agent& agent, double now) {
    constexpr double touching_radii = 0.25;
    const ProfileData& profile = agent.profile();
    const Vec2 here = to_vec(agent.body.location.point);
    const double reach = touching_radii * agent.length_scale() / profile.grid.step;
    std::uint32_t slot = none;
    agent.profile_state->obstacles.any_near(
        box_round(here, here, reach), [&](const Obstacle& crate) {
            const bool is_touched = !crate.affects_paths() &&
                                    crate.floor_plane.contains(profile.mesh, agent.body.location) &&
                                    (outline_contains(crate.outline, agent.body.location.point) ||
                                     distance(nearest_on(crate.outline, here), here) <= reach);
            if (is_touched) slot = crate.id.slot;
            return is_touched;
        });
    if (slot != none) profile_states.jam(slot, now);
    return slot != none;
}

Vec2 velocity_out_of_pushable(const Agent& agent, double seconds) {
    const ProfileData& profile = agent.profile();
    const Point here = agent.body.location.point;
    Vec2 velocity = agent.body.velocity;
    agent.profile_state->obstacles.any_near({here, here}, [&](const Obstacle& crate) {
        if (crate.affects_paths() || agent.is_fixed() || agent.is_driven() ||
            !crate.contains(profile.mesh, agent.body.location))
            return false;
        // Add what outward speed the agent lacks to reach the nearest edge within this substep.
        const Vec2 out =
            (nearest_on(crate.outline, to_vec(here)) - to_vec(here)) * profile.grid.step;
        const double missing_speed = std::min(length(out) / seconds, agent.parameters.max_speed) -
                                     dot(velocity, normalized(out));
        velocity = clamp_length(velocity + normalized(out) * std::max(missing_speed, 0.0),
                                agent.parameters.max_speed);
        return true;
    });
    return velocity;
}

} // namespace taut
