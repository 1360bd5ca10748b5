// Tests saving and restoring, and stepping on several threads. The judge is a world that was left
// alone: another that is restored from it, or stepped in another order, must hold the same bytes.

#include "runtime/internal/save.hpp"
#include "tests/fuzz/random_game.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/mixed_levels.hpp"

namespace taut::test {
namespace {

using fuzz::save_of;

constexpr WorldOptions game_options{.max_agents = 400, .max_obstacles = 40};

// Plays one frame of the random game, and returns the kinds of its events with their agents' slots.
std::vector<std::pair<EventKind, std::uint32_t>>
play_game_frame(World& world, const Map& map, std::uint64_t seed, JobSystem* jobs = nullptr) {
    const double seconds = seed % 16 == 0 ? 0.1 : 1.0 / 30;
    std::vector<std::pair<EventKind, std::uint32_t>> events;
    for (const Event& event : jobs != nullptr ? world.step(seconds, *jobs) : world.step(seconds))
        events.emplace_back(event.kind, event.agent.slot);
    fuzz::give_random_commands(world, map, seed);
    return events;
}

MixOptions mix_for(std::uint64_t seed) {
    return {.is_3d = seed % 4 == 3, .has_terrain = seed % 4 == 2};
}

// The smaller budgets leave a search under way at most frames.
TEST(Saves, ARestoredWorldCarriesOnBitForBit) {
    for (std::uint64_t seed = 0; seed < seed_count(8); ++seed) {
        const MixedLevel level(seed, mix_for(seed));
        WorldOptions options = game_options;
        options.planning_budget = std::array{4000U, 100U, 20U}[seed % 3];
        World original(*level.map, options);
        World restored(*level.map, options);
        fuzz::add_random_agents(original, *level.map, seed, 40);
        // The other world has a past of its own, and later runs ahead, as before a rollback.
        fuzz::add_random_agents(restored, *level.map, seed + 1, 60);
        for (std::uint64_t frame = 1000 * seed; frame < 1000 * seed + 450; ++frame) {
            if (frame % 25 == 0) {
                for (std::uint64_t ahead = 0; ahead < 5; ++ahead)
                    play_game_frame(restored, *level.map, ~frame - ahead);
                ASSERT_EQ(restored.restore(save_of(original)), WorldError::no_error)
                    << "frame " << frame;
            }
            ASSERT_EQ(play_game_frame(original, *level.map, frame),
                      play_game_frame(restored, *level.map, frame))
                << "frame " << frame;
            ASSERT_TRUE(save_of(original) == save_of(restored)) << "frame " << frame;
        }
    }
}

// Runs the pieces backwards, so that any that read another's results would differ.
struct BackwardJobs final : JobSystem {
    void run(std::uint32_t count, Job job) override {
        ++runs;
        while (count > 0) job(--count);
    }

    int runs = 0;
};

TEST(Jobs, GiveTheSameBitsInAnyOrder) {
    for (std::uint64_t seed = 0; seed < seed_count(4); ++seed) {
        const MixedLevel level(seed, mix_for(seed));
        World alone(*level.map, game_options);
        World shared(*level.map, game_options);
        BackwardJobs jobs;
        for (World* const world : {&alone, &shared})
            fuzz::add_random_agents(*world, *level.map, seed, 300);
        for (std::uint64_t frame = 1000 * seed; frame < 1000 * seed + 120; ++frame)
            ASSERT_EQ(play_game_frame(alone, *level.map, frame),
                      play_game_frame(shared, *level.map, frame, &jobs))
                << "frame " << frame;
        EXPECT_TRUE(save_of(alone) == save_of(shared)) << "seed " << seed;
        EXPECT_GT(jobs.runs, 120);
    }
}

class SavedGame : public testing::Test {
protected:
    SavedGame() {
        fuzz::add_random_agents(world, *level.map, 1, 12);
        for (std::uint64_t frame = 0; frame < 90; ++frame)
            play_game_frame(world, *level.map, frame);
        bytes = save_of(world);
    }

    MixedLevel level{1, {.has_terrain = true}};
    World world{*level.map, {.max_agents = 32, .max_obstacles = 16, .planning_budget = 30}};
    std::vector<std::byte> bytes;
};

TEST_F(SavedGame, IsRefusedIfCutShortOrChangedAndTheWorldIsUnharmed) {
    for (std::size_t size = 0; size < bytes.size(); size += 7) {
        std::vector cut(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size));
        ASSERT_EQ(world.restore(cut), WorldError::bad_save) << size;
        if (size < save_header_size) continue;
        seal_save(cut);
        ASSERT_NE(world.restore(cut), WorldError::no_error) << size;
        std::vector changed = bytes;
        changed[size] ^= std::byte{0x10};
        ASSERT_EQ(world.restore(changed), WorldError::bad_save) << size;
    }
    EXPECT_TRUE(save_of(world) == bytes);
}

// With its checksum mended, a changed save may be accepted. The world must then be safe to play.
TEST_F(SavedGame, IsSafeToRestoreWithAnyByteChanged) {
    Random random(1);
    std::size_t accepted = 0;
    for (std::size_t at = save_header_size; at < bytes.size(); at += 1 + random.below(12)) {
        std::vector changed = bytes;
        changed[at] ^= static_cast<std::byte>(1U << random.below(8));
        seal_save(changed);
        ASSERT_EQ(world.restore(bytes), WorldError::no_error);
        if (world.restore(changed) != WorldError::no_error) {
            ASSERT_TRUE(save_of(world) == bytes) << at;
            continue;
        }
        ++accepted;
        world.step(1e-3);
        std::array<AgentState, 32> states;
        for (const AgentState& state : world.states(states))
            ASSERT_TRUE(is_finite(state.position)) << at;
    }
    EXPECT_GT(accepted, 100);
}

TEST_F(SavedGame, IsRefusedByAnotherMapASmallerWorldAndAnOlderVersion) {
    EXPECT_EQ(World(*level.twin).restore(bytes), WorldError::other_map);
    EXPECT_EQ(World(*level.map, {.max_agents = 2}).restore(bytes), WorldError::full);
    EXPECT_EQ(World(*level.map, {.max_obstacles = 0}).restore(bytes), WorldError::full);
    EXPECT_EQ(World(*level.map).restore(bytes), WorldError::no_error);
    bytes[4] = std::byte{2};
    EXPECT_EQ(world.restore(bytes), WorldError::newer_save);
}

struct EntryCounter final : Watcher {
    void entered(const Crossing& /*crossing*/) override { ++entries; }

    int entries = 0;
};

TEST(Saves, KeepHandlesAndWhatWatchesHaveReported) {
    Playground sim(room(20, 10));
    EntryCounter first;
    const WatchId watch = sim.world.watch(Shape{box({0, 0}, {10, 10})}, first).value();
    const AgentId gone = removed_agent(sim, {1, 1});
    const AgentId inside = sim.world.add_agent({{2, 8}}).value();
    const AgentId walker = sim.add_walker({18, 2}, {2, 2});
    sim.run(0.5);
    const std::vector<std::byte> bytes = save_of(sim.world);

    World elsewhere(sim.map);
    ASSERT_EQ(elsewhere.restore(bytes), WorldError::no_error);
    EXPECT_FALSE(elsewhere.state_of(gone));
    EXPECT_EQ(elsewhere.state_of(inside)->position, (Vec3{2, 8}));
    EXPECT_EQ(elsewhere.state_of(walker)->position, sim[walker].position);
    elsewhere.step(0.1); // The watch has no watcher yet.
    EntryCounter second;
    ASSERT_EQ(elsewhere.set_watcher(watch, second), WorldError::no_error);
    elsewhere.step(6);
    EXPECT_EQ(second.entries, 1);

    // After a rollback, the same watcher hears again what happened after the save.
    sim.run(6);
    ASSERT_EQ(sim.world.restore(bytes), WorldError::no_error);
    sim.run(6);
    EXPECT_EQ(first.entries, 3);
}

// After the restore, the new wall has the very revision that the walled-in answer was kept under.
TEST(Saves, MakeAPathfinderForgetWhatItHadLearnt) {
    Playground sim(room(20, 10));
    Pathfinder pathfinder(sim.world);
    const std::vector<std::byte> bytes = save_of(sim.world);
    const Query query{{2, 5}, {18, 5}};
    ASSERT_TRUE(sim.world.add_obstacle({{box({9, -1}, {10, 11})}}));
    ASSERT_EQ(pathfinder.distance(query).status, Status::unreachable);
    ASSERT_EQ(sim.world.restore(bytes), WorldError::no_error);
    ASSERT_TRUE(sim.world.add_obstacle({{box({9, -1}, {10, 7})}}));
    EXPECT_EQ(pathfinder.distance(query).status, Status::found);
}

} // namespace
} // namespace taut::test
