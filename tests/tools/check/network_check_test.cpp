// Tests that the checks behind `taut check` pass a correct map, and catch each kind of damage to
// its network or its mesh.

#include "bake/encode/writer.hpp"
#include "runtime/internal/map.hpp"
#include "tests/support/mixed_levels.hpp"
#include "tests/support/models.hpp"
#include "tools/check/network_check.hpp"
#include "tools/ground_truth/sight.hpp"
#include "tools/ground_truth/tiling.hpp"

#include <set>

namespace taut::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

// Editable copies of the arrays of a stored network.
struct EditableNetwork {
    std::vector<LandmarkSteps> landmarks;
    std::vector<std::uint32_t> edge_counts;
    std::vector<StoredEdge> edges;
};

std::vector<std::string> failed_claims_of(const Profile& profile) {
    std::vector<std::string> failures;
    for (const tools::CheckResult& result : tools::check_network(profile)) {
        if (result.counterexample) failures.push_back(result.claim);
    }
    return failures;
}

// Bakes a valid network with no shortcuts, lets `tamper` change it, saves and loads it, and returns
// the claims that then fail.
std::vector<std::string> failures_after(const std::function<void(EditableNetwork&)>& tamper) {
    const maps::Level level = room(30, 10,
                                   {block({4, 3}, {6, 7}), block({9, 1}, {10, 9}),
                                    block({14, -1}, {15, 11}), block({20, 4}, {22, 6})});
    const auto file = baked(level, 0, 0).file;
    Arena arena;
    const StoredMap contents = read_stored_map(file, arena).contents;
    StoredProfile profile = contents.profiles[0];
    StoredNetwork& network = profile.network;
    EditableNetwork editable{{network.landmarks.begin(), network.landmarks.end()},
                             {network.edge_counts.begin(), network.edge_counts.end()},
                             {network.edges.begin(), network.edges.end()}};
    tamper(editable);
    network = {network.node_vertices, network.first_core_node, network.landmark_step,
               editable.landmarks,    editable.edge_counts,    editable.edges};

    const LoadResult map =
        Map::load(bake::encode({contents.settings, contents.marks, {&profile, 1}}));
    return failed_claims_of(map.value().profile());
}

TEST(Check, PassesAValidNetwork) {
    EXPECT_THAT(failures_after([](EditableNetwork&) {}), testing::IsEmpty());
}

TEST(Check, FindsEdgesThroughWallsAndBetweenIslands) {
    const auto failures = failures_after([](EditableNetwork& editable) {
        // The first and the last node are at opposite ends of the level.
        std::ranges::fill(editable.edge_counts, 0);
        editable.edge_counts[0] = 1;
        editable.edges = {{count_of(editable.edge_counts) - 1}};
    });
    EXPECT_THAT(failures, Contains(HasSubstr("every edge is clear")));
    EXPECT_THAT(failures, Contains(HasSubstr("islands")));
    EXPECT_THAT(failures, Contains(HasSubstr("missing")));
}

TEST(Check, FindsAWrongLandmark) {
    const auto failures = failures_after([](EditableNetwork& editable) {
        editable.landmarks[0][0] = 0;
        editable.landmarks[1][0] = max_landmark_steps;
        editable.landmarks[2][0] = 0;
    });
    EXPECT_THAT(failures, Contains(HasSubstr("landmark")));
}

TEST(Check, FindsPathsThatAreLost) {
    const auto failures = failures_after([](EditableNetwork& editable) {
        std::ranges::fill(editable.edge_counts, 0);
        editable.edges.clear();
    });
    EXPECT_THAT(failures, Contains(HasSubstr("sampled paths")));
}

// Returns the claims that fail once the edges between two nodes are taken out of a profile, which
// must have no shortcuts.
std::vector<std::string> failures_without_edge(ProfileData data, std::uint32_t one,
                                               std::uint32_t other) {
    Network& network = data.network;
    std::vector<std::uint32_t> first_edges{0};
    std::vector<Edge> edges;
    std::vector<EdgeLabel> labels;
    for (std::uint32_t port = 0; port < network.port_count(); ++port) {
        for (auto edge = network.first_edges[port]; edge < network.first_edges[port + 1]; ++edge) {
            if (std::minmax({node_of(port), node_of(network.edges[edge].to)}) ==
                std::minmax({one, other}))
                continue;
            edges.push_back(network.edges[edge]);
            labels.push_back(network.label_of(edge));
        }
        first_edges.push_back(count_of(edges));
    }
    static_cast<EdgeLists&>(network) = {first_edges, edges, labels};
    return failed_claims_of(Profile(data));
}

TEST(Check, FindsOneMissingEdgeOfEachKindOfNode) {
    maps::Level level = two_rooms();
    level.marks.doors.push_back(door("screen", {4, 5}, {5, 8}));
    level.marks.links = {link("jump", {3, 2}, {16, 7})};
    const Map map = baked(level, 0.3, 0).map;
    const ProfileData& data = map.profile().data();
    std::set<std::pair<NodeKind, NodeKind>> tried;
    for_each_edge(data.network, [&](std::uint32_t port, std::uint32_t edge) {
        const std::uint32_t from = node_of(port);
        const std::uint32_t to = node_of(data.network.edges[edge].to);
        const auto kinds =
            std::minmax({data.network.nodes[from].kind, data.network.nodes[to].kind});
        if (!tried.insert(kinds).second) return;
        EXPECT_THAT(failures_without_edge(data, from, to),
                    testing::IsSupersetOf(
                        {"no edge is missing", "the baker finds no edge that the map lacks"}));
    });
    EXPECT_GE(tried.size(), 5);
}

TEST(Check, FindsACornerThatHasNoNode) {
    const Map map = baked(two_rooms(), 0, 0).map;
    ProfileData data = map.profile().data();
    std::vector vertex_nodes(data.network.vertex_nodes.begin(), data.network.vertex_nodes.end());
    // The node loses its vertex but keeps its edges, so the baker's own graph lacks none of them.
    *std::ranges::find_if(vertex_nodes, [](std::uint32_t node) { return node != none; }) = none;
    data.network.vertex_nodes = vertex_nodes;
    const std::vector<std::string> failures = failed_claims_of(Profile(data));
    EXPECT_THAT(failures, Contains("no edge is missing"));
    EXPECT_THAT(failures, testing::Not(Contains(HasSubstr("the baker finds"))));
}

TEST(Check, FindsGroundThatSeesNoNode) {
    const Map map = baked(room(20, 12, {block({8, 2}, {12, 10})}), 0, 0).map;
    ProfileData data = map.profile().data();
    // One corner of the block is kept, so that some triangles see it and the block hides others.
    std::vector<std::uint32_t> vertex_nodes(data.network.vertex_nodes.size(), none);
    vertex_nodes[data.network.nodes[0].vertex] = 0;
    data.network.vertex_nodes = vertex_nodes;
    EXPECT_THAT(failed_claims_of(Profile(data)), Contains(HasSubstr("every triangle sees")));
}

// The check is only as strict as its judge, so the judge must ask for every edge that there is.
void expect_judge_to_name_every_edge(const Map& map) {
    const ProfileData& data = map.profile().data();
    std::vector<Vertex> nodes;
    for (std::uint32_t node = 0; node < data.network.nodes.size(); ++node)
        nodes.push_back(data.network.vertex_of(data.mesh, node));
    std::vector<std::set<std::uint32_t>> stored(nodes.size());
    for_each_edge(data.network, [&](std::uint32_t port, std::uint32_t edge) {
        if (data.network.shortcut_of(edge) == none)
            stored[node_of(port)].insert(node_of(data.network.edges[edge].to));
    });
    const tools::SightJudge judge(data.mesh, nodes);
    for (std::uint32_t node = 0; node < nodes.size(); ++node)
        ASSERT_THAT(judge.later_neighbours_of(node), testing::ElementsAreArray(stored[node]));
}

TEST(Check, AsksForExactlyTheEdgesOfALevelWithoutMarks) {
    for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
        SCOPED_TRACE(seed);
        // At radius 0 these have pinches, walls with no width and long rows of corners.
        expect_judge_to_name_every_edge(baked(dirty_level(seed), 0).map);
        expect_judge_to_name_every_edge(baked(noise_level(seed, 16, 0.3), 0).map);
        expect_judge_to_name_every_edge(baked(dirty_level(seed), 0.3).map);
    }
    expect_judge_to_name_every_edge(baked(junkyard(1)).map);
    expect_judge_to_name_every_edge(baked(spiral(3)).map);
}

TEST(Check, PassesRandomLevelsWithMarks) {
    for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
        const MixedLevel level(
            seed,
            {.is_3d = seed % 2 == 1, .has_terrain = seed % 3 == 1, .has_props = seed % 6 == 2});
        EXPECT_THAT(failed_claims_of(level.map->profile()), testing::IsEmpty()) << seed;
    }
}

TEST(Check, PassesMarksThatLieOnWallsAndCorners) {
    const auto profiles =
        bake::profiles_from_toml("radius = 0\n[profiles.a]\n[profiles.b]\nnodes = 'manual'");
    for (std::uint64_t seed = 0; seed < seed_count(6); ++seed) {
        // Every corner is at whole numbers, so the marks' nodes coincide and line up with them.
        maps::Level level = noise_level(seed, 10, 0.2);
        const Map plain = baked(level, 0).map;
        Random random(seed);
        const auto place = [&] {
            const Vec3 point = plain.profile().random_point(random.next());
            return maps::Position{std::round(2 * point.x) / 2, std::round(2 * point.y) / 2};
        };
        for (const char* const name : {"a", "b", "c", "d"}) {
            const maps::Position hinge = place();
            level.marks.doors.push_back(
                door(std::string("door_") + name, hinge, {hinge.x + 1, hinge.y}));
            level.marks.links.push_back(link(std::string("link_") + name, place(), place()));
            level.marks.nodes.push_back(node(name, place()));
        }
        const Map map = bake::bake(level, {}, profiles).map;
        for (const Profile& profile : map.profiles())
            EXPECT_THAT(failed_claims_of(profile), testing::IsEmpty()) << seed << profile.name();
    }
}

TEST(Check, FindsAFloorThatLiesOverAnother) {
    const Map map = baked(spiral(2)).map;
    EXPECT_THAT(failed_claims_of(map.profile()), testing::IsEmpty());
    // The turns are 3 apart, which is no longer room for two floors if the agent is 8 tall.
    ProfileData data = map.profile().data();
    data.mesh.detail_mesh.headroom *= 4;
    EXPECT_THAT(failed_claims_of(Profile(data)), Contains("the triangles tile the ground"));
}

// Builds a flat mesh of two separate triangles, as the loader would, and returns its fault.
std::optional<tools::TilingFault> fault_beside_a_triangle(Point a, Point b, Point c) {
    const std::array<Point, 6> points{{{0, 0}, {60, 0}, {0, 60}, a, b, c}};
    const std::array<Face, 2> faces{{{0, 1, 2}, {3, 4, 5}}};
    Arena arena;
    Arena scratch;
    return tools::find_tiling_fault(build_mesh(points, faces, arena, scratch).value());
}

TEST(Check, FindsTrianglesThatOverlapButNotThoseThatTouch) {
    EXPECT_FALSE(fault_beside_a_triangle({60, 0}, {60, 60}, {0, 60}));
    EXPECT_FALSE(fault_beside_a_triangle({30, 30}, {60, 40}, {40, 60}));
    EXPECT_TRUE(fault_beside_a_triangle({29, 30}, {60, 40}, {40, 60}));
    EXPECT_TRUE(fault_beside_a_triangle({0, 0}, {60, 0}, {0, 60}));
    // Neither of these two holds a corner of the other.
    EXPECT_TRUE(fault_beside_a_triangle({40, -20}, {40, 40}, {-20, 40}));
    const auto inside = fault_beside_a_triangle({10, 10}, {16, 10}, {10, 16});
    ASSERT_TRUE(inside);
    EXPECT_EQ(inside->at.point, (Point{12, 12}));
}

// The loader refuses a file with these faults, so they could come only from the loader itself.
TEST(Check, FindsTrianglesThatAreInvertedOrUnjoined) {
    const Map map = baked(room(10, 10), 0).map;
    Mesh mesh = map.profile().data().mesh;
    std::vector triangles(mesh.triangles.begin(), mesh.triangles.end());
    mesh.triangles = triangles;
    triangles[0].twin = {none, none, none};
    EXPECT_EQ(tools::find_tiling_fault(mesh).value().kind, tools::TilingFault::Kind::unjoined);
    std::swap(triangles[0].corner[0], triangles[0].corner[1]);
    EXPECT_EQ(tools::find_tiling_fault(mesh).value().kind, tools::TilingFault::Kind::inverted);
}

} // namespace
} // namespace taut::test
