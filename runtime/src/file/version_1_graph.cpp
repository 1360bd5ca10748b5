#include "file/version_1_graph.hpp"

#include "file/marks_format.hpp"

namespace taut::format {
namespace {

struct Version1Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    EdgeLabel label;
};

// Its nodes are those of the profile's network, followed by the extra nodes.
struct Version1Graph {
    bool is_present = false;
    bool is_manual = false;
    std::span<const ExtraNode> extra_nodes;
    std::span<const Version1Edge> edges; // Each is listed once.
    double landmark_step = 1;
    std::span<const LandmarkSteps> landmarks;
};

void read_edge(Reader& reader, Version1Edge& edge, Version1Edge& last) {
    code_in_series(reader, edge.from, last.from);
    code_in_series(reader, edge.to, last.to);
    // Bit 0 is set if the edge meets a door, and bits 1 to 8 are its terrain. If any bit above is
    // set, it has a second terrain, and that terrain's share of the edge follows.
    std::uint32_t packed = 0;
    reader.number(packed);
    const bool is_mixed = packed / 512 % 256 != 0;
    edge.label = {packed % 2 == 1 ? several_gates : none,
                  is_mixed ? mixed_terrain : static_cast<std::uint8_t>(packed / 2)};
    if (is_mixed) reader.number(packed);
}

Version1Graph read_graph(Reader& reader, StoredMarkOverlay& overlay) {
    Version1Graph graph;
    code_flag(reader, graph.is_present);
    code_flag(reader, graph.is_manual);
    Location last;
    code_extra_nodes(reader, graph.extra_nodes, last);
    Version1Edge last_edge;
    reader.list(graph.edges, [&](Version1Edge& edge) { read_edge(reader, edge, last_edge); });
    code_landmarks(reader, graph.landmark_step, graph.landmarks);
    code_blind_spots(reader, overlay.blind_spots, last);
    return graph;
}

// The graph's nodes, with no edges. A manual network leaves out the mesh's corners.
StoredNetwork nodes_of(const Version1Graph& graph, const StoredProfile& profile, Arena& arena) {
    const auto corners = profile.network.node_vertices.first(
        graph.is_manual ? 0 : profile.network.node_vertices.size());
    const std::size_t count = corners.size() + graph.extra_nodes.size();
    const auto vertex_of_node = [&](std::size_t i) {
        return i < corners.size()
                   ? corners[i]
                   : static_cast<std::uint32_t>(profile.points.size() + i - corners.size());
    };
    return {.node_vertices = arena.make<std::uint32_t>(count, vertex_of_node),
            .landmark_step = graph.landmark_step,
            .landmarks = graph.landmarks.last(std::min(count, graph.landmarks.size())),
            .edge_counts = arena.allocate<std::uint32_t>(2 * count),
            .edges = {},
            .extra_nodes = graph.extra_nodes,
            .is_manual = graph.is_manual};
}

// Returns nothing if the graph is invalid or memory runs out.
std::optional<StoredNetwork> network_of(const Version1Graph& graph, const StoredProfile& profile,
                                        Arena& arena) {
    StoredNetwork stored = nodes_of(graph, profile, arena);
    const auto mesh = build_mesh(profile.points, profile.faces, arena, arena);
    const auto network = mesh ? build_network(*mesh, stored, arena, arena) : std::nullopt;
    const std::uint32_t first = graph.is_manual ? count_of(profile.network.node_vertices) : 0;
    if (!network || !std::ranges::all_of(graph.edges, [&](const Version1Edge& edge) {
            return std::max(edge.from - first, edge.to - first) < network->nodes.size();
        }))
        return std::nullopt;

    const auto for_each_edge_end = [&](auto add) {
        for (const auto& [from, to, label] : graph.edges) {
            const bool has_border_node = network->nodes[from - first].kind == NodeKind::border ||
                                         network->nodes[to - first].kind == NodeKind::border;
            const EdgeLabel full{label.gate, label.terrain,
                                 has_border_node ? EdgeUse::weighted : EdgeUse::always};
            const auto [port, edge] = edge_between(*mesh, *network, from - first, to - first);
            add(port, LabelledEdge{edge, full});
            add(edge.to, LabelledEdge{reversed(edge, port), full});
        }
    };
    const auto lists = pack_lists<LabelledEdge>(network->port_count(), for_each_edge_end, arena);
    if (arena.failed()) return std::nullopt;
    stored.edge_counts = arena.make<std::uint32_t>(network->port_count(), [&](std::size_t port) {
        const auto list = lists[static_cast<std::uint32_t>(port)];
        sort_by_departure(list);
        return count_of(list);
    });
    stored.edges = arena.make<StoredEdge>(
        lists.items.size(), [&](std::size_t i) { return StoredEdge{lists.items[i].edge.to}; });
    stored.labels = arena.make<EdgeLabel>(lists.items.size(),
                                          [&](std::size_t i) { return lists.items[i].label; });
    return stored;
}

} // namespace

void read_version_1_graph(Reader& reader, StoredProfile& profile, Arena& arena) {
    const Version1Graph graph = read_graph(reader, profile.overlay);
    if (reader.has_failed() || !graph.is_present) return;
    if (const auto network = network_of(graph, profile, arena))
        profile.network = *network;
    else
        reader.fail();
}

} // namespace taut::format
