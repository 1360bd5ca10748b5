#pragma once

#include "taut/agent.hpp"
#include "taut/map.hpp"
#include "taut/obstacle.hpp"
#include "taut/owned.hpp"
#include "taut/painter.hpp"
#include "taut/pathfinder.hpp"
#include "taut/result.hpp"
#include "taut/tactics.hpp"
#include "taut/watcher.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <variant>

namespace taut {

// A call that fails changes nothing.
enum class WorldError : std::uint8_t {
    no_error,
    bad_number,   // Not finite, or out of range.
    stale_handle, // What it named has been removed.
    unknown_id,   // The map has no such region, terrain or gate, or the world no such profile or
                  // requirement.
    full,
    off_mesh,
    unreachable, // Nothing could ever lead to the goal, or the agent is fixed.
    bad_shape,   // It has no points, or crosses itself.
    too_many_corners,
    too_far, // It reaches more than half the level's width beyond the level.
    busy,    // The game called `step` from within one, or tried a change where it may only read.
    no_requirement, // The agent's tactics test one that the game has yet to `provide`.
    unusable,       // The world's options were out of range, or its memory could not be allocated.
};

TAUT_API const char* describe(WorldError error);

template <class Value> using WorldResult = Result<Value, WorldError>;

struct WorldOptions {
    std::uint32_t max_agents = 1024;
    std::uint32_t max_obstacles = 256;
    // For each obstacle, once padded. A box takes 12, and a disc 12 to 96. It limits a watched
    // shape too.
    std::uint32_t max_obstacle_corners = 128;
    // How much planning a step may start, in nodes expanded. Agents beyond it wait their turn.
    std::uint32_t planning_budget = 4000;
    // From 0, for people, to 1, a bounce that keeps momentum and energy.
    double rebound = 0;
    std::uint32_t max_watches = 16;
};

struct Everyone {};

// One agent, those whose centres are within a shape or within a region or its descendants, or all.
using Selection = std::variant<AgentId, Shape, RegionId, Everyone>;

// The agents that a search found. If they did not all fit, `count` is more than `agents` holds.
struct Found {
    std::span<AgentId> agents;
    std::size_t count = 0;
};

// What happened in a step. With an error, no time passed.
struct Events : std::span<const Event> {
    WorldError error = WorldError::no_error;
};

class Listener {
public:
    virtual void hear(const Event& event) = 0;

protected:
    ~Listener() = default;
};

// What changes on a map: agents, obstacles and gates. It allocates when it is made, and never
// again. Use it from one thread at a time. The same calls always give the same results.
class TAUT_API World {
public:
    // For agents of all the map's profiles, or of one.
    explicit World(const Map& map, WorldOptions options = {}) : World(map.profiles(), options) {}
    explicit World(const Profile& profile, WorldOptions options = {})
        : World(std::span(&profile, 1), options) {}

    // Chooses every agent's velocity, then moves them all. The events last until the next step, and
    // you may change the world as you go through them.
    Events step(double seconds);
    // The listener hears the events once the step is over. It may call anything but `step`.
    WorldError step(double seconds, Listener& listener);

    [[nodiscard]] WorldResult<AgentId> add_agent(const AgentOptions& options);
    // The agent keeps its goal. One that has none, or has arrived, makes this its place.
    WorldError teleport(AgentId agent, Vec3 position, Vec3 velocity = {});

    // Commands give the number of agents that took them. For several, agents that
    // cannot are passed over. Paths are planned in the following steps.
    WorldResult<std::size_t> send(const Selection& agents, Vec3 goal);
    WorldResult<std::size_t> stop(const Selection& agents);
    WorldResult<std::size_t> remove(const Selection& agents);

    // These replace what it had, and it plans again.
    WorldResult<std::size_t> set_costs(const Selection& agents, std::span<const TerrainCost> costs);
    WorldResult<std::size_t> set_keys(const Selection& agents, std::span<const GateId> keys);

    [[nodiscard]] std::optional<AgentState> state_of(AgentId agent) const;

    // For each requirement that the settings declare and a tree tests, before its agents are added.
    WorldError provide(std::string_view name, Requirement& requirement);
    [[nodiscard]] std::optional<Decision> decision_of(AgentId agent) const;

    // Of the agents that cover the point on its floor, the one whose centre is nearest.
    [[nodiscard]] std::optional<AgentId> agent_at(Vec3 point);
    // As many as the buffer holds, nearest first.
    [[nodiscard]] std::span<AgentId> nearest_agents(Vec3 point, std::span<AgentId> buffer);
    [[nodiscard]] WorldResult<Found> find_agents(const Selection& agents,
                                                 std::span<AgentId> buffer);

    // Agents whose paths an obstacle cuts plan again, and any that it lands on walk out of it.
    [[nodiscard]] WorldResult<ObstacleId> add_obstacle(const ObstacleOptions& options);
    WorldError move_obstacle(ObstacleId obstacle, const Shape& shape);
    WorldError remove_obstacle(ObstacleId obstacle);
    // How far it has been pushed from where it was last put.
    [[nodiscard]] std::optional<Vec3> shift_of(ObstacleId obstacle) const;

    // In constant time. Agents whose paths it cuts plan again, and any in a doorway walk out of it.
    WorldError set_open(GateId gate, bool open);
    [[nodiscard]] std::optional<bool> is_open(GateId gate) const;

    // The watcher hears of those who are already there, too, in the next step.
    [[nodiscard]] WorldResult<WatchId> watch(const Area& area, Watcher& watcher);
    WorldError change_watch(WatchId watch, const Area& area);
    WorldError drop_watch(WatchId watch);

    // As `Pathfinder::find`, among the obstacles. An end inside one snaps out of it, as from a
    // wall.
    [[nodiscard]] Path find_path(const Query& query, std::span<Vec3> corners,
                                 std::span<PathLink> links = {});
    [[nodiscard]] Path find_path(const Profile& profile, const Query& query,
                                 std::span<Vec3> corners, std::span<PathLink> links = {});

    // The obstacles, the agents, and the whiskers that they last cast.
    void paint(Painter& painter) const;

    [[nodiscard]] std::size_t memory_bytes() const;

private:
    World(std::span<const Profile> profiles, WorldOptions options);

    struct State;
    Owned<State> state_;
};

} // namespace taut
