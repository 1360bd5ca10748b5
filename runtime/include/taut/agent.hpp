#pragma once

#include "taut/obstacle.hpp"
#include "taut/pathfinder.hpp"
#include "taut/vec3.hpp"

#include <cstdint>
#include <optional>

namespace taut {

// Stays safe to use after its agent is removed. A default one names no agent.
struct AgentId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(AgentId, AgentId) = default;
};

// In the level's units and seconds.
struct AgentOptions {
    Vec3 position;
    double speed = 3.5;
    double acceleration = 8;
    // Of its body among other agents; by default the profile's, which walls always get.
    std::optional<double> radius{};
    // By default the square of its radius, in units of the world's first profile's: 1 for most
    // agents.
    std::optional<double> mass{};
    bool fixed = false; // It never moves, and paths go round it. It counts as an obstacle too.
    std::optional<Profile> profile{}; // By default the world's first.
    // As a `Query`'s. They are copied.
    std::span<const TerrainCost> costs{};
    std::span<const GateId> keys{};
    // Whether it waits at a link until the game teleports it. Otherwise the next step moves it
    // across.
    bool waits_at_links = false;
};

enum class Activity : std::uint8_t {
    idle, // It has no goal. It steps aside for others, and returns to its place.
    walking,
    vaulting, // It is crossing an obstacle, and will walk on.
    at_link,  // It is about to be moved across one, and will walk on.
    blocked,  // It is cut off from its goal. It waits, and walks on if a way opens.
    arrived,  // As idle, at its goal.
};

struct AgentState {
    Vec3 position;
    Vec3 velocity; // Level, even on a slope.
    Activity activity = Activity::idle;
    double radius = 0;
    RegionId region{}; // The smallest that it is in.
};

// An agent has at most one event of each kind in a step.
enum class EventKind : std::uint8_t {
    arrived,   // Once for each goal: at it, or behind others who have taken it.
    stuck,     // It has got no nearer for several seconds, even after replanning. It keeps trying.
    blocked,   // No path to its goal is left.
    collided,  // It has come into contact with `other`.
    replanned, // Something cut its path, or it was held up, and it has a new one.
    vault,     // It is starting across `obstacle`, from `start` to `landing`.
    link,      // It has reached `link`, which runs from `start` to `landing`.
    gave_up,   // Its tactics have made it drop its goal.
};

// The enumerator's own name.
TAUT_API const char* name(EventKind kind);

struct Event {
    EventKind kind = EventKind::arrived;
    AgentId agent;
    AgentId other{};
    ObstacleId obstacle{};
    LinkId link{};
    Vec3 start{};
    Vec3 landing{};
};

} // namespace taut
