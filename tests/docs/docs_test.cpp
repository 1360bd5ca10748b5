#include "bake/settings/read_settings.hpp"
#include "bake/settings/settings.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/playground.hpp"
#include "tools/settings/reference.hpp"

#include <gmock/gmock.h>

namespace taut::test {
namespace {

TEST(Docs, HoldTheSettingsPageAsDeclared) {
    EXPECT_EQ(contents_of(TAUT_SOURCE_DIR "/docs/settings.md"), tools::settings_reference())
        << "Run: build/bin/taut settings > docs/settings.md";
}

TEST(Docs, HoldTheTacticsAsDeclaredAndExamplesThatLoad) {
    const std::string page = contents_of(TAUT_SOURCE_DIR "/docs/tactics.md");
    EXPECT_THAT(page, testing::EndsWith(tools::tactics_reference({})))
        << "See: build/bin/taut tactics";
    constexpr std::string_view fence = "```toml";
    for (std::size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        EXPECT_NO_THROW(bake::profiles_from_toml(page.substr(at, page.find("```", at) - at)));
    }
}

TEST(Docs, ShowATreeThatWaitsAndThenGoesRound) {
    const std::string page = contents_of(TAUT_SOURCE_DIR "/docs/tactics.md");
    const std::size_t start = page.find("tactics = [");
    Playground sim(
        bake::bake(room(30, 12), {},
                   bake::profiles_from_toml(page.substr(start, page.find("```", start) - start)))
            .map);
    const AgentId agent = sim.add_walker({2, 6}, {28, 6});
    sim.run(1);
    ASSERT_TRUE(sim.world.add_obstacle({{box({14, 5}, {15, 7})}}));
    sim.run(2.5);
    EXPECT_LT(sim[agent].position.x, 7);
    sim.run(10);
    EXPECT_EQ(sim[agent].activity, Activity::arrived);
}

TEST(Docs, ShowAFirstPathThatRuns) {
    const std::string program = contents_of(TAUT_SOURCE_DIR "/tests/docs/first_path.cpp");
    EXPECT_THAT(contents_of(TAUT_SOURCE_DIR "/docs/runtime.md"), testing::HasSubstr(program));
    const Outcome outcome =
        Folder().run("taut bake '" TAUT_SOURCE_DIR
                     "/maps/samples/keep.geojson' -o keep.taut >report && taut-first-path");
    EXPECT_EQ(outcome.exit_code, 0);
    EXPECT_THAT(outcome.out,
                testing::AllOf(testing::StartsWith("2, 2\n"), testing::EndsWith("\n51, 25\n")));
}

TEST(Docs, ShowAGameLoopThatRuns) {
    const std::string page = contents_of(TAUT_SOURCE_DIR "/docs/guide.md");
    const std::string level = contents_of(TAUT_SOURCE_DIR "/tests/docs/room.geojson");
    const std::string program = contents_of(TAUT_SOURCE_DIR "/tests/docs/game_loop.cpp");
    EXPECT_THAT(page, testing::HasSubstr("```json\n" + level + "```"));
    EXPECT_THAT(page, testing::HasSubstr("```cpp\n" + program + "```"));

    const Folder folder;
    folder.write("room.geojson", level);
    const Outcome outcome =
        folder.run("taut bake room.geojson --radius 0.5 >report && taut-game-loop");
    EXPECT_EQ(outcome.exit_code, 0) << outcome.errors;
    EXPECT_THAT(outcome.out, testing::EndsWith("\narrived at 18.0, 2.0\n"));
    EXPECT_THAT(page, testing::HasSubstr("```text\n" + outcome.out + "```"));
}

} // namespace
} // namespace taut::test
