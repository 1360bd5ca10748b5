#include "bake/graph/witness_search.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <limits>

namespace taut::bake {
namespace {

constexpr double no_witness = std::numeric_limits<double>::infinity();
// A search expands at most this many nodes. More would find more witnesses, and so save shortcuts,
// but would take longer to bake.
constexpr int max_expansions = 20;

} // namespace

WitnessSearch::WitnessSearch(std::size_t node_count) : distances_(node_count, no_witness) {}

// This is a best-first search that is drawn towards the avoided node, since the targets are that
// node's neighbours. Turns need not be taut: any path that is as short will do.
void WitnessSearch::search(const RemainingGraph& graph, std::uint32_t source, std::uint32_t avoided,
                           double max_length, EdgeLabel label) {
    assert(graph.is_being_contracted[avoided]);
    for (const std::uint32_t node : touched_) distances_[node] = no_witness;
    distances_[source] = 0;
    touched_.assign(1, source);
    open_.assign(1, {0, source, 0});
    for (int expansions = 0; expansions < max_expansions && !open_.empty();) {
        std::ranges::pop_heap(open_, std::greater<>());
        const Entry here = open_.back();
        open_.pop_back();
        if (here.distance > distances_[here.node]) continue;
        ++expansions;
        for (const auto& list : ports_of(graph.edge_lists, here.node)) {
            edges_scanned_ += list.size();
            for (const HierarchyEdge& listed : list) {
                const std::uint32_t node = node_of(listed.edge.to);
                const double total = here.distance + listed.edge.length;
                if (total >= distances_[node] || !is_at_most(total, max_length) ||
                    graph.is_being_contracted[node] || !can_replace(listed.label, label))
                    continue;
                if (distances_[node] == no_witness) touched_.push_back(node);
                distances_[node] = total;
                if (is_free(graph.nodes[node].kind)) continue;
                open_.push_back(
                    {total + distance(graph.nodes[node].at, graph.nodes[avoided].at), node, total});
                std::ranges::push_heap(open_, std::greater<>());
            }
        }
    }
}

} // namespace taut::bake
