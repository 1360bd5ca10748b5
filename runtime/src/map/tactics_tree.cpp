#include "map/tactics_tree.hpp"

#include <cmath>

namespace taut {
namespace {

// The largest magnitude that a file may give an attribute. Testing against it also refuses NaN.
constexpr double max_attribute_value = 1e9;

// Whether a number from a file is in one of the enum's three groups.
bool is_known_tactic(Tactic tactic) {
    return tactic <= Tactic::in_region || (is_move(tactic) && tactic <= Tactic::give_up) ||
           (is_lasting_move(tactic) && tactic <= Tactic::get_out);
}

} // namespace

std::optional<TacticsTree> build_tactics_tree(std::span<const StoredTacticsNode> stored,
                                              Arena& arena) {
    if (stored.empty() || stored.size() > max_tactics_nodes) return std::nullopt;
    const auto nodes = arena.allocate<TacticsNode>(stored.size());
    const auto compiled_nodes = arena.allocate<CompiledNode>(stored.size());
    for (std::size_t i = 0; i < stored.size(); ++i) {
        const auto& [name, what, tactic, yes, no, priority, stored_attributes] = stored[i];
        const auto attributes = arena.allocate<Attribute>(stored_attributes.size());
        const bool has_valid_branches =
            is_move(tactic) ? yes == 0 && no == 0
                            : std::min(yes, no) > i && std::max(yes, no) < stored.size();
        if (arena.failed() || !is_known_tactic(tactic) || !has_valid_branches ||
            priority > max_priority)
            return std::nullopt;
        for (std::size_t k = 0; k < stored_attributes.size(); ++k) {
            if (!(std::abs(stored_attributes[k].value) <= max_attribute_value)) return std::nullopt;
            attributes[k] = {copy_text(stored_attributes[k].name, arena),
                             stored_attributes[k].value};
        }
        nodes[i] = {
            copy_text(name, arena),        copy_text(what, arena), attributes, yes, no, priority,
            tactic == Tactic::game_defined};
        compiled_nodes[i] = {stored_attributes.empty() ? 0 : stored_attributes[0].value, tactic,
                             static_cast<std::uint8_t>(yes), static_cast<std::uint8_t>(no),
                             static_cast<std::uint8_t>(priority)};
    }
    return TacticsTree{nodes, compiled_nodes,
                       std::ranges::any_of(nodes, &TacticsNode::is_the_games)};
}

} // namespace taut
