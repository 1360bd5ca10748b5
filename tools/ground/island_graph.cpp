#include "tools/ground/island_graph.hpp"

#include "runtime/internal/map.hpp"

#include <map>
#include <numeric>

namespace taut::tools {
namespace {

using Exits = std::vector<std::vector<std::uint32_t>>;

// Searches depth first from an island, through those that are not yet seen. Returns them in the
// order in which they were finished.
std::vector<std::uint32_t> explore(const Exits& exits, std::uint32_t start,
                                   std::vector<bool>& is_seen) {
    std::vector<std::uint32_t> finished;
    if (is_seen[start]) return finished;
    is_seen[start] = true;
    std::vector<NumberPair> path{{start, 0}}; // An island, and its next exit.
    while (!path.empty()) {
        auto& [island, next] = path.back();
        if (next == exits[island].size()) {
            finished.push_back(island);
            path.pop_back();
        } else if (const std::uint32_t other = exits[island][next++]; !is_seen[other]) {
            is_seen[other] = true;
            path.push_back({other, 0});
        }
    }
    return finished;
}

// Labels the strongly connected components, by Kosaraju's algorithm.
std::vector<std::uint32_t> components_of(const Exits& exits) {
    std::vector<std::uint32_t> order;
    Exits entrances(exits.size());
    std::vector<bool> is_seen(exits.size());
    for (std::uint32_t island = 0; island < exits.size(); ++island) {
        std::ranges::copy(explore(exits, island, is_seen), std::back_inserter(order));
        for (const std::uint32_t other : exits[island]) entrances[other].push_back(island);
    }
    std::vector<std::uint32_t> components(exits.size());
    is_seen.assign(exits.size(), false);
    std::for_each(order.rbegin(), order.rend(), [&](std::uint32_t first) {
        for (const std::uint32_t island : explore(entrances, first, is_seen))
            components[island] = first;
    });
    return components;
}

} // namespace

IslandGraph::IslandGraph(const Profile& profile) : exits_(profile.counts().islands) {
    for (std::uint32_t island = 0; island < exits_.size(); ++island)
        areas_.push_back(profile.area(Island{island}));
    const ProfileData& data = profile.data();
    for (std::size_t number = 0; number < data.overlay.link_ends.size(); ++number) {
        const auto [start, end] = data.overlay.link_ends[number];
        if (start == none) continue;
        const Link& link = data.marks->links[number];
        ++link_counts_[static_cast<std::size_t>(link.kind)];
        const std::uint32_t from = data.island_of(data.network.extra_node(start).at);
        const std::uint32_t to = data.island_of(data.network.extra_node(end).at);
        exits_[from].push_back(to);
        if (!link.one_way) exits_[to].push_back(from);
    }
}

double IslandGraph::largest_share() const {
    return std::ranges::max(areas_) / std::reduce(areas_.begin(), areas_.end());
}

double IslandGraph::reached_share() const {
    const auto largest =
        static_cast<std::uint32_t>(std::ranges::max_element(areas_) - areas_.begin());
    std::vector<bool> is_seen(areas_.size());
    double area = 0;
    for (const std::uint32_t island : explore(exits_, largest, is_seen)) area += areas_[island];
    return area / std::reduce(areas_.begin(), areas_.end());
}

std::vector<Trap> IslandGraph::traps() const {
    const std::vector<std::uint32_t> components = components_of(exits_);
    std::vector<bool> has_way_in(areas_.size());
    std::vector<bool> has_way_out(areas_.size());
    for (std::uint32_t island = 0; island < exits_.size(); ++island) {
        for (const std::uint32_t other : exits_[island]) {
            if (components[other] == components[island]) continue;
            has_way_out[components[island]] = true;
            has_way_in[components[other]] = true;
        }
    }
    std::map<std::uint32_t, Trap> by_component;
    for (std::uint32_t island = 0; island < exits_.size(); ++island) {
        if (!has_way_in[components[island]] || has_way_out[components[island]]) continue;
        Trap& trap =
            by_component.try_emplace(components[island], Trap{Island{island}}).first->second;
        trap.area += areas_[island];
        if (areas_[island] > areas_[number_of(trap.largest_island)])
            trap.largest_island = Island{island};
    }
    std::vector<Trap> traps;
    traps.reserve(by_component.size());
    for (const auto& [component, trap] : by_component) traps.push_back(trap);
    std::ranges::stable_sort(traps, std::greater<>(), &Trap::area);
    return traps;
}

} // namespace taut::tools
