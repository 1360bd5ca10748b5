// Tests moving a world to a new map. The judges are the known geometry of small levels and, for
// random games, a world that stays on the old map and the checks that a save must pass.

#include "tests/fuzz/random_game.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/mixed_levels.hpp"

namespace taut::test {
namespace {

// Two floors with a gap between them, which a bridge crosses if asked.
maps::Level two_banks(bool has_bridge) {
    maps::Level level{{maps::rectangle({0, 0}, {10, 10}), maps::rectangle({20, 0}, {30, 10})}, {}};
    if (has_bridge) level.floors.push_back(maps::rectangle({9, 4}, {21, 6}));
    return level;
}

TEST(TakingOver, ReplansAtOnceOnlyThoseWhosePathsAreCut) {
    Playground before(room(30, 20));
    const AgentId cut = before.add_walker({2, 5}, {28, 5});
    const AgentId clear = before.add_walker({2, 15}, {28, 15});
    before.run(1);
    Playground after(room(30, 20, {block({14, -1}, {15, 8})}));
    ASSERT_EQ(after.world.take_over(before.world), WorldError::no_error);
    for (const AgentId agent : {cut, clear}) {
        EXPECT_EQ(after[agent].position, before[agent].position);
        EXPECT_EQ(after[agent].velocity, before[agent].velocity);
    }
    after.run(9);
    EXPECT_EQ(after.count_events(cut, EventKind::replanned), 1);
    EXPECT_EQ(after.count_events(clear, EventKind::replanned), 0);
    for (const AgentId agent : {cut, clear})
        EXPECT_EQ(after.count_events(agent, EventKind::arrived), 1);
}

TEST(TakingOver, LetsAgentsUseAWallThatHasGoneAndABridgeThatHasCome) {
    Playground walled(room(60, 40, {block({30, -1}, {31, 35})}));
    const AgentId walker = walled.add_walker({2, 2}, {58, 2});
    walled.run(0.5);
    Playground open(room(60, 40));
    ASSERT_EQ(open.world.take_over(walled.world), WorldError::no_error);
    EXPECT_TRUE(play_until(open, walker, Activity::arrived, 19));

    Playground apart(two_banks(false));
    const AgentId waiter = apart.world.add_agent({{2, 5}}).value();
    ASSERT_EQ(apart.world.send(waiter, {28, 5}, {.partial = true}), 1);
    ASSERT_TRUE(play_until(apart, waiter, Activity::arrived));
    Playground joined(two_banks(true));
    ASSERT_EQ(joined.world.take_over(apart.world), WorldError::no_error);
    joined.run(8);
    EXPECT_THAT(joined[waiter].position, is_near({28, 5}, 0.1));
}

TEST(TakingOver, TellsOfAnAgentWhoseGroundHasGoneEvenAfterASave) {
    Playground joined(two_banks(true));
    const AgentId faller = joined.world.add_agent({{13, 5}}).value();
    const AgentId safe = joined.world.add_agent({{2, 5}}).value();
    Playground apart(two_banks(false));
    ASSERT_EQ(apart.world.take_over(joined.world), WorldError::no_error);
    ASSERT_EQ(apart.world.restore(fuzz::save_of(apart.world)), WorldError::no_error);
    apart.run(2);
    EXPECT_EQ(apart.count_events(faller, EventKind::lost_ground), 1);
    EXPECT_EQ(apart.count_events(safe, EventKind::lost_ground), 0);
    EXPECT_THAT(apart[faller].position, is_near({9.5, 5}, 0.01));
}

struct RegionLog final : Watcher {
    void entered(const Crossing& crossing) override { entries.push_back(crossing.region.value()); }

    std::vector<RegionId> entries;
};

// The second map is larger, so its grid differs, and it has marks that come before the first's.
TEST(TakingOver, MatchesMarksByNameAndKeepsObstacles) {
    maps::Level level = two_rooms();
    level.marks.regions = {region("west", "mud", {0, 0}, {9, 12})};
    Playground before(level);
    const std::array keys{gate_on(before.map, "upper")};
    const AgentId holder = before.world.add_agent({.position = {2, 3}, .keys = keys}).value();
    for (const char* const name : {"lower", "upper"})
        before.world.set_open(gate_on(before.map, name), false);
    before.world.remove_obstacle(before.world.add_obstacle({{box({1, 1}, {2, 2})}}).value());
    const ObstacleId crate =
        before.world.add_obstacle({{box({14, 5}, {15, 7})}, Pass::vault, 2.5}).value();
    RegionLog log;
    ASSERT_TRUE(before.world.watch(region_on(before.map, "west"), log));
    before.run(0.1);

    level.floors.push_back(maps::rectangle({-200, -50}, {-100, 50}));
    level.marks.doors.insert(level.marks.doors.begin(), door("annex", {-150, -50}, {-150, 50}));
    level.marks.regions.insert(level.marks.regions.begin(),
                               region("annex", "ice", {-200, -50}, {-100, 50}));
    Playground after(level);
    ASSERT_EQ(after.world.take_over(before.world), WorldError::no_error);
    EXPECT_EQ(after.world.is_open(gate_on(after.map, "annex")), true);
    EXPECT_EQ(after.world.is_open(gate_on(after.map, "lower")), false);
    EXPECT_EQ(after.world.obstacle_of(crate).value().pass, Pass::vault);
    EXPECT_NEAR(after.world.obstacle_of(crate).value().vault_cost, 2.5, 1e-9);
    EXPECT_EQ(after.world.obstacle_count(), 1);
    for (const Vec3 goal : {Vec3{18, 3}, Vec3{2, 3}}) {
        after.world.send(holder, goal);
        ASSERT_TRUE(play_until(after, holder, Activity::arrived, 12));
    }
    EXPECT_THAT(log.entries,
                testing::ElementsAre(region_on(before.map, "west"), region_on(after.map, "west")));
}

TEST(TakingOver, IsRefusedWithAReasonAndLeavesTheNewWorldNew) {
    maps::Level level = room(100, 100);
    level.marks.regions = {region("den", "", {0, 0}, {9, 9})};
    Playground old(level);
    old.add_walker({2, 2}, {8, 8});
    EXPECT_EQ(old.world.take_over(old.world), WorldError::not_new);
    EXPECT_EQ(World(old.map, {.max_agents = 0}).take_over(old.world), WorldError::full);
    Playground small(room(10, 10));
    RegionLog log;
    const WatchId watch = old.world.watch(region_on(old.map, "den"), log).value();
    EXPECT_EQ(small.world.take_over(old.world), WorldError::unknown_id);
    old.world.drop_watch(watch);
    ASSERT_TRUE(old.world.add_obstacle({{box({5, 5}, {6, 6})}}));
    const ObstacleId distant = old.world.add_obstacle({{box({90, 90}, {91, 91})}}).value();
    EXPECT_EQ(small.world.take_over(old.world), WorldError::too_far);
    old.world.remove_obstacle(distant);
    EXPECT_EQ(small.world.take_over(old.world), WorldError::no_error);
    EXPECT_EQ(small.world.take_over(old.world), WorldError::not_new);
}

// Each level's twin has walls or doors in place of some open ground, and lacks a link. Another
// seed's level has nothing in common with it. A restore checks every location and index of every
// agent.
TEST(TakingOver, LeavesARandomGameSoundOnAnyOtherMap) {
    for (std::uint64_t seed = 0; seed < seed_count(8); ++seed) {
        const MixOptions mix{.is_3d = seed % 4 == 3, .has_terrain = seed % 4 == 2};
        const MixedLevel level(seed, mix);
        const MixedLevel other(seed + 1000, mix);
        const std::array maps{&*level.map, &*level.twin, &*other.map};
        constexpr WorldOptions options{.max_agents = 64, .max_obstacles = 40};
        World world(*maps[0], options);
        fuzz::add_random_agents(world, *maps[0], seed, 40);
        for (std::uint64_t frame = 0; frame < 360; ++frame) {
            const Map& map = *maps[frame / 40 % maps.size()];
            if (frame % 40 == 0) {
                World next(map, options);
                ASSERT_EQ(next.take_over(world), WorldError::no_error) << seed << ", " << frame;
                ASSERT_EQ(next.agent_count(), world.agent_count());
                world = std::move(next);
            }
            if (frame % 20 == 0) {
                ASSERT_EQ(world.restore(fuzz::save_of(world)), WorldError::no_error)
                    << seed << ", " << frame;
            }
            world.step(1.0 / 30);
            fuzz::give_random_commands(world, map, 1000 * seed + frame);
        }
    }
}

} // namespace
} // namespace taut::test
