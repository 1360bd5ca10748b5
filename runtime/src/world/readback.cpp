#include "world/readback.hpp"

#include "crowd/path_follower.hpp"

namespace taut {

AgentState read_state(const Agent& agent) {
    const Up up = agent.profile().grid.up;
    const Body& body = agent.body;
    return {from_z_up(body.place(), up),
            from_z_up({body.velocity}, up),
            agent.activity(),
            body.radius,
            RegionId{agent.region()},
            agent.id,
            from_z_up({agent.avoidance.desired_velocity}, up),
            from_z_up({body.facing}, up),
            agent.journey.is_paused};
}

AgentPath read_path(const Agent& agent, std::span<Vec3> corners) {
    const ProfileData& profile = agent.profile();
    const Journey& journey = agent.journey;
    const PathFollower& follower = *agent.path.follower;
    AgentPath path;
    if (!agent.has_goal() && agent.activity() != Activity::arrived) return path;
    path.goal = from_z_up(journey.target, profile.grid.up);
    if (journey.orders.leader != AgentId{}) path.leader = journey.orders.leader;
    path.is_partial = journey.ends_short;
    if (agent.activity() == Activity::at_link) {
        path.next_link = follower.link;
        // The way on from the landing is planned only when it gets there.
        const Vec2 landing = profile.grid.to_level(follower.landing.point);
        path.distance_left =
            std::max(follower.length_beyond - distance(journey.stop_place.xy, landing), 0.0) +
            distance(agent.body.position, landing);
    } else if (agent.is_en_route() && agent.has_path()) {
        const auto ahead = remaining_corners(follower);
        path.corners = corners.first(std::min(corners.size(), ahead.size()));
        for (std::size_t i = 0; i < path.corners.size(); ++i)
            path.corners[i] = profile.position_of(ahead[i]);
        path.distance_left =
            distance(agent.body.position, agent.path.leg.corner) + agent.path.leg.length_after;
        path.next_link = follower.link;
    } else if (agent.has_goal()) {
        path.distance_left = distance(agent.body.position, journey.target.xy);
    }
    return path;
}

ObstacleState read_obstacle(const ProfileData& profile, const Obstacle& obstacle,
                            std::span<Vec3> points) {
    const Grid& grid = profile.grid;
    return {shape_of(grid, obstacle, points), obstacle.ring.size(),      obstacle.pass,
            obstacle.vault_cost * grid.step,  1 / obstacle.inverse_mass, obstacle.jammed};
}

} // namespace taut
