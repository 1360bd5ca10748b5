// Tests the contract of `World`: its errors, handles, commands, listener, planning budget and
// searches for agents. The judge is what taut/world.hpp promises, and for the searches a
// brute-force sort of all agents by distance.

#include "tests/support/playground.hpp"

namespace taut::test {
namespace {

using testing::ElementsAre;

const double nan = std::nan("");

TEST(World, RefusesBadAgentsAndCommandsAndIsUnharmed) {
    Playground sim(room(20, 10, {block({8, -1}, {12, 11})}), {.max_agents = 1});
    World& world = sim.world;
    EXPECT_EQ(world.add_agent({{10, 5}}).error(), WorldError::off_mesh);
    EXPECT_EQ(world.add_agent({{nan, 5}}).error(), WorldError::bad_number);
    EXPECT_EQ(world.add_agent({.position = {2, 5}, .speed = nan}).error(), WorldError::bad_number);
    EXPECT_EQ(world.add_agent({.position = {2, 5}, .radius = -1}).error(), WorldError::bad_number);
    const AgentId agent = sim.add_walker({2, 5}, {6, 5});
    EXPECT_EQ(world.add_agent({{4, 5}}).error(), WorldError::full);
    EXPECT_EQ(world.send(agent, {10, 5}).error(), WorldError::off_mesh);
    EXPECT_EQ(world.send(agent, {18, 5}).error(), WorldError::unreachable);
    EXPECT_EQ(world.send(agent, {nan, 5}).error(), WorldError::bad_number);
    EXPECT_EQ(world.teleport(agent, {3, 3}, {nan, 0}), WorldError::bad_number);
    EXPECT_EQ(world.stop(Shape{box({0, 0}, {nan, 9})}).error(), WorldError::bad_number);
    EXPECT_EQ(world.step(nan).error, WorldError::bad_number);
    sim.run(3);
    EXPECT_THAT(sim[agent].position, is_near({6, 5}, 0.06));
    EXPECT_EQ(World(sim.map, {.rebound = nan}).add_agent({{2, 5}}).error(), WorldError::unusable);
}

TEST(World, RefusesBadObstaclesAndIsUnharmed) {
    Playground sim(room(20, 10), {.max_obstacles = 1, .max_obstacle_corners = 16});
    World& world = sim.world;
    const ObstacleId wall = *world.add_obstacle({{box({9, 0}, {10, 10})}});
    const std::array<Vec3, 4> bow_tie{{{1, 1}, {3, 3}, {3, 1}, {1, 3}}};
    EXPECT_EQ(world.add_obstacle({{box({1, 1}, {2, 2})}}).error(), WorldError::full);
    EXPECT_EQ(world.move_obstacle(wall, {box({1, 1}, {nan, 2})}), WorldError::bad_number);
    EXPECT_EQ(world.move_obstacle(wall, {bow_tie}), WorldError::bad_shape);
    EXPECT_EQ(world.move_obstacle(wall, {}), WorldError::bad_shape);
    EXPECT_EQ(world.move_obstacle(wall, {box({1, 1}, {2, 2}), 3}), WorldError::too_many_corners);
    EXPECT_EQ(world.move_obstacle(wall, {box({1, 1}, {1e9, 2})}), WorldError::too_far);
    EXPECT_EQ(world.find_path({{2, 5}, {18, 5}}, {}).status, Status::unreachable);
}

TEST(World, RefusesAStaleHandleEvenAfterItsSlotIsReused) {
    Playground sim(room(20, 10), {.max_agents = 2, .max_obstacles = 1});
    World& world = sim.world;
    const AgentId first = *world.add_agent({.position = {2, 5}, .fixed = true});
    const AgentId second = *world.add_agent({{6, 5}});
    EXPECT_EQ(world.remove(first), 1);
    const AgentId third = *world.add_agent({{9, 5}});
    EXPECT_EQ(world.remove(first).error(), WorldError::stale_handle);
    EXPECT_EQ(world.teleport({}, {3, 3}), WorldError::stale_handle);
    EXPECT_FALSE(world.state_of(first));
    EXPECT_EQ(sim[second].position, (Vec3{6, 5}));
    EXPECT_EQ(sim[third].position, (Vec3{9, 5}));

    const ObstacleId old = *world.add_obstacle({{box({1, 1}, {2, 2})}});
    world.remove_obstacle(old);
    ASSERT_TRUE(world.add_obstacle({{box({1, 1}, {2, 2})}}));
    EXPECT_EQ(world.remove_obstacle(old), WorldError::stale_handle);
}

TEST(World, CommandsOneAgentAnAreaOrEveryone) {
    Playground sim(room(30, 10));
    const AgentId near = *sim.world.add_agent({{2, 2}});
    const AgentId far = *sim.world.add_agent({{20, 8}});
    ASSERT_TRUE(sim.world.add_agent({.position = {3, 8}, .fixed = true}));
    EXPECT_EQ(sim.world.send(Shape{box({0, 0}, {5, 10})}, {28, 2}), 1);
    EXPECT_EQ(sim[near].position, (Vec3{2, 2}));
    sim.run(2);
    EXPECT_EQ(sim[far].position, (Vec3{20, 8}));
    EXPECT_EQ(sim.world.stop(Everyone{}), 3);
    const double stopped_at = sim[near].position.x;
    sim.run(3);
    // The braking distance is the speed squared over twice the acceleration, which by default are
    // 3.5 and 8.
    EXPECT_NEAR(sim[near].position.x, stopped_at + 3.5 * 3.5 / 16, 0.1);
    EXPECT_EQ(sim.world.remove(Everyone{}), 3);
    EXPECT_EQ(sim.world.find_agents(Everyone{}, {})->count, 0);
}

// The agent is thrown at a thin wall too fast to brake before it.
TEST(World, StopsAnAgentOnItsOwnSideOfAWall) {
    Playground sim(room(30, 10, {{{}, {{{10, 0}, {10, 8}}}}}));
    const AgentId agent = *sim.world.add_agent({{2, 2}});
    sim.world.teleport(agent, {9, 2}, {6, 0});
    sim.run(8);
    EXPECT_THAT(sim[agent].position, is_near({9.5, 2}, 0.01));
}

TEST(World, KeepsAGoalThroughATeleportAndFollowsOneThatMoves) {
    Playground sim(room(30, 10, {block({14, -1}, {16, 7})}));
    const AgentId agent = sim.add_walker({2, 2}, {28, 2});
    sim.run(1);
    sim.world.teleport(agent, {26, 2});
    sim.run(1.5);
    EXPECT_EQ(sim[agent].activity, Activity::arrived);
    for (int step = 0; step < 600; ++step) {
        sim.world.send(agent, {2, 2 + step * 0.01});
        sim.world.step(1.0 / 60);
    }
    EXPECT_THAT(sim[agent].position, is_near({2, 8}, 0.3));
}

TEST(World, ArrivesOnceWhenSentToTheSameGoalAtEveryStep) {
    Playground sim(room(30, 10));
    const AgentId agent = *sim.world.add_agent({{2, 2}});
    for (int step = 0; step < 300; ++step) {
        sim.world.send(agent, {8, 2});
        sim.run(1.0 / 60);
    }
    EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
}

TEST(World, MayBeChangedByItsListener) {
    // Replaces each agent that arrives with a new one that walks on, four times in all. With the
    // first two agents, that makes six arrivals.
    struct Relay final : Listener {
        World* world = nullptr;
        int legs = 0;
        void hear(const Event& event) override {
            if (event.kind != EventKind::arrived) return;
            EXPECT_EQ(world->step(1).error, WorldError::busy);
            const Vec3 here = world->state_of(event.agent)->position;
            world->remove(event.agent);
            if (++legs <= 4) world->send(*world->add_agent({here}), here + Vec3{4, 0});
        }
    } relay;
    Playground sim(room(30, 10), {.max_agents = 2});
    relay.world = &sim.world;
    sim.add_walker({2, 2}, {6, 2});
    sim.add_walker({2, 8}, {6, 8});
    for (int step = 0; step < 600; ++step) sim.world.step(1.0 / 60, relay);
    EXPECT_EQ(relay.legs, 6);
}

// Sends ten agents on one trip through a slalom of obstacles, with a budget of `plans_per_step`
// times the work of that trip. An agent sets off in the step in which its plan is finished.
void expect_plans_to_keep_pace(double plans_per_step) {
    SCOPED_TRACE(plans_per_step);
    constexpr int agent_count = 10;
    const Query trip{.from = {2, 15}, .to = {58, 15}, .slack = 0.01};
    const Map map = baked(room(60, 30), 0.5).map;
    const auto slalom = [&](WorldOptions options) {
        World world(map, options);
        for (int i = 0; i < 10; ++i) {
            const Vec3 low{6.0 + 5 * i, i % 2 == 0 ? -1.0 : 10.0};
            EXPECT_TRUE(world.add_obstacle({{box(low, low + Vec3{1, 21})}}));
        }
        return world;
    };
    const double trip_work = slalom({}).find_path(trip, {}).work;
    World world =
        slalom({.planning_budget = static_cast<std::uint32_t>(plans_per_step * trip_work)});
    // With no radius, the agents pass through each other, and so none moves before it has a path.
    std::array<AgentId, agent_count> agents;
    for (AgentId& agent : agents)
        agent = world.add_agent({.position = trip.from, .radius = 0}).value();
    ASSERT_EQ(world.send(Everyone{}, trip.to), agent_count);
    for (int step = 1, served = 0; served < agent_count; ++step) {
        world.step(1.0 / 60);
        served = static_cast<int>(std::ranges::count_if(
            agents, [&](AgentId agent) { return world.state_of(agent)->velocity != Vec3{}; }));
        // An agent's plan is not quite the same work as a query, so a tenth is allowed either way.
        ASSERT_LE(served, 1.1 * plans_per_step * step) << "step " << step;
        ASSERT_GE(served, std::min<double>(agent_count, std::floor(0.9 * plans_per_step * step)))
            << "step " << step;
    }
}

TEST(World, PlansWithinItsBudgetAndServesEveryone) {
    for (const double plans_per_step : {0.1, 0.5, 3.0}) expect_plans_to_keep_pace(plans_per_step);
}

TEST(World, ServesEveryoneEvenOnTheSmallestBudget) {
    Playground sim(room(30, 30, {block({14, 5}, {16, 25})}), {.planning_budget = 1});
    std::vector<AgentId> agents;
    for (int y = 1; y < 30; y += 3) agents.push_back(sim.add_walker({2, 1.0 * y}, {28, 1.0 * y}));
    sim.run(30);
    for (const AgentId agent : agents) EXPECT_EQ(sim[agent].activity, Activity::arrived);
}

TEST(World, FindsTheAgentsThatBruteForceDoes) {
    Playground sim(room(60, 60));
    Random random(1);
    const auto anywhere = [&] { return Vec3{random.between(1, 59), random.between(1, 59)}; };
    std::vector<AgentId> agents(300);
    std::ranges::generate(agents, [&] { return *sim.world.add_agent({anywhere()}); });
    std::vector<AgentId> buffer(400);
    for (int i = 0; i < 100; ++i) {
        const Vec3 point = i == 0 ? Vec3{1e12, 0} : anywhere();
        sim.world.teleport(agents[0], anywhere());
        const auto distance_to = [&](AgentId agent) {
            return distance(sim[agent].position, point);
        };
        std::ranges::sort(agents, {}, distance_to);
        const auto nearest = sim.world.nearest_agents(point, std::span(buffer).first(20));
        ASSERT_TRUE(std::ranges::equal(nearest, std::span(agents).first(20)));
        ASSERT_EQ(sim.world.agent_at(point),
                  distance_to(agents[0]) <= 0.5 ? std::optional(agents[0]) : std::nullopt);
        const Found within =
            *sim.world.find_agents(Shape{{&point, 1}, 9}, std::span(buffer).first(3));
        ASSERT_EQ(within.count, std::ranges::count_if(agents, [&](AgentId agent) {
                      return distance_to(agent) <= 9;
                  }));
        ASSERT_EQ(within.agents.size(), std::min<std::size_t>(3, within.count));
    }
    EXPECT_EQ(sim.world.nearest_agents({1, 1}, buffer).size(), 300);
}

TEST(World, FindsAgentsInAConcaveShape) {
    Playground sim(room(20, 20));
    const AgentId in_an_arm = *sim.world.add_agent({{2, 8}});
    ASSERT_TRUE(sim.world.add_agent({{8, 8}}));
    const std::array<Vec3, 6> l_shape{{{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}}};
    std::array<AgentId, 4> buffer{};
    const auto found = sim.world.find_agents(Shape{l_shape}, buffer)->agents;
    EXPECT_THAT(std::vector(found.begin(), found.end()), ElementsAre(in_an_arm));
}

} // namespace
} // namespace taut::test
