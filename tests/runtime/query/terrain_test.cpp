// Tests path queries over terrain with different cost rates. On random levels the judge is
// `TerrainOracle`: a path must cost what the oracle says that its legs cost, and at most 1% more
// than the oracle's best. Simple levels are judged by Snell's law, and others test that impassable
// terrain leaves no gaps.

#include "tests/support/marks.hpp"
#include "tests/support/terrain_oracle.hpp"

namespace taut::test {
namespace {

// Finds a path, and checks its reported cost against the oracle's price for its legs. Returns that
// cost, or `impassable` if there is no path.
double checked_cost(const TerrainOracle& oracle, const Map& map, const Query& query) {
    std::vector<Vec3> buffer(map.profile().most_corners());
    const Path path = Pathfinder(map).find(query, buffer);
    if (path.status != Status::found) return impassable;
    double cost = 0;
    for (std::size_t i = 1; i < path.corners.size(); ++i)
        cost += oracle.cost(to_vec2(path.corners[i - 1]), to_vec2(path.corners[i]));
    EXPECT_NEAR(path.cost, cost, 1e-4 * cost + 1e-4) << query.from << query.to;
    return path.cost;
}

// Checks the paths from `points[0]` to each of the next `goals` points against the oracle's search
// among all the points, whose legs are at most `reach` long. For half of the seeds the rates are
// baked in, and for the rest each query gives them.
void expect_within_a_percent(const TerrainOracle& oracle, std::uint64_t seed,
                             const std::vector<Vec2>& points, std::size_t goals, double reach) {
    bake::Settings settings;
    settings.radius.value = 0;
    if (seed % 4 < 2) settings.costs.value = oracle.rates();
    const Map map = bake::bake(oracle.level(), settings).map;
    const auto costs = seed % 4 < 2 ? std::vector<TerrainCost>() : costs_on(map, oracle.rates());
    const std::vector<double> best = oracle.costs_among(points, 0, reach);
    for (std::size_t goal = 1; goal <= goals; ++goal) {
        const double cost = checked_cost(
            oracle, map, {.from = to_vec3(points[0]), .to = to_vec3(points[goal]), .costs = costs});
        EXPECT_LE(cost, 1.01 * best[goal]) << "seed " << seed << ": " << points[0] << points[goal];
    }
}

// Returns a start and then `goals` goals, all on passable ground. Half of the goals are near the
// start. Those are the hard cases, because the border nodes are far apart compared with so short a
// trip.
std::vector<Vec2> trip_ends(const TerrainOracle& oracle, std::uint64_t seed, std::size_t goals) {
    Random random(seed + 1000);
    std::vector<Vec2> points;
    while (points.size() <= goals) {
        const Vec2 point = points.size() % 2 == 0
                               ? Vec2{random.between(0, 20), random.between(0, 20)}
                               : points[0] + Vec2{random.between(-2, 2), random.between(-2, 2)};
        if (oracle.rate_at(point) != impassable) points.push_back(point);
    }
    return points;
}

TEST(Terrain, CostsAreWithinAPercentOfADenseGrid) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const TerrainOracle oracle(seed);
        std::vector<Vec2> points = trip_ends(oracle, seed, 30);
        for (int row = 0; row < 60; ++row) {
            for (int column = 0; column < 60; ++column)
                points.push_back(Vec2{column + 0.5, row + 0.5} / 3);
        }
        expect_within_a_percent(oracle, seed, points, 30, 1.4);
    }
}

TEST(Terrain, CostsAreWithinAPercentOfADenseSearchAlongTheBorders) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        const TerrainOracle oracle(seed);
        std::vector<Vec2> points = trip_ends(oracle, seed, 60);
        std::ranges::copy(oracle.points_on_borders(0.25), std::back_inserter(points));
        expect_within_a_percent(oracle, seed, points, 60, 30);
    }
}

// In these rooms the promise is broken if the border nodes are half as far apart again.
TEST(Terrain, CostsAreWithinAPercentWhereTheSpacingOfNodesMatters) {
    for (const std::uint64_t seed : {29U, 39U, 94U}) {
        const TerrainOracle oracle(seed);
        std::vector<Vec2> points = trip_ends(oracle, seed, 60);
        std::ranges::copy(oracle.points_on_borders(0.1), std::back_inserter(points));
        expect_within_a_percent(oracle, seed, points, 60, 30);
    }
}

Map lane_and_marsh() {
    maps::Level level = room(40, 40);
    level.marks.regions = {region("lane", "road", {0, 0}, {40, 10}),
                           region("marsh", "mud", {0, 10}, {40, 40})};
    return baked(level, 0).map;
}

// Rate times sine must be equal on both sides of the border. That holds at (25, 10), where the
// sines are 24/25 on the road and 7/25 in the mud.
TEST(Terrain, APathRefractsBySnellsLaw) {
    const Map map = lane_and_marsh();
    const auto costs = costs_on(map, {{"road", 7}, {"mud", 24}});
    const FoundPath path = path_on(map, {.from = {1, 3}, .to = {32, 34}, .costs = costs});
    ASSERT_EQ(path.corners.size(), 3);
    EXPECT_THAT(path.corners[1], is_near({25, 10}, 1e-2));
    EXPECT_EQ(path_on(map, {{1, 3}, {32, 34}}).corners.size(), 2);
}

// Both ends are in the mud, `depth` from the road, and the critical angle has a sine of 3/5. In
// units of `depth`, the best path has two legs of 1.25 in the mud and 4.5 on the road. That costs
// 26, where the straight line costs 30.
TEST(Terrain, AShortTripTakesToTheRoadAtTheCriticalAngle) {
    const Map map = lane_and_marsh();
    const auto costs = costs_on(map, {{"road", 3}, {"mud", 5}});
    for (const double depth : {0.01, 0.1, 1.0}) {
        const Query query{
            .from = {17.3, 10 + depth}, .to = {17.3 + 6 * depth, 10 + depth}, .costs = costs};
        EXPECT_NEAR(Pathfinder(map).distance(query).cost, 26 * depth, 0.01 * depth);
    }
}

TEST(Terrain, GroundIsAWallOnlyToQueriesThatMakeItImpassable) {
    maps::Level level = room(30, 10);
    level.marks.regions = {region("river", "water", {10, -5}, {20, 15})};
    const Map map = baked(level, 0.5).map;
    const auto costs = costs_on(map, {{"water", impassable}});
    const auto trip_to = [&](Vec3 goal, bool partial) {
        return path_on(map, {.from = {2, 5}, .to = goal, .partial = partial, .costs = costs});
    };
    EXPECT_EQ(path_on(map, {{2, 5}, {28, 5}}).length, 26);
    EXPECT_EQ(trip_to({28, 5}, false).status, Status::unreachable);
    EXPECT_EQ(trip_to({15, 5}, false).status, Status::off_mesh);
    EXPECT_THAT(trip_to({10.5, 5}, false).corners.back(), is_near({10, 5}));
    EXPECT_THAT(trip_to({28, 7}, true).corners.back(), is_near({10, 7}));
}

// The southern water touches another patch's corner, a triangle's tip, or a wall's corner. If water
// is merely costly, a path may still slip through that point.
TEST(Terrain, ImpassablePatchesThatTouchAtAPointLeaveNoGap) {
    const maps::RegionMark south = region("", "water", {8, -1}, {10, 5});
    maps::Level corners = room(20, 10);
    corners.marks.regions = {south, region("", "water", {10, 5}, {12, 11})};
    maps::Level tip = room(20, 10);
    tip.marks.regions = {south, {"", "", "water", {{{{9, 5}, {11, 11}, {7, 11}}}}}};
    maps::Level wall = room(20, 10, {block({10, 5}, {12, 11})});
    wall.marks.regions = {south};
    for (const maps::Level& level : {corners, tip, wall}) {
        const Map map = baked(level, 0).map;
        const auto water = costs_on(map, {{"water", impassable}});
        const auto costly_water = costs_on(map, {{"water", 100}});
        EXPECT_EQ(path_on(map, {.from = {1, 8}, .to = {19, 2}, .costs = water}).status,
                  Status::unreachable);
        EXPECT_LT(
            Pathfinder(map).distance({.from = {1, 8}, .to = {19, 2}, .costs = costly_water}).cost,
            19.5);
    }
}

// Water that reaches up from the south wall, and a block that reaches down from the north wall to
// touch it at one point once the block is padded.
struct Pinch {
    maps::RegionMark water;
    double radius; // The agent's radius.
    Vec2 low;      // The block's south-west corner.
};

// Returns the status of a query across the pinch, first with the block as a closed door, and then
// with it as a run-time obstacle.
std::array<Status, 2> statuses_through_pinch(const Pinch& pinch) {
    const auto [x, y] = pinch.low;
    maps::Level level = room(20, 10);
    level.marks.regions = {pinch.water};
    level.marks.doors = {{"a door", "sluice", {{maps::rectangle({x, y}, {12, 11})}}}};
    const Map map = baked(level, pinch.radius).map;
    const auto costs = costs_on(map, {{"water", impassable}});
    const Query query{.from = {1, 8}, .to = {19, 2}, .costs = costs};
    std::vector<Vec3> buffer(100);
    World world(map);
    EXPECT_EQ(world.find_path(query, buffer).status, Status::found);
    world.set_open(gate_on(map, "sluice"), false);
    const Status past_the_door = world.find_path(query, buffer).status;
    world.set_open(gate_on(map, "sluice"), true);
    const std::array<Vec3, 4> crate{{{x, y}, {12, y}, {12, 11}, {x, 11}}};
    EXPECT_TRUE(world.add_obstacle({{crate}}));
    return {past_the_door, world.find_path(query, buffer).status};
}

TEST(Terrain, ADoorOrACrateThatTouchesImpassableGroundAtAPointLeavesNoGap) {
    const maps::RegionMark square = region("", "water", {8, -1}, {10, 5});
    const maps::RegionMark wedge{"", "", "water", {{{{8, -1}, {12, -1}, {10, 5}}}}};
    for (Pinch pinch : {Pinch{square, 0, {10, 5}}, {wedge, 0, {8, 5}}, {wedge, 0.5, {8, 5.5}}}) {
        EXPECT_THAT(statuses_through_pinch(pinch), testing::Each(Status::unreachable)) << pinch.low;
        pinch.low.y += 0.001;
        EXPECT_THAT(statuses_through_pinch(pinch), testing::Each(Status::found)) << pinch.low;
    }
}

TEST(Terrain, ARateOrAnIdThatIsOutOfRangeIsRefused) {
    const Map map = lane_and_marsh();
    for (const TerrainCost cost : {TerrainCost{TerrainId{1}, 0},
                                   {TerrainId{1}, -1},
                                   {TerrainId{1}, std::nan("")},
                                   {TerrainId{3}, 1}})
        EXPECT_EQ(path_on(map, {.from = {1, 1}, .to = {2, 2}, .costs = {&cost, 1}}).status,
                  Status::bad_query);
    const GateId key{};
    EXPECT_EQ(path_on(map, {.from = {1, 1}, .to = {2, 2}, .keys = {&key, 1}}).status,
              Status::bad_query);
}

TEST(Terrain, RunTimeObstaclesGiveTheSameCostsAsBakedWalls) {
    for (std::uint64_t seed = 1; seed < 16; seed += 2) {
        const TerrainOracle oracle(seed);
        maps::Level unwalled = oracle.level();
        unwalled.obstacles.clear();
        bake::Settings settings;
        settings.radius.value = 0;
        settings.costs.value = oracle.rates();
        const Map walled = bake::bake(oracle.level(), settings).map;
        const Map map = bake::bake(unwalled, settings).map;
        World world(map);
        for (const maps::Obstacle& wall : oracle.level().obstacles) {
            std::array<Vec3, 4> corners;
            std::ranges::transform(wall.polygons[0][0], corners.begin(),
                                   [](const maps::Position& at) {
                                       return Vec3{at.x, at.y};
                                   });
            ASSERT_TRUE(world.add_obstacle({{corners}}));
        }
        std::vector<Vec3> buffer(1000);
        const std::vector<Vec2> ends = trip_ends(oracle, seed, 30);
        for (const Vec2 goal : ends) {
            const Query query{to_vec3(ends[0]), to_vec3(goal)};
            const Distance best = Pathfinder(walled).distance(query);
            const Path path = world.find_path(query, buffer);
            ASSERT_EQ(path.status, best.status) << seed << query.from << query.to;
            EXPECT_NEAR(path.cost, best.cost, 0.01 * best.cost) << seed << query.from << query.to;
        }
    }
}

} // namespace
} // namespace taut::test
