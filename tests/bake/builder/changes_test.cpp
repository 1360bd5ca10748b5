// The builder's central promise: after any series of changes, the map is byte for byte the one that
// a new builder makes of the same parts, on any number of threads.

#include "tests/support/builders.hpp"
#include "tests/support/mixed_levels.hpp"
#include "tests/support/threads.hpp"

namespace taut::test {
namespace {

using Put = std::function<BuildStatus(Builder&, PartId)>;

// Cancels a build from within one of its own parallel loops, so that it stops at the same point on
// every run.
struct CancellingJobs final : JobSystem {
    CancellingJobs(Build cancelled, std::uint32_t pieces)
        : build(std::move(cancelled)), left(pieces) {}

    void run(std::uint32_t count, Job job) override {
        for (std::uint32_t piece = 0; piece < count; ++piece) {
            if (left-- == 0) build.cancel();
            job(piece);
        }
    }

    Build build;
    std::uint32_t left;
};

// Makes parts of every kind, at random, for ground that is 70 wide and so spans several tiles.
class PartMaker {
public:
    PartMaker(std::uint64_t seed, bool is_3d) : random(seed), is_3d_(is_3d) {}

    Put ground() {
        // Some of these reach far enough to move the map's origin.
        const double east = random.below(4) == 0 ? random.between(90, 140) : 70;
        if (!is_3d_) return flat(room(east, 70));
        return triangles(floor_model(east, 70), {});
    }

    Put any() {
        switch (random.below(6)) {
        case 0: return obstacle();
        case 1: return marks();
        case 2: return is_3d_ ? triangles(junkyard(random.next()).model, site()) : dirty_shapes();
        case 3: return chunk();
        default: return solid();
        }
    }

    Random random;

private:
    Vec3 site() {
        const double x = random.between(5, 60);
        const double y = random.between(5, 60);
        return is_3d_ ? Vec3{x, 0, y} : Vec3{x, y, 0};
    }
    maps::Position place(Vec3 at, double right = 0, double on = 0) const {
        return is_3d_ ? maps::Position{at.x + right, 0, at.z + on}
                      : maps::Position{at.x + right, at.y + on};
    }

    static Put flat(const maps::Level& level) {
        return [=](Builder& builder, PartId id) { return builder.put_flat_level(id, level); };
    }
    static Put triangles(const maps::Model& model, Vec3 at) {
        return [=](Builder& builder, PartId id) {
            return builder.put_triangles(id, model, Transform::translation(at));
        };
    }

    Put dirty_shapes() {
        const maps::Level shapes = dirty_level(random.next());
        return flat(transformed(shapes, 0, to_vec2(site())));
    }

    // A thin wall or a large closed box, whose inside is dropped by a test that looks beyond a
    // tile.
    Put solid() {
        const Vec3 at = site();
        const double depth = random.below(2) == 0 ? 0.1 : random.between(2, 14);
        const double width = random.between(1, 14);
        if (!is_3d_) return flat({{}, {block(place(at), place(at, width, depth))}});
        maps::Model model = box_model({0, -1, 0}, {width, 4, depth});
        model.labels.push_back({"Planks"});
        for (maps::ModelFace& face : model.faces) face.label = width > 9 ? 1 : 0;
        return triangles(model, at);
    }

    Put obstacle() {
        const Vec3 at = site();
        const double radius = random.between(0.2, 3);
        return [=](Builder& builder, PartId id) {
            return builder.put_obstacle(id, {{&at, 1}, radius});
        };
    }

    Put marks() {
        const Vec3 at = site();
        maps::Marks marks;
        marks.regions = {{"", "", "mud", {{{place(at), place(at, 6, 0), place(at, 6, 9)}}}}};
        marks.doors = {door("", place(at, -3, 0), place(at, -3, 4))};
        marks.links = {link("", place(at, 1, -2), place(site()))};
        return [=](Builder& builder, PartId id) { return builder.put_marks(id, marks); };
    }

    // One that lies beside the ground, and overlaps it a little. Two at once are an error.
    [[nodiscard]] Put chunk() const {
        Builder cutter(settings);
        if (is_3d_)
            expect_ok(
                cutter.put_triangles(0, floor_model(50, 64), Transform::translation({-45, 0, 0})));
        else
            expect_ok(cutter.put_flat_level(0, transformed(room(50, 64), 0, {-45, 0})));
        const BuiltChunk cut = cutter.build_chunk({80, -1, 0});
        expect_ok(cut.status);
        return [=](Builder& builder, PartId id) { return builder.put_chunk(id, cut.file); };
    }

    bool is_3d_;

public:
    static constexpr std::string_view settings =
        "radius = 0.5\nheight = 2\ncosts.mud = 3\nterrains.planks = 'wood'\n"
        "[profiles.man]\ndrop = 4\njump = 3\n[profiles.ogre]\nradius = 1.1\nheight = 3";
};

// Returns how many of the builds succeeded.
int expect_changes_to_match_fresh_builds(std::uint64_t seed, bool is_3d) {
    PartMaker maker(seed, is_3d);
    example::ThreadPool threads(3);
    Builder builder(PartMaker::settings);
    std::map<PartId, Put> parts;
    std::map<PartId, Put> last_good;
    int successes = 0;
    for (int round = 0; round < 8; ++round) {
        SCOPED_TRACE(fmt::format("seed {}, round {}", seed, round));
        for (std::uint32_t left = 1 + maker.random.below(3); left > 0; --left) {
            const PartId id = parts.empty() ? 3 : maker.random.below(7);
            if (id != 3 && maker.random.below(4) == 0) {
                EXPECT_EQ(builder.erase(id), parts.erase(id) > 0);
                continue;
            }
            parts[id] = id == 3 ? maker.ground() : maker.any();
            expect_ok(parts[id](builder, id));
        }
        if (maker.random.below(3) == 0) {
            CancellingJobs jobs(builder.begin(), maker.random.below(12));
            static_cast<void>(jobs.build.run(&jobs));
        }
        Builder fresh(PartMaker::settings);
        for (const auto& [id, put] : parts) expect_ok(put(fresh, id));
        const BuiltMap changed = builder.build(round % 2 == 0 ? &threads : nullptr);
        const BuiltMap wanted = fresh.build(round % 2 == 0 ? nullptr : &threads);
        EXPECT_EQ(changed.status.error, wanted.status.error) << changed.status << wanted.status;
        EXPECT_NE(changed.status.error, BuildError::internal) << changed.status;
        EXPECT_TRUE(changed.file == wanted.file);
        EXPECT_EQ(changed.warnings, wanted.warnings);
        if (changed.status) {
            ++successes;
            last_good = parts;
        } else {
            expect_ok(builder.revert());
            parts = last_good;
        }
    }
    return successes;
}

TEST(BuilderChanges, GiveTheBytesOfAFreshBuildOnFlatLevels) {
    for (std::uint64_t seed = 0; seed < seed_count(6); ++seed)
        EXPECT_GT(expect_changes_to_match_fresh_builds(seed, false), 0);
}

TEST(BuilderChanges, GiveTheBytesOfAFreshBuildIn3d) {
    for (std::uint64_t seed = 0; seed < seed_count(4); ++seed)
        EXPECT_GT(expect_changes_to_match_fresh_builds(seed, true), 0);
}

// A tile is 32 wide for this agent, so the floor has 16.
TEST(BuilderChanges, RedoOnlyTheTilesThatTheyTouch) {
    Builder builder(half_metre_agent);
    maps::Model ground = floor_model(128, 128);
    expect_ok(builder.put_triangles(1, ground));
    EXPECT_EQ(built(builder).tiles_built, 16);
    EXPECT_EQ(built(builder).tiles_built, 0);

    expect_ok(builder.put_triangles(2, box_model({10, 0, 10}, {12, 2, 12})));
    EXPECT_EQ(built(builder).tiles_built, 1);
    expect_ok(builder.put_triangles(2, box_model({63, 0, 80}, {65, 2, 82})));
    EXPECT_EQ(built(builder).tiles_built, 3);
    expect_ok(builder.put_marks(3, {.links = {link("hop", {2, 0, 2}, {99, 0, 99})}}));
    EXPECT_EQ(built(builder).tiles_built, 0);

    // The whole floor is replaced, by one that differs in a single tile.
    std::ranges::copy(box_model({110, 0, 10}, {112, 2, 12}).faces,
                      std::back_inserter(ground.faces));
    expect_ok(builder.put_triangles(1, ground));
    EXPECT_EQ(built(builder).tiles_built, 1);
}

// The box's own tile does not change when its far side, which is in the next tile, goes. But its
// thin walls then no longer face into a solid.
TEST(BuilderChanges, RejudgeWallsWhoseSolidHasChangedInAnotherTile) {
    ModelMaker near_part;
    near_part.box({22, -1, 10}, {36, 4, 14});
    const auto is_far_end = [](const maps::ModelFace& face) {
        return std::ranges::all_of(face.corners, [](const maps::Xyz& at) { return at[0] == 36; });
    };
    maps::Model far_end;
    std::ranges::copy_if(near_part.model.faces, std::back_inserter(far_end.faces), is_far_end);
    std::erase_if(near_part.model.faces, is_far_end);
    const auto with_parts = [&](Builder& builder) -> Builder& {
        expect_ok(builder.put_triangles(1, floor_model(64, 30)));
        expect_ok(builder.put_triangles(2, near_part.model));
        return builder;
    };
    Builder builder(half_metre_agent);
    expect_ok(with_parts(builder).put_triangles(3, far_end));
    const BuiltMap closed = built(builder);
    builder.erase(3);
    const BuiltMap open = built(builder);
    EXPECT_EQ(open.tiles_built, 1);
    EXPECT_FALSE(open.file == closed.file);
    Builder fresh(half_metre_agent);
    EXPECT_TRUE(open.file == built(with_parts(fresh)).file);
}

TEST(BuilderChanges, ACancelledBuildSaysSoAndItsTilesAreKept) {
    Builder builder(half_metre_agent);
    expect_ok(builder.put_triangles(1, floor_model(128, 128)));
    CancellingJobs jobs(builder.begin(), 10);
    const BuiltMap cancelled = jobs.build.run(&jobs);
    EXPECT_EQ(cancelled.status.error, BuildError::cancelled);
    EXPECT_FALSE(cancelled.map);
    EXPECT_STREQ(jobs.build.progress().stage, "surface");
    EXPECT_THAT(jobs.build.progress().fraction, testing::AllOf(testing::Gt(0), testing::Lt(1)));
    EXPECT_EQ(built(builder).tiles_built, 6);

    const Build unstarted = builder.begin();
    unstarted.cancel();
    EXPECT_EQ(unstarted.run().status.error, BuildError::cancelled);
}

} // namespace
} // namespace taut::test
