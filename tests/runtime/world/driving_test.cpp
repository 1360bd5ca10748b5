// Tests the calls by which a game moves agents itself, changes them as they walk, and reads them
// back. The judge is what the public headers promise. Every agent has a radius of 0.5, a top speed
// of 3.5 and an acceleration of 8, unless the test says otherwise.

#include "tests/support/frames.hpp"
#include "tests/support/models.hpp"

#include <limits>
#include <numbers>

namespace taut::test {
namespace {

AgentId add_driven_agent(Playground& sim, Vec3 position) {
    return sim.world.add_agent({.position = position, .driven = true}).value();
}

TEST(DrivenAgents, MoveAtTheirVelocityUntilTheNextCall) {
    Playground sim(room(20, 10));
    const AgentId player = sim.world.add_agent({{2, 5}}).value();
    ASSERT_EQ(sim.world.drive(player, {2, 1}), WorldError::no_error);
    sim.run(2);
    EXPECT_EQ(sim[player].activity, Activity::driven);
    EXPECT_THAT(sim[player].position, is_near({6, 7}, 1e-3));
    EXPECT_THAT(sim[player].velocity, is_near({2, 1}, 1e-3));
    ASSERT_EQ(sim.world.set_position(player, {9, 3}), WorldError::no_error);
    sim.run(1);
    EXPECT_THAT(sim[player].position, is_near({9, 3}));
}

TEST(DrivenAgents, SlideAlongWallsAndObstacles) {
    Playground sim(room(30, 10));
    ASSERT_TRUE(sim.world.add_obstacle({{box({1, 1}, {25, 2})}}));
    const AgentId by_wall = add_driven_agent(sim, {2, 9});
    const AgentId by_obstacle = add_driven_agent(sim, {2, 3});
    sim.world.drive(by_wall, {2, 2});
    sim.world.drive(by_obstacle, {2, -2});
    sim.run(3);
    EXPECT_THAT(sim[by_wall].position, is_near({8, 9.5}, 0.1));
    EXPECT_THAT(sim[by_obstacle].position, is_near({8, 2.5}, 0.1));
}

TEST(DrivenAgents, ShoveOthersAsideAndKeepTheirCourse) {
    Playground sim(room(20, 10));
    const AgentId player = add_driven_agent(sim, {2, 5});
    const AgentId idler = sim.world.add_agent({.position = {6, 5.1}, .mass = 100}).value();
    sim.world.drive(player, {2, 0});
    play_frames(sim, 5, [&](double time) {
        ASSERT_THAT(sim[player].position, is_near({2 + 2 * time, 5}, 1e-3));
        ASSERT_GT(distance(sim[player].position, sim[idler].position), 0.9);
    });
}

TEST(DrivenAgents, StopAtAnAgentThatHasNowhereToGo) {
    Playground sim(room(10, 1.2));
    const AgentId cornered = sim.world.add_agent({{7, 0.6}}).value();
    const AgentId player = sim.world.add_agent({.position = {3, 0.6}, .driven = true}).value();
    sim.world.drive(player, {4, 0});
    play_frames(sim, 4, [&](double) {
        ASSERT_GT(sim[cornered].position.x - sim[player].position.x, 0.75);
    });
    EXPECT_GT(sim[cornered].position.x, 9.3);
}

TEST(DrivenAgents, AreAvoidedAndNeverPushed) {
    Playground sim(room(24, 10));
    const AgentId player = add_driven_agent(sim, {12, 5});
    const Vec3 place = sim[player].position;
    std::vector<AgentId> walkers;
    for (const double y : {3.8, 5.0, 6.2}) walkers.push_back(sim.add_walker({2, y}, {22, y}));
    play_frames(sim, 10, [&](double) {
        ASSERT_EQ(sim[player].position, place);
        for (const AgentId walker : walkers) ASSERT_GT(distance(sim[walker].position, place), 0.97);
    });
    for (const AgentId walker : walkers) EXPECT_EQ(sim[walker].activity, Activity::arrived);
}

TEST(DrivenAgents, MayBeInTheAirWhereOthersPassBeneath) {
    Playground sim(baked(ModelMaker().ramp({0, 0, 0}, {20, 0, 10})).map);
    const AgentId player = add_driven_agent(sim, {10, 0, 5});
    ASSERT_EQ(sim.world.set_position(player, {10, 6, 5}), WorldError::no_error);
    const AgentId walker = sim.add_walker({2, 0, 5}, {18, 0, 5});
    play_frames(sim, 6, [&](double) { ASSERT_NEAR(sim[walker].position.z, 5, 1e-3); });
    EXPECT_EQ(sim[walker].activity, Activity::arrived);
    EXPECT_THAT(sim[player].position, is_near({10, 6, 5}));

    ASSERT_EQ(sim.world.set_position(player, {10, 0.8, 5}), WorldError::no_error);
    ASSERT_EQ(sim.world.change(player, {.driven = false}), 1);
    EXPECT_EQ(sim[player].activity, Activity::idle);
    EXPECT_THAT(sim[player].position, is_near({10, 0, 5}, 0.01));
}

TEST(DrivenAgents, MayLeaveTheMeshAndTakeNoGoals) {
    Playground sim(room(20, 10));
    const AgentId player = sim.add_walker({2, 5}, {18, 5});
    ASSERT_EQ(sim.world.change(player, {.driven = true}), 1);
    ASSERT_EQ(sim.world.set_position(player, {-4, 5}, Vec3{1, 0}), WorldError::no_error);
    sim.run(1);
    EXPECT_THAT(sim[player].position, is_near({-4, 5}));
    EXPECT_EQ(sim.world.path_of(player).value().goal, std::nullopt);
    EXPECT_EQ(sim.world.send(player, {5, 5}).error(), WorldError::unreachable);
    EXPECT_EQ(sim.world.send(Everyone{}, {5, 5}), 0);
}

TEST(SetPosition, ChangesNothingWhenItIsWhereTheAgentAlreadyIs) {
    Playground plain(two_rooms());
    Playground handed(two_rooms());
    const AgentId twin = plain.add_walker({2, 7}, {18, 6});
    const AgentId agent = handed.add_walker({2, 7}, {18, 6});
    play_frames(handed, 8, [&](double) {
        ASSERT_THAT(handed[agent].position, is_near(plain[twin].position, 1e-3));
        ASSERT_EQ(handed.world.set_position(agent, handed[agent].position), WorldError::no_error);
        plain.run(one_frame);
    });
    ASSERT_EQ(handed.events.size(), 1);
    EXPECT_EQ(handed.events[0].kind, EventKind::arrived);
}

TEST(SetPosition, LetsAGameMoveTheBodyByItsDesiredVelocity) {
    Playground sim(two_rooms());
    const AgentId agent = sim.add_walker({2, 7}, {18, 6});
    Vec3 body{2, 7};
    play_frames(sim, 8, [&](double) {
        const Vec3 velocity = sim[agent].desired_velocity;
        ASSERT_LE(length(velocity), 3.501);
        body = body + velocity * one_frame;
        ASSERT_EQ(sim.world.set_position(agent, body, velocity), WorldError::no_error);
    });
    EXPECT_THAT(body, is_near({18, 6}, 0.25));
    EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
    EXPECT_EQ(sim.count_events(agent, EventKind::replanned), 0);
}

TEST(SetPosition, SnapsAWalkerToTheGroundAndKeepsItsVelocity) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.add_walker({2, 1}, {18, 1});
    sim.run(1);
    ASSERT_EQ(sim.world.set_position(agent, {5, 0.2}), WorldError::no_error);
    EXPECT_THAT(sim[agent].position, is_near({5, 0.5}, 1e-3));
    EXPECT_THAT(sim[agent].velocity, is_near({3.5, 0}, 0.01));
    sim.run(5);
    EXPECT_THAT(sim[agent].position, is_near({18, 1}, 0.1));
}

// Sends an agent that waits at links over the rope, and plays until it is about to cross.
AgentId climber_at_rope(Playground& sim) {
    const AgentId agent = sim.world.add_agent({.position = {6, 6}, .waits_at_links = true}).value();
    sim.world.send(agent, {28, 6});
    EXPECT_TRUE(play_until(sim, agent, Activity::at_link));
    return agent;
}

TEST(SetPosition, CarriesAnAgentAlongALink) {
    Playground sim(linked_floors());
    const AgentId agent = climber_at_rope(sim);
    ASSERT_EQ(sim.world.set_position(agent, {16, 7}), WorldError::no_error);
    sim.run(1);
    EXPECT_EQ(sim[agent].activity, Activity::at_link);
    EXPECT_THAT(sim[agent].position, is_near({16, 7}));
    ASSERT_EQ(sim.world.set_position(agent, {22, 6}), WorldError::no_error);
    EXPECT_TRUE(play_until(sim, agent, Activity::arrived));
    EXPECT_EQ(sim.count_events(agent, EventKind::link), 1);
}

TEST(SetPosition, EndsACrossingThatIsLeftAnywhereOnTheFarGround) {
    for (const Vec3 end : {Vec3{22.4, 6}, Vec3{21, 8}, Vec3{25, 3}}) {
        Playground sim(linked_floors());
        const AgentId agent = climber_at_rope(sim);
        sim.world.set_position(agent, end);
        EXPECT_TRUE(play_until(sim, agent, Activity::arrived)) << end;
    }
}

TEST(SetPosition, ReportsAnAgentThatIsForgottenInMidCrossing) {
    Playground sim(linked_floors());
    const AgentId agent = climber_at_rope(sim);
    sim.world.set_position(agent, {16, 6});
    sim.run(7);
    EXPECT_EQ(sim[agent].activity, Activity::at_link);
    EXPECT_EQ(sim.count_events(agent, EventKind::stuck), 1);
}

TEST(SetPosition, ClearsTheLandingOfACrossingThatTheGamePlays) {
    Playground sim(linked_floors());
    const AgentId idler = sim.world.add_agent({{22, 6}}).value();
    const AgentId agent = climber_at_rope(sim);
    play_frames(sim, 2, [&](double time) { sim.world.set_position(agent, {12 + 4 * time, 6}); });
    EXPECT_GE(distance(sim[idler].position, {22, 6}), 1);
}

TEST(SetPosition, LetsTheGameHearOfAPushThroughTheDesiredVelocity) {
    Playground sim(room(10, 10));
    std::array bodies{Vec3{5, 5}, Vec3{5.3, 5}};
    const std::array agents{sim.world.add_agent({bodies[0]}).value(),
                            sim.world.add_agent({bodies[1]}).value()};
    play_frames(sim, 3, [&](double) {
        for (std::size_t i = 0; i < agents.size(); ++i) {
            const Vec3 velocity = sim[agents[i]].desired_velocity;
            bodies[i] = bodies[i] + velocity * one_frame;
            sim.world.set_position(agents[i], bodies[i], velocity);
        }
    });
    EXPECT_GT(distance(bodies[0], bodies[1]), 0.95);
}

TEST(SetPosition, AndDriveRefuseBadArgumentsAndChangeNothing) {
    const Vec3 bad{std::numeric_limits<double>::quiet_NaN(), 0};
    Playground sim(room(20, 10));
    const AgentId gone = removed_agent(sim, {9, 9});
    const AgentId agent = sim.world.add_agent({{2, 5}}).value();
    EXPECT_EQ(sim.world.set_position(gone, {5, 5}), WorldError::stale_handle);
    EXPECT_EQ(sim.world.set_position(agent, bad), WorldError::bad_number);
    EXPECT_EQ(sim.world.set_position(agent, {5, 5}, bad), WorldError::bad_number);
    EXPECT_EQ(sim.world.set_position(agent, {90, 5}), WorldError::off_mesh);
    EXPECT_EQ(sim.world.drive(gone, {1, 0}), WorldError::stale_handle);
    EXPECT_EQ(sim.world.drive(agent, bad), WorldError::bad_number);
    sim.run(0.1);
    EXPECT_EQ(sim[agent].activity, Activity::idle);
    EXPECT_THAT(sim[agent].position, is_near({2, 5}));
}

TEST(ChangingAgents, SetsSpeedAndAccelerationInMidWalk) {
    Playground sim(room(60, 10));
    const AgentId agent = sim.add_walker({2, 5}, {58, 5});
    sim.run(1);
    ASSERT_EQ(sim.world.change(agent, {.speed = 1}), 1);
    sim.run(1);
    EXPECT_NEAR(length(sim[agent].velocity), 1, 0.01);
    ASSERT_EQ(sim.world.change(agent, {.speed = 6, .acceleration = 2}), 1);
    sim.run(1);
    EXPECT_NEAR(length(sim[agent].velocity), 3, 0.1);
    EXPECT_NEAR(length(sim[agent].desired_velocity), 6, 0.01);
    sim.run(2);
    EXPECT_NEAR(length(sim[agent].velocity), 6, 0.01);
    EXPECT_THAT(sim.events, testing::IsEmpty());
}

TEST(ChangingAgents, MovesTheLighterOfTwoWhenOneGrows) {
    Playground sim(room(20, 10));
    const AgentId giant = sim.world.add_agent({{10, 5}}).value();
    const AgentId other = sim.world.add_agent({{11.2, 5}}).value();
    ASSERT_EQ(sim.world.change(giant, {.radius = 1.5, .mass = 1000}), 1);
    sim.run(2);
    EXPECT_EQ(sim[giant].radius, 1.5);
    EXPECT_GT(distance(sim[giant].position, sim[other].position), 1.95);
    EXPECT_LT(distance(sim[giant].position, {10, 5}), distance(sim[other].position, {11.2, 5}));
}

TEST(ChangingAgents, GivesTheRightOfWayToTheHigherPriority) {
    for (const std::size_t first : {0U, 1U}) {
        Playground sim(room(24, 10));
        const std::array agents{sim.add_walker({2, 5}, {22, 5}), sim.add_walker({22, 5}, {2, 5})};
        sim.run(0.5);
        ASSERT_EQ(sim.world.change(agents[first], {.priority = 1}), 1);
        std::array<double, 2> swerves{};
        play_frames(sim, 8, [&](double) {
            for (std::size_t i = 0; i < agents.size(); ++i)
                swerves[i] = std::max(swerves[i], std::abs(sim[agents[i]].position.y - 5));
        });
        EXPECT_LT(swerves[first], swerves[1 - first] / 2);
        for (const AgentId agent : agents) EXPECT_EQ(sim[agent].activity, Activity::arrived);
    }
}

TEST(ChangingAgents, LeavesAFixedAgentsRadius) {
    Playground sim(room(20, 10));
    const AgentId post =
        sim.world.add_agent({.position = {5, 5}, .radius = 1, .fixed = true}).value();
    ASSERT_EQ(sim.world.change(post, {.radius = 2, .mass = 3}), 1);
    EXPECT_EQ(sim[post].radius, 1);
}

TEST(ChangingAgents, RefusesBadNumbersAndChangesNothing) {
    Playground sim(room(20, 10));
    const AgentId agent = sim.world.add_agent({{2, 5}}).value();
    for (const AgentChanges& changes : {
             AgentChanges{.speed = 0, .radius = 2},
             {.acceleration = -1, .radius = 2},
             {.radius = -1},
             {.radius = 2, .mass = std::numeric_limits<double>::infinity()},
             {.radius = 2, .turn_rate = std::numeric_limits<double>::quiet_NaN()},
         }) {
        EXPECT_EQ(sim.world.change(agent, changes).error(), WorldError::bad_number);
        EXPECT_EQ(sim[agent].radius, 0.5);
    }
    EXPECT_EQ(sim.world.change(removed_agent(sim, {9, 9}), {.speed = 1}).error(),
              WorldError::stale_handle);
    EXPECT_EQ(sim.world.add_agent({.position = {5, 5}, .turn_rate = 0}).error(),
              WorldError::bad_number);
}

TEST(Facing, StartsAsGivenAndTurnsAtTheTurnRate) {
    Playground sim(room(20, 10));
    EXPECT_THAT(sim[sim.world.add_agent({{2, 2}}).value()].facing, is_near({1, 0}));
    const AgentId agent =
        sim.world.add_agent({.position = {5, 5}, .facing = {0, 3, 7}, .turn_rate = 1}).value();
    EXPECT_THAT(sim[agent].facing, is_near({0, 1}));
    ASSERT_EQ(sim.world.face(agent, {2, 0}), 1);
    sim.run(0.5);
    EXPECT_THAT(sim[agent].facing, is_near({std::sin(0.5), std::cos(0.5)}, 0.01));
    ASSERT_EQ(sim.world.change(agent, {.turn_rate = std::numbers::pi}), 1);
    sim.run(0.5);
    EXPECT_THAT(sim[agent].facing, is_near({1, 0}));
}

TEST(Facing, KeepsToADirectionUntilItIsReleased) {
    Playground sim(room(10, 30));
    const AgentId agent = sim.add_walker({5, 2}, {5, 28});
    sim.run(1);
    EXPECT_THAT(sim[agent].facing, is_near({0, 1}, 0.01));
    ASSERT_EQ(sim.world.face(agent, {-1, 0}), 1);
    sim.run(1);
    EXPECT_THAT(sim[agent].facing, is_near({-1, 0}));
    EXPECT_THAT(sim[agent].velocity, is_near({0, 3.5}, 0.01));
    ASSERT_EQ(sim.world.face(agent, {}), 1);
    sim.run(1);
    EXPECT_THAT(sim[agent].facing, is_near({0, 1}, 0.01));
    EXPECT_EQ(sim.world.face(agent, {std::numeric_limits<double>::infinity(), 0}).error(),
              WorldError::bad_number);
    EXPECT_EQ(sim.world.face(AgentId{}, {1, 0}).error(), WorldError::stale_handle);
}

TEST(ReadingBack, APathHasTheGoalTheCornersAndTheDistanceLeft) {
    Playground sim(room(20, 10, {block({9, -1}, {11, 7})}));
    const AgentId agent = sim.add_walker({2, 2}, {18, 2});
    std::array<Vec3, 48> buffer;
    EXPECT_THAT(sim.world.path_of(agent, buffer).value().corners, testing::IsEmpty());
    sim.run(0.5);
    const FoundPath shortest = path_on(sim.map, {sim[agent].position, {18, 2}});
    const AgentPath path = sim.world.path_of(agent, buffer).value();
    EXPECT_THAT(path.goal.value(), is_near({18, 2}));
    EXPECT_EQ(path.corners.data(), buffer.data());
    ASSERT_GE(path.corners.size(), 3);
    EXPECT_THAT(path.corners.front(), is_near({9, 7}, 0.8));
    EXPECT_THAT(path.corners.back(), is_near({18, 2}));
    EXPECT_NEAR(path.distance_left, shortest.length, 0.2);
    EXPECT_FALSE(path.leader || path.next_link || path.is_partial);

    const AgentPath cut_short = sim.world.path_of(agent, std::span(buffer).first(1)).value();
    EXPECT_EQ(cut_short.corners.size(), 1);
    EXPECT_EQ(cut_short.distance_left, path.distance_left);
    sim.world.stop(agent);
    EXPECT_EQ(sim.world.path_of(agent).value().goal, std::nullopt);
    EXPECT_FALSE(sim.world.path_of(removed_agent(sim, {2, 8})));
}

TEST(ReadingBack, APathsCornersEndAtItsNextLink) {
    Playground sim(linked_floors());
    const AgentId agent = sim.add_walker({2, 6}, {30, 6});
    sim.run(0.5);
    std::array<Vec3, 48> buffer;
    const AgentPath path = sim.world.path_of(agent, buffer).value();
    EXPECT_EQ(path.next_link, rope_link);
    EXPECT_THAT(path.corners, testing::ElementsAre(is_near({10, 6})));
    EXPECT_NEAR(path.distance_left, 30 - sim[agent].position.x, 0.01);
    sim.run(3.5);
    EXPECT_EQ(sim.world.path_of(agent).value().next_link, std::nullopt);
}

TEST(ReadingBack, StatesHoldsEveryAgentInASteadyOrder) {
    Playground sim(room(20, 10));
    const AgentId first = sim.add_walker({2, 2}, {18, 2});
    const AgentId gone = sim.add_walker({10, 5}, {18, 5});
    const AgentId last = sim.add_walker({18, 8}, {2, 8});
    sim.world.remove(gone);
    std::array<AgentState, 5> buffer;
    const auto read_ids = [&] {
        std::vector<AgentId> ids;
        for (const AgentState& state : sim.world.states(buffer)) {
            EXPECT_EQ(state.position, sim[state.id].position);
            EXPECT_EQ(state.velocity, sim[state.id].velocity);
            EXPECT_EQ(state.activity, sim[state.id].activity);
            ids.push_back(state.id);
        }
        return ids;
    };
    const std::vector<AgentId> before = read_ids();
    EXPECT_THAT(before, testing::UnorderedElementsAre(first, last));
    sim.run(4);
    EXPECT_EQ(read_ids(), before);
    EXPECT_EQ(sim.world.states(std::span(buffer).first(1)).size(), 1);
    EXPECT_TRUE(sim.world.states({}).empty());
}

TEST(ReadingBack, AnObstacleHasItsShapeAndOptions) {
    Playground sim(room(20, 10));
    const ObstacleId fence =
        sim.world.add_obstacle({{box({4, 4}, {6, 5}), 0.25}, Pass::vault, 7}).value();
    std::array<Vec3, 8> points;
    const ObstacleState state = sim.world.obstacle_of(fence, points).value();
    EXPECT_THAT(state.shape.points,
                testing::UnorderedElementsAre(is_near({4, 4}, 1e-3), is_near({6, 4}, 1e-3),
                                              is_near({6, 5}, 1e-3), is_near({4, 5}, 1e-3)));
    EXPECT_NEAR(state.shape.radius, 0.25, 1e-3);
    EXPECT_EQ(state.pass, Pass::vault);
    EXPECT_NEAR(state.vault_cost, 7, 1e-3);
    const ObstacleState cut_short =
        sim.world.obstacle_of(fence, std::span(points).first(2)).value();
    EXPECT_EQ(cut_short.shape.points.size(), 2);
    EXPECT_EQ(cut_short.point_count, 4);

    ASSERT_TRUE(sim.world.add_agent({.position = {15, 5}, .fixed = true}));
    std::array<ObstacleId, 4> ids;
    EXPECT_EQ(sim.world.obstacle_count(), 2);
    EXPECT_THAT(sim.world.obstacles(ids),
                testing::AllOf(testing::SizeIs(2), testing::Contains(fence)));
    EXPECT_EQ(sim.world.obstacles(std::span(ids).first(1)).size(), 1);
    sim.world.remove_obstacle(fence);
    EXPECT_FALSE(sim.world.obstacle_of(fence));
    EXPECT_EQ(sim.world.obstacle_count(), 1);
}

TEST(ReadingBack, AnObstaclesPointsFollowItsPushes) {
    Playground sim(room(20, 10));
    const std::array centre{Vec3{8, 5.1}};
    const ObstacleId barrel =
        sim.world.add_obstacle({.shape = {centre, 0.4}, .pass = Pass::push, .mass = 0.3}).value();
    sim.add_walker({5, 5}, {15, 5});
    sim.run(4);
    const Vec3 shift = sim.world.shift_of(barrel).value();
    ASSERT_GT(length(shift), 0.1);
    std::array<Vec3, 1> points;
    const ObstacleState state = sim.world.obstacle_of(barrel, points).value();
    EXPECT_THAT(state.shape.points, testing::ElementsAre(is_near(centre[0] + shift, 1e-3)));
    EXPECT_NEAR(state.mass, 0.3, 1e-6);
    EXPECT_FALSE(state.is_jammed);
}

TEST(ReadingBack, ActivitiesHaveNames) {
    EXPECT_STREQ(name(Activity::queued), "queued");
    EXPECT_STREQ(name(Activity::holding), "holding");
    EXPECT_STREQ(name(Activity::driven), "driven");
}

} // namespace
} // namespace taut::test
