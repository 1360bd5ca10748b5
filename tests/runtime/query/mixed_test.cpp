// Property tests on levels that mix walls, doors, links, terrains, obstacles and props at random,
// flat and in 3D. The judges are a fresh bake with the obstacles and closed doors as walls, the
// same trip in the other direction, and the plain path query for the queries that are built on it.

#include "tests/support/mixed_levels.hpp"

#include <thread>

namespace taut::test {
namespace {

struct Mix {
    const char* name;
    MixOptions options;
    std::uint64_t seeds;

    // Costs over terrain are promised only to within 1%. Otherwise the tolerance is for rounding.
    [[nodiscard]] double tolerance(double cost) const {
        return options.has_terrain ? 0.01 * cost + 0.01 : 1e-3;
    }
};

class Mixed : public testing::TestWithParam<Mix> {
protected:
    // Calls `check(level, query)` for some random trips on each of the mix's levels.
    static void for_each_trip(int trip_count, auto check) {
        for (std::uint64_t seed = 0; seed < seed_count(GetParam().seeds); ++seed) {
            MixedLevel level(seed, GetParam().options);
            ASSERT_EQ(level.map->profile().counts().props > 0, GetParam().options.has_props);
            for (int trip = 0; trip < trip_count; ++trip) {
                const auto [from, to] = std::array{level.free_point(), level.free_point()};
                SCOPED_TRACE(testing::Message() << "seed " << seed << ": " << from << " to " << to);
                check(level, level.trip(from, to));
            }
        }
    }
};

struct PathBuffers {
    std::vector<Vec3> corners = std::vector<Vec3>(512);
    std::vector<PathLink> links = std::vector<PathLink>(8);
};

void expect_same_as_twin(MixedLevel& level, const Query& query, const Path& path, const Mix& mix) {
    const Distance wanted = level.twin_pathfinder->distance(query);
    ASSERT_EQ(path.status, wanted.status);
    EXPECT_NEAR(path.cost, wanted.cost, mix.tolerance(wanted.cost));
    EXPECT_EQ(level.pathfinder->can_reach(query), wanted.status);
    if (level.has_one_way_link) return;
    const Distance back = level.pathfinder->distance(level.trip(query.to, query.from));
    EXPECT_EQ(back.status, path.status);
    EXPECT_NEAR(back.cost, path.cost, mix.tolerance(path.cost));
}

void expect_within_slack(MixedLevel& level, Query query, const Path& best, const Mix& mix) {
    PathBuffers buffers;
    for (const double slack : {0.01, 0.2}) {
        query.slack = slack;
        const Path path = level.pathfinder->find(query, buffers.corners, buffers.links);
        ASSERT_EQ(path.status, best.status);
        EXPECT_LE(path.cost, best.cost * (1 + slack) + 1e-6);
        EXPECT_GE(path.cost, best.cost - mix.tolerance(best.cost));
        if (path.status == Status::found) level.expect_clear(path, query);
    }
}

void expect_same_in_slices(MixedLevel& level, const Query& query, const Path& whole) {
    PathBuffers buffers;
    level.pathfinder->begin(query, buffers.corners, buffers.links);
    Path path = level.pathfinder->advance(1);
    while (path.status == Status::in_progress) path = level.pathfinder->advance(3);
    EXPECT_EQ(path.status, whole.status);
    EXPECT_EQ(path.cost, whole.cost);
    EXPECT_TRUE(std::ranges::equal(path.corners, whole.corners));
}

TEST_P(Mixed, PathsAgreeWithAFreshBakeBothWaysWithSlackAndInSlices) {
    std::size_t found = 0;
    for_each_trip(24, [&](MixedLevel& level, const Query& query) {
        PathBuffers buffers;
        const Path path = level.pathfinder->find(query, buffers.corners, buffers.links);
        expect_same_as_twin(level, query, path, GetParam());
        expect_within_slack(level, query, path, GetParam());
        expect_same_in_slices(level, query, path);
        if (path.status != Status::found) return;
        level.expect_clear(path, query);
        ++found;
    });
    EXPECT_GT(found, 4 * GetParam().seeds);
}

void expect_many_goals_as_single_ones(MixedLevel& level, const Reach& reach, const Mix& mix) {
    std::array<Vec3, 6> goals;
    std::ranges::generate(goals, [&] { return level.free_point(); });
    std::array<Distance, 6> distances;
    ASSERT_EQ(level.pathfinder->distances(reach, goals, distances), Status::found);
    double least = impassable;
    for (std::size_t i = 0; i < goals.size(); ++i) {
        const Distance alone = level.pathfinder->distance(level.trip(reach.from, goals[i]));
        EXPECT_EQ(distances[i].status, alone.status) << goals[i];
        EXPECT_NEAR(distances[i].cost, alone.cost, mix.tolerance(alone.cost)) << goals[i];
        if (alone.status == Status::found) least = std::min(least, alone.cost);
    }
    const auto nearest = level.pathfinder->nearest(reach, goals);
    ASSERT_EQ(nearest.has_value(), least != impassable);
    if (nearest) {
        EXPECT_NEAR(nearest->cost, least, mix.tolerance(least));
    }
}

// A partial path must end at least as near to the goal as any reachable point that is tried.
void expect_partial_path_is_nearest(MixedLevel& level, Query query) {
    PathBuffers buffers;
    query.partial = true;
    const Path path = level.pathfinder->find(query, buffers.corners, buffers.links);
    if (path.status == Status::found) return;
    ASSERT_EQ(path.status, Status::partial);
    for (int tries = 0; tries < 20; ++tries) {
        const Vec3 other = level.free_point();
        if (level.twin_pathfinder->can_reach(level.trip(query.from, other)) != Status::found)
            continue;
        EXPECT_LE(distance(path.corners.back(), query.to), distance(other, query.to) + 0.02)
            << other;
    }
}

// The twin has walls where the world has obstacles and doors, so rays must stop in the same places.
void expect_rays_as_on_twin(MixedLevel& level, const Query& query) {
    const Filter filter{query.costs};
    const Ray ray = level.pathfinder->raycast(query.from, query.to, filter).value();
    const Ray wanted = level.twin_pathfinder->raycast(query.from, query.to, filter).value();
    EXPECT_EQ(ray.blocked, wanted.blocked);
    EXPECT_THAT(ray.end, is_near(wanted.end, 0.05));
    const Wall wall = level.pathfinder->nearest_wall(query.from, impassable, filter).value();
    EXPECT_NEAR(wall.distance,
                level.twin_pathfinder->nearest_wall(query.from, impassable, filter)->distance,
                1e-3);
    if (ray.blocked) {
        EXPECT_LE(wall.distance, distance(query.from, ray.end) + 1e-3);
    }
    // A move must end where the start can walk to, and no farther from the target than a ray does.
    const Vec3 end = level.pathfinder->move(query.from, query.to, filter).value();
    EXPECT_EQ(level.pathfinder->can_reach(level.trip(query.from, end)), Status::found) << end;
    if (level.map->profile().is_flat()) {
        EXPECT_LE(distance(end, query.to), distance(ray.end, query.to) + 1e-3);
    }
}

TEST_P(Mixed, TheOtherQueriesAgreeWithThePathQuery) {
    std::uint64_t seed = 0;
    for_each_trip(6, [&](MixedLevel& level, const Query& query) {
        expect_many_goals_as_single_ones(level, {.from = query.from, .filter = {query.costs}},
                                         GetParam());
        expect_partial_path_is_nearest(level, query);
        expect_rays_as_on_twin(level, query);
        const Reach reach{query.from, 8, {query.costs}};
        for (const Vec3 point : {level.pathfinder->random_point(reach, ++seed).value(),
                                 level.pathfinder->point_away_from(reach, query.to).value()}) {
            const Distance walk = level.pathfinder->distance(level.trip(query.from, point));
            EXPECT_EQ(walk.status, Status::found) << point;
            EXPECT_LE(walk.cost, reach.within + GetParam().tolerance(reach.within)) << point;
        }
    });
}

// On this level, a slide along a wall comes to a point where an obstacle meets the wall.
TEST(Moves, DoNotSlipIntoAnObstacleWhereItMeetsAWall) {
    MixedLevel level(70, {.is_3d = true});
    const Vec3 from{4.360246956348419, 0, 22.775257468223572};
    const Vec3 end =
        level.pathfinder->move(from, {17.949490427970886, 0, 4.69878488779068}).value();
    EXPECT_EQ(level.pathfinder->can_reach({from, end}), Status::found);
}

INSTANTIATE_TEST_SUITE_P(
    Levels, Mixed,
    testing::Values(Mix{"Flat", {}, 24}, Mix{"FlatWithTerrain", {.has_terrain = true}, 12},
                    Mix{"Solid", {.is_3d = true}, 6},
                    Mix{"SolidWithTerrain", {.is_3d = true, .has_terrain = true}, 4},
                    Mix{"FlatWithProps", {.has_props = true}, 3},
                    Mix{"SolidWithEverything", {true, true, true}, 1}),
    [](const auto& each) { return std::string(each.param.name); });

TEST(ManyThreads, QueryOneWorldAtOnce) {
    MixedLevel level(1, {.has_terrain = true});
    std::vector<Query> queries;
    std::vector<double> wanted;
    for (int trip = 0; trip < 40; ++trip) {
        const auto [from, to] = std::array{level.free_point(), level.free_point()};
        wanted.push_back(
            level.pathfinder->distance(queries.emplace_back(level.trip(from, to))).cost);
    }
    std::array<std::vector<double>, 4> results;
    {
        std::vector<std::jthread> threads;
        threads.reserve(results.size());
        for (std::vector<double>& costs : results) {
            threads.emplace_back([&] {
                Pathfinder pathfinder(*level.world);
                for (const Query& query : queries) costs.push_back(pathfinder.distance(query).cost);
            });
        }
    }
    EXPECT_THAT(results, testing::Each(wanted));
}

} // namespace
} // namespace taut::test
