#include "bench/crowd_timing.hpp"

#include "bake/common/position.hpp"
#include "bake/pipeline/pipeline.hpp"
#include "bench/crowds.hpp"
#include "bench/timing.hpp"
#include "taut/world.hpp"
#include "tools/jobs/tbb_jobs.hpp"

#include <cmath>

namespace taut::bench {
namespace {

constexpr double frame_seconds = 1.0 / 60;

// Frames are timed once the agents have their paths and are up to speed, and before many arrive.
constexpr int warm_up_frames = 120;
constexpr int timed_frames = 240;

// The time of a call that failed would mislead.
void require_success(WorldError error) {
    if (error != WorldError::no_error) throw std::logic_error(describe(error));
}

double seconds_of(auto action) {
    const bake::Stopwatch stopwatch;
    action();
    return stopwatch.seconds();
}

Map field_map(const maps::Level& level) {
    bake::Settings settings;
    settings.radius.value = crowd_radius;
    return bake::bake(level, settings).map;
}

// A world whose agents have just been sent across the field. The lists are in the scene's order.
struct FieldWorld {
    FieldWorld(const Map& map, const maps::Scene& scene,
               std::uint32_t planning_budget = WorldOptions{}.planning_budget)
        : world(map, {.max_agents = count_of(scene.agents), .planning_budget = planning_budget}) {
        for (const maps::SceneAgent& agent : scene.agents) {
            starts.push_back(position_on(map.profile(), agent.from));
            goals.push_back(position_on(map.profile(), agent.to.value()));
            agents.push_back(world.add_agent({starts.back()}).value());
            require_success(world.send(agents.back(), goals.back()).error());
        }
    }

    void step() { require_success(world.step(frame_seconds).error); }

    [[nodiscard]] double share_set_off() const {
        double count = 0;
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const AgentState state = world.state_of(agents[i]).value();
            if (state.activity == Activity::arrived ||
                distance(state.position, starts[i]) > crowd_radius)
                ++count;
        }
        return count / static_cast<double>(agents.size());
    }

    World world;
    std::vector<AgentId> agents;
    std::vector<Vec3> starts;
    std::vector<Vec3> goals;
};

// Calls `play_frame(field, time)` for each frame, and returns the median of the times that it
// returns. Each measurement gets a new world, so that all of them cover the same stretch of walk.
double median_frame(const Map& map, const maps::Scene& scene, auto play_frame) {
    FieldWorld field(map, scene);
    for (int frame = 0; frame < warm_up_frames; ++frame) field.step();
    std::vector<double> times;
    times.reserve(timed_frames);
    for (int frame = 0; frame < timed_frames; ++frame)
        times.push_back(play_frame(field, frame * frame_seconds));
    return median(std::move(times));
}

double plain_frame(FieldWorld& field, double /*time*/) {
    return seconds_of([&] { field.step(); });
}

// A physics engine keeps its bodies in floats, so it never hands back quite the same position.
double set_position_frame(FieldWorld& field, double /*time*/) {
    std::vector<AgentState> states(field.agents.size());
    for (AgentState& state : field.world.states(states)) {
        state.position = {static_cast<float>(state.position.x),
                          static_cast<float>(state.position.y)};
    }
    return seconds_of([&] {
        for (const AgentState& state : states)
            require_success(field.world.set_position(state.id, state.position));
        field.step();
    });
}

// Each goal circles its first place at a radian a second, closely enough to stay on open ground.
double moving_goal_frame(FieldWorld& field, double time) {
    const Vec3 offset = Vec3{std::cos(time), std::sin(time)} * crowd_radius;
    return seconds_of([&] {
        for (std::size_t i = 0; i < field.agents.size(); ++i)
            require_success(field.world.send(field.agents[i], field.goals[i] + offset).error());
        field.step();
    });
}

double states_frame(FieldWorld& field, double /*time*/) {
    std::vector<AgentState> states(field.agents.size());
    return seconds_of([&] {
        field.step();
        if (field.world.states(states).size() != states.size())
            throw std::logic_error("some states were not read");
    });
}

} // namespace

StepCost step_cost(int agents, int threads) {
    // A crowd of up to this many walks for the whole scene, on the default planning budget. A
    // larger one would take minutes, so it walks for a part of the time. Its budget allows each
    // agent as much planning in that time as in the whole scene at this size.
    constexpr int largest_plain_crowd = 10'000;
    constexpr std::uint32_t shortening = 4;
    CrowdScenario crowd = field_crowd(agents, 1);
    std::uint32_t budget = WorldOptions{}.planning_budget;
    if (agents > largest_plain_crowd) {
        crowd.scene.duration /= shortening;
        budget *= shortening * static_cast<std::uint32_t>(agents / largest_plain_crowd);
    }
    const Map map = field_map(crowd.level);
    FieldWorld field(map, crowd.scene, budget);
    tools::TbbJobs jobs(threads);
    const std::size_t steps = crowd.scene.step_count();
    const double seconds = seconds_of([&] {
        for (std::size_t step = 0; step < steps; ++step) {
            const Events events = threads > 1 ? field.world.step(crowd.scene.step, jobs)
                                              : field.world.step(crowd.scene.step);
            require_success(events.error);
        }
    });
    return {seconds / (static_cast<double>(steps) * agents), field.share_set_off()};
}

RollbackCost rollback_cost(int agents) {
    const CrowdScenario crowd = field_crowd(agents, 1);
    const Map map = field_map(crowd.level);
    std::vector<std::byte> bytes;
    const auto rollback_frame = [&](FieldWorld& field, double /*time*/) {
        field.step();
        // A game keeps its buffer from frame to frame, so sizing it is not timed.
        bytes.resize(field.world.save({}).value());
        return seconds_of([&] {
            require_success(field.world.save(bytes).error());
            require_success(field.world.restore(bytes));
        });
    };
    const double rollback = median_frame(map, crowd.scene, rollback_frame);
    return {median_frame(map, crowd.scene, plain_frame), rollback, bytes.size()};
}

TakeOverCost take_over_cost(int agents) {
    CrowdScenario crowd = field_crowd(agents, 1);
    const Map map = field_map(crowd.level);
    crowd.level.obstacles.push_back({{maps::rectangle({50, 50}, {56, 56})}, {}});
    const Map changed = field_map(crowd.level);
    const auto take_over_frame = [&](FieldWorld& field, double /*time*/) {
        field.step();
        // A game makes the next world on another thread, so that is not timed.
        World next(changed, {.max_agents = count_of(field.agents)});
        return seconds_of([&] { require_success(next.take_over(field.world)); });
    };
    return {median_frame(map, crowd.scene, plain_frame),
            median_frame(map, crowd.scene, take_over_frame)};
}

DrivingCost driving_cost(int agents) {
    const CrowdScenario crowd = field_crowd(agents, 1);
    const Map map = field_map(crowd.level);
    return {median_frame(map, crowd.scene, plain_frame),
            median_frame(map, crowd.scene, set_position_frame),
            median_frame(map, crowd.scene, moving_goal_frame),
            median_frame(map, crowd.scene, states_frame)};
}

} // namespace taut::bench
