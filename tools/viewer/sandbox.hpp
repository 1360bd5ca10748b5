#pragma once

// The run-time side of the viewer: a `World` on the latest bake, in which the user can query a
// path, drop crates (square run-time obstacles), open and close gates, and send agents about. Each
// bake gets a new sandbox. None of its state is saved to a file.

#include "tools/scene/requirement_stub.hpp"
#include "tools/viewer/rebaker.hpp"

namespace taut::view {

// The path query that the user clicked out, and its latest answer.
struct ClickedPath {
    Vec3 from;
    Vec3 to;
    Status status = Status::off_mesh;
    double length = 0;
    double cost = 0;
    double microseconds = 0;       // The time that the query took.
    std::vector<Vec3> corners{};   // The path's points, projected on to the ground.
    std::vector<PathLink> links{}; // Each link's `from` is an index into `corners`.
};

// Positions are in the level's coordinates. A call that the world may refuse returns the world's
// reason, or `WorldError::no_error`.
class Sandbox {
public:
    // If `previous` is not null, its crates, gates, agents and path query carry over, wherever the
    // new map allows.
    Sandbox(std::shared_ptr<const BakeSnapshot> snapshot, const Sandbox* previous);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    [[nodiscard]] const BakeSnapshot& snapshot() const { return *snapshot_; }
    [[nodiscard]] const Profile& profile() const { return snapshot_->profile; }
    [[nodiscard]] const World& world() const { return world_; }

    // Finds and times a path. The query is repeated whenever a crate is added or removed, or a gate
    // changes.
    void find_path(Vec3 from, Vec3 to);
    [[nodiscard]] const std::optional<ClickedPath>& clicked_path() const { return clicked_path_; }

    // Colours the ground by what can be reached from a position, or by nothing. That too is
    // repeated whenever a crate or a gate changes.
    void show_reach_from(std::optional<Vec3> position);
    [[nodiscard]] const DrawList& reach() const { return reach_; }

    // Removes the crate at this position if there is one, and otherwise adds one.
    WorldError toggle_crate(Vec3 position, Pass pass);
    void toggle_gate(GateId gate);
    // Returns the gate of the nearest door or link end, if one is within `reach` level units.
    [[nodiscard]] std::optional<GateId> gate_near(Vec3 position, double reach) const;

    // Adds an agent and selects it.
    WorldError spawn_agent(Vec3 position);
    WorldError send_selected(Vec3 goal);
    // Sends all the agents as a group that keeps its shape.
    WorldError send_group(Vec3 goal);
    // Selects the agent at this position, and returns false if there is none.
    bool select_at(Vec3 position);
    [[nodiscard]] std::optional<AgentId> selected() const { return selected_; }
    // Removes all agents and crates.
    void clear();

    // Remembers the present moment, which `rewind` then goes back to as often as it is called.
    WorldError set_bookmark();
    [[nodiscard]] bool has_bookmark() const { return bookmark_.has_value(); }
    WorldError rewind();

    void step(double seconds);
    void paint(Painter& painter) const;

    // Returns the names of the game-defined requirements that the map's tactics use.
    [[nodiscard]] const std::set<std::string>& requirements() const { return requirements_; }
    // Answers those requirements. The user chooses which of them hold.
    tools::RequirementStub requirement_stub;

private:
    struct PlacedCrate {
        ObstacleId id;
        Vec3 position; // Where the crate was dropped. Agents may have pushed it since.
        Pass pass;
    };
    // A saved world, with the sandbox's own records of it. Restoring keeps their handles valid.
    struct Bookmark {
        std::vector<std::byte> world;
        std::vector<PlacedCrate> crates;
        std::vector<AgentId> agents;
        std::set<std::string> toggled_gates;
        std::optional<AgentId> selected;
    };

    // Returns the radius of spawned agents, which also sets the size of crates.
    [[nodiscard]] double agent_radius() const;
    [[nodiscard]] Vec3 position_of(const PlacedCrate& crate) const {
        return crate.position + world_.shift_of(crate.id).value_or(Vec3{});
    }
    WorldError add_crate(Vec3 position, Pass pass);
    void copy_state_from(const Sandbox& previous);
    void refresh_path();

    std::shared_ptr<const BakeSnapshot> snapshot_;
    World world_;
    std::set<std::string> requirements_;
    std::vector<PlacedCrate> crates_;
    std::vector<AgentId> agents_;
    // The names of gates that are not in their starting state.
    std::set<std::string> toggled_gates_;
    std::optional<AgentId> selected_;
    std::optional<ClickedPath> clicked_path_;
    std::optional<Vec3> reach_start_;
    DrawList reach_;
    std::optional<Bookmark> bookmark_;
};

} // namespace taut::view
