#include "bake/graph/open_ground.hpp"

#include "bake/graph/shortest_path_tree.hpp"
#include "runtime/internal/mesh.hpp"

namespace taut::bake {

bool is_open_ground(const ProfileData& profile, const VisibilityGraph& graph) {
    const Mesh& mesh = profile.mesh;
    // Paths are sampled from this many random points, with fixed seeds, to every node they reach.
    // Each point costs one search of the whole graph.
    constexpr std::uint32_t start_count = 4;
    // The ground is open if more than this fraction of those paths are nearly straight.
    constexpr std::size_t open_numerator = 2;
    constexpr std::size_t open_denominator = 3;
    std::atomic<std::size_t> reached = 0;
    std::atomic<std::size_t> nearly_straight = 0;
    parallel_for_with_scratch(
        profile, start_count, [](double) {},
        [&](std::uint32_t seed, VisibilityScratch& visibility) {
            const Location start = random_location(mesh, all_triangles(mesh), seed);
            const ShortestPathTree tree =
                build_shortest_path_tree({profile, graph}, {&start, 1}, visibility);
            for (std::uint32_t node = 0; node < graph.node_count(); ++node) {
                const double straight_distance =
                    distance(start.point, profile.network.nodes[node].at);
                if (std::isfinite(tree.distance[node])) ++reached;
                if (tree.distance[node] <= nearly_straight_ratio * straight_distance)
                    ++nearly_straight;
            }
        });
    return open_denominator * nearly_straight > open_numerator * reached;
}

} // namespace taut::bake
