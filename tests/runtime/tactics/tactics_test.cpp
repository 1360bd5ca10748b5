// Tests that a tactics tree changes what agents do: its moves, its priorities, and requirements
// that the game provides from C++ or C. Most tests put one branch in front of the default tree, and
// send an agent along y = 6. The judge is the behaviour that docs/tactics.md describes.

#include "bake/settings/read_settings.hpp"
#include "taut/taut.h"
#include "tests/support/playground.hpp"
#include "tools/settings/reference.hpp"

namespace taut::test {
namespace {

bake::Baked baked_with(const std::string& settings, const maps::Level& level = room(30, 12)) {
    return bake::bake(level, {}, bake::profiles_from_toml("radius = 0.5\n" + settings));
}

// Returns the TOML for a tree whose root, "ours", makes the given test. If that holds, the agent
// makes the given move, in the node "then". Otherwise it goes on to the default tree, which is cut
// from the manual's text and whose root is "buried?".
std::string tree_with_branch(const std::string& test, const std::string& move) {
    std::string default_tree = tools::tactics_reference({});
    default_tree = default_tree.substr(default_tree.find("[\n") + 2);
    return fmt::format("tactics = [{{name = 'ours', yes = 'then', no = 'buried?', {}}}, {{name = "
                       "'then', {}}},\n{}",
                       test, move, default_tree.substr(0, default_tree.find("```")));
}

// Declares a requirement of the game's, "hurt", with one attribute, "below".
const std::string hurt_declaration =
    "requirements.hurt.below = {default = 0.5, min = 0, max = 1}\n";

// Runs for 15 seconds, and returns the farthest that the agent strays from the line y = 6.
double max_deviation(Playground& sim, AgentId agent) {
    double deviation = 0;
    for (int i = 0; i < 150; ++i) {
        sim.run(0.1);
        deviation = std::max(deviation, std::abs(sim[agent].position.y - 6));
    }
    return deviation;
}

TEST(Tactics, CanMakeAnAgentGoRoundWhatItWouldVaultOrPush) {
    for (const Pass pass : {Pass::vault, Pass::push}) {
        for (const bool has_branch : {false, true}) {
            Playground sim(
                baked_with(has_branch ? tree_with_branch(pass == Pass::vault ? "test = 'can_vault'"
                                                                             : "test = 'can_push'",
                                                         "move = 'go_round'")
                                      : "")
                    .map);
            const ObstacleId crate =
                sim.world.add_obstacle({{box({14, 3}, {15, 9})}, pass, 0, 0.1}).value();
            const AgentId agent = sim.add_walker({2, 6}, {28, 6});
            EXPECT_EQ(max_deviation(sim, agent) > 3, has_branch);
            EXPECT_EQ(sim[agent].activity, Activity::arrived);
            EXPECT_EQ(sim.count_events(agent, EventKind::vault),
                      pass == Pass::vault && !has_branch ? 1 : 0);
            EXPECT_EQ(sim.world.shift_of(crate) != Vec3{}, pass == Pass::push && !has_branch);
        }
    }
}

TEST(Tactics, CanMakeAnAgentWaitUntilItsPathIsClearAgain) {
    Playground sim(baked_with(tree_with_branch("test = 'path_blocked'", "move = 'wait'")).map);
    const AgentId agent = sim.add_walker({2, 6}, {28, 6});
    sim.run(1);
    const ObstacleId crate = sim.world.add_obstacle({{box({14, 5}, {15, 7})}}).value();
    sim.run(10);
    EXPECT_LT(sim[agent].position.x, 7);
    EXPECT_EQ(sim.map.profile().tactics()[sim.world.decision_of(agent)->move].name, "then");
    sim.world.remove_obstacle(crate);
    sim.run(10);
    EXPECT_EQ(sim[agent].activity, Activity::arrived);
}

TEST(Tactics, CanMakeAnAgentGiveUp) {
    Playground sim(baked_with(tree_with_branch("test = 'no_way'", "move = 'give_up'")).map);
    ASSERT_TRUE(sim.world.add_obstacle({{box({14, -1}, {15, 13})}}));
    const AgentId agent = sim.add_walker({2, 6}, {28, 6});
    sim.run(1);
    EXPECT_EQ(sim.count_events(agent, EventKind::gave_up), 1);
    EXPECT_EQ(sim[agent].activity, Activity::idle);
}

// The region that makes the agent give up starts part of the way across the obstacle.
TEST(Tactics, LetAVaulterLandBeforeItGivesUp) {
    maps::Level level = room(30, 12);
    level.marks.regions.push_back({"", "far", "", {maps::rectangle({15, 0}, {30, 12})}});
    Playground sim(baked_with(tree_with_branch("test = 'in_region', region = 'far'",
                                               "move = 'give_up', priority = 5"),
                              level)
                       .map);
    ASSERT_TRUE(sim.world.add_obstacle({{box({14, -1}, {18, 13})}, Pass::vault}));
    const AgentId agent = sim.add_walker({2, 6}, {28, 6});
    sim.run(10);
    EXPECT_EQ(sim.count_events(agent, EventKind::gave_up), 1);
    EXPECT_NEAR(sim[agent].position.x, 19.5, 1);
}

TEST(Tactics, CanTestTerrainsAndRegionsAndGoStraightAcrossThem) {
    maps::Level level = room(30, 12);
    level.marks.regions.push_back({"", "bog", "mud", {maps::rectangle({10, 2}, {20, 10})}});
    // The result's x is how far east the agent ended, and its y is the farthest that it strayed.
    const auto walk = [&](const std::string& settings) {
        Playground sim(baked_with(settings, level).map);
        const AgentId agent = sim.add_walker({2, 6}, {28, 6});
        const double deviation = max_deviation(sim, agent);
        return Vec2{sim[agent].position.x, deviation};
    };
    const std::string costly_mud = "costs = {mud = 9}\n";
    EXPECT_GT(walk(costly_mud).y, 3);
    EXPECT_LT(
        walk(costly_mud + tree_with_branch("test = 'goal_in_sight'", "move = 'go_straight'")).y,
        0.5);
    EXPECT_NEAR(walk(tree_with_branch("test = 'on_terrain', terrain = 'Mud'", "move = 'wait'")).x,
                11, 1);
    EXPECT_NEAR(walk(tree_with_branch("test = 'in_region', region = 'bog'", "move = 'wait'")).x, 11,
                1);
    EXPECT_THAT(complaint_of([&] {
                    walk(
                        tree_with_branch("test = 'on_terrain', terrain = 'lava'", "move = 'wait'"));
                }),
                testing::HasSubstr("node \"ours\": there is no terrain \"lava\""));
}

// Holds while `health` is below the node's threshold. If `world` is set, it also tries to change
// the world, which a requirement may not do, and records the error.
struct HurtRequirement final : Requirement {
    double health = 1;
    World* world = nullptr;
    WorldError stop_error = WorldError::no_error;

    bool holds(AgentId agent, const TacticsNode& node) override {
        if (world != nullptr) stop_error = world->stop(agent).error();
        return health < node.attribute("below").value();
    }
};

// "rest" lasts for 3 seconds at priority 1, even if the agent recovers. "flee" interrupts it at
// priority 2, but not at priority 1.
TEST(Tactics, CarryOnWithAMoveUnlessAHigherPriorityInterrupts) {
    for (const int priority : {1, 2}) {
        Playground sim(baked_with(hurt_declaration + fmt::format(R"(tactics = [
            {{name = "dying?", test = "hurt", below = 0.1, yes = "flee", no = "hurt?"}}, {{name = "flee", move = "follow", priority = {}}},
            {{name = "hurt?", test = "hurt", yes = "rest", no = "walk"}}, {{name = "rest", move = "wait", seconds = 3, priority = 1}},
            {{name = "walk", move = "follow"}}])",
                                                                 priority))
                           .map);
        HurtRequirement hurt_requirement;
        ASSERT_EQ(sim.world.provide("hurt", hurt_requirement), WorldError::no_error);
        const AgentId agent = sim.add_walker({2, 6}, {28, 6});
        const auto moves_at = [&](double health, double seconds) {
            hurt_requirement.health = health;
            sim.run(seconds);
            return length(sim[agent].velocity) > 1;
        };
        EXPECT_FALSE(moves_at(0.4, 0.5));
        EXPECT_FALSE(moves_at(1, 1));
        EXPECT_EQ(moves_at(0, 1), priority == 2);
        EXPECT_TRUE(moves_at(1, 1.5));
    }
}

TEST(Tactics, NeedTheGamesRequirementsAndLetThemOnlyRead) {
    Playground sim(
        baked_with(hurt_declaration + tree_with_branch("test = 'hurt'", "move = 'wait'")).map);
    HurtRequirement hurt_requirement;
    hurt_requirement.world = &sim.world;
    EXPECT_EQ(sim.world.add_agent({{2, 6}}).error(), WorldError::no_requirement);
    EXPECT_EQ(sim.world.provide("stuck", hurt_requirement), WorldError::unknown_id);
    EXPECT_EQ(sim.world.provide("Hurt", hurt_requirement), WorldError::no_error);
    sim.add_walker({2, 6}, {28, 6});
    sim.run(0.5);
    EXPECT_EQ(hurt_requirement.stop_error, WorldError::busy);
}

TEST(Tactics, TakeARequirementFromC) {
    const bake::Baked baked_level = baked_with(
        hurt_declaration + tree_with_branch("test = 'hurt', below = 0.25", "move = 'wait'"));
    taut_map* map = nullptr;
    taut_world* world = nullptr;
    ASSERT_EQ(taut_map_load(baked_level.file.data(), baked_level.file.size(), nullptr, &map),
              TAUT_OK);
    ASSERT_EQ(taut_world_new(map, nullptr, &world), TAUT_OK);
    double threshold = 0;
    const taut_requirement requirement{
        [](void* context, taut_id /*agent*/, const taut_tactics_node* node) {
            return static_cast<std::int32_t>(
                taut_tactics_attribute(node, "below", static_cast<double*>(context)) == TAUT_OK);
        },
        &threshold};
    taut_agent_options options = taut_agent_defaults();
    options.position = {2, 6, 0};
    taut_id agent{};
    EXPECT_EQ(taut_world_add_agent(world, &options, &agent), TAUT_NO_REQUIREMENT);
    EXPECT_EQ(taut_world_provide(world, "hurt", &requirement), TAUT_OK);
    EXPECT_EQ(taut_world_add_agent(world, &options, &agent), TAUT_OK);
    taut_world_step(world, 0.1, nullptr);
    taut_decision decision{};
    taut_tactics_node node{};
    EXPECT_EQ(taut_world_decision_of(world, agent, &decision), TAUT_OK);
    ASSERT_EQ(taut_profile_tactics(taut_map_profile(map, 0), decision.move, &node), TAUT_OK);
    EXPECT_STREQ(node.name, "then");
    EXPECT_EQ(threshold, 0.25);
    taut_world_free(world);
    taut_map_free(map);
}

} // namespace
} // namespace taut::test
