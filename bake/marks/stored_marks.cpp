#include "bake/marks/stored_marks.hpp"

#include "bake/common/arena_copy.hpp"
#include "bake/common/position.hpp"

namespace taut::bake {

StoredMarks store_marks(const ResolvedMarks& resolved, const RegionTree& region_tree, bool is_flat,
                        Arena& arena) {
    const auto text = [&](const std::string& name) { return arena.copy<char>(name); };
    const auto position = [&](const auto& mark, const maps::Position& given) {
        return maps::with_error_context(mark.place, [&] { return position_in(given, is_flat); });
    };
    const maps::Marks& marks = resolved.marks;
    const StoredMarks stored{
        arena.make<Text>(resolved.terrains.size(),
                         [&](std::size_t i) { return text(resolved.terrains[i]); }),
        copy_to_arena(region_tree.stored, arena),
        arena.make<StoredGate>(
            resolved.gates.size(),
            [&](std::size_t i) {
                return StoredGate{text(resolved.gates[i].name), resolved.gates[i].starts_open};
            }),
        arena.make<StoredLink>(marks.links.size(),
                               [&](std::size_t i) {
                                   const maps::LinkMark& link = marks.links[i];
                                   const Vec3 from = position(link, link.from);
                                   const Vec3 to = position(link, link.to);
                                   return StoredLink{resolved.link_gates[i], from, to,
                                                     link.cost.value_or(distance(from, to)),
                                                     link.one_way};
                               }),
        arena.make<StoredNode>(
            marks.nodes.size(),
            [&](std::size_t i) {
                const maps::NodeMark& node = marks.nodes[i];
                return StoredNode{text(node.name), position(node, node.at), node.required};
            }),
        copy_to_arena(resolved.leaps, arena)};
    if (arena.failed()) throw std::bad_alloc();
    return stored;
}

} // namespace taut::bake
