// Tests that a position never snaps through a wall, a closed door or an obstacle. The judge of the
// random levels is a fine polar grid round each position, tested against the walls as drawn.

#include "bake/encode/writer.hpp"
#include "bake/ground/snap_walls.hpp"
#include "tests/support/marks.hpp"
#include "tests/support/models.hpp"

#include <numbers>

namespace taut::test {
namespace {

using DrawnLines = std::vector<std::array<Vec2, 2>>;

maps::Obstacle thin_wall(Vec2 from, Vec2 to) { return {{}, {{{from.x, from.y}, {to.x, to.y}}}}; }

// Where a path that starts at the position really starts.
std::optional<Vec3> start_of(World& world, Vec3 position) {
    std::array<Vec3, 4> corners{};
    const Path path = world.find_path({position, position}, corners);
    return path.status == Status::found ? std::optional(corners[0]) : std::nullopt;
}

// A room that is divided at x = 10 if `is_divided`. A block leaves a nook 0.6 wide before that
// line, from y = 4 to y = 6, which an agent of radius 0.5 cannot enter.
maps::Level level_with_nook(bool is_divided) {
    maps::Level level = room(20, 10, {block({8.4, 4}, {9.4, 6})});
    if (is_divided) level.obstacles.push_back(thin_wall({10, 0}, {10, 10}));
    return level;
}

constexpr Vec3 deep_in_nook{9.7, 5};
// The ground across the line is 0.6 away from here, and that on this side 0.72.
constexpr Vec3 in_mouth_of_nook{9.9, 4.1};

void expect_nook_keeps_its_side(World& world) {
    EXPECT_EQ(start_of(world, deep_in_nook), std::nullopt);
    EXPECT_THAT(start_of(world, in_mouth_of_nook), testing::Optional(is_near({9.5, 3.5}, 0.03)));
    EXPECT_THAT(start_of(world, {10.1, 5}), testing::Optional(is_near({10.5, 5})));
}

TEST(Snapping, NoQueryOrCommandPassesThroughAWall) {
    Playground sim(level_with_nook(true));
    expect_nook_keeps_its_side(sim.world);
    const Profile profile = sim.map.profile();
    EXPECT_EQ(path_on(sim.map, {{18, 5}, deep_in_nook}).status, Status::off_mesh);
    EXPECT_EQ(profile.island_at(in_mouth_of_nook), profile.island_at({2, 2}));
    EXPECT_FALSE(profile.raycast(deep_in_nook, {18, 5}));
    EXPECT_FALSE(profile.move(deep_in_nook, {18, 5}));
    EXPECT_EQ(sim.world.add_agent({deep_in_nook}).error(), WorldError::off_mesh);
    const AgentId agent = sim.world.add_agent({{18, 5}}).value();
    EXPECT_EQ(sim.world.send(agent, deep_in_nook).error(), WorldError::off_mesh);
    EXPECT_EQ(sim.world.teleport(agent, in_mouth_of_nook), WorldError::no_error);
    EXPECT_LT(sim[agent].position.x, 10);
}

TEST(Snapping, NoEndPassesThroughAClosedDoor) {
    maps::Level level = level_with_nook(false);
    level.marks.doors = {door("gate", {10, 0}, {10, 10}, false)};
    Playground sim(level);
    expect_nook_keeps_its_side(sim.world);
    const std::array keys{gate_on(sim.map, "gate")};
    EXPECT_NEAR(path_on(sim.map, {.from = deep_in_nook, .to = {18, 5}, .keys = keys}).length, 8.1,
                1e-4);
}

TEST(Snapping, NoEndPassesThroughAnObstacle) {
    Playground sim(level_with_nook(false));
    const std::array<Vec3, 2> fence{{{10, 0}, {10, 10}}};
    ASSERT_TRUE(sim.world.add_obstacle({{fence}}));
    expect_nook_keeps_its_side(sim.world);
}

TEST(Snapping, AnAgentIsNeitherPutNorSentThroughAClosedDoor) {
    // The door is so near the block that the nearest ground of all is behind it.
    maps::Level level = level_with_nook(false);
    level.marks.doors = {door("gate", {9.7, 0}, {9.7, 10}, false)};
    Playground sim(level);
    const Vec3 behind_door{9.6, 5};
    EXPECT_EQ(sim.world.add_agent({behind_door}).error(), WorldError::off_mesh);
    const std::array keys{gate_on(sim.map, "gate")};
    EXPECT_TRUE(sim.world.add_agent({.position = behind_door, .keys = keys}));
    const AgentId agent = sim.world.add_agent({{18, 5}}).value();
    EXPECT_EQ(sim.world.teleport(agent, behind_door), WorldError::off_mesh);
    EXPECT_EQ(sim.world.send(agent, behind_door).error(), WorldError::off_mesh);
}

TEST(Snapping, ATargetUnderACrateDoesNotMoveThroughAWall) {
    // The wall is too plain for the map to hold, and the agent starts on its far side.
    Playground sim(room(20, 10, {thin_wall({10, 0}, {10, 8})}));
    ASSERT_TRUE(sim.world.add_obstacle({{box({8.6, 3}, {9.9, 6})}}));
    EXPECT_EQ(start_of(sim.world, {9.8, 4.5}), std::nullopt);
    const AgentId agent = sim.add_walker({12, 4.5}, {9.5, 4.5});
    sim.run(12);
    EXPECT_EQ(sim[agent].activity, Activity::arrived);
    EXPECT_THAT(sim[agent].position, is_near({8.1, 4.5}, 0.3));
}

TEST(Snapping, APositionInsideAWallLeavesByTheNearestFace) {
    maps::Level level = level_with_nook(false);
    level.obstacles.push_back(block({10, -1}, {10.2, 11}));
    Playground sim(level);
    EXPECT_THAT(start_of(sim.world, {10.05, 5}), testing::Optional(is_near({10.7, 5})));
    EXPECT_THAT(start_of(sim.world, {10.05, 2}), testing::Optional(is_near({9.5, 2})));
    EXPECT_EQ(start_of(sim.world, {9.95, 5}), std::nullopt);
}

TEST(Snapping, ACrateSendsOnlyAPositionInsideAWallToItsOtherFace) {
    Playground sim(room(20, 10, {block({10, -1}, {10.3, 11})}));
    ASSERT_TRUE(sim.world.add_obstacle({{box({8, 0}, {10, 3})}}));
    EXPECT_THAT(start_of(sim.world, {10.1, 2}), testing::Optional(is_near({10.8, 2})));
    EXPECT_EQ(start_of(sim.world, {9.95, 2}), std::nullopt);
    // In the room's corner, a position is as far from the mesh as one inside the wall.
    EXPECT_EQ(start_of(sim.world, {9.95, 0.2}), std::nullopt);
}

TEST(Snapping, AMapHoldsNoWallThatIsThickerThanTheRadius) {
    for (const double angle : {0.0, 0.4}) {
        maps::Level level = level_with_nook(false);
        level.obstacles.push_back(block({10, -1}, {10.6, 8}));
        const Map map = baked(transformed(level, angle), 0.5).map;
        EXPECT_THAT(map.profile().data().snap_walls.walls, testing::IsEmpty());
    }
}

TEST(Snapping, AWallStopsOnlyThoseOnItsOwnFloor) {
    // Both storeys have the block. On the lower, a thin wall makes a nook of the gap beside it. The
    // upper has a slot in its floor there, and no wall.
    const ModelMaker house = ModelMaker()
                                 .ramp({0, 0, 0}, {20, 0, 10})
                                 .ramp({0, 4, 0}, {9.6, 4, 10})
                                 .ramp({10.1, 4, 0}, {20, 4, 10})
                                 .box({8.4, 0, 4}, {9.4, 7, 6})
                                 .box({10, 0, 0}, {10.1, 3, 10});
    const bake::Baked built = baked(house);
    const ProfileData& profile = built.map.profile().data();
    const std::array walls{
        bake::WallSegment{profile.grid.place_of({10, 0, 10}), profile.grid.place_of({10, 0, 0})}};
    const auto kept = bake::select_snap_walls(walls, profile);
    ASSERT_EQ(kept.size(), 1);
    Arena arena;
    const StoredMap contents = read_stored_map(built.file, arena).contents;
    StoredProfile stored = contents.profiles[0];
    stored.snap_walls = kept;
    const Map map =
        Map::load(bake::encode({contents.settings, contents.marks, {&stored, 1}})).value();
    EXPECT_EQ(map.profile().island_at({9.9, 0, 5}), std::nullopt);
    EXPECT_EQ(map.profile().island_at({9.9, 0.9, 5}), std::nullopt);
    EXPECT_TRUE(map.profile().same_island({9.9, 4, 5}, {15, 4, 5}));
}

// A level of random lines, for an agent of radius 0.5, and what can be said of it by brute force.
struct LineLevel {
    static constexpr double side = 12;
    DrawnLines lines;

    explicit LineLevel(Random& random) {
        for (int i = 0; i < 14; ++i) {
            const Vec2 from{random.between(0, side), random.between(0, side)};
            lines.push_back({from, from + Vec2{random.between(-5, 5), random.between(-5, 5)}});
        }
    }

    [[nodiscard]] bool hides(Vec2 from, Vec2 to) const {
        return std::ranges::any_of(lines, [&](const auto& line) {
            const auto [a, b] = line;
            return cross(b - a, from - a) * cross(b - a, to - a) < 0 &&
                   cross(to - from, a - from) * cross(to - from, b - from) < 0;
        });
    }

    // The margin covers the padding's rounded corners.
    [[nodiscard]] bool is_surely_ground(Vec2 point) const {
        constexpr double clearance = 0.52;
        return std::min({point.x, point.y, side - point.x, side - point.y}) > clearance &&
               std::ranges::all_of(lines, [&](const auto& line) {
                   return distance(nearest_on_segment(line[0], line[1], point), point) > clearance;
               });
    }

    // The distance from `target` to the nearest ground that is in sight of `from` and within
    // `reach` of it, or infinity.
    [[nodiscard]] double to_visible_ground(Vec2 from, double reach, Vec2 target) const {
        double nearest = std::numeric_limits<double>::infinity();
        for (int ray = 0; ray < 90; ++ray) {
            const double angle = ray * std::numbers::pi / 45;
            const Vec2 whole = Vec2{std::cos(angle), std::sin(angle)} * reach;
            for (int step = 1; step <= 30; ++step) {
                const Vec2 point = from + whole * (step / 30.0);
                if (distance(point, target) < nearest && is_surely_ground(point) &&
                    !hides(from, point))
                    nearest = distance(point, target);
            }
        }
        return nearest;
    }

    // A snap may cut a wall's tip, if it lands beside ground that is in sight.
    [[nodiscard]] bool is_through(Vec2 from, Vec2 to) const {
        return hides(from, to) && to_visible_ground(from, 1.6, to) > 0.6;
    }

    // A position within 0.3 of one of the lines.
    [[nodiscard]] Vec2 near_a_line(Random& random) const {
        const auto [a, b] = lines[random.next() % lines.size()];
        const Vec2 point = a + (b - a) * random.fraction() +
                           normalized(left_of(b - a)) * random.between(-0.3, 0.3);
        return {std::clamp(point.x, 0.01, side - 0.01), std::clamp(point.y, 0.01, side - 0.01)};
    }
};

TEST(Snapping, TakesTheNearestGroundInSightAmongRandomWalls) {
    int diverted = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const LineLevel drawn(random);
        maps::Level level = room(LineLevel::side, LineLevel::side);
        for (const auto& [from, to] : drawn.lines) level.obstacles.push_back(thin_wall(from, to));
        Playground sim(level);
        for (int i = 0; i < 150; ++i) {
            const Vec2 position = drawn.near_a_line(random);
            const auto start = start_of(sim.world, to_vec3(position));
            const double moved = start ? distance(to_vec2(*start), position) : 1;
            ASSERT_LE(moved, drawn.to_visible_ground(position, 0.99, position) + 1e-4)
                << seed << position;
            ASSERT_FALSE(start && drawn.is_through(position, to_vec2(*start))) << seed << position;
            const auto nearest = sim.map.profile().nearest_point(to_vec3(position), 1);
            diverted += static_cast<int>(nearest && drawn.hides(position, to_vec2(*nearest)));
        }
    }
    // The nearest ground of all must often be hidden, or the test would prove little.
    EXPECT_GT(diverted, 200);
}

TEST(Snapping, PassesThroughNoRandomWallDoorOrObstacle) {
    int snapped = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const LineLevel drawn(random);
        maps::Level level = room(LineLevel::side, LineLevel::side);
        for (const auto& [from, to] : std::span(drawn.lines).first(6))
            level.obstacles.push_back(thin_wall(from, to));
        for (const auto& [from, to] : std::span(drawn.lines).subspan(6, 4))
            level.marks.doors.push_back(door("", {from.x, from.y}, {to.x, to.y}, false));
        Playground sim(level);
        for (const auto& [from, to] : std::span(drawn.lines).subspan(10))
            ASSERT_TRUE(sim.world.add_obstacle({{std::array{to_vec3(from), to_vec3(to)}}}));
        for (int i = 0; i < 150; ++i) {
            const Vec2 position = drawn.near_a_line(random);
            const auto start = start_of(sim.world, to_vec3(position));
            ASSERT_FALSE(start && drawn.is_through(position, to_vec2(*start))) << seed << position;
            snapped += static_cast<int>(start.has_value());
        }
    }
    EXPECT_GT(snapped, 2000);
}

} // namespace
} // namespace taut::test
