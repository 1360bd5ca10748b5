#pragma once

// A profile's tactics tree, as it is stored and as it is loaded. This is the small decision tree by
// which an agent chooses what to do next. Each node either tests a requirement and has a `yes` and
// a `no` branch, or is a move. The tactics/ folder runs the tree, and docs/tactics.md describes
// each requirement and move.

#include "map/mark_table.hpp"
#include "taut/tactics.hpp"

namespace taut {

// What a node tests or does. Files store these numbers, so existing ones must not change. Add a new
// one at the end of its group, and extend `is_known_tactic` in tactics_tree.cpp.
enum class Tactic : std::uint8_t {
    // Requirements. The first stands for any requirement that the game provides.
    game_defined,
    buried,
    has_goal,
    goal_in_sight,
    path_blocked,
    no_way,
    can_vault,
    can_push,
    stuck,
    in_the_way,
    must_wait,
    on_terrain,
    in_region,
    // Moves that take no time, after which the agent goes on down the tree.
    go_round = 64,
    replan,
    give_up,
    // Moves that last, which the agent carries out over the following steps.
    follow = 96,
    go_straight,
    vault,
    push,
    wait,
    give_way,
    get_out,
};

constexpr bool is_move(Tactic tactic) { return tactic >= Tactic::go_round; }
constexpr bool is_lasting_move(Tactic tactic) { return tactic >= Tactic::follow; }

// The limits on a tree that the manual documents. Both fit the bytes of a `CompiledNode`.
constexpr std::size_t max_tactics_nodes = 64;
constexpr std::uint32_t max_priority = 9;

struct StoredAttribute {
    Text name;
    double value = 0;
};

// A node as the file holds it; see the public `TacticsNode` for its fields. Node 0 is the root, and
// branches lead only to later nodes, so a tree cannot have a cycle.
struct StoredTacticsNode {
    Text name;
    Text what;
    Tactic tactic{};
    std::uint32_t yes = 0;
    std::uint32_t no = 0;
    std::uint32_t priority = 0;
    std::span<const StoredAttribute> attributes{};
};

// A compact copy of the parts of a node that are read each time an agent runs the tree.
struct CompiledNode {
    double value = 0; // The first attribute. No built-in tactic has more than one.
    Tactic tactic{};
    std::uint8_t yes = 0;
    std::uint8_t no = 0;
    std::uint8_t priority = 0;
};

// The same nodes in two forms: with names, for the game and the tools, and compiled, for speed.
struct TacticsTree {
    std::span<const TacticsNode> nodes;
    std::span<const CompiledNode> compiled_nodes;
    bool asks_the_game = false; // Whether any node tests a requirement of the game's own.
};

// Returns nothing if the stored tree is invalid or memory runs out.
std::optional<TacticsTree> build_tactics_tree(std::span<const StoredTacticsNode> stored,
                                              Arena& arena);

} // namespace taut
