#pragma once

// The decision tree that says what an agent does next. docs/tactics.md describes it.

#include "taut/agent.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace taut {

// A terrain or a region is its id.
struct Attribute {
    std::string_view name;
    double value = 0;
};

struct TacticsNode {
    std::string_view name;
    std::string_view what; // The name of its requirement or its move.
    // All that are declared for that, in the order of their names.
    std::span<const Attribute> attributes;
    // Later nodes. Both are 0 for a move.
    std::uint32_t yes = 0;
    std::uint32_t no = 0;
    std::uint32_t priority = 0;
    bool is_the_games = false; // Whether the game must provide its requirement.

    [[nodiscard]] std::optional<double> attribute(std::string_view wanted) const {
        for (const Attribute& each : attributes) {
            if (each.name == wanted) return each.value;
        }
        return std::nullopt;
    }
};

// A test of the game's own. It is called during `World::step`, when the world may be read but not
// changed, and must outlive the world.
class Requirement {
public:
    virtual bool holds(AgentId agent, const TacticsNode& node) = 0;

protected:
    ~Requirement() = default;
};

// What an agent made of its tree when it last thought.
struct Decision {
    std::uint64_t reached = 0; // A bit for each node.
    std::uint32_t move = 0;    // The node that it is carrying out.
};

} // namespace taut
