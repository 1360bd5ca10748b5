// Tests what a crowd promises: whoever has a way arrives, no one stays put in silence, and queues
// spread over other routes. Each kind of trouble is swept over many placements, since one that
// works says little about the next. The judge of "has a way" is a path query.

#include "tests/support/frames.hpp"
#include "tests/support/mixed_levels.hpp"
#include "tools/scene/overlap.hpp"

#include <numeric>

namespace taut::test {
namespace {

// Two rooms that are joined by a short passage 2 wide, and by a long way round.
maps::Level rooms_with_a_way_round() {
    using maps::rectangle;
    return {{rectangle({0, 0}, {9, 9}), rectangle({8, 4}, {12, 6}), rectangle({11, 0}, {20, 9}),
             rectangle({2, 8}, {4, 12}), rectangle({2, 11}, {18, 13}),
             rectangle({16, 8}, {18, 12})},
            {}};
}

TEST(Barrels, StrandNoLoneAgentWhereverTheyStand) {
    Playground sim(baked(rooms_with_a_way_round(), 0.4).map);
    Random random(1);
    for (std::uint64_t placement = 0; placement < seed_count(200); ++placement) {
        const std::array centre{Vec3{random.between(7, 13), random.between(3.5, 6.5)}};
        const ObstacleId barrel =
            sim.world.add_obstacle({{centre, random.between(0.3, 0.9)}, Pass::push}).value();
        const AgentId agent = sim.add_walker({2, random.between(1, 8)}, {18, random.between(1, 8)});
        EXPECT_TRUE(play_until(sim, agent, Activity::arrived, 40))
            << placement << ": " << centre[0] << ", " << sim[agent].position;
        sim.world.remove(agent);
        sim.world.remove_obstacle(barrel);
    }
}

// A barrel grows from one side of a corridor until a path can only just pass it. On the other side
// of the gap is a slanting wall, a slanting fence or a second barrel.
TEST(Barrels, LetAnAgentThroughTheNarrowestGapThatAPathTakes) {
    constexpr Vec3 start{2, 2};
    constexpr Vec3 goal{18, 2};
    for (std::uint64_t seed = 0; seed < seed_count(60); ++seed) {
        Random random(seed);
        const std::array slope{Vec3{6, -1}, Vec3{14, -1}, Vec3{14, random.between(0.2, 1.5)},
                               Vec3{6, random.between(0.2, 1.5)}};
        const std::array other_centre{Vec3{random.between(9, 11), 0}};
        maps::Level level = room(20, 4);
        if (seed % 3 == 0) {
            maps::Polygon wall(1);
            for (const Vec3 corner : slope) wall[0].push_back({corner.x, corner.y});
            level.obstacles.push_back({{wall}});
        }
        Playground sim(level);
        if (seed % 3 != 0) {
            ASSERT_TRUE(sim.world.add_obstacle(
                {seed % 3 == 1 ? Shape{slope} : Shape{other_centre, random.between(0.3, 1.5)}}));
        }
        const std::array centre{Vec3{10, 4}};
        Pathfinder pathfinder(sim.world);
        double open_radius = 0.1;
        double shut_radius = 4;
        while (shut_radius - open_radius > 1e-6) {
            const double radius = std::midpoint(open_radius, shut_radius);
            const Status status = pathfinder.can_reach_with({centre, radius}, {start, goal});
            (status == Status::found ? open_radius : shut_radius) = radius;
        }
        ASSERT_TRUE(sim.world.add_obstacle({{centre, open_radius}}));
        const AgentId agent = sim.add_walker(start, goal);
        EXPECT_TRUE(play_until(sim, agent, Activity::arrived, 20))
            << "seed " << seed << ": " << name(sim[agent].activity) << " at "
            << sim[agent].position;
    }
}

TEST(Burial, AnAgentHemmedInByOtherObstaclesStillGetsOut) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.add_walker({1, 1}, {18, 8});
    for (const auto& corners : {box({0, 0}, {2, 2}), box({2, 0}, {4, 4}), box({0, 2}, {2, 4})})
        ASSERT_TRUE(sim.world.add_obstacle({{corners}}));
    EXPECT_TRUE(play_until(sim, agent, Activity::arrived));
}

TEST(Burial, AnAgentWithNoWayOutSaysSo) {
    Playground sim(room(6, 6));
    const AgentId agent = sim.add_walker({1, 1}, {5, 5});
    ASSERT_TRUE(sim.world.add_obstacle({{box({-1, -1}, {7, 7})}}));
    sim.run(8);
    EXPECT_EQ(sim.count_events(agent, EventKind::stuck), 1);
}

TEST(StandOffs, DoNotDependOnBeingExactlyInLine) {
    for (const double aside : {0.0, 1e-9, -1e-9, 1e-3, -1e-3, 0.2}) {
        for (const Activity other_is :
             {Activity::walking, Activity::idle, Activity::holding, Activity::driven}) {
            Playground sim(room(20, 5));
            const AgentId walker = sim.add_walker({2, 2.5}, {18, 2.5});
            const AgentId other = sim.world
                                      .add_agent({.position = {12, 2.5 + aside},
                                                  .driven = other_is == Activity::driven})
                                      .value();
            if (other_is == Activity::walking) sim.world.send(other, {2, 2.5 + aside});
            if (other_is == Activity::holding) sim.world.hold(other);
            EXPECT_TRUE(play_until(sim, walker, Activity::arrived, 7))
                << name(other_is) << " at " << aside;
        }
    }
}

TEST(StandOffs, ARunnerOvertakesAWalkerInAHall) {
    for (const double width : {3.0, 4.0, 8.0}) {
        for (const double speed : {0.5, 1.5, 3.0}) {
            Playground sim(room(80, width));
            const AgentId runner =
                sim.world.add_agent({.position = {1, width / 2}, .speed = 5}).value();
            const AgentId walker =
                sim.world.add_agent({.position = {5, width / 2}, .speed = speed}).value();
            sim.world.send(runner, {60, width / 2});
            sim.world.send(walker, {79, width / 2});
            EXPECT_TRUE(play_until(sim, runner, Activity::arrived, 14))
                << width << " wide, at " << speed;
        }
    }
}

TEST(StandOffs, AgentsOnOnePointPartInACornerToo) {
    for (const Vec3 point : {Vec3{0.5, 0.5}, Vec3{0.5, 5}, Vec3{9.5, 0.5}}) {
        for (const int count : {2, 3, 12}) {
            Playground sim(room(10, 10));
            std::vector<AgentState> states(static_cast<std::size_t>(count));
            for (int i = 0; i < count; ++i) ASSERT_TRUE(sim.world.add_agent({point}));
            sim.run(12);
            std::vector<tools::Disc> discs;
            for (const AgentState& state : sim.world.states(states))
                discs.push_back({to_vec2(state.position), 0.5});
            EXPECT_LE(tools::deepest_overlap(discs), 0.0201) << count << " at " << point;
        }
    }
}

TEST(StandOffs, AnAgentGoesRoundARowThatHoldsItsGround) {
    Playground sim(room(30, 30));
    for (int i = 0; i < 14; ++i)
        sim.world.hold(
            sim.world.add_agent({{15 - std::abs(i - 6.5) * 0.3, 7.5 + 1.15 * i}}).value());
    EXPECT_TRUE(play_until(sim, sim.add_walker({3, 15}, {27, 15}), Activity::arrived, 20));
}

// The way through the lower door is the shorter, but a player stands in it.
TEST(StandOffs, AnAgentGoesRoundAPlayerWhoOnlyJitters) {
    Playground sim(room(
        20, 12, {block({9, -1}, {11, 2.3}), block({9, 3.7}, {11, 9}), block({9, 11}, {11, 13})}));
    const AgentId player = sim.world.add_agent({.position = {10, 3}, .driven = true}).value();
    const AgentId walker = sim.add_walker({2, 3}, {18, 3});
    play_frames(sim, 15, [&](double time) {
        sim.world.set_position(player, {10 + 1e-4 * std::sin(100 * time), 3});
    });
    EXPECT_EQ(sim[walker].activity, Activity::arrived);
}

TEST(StandOffs, AChaserThatIsHeldUpSaysSoThoughItsLeaderMoves) {
    Playground sim(room(30, 1.4));
    sim.world.hold(sim.world.add_agent({{10, 0.7}}).value());
    const AgentId leader = sim.world.add_agent({.position = {20, 0.7}, .driven = true}).value();
    const AgentId chaser = sim.world.add_agent({{2, 0.7}}).value();
    sim.world.follow(chaser, leader);
    play_frames(sim, 12, [&](double time) {
        sim.world.set_position(leader, {20 + 3 * std::sin(time), 0.7});
    });
    EXPECT_GE(sim.count_events(chaser, EventKind::stuck), 1);
}

TEST(Arrivals, ComeOnceForEachOfARowOfCloseWaypoints) {
    for (const bool pass_through : {true, false}) {
        Playground sim(room(20, 6));
        const AgentId agent = sim.world.add_agent({{2, 3}}).value();
        std::size_t sent = 0;
        play_frames(sim, 15, [&](double) {
            if (sent < 8 && sim.count_events(agent, EventKind::arrived) == sent)
                sim.world.send(agent, {4 + static_cast<double>(sent++), 3},
                               {.stopping_distance = 0.8, .pass_through = pass_through});
        });
        EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 8);
    }
}

TEST(Arrivals, ComeOnceForAGoalThatOnlyJitters) {
    Playground sim(room(20, 6));
    const AgentId agent = sim.world.add_agent({{2, 3}}).value();
    Random random(1);
    play_frames(sim, 8, [&](double) {
        sim.world.send(agent, {10 + random.between(-0.01, 0.01), 3 + random.between(-0.01, 0.01)});
    });
    EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
}

TEST(Arrivals, AreBesideOneWhoHoldsTheGoalWhateverItsSize) {
    for (const double radius : {0.3, 0.5, 1.5}) {
        for (const double off_centre : {0.0, 0.3, -0.3}) {
            Playground sim(room(20, 10));
            const Vec3 post{12 + off_centre, 5};
            sim.world.hold(sim.world.add_agent({.position = post, .radius = radius}).value());
            const AgentId agent = sim.add_walker({2, 5}, {12, 5});
            EXPECT_TRUE(play_until(sim, agent, Activity::arrived, 5)) << radius << ", " << post;
            EXPECT_LT(distance(sim[agent].position, post), radius + 2) << radius << ", " << post;
        }
    }
}

TEST(Arrivals, BesideASmallObstacleComeOnceAndGoOnWhenItIsRemoved) {
    for (const bool partial : {true, false}) {
        Playground sim(room(20, 10));
        const std::array centre{Vec3{10, 5}};
        const ObstacleId post = sim.world.add_obstacle({{centre, 0.5}}).value();
        const AgentId agent = sim.world.add_agent({{2, 5}}).value();
        play_frames(sim, 6,
                    [&](double) { sim.world.send(agent, centre[0], {.partial = partial}); });
        EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
        sim.world.remove_obstacle(post);
        sim.run(3);
        EXPECT_EQ(distance(sim[agent].position, centre[0]) < 0.2, partial);
    }
}

TEST(Arrivals, DoNotStrandAFollowerThatIsThenPutBeyondALink) {
    Playground sim(linked_floors());
    const AgentId leader = sim.world.add_agent({{28, 6}}).value();
    const AgentId follower = sim.world.add_agent({{25, 6}}).value();
    sim.world.follow(follower, leader, 2);
    ASSERT_TRUE(play_until(sim, follower, Activity::arrived));
    sim.world.set_position(follower, {3, 3});
    sim.run(8);
    EXPECT_LT(distance(sim[follower].position, sim[leader].position), 2.1);
}

// A crossing takes a second, and the walk from the head of the queue takes less than another.
TEST(Queues, MoveUpSoThatALinkIsKeptBusy) {
    for (const std::uint32_t capacity : {1U, 3U}) {
        Playground sim(linked_floors());
        sim.world.set_link_rules(rope_link, {capacity, 1});
        for (int i = 0; i < 30; ++i) {
            const Vec3 start{1 + 1.2 * (i % 5), 2 + 1.5 * std::floor(i / 5.0)};
            sim.add_walker(start, start + Vec3{25, 0});
        }
        sim.run(capacity == 1 ? 64 : 32, 30);
        EXPECT_EQ(std::ranges::count(sim.events, EventKind::link, &Event::kind), 30) << capacity;
    }
}

// The goal is so near the landing that the gathering covers it, on a ledge that cannot hold
// everyone or on open ground that can.
TEST(Arrivals, GatherBeforeALinkWhoseLandingTheGatheringHasFilled) {
    constexpr int agent_count = 120;
    for (const double far_width : {4.0, 8.0, 30.0}) {
        for (const double seconds : {0.0, 0.6}) {
            SCOPED_TRACE(testing::Message() << far_width << " wide, " << seconds << " s");
            maps::Level level{
                {maps::rectangle({0, -10}, {20, 10}),
                 maps::rectangle({24, -far_width / 2}, {24 + far_width, far_width / 2})},
                {}};
            level.marks.links = {link("rope", {19, 0}, {25, 0})};
            Playground sim(level);
            sim.world.set_link_rules(rope_link, {.seconds = seconds});
            std::vector<AgentId> agents(agent_count);
            for (std::size_t i = 0; i < agents.size(); ++i) {
                const auto [row, column] = std::div(static_cast<int>(i), 10);
                agents[i] = sim.add_walker({1 + 1.2 * column, 1.2 * row - 7}, {26.5, 0});
            }
            sim.run(240, 30);
            EXPECT_EQ(std::ranges::count(sim.events, EventKind::arrived, &Event::kind),
                      agent_count);
            std::vector<tools::Disc> discs;
            for (const AgentId agent : agents) {
                const Vec3 position = sim[agent].position;
                EXPECT_TRUE(position.x < 20 || position.x > 24) << position;
                discs.push_back({{position.x, position.y}, 0.5});
            }
            EXPECT_LE(tools::deepest_overlap(discs), 0.0201);
            const auto is_across = [](const tools::Disc& disc) { return disc.centre.x > 24; };
            EXPECT_GE(std::ranges::count_if(discs, is_across), far_width > 4 ? 30 : 10);
        }
    }
}

TEST(Queues, ReachALinkThatStartsOnAFence) {
    Playground sim(linked_floors());
    ASSERT_TRUE(sim.world.add_obstacle({{box({9.5, 4}, {10.5, 8})}, Pass::vault}));
    for (const double y : {4.0, 6.0, 8.0}) sim.add_walker({3, y}, {28, y});
    sim.run(12);
    EXPECT_EQ(std::ranges::count(sim.events, EventKind::arrived, &Event::kind), 3);
}

// From a speed of 6, the default acceleration of 8 brakes it in 2.25.
TEST(Knockback, LeavesAnIdleAgentWhereItComesToRest) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.world.add_agent({{5, 5}}).value();
    sim.world.teleport(agent, {5, 5}, {6, 0});
    sim.run(5);
    EXPECT_THAT(sim[agent].position, is_near({7.25, 5}, 0.2));
}

TEST(StandOffs, TheHigherPriorityGoesFirstThroughAPassage) {
    for (const bool west_is_first : {true, false}) {
        Playground sim({{maps::rectangle({0, 0}, {8, 8}), maps::rectangle({7, 3.3}, {17, 4.7}),
                         maps::rectangle({16, 0}, {24, 8})},
                        {}});
        const AgentId west = sim.add_walker({4, 4}, {22, 4});
        const AgentId east = sim.add_walker({20, 4}, {2, 4});
        sim.world.change(west_is_first ? west : east, {.priority = 1});
        ASSERT_TRUE(play_until(sim, west_is_first ? west : east, Activity::arrived, 9));
        EXPECT_EQ(sim[west_is_first ? east : west].activity, Activity::walking);
        EXPECT_TRUE(play_until(sim, west_is_first ? east : west, Activity::arrived));
    }
}

// Forty agents of radius 0.5 cover about as much as a half disc of radius 5.
TEST(Gatherings, FillTheRoomOfTheirGoalAndNotTheCorridorToIt) {
    for (const double depth : {0.7, 2.0, 5.0}) {
        for (const double width : {1.2, 2.4}) {
            Playground sim({{maps::rectangle({0, 0}, {14, 14}),
                             maps::rectangle({13, 7 - width / 2}, {35, 7 + width / 2}),
                             maps::rectangle({34, 0}, {50, 14})},
                            {}});
            const Vec3 goal{34 + depth, 7};
            std::vector<AgentId> agents;
            agents.reserve(40);
            for (int i = 0; i < 40; ++i)
                agents.push_back(
                    sim.add_walker({1 + 1.5 * (i % 8), 1 + 1.5 * std::floor(i / 8.0)}, goal));
            sim.run(80, 30);
            for (const AgentId agent : agents) {
                ASSERT_EQ(sim.count_events(agent, EventKind::arrived), 1) << depth << ", " << width;
                ASSERT_LT(distance(sim[agent].position, goal), 8) << depth << ", " << width;
            }
        }
    }
}

// Returns when the last of 150 agents arrives beyond a wall that has a slit on their straight way,
// and perhaps a wide gap to one side.
double seconds_to_cross_wall(double gap_width) {
    Playground sim(room(80, 40,
                        {block({40, -1}, {41, 19.3}), block({40, 20.7}, {41, 28}),
                         block({40, 28 + gap_width}, {41, 41})}));
    for (int i = 0; i < 150; ++i) {
        const Vec3 start{2 + 1.5 * (i % 15), 13 + 1.5 * std::floor(i / 15.0)};
        sim.add_walker(start, start + Vec3{54, 0});
    }
    double seconds = 0;
    for (; std::ranges::count(sim.events, EventKind::arrived, &Event::kind) < 150 && seconds < 300;
         seconds += 2)
        sim.run(2, 30);
    return seconds;
}

TEST(Congestion, SpreadsAQueueOverAWayThatIsNearlyAsShort) {
    const double with_slit_alone = seconds_to_cross_wall(0.1);
    EXPECT_LT(with_slit_alone, 300);
    EXPECT_LT(seconds_to_cross_wall(6), with_slit_alone / 2);
}

// Barrels may end up anywhere, so the judge takes each as solid where it has come to rest.
bool has_a_way(const World& world, const Map& map, AgentId agent) {
    World judge(map, {.max_agents = 0, .max_obstacles = 16});
    std::array<ObstacleId, 16> ids;
    std::array<Vec3, 4> points;
    for (const ObstacleId id : world.obstacles(ids))
        EXPECT_TRUE(judge.add_obstacle({world.obstacle_of(id, points)->shape}));
    for (std::uint32_t gate = 0; gate < map.marks().gates().size(); ++gate)
        judge.set_open(GateId{gate}, *world.is_open(GateId{gate}));
    return Pathfinder(judge).can_reach(
               {world.state_of(agent)->position, *world.path_of(agent)->goal}) == Status::found;
}

TEST(RandomScenes, StrandNoOneWhoHasAWayAndLeaveNoOneInSilence) {
    std::size_t arrivals = 0;
    for (std::uint64_t seed = 0; seed < seed_count(24); ++seed) {
        MixedLevel level(seed, {.is_3d = seed % 4 == 3});
        std::vector<std::array<Vec3, 2>> trips(24);
        for (auto& trip : trips) trip = {level.free_point(), level.free_point()};
        level.pathfinder.reset();
        level.world.reset();
        Playground sim(std::move(*level.map));
        Random random(seed);
        for (int i = 0; i < 8; ++i) {
            const std::array centre{sim.map.profile().random_point(random.next())};
            ASSERT_TRUE(sim.world.add_obstacle(
                {{centre, random.between(0.3, 0.7)}, i < 6 ? Pass::push : Pass::vault}));
        }
        for (std::uint32_t link = 0; link < sim.map.marks().links().size(); ++link)
            sim.world.set_link_rules(LinkId{link}, {1 + random.below(2), 0.5 * random.below(3)});
        std::vector<AgentId> agents;
        for (const auto [from, to] : trips) {
            const AgentId agent = sim.world
                                      .add_agent({.position = from,
                                                  .speed = random.between(2, 5),
                                                  .radius = random.between(0.2, 0.4)})
                                      .value();
            if (sim.world.send(agent, to)) agents.push_back(agent);
        }
        for (std::uint32_t second = 0; second < 90; ++second) {
            if (second < 8) sim.world.set_open(GateId{random.below(4)}, random.below(2) == 0);
            sim.run(1, 30);
        }
        for (const AgentId agent : agents) {
            const AgentState state = sim[agent];
            arrivals += sim.count_events(agent, EventKind::arrived);
            if (state.activity == Activity::arrived) continue;
            SCOPED_TRACE(testing::Message() << "seed " << seed << ": agent " << agent.slot << " is "
                                            << name(state.activity) << " at " << state.position);
            EXPECT_FALSE(has_a_way(sim.world, sim.map, agent));
            EXPECT_GT(sim.count_events(agent, EventKind::blocked) +
                          sim.count_events(agent, EventKind::stuck),
                      0);
        }
    }
    EXPECT_GT(arrivals, 18 * seed_count(24));
}

} // namespace
} // namespace taut::test
