// What connects must follow from a level's shape alone. Each test builds random examples, bakes
// them turned and moved at random, and compares the answer with the rule in the manual, or with the
// answer for the same level in another place.

#include "tests/support/levels.hpp"
#include "tests/support/models.hpp"

namespace taut::test {
namespace {

// A level that was turned about the up axis and then moved, and baked there.
class PlacedLevel {
public:
    PlacedLevel(ModelMaker built, Random& random)
        : angle_(random.between(-3.14, 3.14)),
          shift_{random.between(-99, 99), random.between(-99, 99), random.between(-99, 99)},
          map_(bake::bake(placed(std::move(built)), settings_for(0.5)).map) {}

    [[nodiscard]] const Profile& profile() const { return map_.profile(); }
    [[nodiscard]] Vec3 at(Vec3 position) const {
        return rotated_about_y(position, angle_) + shift_;
    }
    [[nodiscard]] Vec3 unplaced(Vec3 position) const {
        return rotated_about_y(position - shift_, -angle_);
    }

    // Whether one can walk straight from one place to the other, and back.
    [[nodiscard]] bool has_straight_walk(Vec3 from, Vec3 to) const {
        const FoundPath path = path_on(map_, {at(from), at(to)});
        return path.status == Status::found && path.corners.size() == 2;
    }

private:
    [[nodiscard]] maps::Model placed(ModelMaker built) const {
        for (maps::ModelFace& face : built.model.faces) {
            for (maps::Xyz& corner : face.corners) {
                const auto [x, y, z] = at({corner[0], corner[1], corner[2]});
                corner = {x, y, z};
            }
        }
        return std::move(built.model);
    }

    double angle_;
    Vec3 shift_;
    Map map_;
};

// A value from `low` to `high` that is not within 2% of a limit, where rounding could decide.
double clear_of(double limit, double low, double high, Random& random) {
    for (;;) {
        const double value = random.between(low, high);
        if (std::abs(value / limit - 1) > 0.02) return value;
    }
}

// The agent has a radius of 0.5, a climb of 0.4 and a slope of 45 degrees. Each way across is only
// 2.8 radii wide, so that one stray barrier would close it.
constexpr double way_width = 1.4;
constexpr double middle = way_width / 2;

TEST(Invariance, AKerbIsAStepIfItIsUnderTheClimbHoweverItIsBevelled) {
    Random random(1);
    for (int trial = 0; trial < 150; ++trial) {
        const double rise = clear_of(0.4, 0.05, 0.7, random);
        const double run = rise * random.between(0, 0.95);
        ModelMaker built = ModelMaker().ramp({4 + run, rise, 0}, {8, rise, way_width});
        // The floor may stop at the kerb, or go on under it.
        built.ramp({}, {trial % 2 == 0 ? 4 : 6.0, 0, way_width});
        const int facets = 1 + trial % 5;
        for (int i = 0; i < facets; ++i) {
            const auto edge = [&](int number, double z) {
                const double fraction = static_cast<double>(number) / facets;
                return Vec3{4 + run * (fraction + 0.04 * fraction * (fraction - 1)),
                            rise * fraction, z};
            };
            built.ramp(edge(i, 0), edge(i + 1, way_width));
        }
        ASSERT_EQ(PlacedLevel(built, random).has_straight_walk({1, 0, middle}, {7, rise, middle}),
                  rise < 0.4)
            << "trial " << trial << ": " << rise << " over " << run;
    }
}

TEST(Invariance, ACrackIsCrossedIfItIsUpToHalfARadiusWide) {
    Random random(2);
    for (int trial = 0; trial < 150; ++trial) {
        const double width = clear_of(0.25, 0, 0.6, random);
        const double rise = trial % 2 == 0 ? 0 : random.between(-0.39, 0.39);
        ModelMaker built = ModelMaker()
                               .box({0, -0.1, 0}, {4, 0, way_width})
                               .box({4 + width, rise - 0.1, 0}, {8, rise, way_width});
        // What is under the crack makes no difference.
        if (trial % 3 == 0) built.ramp({-2, -random.between(0.85, 3), -2}, {10, -1, 4});
        const PlacedLevel level(built, random);
        ASSERT_EQ(level.has_straight_walk({1, 0, middle}, {7, rise, middle}), width < 0.25)
            << "trial " << trial << ": " << width << " wide, rising " << rise;
    }
}

TEST(Invariance, ARoundHoleIsCrossedOnlyIfItIsNoWiderThanACrack) {
    Random random(3);
    for (int trial = 0; trial < 40; ++trial) {
        const double width = trial % 2 == 0 ? random.between(0.02, 0.22) : random.between(0.28, 1);
        const int sides = 12 + trial;
        ModelMaker built;
        for (int i = 0; i < sides; ++i) {
            const auto at = [&](int side, double radius) {
                return rotated_about_y({radius, 0, 0},
                                       degrees(360.0 * (side % sides) / sides - 180));
            };
            built.quad(at(i, width / 2), at(i, 4), at(i + 1, 4), at(i + 1, width / 2));
        }
        ASSERT_EQ(PlacedLevel(built, random).has_straight_walk({-2, 0, 0}, {2, 0, 0}), width < 0.25)
            << "trial " << trial << ": " << width;
    }
}

TEST(Invariance, StairsAreJudgedByTheirRisersAndPitch) {
    constexpr int count = 12;
    Random random(4);
    for (int trial = 0; trial < 240; ++trial) {
        const double riser = clear_of(0.4, 0.08, 0.48, random);
        const double pitch = clear_of(1.5, 0.4, 2.4, random);
        const double going = riser / pitch;
        const double top = (count + 1) * riser;
        ModelMaker built = ModelMaker().box({3 + count * going, top - 0.05, 0},
                                            {6 + count * going, top, way_width});
        // They are solid, or open with gaps or overhangs, and stand over a floor or over nothing.
        built.ramp({}, {trial % 2 == 0 ? 3 : 20.0, 0, way_width});
        const double gap = std::min(going, 0.4) * random.between(-0.3, 0.5);
        if (trial % 3 == 0) built.stairs({3, 0, 0}, way_width, count, riser, going);
        for (int i = 0; i < count && trial % 3 != 0; ++i)
            built.box({3 + i * going, (i + 1) * riser - 0.04, 0},
                      {3 + (i + 1) * going - gap, (i + 1) * riser, way_width});

        const PlacedLevel level(built, random);
        const bool is_walkable = riser < 0.4 && pitch < 1.5;
        ASSERT_EQ(level.has_straight_walk({1, 0, middle}, {5 + count * going, top, middle}),
                  is_walkable)
            << "trial " << trial << ": riser " << riser << ", going " << going << ", gap " << gap;
        for (double x = 0; is_walkable && x < count * going; x += 0.01) {
            const double height = (x / going + 0.5) * riser;
            const auto found = level.profile().height_at(level.at({3 + x, height, middle}));
            ASSERT_NEAR(found.value_or(1e9), level.at({0, height, 0}).y, riser / 2 + 0.11)
                << "trial " << trial << " at " << x << ": going " << going << ", gap " << gap;
        }
    }
}

TEST(Invariance, AHillsideIsNotAStepHoweverSmallItsFacesAre) {
    Random random(5);
    for (int trial = 0; trial < 20; ++trial) {
        const int count = 3 + trial;
        const double run = 1 / random.between(1.05, 3);
        ModelMaker built =
            ModelMaker().ramp({}, {4, 0, way_width}).ramp({4 + run, 1, 0}, {8, 1, way_width});
        for (double i = 0; i < count; ++i)
            built.ramp({4 + run * i / count, i / count, 0},
                       {4 + run * (i + 1) / count, (i + 1) / count, way_width});
        const PlacedLevel level(built, random);
        ASSERT_FALSE(
            level.profile().same_island(level.at({1, 0, middle}), level.at({7, 1, middle})))
            << trial;
    }
}

TEST(Invariance, JunkLevelsConnectAlikeWhereverTheyAre) {
    Random random(6);
    for (std::uint64_t seed = 100; seed < 140; ++seed) {
        const PlacedLevel one(junkyard(seed), random);
        const PlacedLevel other(junkyard(seed), random);
        EXPECT_NEAR(one.profile().area(), other.profile().area(), 0.002 * one.profile().area())
            << seed;
        for (std::uint64_t i = 0; i < 400; i += 2) {
            const Vec3 from = one.profile().random_point(i);
            const Vec3 to = one.profile().random_point(i + 1);
            ASSERT_EQ(one.profile().same_island(from, to),
                      other.profile().same_island(other.at(one.unplaced(from)),
                                                  other.at(one.unplaced(to))))
                << "seed " << seed << ": " << one.unplaced(from) << " to " << one.unplaced(to);
        }
    }
}

} // namespace
} // namespace taut::test
