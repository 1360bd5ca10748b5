// Runs the built `taut` and `taut-bench` programs on a flat sample level, and checks their output,
// files and exit codes.

#include "tests/support/folder.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace taut::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class Commands : public CommandTest {
protected:
    void SetUp() override {
        folder.write("keep.geojson", contents_of(TAUT_SOURCE_DIR "/maps/samples/keep.geojson"));
        folder.write("scene.json", contents_of(TAUT_SOURCE_DIR "/maps/samples/keep.scene.json"));
        report = output_of("taut bake keep.geojson --radius 0.5");
    }

    std::string report;
};

TEST_F(Commands, BakeReportsSizesIslandsGapsAndTimes) {
    EXPECT_THAT(report, AllOf(HasSubstr("on disk"), HasSubstr("islands   1"),
                              HasSubstr("width 0.9, at (41.00, 23.45)"), HasSubstr("time")));
    EXPECT_THAT(output_of("taut bake keep.geojson --radius 1.1"),
                HasSubstr("do not reach each other"));
}

TEST_F(Commands, FlagsOverrideTheConfigAndAreSaved) {
    folder.write("in.toml", "\xEF\xBB\xBFradius = 0.25\r\neffort = 3\r\n");
    EXPECT_THAT(
        output_of("taut bake keep.geojson --effort 9 --config in.toml --save-config out.toml"),
        HasSubstr("radius of 0.25"));
    EXPECT_EQ(
        folder.read("out.toml"),
        "radius = 0.25\nheight = 1.8\nclimb = 0.4\nslope = 45\ndrop = 0\njump = 0\nleap_cost = "
        "1.25\nsteep = 0\nup = \"auto\"\nexclude = []\n"
        "only = []\nexclude_flags = 0\ncollision = []\nkinds = {}\n"
        "effort = 9\nnodes = \"corners\"\ncosts = {}\nterrains = {}\nrequirements = {}\ntactics = "
        "[]\n");
    EXPECT_EQ(
        json::parse(output_of("taut info keep.taut --json"))["settings"],
        json::parse(
            R"({"radius": 0.25, "height": 1.8, "climb": 0.4, "slope": 45, "up": "auto", "effort": 9,
"drop": 0, "jump": 0, "leap_cost": 1.25, "steep": 0, "exclude": [], "only": [], "exclude_flags": 0, "kinds": {},
"nodes": "corners", "costs": {}, "terrains": {}, "collision": [], "requirements": "{}", "tactics": "[]"})"));
}

TEST_F(Commands, PathAnswersEveryRowEvenIfOneIsOffTheMesh) {
    folder.write("rows.csv", "2,2,2.1,6\n2,2,900,900\n");
    EXPECT_THAT(output_of("taut path keep.taut --queries rows.csv"),
                AllOf(HasSubstr("found: length 4.00"), HasSubstr("off_mesh: the goal")));
    const json path = json::parse(output_of("taut path keep.taut --from=2,2 --to=2.1,6 --json"));
    EXPECT_EQ(path["points"], json::parse("[[2, 2], [2.1, 6]]"));
    EXPECT_EQ(path["cost"], path["length"]);
}

TEST_F(Commands, SimulateWalksTheSameOnTwoThreads) {
    EXPECT_THAT(output_of("taut simulate keep.taut scene.json --trace one.csv && "
                          "taut simulate keep.taut scene.json --trace two.csv --threads 2"),
                HasSubstr("2 of 2"));
    EXPECT_TRUE(folder.read("one.csv") == folder.read("two.csv"));
    EXPECT_THAT(outcome_of("taut simulate keep.taut scene.json --threads 0", 2).errors,
                HasSubstr("--threads"));
}

TEST_F(Commands, SimulateWritesATraceThatRenderDraws) {
    EXPECT_THAT(output_of("taut simulate keep.taut scene.json --trace t.csv"), HasSubstr("2 of 2"));
    const std::string trace = folder.read("t.csv");
    EXPECT_THAT(trace, testing::StartsWith("time,agent,x,y\n0,0,2,2\n0,1,7,28\n"));
    EXPECT_EQ(std::ranges::count(trace, '\n'), 1 + 3 * (35 * 60 + 1));
    EXPECT_THAT(
        output_of("taut render keep.taut -o a.PNG && taut render keep.taut --trace t.csv -o b.png"),
        HasSubstr("b.png"));
    EXPECT_THAT(folder.read("a.PNG"), testing::StartsWith("\x89PNG"));
    EXPECT_NE(folder.read("a.PNG"), folder.read("b.png"));
    EXPECT_THAT(output_of("taut render keep.taut --from=2,2 --to=51,25 -o c.svg && cat c.svg"),
                HasSubstr("</svg>"));
}

TEST_F(Commands, ObstaclesChangePathsAndScenes) {
    const auto gate = [](std::string_view pass) {
        return R"({"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[42,3],[42,5],[42,7]]}, "properties": {"cost": 7, "pass": ")" +
               std::string(pass) + "\"}}";
    };
    const auto path_with = [&](std::string_view pass) {
        folder.write("gate.geojson", gate(pass));
        return json::parse(
            output_of("taut path keep.taut --from=40,6 --to=45,6 --obstacles gate.geojson --json"));
    };
    EXPECT_EQ(path_with("around")["status"], "unreachable");
    EXPECT_NEAR(path_with("Vault")["cost"].get<double>(), 12, 0.01);
    folder.write("gate.geojson", gate("over"));
    EXPECT_THAT(outcome_of("taut render keep.taut -o a.png --obstacles gate.geojson", 1).errors,
                HasSubstr("gate.geojson: feature 1: \"pass\" must be"));
    folder.write(
        "shut.json",
        R"({"duration": 3, "agents": [{"from": [30, 6], "to": [45, 6]}], "events": [{"at": 1, "add": )" +
            gate("around") + "}]}");
    EXPECT_THAT(output_of("taut simulate keep.taut shut.json"), HasSubstr("1, with no way open"));
}

TEST_F(Commands, BenchComparesCrowdsAndCrates) {
    const json crowds = json::parse(
        output_of("taut-bench keep.geojson --radius 0.5 --scene scene.json --rounds 1 --json"));
    EXPECT_EQ(crowds["taut"]["arrived"], 2);
    EXPECT_GE(crowds["detour"]["arrived"], 1);
    const json crates = json::parse(
        output_of("taut-bench keep.geojson --obstacles 20 --queries 50 --rounds 1 --json"));
    EXPECT_EQ(crates.at("obstacles"), 20);
    EXPECT_GT(crates.at("taut").at("slack_query_us"), 0);
    EXPECT_GT(crates.at("taut").at("add_us"), 0);
    EXPECT_FALSE(crates.at("taut").contains("own_rates_query_us"));
}

TEST_F(Commands, BenchCombinesDoorsLinksRegionsAndCrates) {
    const json row =
        json::parse(output_of("taut-bench keep.geojson --doors 2 --links 3 --regions 4 "
                              "--obstacles 5 --queries 20 --rounds 1 --json"));
    for (const auto& [feature, count] :
         {std::pair("doors", 2), {"links", 3}, {"regions", 4}, {"obstacles", 5}})
        EXPECT_EQ(row.at(feature), count) << feature;
    for (const char* const figure : {"query_us", "slack_query_us", "own_rates_query_us", "add_us"})
        EXPECT_GT(row.at("taut").at(figure), 0) << figure;
    EXPECT_GT(row.at("detour").at("query_us"), 0);
}

TEST_F(Commands, CheckPassesABakedMapAndRefusesADamagedOne) {
    EXPECT_THAT(output_of("taut check keep.taut"), testing::Not(HasSubstr("FAIL")));
    folder.write("cut.taut", folder.read("keep.taut").substr(0, 999));
    EXPECT_THAT(outcome_of("taut check cut.taut", 1).errors,
                HasSubstr("cut.taut: the file is cut short"));
}

TEST_F(Commands, BadInputExitsWithOneAndLosesNothing) {
    const std::string map = folder.read("keep.taut");
    const std::string level = folder.read("keep.geojson");
    folder.write("lost.json", R"({"duration": 1, "agents": [{"from": [2, 2], "to": [900, 2]}]})");
    const auto names = folder.names();
    for (const auto& [command, message] : {
             std::pair("taut bake keep.geojson --radius 99", "keep.geojson: nothing is walkable"),
             {"taut bake absent.map -o keep.taut", "absent.map: cannot be read"},
             {"taut bake keep.geojson -o ./keep.geojson", "would replace keep.geojson"},
             {"taut bake keep.geojson --save-config no/such.toml",
              "no/such.toml: cannot be written"},
             {"trap '' XFSZ; ulimit -f 4; taut bake keep.geojson", "keep.taut: cannot be written"},
             {"taut simulate keep.taut lost.json --trace t.csv",
              "lost.json: agent 0: its goal (900, 2): it is off"},
             {"taut simulate keep.taut scene.json --trace keep.taut", "would replace keep.taut"},
             {"taut info keep.geojson", "not a baked Taut map"},
         }) {
        EXPECT_THAT(outcome_of(command, 1).errors, HasSubstr(message));
    }
    EXPECT_TRUE(folder.read("keep.taut") == map);
    EXPECT_EQ(folder.read("keep.geojson"), level);
    EXPECT_EQ(folder.names(), names);
}

TEST_F(Commands, BadUsageExitsWithTwo) {
    for (const char* command :
         {"taut", "taut cook", "taut bake", "taut bake keep.geojson --radius nan",
          "taut bake keep.geojson --radius ''", "taut path keep.taut",
          "taut path keep.taut --from=1,2", "taut path keep.taut --from=1 --to=2,2",
          "taut render keep.taut -o a.gif"}) {
        EXPECT_THAT(outcome_of(command, 2).errors, HasSubstr("--help"));
    }
}

TEST_F(Commands, BenchPrintsARowForTheLevel) {
    const json row = json::parse(
        output_of("taut-bench keep.geojson --radius 0.5 --queries 20 --rounds 1 --json"));
    EXPECT_EQ(row["level"], "keep.geojson");
    EXPECT_EQ(row["queries"], 20);
    EXPECT_EQ(row["taut"]["file_bytes"], folder.read("keep.taut").size());
    EXPECT_EQ(row["detour"]["failures"], 0);
    EXPECT_THAT(output_of("taut-bench keep.geojson keep.geojson --queries 5 --rounds 1"),
                HasSubstr("geometric mean"));
}

} // namespace
} // namespace taut::test
