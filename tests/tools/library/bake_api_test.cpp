// Tests the public baking functions in taut/bake.hpp.

#include "taut/bake.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/marks.hpp"
#include "tests/support/models.hpp"

namespace taut::test {
namespace {

auto is_refused_with(const std::string& cause) {
    return testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(cause));
}

TEST(BakeApi, GivesTheSameBytesAsTheBaker) {
    EXPECT_EQ(bake_level(two_rooms(), "radius = 0.5").file, baked(two_rooms(), 0.5).file);
    EXPECT_EQ(bake_model(sample_model()).file,
              bake_file(TAUT_SOURCE_DIR "/maps/samples/yard.obj").file);
}

TEST(BakeApi, PassesOnTheReadersWarningsAndNotes) {
    const Folder folder;
    folder.write("a.geojson",
                 R"({"type": "LineString", "crs": "EPSG:27700", "coordinates": [[0,0],[20,5]]})");
    const BakedMap map = bake_file(folder / "a.geojson");
    EXPECT_THAT(map.warnings, testing::ElementsAre(testing::HasSubstr("no floor")));
    EXPECT_THAT(map.notes, testing::ElementsAre(testing::HasSubstr("EPSG:27700")));
}

TEST(BakeApi, LeavesOutPartsAndWarnsOfAPatternThatMatchesNothing) {
    const maps::Model floor = ModelMaker().ramp({}, {9, 0, 9}).model;
    maps::Model model = ModelMaker{floor}.box({3, 0, 3}, {5, 4, 5}).model;
    model.labels.push_back({"Trigger_1", 0});
    for (maps::ModelFace& face : std::span(model.faces).subspan(2)) face.label = 1;
    const auto area_of = [](const BakedMap& result) {
        return Map::load(result.file)->profile().area();
    };
    const BakedMap result = bake_model(model, "exclude = ['trigger*', 'sky']");
    EXPECT_EQ(area_of(result), area_of(bake_model(floor)));
    EXPECT_THAT(result.warnings, testing::ElementsAre(testing::HasSubstr(
                                     "exclude: there is no node or material \"sky\"")));
}

TEST(BakeApi, ValidatesInputThatWasBuiltInMemory) {
    EXPECT_THAT([] { bake_level({}); }, is_refused_with("no floor"));
    EXPECT_THAT([] { bake_level(room(4, 4), "radius = -1"); },
                is_refused_with("the settings: line 1"));
    EXPECT_THAT([] { bake_level(room(4, std::nan(""))); }, is_refused_with("floor 0: "));
    EXPECT_THAT(
        [] {
            bake_level(room(4, 4, {{{{}}, {}}}));
        },
        is_refused_with("obstacle 0: a polygon needs"));
    maps::Level level = room(4, 4);
    level.marks.links = {{.from = {1, 1}, .to = {2, 2}, .cost = -1}};
    EXPECT_THAT([&] { bake_level(level); }, is_refused_with("link 0: the cost"));
    maps::Model model = sample_model();
    model.faces[0].label = 999;
    EXPECT_THAT([&] { bake_model(model); }, is_refused_with("label"));
}

} // namespace
} // namespace taut::test
