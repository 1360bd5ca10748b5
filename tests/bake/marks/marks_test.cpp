// Tests how marks are baked: required nodes, marks for some profiles only, invalid marks, manual
// networks, terrain that comes from the level itself, and marks exported to Detour. The levels are
// small enough that the judge is an expected message, or a cost that follows from their dimensions.

#include "tests/support/marks.hpp"
#include "tests/support/threads.hpp"

#include "bake/marks/manual_coverage.hpp"
#include "bake/settings/read_settings.hpp"
#include "bench/detour_peer.hpp"
#include "maps/formats.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/models.hpp"
#include "tests/support/terrain_oracle.hpp"
#include "tools/export/mset.hpp"

namespace taut::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// Bakes the level with these settings, and returns the error message, or "no complaint".
std::string bake_error_of(const maps::Level& level, std::string_view toml = "radius = 0.5") {
    return complaint_of([&] { bake::bake(level, {}, bake::profiles_from_toml(toml)); });
}

// A corridor crossed by a wall at x = 5, 10 and so on, each with one gap of the given width. The
// required nodes "spawn" and "exit" are at its two ends.
maps::Level walls_with_gaps(const std::vector<double>& widths) {
    maps::Level level = room(5 + 5.0 * count_of(widths), 10);
    for (std::uint32_t i = 0; i < widths.size(); ++i) {
        level.obstacles.push_back(block({5.0 + 5 * i, -1}, {5.5 + 5 * i, 3}));
        level.obstacles.push_back(block({5.0 + 5 * i, 3 + widths[i]}, {5.5 + 5 * i, 11}));
    }
    level.marks.nodes = {node("spawn", {2, 5}, true),
                         node("exit", {3 + 5.0 * count_of(widths), 5}, true)};
    return level;
}

TEST(RequiredNodes, ThatAreCutOffFailTheBakeAtTheNarrowestGap) {
    EXPECT_EQ(bake_error_of(walls_with_gaps({1.1, 2})), "no complaint");
    EXPECT_THAT(bake_error_of(walls_with_gaps({2, 0.9, 0.95})),
                AllOf(HasSubstr("\"exit\" cannot be reached from \"spawn\""),
                      HasSubstr("is 0.9 wide, at (10")));
    EXPECT_THAT(bake_error_of(walls_with_gaps({0.8, 0.2})), HasSubstr("is 0.2 wide, at (10"));
    EXPECT_THAT(bake_error_of(walls_with_gaps({0})), HasSubstr("the nearest that one can get is"));
}

TEST(RequiredNodes, MayBeBehindAClosedDoorButNotAOneWayLink) {
    maps::Level level = walls_with_gaps({2});
    level.marks.doors = {door("gate", {5.2, 3}, {5.2, 5}, false)};
    EXPECT_EQ(bake_error_of(level), "no complaint");
    level = walls_with_gaps({0});
    level.marks.links = {link("drop", {3, 3}, {8, 3}, {}, true)};
    EXPECT_THAT(bake_error_of(level), HasSubstr("\"spawn\" cannot be reached from \"exit\""));
}

TEST(Marks, CanBeForSomeProfilesOnly) {
    maps::Level level = walls_with_gaps({1.1});
    const std::string toml = "[profiles.rat]\n[profiles.ogre]\nradius = 1";
    EXPECT_THAT(bake_error_of(level, toml),
                HasSubstr("profile \"ogre\": a node: the required node \"exit\""));
    level.marks.nodes[1].profiles = {"rat"};
    EXPECT_EQ(bake_error_of(level, toml), "no complaint");
    level.marks.nodes[1].profiles = {"mouse"};
    EXPECT_THAT(bake_error_of(level, toml),
                HasSubstr("no profile \"mouse\"; there are \"rat\", \"ogre\""));
}

TEST(Marks, ThatAreInvalidAreReportedByName) {
    const auto room_with = [](const maps::Marks& marks) {
        return maps::Level{room(10, 10).floors, {}, marks};
    };
    maps::Marks marks;
    marks.links = {link("ferry", {2, 2}, {30, 2})};
    EXPECT_THAT(bake_error_of(room_with(marks)),
                HasSubstr("\"ferry\" has an end off the mesh, at (30, 2)"));
    marks = {};
    marks.nodes = {node("a", {2, 2}), node("A", {3, 3})};
    EXPECT_THAT(bake_error_of(room_with(marks)), HasSubstr("another node is named \"A\""));
    marks = {};
    marks.regions = {region("bog", "mud", {0, 0}, {2, 2})};
    EXPECT_THAT(bake_error_of(room_with(marks), "costs = {mudd = 2}"),
                HasSubstr("no terrain \"mudd\"; there are \"ground\", \"mud\""));
    marks.regions.push_back(region("bog", "sand", {4, 4}, {6, 6}));
    EXPECT_THAT(bake_error_of(room_with(marks)), HasSubstr("\"bog\" has another terrain"));
    marks.regions = {region("far", "", {20, 20}, {1e6, 1e6})};
    EXPECT_THAT(baked(room_with(marks), 0.5).warnings,
                testing::ElementsAre(HasSubstr("\"far\" covers no ground")));
}

TEST(Marks, GiveTheSameBytesOnAnyNumberOfThreads) {
    const TerrainOracle oracle(3);
    maps::Level level = oracle.level();
    level.marks.doors = two_rooms().marks.doors;
    bake::Settings settings;
    settings.costs.value = oracle.rates();
    const auto bytes = [&] { return bake::bake(level, settings).file; };
    EXPECT_EQ(on_threads(4, bytes), bytes());
}

// The block at x = 30 seals off the east end, which is 9 by 20. At first no node can see that
// ground. Then node "d" is put there, and is joined to no other.
TEST(ManualNodes, AreTheWholeNetworkAndWhatTheyMissIsReported) {
    maps::Level level = room(40, 20, {block({18, 5}, {22, 15}), block({30, 0}, {31, 20})});
    level.marks.nodes = {node("north", {20, 18}), node("west", {2, 2})};
    const auto bake_manual = [&] {
        return bake::bake(level, {}, bake::profiles_from_toml("radius = 0\nnodes = 'manual'"));
    };
    const bake::Baked first = bake_manual();
    EXPECT_THAT(path_on(first.map, {{12, 10}, {28, 10}}).corners,
                testing::ElementsAre(Vec3{12, 10}, Vec3{20, 18}, Vec3{28, 10}));
    EXPECT_EQ(path_on(first.map, {{12, 10}, {22.5, 6}}).status, Status::unreachable);
    EXPECT_NEAR(bake::blind_patches(first.map.profile().data()).at(0).area, 180, 1e-4);
    EXPECT_THAT(first.warnings, testing::Contains(HasSubstr("sees no node")));

    level.marks.nodes = {node("a", {16, 2}), node("b", {24, 2}), node("c", {20, 18}),
                         node("d", {35, 2}), node("e", {2, 18})};
    const bake::Baked second = bake_manual();
    EXPECT_THAT(bake::blind_patches(second.map.profile().data()), testing::IsEmpty());
    EXPECT_THAT(bake::unjoined_nodes(second.map.profile().data()), testing::ElementsAre(NodeId{3}));
}

TEST(Paint, ASwampCellIsATerrain) {
    const Map map =
        baked(maps::parse_moving_ai("height 3\nwidth 6\nmap\n..SS..\n..SS..\n..SS..\n"), 0.2).map;
    const auto costs = costs_on(map, {{"swamp", 4}});
    EXPECT_NEAR(Pathfinder(map).distance({.from = {1, 1}, .to = {5, 1}, .costs = costs}).cost, 10,
                1e-5);
}

TEST(Paint, AMaterialOrAnObjectNamedInTheSettingsIsATerrain) {
    const Folder folder;
    folder.write("a.obj",
                 "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nv 8 0 4\nv 8 0 0\nv 12 0 4\nv 12 0 0\n"
                 "v 5 .1 0\nv 5 .1 4\nv 6 .1 4\nv 6 .1 0\n"
                 "f 1 2 3 4\nusemtl Wet Mud\nf 4 3 5 6\no pond\nusemtl blue\nf 6 5 7 8\no plank\nf "
                 "9 10 11 12\n");
    const auto profiles = bake::profiles_from_toml("terrains = {'wet mud' = 'mud', pond = 'water', "
                                                   "lava = 'fire'}\ncosts = {mud = 3, water = 5}");
    const bake::Baked result = bake::bake(maps::read_level(folder / "a.obj"), {}, profiles);
    // The path crosses 3 of plain ground, 3 of mud, a plank 1 wide that lies over the mud, and 2 of
    // water.
    EXPECT_NEAR(Pathfinder(result.map).distance({{1, 0, 2}, {10, 0, 2}}).cost,
                3 + 3 * 3 + 1 + 2 * 5, 1e-4);
    EXPECT_THAT(result.warnings,
                testing::ElementsAre(AllOf(HasSubstr("\"lava\""), HasSubstr("\"Wet Mud\""))));
}

// Both doors are closed, so the one-way link is the only way between the rooms.
TEST(DetourMarks, AreExportedAsAreasFlagsAndConnectionsAndImportedAgain) {
    maps::Level level = two_rooms();
    for (maps::DoorMark& each : level.marks.doors) each.open = false;
    level.marks.regions = {region("bog", "mud", {3, -1}, {6, 13})};
    level.marks.links = {link("jump", {8, 6}, {13, 6}, {}, true)};
    const Map map = baked(level, 0.5).map;
    const bench::DetourLevel exported = bench::export_for_detour(map.profile());
    bench::DetourPeer detour(exported);
    EXPECT_TRUE(detour.find({{1, 6}, {18, 6}}));
    EXPECT_FALSE(detour.find({{18, 6}, {1, 6}}));

    const std::string file =
        tools::export_detour_navmesh(map.profile(), tools::DetourFrame(map.profile()), 6);
    const Map reimported =
        bake::bake(maps::parse_navmesh(file), {},
                   bake::profiles_from_toml("terrains = {area_1 = 'mud'}\ncosts = {mud = 2}"))
            .map;
    // The line is 17 long, and the 3 of it that are mud cost double.
    EXPECT_NEAR(Pathfinder(reimported).distance({{1, 0, 6}, {18, 0, 6}}).cost, 20, 1e-3);
    EXPECT_EQ(Pathfinder(reimported).distance({{18, 0, 6}, {1, 0, 6}}).status, Status::unreachable);
    EXPECT_THAT(complaint_of([&] {
                    tools::export_detour_navmesh(map.profile(), tools::DetourFrame(map.profile()),
                                                 2);
                }),
                HasSubstr("needs tiles 5 wide"));
}

} // namespace
} // namespace taut::test
