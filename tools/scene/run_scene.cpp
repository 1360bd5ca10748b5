#include "tools/scene/run_scene.hpp"

#include "bake/common/names.hpp"
#include "bake/common/position.hpp"
#include "bake/common/stopwatch.hpp"
#include "maps/parsing/files.hpp"
#include "runtime/internal/geometry.hpp"
#include "tools/scene/requirement_stub.hpp"
#include "tools/scene/runtime_obstacles.hpp"

#include <algorithm>

namespace taut::tools {
namespace {

AgentId add_scene_agent(World& world, const Map& map, const maps::SceneAgent& agent) {
    const Profile profile = bake::profile_named(map, agent.profile);
    const std::vector<TerrainCost> costs = bake::costs_named(map.marks(), agent.costs);
    const std::vector<GateId> keys = bake::gates_named(map.marks(), agent.keys);
    AgentOptions options{.position = position_on(profile, agent.from),
                         .radius = agent.radius,
                         .mass = agent.mass,
                         .fixed = agent.fixed,
                         .profile = profile,
                         .costs = costs,
                         .keys = keys,
                         .driven = agent.velocity.has_value(),
                         .priority = agent.priority};
    options.speed = agent.speed.value_or(options.speed);
    options.acceleration = agent.acceleration.value_or(options.acceleration);
    const auto id = world.add_agent(options);
    if (!id)
        throw maps::InputError("its start ({}): {}",
                               fmt::join(numbers_of(profile, options.position), ", "),
                               describe(id.error()));
    return *id;
}

// Gives an agent the one order that the scene has for it, if any. `ids` holds the whole crowd.
void give_scene_order(World& world, const Profile& profile, const maps::SceneAgent& agent,
                      AgentId id, std::span<const AgentId> ids) {
    const auto check = [](WorldError error, const std::string& what) {
        if (error != WorldError::no_error) throw maps::InputError("{}: {}", what, describe(error));
    };
    if (agent.to) {
        const Vec3 goal = position_on(profile, *agent.to);
        const GoalOptions options{.stopping_distance = agent.stop_within, .partial = agent.partial};
        check(world.send(id, goal, options).error(),
              fmt::format("its goal ({})", fmt::join(numbers_of(profile, goal), ", ")));
    } else if (agent.follow) {
        check(world.follow(id, ids[*agent.follow], agent.stop_within).error(),
              fmt::format("its leader, agent {}", *agent.follow));
    } else if (agent.velocity) {
        check(world.drive(id, position_on(profile, *agent.velocity)), "its velocity");
    } else if (agent.hold) {
        check(world.hold(id).error(), "its order to hold");
    }
}

// Adds all the agents before it gives any orders, since a leader may be listed after its follower.
// No agent is ever removed, so an agent's slot in the world is also its index in the scene.
std::vector<AgentId> add_scene_agents(World& world, const Map& map, const maps::Scene& scene) {
    std::vector<AgentId> ids;
    ids.reserve(scene.agents.size());
    for (const maps::SceneAgent& agent : scene.agents) {
        ids.push_back(maps::with_error_context(fmt::format("agent {}", ids.size()),
                                               [&] { return add_scene_agent(world, map, agent); }));
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        maps::with_error_context(fmt::format("agent {}", i), [&] {
            const maps::SceneAgent& agent = scene.agents[i];
            give_scene_order(world, bake::profile_named(map, agent.profile), agent, ids[i], ids);
        });
    }
    return ids;
}

void set_scene_link_rules(World& world, const Map& map, const maps::Scene& scene) {
    for (const auto& [link_name, wanted] : scene.links) {
        LinkRules rules;
        rules.capacity = wanted.capacity.value_or(rules.capacity);
        rules.seconds = wanted.seconds.value_or(rules.seconds);
        for (const LinkId link : bake::links_named(map.marks(), link_name)) {
            if (const WorldError error = world.set_link_rules(link, rules);
                error != WorldError::no_error)
                throw maps::InputError("link {}: {}", maps::quote(link_name), describe(error));
        }
    }
}

// Sizes a world for the scene's agents and obstacles.
WorldOptions world_options_for_scene(const Map& map, const maps::Scene& scene) {
    std::vector<maps::Prop> obstacles;
    obstacles.reserve(scene.events.size());
    for (const maps::SceneEvent& event : scene.events) {
        if (const auto* const obstacle = std::get_if<maps::Prop>(&event.change))
            obstacles.push_back(*obstacle);
    }
    const Profile widest = std::ranges::max(map.profiles(), {}, &Profile::radius);
    // A fixed agent needs an obstacle's capacity too, so each is counted as a disc.
    for (const maps::SceneAgent& agent : scene.agents) {
        if (agent.fixed)
            obstacles.push_back(
                {"a fixed agent", {agent.from}, 2 * agent.radius.value_or(widest.radius())});
    }
    // The smallest profile needs the finest arcs round an obstacle, and so the most corners.
    WorldOptions options = world_options_for_obstacles(
        std::ranges::min(map.profiles(), {}, &Profile::radius), obstacles);
    options.max_agents = count_of(scene.agents);
    options.max_watches = 1;
    options.rebound = scene.rebound;
    return options;
}

void count_events(SceneResult& result, std::span<const Event> events, double time) {
    for (const Event& event : events) {
        if (event.kind == EventKind::arrived) result.last_arrival = time;
        result.stuck += static_cast<std::size_t>(event.kind == EventKind::stuck);
        result.vaults += static_cast<std::size_t>(event.kind == EventKind::vault);
        result.links += static_cast<std::size_t>(event.kind == EventKind::link);
    }
}

// Records how an agent that had a goal ended the scene.
void count_final_activity(SceneResult& result, std::size_t agent, Activity activity) {
    ++result.agents_with_goals;
    if (activity != Activity::arrived) result.stranded.push_back(agent);
    result.blocked += static_cast<std::size_t>(activity == Activity::blocked);
}

// Applies one of the scene's timed events, which adds an obstacle or opens or closes a gate.
void apply_scene_event(World& world, const Map& map, const maps::SceneEvent& event) {
    if (const auto* const obstacle = std::get_if<maps::Prop>(&event.change))
        return add_runtime_obstacle(world, map.profile(), *obstacle);
    const auto& change = std::get<maps::GateChange>(event.change);
    world.set_open(
        maps::with_error_context(change.source_location,
                                 [&] { return bake::gate_named(map.marks(), change.name); }),
        change.open);
}

// Has the stub answer all game-defined requirements, with those that the scene lists being true.
// Throws InputError if the scene lists one that no tactics tree uses.
void stub_game_requirements(RequirementStub& stub, World& world, const Map& map,
                            const maps::Scene& scene) {
    const std::set<std::string> requirements = stub.provide_all(world, map);
    for (const std::string& name : scene.true_requirements) {
        if (!requirements.contains(maps::lower_case(name)))
            throw maps::InputError(
                "{}", maps::unknown_name_message("requirement", name,
                                                 {requirements.begin(), requirements.end()}));
        stub.true_requirements.insert(maps::lower_case(name));
    }
}

// Forwards region crossings and agent events to the observer.
struct EventForwarder final : Watcher {
    EventForwarder(const SceneObserver& target, Marks map_marks)
        : observer(target), marks(map_marks) {}

    void entered(const Crossing& crossing) override { forward(crossing, "entered"); }
    void left(const Crossing& crossing) override { forward(crossing, "left"); }

    void forward(const Crossing& crossing, std::string_view what) const {
        if (crossing.region != RegionId::world)
            observer.on_event(time, crossing.agent.slot, what, marks[crossing.region.value()].name);
    }

    void forward(const Event& event) const {
        observer.on_event(time, event.agent.slot, name(event.kind),
                          event.kind == EventKind::link ? marks[event.link].name : "");
    }

    const SceneObserver& observer;
    Marks marks;
    double time = 0;
};

void count_final_activities(SceneResult& result, const World& world, const maps::Scene& scene,
                            std::span<const AgentId> ids) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (scene.agents[i].to || scene.agents[i].follow)
            count_final_activity(result, i, world.state_of(ids[i]).value().activity);
    }
}

} // namespace

SceneResult run_scene(const Map& map, const maps::Scene& scene, const SceneObserver& observer,
                      JobSystem* jobs) {
    const Profile& profile = map.profile();
    RequirementStub stub;
    World world(map, world_options_for_scene(map, scene));
    stub_game_requirements(stub, world, map, scene);
    EventForwarder forwarder(observer, map.marks());
    if (observer.on_event && !world.watch(RegionId::world, forwarder)) throw std::bad_alloc();
    set_scene_link_rules(world, map, scene);
    const std::vector<AgentId> ids = add_scene_agents(world, map, scene);

    SceneResult result;
    std::vector<AgentState> states(ids.size());
    std::vector<Vec3> positions(ids.size());
    std::vector<Disc> discs(ids.size());
    auto next_event = scene.events.begin();
    double step_seconds = 0;
    for (std::size_t step = 0; step <= scene.step_count(); ++step) {
        const double time = forwarder.time = static_cast<double>(step) * scene.step;
        if (step > 0) {
            const bake::Stopwatch stopwatch;
            const auto events =
                jobs != nullptr ? world.step(scene.step, *jobs) : world.step(scene.step);
            step_seconds += stopwatch.seconds();
            count_events(result, events, time);
            for (const Event& event : observer.on_event ? events : Events())
                forwarder.forward(event);
        }
        // Each timed event is applied at the step that is nearest to its time.
        for (; next_event != scene.events.end() && next_event->time < time + scene.step / 2;
             ++next_event) {
            apply_scene_event(world, map, *next_event);
        }
        for (const AgentState& state : world.states(states)) {
            const std::size_t i = state.id.slot;
            const Place place = to_z_up(positions[i] = state.position, profile.up());
            discs[i] = {place.xy, state.radius, place.height};
        }
        result.deepest_overlap =
            std::max(result.deepest_overlap, deepest_overlap(discs, profile.height() / 2));
        if (observer.on_positions) observer.on_positions(time, positions);
    }
    count_final_activities(result, world, scene, ids);
    result.step_us = 1e6 * step_seconds /
                     static_cast<double>(std::max<std::size_t>(1, ids.size() * scene.step_count()));
    return result;
}

} // namespace taut::tools
