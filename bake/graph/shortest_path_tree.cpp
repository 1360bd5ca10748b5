#include "bake/graph/shortest_path_tree.hpp"

#include "bake/common/parallel.hpp"
#include "bake/graph/edge_labels.hpp"
#include "runtime/internal/geometry.hpp"

#include <limits>

namespace taut::bake {
namespace {

// On a large level, cache misses on the edge lists would otherwise take half of the search's time.
void prefetch_edges(const VisibilityGraph& graph, std::uint32_t port) {
    if (const auto edges = graph.lists().edges_at(port); !edges.empty()) prefetch(edges[0]);
}

} // namespace

CostedGraph at_landmark_rates(const ProfileData& profile, const VisibilityGraph& graph) {
    CostedGraph costed{profile, graph, true};
    if (profile.overlay.has_plain_landmarks) return costed;
    costed.edge_costs.resize(graph.edges.size());
    parallel_for(2 * graph.node_count(), [&](std::uint32_t port) {
        for (auto i = graph.first_edges[port]; i < graph.first_edges[port + 1]; ++i) {
            const std::uint8_t terrain = graph.labels[i].terrain;
            costed.edge_costs[i] =
                terrain != mixed_terrain
                    ? graph.edges[i].length * profile.overlay.landmark_rates[terrain]
                    : landmark_cost(profile, location_of_node(profile, node_of(port)),
                                    profile.network.nodes[node_of(graph.edges[i].to)].at);
        }
    });
    return costed;
}

std::optional<LinkCrossing> CostedGraph::link_from(std::uint32_t node) const {
    if (!is_at_landmark_rates || profile.network.nodes[node].kind != NodeKind::link_end)
        return std::nullopt;
    const std::uint32_t mark_ref = profile.network.extra_node(node).mark_ref;
    return LinkCrossing{profile.overlay.link_ends[mark_ref / 2][1 - mark_ref % 2],
                        profile.marks->links[mark_ref / 2].cost / profile.grid.step};
}

void for_each_leg_from(const CostedGraph& costed, Location from, VisibilityScratch& visibility,
                       const std::function<void(std::uint32_t, double)>& visit) {
    const ProfileData& profile = costed.profile;
    const auto visit_leg = [&](std::uint32_t node) {
        const Point to = profile.network.nodes[node].at;
        visit(node, costed.is_at_landmark_rates ? landmark_cost(profile, from, to)
                                                : distance(from.point, to));
    };
    std::ranges::for_each(visibility.visible_from(from), visit_leg);
    if (profile.overlay.borders.empty()) return;
    for (const std::uint32_t node : visibility.visible_from(from, Sight::up_to_borders)) {
        if (profile.network.nodes[node].kind == NodeKind::border) visit_leg(node);
    }
}

ShortestPathTree build_shortest_path_tree(const CostedGraph& costed,
                                          std::span<const Location> roots,
                                          VisibilityScratch& visibility,
                                          std::vector<double> upper_bounds) {
    const ProfileData& profile = costed.profile;
    const Network& network = profile.network;
    const VisibilityGraph& graph = costed.graph;
    upper_bounds.resize(graph.node_count(), std::numeric_limits<double>::infinity());
    ShortestPathTree tree{std::move(upper_bounds), std::vector(graph.node_count(), none), {}};
    // How the best path so far arrives at a node. The open list's keys are floats, so two nodes
    // whose distances differ by a few grid steps may be settled in the wrong order. The error is
    // about one part in ten million, which is too small to affect the landmarks or the ranking.
    struct Arrival {
        float key = -1; // The key of the node's live entry in the open list.
        PseudoAngle pseudo_angle = 0;
        bool is_by_port_1 = false;
        bool settled = false;
    };
    std::vector<Arrival> arrivals(graph.node_count());
    // The open list has no decrease-key, so improving a node leaves a stale entry behind. There is
    // room for about two entries a node, and the stale ones are purged when it fills.
    std::vector<std::uint64_t> entries(2 * arrivals.size() + 1);
    OpenList open(entries);
    const auto is_live = [&](OpenList::Entry entry) {
        return arrivals[entry.item].key == entry.key;
    };
    const auto relax = [&](std::uint32_t port, PseudoAngle pseudo_angle, double distance,
                           std::uint32_t parent) {
        const std::uint32_t node = node_of(port);
        if (distance >= tree.distance[node] || arrivals[node].settled) return;
        tree.distance[node] = distance;
        tree.parent[node] = parent;
        prefetch_edges(graph, opposite(port));
        const OpenList::Entry entry{static_cast<float>(distance), node};
        if (open.full()) open.keep_only(is_live);
        if (!is_live(entry)) open.push(entry);
        arrivals[node] = {entry.key, pseudo_angle, port % 2 == 1};
    };

    // A root need not be a node, so start from every corner that it sees along a tangent.
    for (const Location root : roots) {
        for_each_leg_from(costed, root, visibility, [&](std::uint32_t node, double cost) {
            const Vertex corner = network.vertex_of(profile.mesh, node);
            const Point back = root.point - corner.at;
            if (is_tangent(corner, back) && (back != Point{} || corner.ahead == Point{}))
                relax(port_of(node, wedge_of(corner, back)), pseudo_angle_of(corner, back), cost,
                      none);
        });
    }
    while (!open.empty()) {
        const OpenList::Entry entry = open.pop();
        if (!is_live(entry)) continue;
        const std::uint32_t node = entry.item;
        Arrival& arrival = arrivals[node];
        arrival.settled = true;
        tree.reached.push_back(node);
        // Leave by the other port. Its edges are sorted so that the taut ones come first.
        const std::uint32_t port = network.exit_port(port_of(node, arrival.is_by_port_1 ? 1 : 0));
        for (auto i = graph.first_edges[port]; i < graph.first_edges[port + 1]; ++i) {
            const Edge& edge = graph.edges[i];
            if (!is_taut(arrival.pseudo_angle, edge.departure_angle)) break;
            relax(edge.to, edge.arrival_angle, tree.distance[node] + costed.cost_of(i), node);
        }
        if (const auto crossing = costed.link_from(node))
            relax(port_of(crossing->far_end, 0), 0, tree.distance[node] + crossing->cost, node);
    }
    return tree;
}

} // namespace taut::bake
