// Tests that the benchmark is fair to Detour: that the peer finds the right paths on the exported
// mesh and admits its failures, and that queries are sampled evenly from a scenario.

#include "bake/settings/read_settings.hpp"
#include "bench/detour_crowd.hpp"
#include "bench/detour_peer.hpp"
#include "bench/queries.hpp"
#include "bench/table.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/levels.hpp"

#include <nlohmann/json.hpp>

namespace taut::test {
namespace {

TEST(DetourPeer, AgreesWithTautWhereThereIsOnlyOneWay) {
    const Map map =
        baked(room(30, 10, {block({8, -1}, {9, 7}), block({18, 3}, {19, 11})}), 0.5).map;
    bench::DetourPeer detour(bench::export_for_detour(map.profile()));
    for (const Query& query : bench::random_queries(map.profile(), 100)) {
        ASSERT_TRUE(detour.find(query));
        EXPECT_NEAR(detour.length(), path_on(map, query).length, 1e-3);
    }
}

TEST(DetourPeer, CountsAPartialPathAsAFailure) {
    const Map map = baked(room(30, 10, {block({8, -1}, {9, 11})}), 0.5).map;
    EXPECT_FALSE(
        bench::DetourPeer(bench::export_for_detour(map.profile())).find({{2, 2}, {20, 2}}));
}

TEST(DetourPeer, GetsAMeshCutAtTerrainOnlyIfThatHasItsOwnRate) {
    maps::Level level = room(30, 10);
    const auto size_with = [&](const std::string& settings) {
        return bench::export_for_detour(
                   bake::bake(level, {}, bake::profiles_from_toml(settings)).map.profile())
            .file.size();
    };
    const std::size_t plain = size_with("");
    level.marks.paints.push_back({"mud", {maps::rectangle({5, 3}, {9, 6})}});
    EXPECT_EQ(size_with(""), plain);
    EXPECT_GT(size_with("costs = {mud = 2}"), plain);
}

TEST(CrowdReport, SaysWhyDetourCrowdCannotPlayAScene) {
    const auto report_on = [](double radius, std::vector<maps::SceneEvent> events) {
        maps::Level level = room(30, 10);
        level.marks.doors.push_back({.name = "gate", .shapes = block({15, 0}, {16, 10})});
        const maps::Scene scene{.duration = 0.1, .agents = {{{2, 2}}}, .events = std::move(events)};
        return bench::crowd_report("", bench::compare_crowds(baked(level, radius).map, scene, 1),
                                   false);
    };
    EXPECT_THAT(report_on(0.5, {}), testing::HasSubstr("of DetourCrowd's time"));
    EXPECT_THAT(report_on(0, {}), testing::HasSubstr("an agent has a radius of 0"));
    EXPECT_THAT(report_on(0.5, {{0, maps::GateChange{"", "gate"}}}),
                testing::HasSubstr("opens or closes a door"));
}

TEST(CrowdReport, RefusesDetourCrowdTheOrdersThatItLacks) {
    const Map map = baked(room(30, 10), 0.5).map;
    const auto refusal_of = [&](const maps::SceneAgent& agent) {
        return bench::why_detour_cannot_play(map.profile(), {.agents = {{{2, 2}}, agent}})
            .value_or("");
    };
    const maps::Position at{5, 5};
    EXPECT_EQ(refusal_of({at, at}), "");
    EXPECT_THAT(refusal_of({.from = at, .priority = 1}), testing::HasSubstr("priority"));
    EXPECT_THAT(refusal_of({.from = at, .hold = true}), testing::HasSubstr("holds"));
    EXPECT_THAT(refusal_of({.from = at, .to = at, .stop_within = 1}),
                testing::HasSubstr("stopping"));
    EXPECT_THAT(refusal_of({.from = at, .to = at, .partial = true}), testing::HasSubstr("partial"));
    EXPECT_THAT(refusal_of({.from = at, .follow = 0}), testing::HasSubstr("follows"));
    EXPECT_THAT(refusal_of({.from = at, .velocity = at}), testing::HasSubstr("driven"));
    const maps::Scene ruled{.agents = {{at}}, .links = {{"ladder", {.capacity = 2}}}};
    EXPECT_THAT(bench::why_detour_cannot_play(map.profile(), ruled).value_or(""),
                testing::HasSubstr("link"));
}

// The second set-up has the earliest last arrival only because it strands an agent.
TEST(CrowdReport, NamesDetourCrowdsBestSetupAtEachMeasure) {
    const bench::CrowdComparison crowds{
        10,
        {10, 20, 0, 1},
        {{"careful", {10, 30, 0.3, 8}}, {"hasty", {9, 15, 0.5, 2}}, {"aloof", {10, 25, 0.1, 9}}}};
    const auto report = nlohmann::json::parse(bench::crowd_report("", crowds, true));
    EXPECT_EQ(report.at("detour"), report.at("detour_setups").at("careful"));
    EXPECT_EQ(report.at("detour_best"), nlohmann::json::parse(R"({
        "arrived": {"value": 10, "setup": "careful"},
        "last_arrival": {"value": 25, "setup": "aloof"},
        "deepest_overlap": {"value": 0.1, "setup": "aloof"},
        "step_us": {"value": 2, "setup": "hasty"}})"));
    EXPECT_THAT(bench::crowd_report("", crowds, false),
                testing::HasSubstr("0.500 of DetourCrowd's time"));
}

TEST(BenchQueries, AreAnEvenSampleOfTheScenario) {
    const Folder folder;
    std::string rows = "version 1\n";
    for (int x = 0; x < 8; ++x) rows += fmt::format("0\ta.map\t9\t9\t{}\t1\t4\t4\t0\n", x);
    folder.write("a.map.scen", rows);
    const auto queries =
        bench::queries_for(folder / "a.map.scen", baked(room(9, 9), 0).map.profile(), 2);
    ASSERT_EQ(queries.size(), 2);
    EXPECT_EQ(queries[0].from, (Vec3{0.5, 1.5}));
    EXPECT_EQ(queries[1].from, (Vec3{4.5, 1.5}));
}

} // namespace
} // namespace taut::test
