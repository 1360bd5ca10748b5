// Tests the division of a 3D level into layers that do not overlap, which pictures draw as panels.

#include "tools/pictures/floor_layers.hpp"

#include "tests/support/models.hpp"

namespace taut::test {
namespace {

TEST(FloorLayers, NeverHoldTwoFloorsAtOnePlace) {
    const Map map = baked(spiral(3)).map;
    const tools::FloorLayers layers(map.profile().data());
    EXPECT_LE(layers.count(), 4);
    for (int i = 2; i < 62; ++i)
        EXPECT_LT(layers.layer_at(on_spiral(i / 32.0)), layers.layer_at(on_spiral(i / 32.0 + 1)))
            << i;
}

TEST(FloorLayers, KeepAFloorWholeAndSplitALineWhereItChangesFloor) {
    const Map map = bake::bake(sample_model(), {}).map;
    const tools::FloorLayers layers(map.profile().data());
    EXPECT_EQ(layers.split_line({7, 0, 1}, {20, 0, 1}).size(), 1);
    // Only the bridge's middle is over other ground, but its ends are of a piece with it.
    const auto across_the_bridge = layers.split_line({2, 3, 4.25}, {28, 3, 4.25});
    ASSERT_EQ(across_the_bridge.size(), 1);
    EXPECT_EQ(across_the_bridge[0].layer, 1);
    const auto up_the_ramp = layers.split_line({2.5, 0, 19}, {2.5, 3, 2});
    EXPECT_EQ(up_the_ramp.front().layer, 0);
    EXPECT_EQ(up_the_ramp.back().layer, 1);
}

} // namespace
} // namespace taut::test
