#pragma once

#include "base/slots.hpp"
#include "mesh/storey.hpp"
#include "obstacles/slabs.hpp"
#include "obstacles/survey.hpp"
#include "taut/world.hpp"

namespace taut {

// In grid units.
struct Obstacle {
    ObstacleId id;
    Pass pass = Pass::around;
    bool jammed = false; // It is for pushing but would not budge, so paths go round it.
    std::uint32_t ring_size = 0;
    std::uint32_t outline_size = 0;
    Box box;
    Vec2 centre; // With `reach`, a circle that holds the outline.
    double reach = 0;
    double thickness = 0;
    double vault_cost = 0;
    double inverse_mass = 0;
    double jam_seconds = 0; // Doubles each time, so that the hopeless are soon left alone.
    double jammed_at = 0;
    Vec2 shift; // How far it has been pushed. Its points follow in whole steps.
    double rise = 0;
    Storey storey;

    [[nodiscard]] bool is_solid() const { return pass == Pass::around || jammed; }
    [[nodiscard]] bool shapes_paths() const { return pass != Pass::push || jammed; }
};

// What obstacles make of a straight line.
struct Passage {
    bool blocked = false;
    bool vaults = false;
    double toll = 0; // The cost of the vaults that it starts.
};

// The obstacles that stand on a profile, each padded for it.
class Obstacles {
public:
    Obstacles(const ProfileData& level, const WorldOptions& options, Arena& arena);

    WorldResult<ObstacleId> add(const ObstacleOptions& options);
    WorldError move(ObstacleId id, const Shape& shape);
    WorldError remove(ObstacleId id);
    void push(std::uint32_t slot, Vec2 by);
    void jam(std::uint32_t slot, double now);
    // What held a jammed obstacle may have gone, so now and then it is worth another push.
    void loosen_near(Point point, double reach, double now);

    [[nodiscard]] std::span<const Obstacle> all() const { return slots_.all(); }
    [[nodiscard]] const Obstacle* find(ObstacleId id) const { return slots_.find(id); }
    [[nodiscard]] const Obstacle& at(std::uint32_t slot) const { return slots_.at(slot); }

    // Every point of every outline has a number: its obstacle's slot times the stride, plus its
    // place.
    [[nodiscard]] std::uint32_t stride() const { return stride_; }
    [[nodiscard]] std::span<const Footing> footings() const { return footings_; }
    [[nodiscard]] const Anchors& anchors_of(std::uint32_t slot) const { return anchors_[slot]; }
    [[nodiscard]] Outline outline_of(const Obstacle& obstacle) const {
        return part_of(outlines_, obstacle).first(obstacle.outline_size);
    }
    [[nodiscard]] Outline ring_of(const Obstacle& obstacle) const {
        return part_of(rings_, obstacle).first(obstacle.ring_size);
    }

    // These count the changes that may have cut a path, and those that may have opened one.
    [[nodiscard]] std::uint32_t closings() const { return closings_; }
    [[nodiscard]] std::uint32_t openings() const { return openings_; }

    // Offers `accept` each obstacle whose box meets this one, until it returns true.
    template <class Accept> bool any_near(Box box, Accept accept) const {
        return slabs_.any_near(box, [&](std::uint32_t slot) {
            return overlap(at(slot).box, box) && accept(at(slot));
        });
    }

    [[nodiscard]] bool holds(const Obstacle& obstacle, Place place) const {
        const Point point = to_point(place.plan);
        return overlap(obstacle.box, {point, point}) && contains(outline_of(obstacle), point) &&
               obstacle.storey.holds(place);
    }

    [[nodiscard]] bool holds(const Obstacle& obstacle, Location at) const {
        return overlap(obstacle.box, {at.point, at.point}) &&
               holds(obstacle, place_of(level_->mesh, at));
    }
    // Where a line goes in, unless it starts inside: nothing is kept from leaving an obstacle.
    [[nodiscard]] std::optional<Entry> entry_of(const Obstacle& obstacle, Location from,
                                                Point to) const;
    [[nodiscard]] Passage passage(Location from, Point to) const;
    [[nodiscard]] bool is_in_solid(Location at) const;

private:
    template <class T>
    [[nodiscard]] std::span<T> part_of(std::span<T> pool, const Obstacle& obstacle) const {
        return pool.subspan(std::size_t{obstacle.id.slot} * stride_, stride_);
    }
    WorldResult<Obstacle> draft(Obstacle obstacle, const Shape& shape);
    void put_down(Obstacle& obstacle);
    void take_stock(Obstacle& obstacle);

    const ProfileData* level_;
    std::uint32_t stride_;
    Slots<Obstacle> slots_;
    Slabs slabs_;
    Sight sight_;
    std::span<Point> rings_;
    std::span<Point> outlines_;
    std::span<Footing> footings_;
    std::span<Anchors> anchors_;
    std::span<Point> draft_ring_;
    std::span<Point> draft_outline_;
    std::uint32_t closings_ = 0;
    std::uint32_t openings_ = 0;
};

} // namespace taut
