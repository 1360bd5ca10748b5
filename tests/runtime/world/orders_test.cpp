// Tests the orders that a game gives: goals with options, following, pausing, holding, groups and
// the rules of links. The judge is what the public headers promise. Every agent has a radius of
// 0.5, a top speed of 3.5 and an acceleration of 8, unless the test says otherwise.

#include "tests/support/frames.hpp"

#include <limits>

namespace taut::test {
namespace {

std::vector<AgentId> add_agents_at(Playground& sim, const std::vector<Vec3>& positions) {
    std::vector<AgentId> agents;
    agents.reserve(positions.size());
    for (const Vec3 position : positions) agents.push_back(sim.world.add_agent({position}).value());
    return agents;
}

void expect_arrivals_at(const Playground& sim, std::span<const AgentId> agents,
                        const std::vector<Vec3>& places) {
    ASSERT_EQ(agents.size(), places.size());
    for (std::size_t i = 0; i < agents.size(); ++i) {
        EXPECT_EQ(sim[agents[i]].activity, Activity::arrived) << "agent " << i;
        EXPECT_THAT(sim[agents[i]].position, is_near(places[i], 0.25)) << "agent " << i;
    }
}

// The goal is 3 away through the wall, so a distance in a straight line would stop it at once.
TEST(GoalOptions, AStoppingDistanceIsMeasuredAlongThePath) {
    Playground sim(room(20, 12, {block({9.5, -1}, {10.5, 9})}));
    const AgentId agent = sim.world.add_agent({{8.5, 2}}).value();
    ASSERT_EQ(sim.world.send(agent, {11.5, 2}, {.stopping_distance = 4}), 1);
    sim.run(8);
    EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
    EXPECT_GT(sim[agent].position.x, 10.5);
    EXPECT_NEAR(distance(sim[agent].position, {11.5, 2}), 3.6, 0.5);
}

TEST(GoalOptions, APartialGoalEndsAtAClosedDoorUntilItOpens) {
    maps::Level level = room(20, 4);
    level.marks.doors = {door("gate", {10, 0}, {10, 4}, false)};
    Playground sim(level);
    const AgentId agent = sim.world.add_agent({{2, 2}}).value();
    ASSERT_EQ(sim.world.send(agent, {18, 2}, {.partial = true}), 1);
    sim.run(4);
    EXPECT_EQ(sim[agent].activity, Activity::arrived);
    EXPECT_THAT(sim[agent].position, is_near({9.5, 2}, 0.15));
    EXPECT_TRUE(sim.world.path_of(agent).value().is_partial);
    EXPECT_EQ(sim.count_events(agent, EventKind::blocked), 0);
    sim.world.set_open(gate_on(sim.map, "gate"), true);
    sim.run(4);
    EXPECT_THAT(sim[agent].position, is_near({18, 2}, 0.1));
    EXPECT_FALSE(sim.world.path_of(agent).value().is_partial);
}

TEST(GoalOptions, APartialGoalMayBeCoveredOffTheMeshOrOnAnotherIsland) {
    Playground sim(room(30, 20, {block({20, -1}, {22, 21})}));
    ASSERT_TRUE(sim.world.add_obstacle({{box({8, 6}, {16, 14})}}));
    const auto agents = add_agents_at(sim, {{2, 10}, {12, 18}, {12, 2}});
    EXPECT_EQ(sim.world.send(agents[1], {-40, 18}).error(), WorldError::off_mesh);
    EXPECT_EQ(sim.world.send(agents[2], {26, 2}).error(), WorldError::unreachable);
    ASSERT_EQ(sim.world.send(agents[0], {10, 10}, {.partial = true}), 1);
    ASSERT_EQ(sim.world.send(agents[1], {-40, 18}, {.partial = true}), 1);
    ASSERT_EQ(sim.world.send(agents[2], {26, 2}, {.partial = true}), 1);
    sim.run(5);
    expect_arrivals_at(sim, agents, {{7.5, 10}, {0.5, 18}, {19.5, 2}});
}

TEST(GoalOptions, AnAgentPassesThroughGoalsAtFullSpeedAndThenBrakes) {
    Playground sim(room(30, 10));
    const AgentId agent = sim.world.add_agent({{2, 5}}).value();
    for (const double x : {8, 14, 20}) {
        ASSERT_EQ(sim.world.send(agent, {x, 5}, {.pass_through = true}), 1);
        sim.events.clear();
        for (int frame = 0; frame < 180 && sim.events.empty(); ++frame) {
            sim.run(one_frame);
            ASSERT_TRUE(sim[agent].position.x < 4 || length(sim[agent].velocity) > 3.3);
        }
        ASSERT_EQ(sim.count_events(agent, EventKind::arrived), 1);
        EXPECT_THAT(sim[agent].position, is_near({x, 5}, 0.6));
    }
    sim.run(3);
    EXPECT_THAT(sim[agent].velocity, is_near({}, 0.01));
    EXPECT_THAT(sim[agent].position, is_near({20, 5}, 1.5));
}

TEST(GoalOptions, BadOnesAreRefusedAndTheOldGoalStays) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.add_walker({2, 5}, {8, 5});
    constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
    for (const double bad : {-1.0, not_a_number})
        EXPECT_EQ(sim.world.send(agent, {2, 2}, {.stopping_distance = bad}).error(),
                  WorldError::bad_number);
    EXPECT_EQ(sim.world.send(agent, {not_a_number, 2}, {.partial = true}).error(),
              WorldError::bad_number);
    EXPECT_THAT(sim.world.path_of(agent).value().goal.value(), is_near({8, 5}));
}

TEST(MovingGoals, AreChasedAtFullSpeed) {
    Playground sim(room(40, 20));
    const AgentId agent = sim.world.add_agent({{2, 5}}).value();
    play_frames(sim, 4, [&](double time) {
        ASSERT_EQ(sim.world.send(agent, {30, 5 + time}), 1);
        ASSERT_TRUE(time < 0.6 || length(sim[agent].velocity) > 3.4);
    });
    sim.run(6);
    EXPECT_THAT(sim[agent].position, is_near({30, 9}, 0.1));
}

TEST(MovingGoals, NeverCancelALink) {
    Playground sim(linked_floors());
    ASSERT_EQ(sim.world.set_link_rules(rope_link, {.seconds = 1}), WorldError::no_error);
    const AgentId agent = sim.world.add_agent({{6, 6}}).value();
    double seconds_on_link = 0;
    play_frames(sim, 6, [&](double time) {
        ASSERT_EQ(sim.world.send(agent, {28, 4 + time / 2}), 1);
        if (sim[agent].activity == Activity::at_link) seconds_on_link += one_frame;
    });
    EXPECT_NEAR(seconds_on_link, 1, 0.1);
    EXPECT_EQ(sim.count_events(agent, EventKind::link), 1);
    EXPECT_THAT(sim[agent].position, is_near({28, 7}, 0.5));
}

TEST(MovingGoals, NeverCancelAVaultEvenFromBehind) {
    Playground sim(room(20, 2));
    ASSERT_TRUE(sim.world.add_obstacle({{box({9, 0}, {10, 2})}, Pass::vault}));
    const AgentId agent = sim.add_walker({5, 1}, {18, 1});
    ASSERT_TRUE(play_until(sim, agent, Activity::vaulting));
    double farthest = 0;
    play_frames(sim, 7, [&](double time) {
        ASSERT_EQ(sim.world.send(agent, {4 - time / 7, 1}), 1);
        farthest = std::max(farthest, sim[agent].position.x);
    });
    EXPECT_GT(farthest, 10.4);
    EXPECT_EQ(sim.count_events(agent, EventKind::vault), 2);
    EXPECT_THAT(sim[agent].position, is_near({3, 1}, 0.3));
}

TEST(Following, KeepsWithinTheStoppingDistanceAndArrivesEachTime) {
    Playground sim(room(30, 20));
    const auto agents = add_agents_at(sim, {{10, 2}, {10, 10}});
    const AgentId follower = agents[0];
    const AgentId leader = agents[1];
    ASSERT_EQ(sim.world.follow(follower, leader, 3), 1);
    EXPECT_EQ(sim.world.path_of(follower).value().leader, leader);
    sim.run(3);
    EXPECT_EQ(sim.count_events(follower, EventKind::arrived), 1);
    EXPECT_NEAR(distance(sim[follower].position, sim[leader].position), 2.6, 0.5);
    sim.world.teleport(leader, {22, 7});
    sim.run(5);
    EXPECT_EQ(sim.count_events(follower, EventKind::arrived), 2);
    EXPECT_NEAR(distance(sim[follower].position, {22, 7}), 2.6, 0.5);
}

TEST(Following, FacesTheLeaderOnceItHasStopped) {
    Playground sim(room(20, 20));
    const auto agents = add_agents_at(sim, {{10, 10}, {10, 8}});
    ASSERT_EQ(sim.world.follow(agents[0], agents[1], 3), 1);
    sim.run(1);
    EXPECT_THAT(sim[agents[0]].position, is_near({10, 10}, 0.01));
    EXPECT_THAT(sim[agents[0]].facing, is_near({0, -1}, 0.01));
}

TEST(Following, KeepsUpWithAPlayerAcrossALink) {
    Playground sim(linked_floors());
    sim.world.set_link_rules(rope_link, {.seconds = 1});
    const auto agents = add_agents_at(sim, {{6, 6}, {28, 2}});
    ASSERT_EQ(sim.world.drive(agents[1], {0, 1}), WorldError::no_error);
    ASSERT_EQ(sim.world.follow(agents[0], agents[1], 2), 1);
    sim.run(8);
    EXPECT_EQ(sim.count_events(agents[0], EventKind::link), 1);
    EXPECT_LT(distance(sim[agents[0]].position, sim[agents[1]].position), 3);
    EXPECT_THAT(sim[agents[1]].position, is_near({28, 10}, 0.01));
}

TEST(Following, GetsAsNearAsItCanAndGivesUpWhenTheLeaderGoes) {
    Playground sim(room(20, 10));
    const auto agents = add_agents_at(sim, {{12, 5}, {18, 8}});
    sim.world.change(agents[1], {.driven = true});
    ASSERT_EQ(sim.world.set_position(agents[1], {26, 5}), WorldError::no_error);
    ASSERT_EQ(sim.world.follow(agents[0], agents[1]), 1);
    sim.run(4);
    EXPECT_THAT(sim[agents[0]].position, is_near({19.5, 5}, 0.15));
    sim.world.remove(agents[1]);
    sim.run(1);
    EXPECT_EQ(sim.count_events(agents[0], EventKind::gave_up), 1);
    EXPECT_EQ(sim[agents[0]].activity, Activity::idle);
    EXPECT_EQ(sim.world.path_of(agents[0]).value().leader, std::nullopt);
}

TEST(Following, RefusesBadArgumentsAndPassesOverTheLeader) {
    Playground sim(room(20, 10));
    const auto agents = add_agents_at(sim, {{2, 2}, {2, 8}, {15, 5}});
    const AgentId gone = removed_agent(sim, {9, 9});
    EXPECT_EQ(sim.world.follow(agents[0], gone).error(), WorldError::stale_handle);
    EXPECT_EQ(sim.world.follow(gone, agents[0]).error(), WorldError::stale_handle);
    EXPECT_EQ(sim.world.follow(agents[0], agents[2], -1).error(), WorldError::bad_number);
    EXPECT_FALSE(sim.world.follow(agents[0], agents[0]));
    EXPECT_EQ(sim[agents[0]].activity, Activity::idle);
    EXPECT_EQ(sim.world.follow(Everyone{}, agents[2]), 2);
}

TEST(Approaching, TakesEachAgentToItsNearestSide) {
    Playground sim(room(30, 20));
    const ObstacleId hut = sim.world.add_obstacle({{box({12, 7}, {18, 13})}}).value();
    const auto agents = add_agents_at(sim, {{2, 10}, {28, 9}, {15, 19}});
    ASSERT_EQ(sim.world.approach(Everyone{}, hut), 3);
    sim.run(4);
    expect_arrivals_at(sim, agents, {{11.5, 10}, {18.5, 9}, {15, 13.5}});
}

// The hut stands against a thin wall, so its outline reaches into the padding on the other side.
TEST(Approaching, GoesRoundAWallToASideThatIsOpen) {
    Playground sim(room(30, 20, {block({11.8, -1}, {12, 16})}));
    const ObstacleId hut = sim.world.add_obstacle({{box({12, 7}, {18, 13})}}).value();
    const AgentId agent = sim.world.add_agent({{2, 10}}).value();
    ASSERT_EQ(sim.world.approach(agent, hut), 1);
    ASSERT_TRUE(play_until(sim, agent, Activity::arrived));
    EXPECT_GT(sim[agent].position.x, 12);
}

TEST(Approaching, StopsShortAndRefusesBadArguments) {
    Playground sim(room(30, 20));
    const ObstacleId hut = sim.world.add_obstacle({{box({12, 7}, {18, 13})}}).value();
    const AgentId agent = sim.world.add_agent({{2, 10}}).value();
    EXPECT_EQ(sim.world.approach(agent, hut, -1).error(), WorldError::bad_number);
    EXPECT_EQ(sim.world.approach(agent, ObstacleId{}).error(), WorldError::stale_handle);
    EXPECT_EQ(sim.world.approach(AgentId{}, hut).error(), WorldError::stale_handle);
    ASSERT_EQ(sim.world.approach(agent, hut, 3), 1);
    sim.run(4);
    EXPECT_EQ(sim[agent].activity, Activity::arrived);
    EXPECT_THAT(sim[agent].position, is_near({8.9, 10}, 0.5));
}

// The pause lasts longer than a walker may go without progress before it is `stuck`.
TEST(Pausing, StandsAnAgentStillAndKeepsItsOrders) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.add_walker({2, 5}, {18, 5});
    sim.run(1);
    ASSERT_EQ(sim.world.pause(agent), 1);
    sim.run(1);
    const Vec3 place = sim[agent].position;
    EXPECT_LT(place.x, 6);
    sim.run(7);
    EXPECT_TRUE(sim[agent].is_paused);
    EXPECT_THAT(sim[agent].position, is_near(place));
    EXPECT_THAT(sim.events, testing::IsEmpty());
    ASSERT_EQ(sim.world.resume(agent), 1);
    sim.run(5);
    EXPECT_FALSE(sim[agent].is_paused);
    EXPECT_THAT(sim[agent].position, is_near({18, 5}, 0.1));
}

TEST(Pausing, LastsThroughANewOrder) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.add_walker({2, 5}, {18, 5});
    sim.world.pause(agent);
    ASSERT_EQ(sim.world.send(agent, {5, 8}), 1);
    sim.run(1);
    EXPECT_THAT(sim[agent].position, is_near({2, 5}));
    ASSERT_EQ(sim.world.resume(Everyone{}), 1);
    sim.run(3);
    EXPECT_THAT(sim[agent].position, is_near({5, 8}, 0.1));
    EXPECT_EQ(sim.world.pause(AgentId{}).error(), WorldError::stale_handle);
    EXPECT_EQ(sim.world.resume(AgentId{}).error(), WorldError::stale_handle);
}

TEST(Holding, KeepsAPlaceInACrowdUntilTheNextOrder) {
    Playground sim(room(24, 5));
    const AgentId guard = sim.world.add_agent({.position = {12, 2.5}, .mass = 0.01}).value();
    ASSERT_EQ(sim.world.hold(guard), 1);
    std::vector<AgentId> walkers;
    for (const double x : {2.0, 3.2}) {
        for (const double y : {1.3, 2.5, 3.7})
            walkers.push_back(sim.add_walker({x, y}, {x + 18, y}));
    }
    play_frames(sim, 14, [&](double) { ASSERT_THAT(sim[guard].position, is_near({12, 2.5})); });
    EXPECT_EQ(sim[guard].activity, Activity::holding);
    for (const AgentId walker : walkers) EXPECT_EQ(sim[walker].activity, Activity::arrived);
    ASSERT_EQ(sim.world.send(guard, {8, 2}), 1);
    sim.run(3);
    EXPECT_THAT(sim[guard].position, is_near({8, 2}, 0.1));
    EXPECT_EQ(sim.world.hold(AgentId{}).error(), WorldError::stale_handle);
}

TEST(Holding, BrakesAWalkerAndDropsItsGoal) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.add_walker({2, 5}, {18, 5});
    sim.run(1);
    const Vec3 place = sim[agent].position;
    ASSERT_EQ(sim.world.hold(agent), 1);
    sim.run(2);
    EXPECT_THAT(sim[agent].position, is_near(place, 1));
    EXPECT_THAT(sim[agent].velocity, is_near({}));
    EXPECT_EQ(sim.world.path_of(agent).value().goal, std::nullopt);
}

TEST(LinkRules, AreReadBackAndBadOnesRefused) {
    Playground sim(linked_floors());
    EXPECT_EQ(sim.world.link_rules(rope_link).value().capacity, 1);
    EXPECT_EQ(sim.world.link_rules(rope_link).value().seconds, 0);
    ASSERT_EQ(sim.world.set_link_rules(rope_link, {3, 1.5}), WorldError::no_error);
    for (const LinkRules bad :
         {LinkRules{0, 1}, {1, -1}, {1, std::numeric_limits<double>::infinity()}})
        EXPECT_EQ(sim.world.set_link_rules(rope_link, bad), WorldError::bad_number);
    EXPECT_EQ(sim.world.link_rules(rope_link).value().capacity, 3);
    EXPECT_EQ(sim.world.link_rules(rope_link).value().seconds, 1.5);
    EXPECT_EQ(sim.world.set_link_rules(LinkId{1}, {}), WorldError::unknown_id);
    EXPECT_FALSE(sim.world.link_rules(LinkId{1}));
}

TEST(LinkRules, ACrossingTakesItsSecondsInAStraightLine) {
    Playground sim(linked_floors());
    sim.world.set_link_rules(rope_link, {.seconds = 2});
    const AgentId agent = sim.add_walker({6, 6}, {28, 6});
    ASSERT_TRUE(play_until(sim, agent, Activity::at_link));
    sim.run(1);
    EXPECT_THAT(sim[agent].position, is_near({16, 6}, 0.4));
    EXPECT_EQ(sim.world.path_of(agent).value().next_link, rope_link);
    sim.run(0.9);
    EXPECT_EQ(sim[agent].activity, Activity::at_link);
    sim.run(0.2);
    EXPECT_EQ(sim[agent].activity, Activity::walking);
    EXPECT_THAT(sim[agent].position, is_near({22, 6}, 0.5));
}

TEST(LinkRules, TheCapacityIsUsedAndCountsBothDirections) {
    for (const std::uint32_t capacity : {1U, 2U}) {
        Playground sim(linked_floors());
        sim.world.set_link_rules(rope_link, {capacity, 2});
        std::vector<AgentId> agents;
        for (const double y : {4, 6, 8}) {
            agents.push_back(sim.add_walker({6, y}, {30, y}));
            agents.push_back(sim.add_walker({26, y}, {2, y}));
        }
        const auto is_crossing = [&](AgentId agent) {
            return sim[agent].activity == Activity::at_link;
        };
        std::ptrdiff_t most = 0;
        play_frames(sim, 30, [&](double) {
            most = std::max(most, std::ranges::count_if(agents, is_crossing));
        });
        EXPECT_EQ(most, capacity);
        for (const AgentId agent : agents) {
            EXPECT_EQ(sim[agent].activity, Activity::arrived);
            EXPECT_EQ(sim.count_events(agent, EventKind::link), 1);
        }
    }
}

// They come in another order than they were added, and from different sides.
TEST(LinkRules, AgentsGoInTheOrderThatTheyCame) {
    Playground sim(linked_floors());
    sim.world.set_link_rules(rope_link, {.seconds = 6});
    const auto agents = add_agents_at(sim, {{10, 1}, {10, 11}, {4, 6}, {8, 6}});
    const std::vector order{agents[3], agents[1], agents[2], agents[0]};
    double goal_y = 2;
    for (const AgentId agent : order) {
        ASSERT_EQ(sim.world.send(agent, {30, goal_y += 2}), 1);
        ASSERT_TRUE(
            play_until(sim, agent, agent == order[0] ? Activity::at_link : Activity::queued));
    }
    sim.run(30);
    std::vector<AgentId> crossed;
    for (const Event& event : sim.events) {
        EXPECT_NE(event.kind, EventKind::stuck);
        if (event.kind == EventKind::link) crossed.push_back(event.agent);
    }
    EXPECT_EQ(crossed, order);
}

TEST(LinkRules, OneWhoWaitsForTheGameIsNotPushedOff) {
    Playground sim(linked_floors());
    const AgentId first =
        sim.world.add_agent({.position = {8, 6}, .mass = 0.1, .waits_at_links = true}).value();
    sim.world.send(first, {30, 6});
    ASSERT_TRUE(play_until(sim, first, Activity::at_link));
    sim.run(0.5);
    const Vec3 place = sim[first].position;
    for (const double y : {3.0, 4.5, 6.0, 7.5, 9.0}) sim.add_walker({3, y}, {28, y});
    play_frames(sim, 6, [&](double) { ASSERT_THAT(sim[first].position, is_near(place, 0.01)); });
    EXPECT_EQ(sim[first].activity, Activity::at_link);
    EXPECT_EQ(std::ranges::count(sim.events, EventKind::link, &Event::kind), 1);
}

TEST(LinkRules, AFullLandingMakesRoom) {
    Playground sim(linked_floors());
    std::vector<AgentId> idlers;
    for (const double x : {20.95, 22.0, 23.05, 24.1}) {
        for (const double y : {3.9, 4.95, 6.0, 7.05, 8.1})
            idlers.push_back(sim.world.add_agent({{x, y}}).value());
    }
    const AgentId agent = sim.add_walker({6, 6}, {30, 6});
    play_frames(sim, 15, [&](double) {
        for (const AgentId idler : idlers)
            ASSERT_GT(distance(sim[idler].position, sim[agent].position), 0.95);
    });
    EXPECT_EQ(sim.count_events(agent, EventKind::link), 1);
    EXPECT_THAT(sim[agent].position, is_near({30, 6}, 0.1));
}

TEST(GroupOrders, KeepTheGroupsShapeThroughADoor) {
    Playground sim(two_rooms());
    const auto agents = add_agents_at(sim, {{2, 4}, {5, 4}, {2, 6}, {3, 10}});
    ASSERT_EQ(sim.world.send_group(agents, {16, 6}), 4);
    sim.run(12);
    expect_arrivals_at(sim, agents, {{15, 4}, {18, 4}, {15, 6}, {16, 10}});
}

TEST(GroupOrders, TakeUpAFormationThatFacesTheWayTheyCameOrAsGiven) {
    Playground sim(room(30, 20));
    const auto agents = add_agents_at(sim, {{4, 10}, {2, 8}, {2, 12}});
    const std::array<FormationPlace, 3> wedge{{{2, 0}, {-1, 2}, {-1, -3}}};
    ASSERT_EQ(sim.world.send_group(agents, {20, 10}, {.formation = wedge}), 3);
    sim.run(8);
    expect_arrivals_at(sim, agents, {{22, 10}, {19, 8}, {19, 13}});
    ASSERT_EQ(sim.world.send_group(agents, {10, 10}, {.formation = wedge, .facing = {0, 5}}), 3);
    sim.run(8);
    expect_arrivals_at(sim, agents, {{10, 12}, {12, 9}, {7, 9}});
}

TEST(GroupOrders, PullInAPlaceThatIsBehindAWall) {
    Playground sim(room(30, 20, {block({12, 12}, {28, 13})}));
    const auto agents = add_agents_at(sim, {{2, 9}, {2, 11}});
    const std::array<FormationPlace, 2> line{{{0, 0}, {0, -6}}};
    ASSERT_EQ(sim.world.send_group(agents, {20, 9}, {.formation = line, .facing = {1, 0}}), 2);
    sim.run(8);
    EXPECT_EQ(sim[agents[1]].activity, Activity::arrived);
    EXPECT_THAT(sim[agents[1]].position, is_near({20, 10.8}, 0.8));
}

TEST(GroupOrders, MayBePartial) {
    Playground sim(room(30, 10, {block({15, -1}, {17, 11})}));
    const auto agents = add_agents_at(sim, {{8, 3}, {8, 7}});
    EXPECT_EQ(sim.world.send_group(agents, {25, 5}).value_or(0), 0);
    ASSERT_EQ(sim.world.send_group(agents, {25, 5}, {.partial = true}), 2);
    sim.run(5);
    for (const AgentId agent : agents) {
        EXPECT_EQ(sim[agent].activity, Activity::arrived);
        EXPECT_NEAR(sim[agent].position.x, 14.5, 0.6);
    }
}

TEST(GroupOrders, PassOverThoseWhoCannotGoAndRefuseBadArguments) {
    Playground sim(room(20, 10));
    const AgentId walker = sim.world.add_agent({{2, 2}}).value();
    const std::array agents{removed_agent(sim, {2, 4}), walker,
                            sim.world.add_agent({.position = {2, 6}, .driven = true}).value(),
                            sim.world.add_agent({.position = {2, 8}, .fixed = true}).value()};
    const Vec3 bad{std::numeric_limits<double>::quiet_NaN(), 0};
    const std::array<FormationPlace, 4> places{{{0, 0}, {bad.x, 0}, {0, 2}, {0, 4}}};
    EXPECT_EQ(sim.world.send_group(agents, bad).error(), WorldError::bad_number);
    EXPECT_EQ(sim.world.send_group(agents, {90, 5}).error(), WorldError::off_mesh);
    EXPECT_EQ(sim.world.send_group(agents, {15, 5}, {.facing = bad}).error(),
              WorldError::bad_number);
    EXPECT_EQ(sim.world.send_group(agents, {15, 5}, {.formation = places}).error(),
              WorldError::bad_number);
    EXPECT_EQ(
        sim.world.send_group(agents, {15, 5}, {.formation = std::span(places).first(1)}).error(),
        WorldError::bad_number);
    EXPECT_EQ(sim[walker].activity, Activity::idle);
    EXPECT_EQ(sim.world.send_group({}, {15, 5}), 0);
    EXPECT_EQ(sim.world.send_group(agents, {15, 5}), 1);
    sim.run(6);
    EXPECT_THAT(sim[walker].position, is_near({15, 5}, 0.1));
}

} // namespace
} // namespace taut::test
