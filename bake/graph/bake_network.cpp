#include "bake/graph/bake_network.hpp"

#include "bake/graph/open_ground.hpp"
#include "bake/graph/ranking.hpp"

namespace taut::bake {

BakedNetwork network_of_nodes(const Mesh& mesh, std::vector<ExtraNode> extra_nodes,
                              bool is_manual) {
    BakedNetwork network;
    for (std::uint32_t vertex = 0; vertex < mesh.vertices.size() + extra_nodes.size(); ++vertex) {
        if (vertex >= mesh.vertices.size() || (!is_manual && is_corner(mesh.vertices[vertex])))
            network.node_vertices.push_back(vertex);
    }
    network.landmarks.steps.resize(network.node_vertices.size());
    network.edge_counts.resize(2 * network.node_vertices.size());
    network.extra_nodes = std::move(extra_nodes);
    network.is_manual = is_manual;
    return network;
}

BakedNetwork bake_network(const ProfileData& profile, std::span<const NumberPair> along_borders,
                          int effort, StageRunner& stages) {
    const VisibilityGraph graph = stages.run("edges", [&](const Progress& progress) {
        return build_visibility_graph(profile, along_borders, progress);
    });
    const CostedGraph costed = at_landmark_rates(profile, graph);
    const LandmarkTable landmarks = stages.run(
        "landmarks", [&](const Progress& progress) { return place_landmarks(costed, progress); });
    const auto order = stages.run("ranking", [&](const Progress& progress) {
        return effort > 0 ? rank_nodes(costed, contractible_nodes(profile.network, graph), progress)
                          : std::vector<std::uint32_t>();
    });
    return stages.run("shortcuts", [&](const Progress& progress) {
        BakedNetwork network = lay_out_network(
            profile.network, landmarks,
            build_contraction_hierarchy(profile.network, graph, order, effort, progress));
        if (graph.labels.empty()) network.labels.clear();
        for (const std::uint32_t node : graph.thinned_nodes)
            network.extra_nodes[profile.network.nodes[node].vertex - profile.mesh.vertices.size()]
                .mark_ref = 1;
        network.is_open_ground = is_open_ground(profile, graph);
        return network;
    });
}

} // namespace taut::bake
