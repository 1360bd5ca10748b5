#include "tools/check/network_check.hpp"

#include "bake/common/position.hpp"
#include "bake/graph/shortest_path_tree.hpp"
#include "runtime/internal/search.hpp"

#include <fmt/core.h>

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
    for (std::uint32_t index = 0; index < mesh.triangles.size(); ++index) {
        const Triangle& triangle = mesh.triangles[index];
        if (!has_nodes[triangle.island] || std::ranges::any_of(triangle.vertex, is_node)) continue;
        const Location sample = random_location(mesh, {index, index + 1}, index);
        if (visibility.visible_from(sample).empty()) return format_position(data, sample);
    }
    return std::nullopt;
}

// Every edge of the freshly built visibility graph `graph` must be stored in the map. Those of
// border nodes are left out, since the baker is free to choose among them.
Counterexample find_missing_edge(const ProfileData& data, const bake::VisibilityGraph& graph) {
    const Network& network = data.network;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> stored; // The lower node comes first.
    for_each_edge(network, [&](std::uint32_t port, std::uint32_t edge) {
        if (network.shortcut_of(edge) == none)
            stored.emplace_back(node_of(port), node_of(network.edges[edge].to));
    });
    std::ranges::sort(stored);
    for (std::uint32_t port = 0; port < 2 * graph.node_count(); ++port) {
        for (auto edge = graph.first_edges[port]; edge < graph.first_edges[port + 1]; ++edge) {
            const std::uint32_t to = graph.edges[edge].to;
            if (port > to || !graph.lists().label_of(edge).serves(EdgeUse::uniform) ||
                std::ranges::binary_search(stored, std::pair(node_of(port), node_of(to))))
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
    return {{"every edge is clear, and tangent at both its corners", find_blocked_edge(data)},
            {"no edge is missing", find_missing_edge(data, graph)},
            {"every triangle sees the network", find_blind_spot(data)},
            {"the network's islands are the mesh's", find_edge_between_islands(data)},
            {"landmark distances agree with every edge", find_wrong_landmark(data)},
            {"sampled paths are as short as a plain search finds",
             find_wrong_path_length(data, graph)}};
}

} // namespace taut::tools
