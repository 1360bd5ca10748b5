#include "world/selection.hpp"

#include "obstacles/shapes.hpp"

namespace taut {
namespace {

template <class KeyOf> Chosen gather(Simulation& world, Vec2 centre, double reach, KeyOf key_of) {
    std::size_t count = 0;
    world.index().each_within(centre, reach, [&](std::uint32_t index, double squared) {
        const Agent& agent = world.agents.all()[index];
        if (const std::optional<double> key = key_of(agent, squared))
            world.chosen[count++] = {*key, agent.id.slot};
    });
    std::ranges::sort(world.chosen.first(count));
    return world.chosen.first(count);
}

} // namespace

WorldResult<Chosen> choose(Simulation& world, const Selection& selection) {
    if (const auto* const id = std::get_if<AgentId>(&selection)) {
        if (world.agents.find(*id) == nullptr) return WorldError::stale_handle;
        world.chosen[0] = {0, id->slot};
        return Chosen(world.chosen.first(1));
    }
    const auto* const shape = std::get_if<Shape>(&selection);
    if (shape == nullptr) {
        return gather(world, {}, std::numeric_limits<double>::infinity(),
                      [](const Agent&, double) { return 0.0; });
    }
    if (const WorldError error = check_numbers(*shape); error != WorldError::no_error) return error;
    const auto [low, high] = bounds_of(*shape);
    return gather(world, (low + high) / 2, distance(low, high) * 0.5001,
                  [&](const Agent& agent, double) {
                      return covers(*shape, agent.position) ? std::optional(0.0) : std::nullopt;
                  });
}

Chosen choose_within(Simulation& world, Vec2 point, double reach) {
    if (!is_finite(point)) return {};
    return gather(world, point, reach, [](const Agent&, double squared) { return squared; });
}

Chosen choose_nearest(Simulation& world, Vec2 point, std::size_t count) {
    count = is_finite(point) ? std::min(count, world.agents.all().size()) : 0;
    Chosen found;
    for (double reach = 4 * world.index().largest_radius() + 1024 * world.level->grid.step;
         found.size() < count; reach *= 2) {
        found = choose_within(world, point, reach);
    }
    return found.first(count);
}

} // namespace taut
