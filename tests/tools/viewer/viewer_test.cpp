// Drives the viewer without a window: clicking with each tool, reloading changed files, and saving
// edits.

#include "maps/formats.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/levels.hpp"
#include "tools/viewer/settings_text.hpp"
#include "tools/viewer/tree_edits.hpp"
#include "tools/viewer/viewer.hpp"

#include <thread>

namespace taut::test {
namespace {

using testing::HasSubstr;
using view::PointerTool;

// A room divided by a wall at x = 10. The wall has one gap that is too narrow for the default
// agent, and one wide gap with a door in it.
constexpr std::string_view walled_room = R"({"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"kind": "floor"}, "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [20, 0], [20, 10], [0, 10]]]}},
{"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[10, 0.75], [10, 7]]}},
{"type": "Feature", "properties": {"kind": "door", "name": "gate"}, "geometry": {"type": "LineString", "coordinates": [[10, 7], [10, 10]]}}]})";

class ViewerTest : public testing::Test {
protected:
    void SetUp() override { folder.write("a.geojson", walled_room); }

    void open(const std::filesystem::path& level = "a.geojson") {
        viewer.emplace(view::Project(folder / "" / level, {folder / "a.toml", {}},
                                     view::MarksDraft(folder / "a.marks.geojson")));
        wait_for_bake();
    }

    // Runs frames until the viewer has noticed any changed files and finished baking.
    void wait_for_bake() {
        do {
            viewer->update(0, {}, {1000, 800});
            std::this_thread::yield();
        } while (project().is_baking());
    }

    view::Project& project() { return viewer->project; }
    view::Sandbox& sandbox() { return *project().sandbox(); }
    Vec2 pixel_of(Vec3 position) {
        return viewer->camera.pixel_of(to_z_up(position, sandbox().profile().up()));
    }

    void click(PointerTool tool, std::initializer_list<Vec3> positions) {
        viewer->select_tool(tool);
        for (const Vec3 position : positions) {
            viewer->press(pixel_of(position));
            viewer->release();
        }
        wait_for_bake();
    }

    void change_settings(const std::function<void(bake::Settings&)>& adjust) {
        bake::Settings settings = project().settings();
        adjust(settings);
        project().change_settings(settings);
        wait_for_bake();
    }

    Folder folder;
    std::optional<view::Viewer> viewer;
};

TEST_F(ViewerTest, RebakesOnlyTheTileRoundADraggedBox) {
    folder.write("a.obj", "v 0 0 0\nv 0 0 75\nv 75 0 75\nv 75 0 0\nf 1 2 3 4\n");
    open("a.obj");
    EXPECT_EQ(sandbox().snapshot().baked.tiles_built, 9);
    const auto is_blocked_at = [&](double z) {
        return path_on(sandbox().snapshot().baked.map, {{2, 0, z}, {20, 0, z}}).length > 18.1;
    };
    click(PointerTool::box, {{10, 0, 8}});
    EXPECT_TRUE(is_blocked_at(8));

    viewer->press(pixel_of({10, 0, 8}));
    for (const double z : {8.5, 16.0}) {
        viewer->drag(pixel_of({10, 0, z}));
        wait_for_bake();
        EXPECT_THAT(from_z_up(project().boxes().at(0).centre(), Up::y), is_near({10, 0, z}, 0.01));
        EXPECT_EQ(sandbox().snapshot().baked.tiles_built, 1);
    }
    viewer->release();
    EXPECT_FALSE(is_blocked_at(8));
    EXPECT_TRUE(is_blocked_at(16));
    EXPECT_FALSE(project().is_unsaved());

    viewer->remove_selected_box();
    wait_for_bake();
    EXPECT_FALSE(is_blocked_at(16));
}

TEST_F(ViewerTest, ShowsTheReadersWarningsAndNotes) {
    folder.write("a.geojson",
                 R"({"type": "LineString", "crs": "EPSG:27700", "coordinates": [[0,0],[20,5]]})");
    open();
    EXPECT_THAT(sandbox().snapshot().notices.at(0).text, HasSubstr("no floor"));
    EXPECT_THAT(sandbox().snapshot().notes, testing::ElementsAre(HasSubstr("EPSG:27700")));
}

TEST_F(ViewerTest, KeepsAClickedPathUpToDateWithCratesAndDoors) {
    open();
    viewer->camera.zoom(1.3, {200, 300});
    viewer->camera.pan({40, -25});
    click(PointerTool::path, {{2, 9}, {18, 9}});
    EXPECT_NEAR(sandbox().clicked_path()->length, 16, 1e-6);
    click(PointerTool::crate, {{6, 9}});
    EXPECT_GT(sandbox().clicked_path()->length, 16.1);
    click(PointerTool::crate, {{6, 9}});
    EXPECT_NEAR(sandbox().clicked_path()->length, 16, 1e-6);
    click(PointerTool::door, {{10, 8}});
    EXPECT_EQ(sandbox().clicked_path()->status, Status::unreachable);
    change_settings([](bake::Settings& settings) { settings.radius.value = 0.25; });
    EXPECT_EQ(sandbox().clicked_path()->status, Status::found);
    EXPECT_GT(sandbox().clicked_path()->length, 22);
}

TEST_F(ViewerTest, PicksTheUpperFloorOfAnOrbitedLevel) {
    open(TAUT_SOURCE_DIR "/maps/samples/yard.obj");
    viewer->camera.orbit({100, 90});
    click(PointerTool::path, {{10, 3, 4}, {2.5, 1.5, 12.5}});
    EXPECT_THAT(sandbox().clicked_path()->from, is_near({10, 3, 4}, 0.05));
    EXPECT_EQ(sandbox().clicked_path()->status, Status::found);
}

TEST_F(ViewerTest, WalksPausesAndHighlightsTheSelectedAgentsBranch) {
    open();
    click(PointerTool::agent, {{2, 2}, {18, 2}});
    const auto position = [&] {
        return sandbox().world().state_of(sandbox().selected().value())->position;
    };
    viewer->step();
    const Vec3 paused = position();
    viewer->update(0.1, {}, {1000, 800});
    EXPECT_EQ(position(), paused);
    EXPECT_EQ(viewer->node_activity("follow"), std::pair(true, true));
    EXPECT_EQ(viewer->node_activity("stuck?"), std::pair(true, false));
    EXPECT_EQ(viewer->node_activity("vault"), std::pair(false, false));
    viewer->is_playing = true;
    for (int frame = 0; frame < 150; ++frame) viewer->update(0.1, {}, {1000, 800});
    EXPECT_THAT(position(), is_near({18, 2}, 0.1));
}

TEST_F(ViewerTest, SendsAGroupAndRewindsToABookmark) {
    open();
    click(PointerTool::agent, {{2, 2}});
    const AgentId first = sandbox().selected().value();
    click(PointerTool::agent, {{4, 2}});
    const AgentId second = sandbox().selected().value();
    const auto position = [&](AgentId agent) {
        return sandbox().world().state_of(agent).value().position;
    };
    const Vec3 start = position(first);
    ASSERT_EQ(sandbox().set_bookmark(), WorldError::no_error);
    viewer->sends_group = true;
    click(PointerTool::agent, {{17, 2}});
    for (int frame = 0; frame < 150; ++frame) viewer->update(0.1, {}, {1000, 800});
    EXPECT_THAT(position(first), is_near({16, 2}, 0.2));
    EXPECT_THAT(position(second), is_near({18, 2}, 0.2));
    sandbox().clear();
    ASSERT_EQ(sandbox().rewind(), WorldError::no_error);
    EXPECT_EQ(position(first), start);
    EXPECT_EQ(sandbox().selected(), second);
}

TEST_F(ViewerTest, GoesToAWarning) {
    open();
    ASSERT_EQ(sandbox().snapshot().notices.size(), 1);
    viewer->go_to(sandbox().snapshot().notices[0].position.value());
    EXPECT_LT(distance(pixel_of({10, 0.375}), Vec2{500, 400}), 1);
    EXPECT_EQ(view::parse_notice("the node \"at (1)\" is off the mesh, at (3, -4.5)").position,
              (Vec3{3, -4.5}));
}

TEST_F(ViewerTest, ReloadsChangedFilesAndKeepsTheLastGoodMap) {
    open();
    const double area = sandbox().profile().area();
    folder.write("a.geojson", "{");
    wait_for_bake();
    EXPECT_THAT(project().error()->text, HasSubstr("bad JSON"));
    EXPECT_EQ(sandbox().profile().area(), area);
    folder.write("a.geojson", walled_room);
    folder.write("a.toml", "radius = 1");
    wait_for_bake();
    EXPECT_FALSE(project().error());
    EXPECT_EQ(sandbox().profile().radius(), 1);
}

TEST_F(ViewerTest, SavesMarksAndKeepsWhatItDidNotEdit) {
    folder.write(
        "a.marks.geojson",
        R"({"Features": [{"type": "Feature", "id": 7, "properties": {"kind": "node", "name": "well", "depth": [1, 2]},
        "geometry": {"type": "MultiPoint", "Coordinates": [[3, 3]]}}], "type": "FeatureCollection", "author": "é"})");
    open();
    viewer->select_tool(PointerTool::node);
    viewer->press(pixel_of({3, 3}));
    viewer->drag(pixel_of({5, 6}));
    click(PointerTool::link, {{8, 2}, {12, 2}});
    click(PointerTool::node, {{15, 5}});
    viewer->ask_to_quit();
    EXPECT_TRUE(viewer->is_asking_to_quit && !viewer->has_quit);
    project().save();
    const std::string saved = folder.read("a.marks.geojson");
    EXPECT_THAT(saved, testing::AllOf(HasSubstr(R"("author":"é")"), HasSubstr(R"("id":7)"),
                                      HasSubstr(R"("depth":[1,2])")));
    const maps::Marks marks = maps::parse_marks(saved, "");
    EXPECT_EQ(marks.nodes.at(0).at, (maps::Position{5, 6}));
    EXPECT_EQ(marks.nodes.at(1).name, "node 1");
    EXPECT_EQ(marks.links.at(0).to, (maps::Position{12, 2}));
    EXPECT_EQ(sandbox().profile().marks().links().size(), 1);

    viewer->remove_selected_pin();
    folder.write("a.marks.geojson", saved + " ");
    wait_for_bake();
    EXPECT_FALSE(viewer->try_action([&] { project().save(); }));
    EXPECT_EQ(folder.read("a.marks.geojson"), saved + " ");
    project().save(true);
    EXPECT_EQ(maps::parse_marks(folder.read("a.marks.geojson"), "").nodes.size(), 1);
    viewer->ask_to_quit();
    EXPECT_TRUE(viewer->has_quit);
}

TEST_F(ViewerTest, ColoursTheGroundByWhatCanBeReached) {
    open();
    const auto count_colours = [&] {
        std::set<std::array<std::uint8_t, 4>> colours;
        for (const view::DrawVertex& vertex : sandbox().reach().triangles)
            colours.insert(vertex.colour);
        return colours.size();
    };
    EXPECT_EQ(count_colours(), 0);
    click(PointerTool::reach, {{2, 2}});
    EXPECT_EQ(count_colours(), 1);
    click(PointerTool::door, {{10, 8.5}});
    EXPECT_EQ(count_colours(), 2);
}

TEST_F(ViewerTest, SavesSettingsAndKeepsCommentsAndOtherProfiles) {
    folder.write("a.toml", "# Ours.\r\n\r\n[profiles.\"é\"] # First.\r\nRadius = 0.3 # "
                           "Slim.\r\n[[profiles.\"é\".tactics]]\r\n"
                           "name = 'a#' # Lazy.\r\nmove = 'wait'\r\n[profiles.b]\r\neffort = 5");
    open();
    change_settings([](bake::Settings& settings) {
        settings.radius.value = 0.25;
        settings.up.value = "z";
        settings.tactics.value[0].what = "follow";
    });
    project().save();
    EXPECT_EQ(folder.read("a.toml"),
              "# Ours.\r\n\r\nup = \"z\"\r\n[profiles.\"é\"] # First.\r\n# Lazy.\r\ntactics = [\r\n"
              "    { name = \"a#\", move = \"follow\" },\r\n]\r\nRadius = 0.25 # "
              "Slim.\r\n[profiles.b]\r\neffort = 5\r\n");
    EXPECT_FALSE(project().is_unsaved());
    EXPECT_EQ(view::with_setting("[profiles.a.costs]\nmud = 2\n", "a", "slope", "9"),
              "[profiles.\"a\"]\nslope = 9\n[profiles.a.costs]\nmud = 2\n");
    EXPECT_EQ(view::with_setting("collision = [\n'a', # Why.\n]\n", "", "collision", "[]"),
              "# Why.\ncollision = []\n");
}

TEST_F(ViewerTest, AsksBeforeItSavesOverAnotherProgramsSetting) {
    open();
    change_settings([](bake::Settings& settings) { settings.effort.value = 5; });
    folder.write("a.toml", "effort = 6\nslope = 30\n");
    wait_for_bake();
    EXPECT_FALSE(viewer->try_action([&] { project().save(); }));
    project().save(true);
    EXPECT_EQ(folder.read("a.toml"), "effort = 5\nslope = 30\n");
    change_settings([](bake::Settings& settings) { settings.effort.value = 7; });
    project().revert();
    EXPECT_EQ(project().settings().effort.value, 5);
}

TEST_F(ViewerTest, KeepsReportingABrokenFileAndRemembersItsProfile) {
    const std::string two = "[profiles.guard]\n[profiles.ogre]\n";
    folder.write("a.toml", two);
    open();
    project().show_profile(1);
    for (const std::string& text : {std::string(), std::string("radius = = 1")}) {
        folder.write("a.toml", text);
        wait_for_bake();
    }
    folder.write("a.geojson", std::string(walled_room) + " ");
    wait_for_bake();
    EXPECT_THAT(project().error().value().text, HasSubstr("bad TOML"));
    folder.write("a.toml", two);
    wait_for_bake();
    EXPECT_FALSE(project().error());
    EXPECT_EQ(sandbox().profile().name(), "ogre");
}

TEST_F(ViewerTest, SavesAnEditedTreeOnlyOnceItIsValid) {
    open();
    const bake::TacticDeclarations vocabulary = bake::vocabulary_with({});
    bake::AuthoredTree tree = view::with_node(view::with_layout(bake::default_tree()),
                                              *find_declaration(vocabulary, "no_way"), {5, 6});
    tree = view::with_name(view::with_root(tree, tree.size() - 1), 1, "under?");
    change_settings([&](bake::Settings& settings) { settings.tactics.value = tree; });
    EXPECT_THAT(project().error()->text, HasSubstr("node \"no_way\": a requirement needs"));
    EXPECT_FALSE(viewer->try_action([&] { project().save(); }));
    EXPECT_TRUE(project().is_unsaved());

    tree = view::with_branch(view::with_branch(tree, 0, false, 1), 0, true,
                             find_node(tree, "wait").value());
    EXPECT_THAT(complaint_of([&] { view::with_branch(tree, 1, true, 0); }), HasSubstr("cycle"));
    tree = view::without_node(tree, find_node(tree, "stuck?").value());
    EXPECT_EQ(tree[find_node(tree, "blocked?").value()].no, "in the way?");
    change_settings([&](bake::Settings& settings) { settings.tactics.value = tree; });
    project().save();
    open();
    EXPECT_EQ(project().settings().tactics.value, tree);
    EXPECT_EQ(sandbox().profile().tactics()[0].what, "no_way");
}

} // namespace
} // namespace taut::test
