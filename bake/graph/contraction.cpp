// Contraction runs in batches of nodes that are not adjacent to each other. For each batch, the
// shortcuts are first planned in parallel while the graph is only read, and then applied in order
// on one thread. The result therefore does not depend on the number of threads.
//
// A `port` is a number across the whole graph. A `wedge` is 0 or 1, and picks one of a node's two
// ports: `port_of(node, wedge)`.

#include "bake/graph/contraction.hpp"

#include "bake/common/parallel.hpp"
#include "bake/graph/witness_search.hpp"

#include <algorithm>

namespace taut::bake {
namespace {

// The work budget at an effort of 100%, in steps for each node and each listed edge. A step is one
// pair of edges tried, or one edge scanned by a witness search. Game levels need a small part of
// it.
constexpr double budget_steps_per_item = 400;
// How many shortcuts a node may add for each edge that its removal takes away. In a lattice of
// pillars nearly every pair of edges needs one, and contracting would only make searches slower.
constexpr std::size_t max_shortcuts_per_edge = 2;
// A node with more pairs of edges than this stays in the core untried, which bounds the time and
// memory that one node can take.
constexpr std::size_t max_pairs = 1 << 20;
// How many nodes ahead in the order to look for ones that can be contracted in the same batch.
constexpr std::size_t window_size = 32;

using WitnessSearches = ScratchPool<WitnessSearch>;

// A path through a node: for each wedge, the index of one edge in that wedge's list.
using EdgePair = std::array<std::uint32_t, 2>;

double length_of(const PortEdgeLists& edge_lists, std::uint32_t node, EdgePair pair) {
    return edge_lists[port_of(node, 0)][pair[0]].edge.length +
           edge_lists[port_of(node, 1)][pair[1]].edge.length;
}

// The label of the shortcut that would replace a pair. It serves the queries that both edges do.
EdgeLabel label_of(const PortEdgeLists& edge_lists, std::uint32_t node, EdgePair pair) {
    const EdgeLabel first = edge_lists[port_of(node, 0)][pair[0]].label;
    const EdgeUse use = first.use & edge_lists[port_of(node, 1)][pair[1]].label.use;
    return {none, use == EdgeUse::uniform ? mixed_terrain : first.terrain, use};
}

// The neighbour at the far end of the pair's edge in `wedge`.
std::uint32_t far_node_of(const PortEdgeLists& edge_lists, std::uint32_t node, EdgePair pair,
                          std::uint32_t wedge) {
    return node_of(edge_lists[port_of(node, wedge)][pair[wedge]].edge.to);
}

// The pairs that make a taut turn. The lists are sorted by pseudo-angle, so the edges that are taut
// with a given edge form a prefix of the other list.
std::vector<EdgePair> taut_pairs(const std::vector<HierarchyEdge>& first,
                                 const std::vector<HierarchyEdge>& second) {
    std::vector<EdgePair> pairs;
    for (std::uint32_t i = 0; i < first.size(); ++i) {
        for (std::uint32_t j = 0; j < second.size(); ++j) {
            if (!is_taut(first[i].edge.departure_angle, second[j].edge.departure_angle)) break;
            if ((first[i].label.use & second[j].label.use) != EdgeUse::never)
                pairs.push_back({i, j});
        }
    }
    return pairs;
}

// Returns the pairs for which no witness is found: no path between their ends that avoids `node`
// and is as short. One search from each neighbour in `wedge` serves all of that neighbour's
// pairs that have the same label.
std::vector<EdgePair> pairs_without_witness(const RemainingGraph& graph, std::uint32_t node,
                                            std::uint32_t wedge, const std::vector<EdgePair>& pairs,
                                            WitnessSearches& searches) {
    std::vector<std::vector<EdgePair>> by_source(graph.edge_lists[port_of(node, wedge)].size());
    const auto label = [&](EdgePair pair) { return label_of(graph.edge_lists, node, pair); };
    const std::size_t source_count = by_source.size();
    for (const EdgePair pair : pairs) {
        // Each use but `always` has a further run of lists.
        const std::size_t index =
            pair[wedge] + source_count * (static_cast<std::size_t>(EdgeUse::always) -
                                          static_cast<std::size_t>(label(pair).use));
        if (index >= by_source.size()) by_source.resize(index + 1);
        by_source[index].push_back(pair);
    }
    std::erase(by_source, std::vector<EdgePair>{});
    const auto length = [&](EdgePair pair) { return length_of(graph.edge_lists, node, pair); };
    searches.parallel_for(by_source.size(), [&](std::size_t source, WitnessSearch& witness_search) {
        std::vector<EdgePair>& source_pairs = by_source[source];
        witness_search.search(graph, far_node_of(graph.edge_lists, node, source_pairs[0], wedge),
                              node, length(std::ranges::max(source_pairs, {}, length)),
                              label(source_pairs[0]));
        std::erase_if(source_pairs, [&](EdgePair pair) {
            return is_at_most(
                witness_search.distance_to(far_node_of(graph.edge_lists, node, pair, 1 - wedge)),
                length(pair));
        });
    });
    std::vector<EdgePair> unwitnessed;
    for (const auto& source_pairs : by_source)
        unwitnessed.insert(unwitnessed.end(), source_pairs.begin(), source_pairs.end());
    return unwitnessed;
}

// What contracting one node would involve.
struct ContractionPlan {
    std::vector<EdgePair> shortcuts;
    bool is_affordable = false;  // If false, the node stays in the core.
    std::size_t pairs_tried = 0; // Counts towards the work budget.
};

ContractionPlan plan_contraction(const RemainingGraph& graph, std::uint32_t node,
                                 WitnessSearches& searches) {
    const auto wedge_edges = ports_of(graph.edge_lists, node);
    if (wedge_edges[0].size() * wedge_edges[1].size() > max_pairs) return {};
    std::vector<EdgePair> pairs = taut_pairs(wedge_edges[0], wedge_edges[1]);
    const std::size_t tried = pairs.size();
    // Witness searches are cut short, so one from the other end may find what the first missed.
    for (const std::uint32_t wedge : {0U, 1U})
        pairs = pairs_without_witness(graph, node, wedge, pairs, searches);
    const bool is_affordable =
        pairs.size() <= max_shortcuts_per_edge * (wedge_edges[0].size() + wedge_edges[1].size());
    return {std::move(pairs), is_affordable, tried};
}

// Removes from the list of `port` any edge that leads to `node`.
void remove_edge_to(PortEdgeLists& edge_lists, std::uint32_t port, std::uint32_t node) {
    std::erase_if(edge_lists[port],
                  [&](const HierarchyEdge& listed) { return node_of(listed.edge.to) == node; });
}

// Adds the shortcut that replaces a pair of `node`'s edges, at both of its ends. An existing edge
// between those ends may make the shortcut unnecessary, or be replaced by it, whichever ports it
// uses.
void add_shortcut(PortEdgeLists& edge_lists, std::uint32_t node, EdgePair pair) {
    const std::array halves{edge_lists[port_of(node, 0)][pair[0]].edge,
                            edge_lists[port_of(node, 1)][pair[1]].edge};
    const double length = length_of(edge_lists, node, pair);
    const EdgeLabel label = label_of(edge_lists, node, pair);
    bool replaces_any = false;
    const auto is_replaced = [&](const HierarchyEdge& listed) {
        return can_replace(label, listed.label) && !is_at_most(listed.edge.length, length);
    };
    for (const auto& list : ports_of(edge_lists, node_of(halves[0].to))) {
        for (const HierarchyEdge& listed : list) {
            if (node_of(listed.edge.to) != node_of(halves[1].to)) continue;
            if (can_replace(listed.label, label) && is_at_most(listed.edge.length, length)) return;
            replaces_any = replaces_any || is_replaced(listed);
        }
    }
    for (std::uint32_t wedge = 0; replaces_any && wedge < 2; ++wedge) {
        for (auto& list : ports_of(edge_lists, node_of(halves[wedge].to))) {
            std::erase_if(list, [&](const HierarchyEdge& listed) {
                return node_of(listed.edge.to) == node_of(halves[1 - wedge].to) &&
                       is_replaced(listed);
            });
        }
    }
    for (const std::uint32_t wedge : {0U, 1U}) {
        const HierarchyEdge listed{join_edges(halves[wedge], halves[1 - wedge]),
                                   {port_of(node, wedge), pair[wedge], pair[1 - wedge]},
                                   label};
        std::vector<HierarchyEdge>& list = edge_lists[halves[wedge].to];
        list.insert(std::ranges::upper_bound(
                        list, listed.edge.departure_angle, {},
                        [](const HierarchyEdge& other) { return other.edge.departure_angle; }),
                    listed);
    }
}

// Detaches a node from its neighbours and adds its shortcuts. The node's own lists must not change
// after this, because the shortcuts refer to their halves by index into those lists.
void contract_node(PortEdgeLists& edge_lists, std::uint32_t node,
                   const std::vector<EdgePair>& shortcuts) {
    for (const auto& list : ports_of(edge_lists, node)) {
        for (const HierarchyEdge& listed : list) remove_edge_to(edge_lists, listed.edge.to, node);
    }
    for (const EdgePair pair : shortcuts) add_shortcut(edge_lists, node, pair);
}

// Removes from `window`, and returns, the nodes that have no neighbour earlier in the window. No
// two of these are adjacent, so they can be contracted together without upsetting the order.
// `is_flagged` is scratch memory with a flag for each node, all false on entry and on return.
std::vector<std::uint32_t> take_batch(std::vector<std::uint32_t>& window,
                                      const PortEdgeLists& edge_lists,
                                      std::vector<bool>& is_flagged) {
    std::vector<std::uint32_t> batch;
    std::vector<std::uint32_t> waiting;
    const auto leads_to_flagged = [&](const std::vector<HierarchyEdge>& list) {
        return std::ranges::any_of(
            list, [&](const HierarchyEdge& listed) { return is_flagged[node_of(listed.edge.to)]; });
    };
    for (const std::uint32_t node : window) {
        (std::ranges::any_of(ports_of(edge_lists, node), leads_to_flagged) ? waiting : batch)
            .push_back(node);
        is_flagged[node] = true;
    }
    for (const std::uint32_t node : window) is_flagged[node] = false;
    window = std::move(waiting);
    return batch;
}

PortEdgeLists edge_lists_of(const VisibilityGraph& graph) {
    PortEdgeLists edge_lists(2 * graph.node_count());
    for (std::uint32_t port = 0; port < edge_lists.size(); ++port) {
        edge_lists[port].reserve(graph.lists().edges_at(port).size());
        for (auto i = graph.first_edges[port]; i < graph.first_edges[port + 1]; ++i)
            edge_lists[port].push_back(
                {graph.edges[i], {graph.edges[i].to}, graph.lists().label_of(i)});
    }
    return edge_lists;
}

} // namespace

std::vector<bool> contractible_nodes(const Network& network, const VisibilityGraph& graph) {
    std::vector<bool> is_contractible(graph.node_count());
    for (std::uint32_t node = 0; node < graph.node_count(); ++node) {
        const auto first = graph.labels.empty() ? 0 : graph.first_edges[port_of(node, 0)];
        const auto end = graph.labels.empty() ? 0 : graph.first_edges[port_of(node + 1, 0)];
        std::optional<std::uint8_t> terrain;
        const auto is_fixed = [&](EdgeLabel label) {
            if (label.serves(EdgeUse::weighted) && !terrain) terrain = label.terrain;
            return label.gate == none && (!label.serves(EdgeUse::weighted) ||
                                          (label.terrain == terrain && terrain != mixed_terrain));
        };
        is_contractible[node] =
            !is_free(network.nodes[node].kind) &&
            std::ranges::all_of(std::span(graph.labels).subspan(first, end - first), is_fixed);
    }
    return is_contractible;
}

ContractionHierarchy build_contraction_hierarchy(const Network& network,
                                                 const VisibilityGraph& graph,
                                                 const std::vector<std::uint32_t>& order,
                                                 int effort, const Progress& progress) {
    ContractionHierarchy hierarchy{edge_lists_of(graph),
                                   std::vector<bool>(graph.node_count(), true)};
    const std::size_t items = graph.node_count() + graph.edges.size();
    const double budget = budget_steps_per_item * static_cast<double>(items) * effort / 100;

    WitnessSearches searches(graph.node_count());
    // These flags mark the batch while it is being planned. In between, `take_batch` borrows them.
    std::vector<bool> is_flagged(graph.node_count());
    const RemainingGraph remaining{hierarchy.edge_lists, network.nodes, is_flagged};
    std::vector<std::uint32_t> window;
    std::uint64_t pairs_tried = 0;
    double budget_spent = 0; // As a fraction of the budget.
    for (std::size_t next = 0; budget_spent < 1 && (next < order.size() || !window.empty());) {
        while (window.size() < window_size && next < order.size()) window.push_back(order[next++]);
        const std::vector<std::uint32_t> batch =
            take_batch(window, hierarchy.edge_lists, is_flagged);

        // A witness must avoid every node of the batch. Otherwise two nodes could each rely on a
        // path through the other, and both paths would vanish.
        for (const std::uint32_t node : batch) is_flagged[node] = true;
        std::vector<ContractionPlan> plans(batch.size());
        parallel_for(batch.size(), [&](std::size_t i) {
            plans[i] = plan_contraction(remaining, batch[i], searches);
        });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            is_flagged[batch[i]] = false;
            pairs_tried += plans[i].pairs_tried;
            hierarchy.in_core[batch[i]] = !plans[i].is_affordable;
            if (plans[i].is_affordable)
                contract_node(hierarchy.edge_lists, batch[i], plans[i].shortcuts);
        }
        std::uint64_t steps = pairs_tried;
        for (const WitnessSearch& witness_search : searches.all()) steps += witness_search.work();
        budget_spent = static_cast<double>(steps) / budget;
        progress(std::clamp(budget_spent, static_cast<double>(next) / count_of(order), 1.0));
    }
    return hierarchy;
}

} // namespace taut::bake
