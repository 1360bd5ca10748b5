#include "bench/detour_crowd.hpp"

#include "bake/common/position.hpp"
#include "bake/common/stopwatch.hpp"
#include "bench/detour_level.hpp"
#include "tools/export/mset.hpp"

#include <DetourCrowd.h>

#include <algorithm>
#include <cassert>
#include <memory>

namespace taut::bench {
namespace {

void set_avoidance(dtCrowd& crowd, const DetourSetup& setup) {
    dtObstacleAvoidanceParams params = *crowd.getObstacleAvoidanceParams(0);
    params.velBias = 0.5F;
    params.adaptiveDivs = setup.divisions;
    params.adaptiveRings = setup.rings;
    params.adaptiveDepth = setup.depth;
    crowd.setObstacleAvoidanceParams(0, &params);
}

// DetourCrowd cuts a path to 256 polygons, but a corridor asserts that its path is
// shorter than its capacity, which is 256 too. Debian's build has its assertions on.
void lengthen_corridors(dtCrowd& crowd) {
    constexpr int capacity = 257;
    for (int i = 0; i < crowd.getAgentCount(); ++i) {
        dtPathCorridor* const corridor = &crowd.getEditableAgent(i)->corridor;
        std::destroy_at(corridor);
        if (!std::construct_at(corridor)->init(capacity)) throw std::bad_alloc();
    }
}

// An agent's parameters, in multiples of its radius.
constexpr float flat_height_radii = 4;        // A flat level gives its agents no height.
constexpr float neighbour_range_radii = 3;    // A longer range costs time for more neighbours.
constexpr float path_optimisation_radii = 30; // How far ahead it looks for a straighter path.

constexpr float separation_weight = 2; // The default in RecastDemo's crowd tool.

// Adds an agent and, if it has a goal, requests its path.
void add_crowd_agent(dtCrowd& crowd, const Profile& profile, const tools::DetourFrame& frame,
                     const maps::SceneAgent& agent, double radius, const DetourSetup& setup) {
    const AgentOptions defaults;
    dtCrowdAgentParams params{};
    params.radius = static_cast<float>(radius);
    params.height = profile.is_flat() ? flat_height_radii * params.radius
                                      : static_cast<float>(profile.height());
    params.maxSpeed = agent.fixed ? 0 : static_cast<float>(agent.speed.value_or(defaults.speed));
    params.maxAcceleration = static_cast<float>(agent.acceleration.value_or(defaults.acceleration));
    params.collisionQueryRange = neighbour_range_radii * params.radius;
    params.pathOptimizationRange = path_optimisation_radii * params.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                         DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE;
    if (setup.separates) {
        params.updateFlags |= DT_CROWD_SEPARATION;
        params.separationWeight = separation_weight;
    }
    const int index =
        crowd.addAgent(frame.to_detour(position_on(profile, agent.from)).data(), &params);
    if (!agent.to) return;
    dtPolyRef polygon = 0;
    tools::Float3 goal{};
    crowd.getNavMeshQuery()->findNearestPoly(
        frame.to_detour(position_on(profile, *agent.to)).data(), crowd.getQueryHalfExtents(),
        crowd.getFilter(0), &polygon, goal.data());
    crowd.requestMoveTarget(index, polygon, goal.data());
}

double radius_of(const maps::SceneAgent& agent, const Profile& profile) {
    return agent.radius.value_or(profile.radius());
}

} // namespace

std::optional<std::string> why_detour_cannot_play(const Profile& profile,
                                                  const maps::Scene& scene) {
    // DetourCrowd's proximity grid has 16-bit indices, and four entries for each agent.
    constexpr std::size_t max_agents = 0xFFFF / 4;
    if (scene.agents.size() > max_agents)
        return fmt::format("the scene has {} agents, and it can index only {}", scene.agents.size(),
                           max_agents);
    for (const maps::SceneAgent& agent : scene.agents) {
        if (radius_of(agent, profile) == 0) return "an agent has a radius of 0";
        if (agent.velocity) return "an agent is driven, and must never be pushed";
        if (agent.follow) return "an agent follows another";
        if (agent.hold) return "an agent holds its place";
        if (agent.stop_within > 0) return "an agent has a stopping distance";
        if (agent.partial) return "an agent's goal is partial, so its arrival cannot be scored";
        if (agent.priority != 0) return "an agent has a priority";
    }
    if (!scene.links.empty()) return "the scene sets the rules of a link";
    if (scene.events.empty()) return std::nullopt;
    return std::holds_alternative<maps::GateChange>(scene.events.front().change)
               ? "the scene opens or closes a door or a link"
               : "the scene adds an obstacle";
}

double play_in_detour(const Profile& profile, const maps::Scene& scene, const DetourSetup& setup,
                      const tools::SceneObserver& spectator) {
    assert(!why_detour_cannot_play(profile, scene));
    double largest_radius = 0;
    for (const maps::SceneAgent& agent : scene.agents)
        largest_radius = std::max(largest_radius, radius_of(agent, profile));

    const DetourLevel level = export_for_detour(profile);
    const tools::DetourMesh mesh = tools::load_mset(level.file);
    dtCrowd crowd;
    if (!crowd.init(static_cast<int>(scene.agents.size()), static_cast<float>(largest_radius),
                    mesh.get()))
        throw std::bad_alloc();
    lengthen_corridors(crowd);
    set_avoidance(crowd, setup);
    for (const maps::SceneAgent& agent : scene.agents)
        add_crowd_agent(crowd, profile, level.frame, agent, radius_of(agent, profile), setup);

    std::vector<Vec3> positions(scene.agents.size());
    double seconds = 0;
    for (std::size_t step = 0; step <= scene.step_count(); ++step) {
        const bake::Stopwatch stopwatch;
        if (step > 0) crowd.update(static_cast<float>(scene.step), nullptr);
        seconds += stopwatch.seconds();
        for (std::size_t i = 0; i < positions.size(); ++i)
            positions[i] = level.frame.from_detour(crowd.getAgent(static_cast<int>(i))->npos);
        spectator.on_positions(static_cast<double>(step) * scene.step, positions);
    }
    return 1e6 * seconds /
           static_cast<double>(std::max<std::size_t>(1, positions.size() * scene.step_count()));
}

} // namespace taut::bench
