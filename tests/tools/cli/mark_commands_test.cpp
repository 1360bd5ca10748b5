// Runs the commands on a level with marks and two profiles. The marks' names are deliberately
// awkward, to test quoting in the shell, JSON, SVG and CSV.

#include "tests/support/folder.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace taut::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class MarkCommands : public CommandTest {
protected:
    void SetUp() override {
        folder.write("a.map",
                     "height 3\nwidth 12\nmap\n......@.....\n............\n......@.....\n");
        folder.write("marks.json", R"({"type": "FeatureCollection", "features": [
            {"properties": {"kind": "Region", "name": "=Café \"<b>\", & co", "terrain": "Mud"},
             "geometry": {"type": "Polygon", "coordinates": [[[2, 0], [4, 0], [4, 3], [2, 3]]]}},
            {"properties": {"kind": "door", "name": 12, "open": "FALSE"},
             "geometry": {"type": "LineString", "coordinates": [[6.5, 1], [6.5, 2]]}},
            {"properties": {"kind": "link", "name": "l'échelle", "cost": "9", "one_way": 1},
             "geometry": {"type": "LineString", "coordinates": [[5, 1.5], [8, 1.5]]}},
            {"properties": {"kind": "node", "name": "well"}, "geometry": {"type": "Point", "coordinates": [0.5, 1.5]}}]})");
        folder.write(
            "a.toml",
            "[profiles.small]\nradius = 0.2\n[profiles.\"l'ogre\"]\nradius = 0.6\ncosts.mud = 2\n");
        report =
            output_of("taut bake a.map --marks marks.json --config a.toml --save-config b.toml");
    }

    [[nodiscard]] json path_with(std::string_view flags) const {
        return json::parse(output_of(path + " --json " + std::string(flags)));
    }

    const std::string path = "taut path a.taut --from=1,1.5 --to=10,1.5";
    const std::string name = "=Café \"<b>\", & co";
    std::string report;
};

TEST_F(MarkCommands, APathTakesGatesCostsNodesAndAProfile) {
    EXPECT_THAT(report, AllOf(HasSubstr("and for \"l'ogre\", with a radius of 0.6"),
                              HasSubstr("1 regions, 1 terrains, 2 gates")));
    EXPECT_EQ(path_with("")["links"], json::parse(R"([{"name": "l'échelle", "from": 1}])"));
    EXPECT_EQ(path_with("")["regions"], json::array({name}));
    EXPECT_EQ(path_with("--follow-ground")["links"][0]["from"], 1);
    EXPECT_NEAR(path_with("--open 12")["cost"], 9, 1e-6);
    EXPECT_NEAR(path_with("--open 12 --cost mud=3 --cost ground=2")["cost"], 20, 1e-6);
    EXPECT_NEAR(path_with("--open 12 --via well")["cost"], 10, 1e-6);
    EXPECT_NEAR(path_with("--open 12 --profile \"l'ogre\"")["cost"], 17, 1e-6);
    EXPECT_EQ(path_with("--close \"l'échelle\"")["status"], "unreachable");
    EXPECT_EQ(path_with("--cost mud=impassable")["status"], "unreachable");
}

TEST_F(MarkCommands, AnUnknownNameListsTheKnownOnes) {
    EXPECT_THAT(outcome_of(path + " --close 13", 1).errors,
                HasSubstr(R"(no door or link "13"; there are "12", "l'échelle")"));
    EXPECT_THAT(outcome_of(path + " --cost sand=2", 1).errors,
                HasSubstr(R"(there are "ground", "Mud")"));
    EXPECT_THAT(outcome_of(path + " --profile big", 1).errors,
                HasSubstr(R"(there are "small", "l'ogre")"));
    EXPECT_THAT(outcome_of(path + " --cost mud=0", 2).errors, HasSubstr("a rate must be"));
}

TEST_F(MarkCommands, NamesAreEscapedInEveryOutputFormat) {
    EXPECT_EQ(json::parse(output_of("taut info a.taut --json"))["names"]["regions"][0], name);
    EXPECT_THAT(output_of("taut render a.taut -o a.svg && cat a.svg"),
                HasSubstr(">=Café &#34;&#60;b&#62;&#34;, &#38; co</text>"));
    folder.write(
        "scene.json",
        R"({"duration": 6, "agents": [{"from": [1, 1.5], "to": [10, 1.5], "costs": {"mud": 2}}],
                                   "events": [{"at": 0, "open": "12"}, {"at": 0.5, "close": ["12"]}]})");
    EXPECT_THAT(output_of("taut simulate a.taut scene.json --events events.csv"),
                HasSubstr("1 of 1"));
    EXPECT_THAT(folder.read("events.csv"), AllOf(HasSubstr(R"(,0,entered,"'=Café ""<b>"", & co")"),
                                                 HasSubstr(",0,link,l'échelle\n")));
}

TEST_F(MarkCommands, SavedSettingsBakeTheSameMap) {
    EXPECT_THAT(
        output_of(
            "taut bake a.map --marks marks.json --config b.toml -o b.taut && taut check b.taut"),
        AllOf(HasSubstr("l'ogre"), HasSubstr("sampled paths are as short as a plain search finds"),
              testing::Not(HasSubstr("FAIL"))));
    EXPECT_EQ(folder.read("b.taut"), folder.read("a.taut"));
}

} // namespace
} // namespace taut::test
