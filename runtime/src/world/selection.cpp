#include "world/selection.hpp"

#include "obstacles/shapes.hpp"

namespace taut {
namespace {

// Lists the agents within `reach` of `centre` as seen from above, sorted by key and then by slot.
// `key_of(agent, squared_distance)` returns the agent's key, or nothing to leave the agent out.
template <class KeyOf>
SelectedAgents collect_agents(Simulation& world, Vec2 centre, double reach, KeyOf key_of) {
    std::size_t count = 0;
    world.fresh_proximity_grid().for_each_within(
        centre, reach, [&](std::uint32_t index, double squared) {
            const Agent& agent = world.agents.all()[index];
            if (const std::optional<double> key = key_of(agent, squared))
                world.selection_scratch[count++] = {*key, agent.id.slot};
        });
    std::ranges::sort(world.selection_scratch.first(count));
    return world.selection_scratch.first(count);
}

// Converts a point from the game's axes. A flat level ignores its height.
Place place_on_level(const ProfileData& profile, Vec3 point) {
    const Place place = to_z_up(point, profile.grid.up);
    return profile.mesh.is_flat() ? Place{place.xy} : place;
}

} // namespace

WorldResult<SelectedAgents> select_agents(Simulation& world, const Selection& selection) {
    if (const auto* const id = std::get_if<AgentId>(&selection)) {
        if (world.agents.find(*id) == nullptr) return WorldError::stale_handle;
        world.selection_scratch[0] = {0, id->slot};
        return SelectedAgents(world.selection_scratch.first(1));
    }
    const auto* const shape = std::get_if<Shape>(&selection);
    if (shape == nullptr) {
        // `Everyone` is treated as region 0, the world, from which all other regions descend.
        const auto* const region_id = std::get_if<RegionId>(&selection);
        const std::uint32_t region = region_id != nullptr ? number_of(*region_id) : 0;
        const MarkTable& marks = *world.first_profile->marks;
        if (region >= marks.regions.size()) return WorldError::unknown_id;
        return collect_agents(
            world, {}, std::numeric_limits<double>::infinity(), [&](const Agent& agent, double) {
                return marks.is_within(agent.region(), region) ? std::optional(0.0) : std::nullopt;
            });
    }
    if (const WorldError error = validate_shape(*shape); error != WorldError::no_error)
        return error;
    // Search the circle round the shape's bounds. Its radius is a little over half their diagonal,
    // so that rounding cannot lose an agent at a corner.
    constexpr double radius_per_diagonal = 0.5001;
    const Grid& grid = world.first_profile->grid;
    const auto [low, high] = bounds_of(*shape, grid.up);
    const FloorPlane floor_plane = floor_plane_of(*shape, *world.first_profile);
    return collect_agents(world, (low + high) / 2, distance(low, high) * radius_per_diagonal,
                          [&](const Agent& agent, double) {
                              const bool is_within =
                                  shape_contains(*shape, grid.up, agent.body.position) &&
                                  floor_plane.contains(grid.on_grid(agent.body.place()));
                              return is_within ? std::optional(0.0) : std::nullopt;
                          });
}

SelectedAgents select_nearest(Simulation& world, Vec3 point, std::size_t count) {
    // The search doubles its reach until it has enough agents, so the first reach affects only the
    // speed. The grid steps make it positive even if every agent has a radius of 0.
    constexpr double first_reach_radii = 4;
    constexpr double first_reach_grid_steps = 1024;
    const Place place = place_on_level(*world.first_profile, point);
    count = is_finite(point) ? std::min(count, world.agents.all().size()) : 0;
    SelectedAgents found;
    for (double reach = first_reach_radii * world.fresh_proximity_grid().max_agent_radius() +
                        first_reach_grid_steps * world.first_profile->grid.step;
         found.size() < count; reach *= 2) {
        found = collect_agents(world, place.xy, reach, [&](const Agent& agent, double) {
            const double squared = squared_distance(place, agent.body.place());
            return squared <= reach * reach ? std::optional(squared) : std::nullopt;
        });
    }
    return found.first(count);
}

const Agent* select_agent_at(Simulation& world, Vec3 point) {
    if (!is_finite(point)) return nullptr;
    const ProfileData& profile = *world.first_profile;
    const Place place = place_on_level(profile, point);
    const HeightBand floor_band = profile.floor_band_at(place.height / profile.grid.step);
    const SelectedAgents found =
        collect_agents(world, place.xy, world.fresh_proximity_grid().max_agent_radius(),
                       [&](const Agent& agent, double squared) {
                           const bool covers_point =
                               squared <= agent.body.radius * agent.body.radius &&
                               floor_band.contains(agent.body.height / profile.grid.step);
                           return covers_point ? std::optional(squared) : std::nullopt;
                       });
    return found.empty() ? nullptr : &world.agents.at(found[0].second);
}

} // namespace taut
