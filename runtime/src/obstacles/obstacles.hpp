#pragma once

// The run-time obstacles on one profile. They serve the purpose of dtTileCache's temporary
// obstacles, but nothing is rebuilt: the mesh stays as it was baked. Each obstacle is padded by the
// agent's radius and kept as an outline. Queries test their legs against the outlines, and the
// search takes in the corners of those that it hits.

#include "base/slot_map.hpp"
#include "map/anchors.hpp"
#include "obstacles/padded_shape.hpp"

namespace taut {

// The most anchors that one obstacle has.
constexpr std::size_t max_anchors = 4;

// A circle that holds an obstacle or a door, in grid units.
struct Circle {
    Vec2 centre;
    double radius = 0;
};

// Writes as many points of an obstacle's own shape as fit, in the level's axes and units, and
// returns the shape.
Shape shape_of(const Grid& grid, const Obstacle& obstacle, std::span<Vec3> points);

// Holds a profile's obstacles, in memory that is allocated once. An obstacle is addressed by the
// slot of its id, which must be in use. Any number of threads may call the const functions.
class Obstacles {
public:
    Obstacles() = default; // Has no obstacles, and no room for any.
    Obstacles(const ProfileData& profile, const WorldOptions& options, Arena& arena);

    // Pads a shape, for the next `add` or `move` to use. No obstacle is touched.
    WorldError stage_shape(const Shape& shape) { return staged_.set(*profile_, shape); }
    // Adds an obstacle with the staged shape. The set must not be full. `vault_cost` is in the
    // level's units.
    ObstacleId add(Pass pass, double vault_cost, double mass);

    // Gives an obstacle the staged shape.
    void move(std::uint32_t slot);
    void remove(std::uint32_t slot);
    // Slides an obstacle by an offset in grid units, with no test for collisions. Does nothing if
    // that would take it out of the range of coordinates.
    void push(std::uint32_t slot, Vec2 by);
    // Makes a pushable obstacle solid. `now` is the world's time, in seconds.
    void jam(std::uint32_t slot, double now);
    void unjam(std::uint32_t slot);

    // Copies the obstacles of a profile on another map, with their ids, into a set that has never
    // held
    // any. `points` is scratch for one shape. After a failure, call `clear`.
    WorldError take_over(const Obstacles& old, std::span<Vec3> points);
    // Makes the set as it was when new.
    void clear();

    [[nodiscard]] std::uint32_t slots_used() const { return slots_.slots_used(); }
    [[nodiscard]] bool full() const { return slots_.full(); }
    [[nodiscard]] std::uint32_t capacity() const { return count_of(edited_slots_); }
    [[nodiscard]] std::uint32_t max_corners() const { return stride_; }
    [[nodiscard]] std::span<const Obstacle> all() const { return slots_.all(); }
    [[nodiscard]] const Obstacle* find(ObstacleId id) const { return slots_.find(id); }
    [[nodiscard]] const Obstacle& at(std::uint32_t slot) const { return slots_.at(slot); }
    // Null if the slot is free.
    [[nodiscard]] const Obstacle* in_slot(std::uint32_t slot) const { return slots_.in_slot(slot); }
    // Its items are the obstacles' slots.
    [[nodiscard]] const FootprintIndex& index() const { return index_; }
    // Goes up with every change to any obstacle.
    [[nodiscard]] std::uint32_t revision() const { return revision_; }

    // Calls `accept(obstacle)` for each obstacle whose box overlaps `box`. Stops and returns true
    // as soon as `accept` does.
    template <class Accept> bool any_near(Box box, Accept accept) const {
        return index_.any_near(box, [&](std::uint32_t slot) {
            return overlap(at(slot).box, box) && accept(at(slot));
        });
    }

    // What a slot held before its first change since `clear_edits`.
    struct Edit {
        Circle before;
        bool is_listed = false;
        bool existed = false;
        bool affected_paths = false;
    };
    // Calls `visit(slot, edit)` for each slot that has changed since `clear_edits`. An obstacle
    // that was both added and removed in that time is no change.
    template <class Visit> void for_each_edit(Visit visit) const {
        for (const std::uint32_t slot : edited_slots_.first(edit_count_)) {
            if (edits_[slot].existed || in_slot(slot) != nullptr) visit(slot, edits_[slot]);
        }
    }
    void clear_edits() {
        for (const std::uint32_t slot : edited_slots_.first(std::exchange(edit_count_, 0)))
            edits_[slot] = {};
    }

private:
    template <class Coder> friend struct GroundFormat;

    // An obstacle's own part of one of the arrays that have `stride_` entries per slot.
    [[nodiscard]] std::span<Point> slice_of(std::span<Point> pool, const Obstacle& obstacle) const {
        return pool.subspan(std::size_t{obstacle.id.slot} * stride_, stride_);
    }
    Obstacle& begin_edit(std::uint32_t slot, bool is_new = false);
    void apply_staged_shape(Obstacle& obstacle);
    void update_derived_data(Obstacle& obstacle);

    const ProfileData* profile_ = nullptr;
    std::uint32_t stride_ = 0;
    SlotMap<Obstacle> slots_;
    FootprintIndex index_;
    std::span<Point> rings_;
    std::span<Point> outlines_;
    std::span<Anchor> anchors_;
    std::span<Edit> edits_; // Per slot.
    std::span<std::uint32_t> edited_slots_;
    std::uint32_t edit_count_ = 0;
    std::uint32_t revision_ = 0;
    // These two are scratch memory for making a change.
    PaddedShape staged_;
    NodeVisibility node_visibility_;
};

} // namespace taut
