// Tests taut-bench's statistics, its sets of levels, its reports and its check against a baseline.

#include "bench/baseline.hpp"
#include "bench/level_set.hpp"
#include "maps/parsing/json.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/levels.hpp"

#include <numeric>

namespace taut::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view small_grid = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n";

TEST(TimeSpread, GivesTheMedianThe99thPercentileAndTheWorst) {
    std::vector<double> times(201);
    std::iota(times.rbegin(), times.rend(), 1);
    const bench::TimeSpread spread = bench::spread_of(times);
    EXPECT_EQ(spread.median, 101);
    EXPECT_EQ(spread.percentile_99, 199);
    EXPECT_EQ(spread.worst, 201);
}

TEST(Baseline, ComparesRatiosToDetourAndNotAbsoluteTimes) {
    // The results of a run with one level, where Detour's file has 100 bytes and Taut's has
    // `bytes`.
    const auto row = [](double taut_us, double detour_us, std::size_t bytes = 50) {
        return std::vector<bench::ResultRow>{
            {"a",
             1,
             {9, {taut_us, {}, 1, bytes, 100, 1}, bench::DetourFigures{detour_us, {}, 100}, {}}}};
    };
    for (const std::string& text :
         {bench::json_list(row(1, 10)), bench::json_line(row(1, 10)[0])}) {
        const bench::Baseline baseline = bench::parse_baseline(text);
        EXPECT_THAT(check_against_baseline(row(5, 45), baseline, 0.25).regressions,
                    testing::IsEmpty());
        EXPECT_THAT(check_against_baseline(row(0.5, 3), baseline, 0.25).regressions,
                    testing::ElementsAre(HasSubstr("query time")));
        EXPECT_THAT(check_against_baseline(row(1, 10, 70), baseline, 0.25).regressions,
                    testing::ElementsAre(HasSubstr("file size")));
    }
}

using BenchSets = CommandTest;

TEST_F(BenchSets, ListLevelsAndRecipesWithTheirSettings) {
    folder.write("dungeon.toml", "size = [20, 20]\nstep = [{do = 'rooms'}]");
    folder.write(
        "set.toml",
        "queries = 7\nsettings = {radius = 0.1}\n[[level]]\nfile = 'a.map'\nqueries = 'trips.csv'\n"
        "[[level]]\nrecipe = 'dungeon.toml'\nseed = 3\nsettings = {effort = 0}");
    const auto entries = bench::entries_of({folder / "set.toml"}, {});
    ASSERT_EQ(entries.size(), 2);
    EXPECT_EQ(entries[0].scenario, folder / "trips.csv");
    EXPECT_EQ(entries[1].name, "dungeon, seed 3");
    EXPECT_EQ(entries[1].queries, 7);
    EXPECT_EQ(entries[1].settings.radius.value, 0.1);
    EXPECT_EQ(entries[1].settings.effort.value, 0);
    EXPECT_EQ(bench::entries_of({}, {}).size(), 5);
}

TEST_F(BenchSets, GenerateOpenLevelsOfAGivenWidthAndSeed) {
    folder.write("set.toml",
                 "[[level]]\ngenerate = 'forest'\nwidth = 100\n"
                 "[[level]]\ngenerate = 'forest'\nwidth = 100\nseed = 2\nobstacles = 9\n"
                 "[[level]]\ngenerate = 'valley'\nwidth = 32\n"
                 "[[level]]\ngenerate = 'speckled'\nwidth = 16");
    const auto entries = bench::entries_of({folder / "set.toml"}, {});
    ASSERT_EQ(entries.size(), 4);
    EXPECT_EQ(entries[0].name, "forest 100");
    EXPECT_EQ(entries[1].name, "forest 100, seed 2");
    EXPECT_EQ(entries[1].features, bench::Features{.obstacles = 9});
    const auto flat_level = [&](std::size_t i) {
        return std::get<maps::Level>(bench::level_of(entries[i]));
    };
    const auto first_tree_x = [&](std::size_t i) {
        return flat_level(i).obstacles.at(0).lines.at(0).at(0).x;
    };
    // A forest has a tree for each 200 square metres.
    EXPECT_EQ(flat_level(0).obstacles.size(), 50);
    const double x = first_tree_x(0);
    EXPECT_EQ(first_tree_x(0), x);
    EXPECT_NE(first_tree_x(1), x);
    EXPECT_TRUE(std::holds_alternative<maps::Model>(bench::level_of(entries[2])));
    EXPECT_EQ(flat_level(3).marks.paints.size(), 1);
}

TEST_F(BenchSets, RefuseALevelThatCannotBeGenerated) {
    for (const auto& [keys, message] :
         {std::pair("generate = 'desert'", "generate must be"),
          {"generate = 'forest'\nwidth = 15", "width"},
          {"generate = 'forest'\nfile = 'a.map'", "only one of them"}}) {
        folder.write("set.toml", std::string("[[level]]\n") + keys);
        EXPECT_THAT(complaint_of([&] { bench::entries_of({folder / "set.toml"}, {}); }),
                    HasSubstr(message));
    }
}

TEST_F(BenchSets, ReportAFolderAndCarryOnPastABadLevel) {
    folder.write("=<b>.map", small_grid);
    folder.write("bad.map", "nonsense");
    folder.write("scene.json", R"({"agents": []})");
    const Outcome outcome =
        outcome_of("taut-bench . --queries 5 --rounds 1 -o r.json -o r.csv -o r.html", 1);
    EXPECT_THAT(outcome.errors, HasSubstr("1 of 2 levels were not measured"));
    EXPECT_EQ(maps::parse_json(folder.read("r.json"))[0]["level"], "=<b>.map");
    EXPECT_THAT(folder.read("r.csv"),
                HasSubstr("level,radius,queries,bake_seconds,taut_query_us,taut_median_us"));
    EXPECT_THAT(folder.read("r.csv"), HasSubstr("'=<b>.map"));
    EXPECT_THAT(folder.read("r.html"),
                testing::AllOf(HasSubstr("=&#60;b&#62;.map"), HasSubstr("base64,iVBOR"),
                               testing::Not(HasSubstr("=<b>"))));
}

TEST_F(BenchSets, FailOnARegressionAndKeepTheBaseline) {
    folder.write("a.map", small_grid);
    folder.write(
        "old.json",
        R"([{"level": "a.map", "radius": 0.4, "queries": 5, "taut": {"query_us": 1e9, "file_bytes": 1, "memory_bytes": 1e9}, "detour": {"query_us": 1, "file_bytes": 1000}}])");
    const std::string command = "taut-bench a.map --queries 5 --rounds 1 --baseline old.json";
    EXPECT_THAT(outcome_of(command, 1).errors, HasSubstr("regression: \"a.map\": file size"));
    EXPECT_THAT(outcome_of(command + " --radius 0", 1).errors, HasSubstr("at the same radius"));
    EXPECT_THAT(output_of(command + " --tolerance 1e6"), HasSubstr("a.map"));
    EXPECT_THAT(outcome_of(command + " -o old.json", 1).errors, HasSubstr("old.json"));
    EXPECT_THAT(folder.read("old.json"), HasSubstr("1e9"));
}

} // namespace
} // namespace taut::test
