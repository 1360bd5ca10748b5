// Tests the Tiled reader on small maps written inline. Most tests compare the bounding box of the
// resulting obstacles with where Tiled would draw them, in pixels with y down.

#include "bake/settings/read_settings.hpp"
#include "maps/formats.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/levels.hpp"
#include "tests/support/marks.hpp"

#include <random>

namespace taut::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using PixelBox = std::array<double, 4>; // Min x, min y, max x, max y.

// By global id, which is one more than the id here: tile 1 is plain, 2 has a collision shape in its
// top left corner, 3 has a "collides" property, and 4 is mud.
constexpr std::string_view four_tiles = R"(
 <tile id="1"><objectgroup><object x="0" y="0" width="8" height="4"/></objectgroup></tile>
 <tile id="2"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="terrain" value="mud"/></properties></tile>)";

class Tiled : public CommandTest {
protected:
    // A TMX map of 4 by 4 cells with these layers, and a tileset of `four_tiles`.
    static std::string map_of(std::string_view layers,
                              std::string_view head = R"(orientation="orthogonal" tilewidth="16")",
                              std::string_view in_tileset = "") {
        return fmt::format(
            R"(<map {} tileheight="16" width="4" height="4"><tileset firstgid="1" tilewidth="16" tileheight="16">{}{}</tileset>{}</map>)",
            head, in_tileset, four_tiles, layers);
    }

    // A tile layer of 2 by 2 cells.
    static std::string layer_of(std::string_view name, std::string_view cells,
                                std::string_view coding = R"(encoding="csv")") {
        return fmt::format(R"(<layer name="{}" width="2" height="2"><data {}>{}</data></layer>)",
                           name, coding, cells);
    }

    maps::Level level_of(std::string_view text, const bake::Names& collision = {},
                         std::string_view name = "a.tmx") {
        folder.write(name, text);
        remarks = {};
        return std::get<maps::Level>(
            maps::read_level(folder / name, nullptr, {collision, kinds}, &remarks));
    }

    std::string error_from(std::string_view text, const bake::Names& collision = {}) {
        return complaint_of([&] { level_of(text, collision); });
    }

    // The bounding box of the level's obstacles, rounded to a thousandth of a pixel.
    static PixelBox obstacle_bounds(const maps::Level& level) {
        const auto [low, high] = maps::extent_of({{}, level.obstacles});
        std::array box{low.x, low.y, high.x, high.y};
        for (double& number : box) number = std::round(number * 1000) / 1000;
        return box;
    }

    PixelBox bounds_of_layers(std::string_view layers) {
        return obstacle_bounds(level_of(map_of(layers)));
    }
    PixelBox bounds_of_object(std::string_view object) {
        return bounds_of_layers(
            fmt::format(R"(<objectgroup name="Walls">{}</objectgroup>)", object));
    }

    // The area that is blocked in a map of these layers, besides a marker of area 1 that keeps the
    // map from being refused.
    double blocked_area(std::string_view layers, std::string_view tiles = "") {
        const std::string marker =
            R"(<objectgroup name="Marker"><object type="obstacle" x="62" y="62" width="1" height="1"/></objectgroup>)";
        return std::round(
            64 * 64 - 1 -
            area_of(level_of(map_of(marker + std::string(layers),
                                    R"(orientation="orthogonal" tilewidth="16")", tiles))));
    }

    static double area_of(const maps::Level& level) { return baked(level, 0).map.profile().area(); }

    static std::string property(std::string_view name, std::string_view value) {
        return fmt::format(R"(<properties><property name="{}" value="{}"/></properties>)", name,
                           value);
    }

    // A layer with one plain tile, and these attributes and children.
    static std::string plain_layer(std::string_view attributes, std::string_view children = "") {
        return fmt::format(
            R"(<layer {} width="1" height="1">{}<data encoding="csv">1</data></layer>)", attributes,
            children);
    }

    std::map<std::string, std::string> kinds;
    maps::Remarks remarks;
};

TEST_F(Tiled, ReadsEveryEncodingAlike) {
    const std::map<std::string, std::string> codings{
        {R"(encoding="csv")", "\r\n0,3,\r\n0,0\r\n"},
        {"", R"(<tile/><tile gid="3"/><tile/><tile/>)"},
        {R"(encoding="base64")", "\n AAAAAAMAAAAAAAAAAAAAAA==\n"},
        {R"(encoding="base64" compression="zlib")", "eJxjYGBgYGZAAAAANAAE"},
        {R"(encoding="base64" compression="gzip")", "H4sIAAAAAAACA2NgYGBgZkAAAKWZJZsQAAAA"},
        {R"(encoding="base64" compression="zstd")", "KLUv/SAQZQAAMAAAAAADAAEAGygC"}};
    for (const auto& [coding, cells] : codings)
        EXPECT_EQ(bounds_of_layers(layer_of("a", cells, coding)), (PixelBox{16, 0, 32, 16}))
            << coding;
    EXPECT_THAT(error_from(map_of(layer_of("a", "eJztwQENAAAAwqD3T20PBxQAAAAAAAAAAPwbIygAAQ==",
                                           R"(encoding="base64" compression="zlib")"))),
                HasSubstr("is not 4 cells"));
    EXPECT_THAT(error_from(map_of(layer_of("a", "AA!A", R"(encoding="base64")"))),
                HasSubstr("not base64"));
    EXPECT_THAT(error_from(map_of(layer_of("a", "1,2,3"))),
                HasSubstr("layer \"a\": it has 3 cells"));
    EXPECT_THAT(
        error_from(
            map_of(R"(<layer width="16000" height="16000"><data encoding="csv">1</data></layer>)")),
        HasSubstr("limit"));
}

TEST_F(Tiled, FlipsATilesShapesAllEightWays) {
    const std::array<PixelBox, 8> boxes{{{0, 0, 8, 4},
                                         {0, 0, 4, 8},
                                         {0, 12, 8, 16},
                                         {0, 8, 4, 16},
                                         {8, 0, 16, 4},
                                         {12, 0, 16, 8},
                                         {8, 12, 16, 16},
                                         {12, 8, 16, 16}}};
    for (std::uint32_t flips = 0; flips < 8; ++flips)
        EXPECT_EQ(bounds_of_layers(layer_of("a", fmt::format("{},0,0,0", flips << 29 | 2))),
                  boxes[flips])
            << flips;
}

TEST_F(Tiled, PlacesObjectsOfEveryShape) {
    EXPECT_EQ(bounds_of_object(R"(<object x="20" y="10" width="8" height="2" rotation="90"/>)"),
              (PixelBox{18, 10, 20, 18}));
    EXPECT_EQ(bounds_of_object(R"(<object x="20" y="10" width="8" height="2"><ellipse/></object>)"),
              (PixelBox{20, 10, 28, 12}));
    EXPECT_EQ(bounds_of_object(
                  R"(<object x="20" y="10" rotation="180"><polyline points="0,0 5,1"/></object>)"),
              (PixelBox{15, 9, 20, 10}));
    // A tile object is placed by its bottom left corner, and is stretched to its size.
    EXPECT_EQ(bounds_of_object(R"(<object gid="1" x="10" y="40" width="32" height="8"/>)"),
              (PixelBox{10, 32, 42, 40}));
    EXPECT_EQ(bounds_of_object(R"(<object gid="2147483650" x="10" y="40" width="32" height="8"/>)"),
              (PixelBox{26, 32, 42, 34}));
    EXPECT_EQ(
        bounds_of_layers(
            R"(<group name="Obstacles" offsetx="5"><objectgroup name="a" offsety="2"><object width="1" height="1"/></objectgroup></group>)"),
        (PixelBox{5, 2, 6, 3}));
}

TEST_F(Tiled, BakesAnIsometricMapWithSquareCells) {
    constexpr std::string_view head = R"(orientation="isometric" tilewidth="32")";
    EXPECT_EQ(obstacle_bounds(level_of(map_of(layer_of("a", "0,3,0,0"), head))),
              (PixelBox{16, 0, 32, 16}));
    // Offsets are in screen pixels, where one cell along x is half a tile right and half down.
    EXPECT_EQ(
        obstacle_bounds(level_of(map_of(
            R"(<objectgroup name="walls" offsetx="16" offsety="8"><object width="3" height="5"/></objectgroup>)",
            head))),
        (PixelBox{16, 0, 19, 5}));
    EXPECT_EQ(obstacle_bounds(
                  level_of(map_of(layer_of("a", "0,2,0,0"), head,
                                  R"(<grid orientation="isometric" width="32" height="16"/>)"))),
              (PixelBox{16, 0, 24, 4}));
    EXPECT_THAT(error_from(map_of("", R"(orientation="oblique" tilewidth="16")")),
                HasSubstr("no orientation \"oblique\""));
}

TEST_F(Tiled, TakesAnInfiniteMapsFloorFromItsTiles) {
    const maps::Level level = level_of(map_of(
        R"(<layer name="a"><data encoding="csv"><chunk x="-2" y="-1" width="3" height="1">1,0,3</chunk></data></layer>
        <layer name="empty" width="4" height="4"><data encoding="csv"/></layer>)",
        R"(orientation="orthogonal" tilewidth="16" infinite="1")"));
    EXPECT_EQ(level.floors, (std::vector{maps::rectangle({-32, -16}, {-16, 0}),
                                         maps::rectangle({0, -16}, {16, 0})}));
}

TEST_F(Tiled, LetsTheSettingsNameWhatBlocks) {
    const std::string map = map_of(layer_of("Trees", "1,0,0,0") + layer_of("Walls", "0,0,0,3"));
    EXPECT_EQ(obstacle_bounds(level_of(map)), (PixelBox{16, 16, 32, 32}));
    EXPECT_EQ(obstacle_bounds(level_of(map, {"trees"})), (PixelBox{0, 0, 16, 16}));
    EXPECT_THAT(error_from(map, {"Rocks"}), HasSubstr("\"Trees\", \"Walls\""));
    EXPECT_THAT(error_from(map_of(layer_of("Trees", "1,0,0,0"))),
                HasSubstr("The layers are: \"Trees\""));
}

TEST_F(Tiled, ReadsMarksAndTerrain) {
    const maps::Level level = level_of(map_of(layer_of("a", "4,0,0,3") + R"(<objectgroup>
        <object type="Region" name="hall" x="32" width="32" height="32"/>
        <object class="door" name="gate" y="40" width="64" height="2"><properties><property name="open" value="false"/></properties></object>
        <object type="link" name="jump" x="50" y="20"><polyline points="0,0 0,34"/></object>
        <object type="node" name="spawn" x="4" y="50" width="12" height="8"/></objectgroup>)"));
    const Map map = bake::bake(level, bake::Settings()).map;
    EXPECT_EQ(map.profile().radius(), 6.4);
    EXPECT_EQ(map.profile().terrain_at({8, 8}), map.marks().find_terrain("mud"));
    EXPECT_EQ(map.profile().region_at({50, 10}), region_on(map, "hall"));
    EXPECT_EQ(map.marks()[map.marks().find_node("spawn").value()].position, (Vec3{10, 54}));
    EXPECT_NEAR(Pathfinder(map).distance({{50, 20}, {10, 54}}).length, 40, 1e-3);
}

TEST_F(Tiled, LeavesAGamesOwnClassesAndPropertiesAlone) {
    constexpr std::string_view head = R"(orientation="orthogonal" tilewidth="16")";
    const maps::Level level =
        level_of(map_of(layer_of("a", "4,0,0,0") + R"(<objectgroup><object gid="1" y="40"/>
        <object gid="2" y="60"><properties><property name="radius" value="96"/></properties></object></objectgroup>)",
                        head, R"(<tile id="0" type="floor"/>)"));
    EXPECT_EQ(obstacle_bounds(level), (PixelBox{0, 44, 8, 48}));
    EXPECT_THAT(level.floors, testing::ElementsAre(maps::rectangle({0, 0}, {64, 64})));
    EXPECT_EQ(bake::bake(level, {}, bake::profiles_from_toml("terrains = {mud = 'ground'}"))
                  .map.marks()
                  .terrains()
                  .size(),
              1);
}

TEST_F(Tiled, ReadsBothDialectsOfJson) {
    const std::string head =
        R"({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}], "tilesets": [{"firstgid": 1, "tilewidth": 8, "tileheight": 8, )";
    for (const char* const tiles :
         {R"("tiles": [{"id": 1, "properties": [{"name": "solid", "value": true}]}]}]})",
          R"("tileproperties": {"0": {"solid": false}, "1": {"solid": true}}}]})",
          R"("tiles": {"1": {"objectgroup": {"objects": [{"width": 8, "height": 8}]}}}}]})"})
        EXPECT_EQ(obstacle_bounds(level_of(head + tiles, {}, "a.json")), (PixelBox{8, 0, 16, 8}))
            << tiles;
}

TEST_F(Tiled, FollowsTemplatesAndTilesetsIntoTheDepfile) {
    create_directory(folder / "art");
    folder.write(
        "art/my tiles.tsx",
        fmt::format(R"(<tileset tilewidth="16" tileheight="16">{}</tileset>)", four_tiles));
    folder.write(
        "art/crate.tx",
        R"(<template><tileset firstgid="11" source="my tiles.tsx"/><object gid="12" width="16" height="16"/></template>)");
    const std::string map = map_of(
        R"(<objectgroup><object template="art\crate.tx" x="20" y="30" width="32"/></objectgroup>)");
    EXPECT_EQ(obstacle_bounds(level_of(map)), (PixelBox{20, 14, 36, 18}));
    EXPECT_THAT(output_of("taut bake a.tmx --radius 0.4 --depfile a.d"),
                HasSubstr("radius of 0.4\n"));
    EXPECT_EQ(folder.read("a.d"), "a.taut: a.tmx art/crate.tx art/my\\ tiles.tsx\n"
                                  "a.tmx:\nart/crate.tx:\nart/my\\ tiles.tsx:\n");
    remove(folder / "art/my tiles.tsx");
    EXPECT_THAT(error_from(map), HasSubstr("my tiles.tsx: cannot be read"));
    EXPECT_THAT(error_from("<map>\n<layer>\n</map>"), HasSubstr("line 3: bad XML"));
}

TEST_F(Tiled, PointsAndTextNeitherBlockNorUnblock) {
    for (const std::string object :
         {R"(<object x="8" y="8"><point/></object>)", R"(<object type="obstacle" x="8" y="8"/>)",
          R"(<object width="9" height="9"><text>Keep out</text></object>)"}) {
        const std::string group = R"(<objectgroup name="Walls">)" + object + "</objectgroup>";
        const std::string tile = R"(<tile id="0">)" + group + "</tile>";
        EXPECT_EQ(blocked_area(plain_layer(R"(name="Walls")"), tile), 256) << object;
        EXPECT_EQ(blocked_area(group + plain_layer(R"(name="Ground")"), tile), 0) << object;
        EXPECT_THAT(remarks.notes, ElementsAre("layers that block: \"Marker\"")) << object;
    }
    EXPECT_EQ(bounds_of_object(R"(<object type="obstacle" x="8" y="8">)" + property("radius", "2") +
                               "<point/></object>"),
              (PixelBox{6, 6, 10, 10}));
}

TEST_F(Tiled, JudgesALayerByTheWordsOfItsName) {
    for (const char* const name :
         {"Walls", "OuterWall2", "BGWalls", "stonewalls", "wallslayer", "COLLISION_TOP",
          "collisionmask", "Colliders", "Snow obstacles", "Walls and Decor"})
        EXPECT_EQ(blocked_area(plain_layer(fmt::format(R"(name="{}")", name))), 256) << name;
    for (const char* const name :
         {"NoCollision", "nocollide", "non-colliding", "Collision off", "Walls (no collision)",
          "no_walls", "Wallpaper", "WallPaper", "Swallows", "Wall shadows"})
        EXPECT_EQ(blocked_area(plain_layer(fmt::format(R"(name="{}")", name))), 0) << name;
}

TEST_F(Tiled, HeedsALayersPropertiesAndClass) {
    const std::string solid = property("Solid", "true");
    EXPECT_EQ(blocked_area(plain_layer(R"(name="Trees")", solid)), 256);
    EXPECT_THAT(remarks.notes, ElementsAre(R"(layers that block: "Marker", "Trees")"));
    EXPECT_EQ(blocked_area(plain_layer(R"(class="Wall")")), 256);
    EXPECT_EQ(blocked_area(plain_layer(R"(name="Walls")", property("collides", "false"))), 0);
    EXPECT_EQ(blocked_area("<group>" + solid + plain_layer("") + "</group>"), 256);
    EXPECT_EQ(blocked_area("<group>" + solid + plain_layer(R"(name="NoCollision")") + "</group>"),
              0);
    const std::string walls = layer_of("Walls", "0,0,0,1");
    EXPECT_EQ(level_of(map_of(walls + plain_layer("", property("terrain", "ice"))))
                  .marks.paints.at(0)
                  .terrain,
              "ice");
    EXPECT_THAT(level_of(map_of(walls + plain_layer("", property("terrain", "true")))).marks.paints,
                IsEmpty());
}

TEST_F(Tiled, HeedsATilesClass) {
    EXPECT_EQ(blocked_area(plain_layer(""), R"(<tile id="0" type="Wall"/>)"), 256);
    EXPECT_EQ(blocked_area(plain_layer(""), R"(<tile id="0" class="WallTorch"/>)"), 0);
    kinds = {{"tree", "obstacle"}};
    EXPECT_EQ(blocked_area(plain_layer(""), R"(<tile id="0" type="Tree"/>)"), 256);
}

constexpr std::string_view rock_types = R"([{"name": "Side", "type": "enum", "values": ["a"]},
    {"name": "Rock", "type": "class", "useAs": ["tile", "object"], "members": [{"name": "collides", "type": "bool", "value": true}]}])";
constexpr std::string_view rock_tile = R"(<tile id="0" type="Rock"/>)";

TEST_F(Tiled, TakesClassDefaultsFromEachKindOfFile) {
    const std::string old_xml =
        R"(<objecttypes><objecttype name="Rock"><property name="collides" type="bool" default="true"/></objecttype></objecttypes>)";
    folder.write("old.xml", old_xml);
    const std::map<std::string, std::string> files{
        {"a.tiled-project", fmt::format(R"({{"propertyTypes": {}}})", rock_types)},
        {"b.tiled-project", R"({"objectTypesFile": "old.xml"})"},
        {"propertytypes.json", std::string(rock_types)},
        {"objecttypes.json",
         R"([{"name": "Rock", "properties": [{"name": "collides", "value": true}]}])"},
        {"objecttypes.xml", old_xml}};
    const std::string objects =
        R"(<objectgroup><object type="Rock" width="2" height="3"/><object gid="1" x="20" y="20" width="4" height="5"/></objectgroup>)";
    EXPECT_EQ(blocked_area(plain_layer("") + objects, rock_tile), 0);
    for (const auto& [name, text] : files) {
        folder.write(name, text);
        EXPECT_EQ(blocked_area(plain_layer(""), rock_tile), 256) << name;
        EXPECT_EQ(blocked_area(objects, rock_tile), 6 + 20) << name;
        EXPECT_EQ(blocked_area(plain_layer("") + objects, R"(<tile id="0" type="Rock">)" +
                                                              property("collides", "false") +
                                                              "</tile>"),
                  6)
            << name;
        // The class is not for layers.
        EXPECT_EQ(blocked_area(plain_layer(R"(class="Rock")")), 0) << name;
        remove(folder / name);
    }
}

TEST_F(Tiled, FindsItsOwnProjectAboveTheMapAndListsItInTheDepfile) {
    create_directory(folder / "levels");
    folder.write("a.tiled-project", R"({"folders": ["art"]})");
    folder.write("b.tiled-project",
                 fmt::format(R"({{"folders": ["levels"], "propertyTypes": {}}})", rock_types));
    folder.write("levels/a.tmx", map_of(plain_layer(R"(name="Rocks")"),
                                        R"(orientation="orthogonal" tilewidth="16")", rock_tile));
    const Outcome outcome = outcome_of("cd levels && taut bake a.tmx --depfile a.d", 0);
    EXPECT_THAT(outcome.out, HasSubstr("layers that block: \"Rocks\"\n"));
    EXPECT_EQ(outcome.errors, "");
    EXPECT_THAT(folder.read("levels/a.d"),
                testing::StartsWith("a.taut: ../a.tiled-project ../b.tiled-project a.tmx\n"));
}

TEST_F(Tiled, WarnsOfAGamesOwnLinksAndDoors) {
    const std::string objects = R"(<objectgroup name="Things">
        <object id="7" type="link" width="4" height="4"/><object type="link" x="9" y="9"/>
        <object type="door" width="2" height="3"><properties><property name="open" value="with key"/><property name="solid" value="true"/></properties></object></objectgroup>)";
    EXPECT_EQ(blocked_area(objects), 6);
    EXPECT_THAT(remarks.warnings, ElementsAre(HasSubstr("\"open\" must be true or false"),
                                              testing::AllOf(HasSubstr("object 7: a link must be"),
                                                             HasSubstr("1 more"))));
    const std::string line =
        R"(<objectgroup><object type="link" x="40" y="40"><polyline points="0,0 500,0"/></object></objectgroup>)";
    EXPECT_THAT(baked(level_of(map_of(line + layer_of("Walls", "1,0,0,0"))), 1).warnings,
                ElementsAre(HasSubstr("off the mesh")));
    kinds = {{"Link", "ignore"}, {"door", "ignore"}};
    EXPECT_EQ(blocked_area(objects), 6);
    EXPECT_THAT(remarks.warnings, IsEmpty());
}

TEST_F(Tiled, WarnsIfDrawnFloorsLeaveOutMostOfTheMap) {
    const auto warnings_for = [&](std::string_view objects) {
        level_of(map_of(fmt::format("<objectgroup>{}</objectgroup>", objects)));
        return remarks.warnings;
    };
    const std::string strip = R"(<object type="floor" width="640" height="16"/>)";
    EXPECT_THAT(warnings_for(strip + strip + strip),
                ElementsAre(HasSubstr("about 25% of the map")));
    EXPECT_THAT(warnings_for(strip + R"(<object type="floor" y="16" width="32" height="48"/>)"),
                IsEmpty());
}

// A hexagonal or staggered map of 20 by 16 pixel tiles, and where Tiled puts its cells.
struct StaggeredLayout {
    const char* head;
    Vec3 step;  // From a cell to the next column and the next row, leaving the shift aside.
    Vec3 shift; // Of every other column or row.
    double cell_area;
};

// Bakes random walls, and asks of each cell's centre whether it is ground.
TEST_F(Tiled, BakesEveryStaggeredLayout) {
    constexpr int side = 6;
    std::mt19937 random(1);
    for (const auto& [head, step, shift, cell_area] : std::vector<StaggeredLayout>{
             {R"("hexagonal" hexsidelength="8" staggeraxis="y")", {20, 12}, {10, 0}, 240},
             {R"("hexagonal" hexsidelength="8" staggeraxis="x")", {14, 16}, {0, 8}, 224},
             {R"("staggered" hexsidelength="8" staggeraxis="y")", {20, 8}, {10, 0}, 160},
             {R"("staggered" staggeraxis="x")", {10, 16}, {0, 8}, 160}}) {
        for (const int parity : {0, 1}) {
            SCOPED_TRACE(fmt::format("{} {}", head, parity));
            std::array<int, std::size_t{side} * side> cells{};
            for (int& cell : cells) cell = random() % 2 == 0 ? 0 : 1;
            const maps::Level level = level_of(fmt::format(
                R"(<map orientation={0} staggerindex="{1}" tilewidth="20" tileheight="16" width="{2}" height="{2}"><tileset firstgid="1" tilewidth="20" tileheight="16"/>
                <layer name="Walls" width="{2}" height="{2}"><data encoding="csv">{3}</data></layer></map>)",
                head, parity == 0 ? "even" : "odd", side, fmt::join(cells, ",")));
            const Map map = baked(level, 0).map;
            EXPECT_NEAR(map.profile().area(), cell_area * double(std::ranges::count(cells, 0)),
                        0.01);
            for (int i = 0; i < side * side; ++i) {
                const auto [row, column] = std::div(i, side);
                const bool is_shifted = (shift.x > 0 ? row : column) % 2 == parity;
                const Vec3 centre =
                    Vec3{10 + column * step.x, 8 + row * step.y} + (is_shifted ? shift : Vec3{});
                EXPECT_EQ(map.profile().nearest_point(centre, 1).has_value(),
                          cells[std::size_t(i)] == 0)
                    << i;
            }
        }
    }
}

TEST_F(Tiled, TurnsAHexagonalTilesShapesAndKeepsOneCellPassagesOpen) {
    constexpr std::string_view head = R"(orientation="hexagonal" hexsidelength="8" tilewidth="16")";
    const auto level_with = [&](std::uint32_t flags) {
        return level_of(map_of(layer_of("a", fmt::format("0,0,{},0", flags << 28 | 2)), head));
    };
    // The second row starts at (8, 12). Both flags together make half a turn.
    EXPECT_EQ(obstacle_bounds(level_with(0)), (PixelBox{8, 12, 16, 16}));
    EXPECT_EQ(obstacle_bounds(level_with(3)), (PixelBox{16, 24, 24, 28}));
    EXPECT_EQ(obstacle_bounds(level_with(2)), (PixelBox{15.464, 9.072, 22.928, 18}));
    EXPECT_EQ(level_with(0).tile_size, 8);
}

} // namespace
} // namespace taut::test
