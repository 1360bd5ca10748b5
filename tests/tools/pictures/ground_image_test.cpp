// Tests the depth buffer behind the angled pictures of 3D levels.

#include "tools/pictures/ground_image.hpp"

#include "tests/support/models.hpp"

namespace taut::test {
namespace {

// A deck stands 5 above the middle of a floor, and the camera looks at it from 45 degrees.
TEST(GroundImage, HidesJustWhatIsBehindAFloor) {
    const Map map =
        baked(ModelMaker().ramp({-20, 0, -20}, {20, 0, 20}).ramp({-4, 5, -4}, {4, 5, 4})).map;
    tools::Camera camera;
    camera.tilt = degrees(45);
    camera.scale = 8;
    camera.focus_pixel = {200, 200};
    constexpr std::uint32_t background = 0x123456;
    const tools::GroundImage image(map.profile(), camera, {400, 400}, background, 99);
    const auto hides = [&](Vec3 position) { return image.hides(to_z_up(position, Up::y)); };
    EXPECT_FALSE(hides({0, 5, 0}));
    EXPECT_TRUE(hides({0, 0, -5}));
    EXPECT_FALSE(hides({0, 0, 2}));
    EXPECT_FALSE(hides({6, 0, -5}));
    EXPECT_EQ(image.colours().front() & 0xFFFFFF, background);
    EXPECT_NE(
        image.colours()[image.colours().size() / 2 + static_cast<std::size_t>(image.size().x / 2)] &
            0xFFFFFF,
        background);

    const tools::GroundImage cutaway(map.profile(), camera, {400, 400}, background, 3);
    EXPECT_TRUE(cutaway.hides(to_z_up({0, 5, 0}, Up::y)));
    EXPECT_FALSE(cutaway.hides(to_z_up({0, 0, -5}, Up::y)));
}

} // namespace
} // namespace taut::test
