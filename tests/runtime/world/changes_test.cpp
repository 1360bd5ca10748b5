// Tests how a world's agents and pathfinders take changes to its obstacles. The judges are a
// control world that is spared the change, the same query asked afresh, and the obstacles' own
// geometry.

#include "tests/support/brute_force.hpp"
#include "tests/support/marks.hpp"
#include "tests/support/playground.hpp"

namespace taut::test {
namespace {

ObstacleId add_box(World& world, Vec3 low, Vec3 high) {
    return world.add_obstacle({{box(low, high)}}).value();
}

// Walls in the square from (40, 10) to (50, 20), and returns the wall on its far side.
ObstacleId add_walled_base(World& world) {
    add_box(world, {40, 10}, {41, 20});
    add_box(world, {40, 10}, {50, 11});
    add_box(world, {40, 19}, {50, 20});
    return add_box(world, {49, 10}, {50, 20});
}

TEST(Changes, AnObstacleAddedAndRemovedBetweenTwoStepsChangesNothing) {
    const maps::Level level = room(60, 30, {block({20, 8}, {22, 22})});
    // The budget is small, so that plans are often under way when the obstacle comes and goes.
    Playground control(level, {.planning_budget = 20});
    Playground changed(level, {.planning_budget = 20});
    std::vector<AgentId> agents;
    for (Playground* const sim : {&control, &changed}) {
        add_box(sim->world, {10, 10}, {12, 20});
        add_walled_base(sim->world);
        agents = {sim->add_walker({30, 15}, {45, 15})};
        for (int y = 2; y < 30; y += 2)
            agents.push_back(sim->add_walker({2, 1.0 * y}, {36, 30.0 - y}));
    }
    Random random(1);
    for (int step = 0; step < 400; ++step) {
        const Vec3 low{random.between(0, 50), random.between(0, 24)};
        ASSERT_EQ(changed.world.remove_obstacle(add_box(changed.world, low, low + Vec3{6, 6})),
                  WorldError::no_error);
        ASSERT_EQ(changed.world.step(1.0 / 30).size(), control.world.step(1.0 / 30).size())
            << "step " << step;
        for (const AgentId agent : agents)
            ASSERT_EQ(changed[agent].position, control[agent].position) << "step " << step;
    }
    EXPECT_EQ(control[agents.front()].activity, Activity::blocked);
    EXPECT_GT(control[agents.back()].position.x, 22);
}

// A long wall makes a search flood the field before it, whose posts have more corners than a search
// has room for.
TEST(Changes, AnAgentSettlesForALongerPathIfItsSearchRunsOutOfRoom) {
    constexpr std::uint32_t post_count = 1500;
    Playground sim(room(200, 200),
                   {.max_obstacles = post_count + 1, .planning_budget = 1'000'000'000});
    Random random(1);
    for (std::uint32_t post = 0; post < post_count; ++post) {
        const std::array centre{Vec3{random.between(10, 150), random.between(2, 198)}};
        ASSERT_TRUE(sim.world.add_obstacle({{centre, 0.5}}));
    }
    ASSERT_TRUE(sim.world.add_obstacle({{box({160, 0}, {161, 190})}}));
    std::vector<Vec3> corners(256);
    const Query query{.from = {5, 20}, .to = {170, 20}, .slack = 0.01};
    EXPECT_EQ(sim.world.find_path(query, corners).status, Status::out_of_work);
    EXPECT_EQ(Pathfinder(sim.world).can_reach({query.from, query.to}), Status::found);
    const AgentId agent = sim.add_walker(query.from, query.to);
    for (int step = 0; step < 30; ++step) sim.world.step(1.0 / 30);
    EXPECT_EQ(sim[agent].activity, Activity::walking);
    EXPECT_GT(distance(sim[agent].position, query.from), 1);
}

// Agents walk in lanes, and then obstacles cut two of the lanes. Returns how many steps pass until
// both of those agents have new paths.
int steps_to_replan_two_lanes(bool has_bystanders) {
    Playground sim(room(200, 170), {.planning_budget = 1});
    std::vector<AgentId> cut;
    for (int lane = 0; lane < 40; ++lane) {
        const bool is_cut = lane % 20 == 0;
        const double y = 5.0 + 4 * lane;
        if (!is_cut && !has_bystanders) continue;
        const AgentId agent = sim.add_walker({2, y}, {198, y});
        if (is_cut) cut.push_back(agent);
    }
    sim.run(15);
    for (const AgentId agent : cut) {
        const Vec3 ahead = sim[agent].position + Vec3{60, 0};
        add_box(sim.world, ahead - Vec3{1, 1}, ahead + Vec3{1, 1});
    }
    int steps = 0;
    for (; steps < 1000 && sim.events.size() < cut.size(); ++steps) sim.run(1.0 / 60);
    EXPECT_EQ(sim.events.size(), cut.size());
    for (const AgentId agent : cut) EXPECT_EQ(sim.count_events(agent, EventKind::replanned), 1);
    return steps;
}

// Not every plan raises an event, but each uses up the budget, and so would keep the others
// waiting.
TEST(Changes, AgentsWhosePathsAreNotCutUseNoPlanningBudget) {
    EXPECT_EQ(steps_to_replan_two_lanes(true), steps_to_replan_two_lanes(false));
}

// A room with a trip across it, past three obstacles that make the search take many slices.
class WorldPathfinder : public testing::Test {
protected:
    void SetUp() override {
        for (const double x : {10.0, 20.0, 30.0}) add({x, 8 + x / 10}, {x + 1, 18 + x / 10});
    }

    ObstacleId add(Vec3 low, Vec3 high) {
        drawn.obstacles.push_back(block({low.x, low.y}, {high.x, high.y}));
        return add_box(world, low, high);
    }

    void remove_newest(ObstacleId obstacle) {
        drawn.obstacles.pop_back();
        EXPECT_EQ(world.remove_obstacle(obstacle), WorldError::no_error);
    }

    // Begins the trip, and returns whether it is still in progress after so many slices.
    bool is_in_progress_after(int slices) {
        pathfinder.begin(trip, corners);
        Status status = Status::in_progress;
        for (int slice = 0; slice < slices; ++slice) status = pathfinder.advance(1).status;
        return status == Status::in_progress;
    }

    void expect_clear(const Path& path) const {
        ASSERT_EQ(path.status, Status::found);
        EXPECT_THAT(path.corners.front(), is_near(trip.from));
        EXPECT_THAT(path.corners.back(), is_near(trip.to));
        for (std::size_t i = 1; i < path.corners.size(); ++i)
            EXPECT_GE(clearance(drawn, path.corners[i - 1], path.corners[i]), 0.5 - 1e-4)
                << path.corners[i];
    }

    static maps::Level room_with_a_well() {
        maps::Level level = room(60, 30);
        level.marks.nodes = {node("well", {27, 15})};
        return level;
    }

    maps::Level drawn = room_with_a_well(); // With the obstacles that `add` has put in it.
    Map map = baked(drawn, 0.5).map;
    World world{map};
    Pathfinder pathfinder{world};
    Query trip{{2, 15}, {45, 15}};
    std::vector<Vec3> corners = std::vector<Vec3>(pathfinder.most_corners());
};

TEST_F(WorldPathfinder, EndsWithAClearPathWheneverAnObstacleIsAddedOnIt) {
    const double old_length = pathfinder.distance(trip).length;
    // The obstacle lands across the first leg, the middle or the last leg.
    for (const double x : {5.0, 25.0, 40.0}) {
        int slices = 0;
        for (; is_in_progress_after(slices); ++slices) {
            SCOPED_TRACE(testing::Message() << "at " << x << ", after " << slices << " slices");
            const ObstacleId wall = add({x, 3}, {x + 1, 27});
            const Path path = pathfinder.finish();
            expect_clear(path);
            EXPECT_GT(path.length, old_length + 1);
            remove_newest(wall);
        }
        EXPECT_GT(slices, 3);
    }
}

TEST_F(WorldPathfinder, EndsWithAClearPathWheneverAnObstacleIsRemovedAndItsSlotReused) {
    int slices = 0;
    for (ObstacleId wall = add({25, 3}, {26, 27}); is_in_progress_after(slices); ++slices) {
        SCOPED_TRACE(slices);
        remove_newest(wall);
        const ObstacleId other = add({36, 5}, {37, 24});
        expect_clear(pathfinder.finish());
        remove_newest(other);
        wall = add({25, 3}, {26, 27});
    }
    EXPECT_GT(slices, 3);
}

TEST_F(WorldPathfinder, EndsWithAClearPathWheneverTheOnlyWayOpens) {
    int slices = 0;
    for (ObstacleId wall = add({25, -1}, {26, 31}); is_in_progress_after(slices); ++slices) {
        SCOPED_TRACE(slices);
        remove_newest(wall);
        expect_clear(pathfinder.finish());
        wall = add({25, -1}, {26, 31});
    }
    EXPECT_GT(slices, 3);
}

TEST_F(WorldPathfinder, EndsWithAClearPathWheneverAnObstacleIsAddedBeforeAViaNode) {
    const std::array via{NodeId{0}};
    trip.via = via;
    int slices = 0;
    for (; is_in_progress_after(slices); ++slices) {
        SCOPED_TRACE(slices);
        const ObstacleId wall = add({5, 3}, {6, 27});
        expect_clear(pathfinder.finish());
        remove_newest(wall);
    }
    EXPECT_GT(slices, 3);
}

TEST_F(WorldPathfinder, GivesNeitherARefusalNorAPartialPathOnceTheWayHasOpened) {
    for (const bool partial : {false, true}) {
        trip.partial = partial;
        for (int slices = 0;; ++slices) {
            SCOPED_TRACE(slices);
            const ObstacleId wall = add({25, -1}, {26, 31});
            // The pathfinder now remembers the enclosure, and refuses the goal at once.
            ASSERT_EQ(pathfinder.can_reach({trip.from, trip.to}), Status::unreachable);
            const bool is_in_progress = is_in_progress_after(slices);
            remove_newest(wall);
            if (!is_in_progress) break;
            expect_clear(pathfinder.finish());
        }
    }
}

TEST_F(WorldPathfinder, SnapsAGoalAgainIfACrateLandsOnIt) {
    int slices = 0;
    for (; is_in_progress_after(slices); ++slices) {
        const ObstacleId crate = add({45.3, 14.8}, {45.7, 15.2});
        EXPECT_EQ(pathfinder.finish().status, Status::found) << slices;
        remove_newest(crate);
    }
    EXPECT_GT(slices, 3);
}

TEST_F(WorldPathfinder, RefusesAWalledInGoalQuicklyTheSecondTimeUntilAWallGoes) {
    const ObstacleId far_wall = add_walled_base(world);
    const Distance first = pathfinder.distance(trip);
    ASSERT_EQ(first.status, Status::unreachable);
    // Neither other ends nor a change elsewhere make it search again.
    add({3, 26}, {4, 27});
    const Distance second = pathfinder.distance({{3, 4}, {46, 14}});
    EXPECT_EQ(second.status, Status::unreachable);
    EXPECT_LT(4 * second.work, first.work);
    EXPECT_EQ(pathfinder.can_reach({{43, 13}, trip.to}), Status::found);

    ASSERT_EQ(world.remove_obstacle(far_wall), WorldError::no_error);
    expect_clear(pathfinder.find(trip, corners));
}

TEST_F(WorldPathfinder, SaysWhetherABuildingWouldCutTheWayOffAndLeavesNoTrace) {
    ASSERT_EQ(world.remove_obstacle(add_walled_base(world)), WorldError::no_error);
    const Distance before = pathfinder.distance(trip);
    ASSERT_EQ(before.status, Status::found);
    // The base's open side runs from y = 11 to y = 19, and an agent is 1 wide.
    EXPECT_EQ(pathfinder.can_reach_with({box({49, 10}, {50, 18.1})}, trip), Status::unreachable);
    EXPECT_EQ(pathfinder.can_reach_with({box({49, 10}, {50, 17.9})}, trip), Status::found);
    EXPECT_EQ(pathfinder.can_reach_with({box({49, 10}, {50, 20})}, trip), Status::unreachable);
    EXPECT_EQ(pathfinder.distance(trip).cost, before.cost);
    EXPECT_EQ(Pathfinder(world).distance(trip).cost, before.cost);
}

TEST_F(WorldPathfinder, RefusesToTryABadShapeOrOneWithNoRoomForObstacles) {
    const std::array<Vec3, 4> bow_tie{{{1, 1}, {3, 3}, {3, 1}, {1, 3}}};
    const auto hut = box({3, 3}, {4, 4});
    const World no_room(map, {.max_obstacles = 0});
    EXPECT_EQ(pathfinder.can_reach_with({bow_tie}, trip), Status::bad_query);
    EXPECT_EQ(pathfinder.can_reach_with({}, trip), Status::bad_query);
    EXPECT_EQ(pathfinder.can_reach_with({hut, std::nan("")}, trip), Status::bad_query);
    EXPECT_EQ(Pathfinder(map).can_reach_with({hut}, trip), Status::bad_query);
    EXPECT_EQ(Pathfinder(no_room).can_reach_with({hut}, trip), Status::bad_query);
    EXPECT_EQ(pathfinder.can_reach_with({hut}, trip), Status::found);
}

TEST_F(WorldPathfinder, DropsASearchInSlicesWhenAnotherQuerySearches) {
    ASSERT_TRUE(is_in_progress_after(1));
    ASSERT_EQ(pathfinder.can_reach({trip.to, trip.from}), Status::found);
    EXPECT_EQ(pathfinder.finish().status, Status::bad_query);
}

TEST_F(WorldPathfinder, SaysThatAPathIsPartialEvenIfItDoesNotFit) {
    trip.partial = true;
    const auto outcome_with = [&](std::size_t capacity) {
        const Path path = pathfinder.find(trip, std::span(corners).first(capacity));
        return std::pair(path.status, path.is_partial);
    };
    EXPECT_EQ(outcome_with(corners.size()), std::pair(Status::found, false));
    EXPECT_EQ(outcome_with(1), std::pair(Status::buffer_too_small, false));
    add_walled_base(world);
    EXPECT_EQ(outcome_with(corners.size()), std::pair(Status::partial, true));
    EXPECT_EQ(outcome_with(1), std::pair(Status::buffer_too_small, true));
}

// The room has no corners to bend at, and the world is full of obstacles that the path winds round.
TEST(MostCorners, HoldAPathThatBendsOnlyAtObstacles) {
    constexpr std::uint32_t count = 20;
    Playground sim(room(110, 30), {.max_obstacles = count, .max_obstacle_corners = 32});
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 low{6.0 + 5 * i, i % 2 == 0 ? -1.0 : 10.0};
        ASSERT_TRUE(sim.world.add_obstacle({{box(low, low + Vec3{1, 21}), 0.5}}));
    }
    Pathfinder pathfinder(sim.world);
    std::vector<Vec3> corners(pathfinder.most_corners());
    const Path path = pathfinder.find({{2, 15}, {108, 15}}, corners);
    EXPECT_EQ(path.status, Status::found);
    EXPECT_GT(path.corner_count, sim.map.profile().most_corners());
    EXPECT_LE(path.corner_count, sim.world.most_corners());
}

} // namespace
} // namespace taut::test
