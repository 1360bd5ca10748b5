// Tests streaming. The judge is one whole bake of the level that the chunks were cut from.

#include "bake/chunks/chunk_file.hpp"
#include "bake/encode/writer.hpp"
#include "bake/settings/read_settings.hpp"
#include "bench/open_levels.hpp"
#include "tests/fuzz/exercise.hpp"
#include "tests/support/builders.hpp"
#include "tests/support/mixed_levels.hpp"

namespace taut::test {
namespace {

constexpr std::string_view two_agents =
    "height = 2\nterrains.planks = 'wood'\ncosts.mud = 2\n"
    "[profiles.man]\ndrop = 4\njump = 2\nradius = 0.5\n[profiles.dog]\nradius = 0.3\nheight = 1";
constexpr double chunk_size = 40;

using ChunkFiles = std::map<PartId, std::vector<std::byte>>;

// Cuts the chunks from -1 to `last` each way. A chunk's id is 10 times its x plus its y, plus 11.
ChunkFiles chunks_of(const Builder& whole, int last) {
    ChunkFiles files;
    for (int x = -1; x <= last; ++x) {
        for (int y = -1; y <= last; ++y) {
            BuiltChunk chunk = whole.build_chunk({chunk_size, x, y});
            expect_ok(chunk.status);
            const int id = 10 * x + y + 11;
            files[static_cast<PartId>(id)] = std::move(chunk.file);
        }
    }
    return files;
}

Builder builder_of(const ChunkFiles& files, std::string_view settings = two_agents) {
    Builder builder(settings);
    for (const auto& [id, file] : files) expect_ok(builder.put_chunk(id, file));
    return builder;
}

// Hills and trees, with junk, a deck of planks and a sealed hut on the corner of four chunks.
Builder outdoor_world(std::uint64_t seed) {
    Builder world(two_agents);
    expect_ok(world.put_triangles(1, bench::valley(72, seed)));
    expect_ok(world.put_triangles(2, junkyard(seed).model, Transform::translation({36, 60, 36})));
    maps::Model deck = floor_model(70, 70);
    deck.labels = {{}, {"Dock"}, {"planks", 1}};
    deck.faces[0].label = 2;
    expect_ok(world.put_triangles(3, deck, Transform::translation({0, 90, 0})));
    expect_ok(world.put_triangles(4, box_model({24, 89, 25}, {44, 94, 45})));
    maps::Marks marks;
    marks.regions = {{"", "bog", "mud", {{{{5, 90, 5}, {60, 90, 5}, {60, 90, 20}}}}}};
    marks.doors = {door("gate", {44, 90, 30}, {69, 90, 50})};
    marks.links = {link("rope", {3, 90, 60}, {66, 90, 66})};
    marks.nodes = {node("camp", {10, 90, 50})};
    expect_ok(world.put_marks(5, marks));
    // Both ends of this fence are far from the chunk that its middle crosses.
    const Map map = built(world).map.value();
    const auto on_hills = [&](double x, double z) {
        return map.profile().nearest_point({x, 0, z}, 50).value();
    };
    expect_ok(world.put_obstacle(6, {std::array{on_hills(4, 70), on_hills(70, 12)}, 1}));
    return world;
}

TEST(Chunks, OfA3dWorldGiveTheBytesOfOneWholeBakeWithNoTileBuilt) {
    for (std::uint64_t seed = 0; seed < seed_count(2); ++seed) {
        const Builder world = outdoor_world(seed);
        const BuiltMap streamed = built(builder_of(chunks_of(world, 2)));
        EXPECT_TRUE(streamed.file == built(world).file) << "seed " << seed;
        EXPECT_EQ(streamed.tiles_built, 0);
    }
}

TEST(Chunks, OfAFlatWorldGivePathsAsShortAsOneWholeBake) {
    for (std::uint64_t seed = 0; seed < seed_count(8); ++seed) {
        // Its walls and the sides of its floor cross the chunks' borders at a slant.
        maps::Level level = transformed(dirty_level(seed), 0.4, {36, 27});
        level.floors.push_back(
            {{{3, 1}, {77, 9}, {40, 35}, {70, 76}, {-8, 60}}, {{10, 35}, {20, 30}, {15, 50}}});
        level.marks.paints = {{"mud", {{{{20, 0}, {55, 20}, {25, 70}}}}}};
        level.marks.links = {link("rope", {6, 6}, {60, 70}, 5)};
        Builder world(two_agents);
        expect_ok(world.put_flat_level(1, level));
        const Map whole = built(world).map.value();
        const Map streamed = built(builder_of(chunks_of(world, 1))).map.value();
        Pathfinder on_whole(whole);
        Pathfinder on_streamed(streamed);
        const auto level_rates = costs_on(whole, {{"mud", 1}});
        for (std::uint64_t trip = 0; trip < 100; ++trip) {
            Query query{whole.profile().random_point(2 * trip),
                        whole.profile().random_point(2 * trip + 1)};
            const Distance weighted = on_whole.distance(query);
            ASSERT_EQ(on_streamed.distance(query).status, weighted.status);
            if (weighted.status != Status::found) continue;
            // Costs over terrain are only as exact as the spacing of the borders' nodes.
            EXPECT_NEAR(on_streamed.distance(query).cost, weighted.cost, 0.01 * weighted.cost);
            query.costs = level_rates;
            EXPECT_NEAR(on_streamed.distance(query).cost, on_whole.distance(query).cost, 0.02);
        }
    }
}

TEST(Chunks, LeaveOutALinkUntilBothOfItsEndsAreLoaded) {
    Builder world(half_metre_agent);
    expect_ok(world.put_triangles(1, floor_model(20, 20)));
    expect_ok(world.put_triangles(2, floor_model(20, 20), Transform::translation({170, 0, 0})));
    expect_ok(world.put_marks(
        3, {.links = {link("ferry", {10, 0, 10}, {180, 0, 10})},
            .nodes = {node("home", {5, 0, 5}, true), node("away", {185, 0, 5}, true)}}));
    Builder game(half_metre_agent);
    expect_ok(game.put_chunk(1, world.build_chunk({chunk_size, 0, 0}).file));
    const BuiltMap near_only = built(game);
    EXPECT_THAT(near_only.warnings, testing::IsEmpty());
    EXPECT_TRUE(near_only.map->marks().find_node("home"));
    EXPECT_FALSE(near_only.map->marks().find_node("away"));

    expect_ok(game.put_chunk(2, world.build_chunk({chunk_size, 4, 0}).file));
    const Map both = built(game).map.value();
    EXPECT_EQ(both.marks().links().size(), 1);
    EXPECT_EQ(path_on(both, {{5, 0, 5}, {185, 0, 5}}).status, Status::found);
}

TEST(Chunks, CanBeBuiltOnWithOnlyTheTouchedTilesRedone) {
    Builder world(half_metre_agent);
    expect_ok(world.put_triangles(1, floor_model(100, 100)));
    Builder game = builder_of(chunks_of(world, 2), half_metre_agent);
    for (Builder* const builder : {&world, &game})
        expect_ok(builder->put_triangles(99, box_model({45, 0, 45}, {50, 3, 50})));
    const BuiltMap streamed = built(game);
    EXPECT_EQ(streamed.tiles_built, 1);
    EXPECT_TRUE(streamed.file == built(world).file);
}

TEST(Chunks, DependOnlyOnWhatIsNearThem) {
    Builder world(half_metre_agent);
    expect_ok(world.put_triangles(1, floor_model(200, 40)));
    const std::vector<std::byte> before = world.build_chunk({chunk_size, 0, 0}).file;
    expect_ok(world.put_triangles(0, box_model({150, 0, 5}, {155, 3, 9})));
    expect_ok(world.put_triangles(2, floor_model(9, 9), Transform::translation({9000, 0, 0})));
    EXPECT_TRUE(world.build_chunk({chunk_size, 0, 0}).file == before);
}

// A whole level could not span this distance, but only the loaded chunks count.
TEST(Chunks, WorkFarFromTheOrigin) {
    Builder game(half_metre_agent);
    for (const std::int64_t x : {-250'000, 0, 250'000}) {
        const Vec3 corner{static_cast<double>(x) * 64, 0, 0};
        Builder world(half_metre_agent);
        expect_ok(world.put_triangles(1, floor_model(64, 64), Transform::translation(corner)));
        expect_ok(game.put_chunk(1, world.build_chunk({64, x, 0}).file));
        const Map map = built(game).map.value();
        EXPECT_NEAR(path_on(map, {corner + Vec3{2, 0, 2}, corner + Vec3{62, 0, 2}}).length, 60,
                    1e-3);
    }
}

TEST(Chunks, AreRefusedIfTheyDoNotFitTheBuilderOrEachOther) {
    Builder world(half_metre_agent);
    expect_ok(world.put_triangles(1, floor_model(100, 100)));
    expect_refusal(world.build_chunk({5}).status, "a chunk's size must be at least 32");
    expect_refusal(world.build_chunk({NAN}).status, "a chunk's size must be from");
    expect_refusal(world.build_chunk({64, std::int64_t{1} << 40}).status, "beyond the limit");
    std::vector<std::byte> file = world.build_chunk({64}).file;
    expect_refusal(Builder("radius = 0.7").put_chunk(1, file), "not baked for a radius of 0.7");
    expect_refusal(Builder("up = 'z'").put_chunk(1, file), "another up axis");

    Builder game(half_metre_agent);
    expect_ok(game.put_chunk(1, file));
    expect_ok(game.put_chunk(2, file));
    expect_refusal(game.build().status, "part 2: part 1 is chunk 0,0 too");
    expect_ok(game.put_chunk(2, world.build_chunk({50, 1, 1}).file));
    expect_refusal(game.build().status, "part 2: the chunk's size is 50, but that of part 1 is 64");
    expect_refusal(game.put_chunk(2, std::span(file).first(file.size() - 1)), "cut short");
    file.back() ^= std::byte{1};
    expect_refusal(game.put_chunk(2, file), "damaged");
    file[format::version_at] = std::byte{9};
    expect_refusal(game.put_chunk(2, file), "newer");
}

// Real levels have slivers of wall that a tile must not keep.
TEST(Chunks, OfTurnedJunkAreAllAccepted) {
    for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
        Builder world(half_metre_agent);
        expect_ok(world.put_triangles(
            1, junkyard(seed).rotate_about_y(degrees(static_cast<double>(17 * seed % 90))).model,
            Transform::translation({25, 0, 25})));
        EXPECT_TRUE(built(builder_of(chunks_of(world, 1), half_metre_agent)).file ==
                    built(world).file);
    }
}

TEST(Chunks, AreNotCutFromMarksThatAGameCouldNotBuild) {
    Builder world(half_metre_agent);
    expect_ok(world.put_triangles(1, floor_model(200, 40)));
    expect_ok(world.put_marks(2, {.nodes = {node("camp", {5, 0, 5}), node("camp", {190, 0, 5})}}));
    expect_refusal(world.build_chunk({chunk_size, 0, 0}).status, "another node is named");
}

// The file is altered to stand for one that another version of Taut baked from the same triangles.
TEST(Chunks, TakeTheirTilesWithThemWhenTheyAreReplaced) {
    Builder world(half_metre_agent);
    expect_ok(world.put_triangles(1, floor_model(20, 20)));
    const std::vector<std::byte> file = world.build_chunk({chunk_size}).file;
    bake::Part other = bake::decode_chunk(file, bake::profiles_from_toml(half_metre_agent), "");
    for (auto& [id, tile] : other.chunk.value().tiles.begin()->second)
        tile = std::make_shared<const bake::BuiltTile>(bake::BuiltTile{tile->source_hash, {}});
    Builder game(half_metre_agent);
    for (const bool comes_back_as_a_chunk : {true, false}) {
        expect_ok(game.put_chunk(1, bake::encode_chunk(other)));
        expect_refusal(game.build().status, "nothing is walkable");
        expect_ok(comes_back_as_a_chunk ? game.put_chunk(1, file)
                                        : game.put_triangles(1, floor_model(20, 20)));
        EXPECT_TRUE(built(game).file == built(world).file);
    }
}

// The checksum is repaired, so that the damage reaches the decoder and then the pipeline.
TEST(Chunks, ThatAreDamagedAreRefusedOrGiveAMapThatIsSafe) {
    constexpr std::string_view large_agent = "radius = 2\nheight = 4\nclimb = 1";
    Builder world(large_agent);
    expect_ok(world.put_triangles(
        1, ModelMaker().ramp({120, 0, 0}, {140, 3, 20}).box({126, 0, 8}, {128, 9, 9}).model));
    expect_ok(world.put_marks(2, {.links = {link("hop", {123, 0.5, 3}, {137, 2.5, 17})}}));
    const std::vector<std::byte> file = world.build_chunk({256}).file;
    Random random(1);
    std::array<int, 2> outcomes{};
    for (std::uint64_t trial = 0; trial < seed_count(400); ++trial) {
        std::vector<std::byte> damaged = file;
        const std::size_t at =
            format::header_size + random.below(file.size() - format::header_size);
        damaged[at] ^= static_cast<std::byte>(1U << random.below(8));
        if (trial % 10 == 0) damaged.resize(at);
        bake::write_size_and_checksum(damaged);
        Builder game(large_agent);
        const BuiltMap result = game.put_chunk(1, damaged) ? game.build() : BuiltMap{};
        EXPECT_TRUE(!result.map || fuzz::exercise(*result.map)) << "trial " << trial;
        ++outcomes[result.map ? 1 : 0];
    }
    EXPECT_THAT(outcomes, testing::Each(testing::Gt(40)));
}

} // namespace
} // namespace taut::test
