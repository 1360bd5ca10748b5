// How the search reads back the path that it has found.

#include "search/search.hpp"

namespace taut {

// Appends to the first `count` of `path_` the nodes from the meeting node, which is left out, down
// to one end. Shortcuts are unpacked depth first. Returns the new count.
std::size_t Search::unpack_towards(std::uint32_t end, std::size_t count) {
    for (const Candidate* candidate = &frontier_.best_candidate(frontier_.meeting_node(), end);
         candidate->parent != none; candidate = &frontier_.best_candidate(candidate->parent, end)) {
        // Only the search from the start takes links, and its nodes are listed backwards here.
        if (candidate->edge == link_edge) path_[count - 1] |= by_link;
        PackedEdge next{candidate->edge < link_edge ? network_->shortcut_of(candidate->edge) : none,
                        candidate->parent, true};
        for (std::size_t depth = 0;; next = pending_[--depth]) {
            while (next.shortcut != none) {
                // Both halves are listed at the skipped node, so the path runs backwards along the
                // half that it takes first, and forwards along the other.
                const Shortcut& inside = network_->shortcuts[next.shortcut];
                pending_[depth++] = {next.reversed ? inside.first : inside.second, next.node,
                                     false};
                next = {next.reversed ? inside.second : inside.first, inside.node, true};
            }
            if (count == path_.size()) return count; // Only a damaged network repeats a node.
            path_[count++] = next.node;
            if (depth == 0) break;
        }
    }
    return count;
}

std::span<const std::uint32_t> Search::path() {
    path_[0] = frontier_.meeting_node();
    std::size_t count = unpack_towards(from_start, 1);
    std::ranges::reverse(path_.first(count));
    count = unpack_towards(from_goal, count);
    return path_.first(path_[count - 1] == goal_node() ? count - 1 : count);
}

ExtraNode Search::describe(std::uint32_t node) const {
    if (node >= first_added_) return added(node).place;
    if (network_->nodes[node].kind != NodeKind::wall_corner) return network_->extra_node(node);
    return {.at = location_of(profile_->mesh.vertices[network_->nodes[node].vertex]),
            .kind = NodeKind::wall_corner};
}

} // namespace taut
