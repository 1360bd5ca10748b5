#include "tests/support/marks.hpp"

namespace taut::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Watching : public testing::Test, public Watcher {
protected:
    static maps::Level level() {
        maps::Level level = room(40, 10);
        level.marks.regions = {region("keep", "", {10, 0}, {30, 10}),
                               region("vault", "", {15, 0}, {20, 10}),
                               region("sill", "", {7, 0}, {7.001, 10})};
        return level;
    }

    bool may_enter(const Crossing& crossing) override {
        note("ask", crossing);
        return !crossing.region || crossing.region != forbidden;
    }
    void entered(const Crossing& crossing) override { note("in", crossing); }
    void left(const Crossing& crossing) override { note("out", crossing); }

    void note(std::string_view what, const Crossing& crossing) {
        const std::string line = fmt::format(
            "{} {}", what, crossing.region ? ground.map.marks()[*crossing.region].name : "shape");
        if (heard.empty() || heard.back() != line) heard.push_back(line);
        if (then) then(what, crossing);
    }

    std::vector<std::string> after(double seconds) {
        ground.run(seconds);
        return std::exchange(heard, {});
    }

    Playground ground{level()};
    RegionId keep = region_on(ground.map, "keep");
    RegionId vault = region_on(ground.map, "vault");
    std::optional<RegionId> forbidden;
    std::function<void(std::string_view, const Crossing&)> then;
    std::vector<std::string> heard;
};

TEST_F(Watching, ARegionTellsOfItsDescendantsBeforeAndAfter) {
    ASSERT_TRUE(ground.world.watch(keep, *this));
    ground.walker({2, 5}, {38, 5});
    EXPECT_THAT(after(12), ElementsAre("ask keep", "in keep", "ask vault", "in vault", "out vault",
                                       "out keep"));
}

TEST_F(Watching, ARefusedAgentStaysOutUntilItIsLetIn) {
    ASSERT_TRUE(ground.world.watch(vault, *this));
    forbidden = vault;
    const AgentId agent = ground.walker({2, 5}, {17, 5});
    EXPECT_THAT(after(6), ElementsAre("ask vault"));
    EXPECT_LE(ground[agent].position.x, 15);
    forbidden.reset();
    EXPECT_THAT(after(4), ElementsAre("ask vault", "in vault"));
    EXPECT_EQ(ground[agent].activity, Activity::arrived);
}

TEST_F(Watching, NoOneStepsOverAThinAreaUnheard) {
    const std::array wire{Vec3{5, 0}, Vec3{5, 10}};
    ASSERT_TRUE(ground.world.watch(Shape{wire}, *this));
    ASSERT_TRUE(ground.world.watch(region_on(ground.map, "sill"), *this));
    ground.walker({2, 5}, {9, 5});
    EXPECT_THAT(after(4), ElementsAre("ask shape", "in shape", "out shape", "ask sill", "in sill",
                                      "out sill"));
}

TEST_F(Watching, ChangingOrDroppingAWatchAndRemovingAnAgentKeepTheStoryStraight) {
    const AgentId agent = ground.world.add_agent({{17, 5}}).value();
    const std::array centre{Vec3{17, 6}};
    const WatchId watch = ground.world.watch(Shape{centre, 2}, *this).value();
    EXPECT_THAT(after(0.1), ElementsAre("in shape"));
    ground.world.change_watch(watch, keep);
    EXPECT_THAT(after(0.1), ElementsAre("out shape", "in keep", "in vault"));
    ground.world.change_watch(watch, vault);
    EXPECT_THAT(after(0.1), ElementsAre("out keep"));
    ground.world.remove(agent);
    ASSERT_TRUE(ground.world.add_agent({{18, 5}}));
    EXPECT_THAT(after(0.1), ElementsAre("out vault", "in vault"));
    EXPECT_EQ(ground.world.drop_watch(watch), WorldError::no_error);
    ground.world.remove(Everyone{});
    EXPECT_THAT(after(0.1), IsEmpty());
    EXPECT_EQ(ground.world.change_watch(watch, keep), WorldError::stale_handle);
    EXPECT_EQ(ground.world.watch(RegionId{9}, *this).error(), WorldError::unknown_id);
}

TEST_F(Watching, TheWorldMayBeChangedAfterAMoveAndNotBefore) {
    ASSERT_TRUE(ground.world.watch(vault, *this));
    const AgentId agent = ground.walker({12, 5}, {38, 5});
    then = [&](std::string_view what, const Crossing& crossing) {
        EXPECT_EQ(ground.world.step(1).error, WorldError::busy);
        const WorldError wanted = what == "ask"  ? WorldError::busy
                                  : what == "in" ? WorldError::no_error
                                                 : WorldError::stale_handle;
        EXPECT_EQ(ground.world.remove(crossing.agent).error(), wanted);
    };
    EXPECT_THAT(after(3), ElementsAre("ask vault", "in vault", "out vault"));
    EXPECT_EQ(ground.world.state_of(agent).has_value(), false);
}

} // namespace
} // namespace taut::test
