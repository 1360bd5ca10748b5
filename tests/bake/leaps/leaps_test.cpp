// Tests the drops and jumps that the baker makes, and what a game can do with them. The judge of
// their arcs is that of `taut check --level`, which shares no code with the baker.

#include "taut/taut.h"
#include "tests/fuzz/random_game.hpp"
#include "tests/support/builders.hpp"
#include "tools/check/fidelity.hpp"
#include "tools/ground/island_graph.hpp"

namespace taut::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

bake::Baked baked_with(const ModelMaker& level, std::string_view settings) {
    return bake::bake(level.model, {},
                      bake::profiles_from_toml(fmt::format("{}{}", half_metre_agent, settings)));
}

// A terrace west of x = 0, above a floor to its east.
ModelMaker terrace(double height, double depth = 10) {
    return ModelMaker().box({-10, 0, 0}, {0, height, depth}).ramp({0, 0, 0}, {10, 0, depth});
}

// A floor west of x = 0, and another beyond a gap.
ModelMaker chasm(double gap, double far_height = 0) {
    return ModelMaker()
        .ramp({-10, 0, 0}, {0, 0, 10})
        .ramp({gap, far_height, 0}, {12, far_height, 10});
}

std::size_t link_count(const ModelMaker& level, std::string_view settings) {
    return baked_with(level, settings).map.marks().links().size();
}

// The parameter is the angle, in degrees, by which the level is turned.
struct TurnedLeaps : testing::TestWithParam<int> {
    static ModelMaker turned(ModelMaker level) { return level.rotate_about_y(degrees(GetParam())); }
    static Vec3 turned(Vec3 point) { return rotated_about_y(point, degrees(GetParam())); }
};

INSTANTIATE_TEST_SUITE_P(At, TurnedLeaps, testing::Values(0, 31, 135));

TEST_P(TurnedLeaps, AreMadeUpToExactlyTheirLimits) {
    EXPECT_GT(link_count(turned(terrace(3)), "drop = 3"), 0);
    EXPECT_EQ(link_count(turned(terrace(3.05)), "drop = 3"), 0);
    EXPECT_EQ(link_count(turned(terrace(3)), "jump = 3"), 0);
    EXPECT_GT(link_count(turned(chasm(2)), "jump = 2"), 0);
    EXPECT_EQ(link_count(turned(chasm(2.05)), "jump = 2"), 0);
    EXPECT_EQ(link_count(turned(chasm(2)), "drop = 3"), 0);
}

TEST_P(TurnedLeaps, PassThroughNoPaneBeamOrRail) {
    const std::string_view both = "drop = 4\njump = 3";
    const ModelMaker pane = chasm(2).quad({1, -5, -2}, {1, -5, 12}, {1, 5, 12}, {1, 5, -2});
    EXPECT_EQ(link_count(turned(pane), both), 0);
    EXPECT_EQ(link_count(turned(chasm(2).box({0.95, 1.5, -2}, {1.05, 1.6, 12})), both), 0);
    EXPECT_EQ(link_count(turned(terrace(3).box({-0.1, 3.9, -2}, {0, 4, 12})), both), 0);
    // Under a ceiling that only just clears its head, the agent still jumps.
    EXPECT_GT(link_count(turned(chasm(2).box({-10, 2.05, -2}, {12, 9, 12})), both), 0);
}

TEST_P(TurnedLeaps, LieCloseTogetherAlongALedgeAndRunOneWay) {
    const Map map = baked_with(turned(terrace(2, 100)), "drop = 3\nleap_cost = 1").map;
    EXPECT_THAT(map.marks().links().size(), AllOf(Ge(15), Le(34)));
    for (int z = 1; z < 100; z += 7) {
        const Vec3 top = turned(Vec3{-3, 2, 1.0 * z});
        const Vec3 bottom = turned(Vec3{5, 0, 1.0 * z});
        EXPECT_THAT(Pathfinder(map).distance({top, bottom}).cost, AllOf(Ge(8), Le(12))) << z;
        EXPECT_EQ(path_on(map, {bottom, top}).status, Status::unreachable);
    }
}

TEST_P(TurnedLeaps, CopeWithTheEdgesThatLevelsReallyHave) {
    const auto expect_way = [](const char* what, const ModelMaker& level, Vec3 from, Vec3 to,
                               LinkKind barred) {
        const ModelMaker placed = turned(level);
        const Map map = baked_with(placed, "drop = 4\njump = 2").map;
        const Query query{.from = turned(from), .to = turned(to), .barred_links = {barred}};
        EXPECT_EQ(path_on(map, query).status, Status::found) << what;
        EXPECT_GE(tools::measure_fidelity(map.profile(), placed.model, 1).leap_clearance_radii,
                  tools::Fidelity::required_clearance_radii)
            << what;
    };
    const ModelMaker floor = ModelMaker().ramp({-10, 0, 0}, {12, 0, 10});
    const ModelMaker top = ModelMaker().ramp({-10, 3, 0}, {0, 3, 10});
    expect_way("crates", ModelMaker(floor).box({-4, 0, 3}, {0, 1, 7}).box({1.5, 0, 3}, {5, 1, 7}),
               {-2, 1, 5}, {3, 1, 5}, LinkKind::drop);
    expect_way("roofs",
               ModelMaker().ramp({-5, 3.6, 0}, {0, 0, 10}).ramp({1.5, 0, 0}, {6.5, 3.6, 10}),
               {-2.5, 1.8, 5}, {4, 1.8, 5}, LinkKind::drop);
    expect_way("a floor under another",
               ModelMaker(top).ramp({1.5, 0, 0}, {12, 0, 10}).ramp({4, 3, 0}, {12, 3, 10}),
               {-3, 3, 5}, {9, 0, 5}, LinkKind::drop);
    expect_way("a cliff on a floor",
               ModelMaker(top).ramp({0, 3, 0}, {2, 0, 10}).ramp({-10, 0, 0}, {12, 0, 10}),
               {-3, 3, 5}, {9, 0, 5}, LinkKind::jump);
    expect_way("a chamfer",
               ModelMaker(top)
                   .ramp({0, 3, 0}, {0.6, 2, 10})
                   .box({-10, 0, 0}, {0.6, 2, 10})
                   .ramp({0.6, 0, 0}, {12, 0, 10}),
               {-3, 3, 5}, {9, 0, 5}, LinkKind::jump);
    expect_way("a gutter", ModelMaker(top).ramp({0.4, 0, 0}, {12, 0, 10}), {-3, 3, 5}, {9, 0, 5},
               LinkKind::jump);
    ModelMaker drum = floor;
    const auto on_rim = [](int corner) {
        return rotated_about_y({1.2, 0, 0}, degrees(7.5 * corner)) + Vec3{0, 3, 5};
    };
    for (int corner = 0; corner < 48; corner += 2)
        drum.quad({0, 3, 5}, on_rim(corner), on_rim(corner + 1), on_rim(corner + 2));
    expect_way("a round platform", drum, {0, 3, 5}, {9, 0, 5}, LinkKind::jump);
}

TEST(Leaps, AreLeftOutBesideAStair) {
    const ModelMaker level = ModelMaker()
                                 .ramp({-10, 0, -2}, {10, 0, 40})
                                 .stairs({-2, 0, 0}, 3, 3, 0.3, 0.5)
                                 .box({-0.5, 0, 0}, {2, 0.9, 30});
    const Map map = baked_with(level, "drop = 3").map;
    EXPECT_FALSE(map.marks().links().empty());
    for (const Link& link : map.marks().links()) {
        const Query on_foot{.from = link.from, .to = link.to, .barred_links = {LinkKind::drop}};
        EXPECT_GT(path_on(map, on_foot).length, distance(link.from, link.to) + 5);
    }
}

TEST(Leaps, TellTheirKindArcAndCost) {
    const Map level_jump = baked_with(chasm(2), "jump = 2\nleap_cost = 3").map;
    const Link jump = level_jump.marks()[LinkId{0}];
    EXPECT_EQ(jump.kind, LinkKind::jump);
    EXPECT_FALSE(jump.one_way);
    EXPECT_EQ(jump.name, "jump");
    EXPECT_NEAR(jump.cost, 3 * distance(jump.from, jump.to), 0.01);
    EXPECT_GT(jump.arc.rise, 0.3);
    EXPECT_THAT(level_jump.marks().point_on(LinkId{0}, 0.5),
                is_near((jump.from + jump.to) * 0.5 + Vec3{0, jump.arc.rise, 0}));

    const Map downhill = baked_with(chasm(2, -2), "jump = 2\ndrop = 3").map;
    EXPECT_EQ(downhill.marks()[LinkId{0}].kind, LinkKind::jump);
    EXPECT_TRUE(downhill.marks()[LinkId{0}].one_way);

    const Map ledge = baked_with(terrace(3), "drop = 3").map;
    const Link drop = ledge.marks()[LinkId{0}];
    EXPECT_EQ(drop.kind, LinkKind::drop);
    const Vec3 take_off = ledge.marks().point_on(LinkId{0}, drop.arc.take_off);
    EXPECT_THAT(take_off, is_near({0.5, 3, drop.from.z}, 0.05));
    EXPECT_THAT(ledge.marks().point_on(LinkId{0}, 1), is_near(drop.to));
}

TEST(Leaps, BelongToTheProfileThatTheyWereMadeFor) {
    const Map map = baked_with(chasm(2), "[profiles.cow]\n[profiles.cat]\njump = 2").map;
    const Query across{{-5, 0, 5}, {9, 0, 5}};
    EXPECT_EQ(Pathfinder(*map.find_profile("cat")).can_reach(across), Status::found);
    EXPECT_EQ(Pathfinder(*map.find_profile("cow")).can_reach(across), Status::unreachable);
}

TEST(Leaps, AreClearOnRandomJunkAndBarringThemGivesThePlainPaths) {
    std::size_t leap_count = 0;
    for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
        SCOPED_TRACE(seed);
        const ModelMaker level =
            junkyard(seed).rotate_about_y(degrees(static_cast<double>(37 * seed % 180)));
        const Map map = baked_with(level, "drop = 5\njump = 3").map;
        const tools::Fidelity fidelity = tools::measure_fidelity(map.profile(), level.model, 1);
        EXPECT_GE(fidelity.leap_clearance_radii, tools::Fidelity::required_clearance_radii);
        leap_count += fidelity.leap_count;
        const Map plain = baked_with(level, "").map;
        Pathfinder with_leaps(map);
        Pathfinder without(plain);
        for (std::uint64_t trip = 0; trip < 100; ++trip) {
            Query query{plain.profile().random_point(2 * trip),
                        plain.profile().random_point(2 * trip + 1)};
            const Distance walked = without.distance(query);
            if (walked.status == Status::found) {
                EXPECT_LE(with_leaps.distance(query).cost, walked.cost + 1e-4);
            }
            query.barred_links = {LinkKind::drop, LinkKind::jump};
            ASSERT_EQ(with_leaps.distance(query).status, walked.status);
            if (walked.status != Status::found) continue;
            EXPECT_NEAR(with_leaps.distance(query).cost, walked.cost, 1e-4);
        }
    }
    EXPECT_GT(leap_count, 30);
}

TEST(Leaps, FailTheCheckIfTheLevelHasAPaneThatWasNotBaked) {
    const Map map = baked_with(chasm(2), "jump = 2").map;
    const ModelMaker glazed = chasm(2).quad({1, 1, 0}, {1, 1, 10}, {1, 1.1, 10}, {1, 1.1, 0});
    EXPECT_LT(tools::measure_fidelity(map.profile(), glazed.model, 1).leap_clearance_radii, 0.1);
}

TEST(Leaps, MakeATrapOfGroundThatHasNoWayOut) {
    ModelMaker level = ModelMaker().box({-40, 0, 0}, {0, 2, 10}).ramp({0, 0, 0}, {6, 0, 10});
    const Map map = baked_with(level, "drop = 3").map;
    const tools::IslandGraph graph(map.profile());
    EXPECT_NEAR(graph.largest_share(), 39.0 / 44, 0.01);
    EXPECT_NEAR(graph.reached_share(), 1, 1e-9);
    ASSERT_EQ(graph.traps().size(), 1);
    EXPECT_NEAR(graph.traps()[0].area, 45, 0.5);

    const Map with_ladder =
        bake::bake(level.model, {.links = {link("ladder", {2, 0, 5}, {-2, 2, 5})}},
                   bake::profiles_from_toml("radius = 0.5\ndrop = 3"))
            .map;
    EXPECT_THAT(tools::IslandGraph(with_ladder.profile()).traps(), testing::IsEmpty());
}

TEST(Leaps, CarryACrowdButNotAnAgentThatIsBarred) {
    Playground sim(baked_with(chasm(2), "jump = 2").map);
    std::vector<AgentId> crowd;
    for (int i = 0; i < 16; ++i) {
        const int row = i / 4;
        const Vec3 offset{1.2 * row, 0, 2.0 + 2 * (i % 4)};
        crowd.push_back(i % 2 == 0
                            ? sim.add_walker(offset - Vec3{8, 0, 0}, offset + Vec3{6, 0, 0})
                            : sim.add_walker(offset + Vec3{6, 0, 0}, offset - Vec3{8, 0, 0}));
    }
    const AgentId cart =
        sim.world.add_agent({.position = {-9, 0, 1}, .barred_links = {LinkKind::jump}}).value();
    sim.world.send(cart, {11, 0, 1});
    sim.run(30);
    for (const AgentId agent : crowd) EXPECT_EQ(sim[agent].activity, Activity::arrived);
    EXPECT_EQ(sim[cart].activity, Activity::blocked);

    // The bar is saved with the agent.
    ASSERT_EQ(sim.world.restore(fuzz::save_of(sim.world)), WorldError::no_error);
    sim.world.send(cart, {11, 0, 1});
    sim.run(5);
    EXPECT_LT(sim[cart].position.x, 0);
    EXPECT_EQ(sim.world.set_barred_links(cart, {LinkKind::drop}), 1);
    sim.run(30);
    EXPECT_EQ(sim[cart].activity, Activity::arrived);
}

// By the nearest drop alone, the crowd would take over a minute.
TEST(Leaps, ShareOutAQueueAlongTheLedge) {
    Playground sim(baked_with(terrace(2, 30), "drop = 3").map);
    for (std::uint32_t link = 0; link < sim.map.marks().links().size(); ++link)
        ASSERT_EQ(sim.world.set_link_rules(LinkId{link}, {.seconds = 1}), WorldError::no_error);
    std::vector<AgentId> crowd;
    for (int i = 0; i < 48; ++i) {
        const int row = i / 6;
        crowd.push_back(sim.add_walker({-9 + 1.1 * (i % 6), 2, 1 + 1.1 * row}, {6, 0, 4}));
    }
    for (int second = 0; second < 35; ++second) {
        sim.run(1);
        ASSERT_EQ(sim.world.restore(fuzz::save_of(sim.world)), WorldError::no_error);
    }
    std::set<LinkId> taken;
    for (const AgentId agent : crowd) {
        ASSERT_EQ(sim.count_events(agent, EventKind::link), 1);
        taken.insert(sim.events_of(agent, EventKind::link)[0].link);
    }
    EXPECT_GE(taken.size(), 4);
}

TEST(Leaps, ReachCAsTheyAreInCpp) {
    const bake::Baked level = baked_with(terrace(3), "drop = 3");
    taut_map* map = nullptr;
    taut_pathfinder* pathfinder = nullptr;
    ASSERT_EQ(taut_map_load(level.file.data(), level.file.size(), nullptr, &map), TAUT_OK);
    ASSERT_EQ(taut_pathfinder_new(taut_map_profile(map, 0), &pathfinder), TAUT_OK);
    taut_link link{};
    taut_vec3 point{};
    EXPECT_EQ(taut_map_link(map, 0, &link), TAUT_OK);
    EXPECT_EQ(link.kind, TAUT_LINK_DROP);
    EXPECT_EQ(link.rise, level.map.marks()[LinkId{0}].arc.rise);
    EXPECT_EQ(taut_map_point_on_link(map, 0, 0.9, &point), TAUT_OK);
    EXPECT_EQ(point.y, level.map.marks().point_on(LinkId{0}, 0.9).y);
    EXPECT_NE(taut_map_point_on_link(map, 999, 0.9, &point), TAUT_OK);

    std::array<taut_vec3, 8> corners{};
    std::array<taut_path_link, 2> links{};
    taut_path path{};
    path.corners = corners.data();
    path.corner_capacity = corners.size();
    path.links = links.data();
    path.link_capacity = links.size();
    taut_query query{};
    query.from = {-5, 3, 5};
    query.to = {5, 0, 5};
    double length = 0;
    EXPECT_EQ(taut_pathfinder_find(pathfinder, &query, &path), TAUT_OK);
    EXPECT_EQ(path.link_count, 1);
    EXPECT_EQ(taut_length_along_ground(taut_map_profile(map, 0), &path, &length), TAUT_OK);
    EXPECT_NEAR(length, path.length, 1e-3);
    query.barred_links = TAUT_DROP_LINKS;
    EXPECT_EQ(taut_pathfinder_find(pathfinder, &query, &path), TAUT_OK);
    EXPECT_EQ(path.status, TAUT_PATH_UNREACHABLE);
    taut_pathfinder_free(pathfinder);
    taut_map_free(map);
}

// A ridge 10 high and 30 long lies across the way, with level ground past its end.
ModelMaker ridge() {
    return ModelMaker()
        .ramp({-30, 0, 0}, {-15, 0, 30})
        .ramp({-15, 0, 0}, {0, 10, 30})
        .ramp({0, 10, 0}, {15, 0, 30})
        .ramp({15, 0, 0}, {30, 0, 30})
        .ramp({-30, 0, 30}, {30, 0, 40});
}

TEST(Slopes, APathTellsItsLengthAlongTheGround) {
    const Map map = baked_with(ridge(), "").map;
    std::array<Vec3, 8> corners;
    const Path path = Pathfinder(map).find({{-25, 0, 20}, {25, 0, 20}}, corners);
    EXPECT_NEAR(path.length, 50, 1e-3);
    EXPECT_NEAR(map.profile().length_along_ground(path).value(), 20 + 2 * std::hypot(15, 10), 0.05);
}

TEST(Slopes, ACostKeepsPathsOffSteepGround) {
    const Query query{{-25, 0, 20}, {25, 0, 20}};
    const Map map = baked_with(ridge(), "steep = 30\ncosts.steep = 3").map;
    EXPECT_EQ(map.profile().terrain_at({-6, 6, 9}), map.marks().find_terrain("steep"));
    EXPECT_NEAR(Pathfinder(map).distance(query).cost, 30 + 2 * std::hypot(10, 10.5), 1);
    EXPECT_NEAR(path_on(baked_with(ridge(), "steep = 35\ncosts.steep = 3").map, query).length, 50,
                1e-3);
}

} // namespace
} // namespace taut::test
