#pragma once

// The network's plain edges, listed at both of their ends. The hierarchy lists most edges at only
// their lower end, among the shortcuts. A search among obstacles cannot trust the shortcuts, and
// reads these lists instead.

#include "graph/network.hpp"

namespace taut {

// The edges of one port, with their labels if the network has any.
struct PortEdges {
    std::span<const Edge> edges;
    const EdgeLabel* labels = nullptr;
};

inline PortEdges edges_of(const EdgeLists& lists, std::uint32_t port) {
    return {lists.edges_at(port),
            lists.labels.empty() ? nullptr : lists.labels.data() + lists.first_edges[port]};
}

class PlainEdges {
public:
    PlainEdges() = default;
    // The caller must test `arena.failed()` before it uses the result.
    PlainEdges(const Network& network, Arena& arena);

    [[nodiscard]] bool is_built() const { return network_ != nullptr; }

    // In ascending order of departure pseudo-angle.
    [[nodiscard]] PortEdges at(std::uint32_t port) const {
        const PortEdges own = edges_of(lists_, port);
        return own.edges.empty() ? edges_of(*network_, port) : own;
    }

private:
    const Network* network_ = nullptr;
    // A port's list is left empty if the network's own list is the same. On a level with many
    // borders, that is true of nearly every port.
    EdgeLists lists_;
};

} // namespace taut
