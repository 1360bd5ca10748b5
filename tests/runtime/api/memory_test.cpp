// Tests the runtime's promises about memory: queries and steps allocate nothing, `memory_bytes` is
// exact, everything is freed, and a failed allocation is reported. The judges are a counting
// allocator that the map is given, and a count of every heap allocation on the thread.

#include "runtime/internal/geometry.hpp"
#include "taut/world.hpp"
#include "tests/support/heap_counter.hpp"
#include "tests/support/marks.hpp"

namespace taut::test {
namespace {

// Wraps the default allocator, to count its use and to make it fail on demand.
struct CountingAllocator {
    std::size_t allocations = 0; // The requests so far, including any that were refused.
    std::size_t bytes = 0;       // The bytes that are held now.
    std::size_t max_allocations = 1'000'000; // Requests beyond this many are refused.

    Allocator allocator() {
        return {[](void* context, std::size_t size, std::size_t alignment) -> void* {
                    CountingAllocator& counter = *static_cast<CountingAllocator*>(context);
                    if (counter.allocations++ >= counter.max_allocations) return nullptr;
                    counter.bytes += size;
                    return default_allocator().allocate(nullptr, size, alignment);
                },
                [](void* context, void* block, std::size_t size, std::size_t alignment) {
                    static_cast<CountingAllocator*>(context)->bytes -= size;
                    default_allocator().release(nullptr, block, size, alignment);
                },
                this};
    }
};

// The tests that follow would prove nothing if an arena could allocate without being counted.
TEST(Memory, ThatAnArenaTakesIsCounted) {
    const std::size_t before = heap_allocations();
    Arena arena;
    ASSERT_EQ(arena.allocate<double>(10).size(), 10);
    EXPECT_EQ(heap_allocations(), before + 1);
}

TEST(Memory, IsNotAllocatedByAnyQueryStepOrObstacle) {
    const auto file = baked(sample_level(), 0.5).file;
    CountingAllocator counter;
    const std::size_t heap_before = heap_allocations();
    const LoadResult map = Map::load(file, counter.allocator());
    const Profile& profile = map->profile();
    Pathfinder pathfinder(*map);
    World world(*map);
    const std::size_t before = counter.allocations;

    std::array<Vec3, 64> buffer{};
    // The results are summed, to show at the end that the calls did some work.
    double total = 0;
    std::size_t events = 0;
    for (std::uint64_t seed = 0; seed < 60; seed += 2) {
        const Vec3 from = profile.random_point(seed);
        const Vec3 to = profile.random_point(seed + 1);
        total += pathfinder.find({from, to}, buffer).length +
                 pathfinder.distance({from, to * -1, true}).length +
                 profile.raycast(from, to)->end.x + profile.move(from, to)->x +
                 profile.nearest_point(to * -1)->x;
        world.send(*world.add_agent({from}), to);
    }
    const std::array<Vec3, 2> fence{{{22, 9}, {26, 12}}};
    for (int i = 0; i < 100'000; ++i) world.remove_obstacle(*world.add_obstacle({{fence}}));
    for (const Pass pass : {Pass::around, Pass::vault, Pass::push})
        total += world.add_obstacle({{fence}, pass})->slot;
    total += world.find_path({{24, 8}, {24, 13}, true}, buffer).length;
    for (int step = 0; step < 600; ++step) events += world.step(1.0 / 30).size();

    // The counting allocator takes its own blocks from the heap, and nothing else may.
    EXPECT_EQ(heap_allocations(), heap_before + before);
    EXPECT_EQ(counter.allocations, before);
    EXPECT_GT(total, 0);
    EXPECT_GT(events, 0);
}

TEST(Memory, IsNotAllocatedByQueriesOrStepsOnAMapWithMarks) {
    const auto file = baked_with_every_mark().file;
    CountingAllocator counter;
    const LoadResult map = Map::load(file, counter.allocator());
    World world(*map);
    struct : Watcher {
    } watcher;
    const std::pair before(counter.allocations, heap_allocations());

    const std::array costs{TerrainCost{TerrainId{1}, 0.5}};
    std::array<Vec3, 64> buffer{};
    const Status status =
        world.find_path({.from = {1, 4}, .to = {11, 4}, .costs = costs}, buffer).status;
    const bool is_watched = world.watch(RegionId::world, watcher).has_value();
    const AgentId agent = *world.add_agent({.position = {1, 4}, .costs = costs});
    world.send(agent, {11, 4});
    for (int step = 0; step < 300; ++step) world.step(1.0 / 30);

    EXPECT_EQ(std::pair(counter.allocations, heap_allocations()), before);
    EXPECT_EQ(status, Status::found);
    EXPECT_TRUE(is_watched);
    EXPECT_EQ(world.state_of(agent)->activity, Activity::arrived);
}

// Asks each of a pathfinder's questions once, and returns how many of the eleven had an answer.
std::ptrdiff_t count_answers(Pathfinder& pathfinder, const Query& query) {
    const Filter filter{query.costs};
    const Reach reach{query.from, 30, filter};
    const std::array goals{query.to, query.from};
    const Vec3 hut{9, 2};
    std::array<Vec3, 64> corners{};
    std::array<Distance, 2> distances{};
    pathfinder.begin(query, corners);
    Path path = pathfinder.advance(1);
    while (path.status == Status::in_progress) path = pathfinder.advance(1);
    const std::array statuses{path.status,
                              pathfinder.find(query, corners).status,
                              pathfinder.can_reach(query),
                              pathfinder.can_reach_with({{&hut, 1}, 0.5}, query),
                              pathfinder.distances(reach, goals, distances),
                              pathfinder.nearest(reach, goals).error(),
                              pathfinder.random_point(reach, 1).error(),
                              pathfinder.point_away_from(reach, query.to).error(),
                              pathfinder.raycast(query.from, query.to, filter).error(),
                              pathfinder.move(query.from, query.to, filter).error(),
                              pathfinder.nearest_wall(query.from, 30, filter).error()};
    return std::ranges::count(statuses, Status::found);
}

TEST(Memory, IsNotAllocatedByAnyQueryOfAWorldsPathfinder) {
    CountingAllocator counter;
    const LoadResult map = Map::load(baked_with_every_mark().file, counter.allocator());
    World world(*map);
    ASSERT_TRUE(world.add_obstacle({{box({8, 3}, {9, 5})}}));
    Pathfinder pathfinder(world);
    const std::array costs{TerrainCost{TerrainId{1}, 0.5}};
    const std::pair before(counter.allocations, heap_allocations());

    const auto answers =
        count_answers(pathfinder, {.from = {1, 4}, .to = {11, 4}, .costs = costs, .slack = 0.01});

    EXPECT_EQ(std::pair(counter.allocations, heap_allocations()), before);
    EXPECT_EQ(answers, 11);
}

TEST(Memory, ForAnObstacleSlotInALargeWorldIsAtMostThreeKilobytes) {
    CountingAllocator counter;
    const LoadResult map = Map::load(baked(sample_level(), 0.5).file, counter.allocator());
    const auto bytes_with = [&](std::uint32_t max_obstacles) {
        const World world(*map, {.max_obstacles = max_obstacles});
        return counter.bytes;
    };
    const std::size_t extra = bytes_with(10'000) - bytes_with(5000);
    EXPECT_GT(extra, 0);
    EXPECT_LE(extra / 5000, 3000);
}

TEST(Memory, IsReportedExactlyAndAllFreed) {
    CountingAllocator counter;
    {
        const LoadResult map = Map::load(baked(sample_level(), 0.5).file, counter.allocator());
        EXPECT_EQ(counter.bytes, map->memory_bytes());
        const Pathfinder pathfinder(*map);
        EXPECT_EQ(counter.bytes, map->memory_bytes() + pathfinder.memory_bytes());
        const World world(*map);
    }
    EXPECT_EQ(counter.bytes, 0);
}

// Makes the first allocation fail, then the second, and so on until a map, a pathfinder and a world
// all fit.
TEST(Memory, RunningOutAnywhereIsReported) {
    const auto file = baked_with_every_mark().file;
    bool all_fitted = false;
    for (std::size_t max_allocations = 0; !all_fitted; ++max_allocations) {
        CountingAllocator counter{.max_allocations = max_allocations};
        if (const LoadResult map = Map::load(file, counter.allocator())) {
            const Status status = Pathfinder(*map).distance({{2, 2}, {11, 4}}).status;
            ASSERT_EQ(status, counter.allocations > max_allocations ? Status::out_of_memory
                                                                    : Status::found);
            World world(*map);
            all_fitted = counter.allocations <= max_allocations;
            ASSERT_EQ(world.add_agent({{2, 2}}).has_value(), all_fitted);
            ASSERT_TRUE(world.step(0.1).empty());
        } else {
            ASSERT_EQ(map.error(), LoadError::out_of_memory);
        }
        ASSERT_EQ(counter.bytes, 0);
    }
}

} // namespace
} // namespace taut::test
