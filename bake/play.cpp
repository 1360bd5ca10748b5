#include "bake/play.hpp"

#include "bake/position.hpp"
#include "bake/props.hpp"
#include "bake/stopwatch.hpp"
#include "base/indices.hpp"
#include "maps/input.hpp"

#include <algorithm>
#include <cmath>

namespace taut::bake {
namespace {

AgentId enter(World& world, const Profile& profile, const maps::SceneAgent& agent) {
    AgentOptions options{.position = position_on(profile, agent.from),
                         .radius = agent.radius,
                         .mass = agent.mass,
                         .fixed = agent.fixed};
    options.speed = agent.speed.value_or(options.speed);
    options.acceleration = agent.acceleration.value_or(options.acceleration);
    const auto id = world.add_agent(options);
    if (!id)
        throw maps::InputError("its start ({}): {}",
                               fmt::join(numbers_of(profile, options.position), ", "),
                               describe(id.error()));
    if (!agent.to) return *id;
    const Vec3 goal = position_on(profile, *agent.to);
    if (const auto sent = world.send(*id, goal); !sent) {
        throw maps::InputError("its goal ({}): {}", fmt::join(numbers_of(profile, goal), ", "),
                               describe(sent.error()));
    }
    return *id;
}

WorldOptions options_for(const Profile& profile, const maps::Scene& scene) {
    std::vector<maps::Prop> props;
    props.reserve(scene.events.size());
    for (const maps::SceneEvent& event : scene.events) props.push_back(event.added);
    for (const maps::SceneAgent& agent : scene.agents) {
        if (agent.fixed)
            props.push_back(
                {"a fixed agent", {agent.from}, 2 * agent.radius.value_or(profile.radius())});
    }
    WorldOptions options = room_for(profile, props);
    options.max_agents = count_of(scene.agents);
    options.rebound = scene.rebound;
    return options;
}

void tally(Performance& performance, std::span<const Event> events, double time) {
    for (const Event& event : events) {
        if (event.kind == EventKind::arrived) performance.last_arrival = time;
        performance.stuck += static_cast<std::size_t>(event.kind == EventKind::stuck);
        performance.vaults += static_cast<std::size_t>(event.kind == EventKind::vault);
    }
}

} // namespace

// Sorted by strip and then along it, the discs that can touch one are in two short runs.
double deepest_overlap(std::vector<Disc> discs, double reach) {
    std::erase_if(discs, [](const Disc& disc) { return disc.radius == 0; });
    if (discs.empty()) return 0;
    const double width = 2 * std::ranges::max(discs, {}, &Disc::radius).radius;
    using Key = std::pair<double, double>;
    const auto key_of = [&](const Disc& disc) {
        return Key{std::floor(disc.centre.y / width), disc.centre.x};
    };
    std::ranges::sort(discs, {}, key_of);
    double spacing = 1;
    for (auto one = discs.begin(); one != discs.end(); ++one) {
        for (const double strip : {key_of(*one).first, key_of(*one).first + 1}) {
            const double span = width * spacing;
            auto other = std::ranges::lower_bound(one + 1, discs.end(),
                                                  Key{strip, one->centre.x - span}, {}, key_of);
            for (; other != discs.end() && key_of(*other) < Key{strip, one->centre.x + span};
                 ++other) {
                if (std::abs(one->height - other->height) > reach) continue;
                spacing = std::min(spacing, distance(one->centre, other->centre) /
                                                (one->radius + other->radius));
            }
        }
    }
    return 1 - spacing;
}

Performance play(const Profile& profile, const maps::Scene& scene, const Spectator& spectator) {
    World world(profile, options_for(profile, scene));
    std::vector<AgentId> ids;
    ids.reserve(scene.agents.size());
    for (const maps::SceneAgent& agent : scene.agents) {
        ids.push_back(maps::at_place(fmt::format("agent {}", ids.size()),
                                     [&] { return enter(world, profile, agent); }));
    }
    const auto state_of = [&](AgentId id) { return world.state_of(id).value_or(AgentState{}); };

    Performance performance;
    std::vector<Vec3> positions(ids.size());
    std::vector<Disc> discs(ids.size());
    auto next_event = scene.events.begin();
    double seconds = 0;
    for (std::size_t step = 0; step <= scene.step_count(); ++step) {
        const double time = static_cast<double>(step) * scene.step;
        if (step > 0) {
            const Stopwatch stopwatch;
            const auto events = world.step(scene.step);
            seconds += stopwatch.seconds();
            tally(performance, events, time);
        }
        for (; next_event != scene.events.end() && next_event->time < time + scene.step / 2;
             ++next_event) {
            add_prop(world, profile, next_event->added);
        }
        for (std::size_t i = 0; i < ids.size(); ++i) {
            const AgentState state = state_of(ids[i]);
            const Place place = from_above(positions[i] = state.position, profile.up());
            discs[i] = {place.plan, state.radius, place.height};
        }
        performance.deepest_overlap =
            std::max(performance.deepest_overlap, deepest_overlap(discs, profile.height() / 2));
        if (spectator) spectator(time, positions);
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (!scene.agents[i].to) continue;
        ++performance.walkers;
        if (state_of(ids[i]).activity != Activity::arrived) performance.stranded.push_back(i);
        performance.blocked +=
            static_cast<std::size_t>(state_of(ids[i]).activity == Activity::blocked);
    }
    performance.step_us =
        1e6 * seconds /
        static_cast<double>(std::max<std::size_t>(1, ids.size() * scene.step_count()));
    return performance;
}

} // namespace taut::bake
