// Tests that a scene's orders and link rules reach the world, and that the jobs all run.

#include "tests/support/marks.hpp"
#include "tools/jobs/tbb_jobs.hpp"
#include "tools/scene/run_scene.hpp"

namespace taut::test {
namespace {

TEST(RunScene, GivesEachAgentItsOrder) {
    const maps::Scene scene = maps::parse_scene(R"({"duration": 8,
        "agents": [{"from": [2, 2], "follow": 1, "stop_within": 3},
                   {"from": [6, 2], "to": [16, 2]},
                   {"from": [2, 10], "velocity": [1, 0]},
                   {"from": [2, 14], "to": [16, 14], "stop_within": 4},
                   {"from": [10, 18], "to": [50, 18], "partial": true},
                   {"from": [10, 6], "hold": true}]})");
    std::vector<Vec3> ends;
    const auto record = [&](double, std::span<const Vec3> positions) {
        ends.assign(positions.begin(), positions.end());
    };
    const tools::SceneResult result =
        tools::run_scene(baked(room(20, 20), 0.5).map, scene, {record});
    EXPECT_EQ(result.agents_with_goals, 4);
    EXPECT_THAT(result.stranded, testing::IsEmpty());
    EXPECT_THAT(ends, testing::ElementsAre(is_near({13.5, 2}, 0.6), is_near({16, 2}, 0.1),
                                           is_near({10, 10}, 0.3), is_near({12.5, 14}, 0.6),
                                           is_near({19.5, 18}, 0.1), is_near({10, 6})));
}

TEST(RunScene, SetsTheRulesOfLinksByName) {
    maps::Level level = room(20, 6, {block({9, -1}, {11, 7})});
    level.marks.links = {link("Ladder", {8, 3}, {12, 3})};
    level.marks.doors = {door("hatch", {18, 0}, {18, 6})};
    const Map map = baked(level, 0.5).map;
    const auto arrival_with = [&](const char* link_name, double seconds) {
        const maps::Scene scene{.duration = 9,
                                .agents = {{{5, 3}, maps::Position{15, 3}}},
                                .links = {{link_name, {.seconds = seconds}}}};
        return tools::run_scene(map, scene).last_arrival;
    };
    EXPECT_NEAR(arrival_with("ladder", 4) - arrival_with("ladder", 2), 2, 0.3);
    EXPECT_THAT(complaint_of([&] { arrival_with("hatch", 1); }),
                testing::AllOf(testing::HasSubstr("hatch"), testing::HasSubstr("Ladder")));
}

TEST(TbbJobs, RunEachPieceOnce) {
    for (const int threads : {1, 2, 64}) {
        tools::TbbJobs jobs(threads);
        std::vector<int> calls(1000);
        const Job count_call{
            [](void* context, std::uint32_t piece) { ++static_cast<int*>(context)[piece]; },
            calls.data()};
        jobs.run(0, count_call);
        jobs.run(1000, count_call);
        EXPECT_THAT(calls, testing::Each(1));
    }
}

} // namespace
} // namespace taut::test
