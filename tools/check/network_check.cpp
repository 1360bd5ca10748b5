#include "tools/check/network_check.hpp"

#include "bake/common/position.hpp"
#include "bake/graph/shortest_path_tree.hpp"
#include "runtime/internal/search.hpp"
#include "tools/ground_truth/sight.hpp"
#include "tools/ground_truth/tiling.hpp"

#include <fmt/core.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace taut::tools {
namespace {

// A description of the first place at which a check fails, or nothing if the check passes.
using Counterexample = std::optional<std::string>;

std::string format_position(const ProfileData& data, Location location) {
    return fmt::format("({:.10g})",
                       fmt::join(numbers_of(Profile(data), data.position_of(location)), ", "));
}

std::string format_position(const ProfileData& data, const Vertex& vertex) {
    return format_position(data, location_of(vertex));
}

// Returns the corner that a port belongs to. Each corner has two ports, which are its two
// wedges of tangent directions.
Vertex corner_at(const ProfileData& data, std::uint32_t port) {
    return data.network.vertex_of(data.mesh, node_of(port));
}

Counterexample find_bad_triangle(const ProfileData& data) {
    const std::optional<TilingFault> fault = find_tiling_fault(data.mesh);
    if (!fault) return std::nullopt;
    // These are in the order of `TilingFault::Kind`.
    constexpr std::array descriptions{"the inverted triangle", "the unjoined side", "the overlap"};
    return fmt::format("{} at {}", descriptions[static_cast<std::size_t>(fault->kind)],
                       format_position(data, fault->at));
}

// Calls `is_good(from_port, to_port, label)` for every edge that is not a shortcut, once from each
// end that lists the edge, and describes the first edge that fails.
template <class Test> Counterexample find_bad_edge(const ProfileData& data, Test is_good) {
    const Network& network = data.network;
    for (std::uint32_t port = 0; port < 2 * network.nodes.size(); ++port) {
        for (auto edge = network.first_edges[port]; edge < network.first_edges[port + 1]; ++edge) {
            const std::uint32_t to = network.edges[edge].to;
            if (network.shortcut_of(edge) != none || is_good(port, to, network.label_of(edge)))
                continue;
            return fmt::format("the edge from {} to {}",
                               format_position(data, corner_at(data, port)),
                               format_position(data, corner_at(data, to)));
        }
    }
    return std::nullopt;
}

// Every edge must have a clear line of sight, be tangent to both its corners, and be attached to
// the port whose wedge holds its direction.
Counterexample find_blocked_edge(const ProfileData& data) {
    const auto leaves_by_port = [&](std::uint32_t port, std::uint32_t other) {
        const Point direction = corner_at(data, other).at - corner_at(data, port).at;
        return is_tangent(corner_at(data, port), direction) &&
               wedge_of(corner_at(data, port), direction) == port % 2;
    };
    return find_bad_edge(data, [&](std::uint32_t from, std::uint32_t to, EdgeLabel) {
        return leaves_by_port(from, to) && leaves_by_port(to, from) &&
               has_line_of_sight(data.mesh, location_of(corner_at(data, from)),
                                 location_of(corner_at(data, to)));
    });
}

Counterexample find_edge_between_islands(const ProfileData& data) {
    return find_bad_edge(data, [&](std::uint32_t from, std::uint32_t to, EdgeLabel) {
        return data.mesh.island_of(corner_at(data, from)) ==
               data.mesh.island_of(corner_at(data, to));
    });
}

// The landmark (ALT) heuristic relies on the triangle inequality: the distances from an edge's two
// ends to any landmark may differ by no more than the edge's length.
Counterexample find_wrong_landmark(const ProfileData& data) {
    // Distances are stored in whole landmark steps, so rounding can add one step to a difference.
    // The rest allows for floating-point error.
    constexpr double rounding_steps = 1.001;
    const Network& network = data.network;
    return find_bad_edge(data, [&](std::uint32_t from, std::uint32_t to, EdgeLabel label) {
        // Costs over terrain are only as exact as the borders' sample points.
        if (!data.overlay.has_plain_landmarks || !label.serves(EdgeUse::uniform)) return true;
        const Node& a = network.nodes[node_of(from)];
        const Node& b = network.nodes[node_of(to)];
        const double max_difference = distance(a.at, b.at) / network.landmark_step + rounding_steps;
        return std::ranges::equal(a.landmarks, b.landmarks,
                                  [&](int x, int y) { return std::abs(x - y) <= max_difference; });
    });
}

// A query can enter the network only from a point that sees a node. This tests one point in each
// triangle that has no node of its own. An island with no nodes is skipped: it has no corners, so
// it is convex and needs no network.
Counterexample find_blind_spot(const ProfileData& data) {
    const Mesh& mesh = data.mesh;
    std::vector<bool> has_nodes(mesh.island_count());
    for (const Node& node : data.network.nodes) {
        if (node.kind == NodeKind::wall_corner)
            has_nodes[mesh.island_of(mesh.vertices[node.vertex])] = true;
    }
    const auto is_node = [&](std::uint32_t vertex) {
        return data.network.vertex_nodes[vertex] != none;
    };
    bake::VisibilityScratch visibility(data);
    // Consecutive triangles often see the same corner. One ray to it is far cheaper than a look at
    // everything, which in a large convex room would take quadratic time.
    std::optional<Location> last_corner;
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const Triangle& triangle = mesh.triangles[index];
        if (!has_nodes[triangle.island] || std::ranges::any_of(triangle.vertex, is_node)) continue;
        const Location sample = random_location(mesh, {index, index + 1}, index);
        if (last_corner && has_line_of_sight(mesh, sample, *last_corner)) continue;
        const auto visible = visibility.visible_from(sample);
        if (visible.empty()) return format_position(data, sample);
        const Node& node = data.network.nodes[visible.front()];
        if (node.kind == NodeKind::wall_corner)
            last_corner = location_of(mesh.vertices[node.vertex]);
    }
    return std::nullopt;
}

// Pairs of nodes in ascending order, each with its lower node first.
using NodePairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

// The nodes that are joined by a plain edge which a query with no terrain costs may take.
NodePairs joined_nodes(const Network& network) {
    NodePairs joined;
    for_each_edge(network, [&](std::uint32_t port, std::uint32_t edge) {
        if (network.shortcut_of(edge) == none && network.label_of(edge).serves(EdgeUse::uniform))
            joined.emplace_back(node_of(port), node_of(network.edges[edge].to));
    });
    std::ranges::sort(joined);
    return joined;
}

// A corner that has no node lacks all of its edges. Only a manual network may leave corners out.
Counterexample find_missing_corner(const ProfileData& data) {
    if (data.network.is_manual) return std::nullopt;
    for (std::uint32_t vertex = 0; vertex < data.mesh.vertices.size(); ++vertex) {
        if (data.network.vertex_nodes[vertex] == none && can_touch_path(data.mesh.vertices[vertex]))
            return "the corner at " + format_position(data, data.mesh.vertices[vertex]);
    }
    return std::nullopt;
}

// Every two nodes that see each other along a common tangent, as CGAL judges it, must be joined.
// Doors and terrain only label an edge, and props are not in the mesh, so none of them excuses a
// missing one. Border nodes are left out, since the baker is free to choose among their edges.
Counterexample find_missing_edge(const ProfileData& data, const NodePairs& joined) {
    if (Counterexample corner = find_missing_corner(data)) return corner;
    std::vector<std::uint32_t> nodes;
    std::vector<Vertex> vertices;
    for (std::uint32_t node = 0; node < data.network.nodes.size(); ++node) {
        if (data.network.nodes[node].kind == NodeKind::border) continue;
        nodes.push_back(node);
        vertices.push_back(data.network.vertex_of(data.mesh, node));
    }
    const SightJudge judge(data.mesh, vertices);
    // Each node has its own result, so that the one reported does not depend on the threads.
    std::vector<std::uint32_t> unjoined(nodes.size(), none);
    tbb::parallel_for(0U, count_of(nodes), [&](std::uint32_t from) {
        for (const std::uint32_t to : judge.later_neighbours_of(from)) {
            if (!std::ranges::binary_search(joined, std::pair(nodes[from], nodes[to])))
                unjoined[from] = to;
        }
    });
    for (std::uint32_t from = 0; from < nodes.size(); ++from) {
        if (unjoined[from] == none) continue;
        return fmt::format("{} to {}", format_position(data, vertices[from]),
                           format_position(data, vertices[unjoined[from]]));
    }
    return std::nullopt;
}

// Every edge of the freshly built visibility graph `graph` must be stored in the map, again but for
// those of border nodes. This adds the few that CGAL is not asked for: a mark's node has edges that
// graze a corner, and edges to other nodes at the same point.
Counterexample find_unstored_edge(const ProfileData& data, const bake::VisibilityGraph& graph,
                                  const NodePairs& joined) {
    for (std::uint32_t port = 0; port < 2 * graph.node_count(); ++port) {
        for (auto edge = graph.first_edges[port]; edge < graph.first_edges[port + 1]; ++edge) {
            const std::uint32_t to = graph.edges[edge].to;
            if (port > to || !graph.lists().label_of(edge).serves(EdgeUse::uniform) ||
                std::ranges::binary_search(joined, std::pair(node_of(port), node_of(to))))
                continue;
            return fmt::format("{} to {}", format_position(data, corner_at(data, port)),
                               format_position(data, corner_at(data, to)));
        }
    }
    return std::nullopt;
}

// Returns the length of the shortest path, in grid units, without using shortcuts or landmarks.
// `tree` must be the shortest-path tree that was grown from `from`.
double reference_distance(const ProfileData& data, const bake::ShortestPathTree& tree,
                          Location from, Location to, bake::VisibilityScratch& visibility) {
    if (has_line_of_sight(data.mesh, from, to)) return distance(from.point, to.point);
    double best = infinite_cost;
    for (const std::uint32_t node : visibility.visible_from(to))
        best =
            std::min(best, tree.distance[node] + distance(data.network.nodes[node].at, to.point));
    return best;
}

// Compares the runtime's search of the hierarchy with a plain search, on random pairs of points
// that share an island. Both go round the mesh's walls alone.
Counterexample find_wrong_path_length(const ProfileData& data, const bake::VisibilityGraph& graph) {
    // Each start costs a whole shortest-path tree, which its goals then share.
    constexpr int start_count = 16;
    constexpr int goals_per_start = 256;
    // Two lengths count as equal if they differ by no more than this fraction.
    constexpr double length_tolerance = 1e-6;
    const Mesh& mesh = data.mesh;
    Arena arena;
    const Profile profile(data);
    const ProfileStates states({&profile, 1}, {.max_agents = 0, .max_obstacles = 0}, arena);
    if (arena.failed()) throw std::bad_alloc();
    Search search(data, states.first().plain_edges, {}, arena);
    if (arena.failed()) throw std::bad_alloc();
    std::vector<TerrainCost> costs(data.marks->terrains.size());
    for (std::uint32_t i = 0; i < costs.size(); ++i) costs[i] = {TerrainId{i}, 1};
    states.first().custom_filter->set_costs(data.overlay, costs);
    Ticks ticks = 0;
    QueryContext context = states.first().context_for(*states.first().custom_filter);
    context.meter = &ticks;
    bake::VisibilityScratch visibility(data);
    Random random(1);
    for (int start = 0; start < start_count; ++start) {
        const Location from = random_location(mesh, all_triangles(mesh), random.next());
        const bake::ShortestPathTree tree =
            build_shortest_path_tree({data, graph}, {&from, 1}, visibility);
        for (int goal = 0; goal < goals_per_start; ++goal) {
            const Location to = random_location(
                mesh, island_triangles(mesh, mesh.triangles[from.triangle].island), random.next());
            search.begin(context, {.from = from, .to = to, .ignores_gates = true});
            const bool is_found = search.advance(context, unlimited_ticks) == SearchOutcome::found;
            const double shortest = reference_distance(data, tree, from, to, visibility);
            // A manual network need not join every two points.
            if (is_found ? std::abs(search.cost() - shortest) <= length_tolerance * search.cost()
                         : data.network.is_manual && shortest == infinite_cost)
                continue;
            return fmt::format("{} to {}", format_position(data, from), format_position(data, to));
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<CheckResult> check_network(const Profile& profile) {
    const ProfileData& data = profile.data();
    const bake::VisibilityGraph graph = bake::build_visibility_graph(data, {}, [](double) {});
    const NodePairs joined = joined_nodes(data.network);
    return {{"the triangles tile the ground", find_bad_triangle(data)},
            {"every edge is clear, and tangent at both its corners", find_blocked_edge(data)},
            {"no edge is missing", find_missing_edge(data, joined)},
            {"the baker finds no edge that the map lacks", find_unstored_edge(data, graph, joined)},
            {"every triangle sees the network", find_blind_spot(data)},
            {"the network's islands are the mesh's", find_edge_between_islands(data)},
            {"landmark distances agree with every edge", find_wrong_landmark(data)},
            {"sampled paths are as short as a plain search finds",
             find_wrong_path_length(data, graph)}};
}

} // namespace taut::tools
