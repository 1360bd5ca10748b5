#include "bake/graph/landmarks.hpp"

#include "bake/common/parallel.hpp"
#include "bake/graph/edge_labels.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace taut::bake {
namespace {

// One node's distance to each landmark, in grid units.
using LandmarkDistances = std::array<double, landmark_count>;

// Each node's group of islands, or `none` if it may not be a landmark. If the distances are plain
// lengths, a query works out a point's own from the nodes that it sees through the borders. Those
// leave out the border nodes, so no landmark may be one.
std::vector<std::uint32_t> landmark_groups(const ProfileData& profile) {
    std::vector<std::uint32_t> groups(profile.network.nodes.size(), none);
    for (std::uint32_t node = 0; node < groups.size(); ++node) {
        if (!profile.overlay.has_plain_landmarks ||
            profile.network.nodes[node].kind != NodeKind::border)
            groups[node] =
                profile.overlay.link_components[profile.island_of(location_of_node(profile, node))];
    }
    return groups;
}

// The node with the greatest finite distance in each group. A group with no finite distance gives
// its first node.
std::vector<Location> farthest_nodes(const ProfileData& profile,
                                     const std::vector<std::uint32_t>& groups,
                                     const std::vector<double>& distances) {
    const auto score = [&](std::uint32_t node) {
        return std::isinf(distances[node]) ? -1 : distances[node];
    };
    std::vector<std::uint32_t> farthest(profile.mesh.island_count(), none);
    for (std::uint32_t node = 0; node < groups.size(); ++node) {
        if (groups[node] == none) continue;
        std::uint32_t& best = farthest[groups[node]];
        if (best == none || score(node) > score(best)) best = node;
    }
    std::vector<Location> places;
    for (const std::uint32_t node : farthest) {
        if (node != none) places.push_back(location_of_node(profile, node));
    }
    return places;
}

// Each node's distance from the nearest of `roots`, or its entry in `upper_bounds` if that is less.
// It has the limits of a `ShortestPathTree`, except at the nodes that a root sees.
std::vector<double> distances_from(const std::vector<Location>& roots, const CostedGraph& costed,
                                   VisibilityScratch& visibility,
                                   std::vector<double> upper_bounds = {}) {
    std::vector<double> distances =
        build_shortest_path_tree(costed, roots, visibility, std::move(upper_bounds)).distance;
    for (const Location root : roots)
        for_each_leg_from(costed, root, visibility, [&](std::uint32_t node, double cost) {
            distances[node] = std::min(distances[node], cost);
        });
    return distances;
}

// Farthest-point selection: each landmark is the node farthest from those chosen before it. The
// result has `landmark_count` lists, each with one node of every group.
std::vector<std::vector<Location>> choose_landmarks(const CostedGraph& costed) {
    const ProfileData& profile = costed.profile;
    const std::vector<std::uint32_t> groups = landmark_groups(profile);
    VisibilityScratch visibility(profile);
    const auto arbitrary_nodes =
        farthest_nodes(profile, groups, std::vector<double>(groups.size()));
    std::vector landmarks(
        1, farthest_nodes(profile, groups, distances_from(arbitrary_nodes, costed, visibility)));
    for (std::vector<double> nearest; landmarks.size() < landmark_count;) {
        nearest = distances_from(landmarks.back(), costed, visibility, std::move(nearest));
        landmarks.push_back(farthest_nodes(profile, groups, nearest));
    }
    return landmarks;
}

std::vector<LandmarkDistances> measure_along_edges(const CostedGraph& costed,
                                                   const Progress& progress) {
    const auto landmarks = choose_landmarks(costed);
    std::vector<std::vector<double>> columns(landmark_count);
    parallel_for_with_scratch(costed.profile, landmark_count, progress,
                              [&](std::uint32_t i, VisibilityScratch& visibility) {
                                  columns[i] = distances_from(landmarks[i], costed, visibility);
                              });
    std::vector<LandmarkDistances> distances(costed.graph.node_count());
    for (std::size_t node = 0; node < distances.size(); ++node) {
        for (std::size_t i = 0; i < landmark_count; ++i) distances[node][i] = columns[i][node];
    }
    return distances;
}

// Turns distances along edges into true distances. The last leg of a shortest path need not be
// tangent at the corner where it ends, so it may not be an edge of the graph. Each corner therefore
// tries a straight leg from every node that it sees. The leg must be tangent at that node.
std::vector<LandmarkDistances> with_last_legs(const ProfileData& profile,
                                              const std::vector<LandmarkDistances>& along_edges,
                                              const Progress& progress) {
    const Network& network = profile.network;
    std::vector<LandmarkDistances> distances = along_edges;
    parallel_for_each_node(
        profile, progress, [&](std::uint32_t node, VisibilityScratch& visibility) {
            if (is_free(network.nodes[node].kind)) return;
            const Location here = location_of_node(profile, node);
            const Sight sight =
                profile.overlay.has_plain_landmarks ? Sight::through_borders : Sight::up_to_borders;
            for (const std::uint32_t previous : visibility.visible_from(here, sight)) {
                const Vertex corner = network.vertex_of(profile.mesh, previous);
                if (!is_tangent(corner, here.point - corner.at)) continue;
                const double leg = landmark_cost(profile, here, corner.at);
                for (std::size_t i = 0; i < landmark_count; ++i)
                    distances[node][i] =
                        std::min(distances[node][i], along_edges[previous][i] + leg);
            }
        });
    return distances;
}

// Over terrain, a last leg may cross a border between its nodes, and so beat every way along the
// edges. The heuristic is a lower bound only if no edge costs less than its ends' distances differ.
// So each such saving is passed on through the graph, whether or not the way is taut.
void pass_on_savings(const CostedGraph& costed, std::size_t landmark,
                     std::vector<LandmarkDistances>& distances) {
    const VisibilityGraph& graph = costed.graph;
    using Entry = std::pair<double, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> lowered;
    const auto relax_from = [&](std::uint32_t node) {
        const auto relax = [&](std::uint32_t next, double cost) {
            const double distance = distances[node][landmark] + cost;
            // A saving of under a grid unit is only rounding.
            if (distance + 1 >= distances[next][landmark]) return;
            distances[next][landmark] = distance;
            lowered.emplace(distance, next);
        };
        for (auto i = graph.first_edges[port_of(node, 0)];
             i < graph.first_edges[port_of(node + 1, 0)]; ++i)
            relax(node_of(graph.edges[i].to), costed.cost_of(i));
        if (const auto crossing = costed.link_from(node)) relax(crossing->far_end, crossing->cost);
    };
    for (std::uint32_t node = 0; node < distances.size(); ++node) relax_from(node);
    while (!lowered.empty()) {
        const auto [distance, node] = lowered.top();
        lowered.pop();
        if (distance == distances[node][landmark]) relax_from(node);
    }
}

// Rounds the distances down to whole steps. The step is as fine as the longest distance allows, but
// at least one grid unit. A group with no landmarks gets distances of 0, which bound nothing.
LandmarkTable quantise_landmarks(std::vector<LandmarkDistances> distances) {
    double longest = 0;
    for (LandmarkDistances& node : distances) {
        std::ranges::replace(node, infinite_cost, 0.0);
        longest = std::max(longest, std::ranges::max(node));
    }
    LandmarkTable landmarks{std::max(1.0, longest / max_landmark_steps), {}};
    for (const LandmarkDistances& node : distances) {
        LandmarkSteps& steps = landmarks.steps.emplace_back();
        for (std::size_t i = 0; i < landmark_count; ++i)
            steps[i] = static_cast<std::int16_t>(node[i] / landmarks.step);
    }
    return landmarks;
}

} // namespace

LandmarkTable place_landmarks(const CostedGraph& costed, const Progress& progress) {
    // A manual network is small enough for the straight-line heuristic, so its table is all zeros.
    if (costed.profile.network.is_manual)
        return {1, std::vector<LandmarkSteps>(costed.graph.node_count())};
    const auto along_edges =
        measure_along_edges(costed, [&](double fraction) { progress(fraction / 2); });
    auto distances = with_last_legs(costed.profile, along_edges,
                                    [&](double fraction) { progress((1 + fraction) / 2); });
    if (!costed.profile.overlay.has_plain_landmarks) {
        parallel_for(landmark_count,
                     [&](std::uint32_t landmark) { pass_on_savings(costed, landmark, distances); });
    }
    return quantise_landmarks(std::move(distances));
}

} // namespace taut::bake
