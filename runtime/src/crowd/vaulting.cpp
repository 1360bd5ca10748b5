#include "crowd/vaulting.hpp"

#include "crowd/journey.hpp"

#include <cassert>

namespace taut {
namespace {

// Whether a place, in grid units, is inside any obstacle that can be vaulted.
bool is_on_a_vault(const Obstacles& obstacles, Place place) {
    const Point point = to_point(place.xy);
    return obstacles.any_near({point, point}, [&](const Obstacle& obstacle) {
        return obstacle.pass == Pass::vault && obstacle.contains(place);
    });
}

// Where the path first comes out of a vault into the open, in grid units, or else the last corner
// held. Each leg is tested backwards, since the way in from its end is the way out from its start.
Place find_vault_landing(const QueryContext& context, const Agent& agent) {
    // Vaults that overlap are crossed as one, so an exit counts only if the point this far past it
    // is in the open.
    constexpr double probe_grid_steps = 2;
    const Mesh& mesh = context.profile.mesh;
    const PathFollower& follower = *agent.path.follower;
    Location from = agent.body.location;
    for (std::uint32_t i = follower.next; i < follower.count; from = follower.corners[i++]) {
        const Location to = follower.corners[i];
        const auto back_from_end = [&](double fraction) {
            return place_along(mesh, to, from.point, fraction);
        };
        // This is a fraction of the way back along the leg, so the earliest exit has the largest.
        double earliest = -1;
        context.obstacles.any_near(
            bounding_box(from.point, to.point), [&](const Obstacle& obstacle) {
                const auto exit = obstacle.pass == Pass::vault
                                      ? obstacle.entry(mesh, to, from.point)
                                      : std::nullopt;
                if (exit && !is_on_a_vault(
                                context.obstacles,
                                back_from_end(exit->fraction -
                                              probe_grid_steps / distance(from.point, to.point))))
                    earliest = std::max(earliest, exit->fraction);
                return false;
            });
        if (earliest >= 0) return back_from_end(earliest);
    }
    return place_of(mesh, from);
}

} // namespace

void update_vault(const QueryContext& context, Agent& agent, double seconds, EventLog& events) {
    assert(agent.has_path() && agent.is_en_route());
    // The vault starts this many substeps of travel before the edge. It is more than 1 so that the
    // obstacle does not stop the agent first.
    constexpr double lead_substeps = 1.5;
    const Grid& grid = context.profile.grid;
    const Location here = agent.body.location;
    const Point corner = agent.path.follower->corners[agent.path.follower->next].point;
    const ObstacleHit hit = agent.path.leg.vaults
                                ? first_hit(context, here, corner, {}).value_or(ObstacleHit{})
                                : ObstacleHit{};
    const Place edge = place_along(context.profile.mesh, here, corner, hit.fraction);
    const bool is_at_edge = hit.obstacle != nullptr && !hit.obstacle->is_solid() &&
                            distance(agent.body.position, grid.to_level(edge.xy)) <=
                                lead_substeps * agent.parameters.max_speed * seconds;
    if (is_at_edge && agent.activity() != Activity::vaulting) {
        leave_queue(agent);
        agent.journey.activity.become(Activity::vaulting);
        agent.journey.vault_obstacle = hit.obstacle->id;
        events.record(agent, EventKind::vault,
                      {.agent = {},
                       .obstacle = agent.journey.vault_obstacle,
                       .start = grid.position_of(edge),
                       .landing = grid.position_of(find_vault_landing(context, agent))});
    } else if (!is_at_edge &&
               !is_on_a_vault(context.obstacles, place_of(context.profile.mesh, here)) &&
               (hit.obstacle == nullptr || hit.obstacle->id != agent.journey.vault_obstacle)) {
        // The agent is in the open, and the obstacle that it began to vault is no longer ahead.
        if (agent.activity() == Activity::vaulting) {
            agent.journey.activity.become(Activity::walking);
            if (agent.journey.has_target_moved) agent.path.plan_request = PlanRequest::silent;
        }
        agent.journey.vault_obstacle = {};
    }
}

} // namespace taut
