// Tests that the C API passes arguments, results, callbacks and errors through to the C++ runtime.
// The judges are the C++ API's answers, and the known contents of the map from
// `baked_with_every_mark`.

#include "taut/taut.h"
#include "tests/support/marks.hpp"

namespace taut::test {
namespace {

// Loads the map through a counting allocator, and makes a pathfinder and a world. After each test,
// it checks that the reported memory is what was allocated, and that all of it is freed.
class CApi : public testing::Test {
protected:
    void SetUp() override {
        const taut_allocator counting{
            [](void* context, std::size_t size, std::size_t alignment) {
                *static_cast<std::size_t*>(context) += size;
                return default_allocator().allocate(nullptr, size, alignment);
            },
            [](void* context, void* block, std::size_t size, std::size_t alignment) {
                *static_cast<std::size_t*>(context) -= size;
                default_allocator().release(nullptr, block, size, alignment);
            },
            &bytes_held};
        ASSERT_EQ(taut_map_load(baked_level.file.data(), baked_level.file.size(), &counting, &map),
                  TAUT_OK);
        profile = taut_map_profile(map, 0);
        ASSERT_EQ(taut_pathfinder_new(profile, &pathfinder), TAUT_OK);
        ASSERT_EQ(taut_world_new(map, nullptr, &world), TAUT_OK);
        path.corners = corners.data();
        path.corner_capacity = corners.size();
        path.links = links.data();
        path.link_capacity = links.size();
    }

    void TearDown() override {
        taut_map_info info{};
        taut_map_get_info(map, &info);
        EXPECT_EQ(bytes_held, info.memory_bytes + taut_pathfinder_memory_bytes(pathfinder) +
                                  taut_world_memory_bytes(world));
        taut_world_free(world);
        taut_pathfinder_free(pathfinder);
        taut_map_free(map);
        EXPECT_EQ(bytes_held, 0);
    }

    [[nodiscard]] std::uint32_t id_of(std::int32_t kind, const char* name) const {
        std::uint32_t id = TAUT_NONE;
        taut_map_find(map, kind, name, &id);
        return id;
    }

    static taut_query make_query(taut_vec3 from, taut_vec3 to) {
        return {from, to, 0, 0, nullptr, 0, nullptr, 0, nullptr, 0, 0, 0, {}};
    }

    bake::Baked baked_level = baked_with_every_mark();
    std::size_t bytes_held = 0;
    taut_map* map = nullptr;
    const taut_profile* profile = nullptr;
    taut_pathfinder* pathfinder = nullptr;
    taut_world* world = nullptr;
    std::array<taut_vec3, 16> corners{};
    std::array<taut_path_link, 2> links{};
    taut_path path{};
};

TEST_F(CApi, FindsTheSamePathsAsTheCppApi) {
    taut_query query = make_query({1, 7, 0}, {11, 7, 0});
    ASSERT_EQ(taut_pathfinder_find(pathfinder, &query, &path), TAUT_OK);
    EXPECT_STREQ(taut_status_name(path.status), "found");
    EXPECT_EQ(path.cost, Pathfinder(baked_level.map).distance({{1, 7}, {11, 7}}).cost);
    ASSERT_EQ(path.link_count, 1);
    EXPECT_EQ(corners[links[0].from + 1].x, 7);

    // With the gate's key, and with mud as cheap as plain ground, the path is a straight line.
    const std::uint32_t key = id_of(TAUT_KIND_GATE, "gate");
    const taut_terrain_cost cost{id_of(TAUT_KIND_TERRAIN, "mud"), 1};
    query = {query.from, query.to, 0, 0, &cost, 1, &key, 1, nullptr, 0, 0, 0, {}};
    ASSERT_EQ(taut_world_find_path(world, nullptr, &query, &path), TAUT_OK);
    EXPECT_NEAR(path.cost, 10, 1e-6);
    std::array<std::uint32_t, 8> regions{};
    std::size_t count = 0;
    EXPECT_EQ(taut_regions_along(profile, &path, regions.data(), regions.size(), &count), TAUT_OK);
    EXPECT_THAT(std::span(regions).first(count), testing::Contains(id_of(TAUT_KIND_REGION, "den")));

    // With no key and the link closed, there is no way past the wall.
    query = make_query({1, 7, 0}, {11, 7, 0});
    EXPECT_EQ(taut_pathfinder_set_open(pathfinder, id_of(TAUT_KIND_GATE, "jump"), 0), TAUT_OK);
    EXPECT_EQ(taut_pathfinder_distance(pathfinder, &query, &path), TAUT_OK);
    EXPECT_EQ(path.status, TAUT_PATH_UNREACHABLE);
}

TEST_F(CApi, ReportsTheMarksAndAnswersProfileQueries) {
    taut_region region{};
    taut_link jump{};
    taut_node well{};
    taut_gate gate{};
    taut_profile_info info{};
    taut_ray ray{};
    taut_vec3 point{};
    double rate = 0;
    taut_map_region(map, id_of(TAUT_KIND_REGION, "bog"), &region);
    taut_map_link(map, 0, &jump);
    taut_map_node(map, id_of(TAUT_KIND_NODE, "well"), &well);
    taut_map_gate(map, id_of(TAUT_KIND_GATE, "gate"), &gate);
    taut_profile_get_info(taut_map_profile(map, id_of(TAUT_KIND_PROFILE, "b")), &info);
    taut_raycast(profile, {1, 2, 0}, {11, 2, 0}, &ray);
    taut_nearest_point(profile, {-3, 2, 0}, 5, &point);
    taut_rate_of(profile, region.terrain, &rate);
    EXPECT_EQ(
        fmt::format("{} {} {} {} {}", region.name, jump.name, well.name, gate.name, info.name),
        "bog jump well gate b");
    ASSERT_EQ(region.peer_count, 1);
    EXPECT_EQ(taut_region_overlaps(map, region.peers[0], id_of(TAUT_KIND_REGION, "bog")), 1);
    EXPECT_EQ(std::tuple(jump.one_way, gate.starts_open, ray.blocked, rate),
              std::tuple(1, 0, 1, 3));
    EXPECT_NEAR(ray.end.x, 5, 1e-6);
    EXPECT_NEAR(point.x, 0, 1e-6);
}

TEST_F(CApi, WalksAnAgentPastAWatcherAndPaintsIt) {
    taut_agent_options options = taut_agent_defaults();
    options.position = {1, 4, 0};
    taut_selection selection{};
    ASSERT_EQ(taut_world_add_agent(world, &options, &selection.agent), TAUT_OK);
    ASSERT_EQ(taut_world_send(world, &selection, {11, 4, 0}, nullptr), TAUT_OK);
    int entries = 0;
    const taut_watcher watcher{
        nullptr, [](void* context, const taut_crossing*) { ++*static_cast<int*>(context); },
        nullptr, &entries};
    const taut_selection bog{TAUT_SELECT_REGION, id_of(TAUT_KIND_REGION, "bog"), {}, {}};
    taut_id id{};
    ASSERT_EQ(taut_world_watch(world, &bog, &watcher, &id), TAUT_OK);
    const taut_vec3 centre{9, 2.5, 0};
    taut_obstacle_options crate = taut_obstacle_defaults();
    crate.shape = {&centre, 1, 0.5};
    ASSERT_EQ(taut_world_add_obstacle(world, &crate, &id), TAUT_OK);

    std::vector<std::int32_t> kinds;
    for (int step = 0; step < 300; ++step) {
        taut_world_step(world, 1.0 / 30, nullptr);
        taut_event event{};
        for (std::size_t i = 0; taut_world_event(world, i, &event) == TAUT_OK; ++i)
            kinds.push_back(event.kind);
    }
    EXPECT_THAT(kinds, testing::ElementsAre(TAUT_EVENT_LINK, TAUT_EVENT_ARRIVED));
    EXPECT_EQ(entries, 1);
    double painted_x = 0;
    const auto disc = [](void* context, const taut_vec3* at, double, std::int32_t ink) {
        if (ink == TAUT_INK_AGENT) *static_cast<double*>(context) = at->x;
    };
    const taut_painter painter{nullptr, nullptr, disc, nullptr, &painted_x};
    taut_paint_world(world, &painter);
    EXPECT_NEAR(painted_x, 11, 0.1);
}

TEST_F(CApi, RefusesBadArgumentsWithErrorsThatItCanDescribe) {
    taut_map* other = nullptr;
    std::uint32_t id = 0;
    taut_agent_state state{};
    const taut_selection invalid_selection{9, 0, {}, {}};
    taut_query query = make_query({}, {});
    query.key_count = 1;
    EXPECT_EQ(taut_map_load(baked_level.file.data(), 20, nullptr, &other), TAUT_CUT_SHORT);
    EXPECT_EQ(taut_pathfinder_find(pathfinder, &query, &path), TAUT_NULL_ARGUMENT);
    EXPECT_EQ(taut_pathfinder_new(taut_map_profile(map, 2), &pathfinder), TAUT_NULL_ARGUMENT);
    EXPECT_EQ(taut_map_find(map, TAUT_KIND_GATE, "none", &id), TAUT_NOT_FOUND);
    EXPECT_EQ(taut_island_at(profile, {99, 99, 0}, &id), TAUT_OFF_MESH);
    EXPECT_EQ(taut_world_state_of(world, {}, &state), TAUT_STALE_HANDLE);
    EXPECT_EQ(taut_world_stop(world, &invalid_selection, nullptr), TAUT_BAD_NUMBER);
    EXPECT_EQ(taut_world_set_open(world, 99, 1), TAUT_UNKNOWN_ID);
    EXPECT_STREQ(taut_describe(TAUT_CUT_SHORT), describe(LoadError::cut_short));
    EXPECT_STREQ(taut_describe(TAUT_TOO_FAR), describe(WorldError::too_far));
}

// Adds the same crate to the C world and to a C++ one, and makes a pathfinder for each. The crate
// stands in the way of the trip, which needs the key to the gate.
class CApiAmongObstacles : public CApi {
protected:
    void SetUp() override {
        CApi::SetUp();
        const taut_vec3 centre{9, 6.5, 0};
        taut_obstacle_options crate = taut_obstacle_defaults();
        crate.shape = {&centre, 1, 0.75};
        taut_id id{};
        ASSERT_EQ(taut_world_add_obstacle(world, &crate, &id), TAUT_OK);
        ASSERT_TRUE(cpp_world.add_obstacle({{std::array{in_cpp(centre)}, 0.75}}));
        ASSERT_EQ(taut_world_pathfinder_new(world, nullptr, &finder), TAUT_OK);
    }

    void TearDown() override {
        taut_pathfinder_free(finder);
        CApi::TearDown();
    }

    static Vec3 in_cpp(taut_vec3 v) { return {v.x, v.y, v.z}; }

    void expect_path_is(const Path& wanted) const {
        EXPECT_STREQ(taut_status_name(path.status), name(wanted.status));
        EXPECT_EQ(std::tuple(path.cost, path.length, path.corner_count, path.is_partial != 0),
                  std::tuple(wanted.cost, wanted.length, wanted.corner_count, wanted.is_partial));
        for (std::size_t i = 0; i < wanted.corners.size(); ++i)
            EXPECT_EQ(in_cpp(corners.at(i)), wanted.corners[i]);
    }

    taut_pathfinder* finder = nullptr;
    const taut_vec3 from{1, 7, 0};
    const taut_vec3 to{11, 7, 0};
    const taut_terrain_cost mud{1, 2};
    const std::uint32_t key = static_cast<std::uint32_t>(gate_on(baked_level.map, "gate"));
    const taut_filter filter{&mud, 1, &key, 1, 0, {}};
    const taut_reach reach{from, 12, filter};
    taut_query trip{from, to, 0, 0, &mud, 1, &key, 1, nullptr, 0, 0, 0, {}};

    World cpp_world{baked_level.map};
    Pathfinder cpp{cpp_world};
    const std::array<TerrainCost, 1> cpp_costs{{{TerrainId{1}, 2}}};
    const std::array<GateId, 1> cpp_keys{GateId{key}};
    const Filter cpp_filter{cpp_costs, cpp_keys};
    const Reach cpp_reach{in_cpp(from), 12, cpp_filter};
    Query cpp_trip{.from = in_cpp(from), .to = in_cpp(to), .costs = cpp_costs, .keys = cpp_keys};
    std::array<Vec3, 16> cpp_corners{};
};

TEST_F(CApiAmongObstacles, FindsTheSamePathsWithSlackAndInSlices) {
    for (const double slack : {0.0, 0.5}) {
        trip.slack = cpp_trip.slack = slack;
        const Path wanted = cpp.find(cpp_trip, cpp_corners);
        ASSERT_EQ(wanted.status, Status::found);
        ASSERT_EQ(taut_pathfinder_find(finder, &trip, &path), TAUT_OK);
        expect_path_is(wanted);
        EXPECT_EQ(path.work, wanted.work);

        corners = {};
        ASSERT_EQ(taut_pathfinder_begin(finder, &trip, &path), TAUT_OK);
        ASSERT_EQ(taut_pathfinder_advance(finder, 1, &path), TAUT_OK);
        EXPECT_STREQ(taut_status_name(path.status), "in_progress");
        ASSERT_EQ(taut_pathfinder_advance(finder, 0, &path), TAUT_OK);
        expect_path_is(wanted);
    }
    EXPECT_EQ(taut_pathfinder_most_corners(finder), cpp.most_corners());
    EXPECT_EQ(taut_world_most_corners(world), cpp_world.most_corners());
}

TEST_F(CApiAmongObstacles, SaysThatAPathIsPartialEvenIfItDoesNotFit) {
    trip.to = {30, 7, 0};
    trip.partial = 1;
    cpp_trip.to = in_cpp(trip.to);
    cpp_trip.partial = true;
    path.corner_capacity = 1;
    ASSERT_EQ(taut_pathfinder_find(finder, &trip, &path), TAUT_OK);
    EXPECT_EQ(path.status, TAUT_PATH_BUFFER_TOO_SMALL);
    EXPECT_EQ(path.is_partial, 1);
    expect_path_is(cpp.find(cpp_trip, std::span(cpp_corners).first(1)));
}

TEST_F(CApiAmongObstacles, SaysWhetherAShapeWouldCutTheWayOff) {
    const std::array<taut_vec3, 2> ends{{{7.5, -1, 0}, {7.5, 9, 0}}};
    const taut_shape fence{ends.data(), 2, 0.1};
    const taut_shape post{ends.data(), 1, 2};
    std::int32_t status = -1;
    ASSERT_EQ(taut_pathfinder_can_reach_with(finder, &fence, &trip, &status), TAUT_OK);
    EXPECT_EQ(status, TAUT_PATH_UNREACHABLE);
    ASSERT_EQ(taut_pathfinder_can_reach(finder, &trip, &status), TAUT_OK);
    EXPECT_EQ(status, TAUT_PATH_FOUND);
    ASSERT_EQ(taut_pathfinder_can_reach_with(pathfinder, &post, &trip, &status), TAUT_OK);
    EXPECT_EQ(status, TAUT_PATH_BAD_QUERY);
    ASSERT_EQ(taut_pathfinder_can_reach_with(finder, &post, &trip, &status), TAUT_OK);
    EXPECT_EQ(status, TAUT_PATH_FOUND);
}

TEST_F(CApiAmongObstacles, FindsTheSameRaysMovesAndWalls) {
    taut_ray ray{};
    ASSERT_EQ(taut_pathfinder_raycast(finder, from, to, &filter, &ray), TAUT_OK);
    const Ray wanted = cpp.raycast(cpp_trip.from, cpp_trip.to, cpp_filter).value();
    EXPECT_EQ(std::tuple(ray.blocked, in_cpp(ray.end), in_cpp(ray.normal)),
              std::tuple(1, wanted.end, wanted.normal));
    // With the key the ray gets as far as the crate, and with no filter it stops at the gate.
    EXPECT_GT(ray.end.x, 8);
    ASSERT_EQ(taut_pathfinder_raycast(finder, from, to, nullptr, &ray), TAUT_OK);
    EXPECT_NEAR(ray.end.x, 5.5, 0.01);

    taut_vec3 end{};
    ASSERT_EQ(taut_pathfinder_move(finder, from, to, &filter, &end), TAUT_OK);
    EXPECT_EQ(in_cpp(end), cpp.move(cpp_trip.from, cpp_trip.to, cpp_filter).value());

    taut_wall wall{};
    ASSERT_EQ(taut_pathfinder_nearest_wall(finder, {6, 6.5, 0}, 5, &filter, &wall), TAUT_OK);
    const Wall nearest = cpp.nearest_wall({6, 6.5}, 5, cpp_filter).value();
    EXPECT_EQ(std::tuple(in_cpp(wall.position), in_cpp(wall.normal), wall.distance),
              std::tuple(nearest.position, nearest.normal, nearest.distance));
    EXPECT_EQ(taut_pathfinder_nearest_wall(finder, {6, 6.5, 0}, 1, &filter, &wall),
              TAUT_UNREACHABLE);
}

TEST_F(CApiAmongObstacles, MeasuresTheSameWalksToManyGoals) {
    // The goals are off the mesh, beyond the reach, and twice within it.
    const std::array<taut_vec3, 4> goals{{{99, 99, 0}, {11.9, 0.1, 0}, to, {7, 7, 0}}};
    std::array<Vec3, 4> cpp_goals;
    std::ranges::transform(goals, cpp_goals.begin(), in_cpp);
    std::array<taut_distance, 4> walks{};
    std::array<Distance, 4> wanted;
    ASSERT_EQ(taut_pathfinder_distances(finder, &reach, goals.data(), 4, walks.data()), TAUT_OK);
    ASSERT_EQ(cpp.distances(cpp_reach, cpp_goals, wanted), Status::found);
    const std::array statuses{TAUT_PATH_OFF_MESH, TAUT_PATH_UNREACHABLE, TAUT_PATH_FOUND,
                              TAUT_PATH_FOUND};
    for (std::size_t i = 0; i < goals.size(); ++i) {
        EXPECT_EQ(walks[i].status, statuses[i]) << i;
        EXPECT_EQ(std::tuple(walks[i].length, walks[i].cost, walks[i].work),
                  std::tuple(wanted[i].length, wanted[i].cost, wanted[i].work));
    }
    taut_nearest_goal nearest{};
    ASSERT_EQ(taut_pathfinder_nearest(finder, &reach, goals.data(), 4, &nearest), TAUT_OK);
    const NearestGoal goal = cpp.nearest(cpp_reach, cpp_goals).value();
    EXPECT_EQ(nearest.index, 3);
    EXPECT_EQ(std::pair(nearest.length, nearest.cost), std::pair(goal.length, goal.cost));
    EXPECT_EQ(taut_pathfinder_nearest(finder, &reach, goals.data(), 2, &nearest), TAUT_UNREACHABLE);
}

TEST_F(CApiAmongObstacles, PicksTheSamePointsToGoTo) {
    taut_vec3 point{};
    ASSERT_EQ(taut_pathfinder_random_point(finder, &reach, 7, &point), TAUT_OK);
    EXPECT_EQ(in_cpp(point), cpp.random_point(cpp_reach, 7).value());
    ASSERT_EQ(taut_pathfinder_point_away_from(finder, &reach, {0.5, 7.5, 0}, &point), TAUT_OK);
    EXPECT_EQ(in_cpp(point), cpp.point_away_from(cpp_reach, {0.5, 7.5}).value());
}

TEST_F(CApiAmongObstacles, RefusesNullArguments) {
    const taut_filter no_keys{nullptr, 0, nullptr, 1, 0, {}};
    const taut_reach reach_with_no_keys{from, 1, no_keys};
    const taut_shape post{&to, 1, 1};
    taut_pathfinder* other = nullptr;
    std::int32_t status = 0;
    taut_ray ray{};
    taut_vec3 point{};
    taut_wall wall{};
    taut_distance walk{};
    taut_nearest_goal nearest{};
    const std::array errors{taut_world_pathfinder_new(nullptr, profile, &other),
                            taut_world_pathfinder_new(world, profile, nullptr),
                            taut_pathfinder_begin(nullptr, &trip, &path),
                            taut_pathfinder_begin(finder, nullptr, &path),
                            taut_pathfinder_begin(finder, &trip, nullptr),
                            taut_pathfinder_advance(nullptr, 1, &path),
                            taut_pathfinder_advance(finder, 1, nullptr),
                            taut_pathfinder_can_reach(nullptr, &trip, &status),
                            taut_pathfinder_can_reach(finder, nullptr, &status),
                            taut_pathfinder_can_reach(finder, &trip, nullptr),
                            taut_pathfinder_can_reach_with(nullptr, &post, &trip, &status),
                            taut_pathfinder_can_reach_with(finder, nullptr, &trip, &status),
                            taut_pathfinder_can_reach_with(finder, &post, nullptr, &status),
                            taut_pathfinder_can_reach_with(finder, &post, &trip, nullptr),
                            taut_pathfinder_raycast(nullptr, from, to, nullptr, &ray),
                            taut_pathfinder_raycast(finder, from, to, &no_keys, &ray),
                            taut_pathfinder_raycast(finder, from, to, nullptr, nullptr),
                            taut_pathfinder_move(nullptr, from, to, nullptr, &point),
                            taut_pathfinder_move(finder, from, to, &no_keys, &point),
                            taut_pathfinder_move(finder, from, to, nullptr, nullptr),
                            taut_pathfinder_nearest_wall(nullptr, from, 1, nullptr, &wall),
                            taut_pathfinder_nearest_wall(finder, from, 1, &no_keys, &wall),
                            taut_pathfinder_nearest_wall(finder, from, 1, nullptr, nullptr),
                            taut_pathfinder_distances(nullptr, &reach, &to, 1, &walk),
                            taut_pathfinder_distances(finder, nullptr, &to, 1, &walk),
                            taut_pathfinder_distances(finder, &reach, nullptr, 1, &walk),
                            taut_pathfinder_distances(finder, &reach, &to, 1, nullptr),
                            taut_pathfinder_nearest(nullptr, &reach, &to, 1, &nearest),
                            taut_pathfinder_nearest(finder, &reach_with_no_keys, &to, 1, &nearest),
                            taut_pathfinder_nearest(finder, &reach, nullptr, 1, &nearest),
                            taut_pathfinder_nearest(finder, &reach, &to, 1, nullptr),
                            taut_pathfinder_random_point(nullptr, &reach, 1, &point),
                            taut_pathfinder_random_point(finder, nullptr, 1, &point),
                            taut_pathfinder_random_point(finder, &reach, 1, nullptr),
                            taut_pathfinder_point_away_from(nullptr, &reach, to, &point),
                            taut_pathfinder_point_away_from(finder, nullptr, to, &point),
                            taut_pathfinder_point_away_from(finder, &reach, to, nullptr)};
    EXPECT_THAT(errors, testing::Each(TAUT_NULL_ARGUMENT));
    EXPECT_EQ(taut_pathfinder_most_corners(nullptr), 0);
    EXPECT_EQ(taut_world_most_corners(nullptr), 0);
}

TEST_F(CApiAmongObstacles, RefusesPositionsAndLimitsThatAreNotNumbers) {
    const double no_number = std::nan("");
    const taut_vec3 nowhere{no_number, 1, 0};
    const taut_reach from_nowhere{nowhere, 5, {}};
    const taut_reach within_no_number{from, no_number, {}};
    const taut_terrain_cost no_rate{1, no_number};
    const taut_filter at_no_rate{&no_rate, 1, nullptr, 0, 0, {}};
    taut_ray ray{};
    taut_vec3 point{};
    taut_wall wall{};
    taut_distance walk{};
    taut_nearest_goal nearest{};
    const std::array for_positions{
        taut_pathfinder_raycast(finder, nowhere, to, nullptr, &ray),
        taut_pathfinder_raycast(finder, from, nowhere, nullptr, &ray),
        taut_pathfinder_move(finder, nowhere, to, nullptr, &point),
        taut_pathfinder_move(finder, from, nowhere, nullptr, &point),
        taut_pathfinder_nearest_wall(finder, nowhere, 5, nullptr, &wall),
        taut_pathfinder_distances(finder, &from_nowhere, &to, 1, &walk),
        taut_pathfinder_nearest(finder, &from_nowhere, &to, 1, &nearest),
        taut_pathfinder_random_point(finder, &from_nowhere, 1, &point),
        taut_pathfinder_point_away_from(finder, &from_nowhere, to, &point)};
    EXPECT_THAT(for_positions, testing::Each(TAUT_OFF_MESH));
    const std::array for_others{
        taut_pathfinder_raycast(finder, from, to, &at_no_rate, &ray),
        taut_pathfinder_nearest_wall(finder, from, no_number, nullptr, &wall),
        taut_pathfinder_distances(finder, &within_no_number, &to, 1, &walk),
        taut_pathfinder_nearest(finder, &within_no_number, &to, 1, &nearest),
        taut_pathfinder_random_point(finder, &within_no_number, 1, &point),
        taut_pathfinder_point_away_from(finder, &within_no_number, to, &point),
        taut_pathfinder_point_away_from(finder, &reach, nowhere, &point)};
    EXPECT_THAT(for_others, testing::Each(TAUT_BAD_NUMBER));
    for (const double slack : {no_number, -0.01, impassable}) {
        trip.slack = slack;
        ASSERT_EQ(taut_pathfinder_find(finder, &trip, &path), TAUT_OK);
        EXPECT_EQ(path.status, TAUT_PATH_BAD_QUERY) << slack;
    }
}

} // namespace
} // namespace taut::test
