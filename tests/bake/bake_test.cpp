// Tests the bake as a whole: that the number of threads cannot change its bytes, that it reports
// progress, and that a convex room needs no network. The judges are a bake on one thread, and
// values that follow from the room's size.

#include "bench/town.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/threads.hpp"

#include <map>
#include <mutex>

namespace taut::test {
namespace {

std::vector<std::byte> bake_on_threads(int threads, const maps::Level& level, double radius,
                                       int effort) {
    return on_threads(threads, [&] { return baked(level, radius, effort).file; });
}

TEST(Bake, GivesTheSameBytesOnOneThreadAndOnFour) {
    EXPECT_TRUE(bake_on_threads(1, bench::town(4), 0.4, 100) ==
                bake_on_threads(4, bench::town(4), 0.4, 100));
    // With an effort of 10, the budget for shortcuts runs out part of the way through this level.
    const maps::Level noise = noise_level(3, 60, 0.2);
    EXPECT_TRUE(bake_on_threads(1, noise, 0, 10) == bake_on_threads(4, noise, 0, 10));
}

TEST(Bake, ReportsProgressToTheEndOfTheLongStages) {
    std::mutex mutex;
    std::map<std::string_view, double> reached;
    const auto times = bake::bake(sample_level(), {}, [&](std::string_view stage, double fraction) {
                           const std::scoped_lock lock(mutex);
                           reached[stage] = std::max(reached[stage], fraction);
                       }).times;
    EXPECT_EQ(reached.size(), times.size());
    for (const char* stage : {"edges", "landmarks", "ranking", "shortcuts"})
        EXPECT_EQ(reached[stage], 1) << stage;
}

TEST(Bake, GivesAConvexRoomNoNetwork) {
    const Map map = baked(room(8, 6), 1).map;
    EXPECT_EQ(map.profile().counts().nodes, 0);
    EXPECT_NEAR(map.profile().area(), 24, 1e-5);
    EXPECT_EQ(path_on(map, {{2, 2}, {6, 5 - 1e-6}}).corners.size(), 2);
}

} // namespace
} // namespace taut::test
