// Tests reading tactics trees and game-defined requirements from TOML, and their use by the
// commands.

#include "bake/settings/read_settings.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/levels.hpp"

namespace taut::test {
namespace {

using testing::HasSubstr;

// A tree whose names and numbers are awkward to quote and to print.
constexpr std::string_view awkward_tree = R"(
[requirements.hurt]
help = "Its health is <low>."
below = { default = 0.5, min = 0, max = 1, help = "A \"share\"." }

[[tactics]]
name = "très \"mal\"?"
test = "Hurt"
below = 0.1
yes = "rest"
no = "go"
at = [1.5, -2]

[[tactics]]
name = "rest"
move = "wait"
seconds = 1e-7
priority = 4

[[tactics]]
name = "go"
move = "follow"
)";

TEST(TacticsTree, SurvivesBeingSavedAndBaked) {
    for (bake::Settings settings : {bake::profiles_from_toml(awkward_tree)[0], bake::Settings()}) {
        settings.tactics.value = or_default(settings.tactics.value);
        const Map map = bake::bake(room(9, 9), settings).map;
        const bake::Settings loaded = bake::profiles_from_toml(map.settings())[0];
        EXPECT_EQ(loaded.tactics.value, settings.tactics.value);
        EXPECT_EQ(loaded.requirements.value, settings.requirements.value);
        EXPECT_EQ(map.profile().tactics()[0].name, settings.tactics.value[0].name);
        EXPECT_EQ(map.profile().tactics().size(), settings.tactics.value.size());
    }
}

TEST(TacticsTree, BelongsToItsProfile) {
    const Map map =
        bake::bake(room(9, 9), {},
                   bake::profiles_from_toml(
                       "[profiles.a]\ntactics = [{name = 'still', move = 'wait'}]\n[profiles.b]"))
            .map;
    EXPECT_EQ(map.profiles()[0].tactics().size(), 1);
    EXPECT_EQ(map.profiles()[1].tactics().size(), bake::default_tree().size());
    EXPECT_TRUE(bake::profiles_from_toml(map.settings())[1].tactics.value.empty());
}

TEST(TacticsTree, ErrorsNameTheNodeAtFault) {
    const auto error_for = [](const std::string& node) {
        return complaint_of([&] {
            bake::profiles_from_toml("tactics = [{name = 'end', move = 'wait'}, {name = 'a', " +
                                     node + "}]");
        });
    };
    EXPECT_THAT(error_for("test = 'stuck', yes = 'a', no = 'end'"),
                HasSubstr("node \"a\": its branches lead back to it"));
    EXPECT_THAT(error_for("test = 'stuck', yes = 'b', no = 'end'"),
                HasSubstr("node \"a\": there is no node \"b\""));
    EXPECT_THAT(error_for("test = 'stuck', yes = 'end'"),
                HasSubstr("node \"a\": a requirement needs a yes and a no"));
    EXPECT_THAT(error_for("move = 'fly'"),
                HasSubstr("node \"a\": there is no requirement or move \"fly\""));
    EXPECT_THAT(error_for("move = 'wait', secs = 1"),
                HasSubstr("node \"a\": there is no attribute \"secs\""));
    EXPECT_THAT(error_for("move = 'wait', seconds = -1"),
                HasSubstr("node \"a\": seconds must be a number from 0"));
    EXPECT_THAT(error_for("test = 'on_terrain', yes = 'end', no = 'end'"),
                HasSubstr("terrain must be a name"));
    EXPECT_THAT(complaint_of([] { bake::profiles_from_toml("[requirements.stuck]"); }),
                HasSubstr("taken"));
}

using TacticsCommands = CommandTest;

TEST_F(TacticsCommands, ListAndStubGameDefinedRequirements) {
    folder.write("a.toml", awkward_tree);
    folder.write("a.map", "height 1\nwidth 9\nmap\n.........");
    EXPECT_THAT(output_of("taut tactics --config a.toml"),
                HasSubstr("| `hurt` | Its health is &lt;low>. | `below` (0.5; 0 to 1)"));
    const auto simulate_with = [&](const std::string& true_requirements) {
        folder.write(
            "scene.json",
            R"({"duration": 5, "agents": [{"from": [1, 0.5], "to": [8, 0.5]}], "requirements": [)" +
                true_requirements + "]}");
        return output_of("taut bake a.map --config a.toml -q && taut simulate a.taut scene.json");
    };
    EXPECT_THAT(simulate_with(""), HasSubstr("1 of 1"));
    EXPECT_THAT(simulate_with("\"hurt\""), HasSubstr("0 of 1"));
}

} // namespace
} // namespace taut::test
