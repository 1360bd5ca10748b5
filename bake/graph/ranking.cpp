// The order is built from shortest-path trees grown from evenly spread roots. The top of the
// hierarchy is a greedy cover of the trees' paths: the node on the most paths is contracted last,
// the node on the most remaining paths just before it, and so on. All other nodes come earlier,
// sorted by an estimate of what they cost to contract.

#include "bake/graph/ranking.hpp"

#include "runtime/internal/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <queue>

namespace taut::bake {
namespace {

// How many trees are sampled. Each costs a search of the whole graph, and makes the order less
// noisy.
constexpr std::uint32_t tree_count = 64;
// The greedy cover stops once no node lies on more uncovered paths than this. Below that, the
// counts reflect where the roots happen to be more than the shape of the level.
constexpr std::int64_t min_significant_score = std::int64_t{2} * tree_count;

// A shortest-path tree stored in preorder, so that each subtree is a contiguous range of entries.
// Each entry also stands for one sampled path: the one from the root to its node.
struct SampledTree {
    struct Entry {
        std::uint32_t node = none;
        std::uint32_t parent = none; // An index into `entries`.
        std::uint32_t size = 0;      // The number of entries in the subtree, including this one.
        std::uint32_t uncovered =
            0; // How many of the paths that end in the subtree are not covered yet.
    };
    std::vector<Entry> entries;
    std::vector<std::uint32_t> entry_of_node; // Per node: its index in `entries`, or `none`.
};

SampledTree in_preorder(const ShortestPathTree& tree) {
    std::vector<std::uint32_t> sizes(tree.parent.size(), 1);
    std::for_each(tree.reached.rbegin(), tree.reached.rend(), [&](std::uint32_t node) {
        if (tree.parent[node] != none) sizes[tree.parent[node]] += sizes[node];
    });
    SampledTree sample{std::vector<SampledTree::Entry>(tree.reached.size()),
                       std::vector(tree.parent.size(), none)};
    // Per node: the index at which the subtree of its next child will start.
    std::vector<std::uint32_t> next_child(tree.parent.size());
    std::uint32_t next_root = 0;
    for (const std::uint32_t node : tree.reached) {
        const std::uint32_t parent = tree.parent[node];
        std::uint32_t& next = parent == none ? next_root : next_child[parent];
        const std::uint32_t index = std::exchange(next, next + sizes[node]);
        sample.entry_of_node[node] = index;
        sample.entries[index] = {node, parent == none ? none : sample.entry_of_node[parent],
                                 sizes[node], sizes[node]};
        next_child[node] = index + 1;
    }
    return sample;
}

std::vector<SampledTree> sample_trees(const CostedGraph& costed,
                                      const std::vector<std::uint32_t>& nodes,
                                      const Progress& progress) {
    std::vector<SampledTree> samples(tree_count);
    parallel_for_with_scratch(
        costed.profile, tree_count, progress, [&](std::uint32_t i, VisibilityScratch& visibility) {
            // Nodes are in spatial order, so these roots are spread evenly.
            const std::uint32_t node =
                nodes[(2 * std::size_t{i} + 1) * nodes.size() / (2 * std::size_t{tree_count})];
            const Location root = location_of_node(costed.profile, node);
            samples[i] = in_preorder(build_shortest_path_tree(costed, {&root, 1}, visibility));
        });
    return samples;
}

// Marks every path through `node` as covered, and subtracts those paths from the scores of the
// nodes along them, which are its ancestors and its descendants.
void cover_paths_through(SampledTree& sample, std::uint32_t node,
                         std::vector<std::int64_t>& scores) {
    const std::uint32_t index = sample.entry_of_node[node];
    if (index == none || sample.entries[index].uncovered == 0) return;
    const auto subtract_paths = [&](SampledTree::Entry& entry, std::uint32_t paths) {
        scores[entry.node] -= paths;
        entry.uncovered -= paths;
    };
    const SampledTree::Entry top = sample.entries[index];
    for (std::uint32_t above = top.parent; above != none; above = sample.entries[above].parent) {
        subtract_paths(sample.entries[above], top.uncovered);
    }
    for (std::uint32_t below = index; below < index + top.size;) {
        SampledTree::Entry& entry = sample.entries[below];
        below += entry.uncovered == 0 ? entry.size : 1; // Skip subtrees that are already covered.
        subtract_paths(entry, entry.uncovered);
    }
}

// Returns the node on the most sampled paths, then the node on the most of those left, and so on. A
// node's score is the number of uncovered paths that it lies on.
std::vector<std::uint32_t> greedy_cover(std::vector<SampledTree> samples,
                                        const std::vector<bool>& is_contractible) {
    const std::uint32_t node_count = count_of(is_contractible);
    std::vector<std::int64_t> scores(node_count);
    for (const SampledTree& sample : samples) {
        for (const SampledTree::Entry& entry : sample.entries)
            scores[entry.node] += entry.uncovered;
    }
    // The nodes that must stay in the core are above all the others, and cover their paths first.
    for (SampledTree& sample : samples) {
        for (const SampledTree::Entry& entry : sample.entries) {
            if (!is_contractible[entry.node]) cover_paths_through(sample, entry.node, scores);
        }
    }
    std::priority_queue<std::pair<std::int64_t, std::uint32_t>> queue;
    for (std::uint32_t node = 0; node < node_count; ++node) queue.emplace(scores[node], node);
    std::vector<std::uint32_t> chosen;
    while (!queue.empty() && queue.top().first > min_significant_score) {
        const auto [score, node] = queue.top();
        queue.pop();
        // Scores only fall, so an out-of-date entry can be corrected when it reaches the top.
        if (score != scores[node]) {
            queue.emplace(scores[node], node);
            continue;
        }
        chosen.push_back(node);
        for (SampledTree& sample : samples) cover_paths_through(sample, node, scores);
    }
    return chosen;
}

// Estimates what each node would cost to contract, from how many sampled paths continue past it and
// how many pairs of edges meet at it. Taking the fourth root of each subtree's size keeps one large
// subtree from outweighing many small ones.
std::vector<double> contraction_weights(const std::vector<SampledTree>& samples,
                                        const VisibilityGraph& graph) {
    std::vector<double> weights(graph.node_count(), 1);
    for (const SampledTree& sample : samples) {
        for (const SampledTree::Entry& entry : sample.entries)
            weights[entry.node] += std::sqrt(std::sqrt(entry.size - 1));
    }
    for (std::uint32_t node = 0; node < graph.node_count(); ++node) {
        const std::size_t pairs = graph.lists().edges_at(port_of(node, 0)).size() *
                                  graph.lists().edges_at(port_of(node, 1)).size();
        weights[node] *= std::sqrt(static_cast<double>(pairs + 1));
    }
    return weights;
}

// Contraction that jumps about a large level spends its time on cache misses. The exact order
// matters little among nodes of similar weight, so the order is cut into tiers, and each tier is
// regrouped into blocks of consecutive node numbers, which are close together in space.
void group_for_locality(std::span<std::uint32_t> order) {
    // Smaller blocks, in nodes, and larger tiers give better locality but stray further from the
    // order by weight.
    constexpr std::uint32_t block_size = 2048;
    constexpr std::size_t tier_divisor = 3; // Each tier is a third of the nodes that are left.
    while (order.size() > block_size) {
        const auto tier = order.first(order.size() / tier_divisor);
        std::ranges::stable_sort(tier, {}, [](std::uint32_t node) { return node / block_size; });
        order = order.subspan(tier.size());
    }
}

} // namespace

std::vector<std::uint32_t> rank_nodes(const CostedGraph& costed,
                                      const std::vector<bool>& is_contractible,
                                      const Progress& progress) {
    std::vector<std::uint32_t> order;
    for (std::uint32_t node = 0; node < is_contractible.size(); ++node) {
        if (is_contractible[node]) order.push_back(node);
    }
    if (order.empty()) return {};
    std::vector<SampledTree> samples = sample_trees(costed, order, progress);
    const std::vector<double> weights = contraction_weights(samples, costed.graph);
    const std::vector<std::uint32_t> covering_nodes =
        greedy_cover(std::move(samples), is_contractible);

    std::vector<bool> is_covering(is_contractible.size());
    for (const std::uint32_t node : covering_nodes) is_covering[node] = true;
    std::erase_if(order, [&](std::uint32_t node) { return is_covering[node]; });
    // Ties are broken pseudo-randomly. Contracting a row of equal nodes from one end would make a
    // hierarchy as deep as the row is long, instead of a balanced one.
    std::ranges::sort(order, {}, [&](std::uint32_t node) {
        return std::pair(weights[node], Random(node).next());
    });
    group_for_locality(order);
    order.insert(order.end(), covering_nodes.rbegin(), covering_nodes.rend());
    return order;
}

} // namespace taut::bake
