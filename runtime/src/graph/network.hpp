#pragma once

// The network is the graph that path queries search: a visibility graph with a contraction
// hierarchy over it. Its nodes are the mesh's corners. A "plain" edge joins two corners that see
// each other along a line that is tangent at both. Detour searches polygons and then straightens
// the result; here every path through the graph is already a polyline, so the search finds the true
// shortest one.
//
// The baker contracts the nodes one by one, adding "shortcut" edges that keep the distances between
// those that remain. Nodes are numbered in that order. An edge is listed only at its lower-numbered
// end, so the searches from the start and the goal both only climb. The last nodes are the "core",
// which was too dense to contract, and edges within it are listed at both ends. Unlike in a road
// network's hierarchy, edges join ports (graph/ports.hpp) and carry their directions, so that a
// search follows only taut paths.
//
// Marks add nodes and label the edges (graph/extra_nodes.hpp). Whatever a query can change stays in
// the core: the free nodes, and both ends of each edge that a door can cut. A link is not an edge,
// and the search follows it from the node at its end.
//
// The `Stored` structs are what the file holds, and `build_network` turns them into a `Network`.

#include "base/packed_lists.hpp"
#include "graph/extra_nodes.hpp"
#include "graph/landmarks.hpp"
#include "graph/ports.hpp"
#include "mesh/mesh.hpp"

#include <bit>
#include <optional>
#include <span>

namespace taut {

// On open ground, a search first looks only for a path that is at most this many times as long as
// the straight line. A lower ratio makes that attempt cheaper, but more often wasted.
constexpr double nearly_straight_ratio = 1.03;

// An edge as the file holds it. Loading derives its length and its pseudo-angles.
struct StoredEdge {
    // For a plain edge, this is the port at which it arrives. For a shortcut, it is a port of the
    // lower node that the shortcut skips: the one that faces the node at which the shortcut is
    // listed.
    std::uint32_t port = 0;
    // A shortcut's two halves: `first` is an index into the edge list of `port`, and `second` into
    // that of the opposite port. Both are `none` for a plain edge.
    std::uint32_t first = none;
    std::uint32_t second = none;

    [[nodiscard]] constexpr bool is_shortcut() const { return first != none; }
};

struct StoredNetwork {
    // The mesh vertex of each node. The extra nodes are numbered on from the last vertex.
    std::span<const std::uint32_t> node_vertices;
    std::uint32_t first_core_node = 0;
    double landmark_step = 1; // In grid units.
    std::span<const LandmarkSteps> landmarks;
    std::span<const std::uint32_t> edge_counts; // The number of edges listed at each port.
    // The ports' lists, end to end. Each is in ascending order of departure pseudo-angle.
    std::span<const StoredEdge> edges;
    bool is_open_ground = false;
    std::span<const EdgeLabel> labels{}; // One for each edge, or none if all have the default.
    std::span<const ExtraNode> extra_nodes{};
    // A manual network has only named nodes and link ends, and none of the mesh's corners.
    bool is_manual = false;
};

// Holds all that the heuristic reads about a node, in one cache line.
struct alignas(64) Node {
    LandmarkSteps landmarks;
    Point at;
    std::uint32_t vertex = none; // As in `StoredNetwork::node_vertices`.
    NodeKind kind = NodeKind::wall_corner;
};

// A plain edge or a shortcut. The pseudo-angles are those of its first and last straight legs, each
// measured at its own end, pointing away from the corner there.
struct Edge {
    double length = 0;    // In grid units.
    std::uint32_t to = 0; // The port at which the edge arrives.
    PseudoAngle departure_angle = 0;
    PseudoAngle arrival_angle = 0;
};

// What is needed to unpack a shortcut into the corners that it passes. `node` is the node that it
// skips, where both halves are listed. `first` leads back to the shortcut's start and `second` on
// to its end. Each is an index into `Network::shortcuts`, or `none` if that half is a plain edge.
struct Shortcut {
    std::uint32_t node = none;
    std::uint32_t first = none;
    std::uint32_t second = none;
};

// Records which of 32 consecutive edges are shortcuts, and how many shortcuts come before them.
// Counting bits then gives an edge's index among the shortcuts, so `Edge` needs no field for it.
struct ShortcutBits {
    std::uint32_t bits = 0;
    std::uint32_t before = 0;
};

// A list of edges for each port. Each is in ascending order of departure pseudo-angle, so the edges
// that stay taut after any given arrival are a prefix of it. A free node lists all of its edges at
// the port of wedge 0.
struct EdgeLists {
    std::span<const std::uint32_t> first_edges; // Each port's first edge, then the total.
    std::span<const Edge> edges;
    std::span<const EdgeLabel> labels; // One for each edge, or none if all have the default.

    [[nodiscard]] std::uint32_t port_count() const { return count_of(first_edges) - 1; }
    [[nodiscard]] std::span<const Edge> edges_at(std::uint32_t port) const {
        return edges.subspan(first_edges[port], first_edges[port + 1] - first_edges[port]);
    }
    [[nodiscard]] EdgeLabel label_of(std::uint32_t edge) const {
        return labels.empty() ? EdgeLabel{} : labels[edge];
    }
};

struct Network : EdgeLists {
    // Their landmark distances are measured at `MarkOverlay::landmark_rates`, with every gate open
    // and every link two-way.
    std::span<const Node> nodes;
    // The node of each mesh vertex, or `none` if it has none, and then that of each extra node.
    std::span<const std::uint32_t> vertex_nodes;
    std::span<const ShortcutBits> shortcut_bits;
    std::span<const Shortcut> shortcuts;
    std::span<const ExtraNode> extra_nodes;
    // For each triangle, the extra nodes in it, but for those on borders. Empty if there are none.
    PackedLists<std::uint32_t> extra_nodes_in;
    std::uint32_t first_core_node = 0;
    double landmark_step = 1; // In grid units.
    // Whether most of the paths that the baker sampled were nearly straight: see
    // `nearly_straight_ratio`.
    bool is_open_ground = false;
    bool is_manual = false;

    // The node must not be a wall's corner.
    [[nodiscard]] const ExtraNode& extra_node(std::uint32_t node) const {
        return extra_nodes[nodes[node].vertex - (vertex_nodes.size() - extra_nodes.size())];
    }
    [[nodiscard]] std::uint32_t node_of_extra(std::size_t index) const {
        return vertex_nodes.last(extra_nodes.size())[index];
    }

    // Returns any node in the form of a mesh vertex. A free node has no sides, so every direction
    // is tangent to it. An extra node's `wall` serves only to name its triangle.
    [[nodiscard]] Vertex vertex_of(const Mesh& mesh, std::uint32_t node) const {
        if (nodes[node].kind == NodeKind::wall_corner) return mesh.vertices[nodes[node].vertex];
        const ExtraNode& extra = extra_node(node);
        const bool has_sides = extra.kind == NodeKind::door_corner;
        return {extra.at.point, has_sides ? extra.ahead : Point{},
                has_sides ? extra.behind : Point{}, side_of(extra.at.triangle, 0)};
    }
    // The port by which a path leaves a node, when it has come in by `port`.
    [[nodiscard]] std::uint32_t exit_port(std::uint32_t port) const {
        return is_free(nodes[node_of(port)].kind) ? port : opposite(port);
    }

    // Returns an edge's index in `shortcuts`, or `none` for a plain edge.
    [[nodiscard]] std::uint32_t shortcut_of(std::uint32_t edge) const {
        const auto [bits, before] = shortcut_bits[edge / 32];
        const std::uint32_t edge_bit = 1U << (edge % 32);
        return (bits & edge_bit) == 0
                   ? none
                   : before + static_cast<std::uint32_t>(std::popcount(bits & (edge_bit - 1)));
    }
};

// Calls `visit(port, index)` once for each edge and shortcut, from its lower end.
template <class Visit> void for_each_edge(const Network& network, Visit visit) {
    for (std::uint32_t port = 0; port < 2 * network.nodes.size(); ++port) {
        for (auto edge = network.first_edges[port]; edge < network.first_edges[port + 1]; ++edge) {
            if (network.edges[edge].to < port) continue; // The core lists each edge twice.
            visit(port, edge);
        }
    }
}

// Makes the straight edge between two corners that see each other along a common tangent.
inline Edge plain_edge(const Vertex& from, const Vertex& to, std::uint32_t to_port) {
    return {distance(from.at, to.at), to_port, pseudo_angle_of(from, to.at - from.at),
            pseudo_angle_of(to, from.at - to.at)};
}

// Returns the straight edge between two nodes, and the port from which it leaves the first.
std::pair<std::uint32_t, Edge> edge_between(const Mesh& mesh, const Network& network,
                                            std::uint32_t from, std::uint32_t to);

// Returns an edge that leaves `port`, as it is listed at its other end.
constexpr Edge reversed(const Edge& edge, std::uint32_t port) {
    return {edge.length, port, edge.arrival_angle, edge.departure_angle};
}

struct LabelledEdge {
    Edge edge;
    EdgeLabel label;
};

// Puts one port's edges in the order that `EdgeLists` needs.
void sort_by_departure(std::span<LabelledEdge> edges);

// Makes the shortcut from the far end of `first` to the far end of `second`. The two edges leave
// the same node, through opposite ports.
constexpr Edge join_edges(const Edge& first, const Edge& second) {
    return {first.length + second.length, second.to, first.arrival_angle, second.arrival_angle};
}

// Checks every stored index, and derives lengths, pseudo-angles and the shortcuts' tables. Returns
// nothing if a check fails or memory runs out.
std::optional<Network> build_network(const Mesh& mesh, const StoredNetwork& stored, Arena& arena,
                                     Arena& scratch);

} // namespace taut
