// Tests agents on maps with doors, terrain, links and several profiles. Each test simulates a small
// scene, and the judge is the behaviour that the manual promises, read from the agents' events,
// activities and positions. Two agents may overlap by at most 2% of their width.

#include "bake/settings/read_settings.hpp"
#include "tests/support/marks.hpp"
#include "tools/scene/run_scene.hpp"

namespace taut::test {
namespace {

TEST(AmongDoors, AnAgentReplansWaitsAndWalksOnAsDoorsCloseAndOpen) {
    Playground sim(two_rooms());
    const AgentId agent = sim.add_walker({2, 3}, {18, 3});
    sim.run(1);
    ASSERT_EQ(sim.world.set_open(gate_on(sim.map, "lower"), false), WorldError::no_error);
    sim.run(1);
    EXPECT_EQ(sim.count_events(agent, EventKind::replanned), 1);
    sim.world.set_open(gate_on(sim.map, "upper"), false);
    sim.run(3);
    EXPECT_EQ(sim[agent].activity, Activity::blocked);
    EXPECT_LT(sim[agent].position.x, 9.76);
    EXPECT_EQ(sim.world.is_open(gate_on(sim.map, "upper")), false);
    sim.world.set_open(gate_on(sim.map, "upper"), true);
    sim.run(9);
    EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
}

TEST(AmongDoors, AClosedDoorPassesOnlyAgentsWithItsKey) {
    maps::Level level = two_rooms();
    for (maps::DoorMark& each : level.marks.doors) each.open = false;
    Playground sim(level);
    const std::array keys{gate_on(sim.map, "lower")};
    const AgentId key_holder = sim.world.add_agent({.position = {2, 3}, .keys = keys}).value();
    const AgentId other = sim.world.add_agent({{2, 6}}).value();
    ASSERT_EQ(sim.world.send(Everyone{}, {18, 3}), 2);
    sim.run(7);
    EXPECT_EQ(sim[key_holder].activity, Activity::arrived);
    EXPECT_EQ(sim[other].activity, Activity::blocked);
    ASSERT_EQ(sim.world.set_keys(other, keys), 1);
    sim.run(9);
    EXPECT_EQ(sim[other].activity, Activity::arrived);
}

// The door is at x = 10.25 and the radius is 0.5, so the agent is clear of it at x = 9.75.
TEST(AmongDoors, AnAgentWalksOutOfADoorThatClosesOnIt) {
    Playground sim(two_rooms());
    const AgentId agent = sim.world.add_agent({{10.1, 3}}).value();
    sim.world.set_open(gate_on(sim.map, "lower"), false);
    sim.run(2);
    EXPECT_LE(sim[agent].position.x, 9.7501);
}

// A room with a band of mud across it, which can be avoided by going round to the north.
maps::Level mud_patch() {
    maps::Level level = room(30, 20);
    level.marks.regions = {region("bog", "mud", {10, -1}, {20, 15})};
    return level;
}

// Sends `count` agents past the mud from alternate sides, with the given rate for mud. Expects them
// all to arrive, and returns the farthest that any of them went into the mud.
double max_depth_in_mud(int count, double rate) {
    Playground sim(mud_patch());
    const auto costs = costs_on(sim.map, {{"mud", rate}});
    std::vector<AgentId> agents;
    for (int i = 0; i < count; ++i) {
        const int row = i / 2;
        const Vec3 start{i % 2 == 0 ? 5.0 : 25.0, 2 + 1.5 * row};
        agents.push_back(sim.world.add_agent({.position = start, .costs = costs}).value());
        sim.world.send(agents.back(), {i % 2 == 0 ? 27.0 : 3.0, start.y});
    }
    double deepest = 0;
    for (int step = 0; step < 40 * 30; ++step) {
        sim.world.step(1.0 / 30);
        for (const AgentId agent : agents) {
            const auto [x, y, z] = sim[agent].position;
            deepest = std::max(deepest, std::min({x - 10, 20 - x, 15 - y}));
        }
    }
    for (const AgentId agent : agents) EXPECT_EQ(sim[agent].activity, Activity::arrived);
    return deepest;
}

// Agents in a crowd may stray a little way into costly mud, but never into impassable mud.
TEST(OnTerrain, SteeringRespectsTheSameCostsAsPlanning) {
    EXPECT_GT(max_depth_in_mud(1, 1.1), 4);
    EXPECT_LT(max_depth_in_mud(1, 10), 0.1);
    EXPECT_LT(max_depth_in_mud(16, 10), 1.5);
    EXPECT_LT(max_depth_in_mud(16, impassable), 1e-5);
}

TEST(OnTerrain, AnAgentLeavesGroundThatHasBecomeImpassable) {
    Playground sim(mud_patch());
    const AgentId agent = sim.add_walker({12, 5}, {28, 5});
    ASSERT_EQ(sim.world.set_costs(agent, costs_on(sim.map, {{"mud", impassable}})), 1);
    sim.run(1.2);
    EXPECT_LE(sim[agent].position.x, 10.001);
    sim.run(14);
    EXPECT_EQ(sim[agent].activity, Activity::arrived);
    const TerrainCost invalid_cost{TerrainId{1}, 0};
    EXPECT_EQ(sim.world.set_costs(agent, {&invalid_cost, 1}).error(), WorldError::bad_number);
}

// Two distant floors that are joined only by a link.
maps::Level ferry_crossing() {
    maps::Level level{{maps::rectangle({0, 0}, {12, 12}), maps::rectangle({100, 0}, {112, 12})},
                      {}};
    level.marks.links = {link("ferry", {10, 6}, {102, 6})};
    return level;
}

TEST(AtLinks, AnAgentRaisesAnEventAndIsCarriedAcross) {
    Playground sim(ferry_crossing());
    const AgentId agent = sim.add_walker({2, 6}, {110, 6});
    sim.run(6);
    const auto crossings = sim.events_of(agent, EventKind::link);
    ASSERT_EQ(crossings.size(), 1);
    EXPECT_EQ(sim.map.marks()[crossings[0].link].name, "ferry");
    EXPECT_THAT(crossings[0].start, is_near({10, 6}));
    EXPECT_THAT(crossings[0].landing, is_near({102, 6}));
    EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
}

TEST(AtLinks, AnAgentMayWaitForTheGameToTeleportIt) {
    Playground sim(ferry_crossing());
    const AgentId agent = sim.world.add_agent({.position = {2, 6}, .waits_at_links = true}).value();
    sim.world.send(agent, {110, 6});
    sim.run(10);
    EXPECT_EQ(sim[agent].activity, Activity::at_link);
    EXPECT_THAT(sim[agent].position, is_near({10, 6}, 0.3));
    sim.world.teleport(agent, sim.events_of(agent, EventKind::link).at(0).landing);
    sim.run(4);
    EXPECT_EQ(sim.count_events(agent, EventKind::link), 1);
    EXPECT_EQ(sim.count_events(agent, EventKind::arrived), 1);
}

TEST(AtLinks, NoAgentTakesAClosedLink) {
    Playground sim(ferry_crossing());
    const AgentId agent = sim.add_walker({2, 6}, {110, 6});
    sim.run(1);
    sim.world.set_open(gate_on(sim.map, "ferry"), false);
    sim.run(4);
    EXPECT_EQ(sim[agent].activity, Activity::blocked);
    EXPECT_EQ(sim.count_events(agent, EventKind::link), 0);
}

TEST(AtLinks, CrowdsCrossBothWaysAndDoNotOverlap) {
    maps::Scene scene{.duration = 40, .agents = {}};
    for (int i = 0; i < 40; ++i) {
        const int column = i / 16;
        const int row = i / 2 % 8;
        const maps::Position west{2 + 1.5 * column, 1 + 1.4 * row};
        const maps::Position east{110 - 1.5 * column, west.y};
        scene.agents.push_back({i % 2 == 0 ? west : east, i % 2 == 0 ? east : west});
    }
    const tools::SceneResult scene_result =
        tools::run_scene(baked(ferry_crossing(), 0.5).map, scene);
    EXPECT_THAT(scene_result.stranded, testing::IsEmpty());
    EXPECT_EQ(scene_result.links, 40);
    EXPECT_LE(scene_result.deepest_overlap, 0.0201);
}

Map bake_rat_and_ogre(const maps::Level& level) {
    return bake::bake(level, {},
                      bake::profiles_from_toml(
                          "[profiles.rat]\nradius = 0.3\n[profiles.ogre]\nradius = 1.2"))
        .map;
}

// The doorways, and the gaps at each end of the obstacle, are 2 wide. The rat fits, and the ogre
// does not.
TEST(Profiles, EachHasItsOwnMeshAndPadsObstaclesByItsOwnRadius) {
    const Map map = bake_rat_and_ogre(two_rooms());
    const Profile ogre = map.find_profile("Ogre").value();
    EXPECT_EQ(map.profile().name(), "rat");
    World world(map);
    const AgentId rat = world.add_agent({{2, 3}}).value();
    const AgentId big = world.add_agent({.position = {3, 8}, .profile = ogre}).value();
    EXPECT_EQ(world.state_of(big)->radius, 1.2);
    EXPECT_EQ(world.send(rat, {18, 3}), 1);
    EXPECT_EQ(world.send(big, {18, 3}).error(), WorldError::unreachable);

    ASSERT_TRUE(world.add_obstacle({{box({2, 5}, {8, 6})}}));
    std::array<Vec3, 32> corners;
    EXPECT_EQ(world.find_path({{5, 2}, {5, 10}}, corners).status, Status::found);
    EXPECT_EQ(world.find_path(ogre, {{5, 2}, {5, 10}}, corners).status, Status::unreachable);
    EXPECT_EQ(World(ogre).add_agent({.position = {2, 3}, .profile = map.profile()}).error(),
              WorldError::unknown_id);
}

TEST(Profiles, AgentsOfDifferentSizesAvoidEachOther) {
    maps::Scene scene{.duration = 40, .agents = {}};
    for (int i = 0; i < 4; ++i) {
        scene.agents.push_back(
            {.from = {3, 2.0 + 3 * i}, .to = {{37, 2.0 + 3 * i}}, .profile = "ogre"});
        for (const double x : {30.0, 31.0, 32.0})
            scene.agents.push_back({{x, 2.0 + 3 * i}, {{x - 24, 2.0 + 3 * i}}});
    }
    const tools::SceneResult scene_result =
        tools::run_scene(bake_rat_and_ogre(room(40, 13)), scene);
    EXPECT_THAT(scene_result.stranded, testing::IsEmpty());
    EXPECT_LE(scene_result.deepest_overlap, 0.0201);
}

} // namespace
} // namespace taut::test
