#include "context/profile_state.hpp"

#include "base/quantities.hpp"
#include "obstacles/shapes.hpp"

#include <cassert>
#include <numbers>

namespace taut {

ProfileState::ProfileState(const ProfileData& data, const Gates& shared_gates,
                           const WorldOptions& options, Arena& arena)
    : profile(&data), gates(&shared_gates), obstacles(data, options, arena),
      changes(shared_gates, options.max_agents > 0, arena),
      default_filter(allocate_filters(*data.marks, 1, arena).data()),
      custom_filter(allocate_filters(*data.marks, 1, arena).data()) {
    if (arena.failed()) return;
    default_filter->set_costs(data.overlay, {});
    // Without obstacles, such a search still shows a partial path what terrain or a manual network
    // cuts off, and takes agents round congestion.
    if (options.max_obstacles > 0 || options.max_agents > 0 || !data.props.all.empty() ||
        !data.overlay.borders.empty() || data.network.is_manual)
        plain_edges = {data.network, arena};
}

ProfileStates::ProfileStates(std::span<const Profile> profiles, const WorldOptions& options,
                             Arena& arena) {
    assert(!profiles.empty());
    const Gates gates(*profiles[0].data().marks, arena);
    gates_ = arena.allocate(1, gates).data();
    if (arena.failed()) return;
    states_ = arena.make<ProfileState>(profiles.size(), [&](std::size_t i) {
        ProfileState state(profiles[i].data(), *gates_, options, arena);
        state.number = static_cast<std::uint32_t>(i);
        return state;
    });
}

ProfileState* ProfileStates::find(const Profile& profile) const {
    const auto found = std::ranges::find(states_, profile, [](const ProfileState& profile_state) {
        return Profile(*profile_state.profile);
    });
    return found == states_.end() ? nullptr : &*found;
}

void ProfileStates::commit_changes() const {
    for (ProfileState& state : states_)
        state.changes.commit(*state.profile, state.obstacles, *gates_);
}

WorldError ProfileStates::stage_shape(const Shape& shape) const {
    for (ProfileState& profile_state : states_) {
        if (const WorldError error = profile_state.obstacles.stage_shape(shape);
            error != WorldError::no_error)
            return error;
    }
    return WorldError::no_error;
}

WorldResult<ObstacleId> ProfileStates::add_obstacle(const ObstacleOptions& options) const {
    const double cost = options.vault_cost.value_or(0);
    if (!(cost == 0 || is_valid_quantity(cost)) || !is_valid_quantity(options.mass.value_or(1)))
        return WorldError::bad_number;
    if (const WorldError error = stage_shape(options.shape); error != WorldError::no_error)
        return error;
    if (first().obstacles.full()) return WorldError::full;

    const ProfileData& profile = *first().profile;
    // The default vault cost and mass follow from the radius of a disc of the same area.
    const double disc_radius =
        std::sqrt(area_of(options.shape, profile.grid.up) / std::numbers::pi);
    // Every profile has seen the same additions and removals, so each gives the same id.
    ObstacleId id;
    for (ProfileState& profile_state : states_) {
        id = profile_state.obstacles.add(
            options.pass, options.vault_cost.value_or(2 * disc_radius),
            options.mass.value_or(default_mass(disc_radius, profile.radius)));
    }
    return id;
}

WorldError ProfileStates::move_obstacle(ObstacleId id, const Shape& shape) const {
    if (first().obstacles.find(id) == nullptr) return WorldError::stale_handle;
    if (const WorldError error = stage_shape(shape); error != WorldError::no_error) return error;
    for (ProfileState& profile_state : states_) profile_state.obstacles.move(id.slot);
    return WorldError::no_error;
}

WorldError ProfileStates::remove_obstacle(ObstacleId id) const {
    if (first().obstacles.find(id) == nullptr) return WorldError::stale_handle;
    for (ProfileState& profile_state : states_) profile_state.obstacles.remove(id.slot);
    return WorldError::no_error;
}

void ProfileStates::push(std::uint32_t slot, Vec2 by) const {
    for (ProfileState& profile_state : states_)
        profile_state.obstacles.push(slot, by / profile_state.profile->grid.step);
}

void ProfileStates::jam(std::uint32_t slot, double now) const {
    for (ProfileState& profile_state : states_) profile_state.obstacles.jam(slot, now);
}

void ProfileStates::unjam(std::uint32_t slot) const {
    for (ProfileState& profile_state : states_) profile_state.obstacles.unjam(slot);
}

} // namespace taut
