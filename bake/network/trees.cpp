#include "bake/network/trees.hpp"

#include <limits>
#include <queue>

namespace taut::bake {

Tree grow_tree(const Mesh& mesh, const Graph& graph, std::span<const Location> roots, Eye& eye) {
    Tree tree{std::vector(graph.node_count(), std::numeric_limits<double>::infinity()),
              std::vector(graph.node_count(), none),
              {}};
    std::vector<Splay> arrivals(graph.node_count());
    using Entry = std::pair<double, std::uint32_t>; // A distance, and the port arrived at.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto arrive = [&](std::uint32_t port, Splay splay, double distance,
                            std::uint32_t parent) {
        const std::uint32_t node = node_of(port);
        if (distance >= tree.distance[node]) return;
        tree.distance[node] = distance;
        tree.parent[node] = parent;
        arrivals[node] = splay;
        open.emplace(distance, port);
    };

    for (const Location root : roots) {
        for (const std::uint32_t vertex : eye.sees(root)) {
            const Vertex& corner = mesh.vertices[vertex];
            const Point back = root.point - corner.at;
            if (!is_corner(corner) || !grazes(corner, back)) continue;
            arrive(port_of(graph.vertex_nodes[vertex], wedge_of(corner, back)),
                   splay_of(corner, back), distance(root.point, corner.at), none);
        }
    }
    while (!open.empty()) {
        const auto [so_far, port] = open.top();
        open.pop();
        const std::uint32_t node = node_of(port);
        if (so_far > tree.distance[node]) continue;
        tree.reached.push_back(node);
        for (const Edge& edge : graph.edges[opposite(port)]) {
            if (!is_taut(arrivals[node], edge.leaves)) break;
            arrive(edge.to, edge.arrives, so_far + edge.length, node);
        }
    }
    return tree;
}

} // namespace taut::bake
