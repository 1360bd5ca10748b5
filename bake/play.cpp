#include "bake/play.hpp"

#include "bake/stopwatch.hpp"
#include "base/indices.hpp"
#include "maps/input.hpp"

#include <algorithm>
#include <cmath>

namespace taut::bake {
namespace {

AgentId enter(World& world, const maps::SceneAgent& agent) {
    AgentOptions options{.position = to_vec(agent.from), .fixed = agent.fixed};
    options.speed = agent.speed.value_or(options.speed);
    options.acceleration = agent.acceleration.value_or(options.acceleration);
    options.mass = agent.mass.value_or(options.mass);
    const auto id = world.add_agent(options);
    if (!id)
        throw maps::InputError("its start ({}, {}) is off the mesh", agent.from.x, agent.from.y);
    if (!agent.to) return *id;
    if (const Status status = world.send(*id, to_vec(*agent.to)); status != Status::found) {
        throw maps::InputError("its goal ({}, {}) is {}", agent.to->x, agent.to->y,
                               status == Status::off_mesh ? "off the mesh" : "on another island");
    }
    return *id;
}

} // namespace

// Sorted by strip and then along it, the discs that can touch one are in two short runs.
double deepest_overlap(std::span<const Vec2> positions, double radius) {
    const double width = 2 * radius;
    if (width == 0) return 0;
    using Key = std::pair<double, double>;
    const auto key_of = [&](Vec2 position) {
        return Key{std::floor(position.y / width), position.x};
    };
    std::vector<Vec2> sorted(positions.begin(), positions.end());
    std::ranges::sort(sorted, {}, key_of);
    double nearest = width;
    for (auto one = sorted.begin(); one != sorted.end(); ++one) {
        for (const double strip : {key_of(*one).first, key_of(*one).first + 1}) {
            auto other = std::ranges::lower_bound(one + 1, sorted.end(),
                                                  Key{strip, one->x - nearest}, {}, key_of);
            for (; other != sorted.end() && key_of(*other) < Key{strip, one->x + nearest};
                 ++other) {
                nearest = std::min(nearest, distance(*one, *other));
            }
        }
    }
    return 1 - nearest / width;
}

Performance play(const Profile& profile, const maps::Scene& scene, const Spectator& spectator) {
    World world(profile, {.max_agents = count_of(scene.agents)});
    std::vector<AgentId> ids;
    ids.reserve(scene.agents.size());
    for (const maps::SceneAgent& agent : scene.agents) {
        ids.push_back(maps::at_place(fmt::format("agent {}", ids.size()),
                                     [&] { return enter(world, agent); }));
    }
    const auto state_of = [&](AgentId id) { return world.state_of(id).value_or(AgentState{}); };

    Performance performance;
    std::vector<Vec2> positions(ids.size());
    double seconds = 0;
    for (std::size_t step = 0; step <= scene.step_count(); ++step) {
        const double time = static_cast<double>(step) * scene.step;
        if (step > 0) {
            const Stopwatch stopwatch;
            const auto events = world.step(scene.step);
            seconds += stopwatch.seconds();
            if (std::ranges::count(events, EventKind::arrived, &Event::kind) > 0)
                performance.last_arrival = time;
        }
        std::ranges::transform(ids, positions.begin(),
                               [&](AgentId id) { return state_of(id).position; });
        performance.deepest_overlap =
            std::max(performance.deepest_overlap, deepest_overlap(positions, profile.radius()));
        if (spectator) spectator(time, positions);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!scene.agents[i].to) continue;
        ++performance.walkers;
        if (state_of(ids[i]).activity != Activity::arrived) performance.stranded.push_back(i);
    }
    performance.step_us =
        1e6 * seconds /
        static_cast<double>(std::max<std::size_t>(1, ids.size() * scene.step_count()));
    return performance;
}

} // namespace taut::bake
