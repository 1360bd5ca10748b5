// Tests that stock Recast builds the whole level however it is cut into tiles and shared out.

#include "bench/detour_peer.hpp"
#include "bench/stock_recast.hpp"
#include "tests/support/models.hpp"

#include <tbb/task_arena.h>

namespace taut::test {
namespace {

TEST(StockRecast, TriesTheWholeLevelAndEachNarrowerTile) {
    // A cell is a quarter of a unit wide.
    const auto widths_for = [](double side) {
        return bench::stock_tile_widths(ModelMaker().ramp({}, {side, 0, side}).model,
                                        settings_for(0.5));
    };
    EXPECT_EQ(widths_for(10), (std::vector{40}));
    EXPECT_EQ(widths_for(50), (std::vector{200, 128, 64}));
    EXPECT_EQ(widths_for(1500), (std::vector{256, 128}));
}

TEST(StockRecast, GivesEachTileTheTrianglesInItsBorder) {
    // The floor is made of squares, some of which end exactly where tiles do, at 16 and 32.
    ModelMaker built;
    for (int x = 0; x < 40; x += 2) {
        for (int z = 0; z < 20; z += 2) built.ramp({x + 0.0, 0, z + 0.0}, {x + 2.0, 0, z + 2.0});
    }
    built.box({16.1, 0, 0}, {16.3, 3, 17});
    const Map map = baked(built).map;
    const Query query{{2, 0, 2}, {38, 0, 2}};
    for (const int width : {160, 64}) {
        bench::DetourPeer detour(bench::detour_level_from_file(
            map.profile(), bench::stock_navmesh(built.model, settings_for(0.5), width)));
        ASSERT_TRUE(detour.find(query)) << width;
        EXPECT_NEAR(detour.length(), path_on(map, query).length, 1.5) << width;
    }
}

TEST(StockRecast, GivesTheSameBytesOnOneThread) {
    const auto build = [] {
        return bench::stock_navmesh(junkyard(1).model, settings_for(0.3), 64);
    };
    EXPECT_EQ(tbb::task_arena(1).execute(build), build());
}

} // namespace
} // namespace taut::test
