// Tests that props, which the baker lifts out of the mesh, still stop every query. The judges are
// the level's own geometry, and `BruteForce` on the ground with the props cut out as holes.

#include "bake/props/cut_ground.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/levels.hpp"

namespace taut::test {
namespace {

// An open field with one square tree, 1 wide, somewhere in each cell of a grid. With no padding,
// the ground's outline is exactly the level's.
class Props : public testing::Test {
protected:
    static constexpr int rows = 14;
    static constexpr double spacing = 12;
    static constexpr double width = rows * spacing;

    static std::vector<Vec3> random_trees() {
        Random random(1);
        std::vector<Vec3> centres;
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < rows; ++column)
                centres.push_back({column * spacing + random.between(2, spacing - 2),
                                   row * spacing + random.between(2, spacing - 2)});
        }
        return centres;
    }

    [[nodiscard]] maps::Level field() const {
        maps::Level drawn = room(width, width);
        for (const Vec3 tree : trees)
            drawn.obstacles.push_back(
                block({tree.x - 0.5, tree.y - 0.5}, {tree.x + 0.5, tree.y + 0.5}));
        return drawn;
    }

    void SetUp() override { ASSERT_EQ(profile.counts().props, trees.size()); }

    // Each end is just beside a tree, which often stands in the way.
    [[nodiscard]] Query trip_past_trees(Random& random) const {
        return {trees[random.below(trees.size())] - Vec3{0.6, 0.1},
                trees[random.below(trees.size())] + Vec3{0.6, 0.1}};
    }

    std::vector<Vec3> trees = random_trees();
    maps::Level level = field();
    bake::Baked baked_field = baked(level, 0);
    Profile profile = baked_field.map.profile();
};

TEST_F(Props, AreLeftOutOfTheMeshAndOfTheArea) {
    const double area = width * width - static_cast<double>(trees.size());
    EXPECT_LT(profile.counts().vertices, trees.size());
    EXPECT_NEAR(profile.area(), area, 0.01);
    EXPECT_NEAR(profile.area(Island{0}), area, 0.01);
}

TEST_F(Props, StopRaysAndMoves) {
    Pathfinder pathfinder(profile);
    for (const Vec3 tree : trees) {
        const Vec3 from = tree - Vec3{1.5, 0};
        const Vec3 to = tree + Vec3{1.5, 0};
        const auto is_at_the_tree = is_near(tree - Vec3{0.5, 0}, 1e-3);
        for (const Ray& ray :
             {profile.raycast(from, to).value(), pathfinder.raycast(from, to).value()}) {
            ASSERT_TRUE(ray.blocked) << tree;
            ASSERT_THAT(ray.end, is_at_the_tree);
            ASSERT_THAT(ray.normal, is_near({-1, 0}, 1e-3));
        }
        ASSERT_THAT(profile.move(from, to).value(), is_at_the_tree);
        ASSERT_THAT(pathfinder.move(from, to).value(), is_at_the_tree);
        ASSERT_THAT(pathfinder.nearest_wall(tree - Vec3{0.8, 0}).value().position, is_at_the_tree);
        ASSERT_FALSE(profile.raycast(from + Vec3{0, 0.51}, to + Vec3{0, 0.51})->blocked) << tree;
    }
}

TEST_F(Props, HoldNoNearestOrRandomPoint) {
    for (const Vec3 tree : trees) {
        ASSERT_THAT(profile.nearest_point(tree + Vec3{0.2, 0.1}).value(),
                    is_near(tree + Vec3{0.5, 0.1}, 1e-3));
        ASSERT_EQ(profile.nearest_point(tree, 0.4), std::nullopt);
    }
    // The trees cover 0.7% of the field, so about 14 of these points would otherwise be in one.
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        const Vec3 point = profile.random_point(seed);
        ASSERT_TRUE(std::ranges::none_of(trees, [&](Vec3 tree) {
            return std::max(std::abs(point.x - tree.x), std::abs(point.y - tree.y)) < 0.499;
        })) << point;
    }
}

TEST_F(Props, GivePathsAsShortAsBruteForce) {
    const bake::CutGround ground(profile.data());
    const ProfileData& data = ground.data();
    ASSERT_EQ(data.mesh.vertices.size(), 4 + 4 * trees.size());
    const BruteForce brute_force(data.mesh);
    Random random(2);
    for (int i = 0; i < 20; ++i) {
        const Query query = trip_past_trees(random);
        SCOPED_TRACE(testing::Message() << query.from << " to " << query.to);
        const double shortest =
            brute_force.distance(*data.snapped(query.from), *data.snapped(query.to)) *
            data.grid.step;
        const FoundPath path = path_on(baked_field.map, query);
        ASSERT_EQ(path.status, Status::found);
        EXPECT_NEAR(path.length, shortest, 1e-7 * shortest);
    }
}

TEST_F(Props, AreInTheFileAndTheSameOnEveryBake) {
    EXPECT_EQ(baked(level, 0).file, baked_field.file);
    const LoadResult loaded = Map::load(baked_field.file);
    ASSERT_TRUE(loaded);
    EXPECT_EQ(loaded->profile().counts().props, trees.size());
    EXPECT_EQ(loaded->profile().area(), profile.area());
    const Query query{trees[0] - Vec3{1, 0}, trees[0] + Vec3{1, 0}};
    // The path goes to a corner of the tree, along its side, and back to the line.
    EXPECT_NEAR(path_on(*loaded, query).length, 1 + std::sqrt(2), 1e-3);
}

} // namespace
} // namespace taut::test
