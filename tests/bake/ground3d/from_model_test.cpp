// Bakes small 3D levels whose ground is known, and checks the walls, heights and islands. Junk
// levels are judged by the independent check of `taut check --level`.

#include "runtime/internal/geometry.hpp"
#include "tests/support/models.hpp"
#include "tests/support/threads.hpp"
#include "tools/check/fidelity.hpp"
#include "tools/check/network_check.hpp"

namespace taut::test {
namespace {

using testing::HasSubstr;

ModelMaker floor_of(double width, double depth) { return ModelMaker().ramp({}, {width, 0, depth}); }

// The flat level's (x, y) is its (x, z).
ModelMaker extruded(const maps::Level& level) {
    ModelMaker built = floor_of(20, 20);
    const auto add = [&](const maps::Line& line, bool is_closed) {
        for (std::size_t i = 0; i + (is_closed ? 0 : 1) < line.size(); ++i) {
            const maps::Position& a = line[i];
            const maps::Position& b = line[(i + 1) % line.size()];
            built.quad({a.x, 0, a.y}, {b.x, 0, b.y}, {b.x, 3, b.y}, {a.x, 3, a.y});
        }
        for (const maps::Position& at : line)
            built.box({at.x, 0, at.y}, {at.x + 1e-3, 3, at.y + 1e-3});
    };
    for (const maps::Obstacle& obstacle : level.obstacles) {
        for (const maps::Line& line : obstacle.lines) add(line, false);
        for (const maps::Polygon& polygon : obstacle.polygons) add(polygon[0], true);
    }
    return built;
}

TEST(Ground3d, GivesPathsBetweenThoseOfTheFlatLevelAtTwoRadii) {
    int compared = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        maps::Level level = dirty_level(seed);
        for (maps::Obstacle& obstacle : level.obstacles) obstacle.thickness = 0;
        const Map narrow = baked(level, 0.48).map;
        const Map wide = baked(level, 0.55).map;
        const Map map = baked(extruded(level)).map;
        for (std::uint64_t i = 0; i < 60; i += 2) {
            const Vec3 from = wide.profile().random_point(i);
            const Vec3 to = wide.profile().random_point(i + 1);
            const FoundPath longest = path_on(wide, {from, to});
            if (longest.status != Status::found || longest.length < 2) continue;
            const FoundPath path = path_on(map, {{from.x, 0, from.y}, {to.x, 0, to.y}});
            ASSERT_EQ(path.status, Status::found) << "seed " << seed;
            ASSERT_LE(path.length, longest.length + 1e-4) << "seed " << seed;
            ASSERT_GE(path.length, path_on(narrow, {from, to}).length - 1e-4) << "seed " << seed;
            ++compared;
        }
    }
    EXPECT_GT(compared, 600);
}

TEST(Ground3d, KeepsItsPromisesAmongJunk) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        const ModelMaker built = junkyard(seed);
        const Map map = baked(built).map;
        for (const auto& [claim, counterexample] : tools::check_network(map.profile()))
            EXPECT_EQ(counterexample, std::nullopt) << "seed " << seed << ": " << claim;
        const tools::Fidelity fidelity = tools::measure_fidelity(map.profile(), built.model, 1.002);
        EXPECT_GE(fidelity.wall_clear_fraction, 0.999)
            << "seed " << seed << " at " << fidelity.tightest_position;
        EXPECT_GE(fidelity.accurate_height_fraction, 0.99)
            << "seed " << seed << " at " << fidelity.worst_height_position;
    }
}

// Two risers of 0.35 need a tread of 0.23 between them, which the upper step's corner does not
// leave.
TEST(Ground3d, KeepsClearOfAStepsCornerThatMakesAFlightTooSteep) {
    for (const int angle : {30, 45, 60}) {
        for (const double tread : {0.1, 0.17, 0.2}) {
            ModelMaker built =
                ModelMaker().box({0, 0, 0}, {3, 0.7, 3}).rotate_about_y(degrees(angle));
            // The lower step's nosing is `tread` beyond the corner at the origin.
            built.box({-tread, 0, -6}, {6, 0.35, 6}).ramp({-6, 0, -6}, {6, 0, 6});
            const Map map = baked(built).map;
            const Ray ray = Pathfinder(map.profile()).raycast({-2, 0, 0}, {0, 0.35, 0}).value();
            EXPECT_NEAR(ray.end.x, -0.5, 0.06) << angle << ", " << tread;
        }
    }
}

TEST(Ground3d, OpensADoorOf2Point2RadiiAtAnyAngleAndShutsOneUnder2) {
    for (int angle = 0; angle < 90; angle += 7) {
        for (const double width : {0.99, 1.1}) {
            // The floor is in two parts, whose seam meets the door askew.
            ModelMaker built = ModelMaker()
                                   .quad({}, {0, 0, 10}, {9, 0, 10}, {3, 0, 0})
                                   .quad({3, 0, 0}, {9, 0, 10}, {12, 0, 10}, {12, 0, 0});
            built.box({5.8, 0, -1}, {6.2, 3, 4.5}).box({5.8, 0, 4.5 + width}, {6.2, 3, 11});
            const bake::Baked result = baked(built.rotate_about_y(degrees(angle)));
            EXPECT_EQ(result.map.profile().same_island(rotated_about_y({2, 0, 5}, degrees(angle)),
                                                       rotated_about_y({10, 0, 5}, degrees(angle))),
                      width > 1)
                << angle;
            EXPECT_EQ(result.diagnostics[0].near_misses.size(), width > 1 ? 0 : 1) << angle;
        }
    }
}

TEST(Ground3d, WhatIsUnderARampDoesNotNarrowIt) {
    for (int step = 0; step < 12; ++step) {
        const double angle = degrees(7.0 * step);
        ModelMaker built =
            floor_of(20, 8).ramp({4, 0, 3}, {14, 3, 4.15}).ramp({14, 3, 1}, {18, 3, 6});
        if (step % 2 == 0) {
            built.quad({4, 0, 3}, {14, 3, 3}, {14, 0, 3}, {9, 0, 3})
                .quad({4, 0, 4.15}, {9, 0, 4.15}, {14, 0, 4.15}, {14, 3, 4.15});
        }
        const Query up{rotated_about_y({2, 0, 3.575}, angle),
                       rotated_about_y({16, 3, 3.575}, angle)};
        EXPECT_NEAR(path_on(baked(built.rotate_about_y(angle)).map, up).length, 14, 1e-3) << step;
    }
}

TEST(Ground3d, KeepsARadiusFromLedges) {
    const ModelMaker built =
        floor_of(20, 20).box({5, 0, 5}, {15, 0.6, 9}).box({5, 0, 9}, {9, 0.6, 15});
    const Map map = baked(built).map;
    const FoundPath path = path_on(map, {{14, 0.6, 8}, {8, 0.6, 14}});
    ASSERT_EQ(path.status, Status::found);
    for (std::size_t leg = 1; leg < path.corners.size(); ++leg) {
        const auto plan = [&](std::size_t i) { return Vec2{path.corners[i].x, path.corners[i].z}; };
        EXPECT_GE(distance(nearest_on_segment(plan(leg - 1), plan(leg), {9, 9}), {9, 9}),
                  0.5 * tools::Fidelity::required_clearance_radii);
    }
    EXPECT_FALSE(map.profile().same_island({14, 0.6, 8}, {2, 0, 2}));
}

TEST(Ground3d, TakesTheClimbTheHeightAndTheSlopeExactly) {
    const auto is_passable = [](const ModelMaker& built, double end_height) {
        return baked(built).map.profile().same_island({1, 0, 2}, {11, end_height, 2});
    };
    for (const double scale : {1.0, 1.02}) {
        EXPECT_EQ(is_passable(floor_of(12, 4).box({6, 0, 0}, {12, 0.4 * scale, 4}), 0.4),
                  scale == 1);
        EXPECT_EQ(is_passable(floor_of(12, 4).box({5, 2 / scale, 0}, {7, 3, 4}), 0), scale == 1);
        EXPECT_EQ(is_passable(floor_of(4, 4)
                                  .ramp({4, 0, 0}, {8, 4 * scale, 4})
                                  .ramp({8, 4 * scale, 0}, {12, 4 * scale, 4}),
                              4),
                  scale == 1);
    }
}

TEST(Ground3d, MeasuresHeadroomFromTheTopOfAStep) {
    for (int angle = 0; angle < 90; angle += 22) {
        for (const double depth : {0.2, 3.0}) {
            for (const double headroom : {1.75, 1.98, 2.0}) {
                // The ceiling clears the floor on both sides of the sill.
                ModelMaker built = floor_of(12, 6)
                                       .box({5, 0, -1}, {5 + depth, 0.3, 7})
                                       .box({2, 0.3 + headroom, -1}, {10, 4, 7});
                const Map map = baked(built.rotate_about_y(degrees(angle))).map;
                const auto at = [&](double x) {
                    return rotated_about_y({x, 0, 3}, degrees(angle));
                };
                ASSERT_EQ(map.profile().same_island(at(1), at(11)), headroom >= 2)
                    << angle << " " << depth << " " << headroom;
                if (headroom >= 2) continue;
                EXPECT_THAT(map.profile().nearest_point(at(4.9)).value(), is_near(at(4.49), 0.02));
                EXPECT_LT(map.profile().nearest_point(at(6.5)).value().y, 0.1);
            }
        }
    }
}

TEST(Ground3d, ClimbsStairsThatRiseMoreThanAStepWithinARadius) {
    const ModelMaker built =
        floor_of(12, 4).stairs({3, 0, 0}, 4, 12, 0.25, 0.3).box({6.6, 0, 0}, {12, 3, 4});
    EXPECT_NEAR(path_on(baked(built, 0.7, 0.3).map, {{1, 0, 2}, {11, 3, 2}}).length, 10, 1e-6);
}

TEST(Ground3d, DoesNotClimbAWallByItsSkirtingBoard) {
    const ModelMaker built =
        floor_of(12, 4).box({5.95, 0, 0}, {6, 0.3, 4}).box({6, 0, 0}, {12, 0.6, 4});
    EXPECT_FALSE(baked(built).map.profile().same_island({1, 0, 2}, {11, 0.6, 2}));
}

TEST(Ground3d, FindsALowWallAtAnyDistanceFromTheFootOfASlope) {
    for (int gap = 1; gap <= 30; ++gap) {
        const double foot = 6 - gap / 100.0;
        const double top = 0.45 + 0.8 * (6 - foot);
        const ModelMaker built =
            floor_of(12, 4).ramp({foot, 0, 0}, {foot + 0.5, 0.4, 4}).box({6, 0, 0}, {12, top, 4});
        const Map map = baked(built).map;
        EXPECT_FALSE(map.profile().same_island({1, 0, 2}, {11, top, 2})) << gap;
        EXPECT_NEAR(map.profile().nearest_point({5.6, 0, 2}).value().x, 5.49, 0.02) << gap;
    }
}

TEST(Ground3d, WalksOverTheCracksBetweenPlanks) {
    for (const double plank : {0.14, 0.17, 0.2, 0.31}) {
        ModelMaker built = floor_of(14, 6);
        for (int i = 0; i * plank < 10; ++i)
            built.box({2 + i * plank, 0.55, 1}, {1.97 + (i + 1) * plank, 0.6, 5});
        const Map map = baked(built).map;
        EXPECT_NEAR(path_on(map, {{3, 0.6, 3}, {11, 0.6, 3}}).length, 8, 1e-6) << plank;
        for (int i = 0; i < 800; ++i)
            ASSERT_NEAR(map.profile().height_at({3 + i / 100.0, 0.6, 3}).value(), 0.6, 1e-3)
                << plank;
    }
}

TEST(Ground3d, KeepsItsHeightOverAnyCrackThatItCrosses) {
    int crossed = 0;
    for (int angle = 0; angle < 90; angle += 11) {
        for (const double crack : {0.05, 0.12, 0.2, 0.3, 0.45}) {
            for (const double rise : {0.0, 0.3}) {
                // Two ramps side by side, so that the floor under the crack is ground at their
                // foot.
                ModelMaker built = floor_of(14, 10)
                                       .ramp({2, 0, 2}, {12, 3, 5})
                                       .ramp({2, rise, 5 + crack}, {12, 3 + rise, 8});
                const Map map = baked(built.rotate_about_y(degrees(angle))).map;
                const auto at = [&](double z) {
                    return rotated_about_y({8, 1.8, z}, degrees(angle));
                };
                if (path_on(map, {at(4), at(6.5)}).length > 2.6) continue;
                ++crossed;
                for (int i = 0; i < 100; ++i) {
                    const auto height = map.profile().height_at(at(4.75 + i / 100.0));
                    ASSERT_THAT(height.value_or(0),
                                testing::DoubleNear(1.8 + rise / 2, rise / 2 + 0.01))
                        << angle << " " << crack << " " << rise;
                }
            }
        }
    }
    EXPECT_GE(crossed, 36);
}

TEST(Ground3d, SnapsOutOfASolidButNotThroughAThinWall) {
    for (int angle = 0; angle < 90; angle += 13) {
        // The slot between the two thin walls is too narrow to stand in.
        ModelMaker built = floor_of(20, 10)
                               .box({9.3, 0, -1}, {9.35, 3, 11})
                               .quad({10, 0, -1}, {10, 0, 11}, {10, 3, 11}, {10, 3, -1});
        const Map map = baked(built.box({3, 0, 4}, {4, 3, 5}).rotate_about_y(degrees(angle))).map;
        const auto status_from = [&](Vec3 from, Vec3 to) {
            return path_on(map, {rotated_about_y(from, degrees(angle)),
                                 rotated_about_y(to, degrees(angle))})
                .status;
        };
        EXPECT_EQ(status_from({9.9, 0, 5}, {18, 0, 5}), Status::off_mesh) << angle;
        EXPECT_EQ(status_from({9.4, 0, 5}, {1, 0, 1}), Status::off_mesh) << angle;
        EXPECT_EQ(status_from({10.1, 0, 5}, {18, 0, 5}), Status::found) << angle;
        EXPECT_EQ(status_from({3.2, 0, 4.5}, {1, 0, 1}), Status::found) << angle;
    }
}

TEST(Ground3d, LeavesNoTraceOfItsTiles) {
    const Map map = baked(floor_of(150, 110).rotate_about_y(0.3)).map;
    EXPECT_EQ(map.profile().counts().vertices, 4);
}

TEST(Ground3d, DropsAndReportsSealedGroundAndSpecks) {
    const bake::Baked result =
        baked(floor_of(20, 10).box({2, 0, 2}, {8, 3, 8}).box({12, 0, 4}, {13.5, 1, 5.5}));
    EXPECT_EQ(result.map.profile().counts().islands, 2); // The floor and the roof.
    ASSERT_EQ(result.diagnostics[0].dropped.size(), 2);
    EXPECT_EQ(result.diagnostics[0].dropped[0].reason, bake::DroppedIsland::Reason::sealed);
    EXPECT_THAT(result.diagnostics[0].dropped[0].position, is_near({5, 0, 5}, 3.6));
    EXPECT_EQ(result.diagnostics[0].dropped[1].reason, bake::DroppedIsland::Reason::speck);
    EXPECT_THAT(result.diagnostics[0].dropped[1].position, is_near({12.75, 1, 4.75}, 0.4));
}

TEST(Ground3d, KeepsAClosedRoomWhoseFacesPointIn) {
    ModelMaker built = ModelMaker().box({}, {8, 3, 8});
    for (maps::ModelFace& face : built.model.faces) std::swap(face.corners[0], face.corners[1]);
    EXPECT_NEAR(baked(built).map.profile().area(), 49, 0.5);
}

TEST(Ground3d, FindsFloorsFarOverEachOther) {
    const Map map = baked(floor_of(8, 8).ramp({0, 5000, 0}, {8, 5000, 8})).map;
    EXPECT_EQ(map.profile().height_at({4, 4999.5, 4}), 5000);
    EXPECT_EQ(map.profile().height_at({4, 0.5, 4}), 0);
}

TEST(Ground3d, SaysWhyNothingIsWalkable) {
    const auto complaint_about = [](const ModelMaker& built, double radius = 0.5) {
        return complaint_of([&] { baked(built, radius); });
    };
    EXPECT_THAT(complaint_about(ModelMaker().quad({}, {9, 0, 0}, {9, 0, 9}, {0, 0, 9})),
                HasSubstr("winding"));
    EXPECT_THAT(complaint_about(ModelMaker().quad({}, {9, 0, 0}, {9, 9, 0}, {0, 9, 0})),
                HasSubstr("--up z"));
    EXPECT_THAT(complaint_about(floor_of(0.3, 0.2)), HasSubstr("scale"));
    EXPECT_THAT(complaint_about(floor_of(40'000, 40'000)), HasSubstr("scale"));
    EXPECT_THAT(complaint_about(floor_of(9, 9), 0), HasSubstr("radius above 0"));
}

TEST(Ground3d, FindsAnyNumberOfFloorsOverOneSpot) {
    ModelMaker built;
    for (int floor = 0; floor < 300; ++floor) built.ramp({0, 3.0 * floor, 0}, {3, 3.0 * floor, 3});
    EXPECT_EQ(baked(built).map.profile().counts().islands, 300);
}

TEST(Ground3d, GivesTheSameBytesOnOneThreadAndOnFour) {
    const ModelMaker built = junkyard(1);
    EXPECT_EQ(on_threads(4, [&] { return baked(built, 0.2).file; }), baked(built, 0.2).file);
}

} // namespace
} // namespace taut::test
