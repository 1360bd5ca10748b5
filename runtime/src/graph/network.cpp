#include "graph/network.hpp"

#include <algorithm>

namespace taut {
namespace {

// Checks that the stored arrays' sizes agree with the mesh and with each other, and that the
// landmark distances are in range.
bool counts_agree(const Mesh& mesh, const StoredNetwork& stored) {
    const std::size_t nodes = stored.node_vertices.size();
    std::uint64_t edges = 0;
    for (const std::uint32_t count : stored.edge_counts) edges += count;
    const auto corners = static_cast<std::size_t>(
        stored.is_manual ? 0 : std::ranges::count_if(mesh.vertices, is_corner));
    return corners + stored.extra_nodes.size() == nodes &&
           (stored.labels.empty() || stored.labels.size() == edges) &&
           stored.landmarks.size() == nodes && stored.edge_counts.size() == 2 * nodes &&
           stored.edges.size() == edges && stored.first_core_node <= nodes &&
           landmarks_are_valid(stored.landmarks, stored.landmark_step);
}

bool is_valid(const Mesh& mesh, const ExtraNode& extra_node) {
    const auto is_valid_side = [&](Point side) {
        const Vec2 end = to_vec(extra_node.at.point) + to_vec(side);
        return std::max(std::abs(end.x), std::abs(end.y)) < 2.0 * coordinate_limit &&
               (extra_node.kind != NodeKind::door_corner || side != Point{});
    };
    return extra_node.kind <= NodeKind::border && extra_node.at.triangle < mesh.triangles.size() &&
           is_in_range(extra_node.at.point) &&
           contains(mesh.triangles[extra_node.at.triangle], extra_node.at.point) &&
           is_valid_side(extra_node.ahead) && is_valid_side(extra_node.behind);
}

// Returns false unless every node is a different corner of the mesh or extra node, and the free
// nodes are all in the core.
bool fill_nodes(const Mesh& mesh, const StoredNetwork& stored, std::span<Node> nodes,
                std::span<std::uint32_t> vertex_nodes) {
    for (std::uint32_t node = 0; node < nodes.size(); ++node) {
        const std::uint32_t vertex = stored.node_vertices[node];
        if (vertex >= vertex_nodes.size() || std::exchange(vertex_nodes[vertex], node) != none)
            return false;
        if (vertex < mesh.vertices.size()) {
            if (stored.is_manual || !is_corner(mesh.vertices[vertex])) return false;
            nodes[node] = {stored.landmarks[node], mesh.vertices[vertex].at, vertex};
            continue;
        }
        const ExtraNode& extra = stored.extra_nodes[vertex - mesh.vertices.size()];
        if (!is_valid(mesh, extra) || (is_free(extra.kind) && node < stored.first_core_node))
            return false;
        nodes[node] = {stored.landmarks[node], extra.at.point, vertex, extra.kind};
    }
    return true;
}

PackedLists<std::uint32_t> extra_nodes_by_triangle(const Mesh& mesh, const Network& network,
                                                   Arena& arena) {
    const auto is_on_border = [](const ExtraNode& extra) { return extra.kind == NodeKind::border; };
    if (std::ranges::all_of(network.extra_nodes, is_on_border)) return {};
    const auto for_each_extra_node = [&](auto add) {
        for (std::size_t i = 0; i < network.extra_nodes.size(); ++i) {
            if (is_on_border(network.extra_nodes[i])) continue;
            for_each_triangle_at(mesh, network.extra_nodes[i].at, [&](std::uint32_t triangle) {
                add(triangle, network.node_of_extra(i));
            });
        }
    };
    return pack_lists<std::uint32_t>(mesh.triangles.size(), for_each_extra_node, arena);
}

// Fills in the edges in their stored order. A shortcut's halves are listed at a lower node, so they
// are complete by the time that the shortcut needs them. Each `add_` function returns false if the
// stored data is invalid.
struct EdgeBuilder {
    const Mesh& mesh;
    const Network& network;
    std::span<Edge> edges;
    std::span<ShortcutBits> shortcut_bits;
    std::span<Shortcut> shortcuts;
    std::span<std::uint32_t> skipped; // How many nodes each shortcut skips, once unpacked.
    std::uint32_t shortcut_count = 0;

    bool add_plain(std::uint32_t index, std::uint32_t port, std::uint32_t to) {
        if (node_of(to) >= network.nodes.size() || node_of(to) == node_of(port)) return false;
        edges[index] = plain_edge(network.vertex_of(mesh, node_of(port)),
                                  network.vertex_of(mesh, node_of(to)), to);
        return true;
    }

    // Turns an index into a port's list into an index into `edges`, or `none` if it is too large.
    [[nodiscard]] std::uint32_t edge_at(std::uint32_t port, std::uint32_t index_in_list) const {
        const std::uint32_t first = network.first_edges[port];
        return index_in_list < network.first_edges[port + 1] - first ? first + index_in_list : none;
    }

    [[nodiscard]] std::uint32_t skipped_by(std::uint32_t shortcut) const {
        return shortcut == none ? 0 : skipped[shortcut];
    }

    bool add_shortcut(std::uint32_t index, std::uint32_t port, const StoredEdge& stored) {
        if (node_of(stored.port) >= node_of(port)) return false;
        const std::uint32_t first = edge_at(stored.port, stored.first);
        const std::uint32_t second = edge_at(opposite(stored.port), stored.second);
        if (first == none || second == none || edges[first].to != port) return false;
        const Shortcut shortcut{node_of(stored.port), network.shortcut_of(first),
                                network.shortcut_of(second)};
        edges[index] = join_edges(edges[first], edges[second]);
        shortcut_bits[index / 32].bits |= 1U << (index % 32);
        shortcuts[shortcut_count] = shortcut;
        skipped[shortcut_count] = 1 + skipped_by(shortcut.first) + skipped_by(shortcut.second);
        // A damaged file could nest shortcuts so that unpacking one took exponential time.
        return skipped[shortcut_count++] <= network.nodes.size();
    }

    bool add_all(std::span<const StoredEdge> stored) {
        for (std::uint32_t port = 0; port < 2 * network.nodes.size(); ++port) {
            const std::uint32_t first = network.first_edges[port];
            for (std::uint32_t index = first; index < network.first_edges[port + 1]; ++index) {
                if (index % 32 == 0) shortcut_bits[index / 32].before = shortcut_count;
                const bool added = stored[index].is_shortcut()
                                       ? add_shortcut(index, port, stored[index])
                                       : add_plain(index, port, stored[index].port);
                if (!added) return false;
                // Searches rely on each list being sorted.
                if (index > first &&
                    edges[index].departure_angle < edges[index - 1].departure_angle)
                    return false;
            }
        }
        return true;
    }
};

} // namespace

std::optional<Network> build_network(const Mesh& mesh, const StoredNetwork& stored, Arena& arena,
                                     Arena& scratch) {
    if (!counts_agree(mesh, stored)) return std::nullopt;
    const auto shortcut_count =
        static_cast<std::size_t>(std::ranges::count_if(stored.edges, &StoredEdge::is_shortcut));
    const auto nodes = arena.allocate<Node>(stored.node_vertices.size());
    const auto vertex_nodes =
        arena.allocate(mesh.vertices.size() + stored.extra_nodes.size(), none);
    const auto first_edges = arena.allocate<std::uint32_t>(stored.edge_counts.size() + 1);
    const auto edges = arena.allocate<Edge>(stored.edges.size());
    const auto shortcut_bits = arena.allocate<ShortcutBits>((stored.edges.size() + 31) / 32);
    const auto shortcuts = arena.allocate<Shortcut>(shortcut_count);
    const auto skipped = scratch.allocate<std::uint32_t>(shortcut_count);
    if (arena.failed() || scratch.failed()) return std::nullopt;

    for (std::size_t port = 0; port < stored.edge_counts.size(); ++port) {
        first_edges[port + 1] = first_edges[port] + stored.edge_counts[port];
    }
    Network network{{first_edges, edges, arena.copy(stored.labels)},
                    nodes,
                    vertex_nodes,
                    shortcut_bits,
                    shortcuts,
                    arena.copy(stored.extra_nodes),
                    {},
                    stored.first_core_node,
                    stored.landmark_step,
                    stored.is_open_ground,
                    stored.is_manual};
    EdgeBuilder builder{mesh, network, edges, shortcut_bits, shortcuts, skipped};
    if (arena.failed() || !fill_nodes(mesh, stored, nodes, vertex_nodes) ||
        !builder.add_all(stored.edges))
        return std::nullopt;
    network.extra_nodes_in = extra_nodes_by_triangle(mesh, network, arena);
    return arena.failed() ? std::nullopt : std::optional(network);
}

std::pair<std::uint32_t, Edge> edge_between(const Mesh& mesh, const Network& network,
                                            std::uint32_t from, std::uint32_t to) {
    const Vertex here = network.vertex_of(mesh, from);
    const Vertex there = network.vertex_of(mesh, to);
    return {port_of(from, wedge_of(here, there.at - here.at)),
            plain_edge(here, there, port_of(to, wedge_of(there, here.at - there.at)))};
}

void sort_by_departure(std::span<LabelledEdge> edges) {
    std::ranges::sort(edges, {}, [](const LabelledEdge& each) {
        return std::uint64_t{each.edge.departure_angle} << 48 | std::uint64_t{each.edge.to} << 16 |
               std::uint64_t{each.label.terrain} << 8 | static_cast<std::uint64_t>(each.label.use);
    });
}

} // namespace taut
