#include "bake/surface/pad.hpp"

#include "maps/input.hpp"
#include "mesh/offset.hpp"

namespace taut::bake {
namespace {

constexpr std::size_t most_padded_vertices = 16'000'000;

// The floor winds once, and each raw offset curve takes away at least once from all that it covers.
// What still winds positively is free.
template <class OffsetFor> Rings free_space(const Plan& plan, double radius, OffsetFor offset_of) {
    if (radius == 0 && plan.solids.empty()) return plan.floor;
    Rings curves;
    std::size_t vertices = 0;
    const auto add_offset = [&](const Rings& rings, double thickness) {
        const Offset offset = offset_of(thickness);
        for (const Ring& ring : rings) {
            const std::size_t count = offset_ring(ring, offset, {});
            vertices += count;
            if (vertices > most_padded_vertices) {
                throw maps::InputError("padding the level takes more than the limit of {} vertices",
                                       most_padded_vertices);
            }
            offset_ring(ring, offset, curves.emplace_back(count));
        }
    };
    const auto add = [&](const Rings& rings, double thickness) {
        radius + thickness == 0 ? append(curves, rings) : add_offset(rings, thickness);
    };
    add(plan.floor, 0);
    for (const Solid& solid : plan.solids) {
        add(solid.outlines, solid.thickness);
        add_offset(solid.thin, solid.thickness);
    }
    return positive_part(curves);
}

} // namespace

Rings padded_space(const Plan& plan, double radius) {
    return free_space(plan, radius,
                      [&](double thickness) { return offset_for(radius, thickness); });
}

Rings bare_space(const Plan& plan, double radius) {
    return free_space(plan, 0, [&](double thickness) {
        Offset offset = offset_for(0, thickness);
        if (thickness > 0) offset.largest_turn = offset_for(radius / 8, thickness).largest_turn;
        return offset;
    });
}

} // namespace taut::bake
