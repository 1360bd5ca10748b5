#pragma once

// The types that describe a `World`'s agents: how to add one, what it is doing, and the events that
// it raises. Lengths are in the level's units, and times in seconds.

#include "taut/obstacle.hpp"
#include "taut/pathfinder.hpp"
#include "taut/vec3.hpp"

#include <cstdint>
#include <optional>

namespace taut {

// A handle to an agent. It stays safe to use after the agent is removed, and never comes to name
// another, unless `World::restore` goes back to before it was made. A default one names no agent.
struct AgentId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(AgentId, AgentId) = default;
};

// The speed, the acceleration, the mass and the turn rate must each be from 1e-12 to 1e12.
struct AgentOptions {
    Vec3 position;           // It is snapped to the ground.
    double speed = 3.5;      // The top speed, in units per second.
    double acceleration = 8; // In units per second squared.
    // The radius of its body among other agents, which by default is the profile's. With 0 it
    // passes through them. Walls and obstacles always keep it at the profile's radius.
    std::optional<double> radius{};
    // When bodies touch, the lighter is moved more. The default is (radius / r) squared, where r is
    // the radius of the world's first profile. That makes it 1 for most agents.
    std::optional<double> mass{};
    // A fixed agent never moves, and paths go round it. Unless its radius is 0, it takes up one of
    // the world's obstacles.
    bool fixed = false;
    std::optional<Profile> profile{}; // One of the world's profiles. The default is the first.
    // Its own terrain rates and keys, as in a `Query`. They are copied.
    std::span<const TerrainCost> costs{};
    std::span<const GateId> keys{};
    // Whether it waits at a link until the game teleports it to the far end. Otherwise the next
    // step moves it across.
    bool waits_at_links = false;
    // Whether the game moves it, as it does a player: see `World::drive` and `World::set_position`.
    // The others avoid it and never push it. It takes no goals.
    bool driven = false;
    // Its right of way. An agent steps out of the lane of one whose priority is higher, if that one
    // is oncoming or faster.
    std::int32_t priority = 0;
    Vec3 facing{}; // The way that it faces at first. Only the level part counts. The default is +x.
    double turn_rate = 10;    // How fast its facing can turn, in radians per second.
    LinkKinds barred_links{}; // The kinds of link that it never takes.
};

// What `World::change` sets. Each field is as in `AgentOptions`, and an empty one is left as it is.
struct AgentChanges {
    std::optional<double> speed{};
    std::optional<double> acceleration{};
    std::optional<double> radius{}; // This leaves the mass as it is.
    std::optional<double> mass{};
    std::optional<std::int32_t> priority{};
    std::optional<double> turn_rate{};
    std::optional<bool> driven{};
};

// How an agent ends its journey.
struct GoalOptions {
    // It arrives once it has no more than this left to walk. A goal that is then sent within a
    // radius of the last one counts as the same goal, and the agent stays for as long as it is near
    // enough.
    double stopping_distance = 0;
    // If the goal is cut off, covered or off the mesh, it walks as near as it can and arrives
    // there, where it would otherwise be `blocked` or refused. It walks on if a way opens.
    bool partial = false;
    // It does not brake for the goal, and arrives as its body passes over it. Give it the next goal
    // on `arrived`, and it loses no speed. With no next goal, it then brakes to a halt.
    bool pass_through = false;
};

// A place in a formation, from the group's goal.
struct FormationPlace {
    double ahead = 0;
    double right = 0; // As seen from above.
};

struct GroupOptions {
    // A place for each agent, in the same order. If this is empty, the group keeps the shape that
    // it has now, with its centre on the goal. A place that is behind a wall or an obstacle, as
    // seen from the goal, is pulled in.
    std::span<const FormationPlace> formation{};
    // The way that the formation faces. The default is from the group's centre to the goal.
    Vec3 facing{};
    bool partial = false; // As in `GoalOptions`.
};

// How agents share a link. Those who cannot go yet queue before it, and go in the order they came.
struct LinkRules {
    std::uint32_t capacity = 1; // How many may be on it at once, in both directions. At least 1.
    // How long the world takes to carry an agent across, in a straight line. With 0, the agent is
    // put down at the far end in the step after its `link` event.
    double seconds = 0;
};

enum class Activity : std::uint8_t {
    idle,     // It has no goal. It steps aside for others, and then returns to its place.
    walking,  // It is on its way to its goal.
    vaulting, // It is crossing an obstacle, and will walk on.
    at_link,  // It is on a link, or about to cross one. It will then walk on.
    blocked,  // It is cut off from its goal. It waits, and walks on if a way opens.
    arrived,  // It has reached its goal, and behaves as if idle.
    queued,   // It is waiting for its turn at a link.
    holding,  // It keeps its place, and no one can shove it from there.
    driven,   // The game moves it.
};

// The enumerator's name, such as "at_link".
TAUT_API const char* name(Activity activity);

struct AgentState {
    Vec3 position;
    Vec3 velocity; // Always horizontal, even on a slope.
    Activity activity = Activity::idle;
    double radius = 0;
    RegionId region{}; // The smallest region that it is in.
    AgentId id{};
    // The velocity that it wants, before its acceleration limits that. A game that moves the body
    // itself uses this, and hands the result back with `World::set_position`.
    Vec3 desired_velocity{};
    Vec3 facing{}; // A level unit vector.
    bool is_paused = false;
};

// Where an agent is going. See `World::path_of`.
struct AgentPath {
    std::optional<Vec3> goal;      // Empty if it is idle, holding or driven.
    std::optional<AgentId> leader; // The agent that it follows.
    // Its next corners, as far as the goal or the next link, at the front of the caller's buffer.
    // An agent keeps up to 48. There are none while it waits for its first path.
    std::span<Vec3> corners;
    // To the end of its path, where a link counts for its straight length. With no path, it is the
    // straight distance to the goal.
    double distance_left = 0;
    std::optional<LinkId> next_link; // The first link on its path, or the one that it is on.
    bool is_partial = false;         // Whether its path ends short of the goal.
};

// An agent has at most one event of each kind in a step.
enum class EventKind : std::uint8_t {
    arrived,     // It is at its goal, or in a group packed round it. Raised once for each journey.
    stuck,       // For several seconds it has got no nearer, or has been buried. It keeps trying.
    blocked,     // No path to its goal is left.
    collided,    // It has come into contact with `other`.
    replanned,   // It has a new path, because the old one was cut, a way opened or it was held up.
    vault,       // It is starting across `obstacle`, from `start` to `landing`.
    link,        // It has reached `link`, which runs from `start` to `landing`.
    gave_up,     // Its tactics have made it drop its goal, or the agent that it followed has gone.
    lost_ground, // The new map has no ground where it stood, so it has been put on the nearest.
};

// The enumerator's name, such as "gave_up".
TAUT_API const char* name(EventKind kind);

// Something that happened to `agent` during a step. `EventKind` says which other fields are set.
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
