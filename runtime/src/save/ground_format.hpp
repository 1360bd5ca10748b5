#pragma once

// The saved form of what lies on the ground: gates, obstacles, and the log of their changes. An
// obstacle's anchors take a visibility query each, so they are not saved, and are placed again only
// for an obstacle that is not already as the save has it.

#include "context/profile_state.hpp"
#include "save/slot_format.hpp"

namespace taut {

template <class Coder> struct GroundFormat {
    static void code_gates(Coder& coder, Gates& gates) {
        for (std::uint64_t& word : gates.closed_.words) coder.fields(word);
        coder.fields(gates.closings_, gates.openings_);
    }

    static void code_floor_plane(Coder& coder, FloorPlane& floor_plane) {
        coder.fields(floor_plane.centre, floor_plane.slope, floor_plane.band_lift);
        code_unbounded(coder, floor_plane.half_height);
    }

    // The fields that a path depends on, apart from the outline.
    static void code_passage(Coder& coder, Obstacle& obstacle) {
        code_enum(coder, obstacle.pass, Pass::push);
        coder.fields(obstacle.revision, obstacle.jammed);
        coder.require(coder.field(obstacle.vault_cost) >= 0);
        code_floor_plane(coder, obstacle.floor_plane);
    }

    // Codes a ring of points, whose memory is `storage`. Returns whether loading it changed it.
    static bool code_ring(Coder& coder, Outline& ring, std::span<Point> storage) {
        const std::uint32_t count =
            code_count(coder, ring.size(), storage.size(), WorldError::full);
        coder.require(count > 0);
        bool has_changed = count != ring.size();
        for (Point& point : storage.first(count)) {
            const Point before = point;
            has_changed = code_outer_point(coder, point) != before || has_changed;
        }
        if constexpr (Coder::loads) ring = storage.first(count);
        return has_changed;
    }

    static void code_obstacle(Coder& coder, Obstacles& obstacles, Obstacle& obstacle) {
        const FloorPlane old_floor_plane = obstacle.floor_plane;
        const bool affected_paths = obstacle.affects_paths();
        code_passage(coder, obstacle);
        coder.fields(obstacle.jam_seconds, obstacle.jammed_at, obstacle.rise);
        const Vec2 shift = coder.field(obstacle.shift);
        const double thickness = coder.field(obstacle.thickness);
        coder.require(coder.field(obstacle.inverse_mass) > 0 && thickness >= 0 &&
                      thickness <= 4.0 * coordinate_limit &&
                      std::max(std::abs(shift.x), std::abs(shift.y)) < 4.0 * coordinate_limit);
        code_ring(coder, obstacle.ring, obstacles.slice_of(obstacles.rings_, obstacle));
        const bool has_moved =
            code_ring(coder, obstacle.outline, obstacles.slice_of(obstacles.outlines_, obstacle));
        if constexpr (Coder::loads) {
            obstacle.key = count_of(obstacles.profile_->props.all) + obstacle.id.slot;
            if (has_moved || !obstacles.index_.contains(obstacle.id.slot) ||
                affected_paths != obstacle.affects_paths() ||
                old_floor_plane != obstacle.floor_plane)
                obstacles.update_derived_data(obstacle);
        }
    }

    // The edits that the game has made since the last step.
    static void code_edits(Coder& coder, Obstacles& obstacles, std::uint32_t slots_used,
                           BitSet seen) {
        if constexpr (Coder::loads) obstacles.clear_edits();
        if constexpr (!Coder::loads && !Coder::writes) seen.clear();
        const std::uint32_t count = code_up_to(coder, obstacles.edit_count_, slots_used);
        for (std::uint32_t i = 0; i < count; ++i) {
            const std::uint32_t slot =
                code_up_to(coder, obstacles.edited_slots_[i], slots_used - 1);
            if constexpr (!Coder::loads && !Coder::writes) {
                coder.require(!seen.has(slot));
                seen.add(slot);
            }
            Obstacles::Edit& edit = obstacles.edits_[slot];
            coder.fields(edit.before, edit.existed, edit.affected_paths);
            if constexpr (Coder::loads) edit.is_listed = true;
        }
    }

    static void code_obstacles(Coder& coder, const ProfileStates& states, BitSet scratch) {
        const Coder before_slots = coder;
        SavedSlots slots;
        for (ProfileState& state : states.all()) {
            // Every profile has the same ids, so they are saved once, and read again for each.
            if (state.number > 0 && !Coder::loads) break;
            Obstacles& obstacles = state.obstacles;
            const std::uint32_t old_slots_used = obstacles.slots_.slots_used();
            coder = before_slots;
            slots = code_slots(coder, obstacles.slots_, scratch);
            for (std::uint32_t slot = 0; Coder::loads && slot < old_slots_used; ++slot) {
                if (obstacles.in_slot(slot) == nullptr) obstacles.index_.erase(slot);
            }
        }
        for (ProfileState& state : states.all()) {
            Obstacles& obstacles = state.obstacles;
            coder.fields(obstacles.revision_);
            for (Obstacle& obstacle : obstacles.slots_.storage().first(slots.live))
                code_obstacle(coder, obstacles, obstacle);
            code_edits(coder, obstacles, slots.used, scratch);
        }
    }

    // Only the latest `needed` changes are saved, since no agent has yet to read the others.
    static void code_changes(Coder& coder, ChangeLog& log, std::uint32_t needed) {
        for (std::uint64_t& word : log.closed_gates_.words) coder.fields(word);
        coder.fields(log.gates_revision_);
        const std::uint32_t end = coder.field(log.end_);
        const std::uint32_t count = code_count(coder, std::min(needed, count_of(log.changes_)),
                                               log.changes_.size(), WorldError::full);
        for (std::uint32_t place = end - count; place != end; ++place) {
            Change& change = log.changes_[place % log.changes_.size()];
            coder.fields(change.place, change.slot, change.is_opening, change.is_pushable);
        }
    }
};

} // namespace taut
