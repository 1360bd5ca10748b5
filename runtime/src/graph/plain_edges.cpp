#include "graph/plain_edges.hpp"

#include "base/bit_set.hpp"
#include "base/packed_lists.hpp"

namespace taut {
namespace {

// The ports whose list in the network has a shortcut, or lacks an edge that leads down.
BitSet ports_that_differ(const Network& network, Arena& scratch) {
    const BitSet ports{scratch.allocate<std::uint64_t>(BitSet::words_for(network.port_count()))};
    if (scratch.failed()) return ports;
    for (std::uint32_t port = 0; port < network.port_count(); ++port) {
        for (auto edge = network.first_edges[port]; edge < network.first_edges[port + 1]; ++edge) {
            if (network.shortcut_of(edge) != none)
                ports.add(port);
            else if (node_of(port) < network.first_core_node)
                ports.add(network.edges[edge].to);
        }
    }
    return ports;
}

} // namespace

PlainEdges::PlainEdges(const Network& network, Arena& arena) : network_(&network) {
    Arena scratch(arena.allocator());
    const BitSet differs = ports_that_differ(network, scratch);
    const auto for_each_edge_end = [&](auto add) {
        for_each_edge(network, [&](std::uint32_t port, std::uint32_t index) {
            if (network.shortcut_of(index) != none) return;
            const Edge& edge = network.edges[index];
            const Edge back = reversed(edge, port);
            if (differs.has(port)) add(port, LabelledEdge{edge, network.label_of(index)});
            if (differs.has(edge.to)) add(edge.to, LabelledEdge{back, network.label_of(index)});
        });
    };
    const auto lists = pack_lists<LabelledEdge>(network.port_count(), for_each_edge_end, scratch);
    if (scratch.failed()) {
        arena.fail();
        return;
    }
    for (std::uint32_t port = 0; port < network.port_count(); ++port)
        sort_by_departure(lists[port]);
    const std::size_t count = lists.items.size();
    lists_ = {arena.copy(lists.starts),
              arena.make<Edge>(count, [&](std::size_t i) { return lists.items[i].edge; }),
              arena.make<EdgeLabel>(network.labels.empty() ? 0 : count,
                                    [&](std::size_t i) { return lists.items[i].label; })};
}

} // namespace taut
