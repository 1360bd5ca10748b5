// Tests the C calls by which a game drives, reads, saves and threads a crowd. The judge is what the
// C++ headers promise.

#include "taut/taut.h"
#include "tests/support/marks.hpp"

namespace taut::test {
namespace {

// A room 30 by 12, for agents of radius 0.5. A wall at x = 20 cuts off its east end, apart from one
// link.
bake::Baked room_with_a_ladder() {
    maps::Level level = room(30, 12, {block({20, -1}, {21, 13})});
    level.marks.links = {link("ladder", {19, 6}, {22, 6})};
    return baked(level, 0.5);
}

class CDriving : public testing::Test {
protected:
    using Bytes = std::vector<std::byte>;

    void SetUp() override {
        const bake::Baked level = room_with_a_ladder();
        ASSERT_EQ(taut_map_load(level.file.data(), level.file.size(), nullptr, &map), TAUT_OK);
        ASSERT_EQ(taut_world_new(map, nullptr, &world), TAUT_OK);
    }

    void TearDown() override {
        taut_world_free(world);
        taut_map_free(map);
    }

    static Vec3 in_cpp(taut_vec3 v) { return {v.x, v.y, v.z}; }
    static AgentId in_cpp(taut_id id) { return {id.slot, id.generation}; }

    // Returns a selection of the new agent, which is what the commands take.
    taut_selection add(taut_vec3 position, taut_agent_options options = taut_agent_defaults()) {
        options.position = position;
        taut_selection who{};
        EXPECT_EQ(taut_world_add_agent(world, &options, &who.agent), TAUT_OK);
        return who;
    }

    taut_selection add_walker(taut_vec3 from, taut_vec3 to) {
        const taut_selection who = add(from);
        EXPECT_EQ(taut_world_send(world, &who, to, nullptr), TAUT_OK);
        return who;
    }

    taut_id add_obstacle(taut_shape shape,
                         taut_obstacle_options options = taut_obstacle_defaults()) {
        options.shape = shape;
        taut_id id{};
        EXPECT_EQ(taut_world_add_obstacle(world, &options, &id), TAUT_OK);
        return id;
    }

    // Watches a disc of radius 1, and counts the agents that enter it.
    taut_id watch(taut_vec3 centre, int& entries) {
        const taut_selection disc{TAUT_SELECT_SHAPE, 0, {}, {&centre, 1, 1}};
        const taut_watcher watcher = counter_of(entries);
        taut_id id{};
        EXPECT_EQ(taut_world_watch(world, &disc, &watcher, &id), TAUT_OK);
        return id;
    }

    static taut_watcher counter_of(int& entries) {
        return {nullptr, [](void* context, const taut_crossing*) { ++*static_cast<int*>(context); },
                nullptr, &entries};
    }

    void run(double seconds) {
        for (long step = std::lround(seconds / step_seconds); step > 0; --step)
            ASSERT_EQ(taut_world_step(world, step_seconds, nullptr), TAUT_OK);
    }

    // Steps until the agent has this activity, and returns false if ten seconds pass first.
    bool run_until(const taut_selection& who, std::int32_t activity) {
        for (int step = 0; step < 300 && state(who).activity != activity; ++step) run(step_seconds);
        return state(who).activity == activity;
    }

    [[nodiscard]] taut_agent_state state(const taut_selection& who) const {
        taut_agent_state result{};
        EXPECT_EQ(taut_world_state_of(world, who.agent, &result), TAUT_OK);
        return result;
    }

    [[nodiscard]] Vec3 position(const taut_selection& who) const {
        return in_cpp(state(who).position);
    }
    [[nodiscard]] double speed(const taut_selection& who) const {
        return length(in_cpp(state(who).velocity));
    }

    [[nodiscard]] taut_agent_path path(const taut_selection& who) const {
        taut_agent_path result{};
        EXPECT_EQ(taut_world_path_of(world, who.agent, nullptr, 0, &result), TAUT_OK);
        return result;
    }

    [[nodiscard]] Bytes save() const {
        std::size_t size = 0;
        EXPECT_EQ(taut_world_save(world, nullptr, 0, &size), TAUT_OK);
        Bytes bytes(size);
        EXPECT_EQ(taut_world_save(world, bytes.data(), bytes.size(), &size), TAUT_OK);
        EXPECT_EQ(size, bytes.size());
        return bytes;
    }

    taut_error restore(const Bytes& bytes) {
        return taut_world_restore(world, bytes.data(), bytes.size());
    }

    static constexpr double step_seconds = 1.0 / 30;
    const taut_selection everyone{TAUT_SELECT_EVERYONE, 0, {}, {}};
    taut_map* map = nullptr;
    taut_world* world = nullptr;
};

TEST_F(CDriving, MovesAPlayerByVelocityAndByPosition) {
    taut_agent_options options = taut_agent_defaults();
    options.driven = 1;
    const taut_selection player = add({2, 6, 0}, options);
    EXPECT_STREQ(taut_activity_name(state(player).activity), "driven");
    EXPECT_EQ(taut_world_send(world, &player, {5, 5, 0}, nullptr), TAUT_UNREACHABLE);
    ASSERT_EQ(taut_world_drive(world, player.agent, {2, 0, 0}), TAUT_OK);
    run(1);
    EXPECT_THAT(position(player), is_near({4, 6}, 0.01));

    // The position is inside the wall, where only a driven agent may be.
    const taut_vec3 velocity{0, 1, 0};
    ASSERT_EQ(taut_world_set_position(world, player.agent, {20.5, 3, 0}, &velocity), TAUT_OK);
    EXPECT_THAT(in_cpp(state(player).velocity), is_near({0, 1}));
    run(1);
    EXPECT_THAT(position(player), is_near({20.5, 3}));
}

TEST_F(CDriving, KeepsAWalkersVelocityAndGoalWhenGivenOnlyAPosition) {
    const taut_selection walker = add_walker({2, 6, 0}, {18, 6, 0});
    run(1);
    const taut_agent_state before = state(walker);
    EXPECT_THAT(in_cpp(before.desired_velocity), is_near({3.5, 0}, 0.1));
    ASSERT_EQ(taut_world_set_position(world, walker.agent, {5, 6.25, 0}, nullptr), TAUT_OK);
    EXPECT_THAT(position(walker), is_near({5, 6.25}, 0.01));
    EXPECT_EQ(in_cpp(state(walker).velocity), in_cpp(before.velocity));
    EXPECT_TRUE(run_until(walker, TAUT_AGENT_ARRIVED));
}

TEST_F(CDriving, TakesAZeroTurnRateForTheDefault) {
    taut_agent_options options{};
    options.speed = options.acceleration = options.radius = options.mass = 1;
    const taut_selection agent = add({5, 5, 0}, options);
    ASSERT_EQ(taut_world_face(world, &agent, {0, 2, 0}, nullptr), TAUT_OK);
    run(0.5);
    EXPECT_THAT(in_cpp(state(agent).facing), is_near({0, 1}, 0.01));
}

TEST_F(CDriving, TurnsFromTheFacingAndAtTheRateThatItWasGiven) {
    taut_agent_options options = taut_agent_defaults();
    options.facing = {0, 3, 0};
    options.turn_rate = 0.5;
    const taut_selection agent = add({5, 5, 0}, options);
    EXPECT_THAT(in_cpp(state(agent).facing), is_near({0, 1}));
    ASSERT_EQ(taut_world_face(world, &agent, {1, 0, 0}, nullptr), TAUT_OK);
    run(1);
    EXPECT_THAT(in_cpp(state(agent).facing), is_near({std::sin(0.5), std::cos(0.5)}, 0.05));
}

TEST_F(CDriving, EndsAJourneyAsTheGoalOptionsSay) {
    const taut_selection shy = add({2, 2, 0});
    const taut_selection hopeful = add({2, 6, 0});
    const taut_selection runner = add({2, 10, 0});
    const taut_goal_options stop_short{3, 0, 0, {}};
    const taut_goal_options partial{0, 1, 0, {}};
    const taut_goal_options pass_through{0, 0, 1, {}};
    EXPECT_EQ(taut_world_send_with(world, &hopeful, {-9, 6, 0}, nullptr, nullptr), TAUT_OFF_MESH);
    ASSERT_EQ(taut_world_send_with(world, &hopeful, {-9, 6, 0}, &partial, nullptr), TAUT_OK);
    ASSERT_EQ(taut_world_send_with(world, &shy, {12, 2, 0}, &stop_short, nullptr), TAUT_OK);
    ASSERT_EQ(taut_world_send_with(world, &runner, {12, 10, 0}, &pass_through, nullptr), TAUT_OK);
    ASSERT_TRUE(run_until(runner, TAUT_AGENT_ARRIVED));
    EXPECT_GT(speed(runner), 3);
    run(3);
    EXPECT_THAT(position(shy), is_near({9, 2}, 1));
    EXPECT_THAT(position(hopeful), is_near({0.5, 6}, 0.3));
    EXPECT_EQ(path(hopeful).is_partial, 1);
}

TEST_F(CDriving, FollowsALeaderAndApproachesAnObstacle) {
    const taut_selection leader = add({15, 2, 0});
    const taut_selection follower = add({2, 2, 0});
    const taut_selection worker = add({2, 9, 0});
    const taut_vec3 centre{14, 9, 0};
    const taut_id well = add_obstacle({&centre, 1, 1});
    ASSERT_EQ(taut_world_follow(world, &follower, leader.agent, 3, nullptr), TAUT_OK);
    ASSERT_EQ(taut_world_approach(world, &worker, well, 0, nullptr), TAUT_OK);
    run(8);
    EXPECT_EQ(in_cpp(path(follower).leader), in_cpp(leader.agent));
    EXPECT_THAT(position(follower), is_near({12, 2}, 1));
    EXPECT_THAT(position(worker), is_near({12.5, 9}, 0.5));
    EXPECT_EQ(taut_world_follow(world, &follower, {}, 0, nullptr), TAUT_STALE_HANDLE);
    EXPECT_EQ(taut_world_approach(world, &worker, {}, 0, nullptr), TAUT_STALE_HANDLE);
}

TEST_F(CDriving, SendsAGroupInItsOwnShapeOrInAFormation) {
    const taut_selection first = add({2, 5, 0});
    const taut_selection second = add({2, 7, 0});
    const std::array group{first.agent, second.agent};
    std::size_t count = 0;
    ASSERT_EQ(taut_world_send_group(world, group.data(), 2, {8, 6, 0}, nullptr, &count), TAUT_OK);
    EXPECT_EQ(count, 2);
    run(6);
    EXPECT_THAT(position(first), is_near({8, 5}, 0.3));
    EXPECT_THAT(position(second), is_near({8, 7}, 0.3));

    const std::array<taut_formation_place, 2> file{{{-2, 0}, {3, 0}}};
    const taut_group_options north{file.data(), 2, {0, 1, 0}, 0, {}};
    ASSERT_EQ(taut_world_send_group(world, group.data(), 2, {14, 6, 0}, &north, nullptr), TAUT_OK);
    run(6);
    EXPECT_THAT(position(first), is_near({14, 4}, 0.3));
    EXPECT_THAT(position(second), is_near({14, 9}, 0.3));
}

TEST_F(CDriving, PausesResumesAndHolds) {
    const taut_selection walker = add_walker({2, 6, 0}, {18, 6, 0});
    ASSERT_EQ(taut_world_pause(world, &walker, nullptr), TAUT_OK);
    run(1);
    EXPECT_EQ(state(walker).is_paused, 1);
    EXPECT_THAT(position(walker), is_near({2, 6}, 0.01));
    ASSERT_EQ(taut_world_resume(world, &walker, nullptr), TAUT_OK);
    run(1);
    EXPECT_EQ(state(walker).is_paused, 0);
    EXPECT_GT(speed(walker), 3);
    ASSERT_EQ(taut_world_hold(world, &walker, nullptr), TAUT_OK);
    EXPECT_EQ(state(walker).activity, TAUT_AGENT_HOLDING);
    EXPECT_EQ(path(walker).has_goal, 0);
}

TEST_F(CDriving, ChangesOnlyTheFieldsThatAreNamed) {
    const taut_selection walker = add_walker({2, 6, 0}, {18, 6, 0});
    taut_agent_changes changes{
        TAUT_CHANGE_SPEED | TAUT_CHANGE_RADIUS, 1, -1, 0.25, -1, -1, 0, 1, {}};
    ASSERT_EQ(taut_world_change(world, &walker, &changes, nullptr), TAUT_OK);
    run(1);
    EXPECT_NEAR(speed(walker), 1, 0.01);
    EXPECT_EQ(state(walker).radius, 0.25);

    // These three hold negative numbers, and the last bit names no field.
    for (const std::uint32_t field : std::array<std::uint32_t, 4>{
             TAUT_CHANGE_ACCELERATION, TAUT_CHANGE_MASS, TAUT_CHANGE_TURN_RATE, 128}) {
        changes.fields = field;
        EXPECT_EQ(taut_world_change(world, &walker, &changes, nullptr), TAUT_BAD_NUMBER) << field;
    }
    changes.fields = TAUT_CHANGE_DRIVEN;
    ASSERT_EQ(taut_world_change(world, &walker, &changes, nullptr), TAUT_OK);
    EXPECT_EQ(state(walker).activity, TAUT_AGENT_DRIVEN);
}

TEST_F(CDriving, GivesTheSamePriorityByOptionAsByChange) {
    const Bytes empty = save();
    taut_agent_options options = taut_agent_defaults();
    options.priority = 7;
    add({5, 5, 0}, options);
    const Bytes by_option = save();

    // No call reads a priority back, but a save holds it.
    ASSERT_EQ(restore(empty), TAUT_OK);
    add({5, 5, 0});
    EXPECT_NE(save(), by_option);
    const taut_agent_changes changes{TAUT_CHANGE_PRIORITY, 0, 0, 0, 0, 0, 7, 0, {}};
    ASSERT_EQ(taut_world_change(world, &everyone, &changes, nullptr), TAUT_OK);
    EXPECT_EQ(save(), by_option);
}

TEST_F(CDriving, ReadsAsManyStatesAsFit) {
    for (const double y : {2.0, 5.0, 8.0}) add_walker({2, y, 0}, {18, y, 0});
    run(1);
    EXPECT_EQ(taut_world_agent_count(world), 3);
    std::array<taut_agent_state, 4> states{};
    std::size_t count = 0;
    ASSERT_EQ(taut_world_states(world, states.data(), 2, &count), TAUT_OK);
    EXPECT_EQ(count, 2);
    EXPECT_EQ(states[2].radius, 0);
    ASSERT_EQ(taut_world_states(world, states.data(), 4, &count), TAUT_OK);
    ASSERT_EQ(count, 3);
    for (const taut_agent_state& each : std::span(states).first(count)) {
        EXPECT_EQ(in_cpp(each.position), position({TAUT_SELECT_AGENT, 0, each.id, {}}));
        EXPECT_EQ(each.activity, TAUT_AGENT_WALKING);
    }
}

TEST_F(CDriving, ReadsAPathAsFarAsItsLink) {
    const taut_agent_path none = path(add({2, 2, 0}));
    EXPECT_EQ(std::tuple(none.has_goal, none.next_link, in_cpp(none.leader)),
              std::tuple(0, TAUT_NONE, AgentId{}));
    const taut_selection walker = add_walker({10, 6, 0}, {28, 6, 0});
    run(0.5);
    std::array<taut_vec3, 8> corners{};
    taut_agent_path ahead{};
    ASSERT_EQ(taut_world_path_of(world, walker.agent, corners.data(), 8, &ahead), TAUT_OK);
    EXPECT_EQ(std::tuple(ahead.has_goal, ahead.next_link, ahead.is_partial), std::tuple(1, 0U, 0));
    EXPECT_THAT(in_cpp(ahead.goal), is_near({28, 6}, 0.01));
    EXPECT_NEAR(ahead.distance_left, 28 - position(walker).x, 0.2);
    ASSERT_GE(ahead.corner_count, 1);
    EXPECT_THAT(in_cpp(corners.at(ahead.corner_count - 1)), is_near({19, 6}, 0.01));
    EXPECT_EQ(taut_world_path_of(world, {}, nullptr, 0, &ahead), TAUT_STALE_HANDLE);
}

TEST_F(CDriving, QueuesAtALinkByItsRules) {
    taut_link_rules rules{1, 3, {}};
    ASSERT_EQ(taut_world_set_link_rules(world, 0, &rules), TAUT_OK);
    rules = {};
    EXPECT_EQ(taut_world_set_link_rules(world, 0, &rules), TAUT_BAD_NUMBER);
    EXPECT_EQ(taut_world_link_rules(world, 1, &rules), TAUT_UNKNOWN_ID);
    ASSERT_EQ(taut_world_link_rules(world, 0, &rules), TAUT_OK);
    EXPECT_EQ(std::pair(rules.capacity, rules.seconds), std::pair(1U, 3.0));

    const taut_selection first = add_walker({17, 6, 0}, {28, 4, 0});
    const taut_selection second = add_walker({13, 6, 0}, {28, 8, 0});
    ASSERT_TRUE(run_until(first, TAUT_AGENT_AT_LINK));
    EXPECT_TRUE(run_until(second, TAUT_AGENT_QUEUED));
    EXPECT_TRUE(run_until(second, TAUT_AGENT_ARRIVED));
}

TEST_F(CDriving, ReadsBackAnObstacle) {
    const std::array<taut_vec3, 2> ends{{{5, 5, 0}, {8, 5, 0}}};
    taut_obstacle_options options = taut_obstacle_defaults();
    options.pass = TAUT_PASS_VAULT;
    options.vault_cost = 4;
    add_obstacle({ends.data(), 2, 0.25}, options);
    EXPECT_EQ(taut_world_obstacle_count(world), 1);
    std::array<taut_id, 2> ids{};
    std::size_t count = 0;
    ASSERT_EQ(taut_world_obstacles(world, ids.data(), 2, &count), TAUT_OK);
    ASSERT_EQ(count, 1);

    taut_vec3 point{};
    taut_obstacle_state fence{};
    ASSERT_EQ(taut_world_obstacle_of(world, ids[0], &point, 1, &fence), TAUT_OK);
    EXPECT_EQ(fence.shape.points, &point);
    EXPECT_EQ(fence.shape.point_count, 1);
    EXPECT_EQ(fence.point_count, 2);
    EXPECT_THAT(in_cpp(point), testing::AnyOf(is_near({5, 5}, 0.01), is_near({8, 5}, 0.01)));
    EXPECT_NEAR(fence.shape.radius, 0.25, 0.01);
    EXPECT_NEAR(fence.vault_cost, 4, 0.01);
    EXPECT_EQ(fence.pass, TAUT_PASS_VAULT);
    EXPECT_EQ(fence.is_jammed, 0);
    EXPECT_EQ(taut_world_obstacle_of(world, ids[1], nullptr, 0, &fence), TAUT_STALE_HANDLE);
}

TEST_F(CDriving, ReplaysASaveToTheBitWithAJobSystem) {
    // The crowd is large, since a world may keep a small one on the calling thread.
    for (int column = 1; column < 20; ++column) {
        for (int row = 1; row < 12; ++row) add({1.0 * column, 1.0 * row, 0});
    }
    ASSERT_EQ(taut_world_send(world, &everyone, {26, 6, 0}, nullptr), TAUT_OK);
    const Bytes start = save();
    run(1);
    const Bytes end = save();

    ASSERT_EQ(restore(start), TAUT_OK);
    taut_event event{};
    EXPECT_EQ(taut_world_event(world, 0, &event), TAUT_NOT_FOUND);
    std::uint32_t pieces = 0;
    const taut_job_system backwards{[](void* context, std::uint32_t count, taut_job job) {
                                        *static_cast<std::uint32_t*>(context) += count;
                                        while (count > 0) job.function(job.context, --count);
                                    },
                                    &pieces};
    for (int step = 0; step < 30; ++step)
        ASSERT_EQ(taut_world_step_with_jobs(world, step_seconds, &backwards, nullptr), TAUT_OK);
    EXPECT_GT(pieces, 0);
    EXPECT_EQ(save(), end);
}

TEST_F(CDriving, RefusesADamagedSaveAndAnotherMapsSave) {
    Bytes bytes = save();
    const bake::Baked level = baked(room(9, 9), 0.5);
    taut_map* other_map = nullptr;
    taut_world* other_world = nullptr;
    EXPECT_EQ(taut_map_load(level.file.data(), level.file.size(), nullptr, &other_map), TAUT_OK);
    EXPECT_EQ(taut_world_new(other_map, nullptr, &other_world), TAUT_OK);
    EXPECT_EQ(taut_world_restore(other_world, bytes.data(), bytes.size()), TAUT_OTHER_MAP);
    taut_world_free(other_world);
    taut_map_free(other_map);

    bytes.resize(bytes.size() / 2);
    EXPECT_EQ(restore(bytes), TAUT_BAD_SAVE);
    EXPECT_EQ(restore({}), TAUT_BAD_SAVE);
    EXPECT_STREQ(taut_describe(TAUT_BAD_SAVE), describe(WorldError::bad_save));
    EXPECT_STREQ(taut_describe(TAUT_NEWER_SAVE), describe(WorldError::newer_save));
    EXPECT_STREQ(taut_describe(TAUT_OTHER_MAP), describe(WorldError::other_map));
}

TEST_F(CDriving, TakesOverAWorldWithItsWatchesOnAnotherMap) {
    int entries = 0;
    add_walker({2, 6, 0}, {18, 6, 0});
    watch({12, 6, 0}, entries);
    run(1);
    const bake::Baked level = baked(room(40, 12), 0.5);
    taut_map* next_map = nullptr;
    taut_world* next = nullptr;
    ASSERT_EQ(taut_map_load(level.file.data(), level.file.size(), nullptr, &next_map), TAUT_OK);
    ASSERT_EQ(taut_world_new(next_map, nullptr, &next), TAUT_OK);
    EXPECT_EQ(taut_world_take_over(next, nullptr), TAUT_NULL_ARGUMENT);
    EXPECT_EQ(taut_world_take_over(next, world), TAUT_OK);
    EXPECT_EQ(taut_world_take_over(next, world), TAUT_NOT_NEW);
    taut_world_free(std::exchange(world, next));
    taut_map_free(std::exchange(map, next_map));
    run(5);
    EXPECT_EQ(entries, 1);
}

TEST_F(CDriving, NeverCallsAnotherWatchsCallbacksAfterARestore) {
    int kept_entries = 0;
    int dropped_entries = 0;
    int later_entries = 0;
    add_walker({2, 6, 0}, {18, 6, 0});
    watch({6, 6, 0}, kept_entries);
    const taut_id dropped = watch({12, 6, 0}, dropped_entries);
    const Bytes start = save();
    ASSERT_EQ(taut_world_drop_watch(world, dropped), TAUT_OK);
    const taut_id later = watch({12, 6, 0}, later_entries);
    ASSERT_EQ(later.slot, dropped.slot);

    ASSERT_EQ(restore(start), TAUT_OK);
    run(6);
    EXPECT_EQ(std::tuple(kept_entries, dropped_entries, later_entries), std::tuple(1, 0, 0));

    ASSERT_EQ(restore(start), TAUT_OK);
    const taut_watcher for_dropped = counter_of(dropped_entries);
    const taut_watcher for_later = counter_of(later_entries);
    EXPECT_EQ(taut_world_set_watcher(world, dropped, &for_dropped), TAUT_OK);
    EXPECT_EQ(taut_world_set_watcher(world, later, &for_later), TAUT_STALE_HANDLE);
    run(6);
    EXPECT_EQ(std::tuple(kept_entries, dropped_entries, later_entries), std::tuple(2, 1, 0));
}

TEST_F(CDriving, RefusesNullArguments) {
    const taut_id agent = add({2, 2, 0}).agent;
    const taut_job_system no_function{};
    const taut_group_options no_places{nullptr, 1, {}, 0, {}};
    std::size_t count = 0;
    taut_agent_path ahead{};
    taut_obstacle_state obstacle{};
    const std::array errors{taut_world_step_with_jobs(world, 1, nullptr, nullptr),
                            taut_world_step_with_jobs(world, 1, &no_function, nullptr),
                            taut_world_save(world, nullptr, 1, &count),
                            taut_world_save(world, nullptr, 0, nullptr),
                            taut_world_restore(world, nullptr, 1),
                            taut_world_restore(nullptr, nullptr, 0),
                            taut_world_set_link_rules(world, 0, nullptr),
                            taut_world_link_rules(world, 0, nullptr),
                            taut_world_set_position(nullptr, agent, {}, nullptr),
                            taut_world_drive(nullptr, agent, {}),
                            taut_world_states(world, nullptr, 1, &count),
                            taut_world_states(world, nullptr, 0, nullptr),
                            taut_world_path_of(world, agent, nullptr, 1, &ahead),
                            taut_world_path_of(world, agent, nullptr, 0, nullptr),
                            taut_world_send_with(world, nullptr, {}, nullptr, nullptr),
                            taut_world_send_group(world, nullptr, 1, {}, nullptr, nullptr),
                            taut_world_send_group(world, &agent, 1, {}, &no_places, nullptr),
                            taut_world_follow(world, nullptr, agent, 0, nullptr),
                            taut_world_approach(world, nullptr, {}, 0, nullptr),
                            taut_world_hold(nullptr, &everyone, nullptr),
                            taut_world_pause(nullptr, &everyone, nullptr),
                            taut_world_resume(nullptr, &everyone, nullptr),
                            taut_world_change(world, &everyone, nullptr, nullptr),
                            taut_world_face(world, nullptr, {}, nullptr),
                            taut_world_obstacles(world, nullptr, 1, &count),
                            taut_world_obstacle_of(world, {}, nullptr, 1, &obstacle),
                            taut_world_set_watcher(world, {}, nullptr)};
    EXPECT_THAT(errors, testing::Each(TAUT_NULL_ARGUMENT));
    EXPECT_EQ(taut_world_agent_count(nullptr), 0);
    EXPECT_EQ(taut_world_obstacle_count(nullptr), 0);
    EXPECT_STREQ(taut_activity_name(-1), "unknown");
}

} // namespace
} // namespace taut::test
