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
        return {from, to, 0, 0, nullptr, 0, nullptr, 0, nullptr, 0, 0};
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
    query = {query.from, query.to, 0, 0, &cost, 1, &key, 1, nullptr, 0, 0};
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

} // namespace
} // namespace taut::test
