// Tests each kind of part, the builder's errors, and builds in the background. The judges are a
// whole bake of the same level, and the known geometry of small ones.

#include "tests/fuzz/random_game.hpp"
#include "tests/support/builders.hpp"
#include "tests/support/frames.hpp"

#include <future>

namespace taut::test {
namespace {

TEST(Builder, GivesTheBytesOfAWholeBakeHoweverTheLevelIsSplit) {
    const auto profiles = bake::profiles_from_toml(half_metre_agent);
    const maps::Model model = junkyard(3).model;
    Builder solid(half_metre_agent);
    for (std::size_t first = 0; first < model.faces.size(); first += 50) {
        const auto faces =
            std::span(model.faces)
                .subspan(first, std::min<std::size_t>(50, model.faces.size() - first));
        expect_ok(solid.put_triangles(first, maps::Model{{faces.begin(), faces.end()}}));
    }
    EXPECT_TRUE(built(solid).file == bake::bake(model, {}, profiles).file);

    const maps::Level level = two_rooms();
    Builder flat(half_metre_agent);
    expect_ok(flat.put_marks(1, level.marks));
    expect_ok(flat.put_flat_level(2, {.obstacles = level.obstacles}));
    expect_ok(flat.put_flat_level(3, {.floors = level.floors}));
    EXPECT_TRUE(built(flat).file == bake::bake(level, {}, profiles).file);
}

TEST(Builder, TransformsAMeshAndKeepsAMirroredOneFacingUp) {
    const std::array<float, 12> vertices{0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    Builder builder("terrains.swamp = 'mud'");
    expect_ok(builder.put_triangles(1, {vertices, indices, "Swamp"},
                                    {{{{-20, 0, 0, 5}, {0, 1, 0, 3}, {0, 0, 10, 0}}}}));
    const Map map = built(builder).map.value();
    const auto costs = costs_on(map, {{"mud", 2}});
    const Distance way =
        Pathfinder(map).distance({.from = {-14, 3, 5}, .to = {4, 3, 5}, .costs = costs});
    EXPECT_EQ(way.status, Status::found);
    EXPECT_NEAR(way.cost, 36, 1e-3);
}

TEST(Builder, RefusesABadPartByNameAndKeepsTheOldOne) {
    Builder builder(half_metre_agent);
    expect_ok(builder.put_triangles(7, floor_model(10, 10)));
    const std::vector<std::byte> good = built(builder).file;

    const std::array<float, 3> one_vertex{};
    const std::array<std::uint32_t, 3> indices{0, 0, 1};
    expect_refusal(builder.put_triangles(7, {one_vertex, indices}),
                   "part 7: triangle 0 has the index 1");
    expect_refusal(builder.put_triangles(7, {one_vertex, std::span(indices).first(2)}), "threes");
    expect_refusal(builder.put_triangles(7, floor_model(1, 1), Transform::translation({NAN, 0, 0})),
                   "part 7: the coordinate");
    expect_refusal(builder.put_flat_level(7, {{{{{0, 0}, {1, 1}}}}}), "part 7: floor 0");
    expect_refusal(builder.put_marks(7, {.regions = {{.name = "empty"}}}), "part 7: region 0");
    expect_refusal(builder.put_obstacle(7, {}), "part 7: ");
    expect_refusal(builder.put_chunk(7, good), "part 7: it is not a chunk file");
    EXPECT_TRUE(built(builder).file == good);
}

TEST(Builder, NamesThePartThatSpoilsABuildAndCanGoBack) {
    Builder builder(half_metre_agent);
    expect_refusal(builder.build().status, "no part has any ground");
    expect_ok(builder.put_triangles(1, floor_model(10, 10)));
    const std::vector<std::byte> good = built(builder).file;
    const auto expect_failure = [&](const BuildStatus& change, const std::string& words) {
        expect_ok(change);
        expect_refusal(builder.build().status, words);
        expect_ok(builder.revert());
        EXPECT_TRUE(built(builder).file == good);
    };
    expect_failure(builder.put_marks(2, {.links = {{.from = {1, 0, 1}, .to = {50, 0, 1}}}}),
                   "part 2: link 0: the link \"link #1 of part 2\" has an end off the mesh");
    expect_failure(builder.put_flat_level(3, room(5, 5)), "part 3: flat shapes and triangles");
    expect_failure(builder.put_triangles(4, floor_model(9, 9), Transform::translation({1e8, 0, 0})),
                   "(after changes to part 4)");
    expect_failure(builder.put_triangles(1, floor_model(0.5, 0.5)), "(after changes to part 1)");
    expect_failure(builder.put_triangles(5, maps::Model{.is_z_up = true}), "part 5: its up axis");
}

TEST(Builder, ReportsBadSettingsFromEveryCall) {
    Builder builder("radius = -1");
    for (const BuildStatus& status : {builder.status(), builder.put_flat_level(1, room(5, 5)),
                                      builder.build().status, builder.build_chunk({64}).status})
        expect_refusal(status, "the settings: line 1: radius must be");
}

TEST(Builder, ReportsAnAllocatorThatHasNoMemory) {
    Allocator empty = default_allocator();
    empty.allocate = [](void*, std::size_t, std::size_t) -> void* { return nullptr; };
    Builder builder("", empty);
    expect_ok(builder.put_flat_level(1, room(5, 5)));
    EXPECT_EQ(builder.build().status.error, BuildError::out_of_memory);
}

TEST(Builder, KeepsAMeshWithNoNamesWhateverOnlySays) {
    Builder builder("only = ['terrain']");
    expect_ok(builder.put_triangles(1, floor_model(20, 20)));
    expect_ok(builder.build().status);
}

TEST(Builder, TakesATileMapsSizeOfTileWhateverItsId) {
    maps::Level tile_map = room(640, 640);
    tile_map.tile_size = 32;
    Builder alone("");
    expect_ok(alone.put_flat_level(2, tile_map));
    const double radius = built(alone).map.value().profile().radius();
    expect_ok(alone.put_flat_level(1, {.obstacles = {block({99, 99}, {130, 130})}}));
    EXPECT_EQ(built(alone).map.value().profile().radius(), radius);
}

TEST(Builder, LetsACostAreaComeAndGo) {
    Builder builder("costs.fire = 10");
    expect_ok(builder.put_flat_level(1, room(20, 10)));
    const auto cost = [&] {
        const Map map = built(builder).map.value();
        return Pathfinder(map).distance({{1, 5}, {19, 5}}).cost;
    };
    EXPECT_NEAR(cost(), 18, 1e-3);
    expect_ok(builder.put_marks(2, {.regions = {region("", "fire", {9, -1}, {11, 11})}}));
    EXPECT_NEAR(cost(), 36, 1e-3);
    builder.erase(2);
    EXPECT_NEAR(cost(), 18, 1e-3);
}

TEST(Builder, KeepsAnUnnamedDoorsStateWhenAnEarlierPartGoes) {
    Builder builder(half_metre_agent);
    expect_ok(builder.put_flat_level(1, room(30, 4)));
    expect_ok(builder.put_marks(2, {.doors = {door("", {10, 0}, {10, 4})}}));
    expect_ok(builder.put_marks(3, {.doors = {door("", {20, 0}, {20, 4})}}));
    Playground before(built(builder).map.value());
    before.world.set_open(GateId{1}, false);
    builder.erase(2);
    Playground after(built(builder).map.value());
    ASSERT_EQ(after.world.take_over(before.world), WorldError::no_error);
    EXPECT_EQ(Pathfinder(after.world).distance({{1, 2}, {29, 2}}).status, Status::unreachable);
}

TEST(Builder, BuildsInTheBackgroundFromThePartsAsTheyWere) {
    std::optional<Builder> builder(std::in_place, half_metre_agent);
    expect_ok(builder->put_triangles(1, junkyard(1).model));
    const Build build = builder->begin();
    auto running = std::async(std::launch::async, [build] { return build.run(); });
    for (double last = 0;
         running.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready;) {
        expect_ok(builder->put_triangles(1, floor_model(5, 5)));
        const double fraction = build.progress().fraction;
        EXPECT_GE(fraction, std::exchange(last, fraction));
    }
    const BuiltMap result = running.get();
    EXPECT_EQ(build.progress().fraction, 1);
    EXPECT_TRUE(result.file ==
                bake::bake(junkyard(1).model, {}, bake::profiles_from_toml(half_metre_agent)).file);
    builder.reset();
    EXPECT_TRUE(build.run().file == result.file);
}

// A game stores its parts beside its save. In the next run it builds them in one go.
TEST(Builder, MakesAMapThatTakesASaveFromAnotherRun) {
    Builder first_run(half_metre_agent);
    expect_ok(first_run.put_triangles(1, floor_model(40, 40)));
    expect_ok(first_run.put_triangles(2, box_model({10, 0, 0}, {11, 3, 30})));
    Playground early(built(first_run).map.value());
    const AgentId walker = early.add_walker({2, 0, 2}, {38, 0, 2});
    early.run(1);
    first_run.erase(2);
    expect_ok(first_run.put_triangles(3, box_model({30, 0, 0}, {31, 3, 20})));
    Playground late(built(first_run).map.value());
    ASSERT_EQ(late.world.take_over(early.world), WorldError::no_error);
    late.run(1);

    Builder second_run(half_metre_agent);
    expect_ok(second_run.put_triangles(3, box_model({30, 0, 0}, {31, 3, 20})));
    expect_ok(second_run.put_triangles(1, floor_model(40, 40)));
    Playground loaded(built(second_run).map.value());
    ASSERT_EQ(loaded.world.restore(fuzz::save_of(late.world)), WorldError::no_error);
    for (Playground* const sim : {&late, &loaded}) sim->run(20);
    EXPECT_EQ(loaded[walker].activity, Activity::arrived);
    EXPECT_TRUE(fuzz::save_of(loaded.world) == fuzz::save_of(late.world));
}

TEST(FoldedObstacles, MakeTheMapOfAFreshBakeOfABase) {
    maps::Level base = room(160, 110);
    Builder builder(half_metre_agent);
    expect_ok(builder.put_flat_level(0, base));
    for (PartId id = 1; id <= 150; ++id) {
        const PartId row = (id - 1) / 15;
        const Vec3 low{5 + 10.0 * static_cast<double>((id - 1) % 15),
                       5 + 10.0 * static_cast<double>(row)};
        expect_ok(builder.put_obstacle(id, {box(low, low + Vec3{6, 5})}));
        base.obstacles.push_back(block({low.x, low.y}, {low.x + 6, low.y + 5}));
    }
    EXPECT_TRUE(built(builder).file ==
                bake::bake(base, {}, bake::profiles_from_toml(half_metre_agent)).file);
}

// The disc's uphill side is far above its centre, and its ground comes only after it does.
TEST(FoldedObstacles, FollowAHillside) {
    Builder builder(half_metre_agent);
    expect_ok(builder.put_triangles(1, floor_model(3, 3)));
    expect_ok(builder.put_obstacle(2, {std::array{Vec3{30, 14, 20}}, 8}));
    static_cast<void>(built(builder));
    expect_ok(builder.put_triangles(1, ModelMaker().ramp({10, 0, 0}, {50, 28, 40}).model));
    const Map map = built(builder).map.value();
    for (const double x : {24.0, 30.0, 36.0})
        EXPECT_FALSE(map.profile().island_at({x, 0.7 * (x - 10), 20}));
    // The way round is two tangents and an arc.
    const double padded = 8.5;
    const double round =
        2 * std::sqrt(18 * 18 - padded * padded) + 2 * padded * std::asin(padded / 18);
    EXPECT_NEAR(path_on(map, {{12, 1.4, 20}, {48, 26.6, 20}}).length, round, 0.1);
}

// The ground at the fence's upper end is missing, as it is if a chunk is not loaded.
TEST(FoldedObstacles, FindTheirFloorAgainAfterAVoid) {
    Builder builder(half_metre_agent);
    expect_ok(builder.put_triangles(1, ModelMaker().ramp({0, 0, 0}, {128, 12.8, 30}).model));
    expect_ok(builder.put_obstacle(2, {std::array{Vec3{0, 0, 15}, Vec3{180, 18, 15}}, 1}));
    EXPECT_EQ(built(builder).map.value().profile().counts().islands, 2);
}

TEST(FoldedObstacles, LeaveNoGroundInsideOnHills) {
    ModelMaker ridges;
    for (int ridge = 0; ridge < 8; ++ridge) {
        const double x = 14.0 * ridge;
        ridges.ramp({x, 0, 0}, {x + 7, 4, 40}).ramp({x + 7, 4, 0}, {x + 14, 0, 40});
    }
    Builder builder(half_metre_agent);
    expect_ok(builder.put_triangles(1, ridges.model));
    expect_ok(builder.put_obstacle(2, {std::array{Vec3{14, 0, 20}, Vec3{98, 0, 20}}, 6}));
    EXPECT_EQ(built(builder).map.value().profile().counts().islands, 1);
}

TEST(FoldedObstacles, PickTheFloorThatARunTimeOneWould) {
    for (const double height : {-1.5, -0.8, 1.7, 2.5}) {
        const std::array centre{Vec3{10, height, 10}};
        Builder builder(half_metre_agent);
        expect_ok(builder.put_triangles(1, floor_model(20, 20)));
        Playground live(built(builder).map.value());
        static_cast<void>(live.world.add_obstacle({{centre, 2}}));
        expect_ok(builder.put_obstacle(2, {centre, 2}));
        const Map folded = built(builder).map.value();
        const Query query{{2, 0, 10}, {18, 0, 10}};
        EXPECT_NEAR(Pathfinder(folded).distance(query).length,
                    Pathfinder(live.world).distance(query).length, 0.1)
            << height;
    }
}

// The shapes stand on a sloping floor, between a floor above and one below.
TEST(FoldedObstacles, BlockWhatTheRunTimeOnesDidAndNoOtherFloor) {
    const auto on_slope = [](double x, double z, double floor = 0) {
        return Vec3{x, floor + x / 5, z};
    };
    const std::vector<Vec3> disc{on_slope(15, 10)};
    const std::vector<Vec3> wall{on_slope(13, 5), on_slope(17, 14)};
    const std::vector<Vec3> concave{on_slope(10, 4), on_slope(20, 4), on_slope(20, 15),
                                    on_slope(10, 15), on_slope(16, 10)};
    ModelMaker floors;
    for (const double floor : {-2.1, 0.0, 2.1})
        floors.ramp(on_slope(0, 0, floor), on_slope(30, 20, floor));
    for (const Shape shape :
         {Shape{disc, 2}, Shape{wall, 0}, Shape{wall, 0.4}, Shape{concave, 0}}) {
        Builder builder(half_metre_agent);
        expect_ok(builder.put_triangles(1, floors.model));
        Playground live(built(builder).map.value());
        ASSERT_TRUE(live.world.add_obstacle({shape}));
        expect_ok(builder.put_obstacle(2, shape));
        const Map folded = built(builder).map.value();
        EXPECT_EQ(folded.profile().data().mesh.island_count(), 3);
        for (const double floor : {-2.1, 0.0, 2.1}) {
            const Query query{on_slope(2, 10, floor), on_slope(28, 10, floor)};
            const double length = Pathfinder(folded).distance(query).length;
            EXPECT_NEAR(length, Pathfinder(live.world).distance(query).length, 0.1);
            EXPECT_EQ(length > 26.2, floor == 0);
        }
    }
}

} // namespace
} // namespace taut::test
