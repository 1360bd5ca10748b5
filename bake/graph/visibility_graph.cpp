#include "bake/graph/visibility_graph.hpp"

#include "bake/common/parallel.hpp"
#include "bake/graph/border_edges.hpp"
#include "bake/graph/parallel_visibility.hpp"
#include "maps/level/input_error.hpp"

#include <algorithm>
#include <numeric>

namespace taut::bake {
namespace {

// In a wide open field of small obstacles that cannot be props, the number of edges grows with the
// square of their number. The limit stops such a bake with advice, before it exhausts memory.
constexpr std::size_t max_edges = 30'000'000;

// An edge as one of its ends has found it. The other end may find it too.
struct FoundEdge {
    std::uint32_t to = 0;
    EdgeLabel label;
};

// Finds the edges of one node at a time, on any thread.
struct EdgeFinder {
    const ProfileData& profile;
    bool has_labels;
    std::vector<std::vector<FoundEdge>> found; // Per node.
    std::vector<std::uint8_t> is_thinned;      // Per node.

    void add(std::uint32_t from, std::uint32_t to, const EdgeLabels& labels) {
        for (const EdgeLabel label : labels) {
            if (label.use != EdgeUse::never) found[from].push_back({to, label});
        }
    }

    // Adds the edge between two nodes if a path could take it.
    void consider(std::uint32_t from, const Vertex& here, std::uint32_t to) {
        const Network& network = profile.network;
        const NodeKind from_kind = network.nodes[from].kind;
        const NodeKind to_kind = network.nodes[to].kind;
        const bool joins_walls =
            from_kind == NodeKind::wall_corner && to_kind == NodeKind::wall_corner;
        // Two wall corners are sure to see each other alike, so the lower one finds their edge.
        if (joins_walls ? to <= from : to == from) return;
        const Vertex there = network.vertex_of(profile.mesh, to);
        const Point out = there.at - here.at;
        if (!is_tangent(here, out) || !is_tangent(there, out) ||
            (out == Point{} && !(is_free(from_kind) && is_free(to_kind))))
            return;
        if (!has_labels) return found[from].push_back({to, {}});
        if (joins_walls || has_line_of_sight(profile.mesh, location_of(here), location_of(there)))
            add(from, to, label_edge(profile, from, to));
    }

    void find_edges_of(std::uint32_t node, VisibilityScratch& visibility) {
        const Network& network = profile.network;
        const Vertex here = network.vertex_of(profile.mesh, node);
        const bool is_on_border = network.nodes[node].kind == NodeKind::border;
        if (!is_on_border) {
            for (const std::uint32_t other : visibility.visible_from(location_of(here)))
                consider(node, here, other);
        }
        if (profile.overlay.borders.empty()) return;
        const auto visible = visibility.visible_from(location_of(here), Sight::up_to_borders);
        for (const std::uint32_t other : visible) {
            if ((network.nodes[other].kind == NodeKind::border) != is_on_border)
                consider(node, here, other);
        }
        if (!is_on_border) return;
        const BorderNeighbours neighbours = choose_border_neighbours(profile, node, visible);
        for (const auto& [other, labels] : neighbours.kept) add(node, other, labels);
        is_thinned[node] = neighbours.is_thinned ? 1 : 0;
    }
};

// Leaves each edge in the list of its lower node alone. An edge that both ends have found keeps the
// labels from the lower one, since a raycast the other way may round differently.
void remove_repeats(std::vector<std::vector<FoundEdge>>& found) {
    std::vector<std::size_t> own_counts(found.size());
    for (std::uint32_t node = 0; node < found.size(); ++node) {
        std::ranges::stable_sort(found[node], {}, &FoundEdge::to);
        const auto repeats = std::ranges::unique(
            found[node], {}, [](const FoundEdge& edge) { return std::pair(edge.to, edge.label); });
        found[node].erase(repeats.begin(), repeats.end());
        const auto higher = std::ranges::upper_bound(found[node], node, {}, &FoundEdge::to);
        for (const auto& [lower, label] : std::span(found[node].begin(), higher)) {
            if (!std::ranges::binary_search(std::span(found[lower]).first(own_counts[lower]), node,
                                            {}, &FoundEdge::to))
                found[lower].push_back({node, label});
        }
        found[node].erase(found[node].begin(), higher);
        own_counts[node] = found[node].size();
    }
}

// Lists each edge at both of its ends.
VisibilityGraph pack_edges(const ProfileData& profile, std::vector<std::vector<FoundEdge>> found,
                           bool has_labels) {
    const auto for_each_edge_end = [&](auto add) {
        for (std::uint32_t node = 0; node < found.size(); ++node) {
            for (const auto& [to, label] : found[node]) {
                const auto [port, edge] = edge_between(profile.mesh, profile.network, node, to);
                add(port, LabelledEdge{edge, label});
                add(edge.to, LabelledEdge{reversed(edge, port), label});
            }
        }
    };
    Arena arena;
    const auto lists = pack_lists<LabelledEdge>(2 * found.size(), for_each_edge_end, arena);
    if (arena.failed()) throw std::bad_alloc();
    found = {};
    parallel_for(count_of(lists.starts) - 1,
                 [&](std::uint32_t port) { sort_by_departure(lists[port]); });
    VisibilityGraph graph{{lists.starts.begin(), lists.starts.end()},
                          std::vector<Edge>(lists.items.size()),
                          std::vector<EdgeLabel>(has_labels ? lists.items.size() : 0),
                          {}};
    std::ranges::transform(lists.items, graph.edges.begin(), &LabelledEdge::edge);
    if (has_labels) std::ranges::transform(lists.items, graph.labels.begin(), &LabelledEdge::label);
    return graph;
}

} // namespace

VisibilityGraph build_visibility_graph(const ProfileData& profile,
                                       std::span<const NumberPair> along_borders,
                                       const Progress& progress) {
    const Network& network = profile.network;
    const bool has_labels = !network.extra_nodes.empty() || !profile.overlay.doors.empty() ||
                            profile.overlay.terrains_present.size() > 1;
    EdgeFinder finder{profile, has_labels,
                      std::vector<std::vector<FoundEdge>>(network.nodes.size()),
                      std::vector<std::uint8_t>(network.nodes.size())};
    std::atomic<std::size_t> count = 0;
    parallel_for_each_node(
        profile, progress, [&](std::uint32_t node, VisibilityScratch& visibility) {
            finder.find_edges_of(node, visibility);
            const std::size_t total = count += finder.found[node].size();
            if (total > max_edges)
                throw maps::InputError("so many corners see each other that the network passes the "
                                       "limit of {} edges; merge or remove small obstacles",
                                       max_edges);
        });
    for (const auto& [one, other] : along_borders) {
        const std::uint32_t from = network.node_of_extra(one);
        const std::uint32_t to = network.node_of_extra(other);
        if (std::ranges::count(finder.found[from], to, &FoundEdge::to) == 0)
            finder.consider(from, network.vertex_of(profile.mesh, from), to);
    }
    if (has_labels) remove_repeats(finder.found);
    VisibilityGraph graph = pack_edges(profile, std::move(finder.found), has_labels);
    for (std::uint32_t node = 0; node < network.nodes.size(); ++node) {
        if (finder.is_thinned[node] != 0) graph.thinned_nodes.push_back(node);
    }
    return graph;
}

} // namespace taut::bake
