#pragma once

// The mutable state that queries run on. A loaded map is constant and shared between threads, so
// each `World`, and each `Pathfinder` that has no world, keeps its own gates and obstacles here.
// Queries only read it, and keep what they write in a `QueryScratch` (query/query_scratch.hpp).

#include "context/change_log.hpp"
#include "context/query_context.hpp"
#include "graph/plain_edges.hpp"

namespace taut {

// The state for one profile, that is, for one size of agent.
struct ProfileState {
    ProfileState(const ProfileData& data, const Gates& shared_gates, const WorldOptions& options,
                 Arena& arena);

    [[nodiscard]] QueryContext context_for(const QueryFilter& filter) const {
        return {*profile, obstacles, *gates, filter};
    }

    // Goes up with every change to an obstacle or a gate.
    [[nodiscard]] std::uint32_t revision() const {
        return obstacles.revision() + gates->revision();
    }

    const ProfileData* profile;
    std::uint32_t number = 0;        // Its place among the `ProfileStates`.
    std::uint32_t restore_count = 0; // How many times the world has been restored from a save.
    const Gates* gates;              // Shared with the other profiles.
    Obstacles obstacles;
    ChangeLog changes;
    PlainEdges plain_edges; // Built only if some query may have to search without the shortcuts.
    QueryFilter* default_filter; // The profile's own rates, and no keys.
    QueryFilter* custom_filter;  // Scratch for a command that brings its own costs or keys.
    // The callback that the game has provided for each node of the tactics tree, or null.
    std::array<Requirement*, max_tactics_nodes> requirements{};
};

// A `ProfileState` for each profile. They share the gates. Every change to an obstacle is made in
// all of them, so each holds every obstacle under the same id, padded for its own radius.
class ProfileStates {
public:
    // There must be at least one profile.
    ProfileStates(std::span<const Profile> profiles, const WorldOptions& options, Arena& arena);

    [[nodiscard]] std::span<ProfileState> all() const { return states_; }
    [[nodiscard]] ProfileState& first() const { return states_.front(); }
    // Null if the profile is not one of these.
    [[nodiscard]] ProfileState* find(const Profile& profile) const;
    [[nodiscard]] Gates& gates() const { return *gates_; }

    // Writes the changes since the last call into each profile's log.
    void commit_changes() const;

    // These implement the `World` calls of the same names. A call that fails changes nothing.
    WorldResult<ObstacleId> add_obstacle(const ObstacleOptions& options) const;
    WorldError move_obstacle(ObstacleId id, const Shape& shape) const;
    WorldError remove_obstacle(ObstacleId id) const;
    // These apply the `Obstacles` calls of the same names to every profile. `by` is in the level's
    // units, and `now` is the world's time in seconds.
    void push(std::uint32_t slot, Vec2 by) const;
    void jam(std::uint32_t slot, double now) const;
    void unjam(std::uint32_t slot) const;

private:
    // Stages a shape in every profile, and gives the first error.
    [[nodiscard]] WorldError stage_shape(const Shape& shape) const;

    Gates* gates_ = nullptr;
    std::span<ProfileState> states_;
};

} // namespace taut
