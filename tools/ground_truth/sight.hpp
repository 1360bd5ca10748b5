#pragma once

// Says which nodes a visibility graph must join. It is the judge of the baker's graph, so it takes
// only triangles and their neighbours from the runtime, and none of the visibility, raycast or
// tangent code that the baker relies on. Every decision is made by CGAL's exact predicates.
//
// It works by triangular expansion, which passes only from a triangle to its neighbours. So it
// keeps to one floor of a 3D map, and a node costs only as much as the ground that it sees.

#include "runtime/internal/mesh.hpp"

#include <vector>

namespace taut::tools {

// Whether free space spans at least a half turn at a vertex, so that a shortest path can touch it.
bool can_touch_path(const Vertex& vertex);

// Any number of threads may query this at once.
class SightJudge {
public:
    // Each node has the form that `Network::vertex_of` gives it. The mesh must outlive the judge.
    SightJudge(const Mesh& mesh, std::vector<Vertex> nodes);

    // Returns the later nodes that `node` must be joined to, as ascending indices. Those are the
    // ones that it sees along a line that is tangent at both ends.
    //
    // A line that touches a vertex of the mesh on its way does not count, since the edges to that
    // vertex and on from it serve as well. Nor does a line of no length.
    [[nodiscard]] std::vector<std::uint32_t> later_neighbours_of(std::uint32_t node) const;

private:
    // Returns the later nodes that `node` sees along its tangents, with repeats, and some others
    // that it sees.
    [[nodiscard]] std::vector<std::uint32_t> later_nodes_seen_by(std::uint32_t node) const;
    [[nodiscard]] std::span<const std::uint32_t> later_nodes_in(std::uint32_t triangle,
                                                                std::uint32_t node) const;

    const Mesh* mesh_;
    std::vector<Vertex> nodes_;
    // For each triangle, the nodes that are inside it or on its outline, in ascending order.
    std::vector<std::vector<std::uint32_t>> nodes_in_;
};

} // namespace taut::tools
