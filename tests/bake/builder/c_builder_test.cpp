// Tests that the builder's C API passes everything through. The judge is the C++ API.

#include "taut/builder.h"
#include "tests/support/builders.hpp"

namespace taut::test {
namespace {

class CBuilder : public testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(taut_builder_new(settings, &builder), TAUT_OK); }
    void TearDown() override {
        taut_built_free(result);
        taut_builder_free(builder);
    }

    [[nodiscard]] taut_built_info info() const {
        taut_built_info found{};
        EXPECT_EQ(taut_built_get_info(result, &found), TAUT_OK);
        return found;
    }

    std::vector<std::byte> build(const taut_job_system* jobs = nullptr) {
        taut_build* pending = nullptr;
        EXPECT_EQ(taut_builder_begin(builder, &pending), TAUT_OK);
        taut_built_free(std::exchange(result, nullptr));
        EXPECT_EQ(taut_build_run(pending, jobs, &result), TAUT_OK) << taut_builder_message();
        double fraction = 0;
        EXPECT_EQ(taut_build_progress(pending, nullptr, &fraction), TAUT_OK);
        EXPECT_EQ(fraction, 1);
        taut_build_free(pending);
        const auto* const bytes = static_cast<const std::byte*>(info().bytes);
        return {bytes, bytes + info().size};
    }

    static constexpr const char* settings = "[profiles.man]\n[profiles.rat]\nradius = 0.2";
    taut_builder* builder = nullptr;
    taut_built* result = nullptr;
    Builder twin{settings};
};

TEST_F(CBuilder, BuildsFlatShapesMarksAndObstacles) {
    const std::array<taut_vec3, 4> outline{{{0, 0, 0}, {20, 0, 0}, {20, 10, 0}, {0, 10, 0}}};
    const std::array<taut_vec3, 2> ends{{{10, 0, 0}, {10, 7, 0}}};
    const std::array<taut_vec3, 2> gap{{{10, 7, 0}, {10, 10, 0}}};
    const taut_line ring{outline.data(), 4};
    const taut_line wall{ends.data(), 2};
    const taut_line leaf{gap.data(), 2};
    const taut_polygon floor{&ring, 1};
    const taut_shapes obstacle{nullptr, 0, &wall, 1, 0.25};
    const taut_flat_level level{&floor, 1, &obstacle, 1, {}};
    ASSERT_EQ(taut_builder_put_flat_level(builder, 1, &level), TAUT_OK);
    expect_ok(twin.put_flat_level(1, room(20, 10, {{{}, {{{10, 0}, {10, 7}}}, 0.25}})));

    const char* const rat = "rat";
    const taut_region_mark hall{"hall", "mud", &floor, 1, {}};
    const taut_door_mark gate{"gate", {nullptr, 0, &leaf, 1, 0}, 1, {}};
    const taut_link_mark hole{"hole", {8, 2, 0}, {12, 2, 0}, 1, 7, 1, 0, &rat, 1, {}};
    const taut_node_mark lost{"lost", {90, 9, 0}, 0, &rat, 1, {}};
    const taut_marks marks{&hall, 1, &gate, 1, &hole, 1, &lost, 1, {}};
    ASSERT_EQ(taut_builder_put_marks(builder, 2, &marks), TAUT_OK);
    expect_ok(twin.put_marks(2, {{region("hall", "mud", {0, 0}, {20, 10})},
                                 {door("gate", {10, 7}, {10, 10}, false)},
                                 {{"", "hole", {8, 2}, {12, 2}, 7, true, true, {"rat"}}},
                                 {{"", "lost", {90, 9}, false, {"rat"}}}}));

    const taut_vec3 centre{4, 5, 0};
    const taut_shape barrel{&centre, 1, 1};
    ASSERT_EQ(taut_builder_put_obstacle(builder, 3, &barrel), TAUT_OK);
    expect_ok(twin.put_obstacle(3, {std::array{Vec3{4, 5}}, 1}));
    EXPECT_TRUE(build() == built(twin).file);

    const char* warning = nullptr;
    ASSERT_EQ(info().warning_count, 1);
    ASSERT_EQ(taut_built_warning(result, 0, &warning), TAUT_OK);
    EXPECT_THAT(warning, testing::HasSubstr("part 2: node 0: the node \"lost\" is off the mesh"));
    EXPECT_EQ(taut_built_warning(result, 1, &warning), TAUT_NOT_FOUND);

    EXPECT_EQ(taut_builder_erase(builder, 3), TAUT_OK);
    EXPECT_EQ(taut_builder_erase(builder, 3), TAUT_NOT_FOUND);
    EXPECT_EQ(taut_builder_revert(builder), TAUT_OK);
    EXPECT_TRUE(build() == built(twin).file);
}

TEST_F(CBuilder, BuildsTrianglesAndChunksOnTheGamesJobs) {
    const std::array<float, 12> vertices{0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    const std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    const taut_triangle_mesh mesh{vertices.data(), 4, indices.data(), 2, nullptr, 0, {}};
    const std::array<double, 12> transform{30, 0, 0, 1, 0, 1, 0, 2, 0, 0, 20, 3};
    ASSERT_EQ(taut_builder_put_triangles(builder, 1, &mesh, transform.data()), TAUT_OK);
    expect_ok(twin.put_triangles(1, {vertices, indices},
                                 {{{{30, 0, 0, 1}, {0, 1, 0, 2}, {0, 0, 20, 3}}}}));
    int loops = 0;
    const taut_job_system jobs{[](void* context, std::uint32_t count, taut_job job) {
                                   ++*static_cast<int*>(context);
                                   while (count-- > 0) job.function(job.context, count);
                               },
                               &loops};
    EXPECT_TRUE(build(&jobs) == built(twin).file);
    EXPECT_GT(loops, 0);
    EXPECT_GT(info().tiles_built, 0);

    taut_built_free(std::exchange(result, nullptr));
    ASSERT_EQ(taut_builder_build_chunk(builder, 64, 0, 0, nullptr, &result), TAUT_OK);
    ASSERT_EQ(taut_builder_put_chunk(builder, 1, info().bytes, info().size), TAUT_OK);
    EXPECT_TRUE(build() == built(twin).file);
}

TEST_F(CBuilder, ReportsErrors) {
    taut_builder* other = nullptr;
    EXPECT_EQ(taut_builder_new("radius = 'wide'", &other), TAUT_BAD_INPUT);
    EXPECT_THAT(taut_builder_message(), testing::HasSubstr("radius must be a number"));
    EXPECT_EQ(other, nullptr);
    EXPECT_EQ(taut_builder_put_chunk(builder, 4, "junk", 4), TAUT_BAD_INPUT);
    EXPECT_STREQ(taut_builder_message(), "part 4: it is not a chunk file");

    const taut_polygon no_rings{nullptr, 1};
    const taut_flat_level level{&no_rings, 1, nullptr, 0, {}};
    EXPECT_EQ(taut_builder_put_flat_level(builder, 1, &level), TAUT_NULL_ARGUMENT);
    EXPECT_EQ(taut_builder_put_marks(builder, 1, nullptr), TAUT_NULL_ARGUMENT);
    EXPECT_EQ(taut_builder_revert(nullptr), TAUT_NULL_ARGUMENT);

    taut_build* pending = nullptr;
    ASSERT_EQ(taut_builder_begin(builder, &pending), TAUT_OK);
    EXPECT_EQ(taut_build_cancel(pending), TAUT_OK);
    EXPECT_EQ(taut_build_run(pending, nullptr, &result), TAUT_CANCELLED);
    EXPECT_STREQ(taut_describe(TAUT_CANCELLED), taut_builder_message());
    taut_build_free(pending);
}

} // namespace
} // namespace taut::test
