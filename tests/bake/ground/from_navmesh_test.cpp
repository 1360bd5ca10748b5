// Tests baking from an imported Detour navmesh. Most tests export a baked map and import it again,
// and the judge is the original map's path lengths. For a mesh built by stock Recast, the judge is
// Detour's own search. Damaged files must be refused or baked, and never crash.

#include "bench/detour_peer.hpp"
#include "bench/queries.hpp"
#include "bench/stock_recast.hpp"
#include "maps/formats.hpp"
#include "maps/parsing/bytes.hpp"
#include "tests/support/models.hpp"
#include "tools/check/network_check.hpp"
#include "tools/export/detour.hpp"

namespace taut::test {
namespace {

using testing::HasSubstr;

bake::Baked import_navmesh(std::string_view file) {
    return bake::bake(maps::parse_navmesh(file), {});
}

std::string export_tiles(const Map& map, double tile_width) {
    return tools::export_detour_navmesh(map.profile(), tools::DetourFrame(map.profile()),
                                        tile_width);
}

// Converts a navmesh file to the layout that Detour saves when built with 64-bit references. The
// 40-byte file header is unchanged. Each tile's reference and size take 8 bytes each, and each
// dtLink grows by 4 bytes.
std::string with_64_bit_refs(std::string_view file) {
    maps::BinaryCursor bytes(file);
    std::string wide(bytes.take(40, ""));
    while (!bytes.empty()) {
        wide += std::string(bytes.take(4, "")) + std::string(4, '\0');
        std::string tile(bytes.take(bytes.number<std::uint32_t>(), ""));
        // The counts of polygons, vertices and links. The links come after the 100-byte
        // dtMeshHeader, the vertices (12 bytes each) and the polygons (32 bytes each). The reader
        // skips the links, so the extra bytes can all go in at their start.
        const auto counts = maps::BinaryCursor(std::string_view(tile).substr(24))
                                .number<std::array<std::uint32_t, 3>>();
        tile.insert(100 + 32 * counts[0] + 12 * counts[1], std::size_t{4} * counts[2], '\0');
        const auto size = std::bit_cast<std::array<char, 8>>(tile.size());
        wide += std::string(size.begin(), size.end()) + tile;
    }
    return wide;
}

TEST(DetourImport, StitchesItsOwnExportBackTogether) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Map map = seed == 0 ? baked(spiral(3)).map : baked(junkyard(seed)).map;
        const Map reimported = import_navmesh(export_tiles(map, 3.3)).map;
        EXPECT_EQ(reimported.profile().radius(), 0.5);
        EXPECT_EQ(reimported.profile().counts().islands, map.profile().counts().islands) << seed;
        for (const Query& query : bench::random_queries(map.profile(), 50))
            ASSERT_NEAR(path_on(reimported, query).length, path_on(map, query).length, 1e-3)
                << seed;
    }
}

TEST(DetourImport, LeavesNoSlitWhereFloatsHaveFlattenedAPolygon) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        // Floats are coarse far from the origin, and long triangles become thin when they are cut
        // into tiles, so rounding can leave a polygon with no width.
        maps::Level level = dirty_level(2 * seed + 1);
        level.floors = {maps::rectangle({-150, -150}, {170, 170})};
        const Map map = baked(transformed(level, 0.3, {9000, 9000}), 0.5).map;
        const Map reimported = import_navmesh(export_tiles(map, 8)).map;
        for (const auto& [claim, counterexample] : tools::check_network(reimported.profile()))
            EXPECT_EQ(counterexample, std::nullopt) << claim << seed;
        const auto to_y_up = [](Vec3 point) { return Vec3{point.x, 0, point.y}; };
        for (const Query& query : bench::random_queries(map.profile(), 100)) {
            ASSERT_NEAR(path_on(reimported, {to_y_up(query.from), to_y_up(query.to)}).length,
                        path_on(map, query).length, 0.02)
                << seed;
        }
    }
}

TEST(DetourImport, GivesPathsNoLongerThanDetourDoesOnTilesFromStockRecast) {
    // Two small floors far away make the level wide enough for Recast to use tiles, whose borders
    // have T-junctions.
    ModelMaker built =
        junkyard(3).ramp({-190, 0, -190}, {-188, 0, -188}).ramp({-190, 0, 130}, {-188, 0, 132});
    const std::string file = bench::stock_navmesh(built.model, settings_for(0.3));
    const Map map = import_navmesh(file).map;
    for (const auto& [claim, counterexample] : tools::check_network(map.profile()))
        EXPECT_EQ(counterexample, std::nullopt) << claim;
    bench::DetourPeer detour(bench::detour_level_from_file(map.profile(), file));
    int found = 0;
    for (std::uint64_t seed = 0; seed < 400; seed += 2) {
        const Query query{map.profile().random_point(seed), map.profile().random_point(seed + 1)};
        const FoundPath path = path_on(map, query);
        ASSERT_EQ(detour.find(query), path.status == Status::found) << query.from << query.to;
        if (path.status != Status::found) continue;
        EXPECT_LE(path.length, detour.length() + 0.01) << query.from << query.to;
        ++found;
    }
    EXPECT_GT(found, 50);
}

// A square, 8 wide, of triangles on a grid. Each inner vertex is moved by up to `shake` cells,
// which turns many triangles inside out, but leaves the whole covering the same ground.
maps::Navmesh tangled_square(std::uint64_t seed, double shake) {
    constexpr std::uint32_t cells = 8;
    Random random(seed);
    maps::Navmesh mesh{{}, {}, 0.5, 2, 0.4};
    for (std::uint32_t x = 0; x <= cells; ++x) {
        for (std::uint32_t z = 0; z <= cells; ++z) {
            // Quarters of a cell often put vertices exactly in line, or on top of each other.
            const auto shaken = [&](double at) {
                if (x % cells == 0 || z % cells == 0) return at;
                return std::clamp(std::round(4 * (at + random.between(-shake, shake))) / 4, 0.25,
                                  cells - 0.25);
            };
            mesh.vertices.push_back({shaken(x), 1, shaken(z)});
        }
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> owners;
    const auto add = [&](std::array<std::uint32_t, 3> corners) {
        maps::NavPolygon& polygon = mesh.polygons.emplace_back();
        polygon.detail = {
            {mesh.vertices[corners[0]], mesh.vertices[corners[1]], mesh.vertices[corners[2]]}};
        for (std::size_t i = 0; i < 3; ++i) {
            polygon.sides.push_back({corners[i], {}, {}});
            owners[{corners[i], corners[(i + 1) % 3]}] = count_of(mesh.polygons) - 1;
        }
    };
    for (std::uint32_t cell = 0; cell < cells * cells; ++cell) {
        const std::uint32_t first = cell + cell / cells;
        add({first, first + 1, first + cells + 2});
        add({first, first + cells + 2, first + cells + 1});
    }
    for (maps::NavPolygon& polygon : mesh.polygons) {
        for (std::size_t i = 0; i < 3; ++i) {
            const auto across =
                owners.find({polygon.sides[(i + 1) % 3].vertex, polygon.sides[i].vertex});
            if (across != owners.end()) polygon.sides[i].neighbour = across->second;
        }
    }
    return mesh;
}

TEST(DetourImport, UntanglesInsideOutPolygonsWithoutLeavingASlit) {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        const Map map = bake::bake(tangled_square(seed, 0.7), {}).map;
        EXPECT_NEAR(map.profile().area(), 64, 1e-6) << seed;
        EXPECT_EQ(map.profile().counts().vertices, 4) << seed;
        EXPECT_NEAR(map.profile().height_at({3, 1, 5}).value_or(0), 1, 1e-3) << seed;
    }
}

TEST(DetourImport, FindsTheWayRoundGroundThatWindsAFullTurnAboutOneVertex) {
    // Steps of a quarter turn each, round a post of no width.
    for (const std::uint32_t steps : {4U, 5U, 9U}) {
        maps::Navmesh mesh{{{0, 0, 0}}, {}, 0.5, 0.5, 0.4};
        for (std::uint32_t i = 0; i <= steps; ++i) {
            const std::array<double, 4> sines{0, 4, 0, -4};
            mesh.vertices.push_back({sines[i % 4], 1.0 * i, sines[(i + 1) % 4]});
        }
        for (std::uint32_t i = 0; i < steps; ++i) {
            mesh.polygons.push_back(
                {{{0, i > 0 ? std::optional(i - 1) : std::nullopt, {}},
                  {i + 1, {}, {}},
                  {i + 2, i + 1 < steps ? std::optional(i + 1) : std::nullopt, {}}},
                 {{mesh.vertices[0], mesh.vertices[i + 1], mesh.vertices[i + 2]}}});
        }
        const auto middle_of = [&](std::uint32_t step) {
            const auto [from, to] = std::pair(mesh.vertices[step + 1], mesh.vertices[step + 2]);
            return Vec3{from[0] + to[0], from[1] + to[1], from[2] + to[2]} / 4;
        };
        const Map map = bake::bake(mesh, {}).map;
        EXPECT_NEAR(path_on(map, {middle_of(0), middle_of(steps - 1)}).length, 2 * std::sqrt(2),
                    1e-3)
            << steps;
    }
}

TEST(DetourImport, RefusesAMirroredMesh) {
    maps::Navmesh mesh = tangled_square(0, 0);
    for (maps::Xyz& vertex : mesh.vertices) vertex[0] = -vertex[0];
    EXPECT_THAT(complaint_of([&] { bake::bake(mesh, {}); }), HasSubstr("mirrored"));
}

TEST(DetourImport, LeavesOutThePolygonsThatHaveAnExcludedFlag) {
    // Two floors in one tile, which is also given bare. The first polygon is flagged 0x11.
    const Map map = baked(ModelMaker().ramp({}, {5, 0, 5}).ramp({8, 0, 0}, {13, 0, 5})).map;
    std::string tile = export_tiles(map, 100).substr(48);
    const auto vertices =
        maps::BinaryCursor(std::string_view(tile).substr(28)).number<std::uint32_t>();
    tile[100 + 12 * vertices + 28] = 0x11;
    const auto area_without = [&](std::uint16_t flags) {
        return bake::bake(maps::parse_navmesh(tile, flags), {}).map.profile().area();
    };
    EXPECT_NEAR(area_without(0x20), map.profile().area(), 1e-3);
    EXPECT_NEAR(area_without(0x30), map.profile().area() / 2, 1e-3);
}

TEST(DetourImport, ReadsBothWidthsOfReference) {
    const std::string file = export_tiles(baked(spiral(1)).map, 4);
    EXPECT_EQ(import_navmesh(with_64_bit_refs(file)).file, import_navmesh(file).file);
}

TEST(DetourImport, RefusesEveryTruncation) {
    const std::string file = export_tiles(baked(spiral(1)).map, 8);
    for (std::size_t size = 4; size < file.size(); ++size)
        ASSERT_THAT(complaint_of([&] { maps::parse_navmesh(file.substr(0, size)); }),
                    HasSubstr("cut short"));
}

TEST(DetourImport, RefusesOrBakesAFileWithAnyByteChanged) {
    const ModelMaker built =
        ModelMaker().ramp({}, {12, 1, 8}).box({3, 0, 3}, {4, 5, 4}).box({8, 0, 3}, {9, 5, 4});
    const std::string file = export_tiles(baked(built).map, 4);
    int refused = 0;
    for (std::size_t at = 0; at < file.size(); ++at) {
        std::string damaged = file;
        damaged[at] = static_cast<char>(damaged[at] ^ (at % 3 == 0   ? 0x01
                                                       : at % 3 == 1 ? 0x42
                                                                     : 0x80));
        refused +=
            static_cast<int>(complaint_of([&] { import_navmesh(damaged); }) != "no complaint");
    }
    EXPECT_GT(refused, 500);
}

} // namespace
} // namespace taut::test
