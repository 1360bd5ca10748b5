#pragma once

// A `World` holds everything that changes on a map: agents, run-time obstacles and gates. It does
// the work of dtCrowd and of dtTileCache's obstacles. Add agents, send them to goals, and call
// `step` once a frame. docs/world.md is the guide. Lengths are in the level's units, and times in
// seconds.

#include "taut/agent.hpp"
#include "taut/jobs.hpp"
#include "taut/map.hpp"
#include "taut/obstacle.hpp"
#include "taut/owned.hpp"
#include "taut/painter.hpp"
#include "taut/pathfinder.hpp"
#include "taut/result.hpp"
#include "taut/tactics.hpp"
#include "taut/watcher.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>

namespace taut {

// Why a call failed. A call that fails changes nothing.
enum class WorldError : std::uint8_t {
    no_error,
    bad_number,       // A number is not finite, or is out of range.
    stale_handle,     // The agent, obstacle or watch has been removed.
    unknown_id,       // No such region, terrain, gate, link, profile or requirement is known.
    full,             // A capacity in `WorldOptions` has been reached.
    off_mesh,         // A position has no ground that it can snap to.
    unreachable,      // Nothing could ever lead to the goal, or the agent is fixed or driven.
    bad_shape,        // The shape has no points, or touches or crosses itself.
    too_many_corners, // The shape needs more than `WorldOptions::max_obstacle_corners`.
    too_far,          // The shape reaches over half the level's width beyond the level.
    busy,             // A callback called `step`, or made a change where it may only read.
    no_requirement,   // The agent's tactics test a requirement that has not been provided.
    unusable,         // The world's options were out of range, or its allocation failed.
    bad_save,         // The bytes are not a save, or are cut short or damaged.
    newer_save,       // A newer version of Taut wrote the save.
    other_map,        // The save is of another map, or of other profiles of it.
    not_new,          // The world that is to take over has been used already.
};

// A phrase for a log, such as "it is off the mesh".
TAUT_API const char* describe(WorldError error);

template <class Value> using WorldResult = Result<Value, WorldError>;

// The capacities are fixed when the world is made, and decide how much memory it takes.
struct WorldOptions {
    std::uint32_t max_agents = 1024;
    std::uint32_t max_obstacles = 256;
    // The most corners that one obstacle may have once it is padded, which must be at least 4. A
    // box takes 12, and a disc 12 to 96. This also limits the points of a watched shape.
    std::uint32_t max_obstacle_corners = 128;
    // How much path planning a step may do, in the unit of `Path::work`. It must be more than 0. A
    // search that needs more goes on in the next step, and the remaining agents wait for their
    // turns.
    std::uint32_t planning_budget = 4000;
    // How agents bounce off each other: from 0, for people, to 1, which keeps momentum and energy.
    double rebound = 0;
    std::uint32_t max_watches = 16;
};

// Selects all of a world's agents.
struct Everyone {};

// The agents that a call applies to: one agent, those whose centres are within a shape, those
// within a region or its descendants, or all.
using Selection = std::variant<AgentId, Shape, RegionId, Everyone>;

// The result of `World::find_agents`, at the front of the caller's buffer. `count` is the number
// found, which is more than `agents` holds if the buffer was too small.
struct Found {
    std::span<AgentId> agents;
    std::size_t count = 0;
};

// What happened in a step. If `error` is set, no time passed and there are no events.
struct Events : std::span<const Event> {
    WorldError error = WorldError::no_error;
};

// Receives a step's events one at a time, for a game that prefers a callback to a loop.
class Listener {
public:
    virtual void hear(const Event& event) = 0;

protected:
    ~Listener() = default;
};

// A world allocates when it is made, and never again. Use it from one thread at a time, although
// between steps any number of `Pathfinder`s that were made for it may read it at once. The same
// calls always give the same results. The map must outlive it.
class TAUT_API World {
public:
    // Makes a world for agents of all the map's profiles, or of one. If the options are out of
    // range or memory runs out, `memory_bytes` is 0 and calls fail with `WorldError::unusable`.
    explicit World(const Map& map, WorldOptions options = {}) : World(map.profiles(), options) {}
    explicit World(const Profile& profile, WorldOptions options = {})
        : World(std::span(&profile, 1), options) {}

    // Advances time: plans paths, chooses every agent's velocity, and then moves them all. A long
    // step is split into short ones, and a step of 0 does nothing. The events last until the next
    // step, and you may change the world as you go through them.
    Events step(double seconds);
    // Steps, and then passes each event to the listener, which may call anything but `step`, `save`
    // and `restore`.
    WorldError step(double seconds, Listener& listener);
    // The same, with the work shared among the engine's threads. The results are the same to the
    // bit, on any number of threads. The game's callbacks all still run on the calling thread.
    Events step(double seconds, JobSystem& jobs);
    WorldError step(double seconds, Listener& listener, JobSystem& jobs);

    // Adds an idle agent.
    [[nodiscard]] WorldResult<AgentId> add_agent(const AgentOptions& options);
    // Moves an agent at once to a position, which is snapped to the ground. An agent that is on its
    // way keeps its goal. For any other, this becomes the place that it returns to after stepping
    // aside, and one that had arrived is idle if it is moved by over half its radius, or sent
    // flying.
    WorldError teleport(AgentId agent, Vec3 position, Vec3 velocity = {});
    // Tells the world where the game's physics has put an agent. Call it at every frame if you
    // like. The agent is snapped to the ground, and keeps its place, its turn at a link, and its
    // velocity if none is given. It keeps its path too, unless it has moved over four radii or
    // through a wall.
    //
    // A driven agent takes the position exactly, even in the air or off the mesh, and stays there
    // until the next call. Its velocity only warns the others, for a quarter of a second, and by
    // default is that of its latest move.
    //
    // On a link, an agent that `waits_at_links` may be put anywhere too, and has crossed once it is
    // at the landing. One that the world is carrying ignores the position.
    WorldError set_position(AgentId agent, Vec3 position, std::optional<Vec3> velocity = {});
    // Makes the agent a driven one, and has the world move it at this velocity until the next call
    // or `set_position`. It slides along walls and obstacles, and shoves other agents aside.
    WorldError drive(AgentId agent, Vec3 velocity);

    // The commands that take a `Selection` return the number of agents that took them. If a single
    // `AgentId` cannot, the call fails with the reason. With any other selection, agents that
    // cannot are passed over.
    //
    // `send` gives the agents a goal, and their paths are planned in the following steps. A goal
    // that moves may be sent at every frame. `stop` drops their goals, and they brake to a halt.
    // `remove` takes them out of the world.
    WorldResult<std::size_t> send(const Selection& agents, Vec3 goal,
                                  const GoalOptions& options = {});
    WorldResult<std::size_t> stop(const Selection& agents);
    WorldResult<std::size_t> remove(const Selection& agents);
    // The agents keep within `stopping_distance` of the leader, centre to centre, or as near as
    // they can get. They raise `arrived` each time that they catch up, and `gave_up` if it is
    // removed.
    WorldResult<std::size_t> follow(const Selection& agents, AgentId leader,
                                    double stopping_distance = 0);
    // Sends the agents up to an obstacle, as it stands now, on the side that is nearest to each.
    WorldResult<std::size_t> approach(const Selection& agents, ObstacleId obstacle,
                                      double stopping_distance = 0);
    // Sends agents to places round one goal. Those who stand together share one search. The places
    // follow from where the group is now, so give the order once, and not at every frame. It passes
    // over stale handles and agents that cannot go, and returns how many took the order. A
    // formation of another size than the group gives `bad_number`.
    WorldResult<std::size_t> send_group(std::span<const AgentId> agents, Vec3 goal,
                                        const GroupOptions& options = {});
    // As `stop`, but until their next order they neither step aside nor can be shoved.
    WorldResult<std::size_t> hold(const Selection& agents);
    // A paused agent brakes and stands, and keeps its orders. It may be given new ones meanwhile. A
    // driven agent refuses this, `stop` and `hold`.
    WorldResult<std::size_t> pause(const Selection& agents);
    WorldResult<std::size_t> resume(const Selection& agents);
    // Changes the agents' parameters, even in mid-walk. Of a fixed agent, it changes only the mass,
    // the priority and the turn rate. An agent that stops being driven is put on the ground, idle.
    WorldResult<std::size_t> change(const Selection& agents, const AgentChanges& changes);
    // Has the agents turn to face a direction, and keep to it even as they walk. A zero direction
    // restores the default, which is to face the way that they go, and their leader once they stop.
    WorldResult<std::size_t> face(const Selection& agents, Vec3 direction);

    // These replace the agents' terrain rates or keys, as in `AgentOptions`. The agents then plan
    // again.
    WorldResult<std::size_t> set_costs(const Selection& agents, std::span<const TerrainCost> costs);
    WorldResult<std::size_t> set_keys(const Selection& agents, std::span<const GateId> keys);
    // Likewise for the kinds of link that they never take.
    WorldResult<std::size_t> set_barred_links(const Selection& agents, LinkKinds kinds);

    // Gives nothing if the handle is stale.
    [[nodiscard]] std::optional<AgentState> state_of(AgentId agent) const;
    [[nodiscard]] std::size_t agent_count() const;
    // Fills the buffer with the states of as many agents as fit, and returns the part that was
    // filled. Their order changes only when an agent is added or removed.
    [[nodiscard]] std::span<AgentState> states(std::span<AgentState> buffer) const;
    // Gives nothing if the handle is stale.
    [[nodiscard]] std::optional<AgentPath> path_of(AgentId agent,
                                                   std::span<Vec3> corners = {}) const;

    // Supplies the test for a requirement that the bake's settings declare. Each one that a
    // profile's tree tests must be provided before agents of that profile are added.
    WorldError provide(std::string_view name, Requirement& requirement);
    // What an agent's tactics last decided. Gives nothing if the handle is stale.
    [[nodiscard]] std::optional<Decision> decision_of(AgentId agent) const;

    // The agent whose body covers the point, on the point's floor. If several do, it is the one
    // whose centre is nearest.
    [[nodiscard]] std::optional<AgentId> agent_at(Vec3 point);
    // Fills the buffer with the agents nearest to the point, nearest first, and returns the part
    // that was filled.
    [[nodiscard]] std::span<AgentId> nearest_agents(Vec3 point, std::span<AgentId> buffer);
    // Lists the agents in a selection.
    [[nodiscard]] WorldResult<Found> find_agents(const Selection& agents,
                                                 std::span<AgentId> buffer);

    // Adds an obstacle, with effect at once. Agents whose paths it cuts plan again, and any that it
    // lands on walk out of it.
    [[nodiscard]] WorldResult<ObstacleId> add_obstacle(const ObstacleOptions& options);
    // Gives an obstacle a new shape, which need not resemble the old one.
    WorldError move_obstacle(ObstacleId obstacle, const Shape& shape);
    WorldError remove_obstacle(ObstacleId obstacle);
    // How far agents have pushed an obstacle since it was added or last moved. Gives nothing if the
    // handle is stale.
    [[nodiscard]] std::optional<Vec3> shift_of(ObstacleId obstacle) const;
    // The count includes the obstacles of fixed agents. `obstacles` lists as many as fit.
    [[nodiscard]] std::size_t obstacle_count() const;
    [[nodiscard]] std::span<ObstacleId> obstacles(std::span<ObstacleId> buffer) const;
    // Gives nothing if the handle is stale.
    [[nodiscard]] std::optional<ObstacleState> obstacle_of(ObstacleId obstacle,
                                                           std::span<Vec3> points = {}) const;

    // Opens or closes a gate, in constant time. Agents whose paths it cuts plan again, and any in a
    // doorway walk out of it.
    WorldError set_open(GateId gate, bool open);
    // Gives nothing if the map has no such gate.
    [[nodiscard]] std::optional<bool> is_open(GateId gate) const;
    WorldError set_link_rules(LinkId link, const LinkRules& rules);
    // Gives nothing if the map has no such link.
    [[nodiscard]] std::optional<LinkRules> link_rules(LinkId link) const;

    // Starts watching an area. In the next step, the watcher is also told of the agents that are
    // already inside.
    [[nodiscard]] WorldResult<WatchId> watch(const Area& area, Watcher& watcher);
    // Gives a watch a new area. The watcher is told of the agents that this puts inside or outside.
    WorldError change_watch(WatchId watch, const Area& area);
    // Ends a watch. The watcher is not told that the agents inside have left.
    WorldError drop_watch(WatchId watch);
    // Gives a watch a new watcher. A watch that `restore` has brought back needs one.
    WorldError set_watcher(WatchId watch, Watcher& watcher);

    // Writes the world's whole state, and returns its size in bytes. If that is more than the
    // buffer holds, the buffer's contents are of no use, so call it with none to learn the size.
    // Saving changes nothing. This and `restore` fail with `busy` from any callback.
    [[nodiscard]] WorldResult<std::size_t> save(std::span<std::byte> buffer) const;
    // Replaces the world's state with a saved one, from this or any other process. All handles are
    // then as they were, and with the same `WorldOptions` the world carries on bit for bit. Any
    // bytes are safe to pass. It fails with `full` if a capacity is too small, and with
    // `no_requirement` unless the game's requirements have been provided.
    //
    // The last step's events are dropped. Forget any handle that was given out since the save,
    // because it will be given out again.
    //
    // A save holds no callbacks. A watch keeps its watcher if the world has a watch of the same
    // handle now. Any other is silent until `set_watcher` gives it one.
    WorldError restore(std::span<const std::byte> bytes);

    // Carries on, on this world's map, from where a world on another map of the level has got to.
    // This world must be new, apart from the requirements that it has been provided. The old one is
    // not changed.
    //
    // Agents, obstacles and watches keep their handles, and watches their watchers. Gates, keys,
    // terrain costs, profiles and regions carry over by name, and link rules by the link's ends. It
    // fails with `unknown_id` if an agent's profile or a watched region has gone, and with `full`
    // if a capacity is too small.
    WorldError take_over(const World& old);

    // As `Pathfinder::find`, but among this world's obstacles and gates. An end inside an obstacle
    // snaps out of it, as it would from a wall. The path is for the world's first profile, or for
    // the one given, which must be one of the world's.
    [[nodiscard]] Path find_path(const Query& query, std::span<Vec3> corners,
                                 std::span<PathLink> links = {});
    [[nodiscard]] Path find_path(const Profile& profile, const Query& query,
                                 std::span<Vec3> corners, std::span<PathLink> links = {});

    // Whether the world was made for agents of this profile.
    [[nodiscard]] bool has_profile(const Profile& profile) const;
    // A buffer of this many corners holds any path in this world that has no `via`.
    [[nodiscard]] std::size_t most_corners() const;

    // Draws the closed doors, the obstacles, the agents, and the whiskers that they last cast.
    void paint(Painter& painter) const;

    // How much the world holds from the map's allocator.
    [[nodiscard]] std::size_t memory_bytes() const;

private:
    friend class Pathfinder;

    World(std::span<const Profile> profiles, WorldOptions options);

    struct State;
    Owned<State> state_;
};

} // namespace taut
