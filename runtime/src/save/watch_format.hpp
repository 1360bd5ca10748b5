#pragma once

// The saved form of the watches: their areas, and what each last reported of every agent.

#include "save/ground_format.hpp"
#include "world/watches.hpp"

namespace taut {

template <class Coder> struct WatchFormat {
    static void code_area(Coder& coder, Watches& watches, Watches::Watch& watch) {
        const std::uint32_t root = coder.field(watch.root);
        coder.require(root == Watches::in_shape ||
                      root < watches.first_profile_->marks->regions.size());
        if (root != Watches::in_shape) return;
        const std::uint32_t count =
            code_count(coder, watch.shape.points.size(), watches.max_points_, WorldError::full);
        const auto points =
            watches.points_.subspan(std::size_t{watch.id.slot} * watches.max_points_, count);
        coder.require(count > 0);
        for (Vec3& point : points) coder.fields(point.x, point.y, point.z);
        coder.fields(watch.shape.radius, watch.bounds);
        GroundFormat<Coder>::code_floor_plane(coder, watch.floor_plane);
        if constexpr (Coder::loads) watch.shape.points = points;
    }

    // `agent_slots` is how many slots the saved world's agents have used.
    static void code_memberships(Coder& coder, Watches& watches, const Watches::Watch& watch,
                                 std::uint32_t agent_slots) {
        const std::size_t region_count = watches.first_profile_->marks->regions.size();
        const auto row = watches.reported_.subspan(std::size_t{watch.id.slot} * watches.max_agents_,
                                                   watches.max_agents_);
        for (Watches::ReportedMembership& reported : row.first(agent_slots)) {
            const auto [region, root] = coder.field(reported.membership);
            coder.require(root >= Watches::in_shape ? region == root
                                                    : std::max(region, root) < region_count);
            if (root != none) coder.fields(reported.generation);
        }
        if constexpr (Coder::loads)
            std::ranges::fill(row.subspan(agent_slots), Watches::ReportedMembership{});
    }

    static void code_watches(Coder& coder, Watches& watches, std::uint32_t agent_slots,
                             BitSet scratch) {
        // A watch keeps its watcher only if the slot now holds a watch with the same handle.
        const std::span<WatchId> old_ids = watches.ids_to_notify_;
        if constexpr (Coder::loads) {
            std::ranges::fill(old_ids, WatchId{});
            for (const Watches::Watch& watch : watches.slots_.all())
                old_ids[watch.id.slot] = watch.id;
        }
        const SavedSlots slots = code_slots(coder, watches.slots_, scratch);
        for (Watches::Watch& watch : watches.slots_.storage().first(slots.live)) {
            code_area(coder, watches, watch);
            code_memberships(coder, watches, watch, agent_slots);
            if (Coder::loads && old_ids[watch.id.slot] != watch.id) watch.watcher = nullptr;
        }
    }
};

} // namespace taut
