#pragma once

// Reads a crowd scene from JSON, and makes a `Scene` of it: agents with starts and goals, and
// events that happen at set times. `taut simulate` and `taut-bench --scene` play scenes on a baked
// map. docs/commands.md shows the format.

#include "maps/geojson/props.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace taut::maps {

// One agent of a scene. A value that is left out takes the runtime's default.
struct SceneAgent {
    Position from;
    std::optional<Position> to{}; // An agent with no orders stands idle.
    std::optional<double> speed{};
    std::optional<double> acceleration{};
    std::optional<double> mass{};
    std::optional<double> radius{};
    bool fixed = false;                    // A fixed agent never moves.
    std::string profile{};                 // The name of the profile that it walks on.
    std::map<std::string, double> costs{}; // Rates by terrain name; infinite if impassable.
    std::vector<std::string> keys{};       // The names of the gates that it has keys to.
    std::int32_t priority = 0;             // Its right of way.
    bool hold = false;                     // Whether it keeps its place, and cannot be shoved.
    double stop_within = 0;                // How far short of its goal or its leader it may stop.
    bool partial = false; // Whether it goes as near as it can to a goal that is cut off.
    std::optional<std::size_t> follow{}; // The index of the agent that it follows.
    std::optional<Position> velocity{};  // If set, it is driven at this velocity throughout.
};

// How agents share the links of one name. A value that is left out takes the runtime's default.
struct SceneLink {
    std::optional<std::uint32_t> capacity{};
    std::optional<double> seconds{};
};

// Opens or closes the gate, which is a door or a link, with this name.
struct GateChange {
    std::string source_location; // Where it is in its file, for messages.
    std::string name;
    bool open = false;
};

// Adds an obstacle or changes a gate.
struct SceneEvent {
    double time = 0; // In seconds from the start.
    std::variant<Prop, GateChange> change;
};

struct Scene {
    double step = 1.0 / 60; // In seconds.
    double duration = 0;    // In seconds.
    double rebound = 0;     // `WorldOptions::rebound`, from 0 to 1.
    std::vector<SceneAgent> agents;
    std::vector<SceneEvent> events{}; // In order of time.
    // The names of the game's own tactics requirements that count as true. There is no game to ask
    // while a scene plays.
    std::vector<std::string> true_requirements{};
    std::map<std::string, SceneLink> links{}; // By the link's name.

    // The number of steps needed to cover the duration.
    [[nodiscard]] std::size_t step_count() const;
};

// Throws InputError.
Scene parse_scene(std::string_view text);

} // namespace taut::maps
