#include "world/orders.hpp"

#include "base/quantities.hpp"
#include "context/snapping.hpp"
#include "crowd/moving_target.hpp"
#include "crowd/path_follower.hpp"
#include "world/placement.hpp"

namespace taut {
namespace {

bool takes_orders(const Agent& agent) { return !agent.is_fixed() && !agent.is_driven(); }

bool may_lead_to(const Agent& agent, Location goal) {
    const ProfileData& profile = agent.profile();
    const auto components = profile.overlay.link_components;
    return components[profile.island_of(goal)] ==
           components[profile.island_of(agent.body.location)];
}

// `location` is the ground that `place` snaps to, if there is any.
WorldError give_order(Agent& agent, Place place, std::optional<Location> location,
                      const Orders& orders) {
    const ProfileData& profile = agent.profile();
    if (!orders.is_partial && !location) return WorldError::off_mesh;
    if (!takes_orders(agent) || (!orders.is_partial && !may_lead_to(agent, *location)))
        return WorldError::unreachable;
    if (location) place = profile.place_on_level(*location);
    if (profile.mesh.is_flat()) place.height = 0;
    const bool has_new_orders = orders != agent.journey.orders;
    set_target(agent, place, location.value_or(agent.body.location), orders);
    agent.journey.group = 0;
    if (!agent.journey.is_facing_ordered && has_new_orders) agent.journey.wanted_facing = {};
    if (has_new_orders && agent.has_path()) begin_leg(agent.context(), agent);
    return WorldError::no_error;
}

// The nearest point of an obstacle's outline on which an agent could stand. The outline may reach
// through a thin wall, but only into the padding beyond. If there is no such point, it is the
// nearest of all.
Vec2 nearest_open_side(const QueryContext& context, const Obstacle& obstacle, Vec2 from) {
    constexpr double clearance = 2; // In grid units, so that rounding leaves a point outside.
    std::optional<Vec2> best;
    for (std::size_t i = 0; i < obstacle.outline.size(); ++i) {
        const Vertex corner = vertex_of(obstacle.outline, i);
        const Vec2 start = to_vec(corner.at);
        const Vec2 along = to_vec(corner.ahead);
        for (const Vec2 on_side :
             {nearest_on_segment(start, start + along, from), start + along / 2}) {
            const Vec2 point = on_side + left_of(normalized(along)) * clearance;
            if (best && distance(point, from) >= distance(*best, from)) continue;
            const auto ground =
                locate(context.profile.mesh, point, obstacle.floor_plane.band_at(point));
            if (ground && !context.is_in_solid(*ground)) best = point;
        }
    }
    return best.value_or(nearest_on(obstacle.outline, from));
}

// The mean position of the agents that take orders.
Vec2 centre_of(const Simulation& world, std::span<const AgentId> ids) {
    Vec2 sum;
    double count = 0;
    for (const AgentId id : ids) {
        const Agent* const agent = world.agents.find(id);
        if (agent == nullptr || !takes_orders(*agent)) continue;
        sum = sum + agent->body.position;
        ++count;
    }
    return sum / std::max(count, 1.0);
}

} // namespace

bool is_valid_distance(double distance) { return distance == 0 || is_valid_quantity(distance); }

WorldError send_agent(Agent& agent, Vec3 goal, const GoalOptions& options) {
    auto location =
        agent.has_goal() ? locate_nearby(agent, agent.journey.target_location, goal) : std::nullopt;
    if (!location) location = snap_to_own_side(agent.context(), goal);
    if (!location && options.partial && !is_moderate(goal)) return WorldError::bad_number;
    return give_order(agent, to_z_up(goal, agent.profile().grid.up), location,
                      {options.stopping_distance, options.partial, options.pass_through});
}

WorldError follow_agent(Agent& agent, const Agent& leader, double stopping_distance) {
    // The least gap that a follower leaves between itself and its leader.
    constexpr double min_gap_radii = 0.25;
    if (&agent == &leader || !takes_orders(agent)) return WorldError::unreachable;
    const double nearest = (1 + min_gap_radii) * agent.body.radius + leader.body.radius;
    const Orders orders{.stopping_distance = std::max(stopping_distance, nearest),
                        .is_partial = true,
                        .leader = leader.id};
    const auto [place, location] = ground_under_leader(agent, leader);

    return give_order(agent, place, location, orders);
}

WorldError approach_obstacle(Agent& agent, ObstacleId id, double stopping_distance) {
    const ProfileData& profile = agent.profile();
    const Obstacle& obstacle = *agent.profile_state->obstacles.find(id);
    const Orders orders{.stopping_distance = stopping_distance, .is_partial = true, .obstacle = id};
    // The nearest side changes as the agent walks, so the same order again must not move the
    // target.
    const bool is_repeat =
        orders == agent.journey.orders &&
        distance(nearest_on(obstacle.outline, profile.grid.to_grid(agent.journey.target.xy)),
                 profile.grid.to_grid(agent.journey.target.xy)) <= profile.snap_radius();
    if (is_repeat) return WorldError::no_error;
    const Vec2 side =
        nearest_open_side(agent.context(), obstacle, to_vec(agent.body.location.point));
    const Place place{side, obstacle.floor_plane.height_at(side)};
    return give_order(agent, profile.grid.on_level(place),
                      profile.snapped(place, profile.snap_radius()), orders);
}

WorldError stop_agent(Agent& agent, Activity activity) {
    if (agent.is_driven()) return WorldError::unreachable;
    halt(agent, activity);
    return WorldError::no_error;
}

WorldResult<std::size_t> send_agents_together(Simulation& world, std::span<const AgentId> ids,
                                              Vec3 goal, const GroupOptions& options) {
    const auto is_in_range = [](FormationPlace place) {
        return is_moderate({place.ahead, place.right});
    };
    if (!is_moderate(goal) || !is_moderate(options.facing) ||
        !std::ranges::all_of(options.formation, is_in_range) ||
        (!options.formation.empty() && options.formation.size() != ids.size()))
        return WorldError::bad_number;
    const Up up = world.first_profile->grid.up;
    const Place goal_place = to_z_up(goal, up);
    const Vec2 centre = centre_of(world, ids);
    Vec2 ahead = normalized(to_z_up(options.facing, up).xy);
    if (ahead == Vec2{})
        ahead = goal_place.xy == centre ? Vec2{1, 0} : normalized(goal_place.xy - centre);
    const std::uint32_t group = std::max(world.group_count + 1, 1U);
    std::size_t count = 0;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        Agent* const agent = world.agents.find(ids[i]);
        if (agent == nullptr) continue;
        const QueryContext context = agent->context();
        const Vec2 offset =
            options.formation.empty()
                ? agent->body.position - centre
                : ahead * options.formation[i].ahead - left_of(ahead) * options.formation[i].right;
        const Place place{goal_place.xy + offset, goal_place.height};
        // Sliding out from the goal keeps each place on the goal's side of walls and obstacles.
        auto location = snap_to_own_side(context, goal);
        if (location)
            location = slide(context, *location,
                             ray_target(location->point, context.profile.grid.to_grid(place.xy)));
        if (give_order(*agent, place, location, {.is_partial = options.partial}) !=
            WorldError::no_error)
            continue;
        if (agent->path.plan_request != PlanRequest::nothing)
            agent->journey.group = world.group_count = group;
        world.note_change(*agent);
        ++count;
    }
    return count;
}

} // namespace taut
