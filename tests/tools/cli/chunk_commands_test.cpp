// Tests `taut bake --chunk-size`, as a build would run it.

#include "tests/support/builders.hpp"
#include "tests/support/folder.hpp"

#include <nlohmann/json.hpp>

namespace taut::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string floor_obj(int west, int east, double rise = 0) {
    return fmt::format("v {0} 0 0\nv {0} 0 60\nv {1} {2} 60\nv {1} {2} 0\nf 1 2 3 4\n", west, east,
                       rise);
}

class ChunkCommands : public CommandTest {
protected:
    void SetUp() override {
        folder.write("west.obj", floor_obj(-64, 100));
        folder.write("east.obj", floor_obj(100, 190));
    }

    const std::string bake = "taut bake --radius 0.5 --height 2 --chunk-size 64 ";
};

TEST_F(ChunkCommands, CutSeveralFilesIntoOneWorld) {
    EXPECT_THAT(output_of(bake + "west.obj east.obj -o world --depfile world.d"),
                HasSubstr("Baked 4 chunks of size 64"));
    EXPECT_EQ(output_of("LC_ALL=C ls world"),
              "chunk_-1_0.tautc\nchunk_0_0.tautc\nchunk_1_0.tautc\nchunk_2_0.tautc\n");
    EXPECT_THAT(folder.read("world.d"), HasSubstr("world/chunk_2_0.tautc:"));
    Builder game(half_metre_agent);
    for (PartId id = 0; id < 4; ++id) {
        const std::string file =
            folder.read(fmt::format("world/chunk_{}_0.tautc", static_cast<int>(id) - 1));
        expect_ok(game.put_chunk(id, std::as_bytes(std::span(file))));
    }
    const BuiltMap map = built(game);
    EXPECT_EQ(map.tiles_built, 0);
    EXPECT_NEAR(path_on(*map.map, {{-60, 0, 5}, {180, 0, 5}}).length, 240, 1e-3);
}

TEST_F(ChunkCommands, GiveTheSameChunkWhenItIsBakedApart) {
    EXPECT_EQ(output_of(bake + "west.obj east.obj -q -o world"), "");
    EXPECT_EQ(output_of(bake + "west.obj -q --chunk -1,0 --threads 1 -o alone.tautc"), "");
    EXPECT_TRUE(folder.read("alone.tautc") == folder.read("world/chunk_-1_0.tautc"));
    EXPECT_THAT(outcome_of("taut info alone.tautc", 1).errors, HasSubstr("it is a chunk"));
    // A build needs its output, even from a square with nothing in it.
    EXPECT_THAT(output_of(bake + "west.obj --chunk 9,9 -o empty"), HasSubstr("1 written"));
}

TEST_F(ChunkCommands, RebakeOnlyTheAreaThatChanged) {
    EXPECT_THAT(output_of(bake + "west.obj east.obj -o world"), HasSubstr("with 16 tiles built"));
    folder.write("east.obj", floor_obj(100, 190, 5));
    EXPECT_THAT(
        output_of(bake + "west.obj east.obj -o world"),
        testing::AllOf(HasSubstr("2 written, 2 unchanged"), HasSubstr("with 6 tiles built")));
    folder.write("world/chunk_0_0.tautc", "damaged");
    EXPECT_THAT(output_of(bake + "west.obj east.obj -o world"), HasSubstr("1 written"));
    EXPECT_EQ(output_of(bake + "west.obj east.obj -q -o clean && diff -r world clean"), "");
    EXPECT_THAT(outcome_of(bake + "east.obj -o world", 0).errors, HasSubstr("did not make it"));
}

TEST_F(ChunkCommands, WarnOfAMisspeltNameAndTellUnnamedTwinsApart) {
    folder.write("agents.toml", "exclude = ['folage']");
    const std::string link = R"({"type": "Feature", "properties": {"kind": "link"}, "geometry":
        {"type": "LineString", "coordinates": [[5, 0, 5], [9, 0, 9]]}})";
    folder.write("marks.geojson",
                 fmt::format(R"({{"type": "FeatureCollection", "features": [{0}, {0}]}})", link));
    EXPECT_THAT(
        outcome_of(bake + "west.obj --config agents.toml --marks marks.geojson -o world", 0).errors,
        HasSubstr("folage"));
    Builder game(half_metre_agent);
    const std::string file = folder.read("world/chunk_0_0.tautc");
    expect_ok(game.put_chunk(1, std::as_bytes(std::span(file))));
    EXPECT_TRUE(built(game).map.value().marks().find_gate("link from 5 0 5 to 9 0 9 #2"));
}

TEST_F(ChunkCommands, ExplainMisuse) {
    EXPECT_THAT(outcome_of(bake + "west.obj -o a.taut", 1).errors, HasSubstr("give a folder"));
    EXPECT_THAT(outcome_of("taut bake west.obj --chunk 0,0", 2).errors, HasSubstr("--chunk-size"));
    EXPECT_THAT(outcome_of(bake + "west.obj --chunk 3", 2).errors, HasSubstr("X,Y"));
    EXPECT_THAT(outcome_of(bake + "west.obj -o a.tautc", 1).errors, HasSubstr("only one chunk"));
    EXPECT_THAT(outcome_of("taut bake west.obj --chunk-size nan", 1).errors, HasSubstr("size"));
    EXPECT_THAT(folder.names(), ElementsAre("east.obj", "west.obj"));
}

TEST_F(ChunkCommands, BenchTimesRebuildsBesideRecast) {
    folder.write("small.obj", floor_obj(0, 40));
    const std::string line =
        output_of("taut-bench small.obj --rebuild --json --rounds 1 --queries 5");
    const auto row = nlohmann::json::parse(line);
    for (const char* const side : {"taut", "detour"}) {
        EXPECT_GT(row.at(side).at("rebuild_ms"), 0);
        EXPECT_THAT(row.at(side).at("rebuilt_tiles").get<double>(),
                    testing::AllOf(testing::Ge(0.99), testing::Le(4)));
    }
}

} // namespace
} // namespace taut::test
