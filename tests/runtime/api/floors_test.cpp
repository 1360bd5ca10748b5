// Tests the runtime on 3D levels whose floors lie over each other. Queries, obstacles and agents
// must each keep to their own floor. The judge is the known geometry of the sample yard and of a
// spiral ramp, and for one obstacle a fresh bake that includes it.

#include "taut/world.hpp"
#include "tests/support/models.hpp"
#include "tests/support/playground.hpp"

namespace taut::test {
namespace {

using testing::ElementsAre;

// A point on the sample yard's bridge, and the point on the ground straight under it.
constexpr Vec3 on_bridge{10, 3, 4.25};
constexpr Vec3 under_bridge{10, 0, 4.25};

Map yard() { return bake::bake(sample_model(), settings_for(0.5)).map; }

double max_height_of(std::span<const Vec3> points) {
    return std::ranges::max(points, {}, &Vec3::y).y;
}

// A point snaps to ground within half the agent's height, which is 1 here, so a height of 1.5 is on
// neither floor. `nearest_point` has no such limit.
TEST(Floors, PointsSnapToTheFloorNearestTheirHeight) {
    const Map map = yard();
    const Profile& profile = map.profile();
    EXPECT_EQ(profile.height_at({10, 0.9, 4.25}), 0);
    EXPECT_EQ(profile.height_at({10, 2.1, 4.25}), 3);
    EXPECT_EQ(profile.height_at({10, 1.5, 4.25}), std::nullopt);
    EXPECT_EQ(profile.height_at({10, std::nan(""), 4.25}), std::nullopt);
    EXPECT_THAT(profile.nearest_point({10, 3, 5.8}).value(),
                is_near({10, 3, 5}, 0.02)); // The bridge's edge, and not the ground below.
    EXPECT_EQ(profile.nearest_point({10, 1.4, 4.25}), under_bridge);
    EXPECT_EQ(profile.nearest_point({10, 50, 4.25}), on_bridge);
    EXPECT_GT(path_on(map, {under_bridge, on_bridge}).length, 30);
    EXPECT_EQ(path_on(map, {on_bridge, {12, 3, 4.25}}).length, 2);
}

TEST(Floors, RaysAndMovesFollowTheirOwnFloor) {
    const Map map = yard();
    EXPECT_FALSE(map.profile().raycast(on_bridge, {18, 0, 4.25})->blocked);
    const Ray ray = map.profile().raycast(under_bridge, {18, 3, 4.25}).value();
    EXPECT_THAT(ray.end, is_near({13, 0, 4.25}, 0.02)); // The bridge's pier stops the ray.
    EXPECT_THAT(ray.normal, is_near({-1, 0, 0}, 0.02));
    const Vec3 up_the_ramp = map.profile().move({2.5, 0, 19}, {2.5, 0, 11}).value();
    EXPECT_THAT(up_the_ramp, is_near({2.5, up_the_ramp.y, 11}, 0.01));
    EXPECT_NEAR(up_the_ramp.y, 2, map.profile().climb() / 4);
}

TEST(Floors, APartialPathEndsNearestInSpace) {
    const Map map = baked(ModelMaker().ramp({}, {10, 0, 10}).ramp({0, 4, 0}, {10, 4, 10})).map;
    const Query query{{1, 0, 1}, {6, 4, 6}, true};
    std::array<Vec3, 8> buffer;
    EXPECT_THAT(path_on(map, query).corners.back(), is_near({6, 0, 6}));
    EXPECT_THAT(World(map).find_path(query, buffer).corners.back(), is_near({6, 0, 6}));
}

TEST(Floors, APathWindsUpASpiralAndFollowsItsSlope) {
    const Map map = baked(spiral(3)).map;
    ASSERT_EQ(map.profile().counts().islands, 1);
    const FoundPath path = path_on(map, {on_spiral(0.25), on_spiral(2.25)});
    // The path makes two turns along the padded inner edge, which is 2.5 from the axis. It needs
    // about 1 more to get there from the centre line and back.
    EXPECT_NEAR(path.length, 2 * 2 * std::numbers::pi * 2.5 + 1, 0.5);
    EXPECT_TRUE(std::ranges::is_sorted(path.corners, {}, &Vec3::y));
    for (int i = 4; i < 44; ++i)
        EXPECT_NEAR(map.profile().height_at(on_spiral(i / 16.0) + Vec3{0, 0.7}).value(),
                    3 * i / 16.0, 0.01);
}

TEST(Floors, AFenceBlocksARampThatItsEndsOverhang) {
    const Map map = baked(ModelMaker()
                              .ramp({-3, 0, -5}, {13, 0, 5})
                              .ramp({0, 0, -1}, {8, 4, 1})
                              .ramp({8, 4, -1}, {12, 4, 1}))
                        .map;
    for (const double height : {1.0, 1.5, 2.0, 3.0}) {
        World world(map);
        const std::array fence{Vec3{2 * height, height, -2}, Vec3{2 * height, height, 2}};
        ASSERT_TRUE(world.add_obstacle({{fence}}));
        std::array<Vec3, 32> corners;
        EXPECT_EQ(world.find_path({{-2, 0, 0}, {10, 4, 0}}, corners).status, Status::unreachable)
            << height;
    }
}

// The wall stands on the ground, and its outline covers a ramp all the way up to a landing. It must
// stop paths both up and down the ramp, and must leave alone a bridge that passes higher up.
TEST(Floors, AnObstacleBlocksARampThatClimbsOutOfItsFloor) {
    const Map map = baked(ModelMaker()
                              .ramp({-30, 0, -20}, {0, 0, 20})
                              .ramp({0, 0, -1}, {12, 6, 1})
                              .ramp({12, 6, -1}, {20, 6, 1})
                              .ramp({-25, 9, 3}, {20, 9, 5}))
                        .map;
    World world(map);
    const std::array slab{Vec3{-20, 0, -15}, Vec3{10, 0, -15}, Vec3{10, 0, 15}, Vec3{-20, 0, 15}};
    ASSERT_TRUE(world.add_obstacle({{slab}}));
    std::array<Vec3, 32> corners;
    EXPECT_EQ(world.find_path({{-25, 0, 0}, {15, 6, 0}}, corners).status, Status::unreachable);
    EXPECT_EQ(world.find_path({{15, 6, 0}, {-25, 0, 0}}, corners).status, Status::unreachable);
    EXPECT_EQ(world.find_path({{-24, 9, 4}, {19, 9, 4}}, corners).length, 43);
}

TEST(Floors, FollowingTheGroundKeepsEveryLegNearIt) {
    const Map map = yard();
    const Profile& profile = map.profile();
    std::vector<Vec3> buffer(400);
    for (std::uint64_t seed = 0; seed < 200; seed += 2) {
        const FoundPath path =
            path_on(map, {profile.random_point(seed), profile.random_point(seed + 1)});
        if (path.status != Status::found) continue;
        const auto points = profile.follow_ground(path.corners, buffer).value().points;
        ASSERT_TRUE(
            std::ranges::is_permutation(std::array{points.front(), points.back()},
                                        std::array{path.corners.front(), path.corners.back()}));
        for (std::size_t leg = 1; leg < points.size(); ++leg) {
            for (const double fraction : {0.1, 0.5, 0.9}) {
                const Vec3 point = points[leg - 1] + (points[leg] - points[leg - 1]) * fraction;
                // A step becomes a short slope, so the point need only have a height that the
                // ground has within a quarter of a radius along the leg.
                const Vec3 aside = (points[leg] - points[leg - 1]) *
                                   (profile.radius() / 4 / distance(points[leg], points[leg - 1]));
                const auto [low, high] = std::minmax({profile.height_at(point - aside).value(),
                                                      profile.height_at(point + aside).value()});
                ASSERT_NEAR(point.y, std::clamp(point.y, low, high), profile.climb() / 8 + 0.01)
                    << point;
            }
        }
    }
    const std::array up_the_ramp{Vec3{2.5, 0, 19}, Vec3{2.5, 3, 2}};
    EXPECT_EQ(profile.follow_ground(up_the_ramp, {})->count, 4);
    EXPECT_EQ(profile.follow_ground(std::array{under_bridge, Vec3{18, 0, 4.25}}, buffer),
              std::nullopt);
}

TEST(Floors, AnObstacleBlocksOnlyItsOwnFloor) {
    const Map map = yard();
    World world(map);
    std::array<Vec3, 64> buffer;
    const Query across{{7, 3, 4.25}, {12, 3, 4.25}};
    const Query under{{7, 0, 4.25}, {12, 0, 4.25}};
    const ObstacleId crate = world.add_obstacle({{{&under_bridge, 1}, 1}}).value();
    EXPECT_EQ(world.find_path(across, buffer).length, 5);
    EXPECT_GT(world.find_path(under, buffer).length, 5.5);
    EXPECT_EQ(max_height_of(world.find_path(under, buffer).corners), 0);

    ASSERT_EQ(world.move_obstacle(crate, {{&on_bridge, 1}, 1}), WorldError::no_error);
    EXPECT_EQ(world.find_path(under, buffer).length, 5);
    EXPECT_GT(world.find_path(across, buffer).length,
              50); // It goes down the ramp and up the stairs.
}

// Only the query that starts at 1.3 turns meets the pole. Those from 0.3 and 2.3 pass under and
// over it.
TEST(Floors, AnObstacleOnASpiralGivesTheLengthsOfAFreshBake) {
    ModelMaker built = spiral(3);
    const Map without_pole = baked(built).map;
    World world(without_pole);
    const Vec3 pole = on_spiral(1.5) + Vec3{0.8};
    ASSERT_TRUE(world.add_obstacle({{{&pole, 1}, 0.01}}));
    const Map rebaked =
        baked(built.box(pole - Vec3{0.005, 0.2, 0.005}, pole + Vec3{0.005, 1, 0.005})).map;
    std::array<Vec3, 128> buffer;
    for (const double start : {0.3, 1.3, 1.7, 2.3}) {
        const Query query{on_spiral(start), on_spiral(start + 0.4)};
        EXPECT_NEAR(world.find_path(query, buffer).length, path_on(rebaked, query).length, 0.05)
            << start;
        EXPECT_EQ(world.find_path(query, buffer).length > path_on(without_pole, query).length,
                  start == 1.3);
    }
}

TEST(Floors, AgentsPassOverEachOther) {
    Playground sim(yard());
    const AgentId high = sim.add_walker({7, 3, 4.25}, {12, 3, 4.25});
    const AgentId low = sim.add_walker({12, 0, 4.25}, {7, 0, 4.25});
    for (int step = 0; step < 180; ++step) {
        sim.run(1.0 / 60);
        ASSERT_NEAR(sim[high].position.z, 4.25, 1e-5);
        ASSERT_NEAR(sim[low].position.z, 4.25, 1e-5);
    }
    EXPECT_THAT(sim[high].position, is_near({12, 3, 4.25}, 0.06));
    EXPECT_THAT(sim[low].position, is_near({7, 0, 4.25}, 0.06));
}

TEST(Floors, AgentsAreFoundOnTheirOwnFloor) {
    Playground sim(yard());
    const AgentId high = sim.world.add_agent({on_bridge}).value();
    const AgentId low = sim.world.add_agent({under_bridge}).value();
    std::array<AgentId, 2> buffer;
    EXPECT_EQ(sim.world.agent_at(on_bridge), high);
    EXPECT_EQ(sim.world.agent_at(under_bridge), low);
    EXPECT_THAT(sim.world.nearest_agents({11, 0.5, 4}, buffer), ElementsAre(low, high));
    EXPECT_THAT(sim.world.find_agents(Shape{{&on_bridge, 1}, 3}, buffer)->agents,
                ElementsAre(high));
}

// Each goal is two turns straight above or below its start, so an agent that ignored heights would
// arrive at once.
TEST(Floors, ACrowdPassesOnASpiralAndArrivesStraightOverhead) {
    Playground sim(baked(spiral(3), 0.3).map);
    std::vector<std::pair<AgentId, Vec3>> walkers;
    for (int i = 1; i <= 6; ++i) {
        const Vec3 bottom = on_spiral(i / 12.0);
        const Vec3 top = on_spiral(2 + i / 12.0);
        walkers.emplace_back(sim.add_walker(bottom, top), top);
        walkers.emplace_back(sim.add_walker(top, bottom), bottom);
    }
    for (int step = 0; step < 1200; ++step) {
        sim.run(1.0 / 30, 30);
        for (const auto& [one, goal] : walkers) {
            for (const auto& [other, other_goal] : walkers)
                ASSERT_TRUE(one == other ||
                            distance(sim[one].position, sim[other].position) > 0.58);
        }
    }
    for (const auto& [agent, goal] : walkers) {
        EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
        EXPECT_THAT(sim[agent].position, is_near(goal, 0.3));
    }
}

TEST(Floors, AgentsVaultAndPushOnlyWhatIsOnTheirFloor) {
    Playground sim(yard());
    const std::array fence{Vec3{10, 3, 2}, Vec3{10, 3, 7}};
    const Vec3 barrel{8.5, 0, 4.25};
    ASSERT_TRUE(sim.world.add_obstacle({{fence}, Pass::vault}));
    const ObstacleId barrel_id = sim.world.add_obstacle({{{&barrel, 1}, 0.3}, Pass::push}).value();
    const AgentId high = sim.add_walker({7, 3, 4.25}, {12, 3, 4.25});
    sim.run(3);
    EXPECT_THAT(sim.events_of(high, EventKind::vault).at(0).landing,
                is_near({10.5, 3, 4.25}, 0.01));
    EXPECT_EQ(sim.world.shift_of(barrel_id), Vec3{});
    const AgentId low = sim.add_walker({7, 0, 4.25}, {12, 0, 4.25});
    sim.run(8);
    EXPECT_EQ(sim.count_events(low, EventKind::vault), 0);
    EXPECT_EQ(sim[low].activity, Activity::arrived);
    EXPECT_GT(length(sim.world.shift_of(barrel_id).value()), 0.3);
}

} // namespace
} // namespace taut::test
