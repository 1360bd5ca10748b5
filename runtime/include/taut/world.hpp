#pragma once

#include "taut/map.hpp"
#include "taut/owned.hpp"
#include "taut/painter.hpp"
#include "taut/pathfinder.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace taut {

// Stays safe to use after its agent is removed. A default one names no agent.
struct AgentId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(AgentId, AgentId) = default;
};

// In the level's units and seconds. The radius is the profile's.
struct AgentOptions {
    Vec2 position;
    double speed = 3.5;
    double acceleration = 8;
    double mass = 1;
    bool fixed = false; // It never moves, and others go round it.
};

enum class Activity : std::uint8_t { idle, walking, arrived };

struct AgentState {
    Vec2 position;
    Vec2 velocity;
    Activity activity = Activity::idle;
};

enum class EventKind : std::uint8_t { arrived };

struct Event {
    EventKind kind = EventKind::arrived;
    AgentId agent;
};

struct WorldOptions {
    std::uint32_t max_agents = 1024;
};

// Agents walking on one profile. It allocates when it is made, and never again.
// Use it from one thread at a time. The same calls always give the same results.
class World {
public:
    explicit World(const Profile& profile, WorldOptions options = {});
    explicit World(const Map& map, WorldOptions options = {}) : World(map.profile(), options) {}

    // Nothing if the position is off the mesh, a number is not positive and finite, or there is no
    // room. A world that could not be allocated has no room.
    [[nodiscard]] std::optional<AgentId> add_agent(const AgentOptions& options);
    bool remove(AgentId agent);

    // Sets the agent walking if the answer is `found`, and otherwise leaves it as it was.
    // A fixed or removed agent reaches nothing.
    Status send(AgentId agent, Vec2 goal);

    // Chooses every agent's velocity, then moves them all. The events last until the next step.
    std::span<const Event> step(double seconds);

    [[nodiscard]] std::optional<AgentState> state_of(AgentId agent) const;

    // The agents, and the whiskers that they last cast.
    void paint(Painter& painter) const;

private:
    struct State;
    Owned<State> state_;
};

} // namespace taut
