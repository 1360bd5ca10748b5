#pragma once

// The witness search of the contraction hierarchy. Before a node is contracted, a witness is a path
// between two of its neighbours that avoids it and is no longer than the path through it. Where
// there is one, no shortcut is needed. The search gives up early, which can only add a needless
// shortcut and never makes a path wrong.

#include "bake/graph/edge_lists.hpp"

namespace taut::bake {

// A view of the graph that remains part-way through contraction.
struct RemainingGraph {
    const PortEdgeLists& edge_lists;
    std::span<const Node> nodes;
    const std::vector<bool>& is_being_contracted; // Per node. A witness may not pass through these.
};

// Holds one thread's scratch memory, which is reused from search to search.
class WitnessSearch {
public:
    explicit WitnessSearch(std::size_t node_count);

    // Searches from `source` for paths of at most `max_length` grid units. `avoided` is the node
    // that is being contracted, and `graph` must flag it as such. Each edge of a path can replace
    // one with `label`. No path goes through a free node, since not every query can use those.
    void search(const RemainingGraph& graph, std::uint32_t source, std::uint32_t avoided,
                double max_length, EdgeLabel label);

    // The length of the best path that the last search found to a node, or infinity.
    [[nodiscard]] double distance_to(std::uint32_t node) const { return distances_[node]; }

    // The number of edges scanned by all searches so far.
    [[nodiscard]] std::uint64_t work() const { return edges_scanned_; }

private:
    struct Entry {
        double key; // The distance so far, plus the straight line to the avoided node.
        std::uint32_t node;
        double distance;

        friend auto operator<=>(const Entry&, const Entry&) = default;
    };

    std::vector<double> distances_;      // Per node.
    std::vector<std::uint32_t> touched_; // The nodes whose distances the next search must reset.
    std::vector<Entry> open_;            // A binary heap, with the lowest key on top.
    std::uint64_t edges_scanned_ = 0;
};

} // namespace taut::bake
