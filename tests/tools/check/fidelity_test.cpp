// Tests the judge behind `taut check --level`. Most tests bake a plain floor and judge that map
// against a level with more in it, so that the right verdict does not depend on the baker.

#include "runtime/internal/geometry.hpp"
#include "tests/support/models.hpp"
#include "tools/check/fidelity.hpp"

namespace taut::test {
namespace {

ModelMaker square_floor() { return ModelMaker().ramp({}, {10, 0, 10}); }

// Judges the map of one level against another, with both turned alike. The agent has a radius of
// 0.5, a height of 2, a climb of 0.4 and a slope of 45 degrees.
tools::Fidelity judged(ModelMaker as_baked, ModelMaker as_judged, int angle) {
    return tools::measure_fidelity(baked(as_baked.rotate_about_y(degrees(angle))).map.profile(),
                                   as_judged.rotate_about_y(degrees(angle)).model, 1);
}

// The parameter is the angle, in degrees, by which the level is turned.
struct TurnedFidelity : testing::TestWithParam<int> {
    // The square floor's map ends half a unit from x = 10, so this is 1 if what the level has there
    // is no wall, and about three quarters if it is.
    [[nodiscard]] static double share_clear(const ModelMaker& level) {
        return judged(square_floor(), level, GetParam()).wall_clear_fraction;
    }
    [[nodiscard]] static double share_true(const ModelMaker& level) {
        return judged(square_floor(), level, GetParam()).accurate_height_fraction;
    }
};

INSTANTIATE_TEST_SUITE_P(At, TurnedFidelity, testing::Values(0, 31));

TEST(Fidelity, NoticesAWallAndAFloorThatWereNotBaked) {
    const Map map = baked(square_floor()).map;
    const auto fidelity = tools::measure_fidelity(
        map.profile(),
        square_floor().box({0, 0, 0}, {0.25, 3, 10}).box({5, 0, 0}, {10, 0.2, 10}).model, 1);
    EXPECT_NEAR(fidelity.wall_clear_fraction, 0.74, 0.02);
    EXPECT_NEAR(fidelity.min_clearance_radii, 0.52, 0.02);
    EXPECT_NEAR(fidelity.accurate_height_fraction, 0.5, 0.02);
}

TEST(Fidelity, StandsOnSlatsUnlessTheGapsBetweenThemTakeAFoot) {
    const Map map = baked(ModelMaker().ramp({0, 0.3, 0}, {10, 0.3, 10})).map;
    // The kerb is a step from the slats, and a wall from the floor under them.
    const auto share_clear_with = [&](double gap) {
        ModelMaker built = square_floor().box({0, 0, 0}, {10, 0.6, 0.25});
        for (int slat = 0; slat < 10; ++slat)
            built.box({slat + gap, 0, 0.25}, {slat + 1.0, 0.3, 10});
        return tools::measure_fidelity(map.profile(), built.model, 1).wall_clear_fraction;
    };
    EXPECT_EQ(share_clear_with(0.12), 1);
    // Along nearly all of that side, a step down into a gap leads to the kerb within a radius.
    EXPECT_NEAR(share_clear_with(0.4), 0.76, 0.02);
}

TEST(Fidelity, TakesNeitherARampNorItsCeilingForAWall) {
    const auto share_clear = [](const ModelMaker& as_baked, const ModelMaker& as_judged,
                                double climb) {
        return tools::measure_fidelity(baked(as_baked, 0.5, climb).map.profile(), as_judged.model,
                                       1)
            .wall_clear_fraction;
    };
    const ModelMaker ramp = ModelMaker().ramp({-4, 0, 0}, {0, 0, 6}).ramp({0, 0, 0}, {6, 5, 6});
    const auto roofed = [&](double headroom) {
        return ModelMaker(ramp).quad({0, headroom, 0}, {6, 5 + headroom, 0}, {6, 5 + headroom, 6},
                                     {0, headroom, 6});
    };
    EXPECT_EQ(share_clear(ramp, ramp, 0), 1);
    EXPECT_EQ(share_clear(ramp, roofed(2.02), 0.4), 1);
    EXPECT_LT(share_clear(ramp, roofed(1.9), 0.4), 0.6);
}

TEST_P(TurnedFidelity, TakesAKerbAlongARampForAWallOnlyIfItIsOverTheClimb) {
    const ModelMaker ramp = ModelMaker().ramp({}, {10, 8, 10});
    const auto share_with = [&](double kerb, double lean) {
        ModelMaker level = ModelMaker(ramp).ramp({0, kerb, 9.6 + lean}, {10, 8 + kerb, 11});
        level.quad({0, 0, 9.6}, {0, kerb, 9.6 + lean}, {10, 8 + kerb, 9.6 + lean}, {10, 8, 9.6});
        return judged(ramp, level, GetParam()).wall_clear_fraction;
    };
    for (const double lean : {0.0, 0.2}) {
        EXPECT_EQ(share_with(0.39, lean), 1) << lean;
        EXPECT_LT(share_with(0.45, lean), 0.8) << lean;
    }
}

TEST_P(TurnedFidelity, JudgesStairsByTheirRisersAndPitch) {
    const auto share_with = [](double riser, double tread) {
        return share_clear(square_floor().stairs({9.55, 0, -1}, 12, 8, riser, tread));
    };
    EXPECT_EQ(share_with(0.4, 0.27), 1);
    EXPECT_EQ(share_with(0.15, 0.1), 1);
    EXPECT_NEAR(share_with(0.42, 0.6), 0.73, 0.02);
    EXPECT_NEAR(share_with(0.4, 0.25), 0.74, 0.02);
    EXPECT_NEAR(share_with(0.3, 0.05), 0.73, 0.02);
}

TEST_P(TurnedFidelity, FindsWallsThatShowOnlyAfterAStep) {
    const auto sill_under = [](double ceiling) {
        return square_floor().box({9.7, 0, -1}, {11, 0.3, 11}).box({0, ceiling, 0}, {11, 4, 10});
    };
    EXPECT_EQ(share_clear(sill_under(2.3)), 1);
    EXPECT_NEAR(share_clear(sill_under(2.2)), 0.74, 0.02);

    const auto step_down_to = [](double top) {
        return ModelMaker()
            .ramp({}, {9.55, 0, 10})
            .ramp({9.55, -0.3, 0}, {11, -0.3, 10})
            .box({9.9, -0.3, 0}, {11, top, 10});
    };
    EXPECT_EQ(share_clear(step_down_to(0.1)), 1);
    EXPECT_NEAR(share_clear(step_down_to(0.2)), 0.74, 0.02);
}

TEST_P(TurnedFidelity, DoesNotStepDownOnToABuriedFloor) {
    EXPECT_EQ(share_clear(ModelMaker()
                              .ramp({}, {9.8, 0, 10})
                              .ramp({9.8, -0.35, 0}, {11, -0.35, 10})
                              .ramp({9.8, 0.1, 0}, {10.1, 0.45, 10})),
              1);
}

TEST_P(TurnedFidelity, FindsAPostHoweverThin) {
    const tools::Fidelity fidelity =
        judged(square_floor(), square_floor().box({9.8, 0, 5}, {9.801, 3, 5.001}), GetParam());
    // The post is within 0.95 radii of about 0.75 of the 36 units of boundary.
    EXPECT_NEAR(fidelity.wall_clear_fraction, 1 - 0.75 / 36, 0.005);
    EXPECT_THAT(fidelity.tightest_position,
                is_near(rotated_about_y({9.5, 0, 5}, degrees(GetParam())), 0.1));
}

TEST_P(TurnedFidelity, GivesACrackTheHeightOfItsSidesUpToHalfARadius) {
    const auto planks = [](double top, double gap) {
        ModelMaker level = ModelMaker().ramp({0, top - 0.3, 0}, {10, top - 0.3, 10});
        for (int i = 0; i < 10; ++i) level.ramp({i + gap / 2, top, 0}, {i + 1 - gap / 2, top, 10});
        return level;
    };
    EXPECT_EQ(share_true(planks(0, 0.25)), 1);
    EXPECT_NEAR(share_true(planks(0, 0.27)), 0.73, 0.02);
    // Here the map is at the height of the floor under the planks.
    EXPECT_EQ(share_true(planks(0.3, 0.25)), 0);
    EXPECT_NEAR(share_true(planks(0.3, 0.27)), 0.27, 0.02);
}

TEST_P(TurnedFidelity, TakesASteepStripForGroundOnlyIfItIsOneStepTall) {
    // The map's height is half way up the strip, and right for the 0.15 of its width round there.
    const auto share_with = [](double rise) {
        const double end = 5 + 0.75 * rise;
        return share_true(ModelMaker()
                              .ramp({0, -rise / 2, 0}, {5, -rise / 2, 10})
                              .ramp({5, -rise / 2, 0}, {end, rise / 2, 10})
                              .ramp({end, rise / 2, 0}, {10, rise / 2, 10}));
    };
    EXPECT_NEAR(share_with(0.39), 0.15 / 9, 0.004);
    EXPECT_EQ(share_with(0.45), 0);
}

TEST_P(TurnedFidelity, FindsNoGroundUnderALowCeilingOrOnTheBackOfAFace) {
    EXPECT_EQ(share_true(square_floor().box({0, 2, 0}, {5, 3, 10})), 1);
    EXPECT_NEAR(share_true(square_floor().box({0, 1.9, 0}, {5, 3, 10})), 0.5, 0.02);

    ModelMaker upside_down = ModelMaker().quad({}, {10, 0, 0}, {10, 0, 10}, {0, 0, 10});
    EXPECT_EQ(share_true(upside_down), 0);
    for (maps::ModelFace& face : upside_down.model.faces) face.is_two_sided = true;
    EXPECT_EQ(share_true(upside_down), 1);
}

} // namespace
} // namespace taut::test
