#include "obstacles/obstacles.hpp"

#include "base/quantities.hpp"
#include "mesh/offset.hpp"
#include "mesh/walk.hpp"
#include "obstacles/shapes.hpp"

#include <numbers>

namespace taut {
namespace {

// Beyond this, the exact tests would overflow.
bool fits_the_grid(const ProfileData& level, const Shape& shape) {
    const auto [low, high] = bounds_of(shape, level.grid.up);
    const Vec2 corner = level.grid.to_grid(low);
    const Vec2 other = level.grid.to_grid(high);
    const double overshoot = (level.radius * 1.04 + shape.radius * 0.04) / level.grid.step + 16;
    return std::max({-corner.x, -corner.y, other.x, other.y}) + overshoot < 2.0 * coordinate_limit;
}

} // namespace

Obstacles::Obstacles(const ProfileData& level, const WorldOptions& options, Arena& arena)
    : level_(&level), stride_(options.max_obstacle_corners), slots_(options.max_obstacles, arena),
      slabs_(level.bounds, options.max_obstacles, arena), sight_(level.mesh, arena),
      rings_(arena.take<Point>(std::size_t{options.max_obstacles} * stride_)),
      outlines_(arena.take<Point>(rings_.size())), footings_(arena.take<Footing>(rings_.size())),
      anchors_(arena.take<Anchors>(options.max_obstacles)), draft_ring_(arena.take<Point>(stride_)),
      draft_outline_(arena.take<Point>(stride_)) {}

// Pads a shape to one side, so that a refusal changes nothing.
WorldResult<Obstacle> Obstacles::draft(Obstacle obstacle, const Shape& shape) {
    if (const WorldError error = check_numbers(shape); error != WorldError::no_error) return error;
    if (!fits_the_grid(*level_, shape)) return WorldError::too_far;
    const auto ring = taut::ring_of(shape, level_->grid, draft_ring_);
    if (!ring) return ring.error();

    obstacle.thickness = shape.radius / level_->grid.step;
    const Offset offset = offset_for(level_->radius / level_->grid.step, obstacle.thickness);
    const std::size_t count = offset_ring(*ring, offset, draft_outline_);
    if (count > stride_) return WorldError::too_many_corners;
    auto outline = draft_outline_.first(count);
    outline = {outline.begin(), std::unique(outline.begin(), outline.end())};
    obstacle.ring_size = count_of(*ring);
    obstacle.outline_size = count_of(outline) - (outline.front() == outline.back() ? 1 : 0);
    obstacle.jammed = false;
    obstacle.shift = {};
    obstacle.rise = 0;
    obstacle.storey = storey_of(shape, *level_);
    return obstacle;
}

void Obstacles::put_down(Obstacle& obstacle) {
    std::ranges::copy(draft_ring_.first(obstacle.ring_size), part_of(rings_, obstacle).begin());
    std::ranges::copy(draft_outline_.first(obstacle.outline_size),
                      part_of(outlines_, obstacle).begin());
    take_stock(obstacle);
}

// Works out all that follows from where the outline is.
void Obstacles::take_stock(Obstacle& obstacle) {
    const Outline outline = outline_of(obstacle);
    obstacle.box = box_round(outline);
    obstacle.centre = (to_vec(obstacle.box.low) + to_vec(obstacle.box.high)) / 2;
    obstacle.reach = 0;
    for (const Point point : outline)
        obstacle.reach = std::max(obstacle.reach, distance(obstacle.centre, to_vec(point)) + 1);
    slabs_.insert(obstacle.id.slot, obstacle.box);
    if (!obstacle.shapes_paths()) return;
    survey(*level_, sight_, outline, obstacle.storey, part_of(footings_, obstacle),
           anchors_[obstacle.id.slot]);
    ++closings_;
}

WorldResult<ObstacleId> Obstacles::add(const ObstacleOptions& options) {
    const double cost = options.vault_cost.value_or(0);
    if (!(cost == 0 || is_usable(cost)) || !is_usable(options.mass.value_or(1)))
        return WorldError::bad_number;
    Obstacle fresh;
    fresh.pass = options.pass;
    const auto drafted = draft(fresh, options.shape);
    if (!drafted) return drafted.error();
    Obstacle* const obstacle = slots_.add(*drafted);
    if (obstacle == nullptr) return WorldError::full;

    const double own_radius = std::sqrt(area_of(options.shape, level_->grid.up) / std::numbers::pi);
    obstacle->vault_cost = options.vault_cost.value_or(2 * own_radius) / level_->grid.step;
    obstacle->inverse_mass = 1 / options.mass.value_or(usual_mass(own_radius, level_->radius));
    put_down(*obstacle);
    return obstacle->id;
}

WorldError Obstacles::move(ObstacleId id, const Shape& shape) {
    Obstacle* const obstacle = slots_.find(id);
    if (obstacle == nullptr) return WorldError::stale_handle;
    const auto drafted = draft(*obstacle, shape);
    if (!drafted) return drafted.error();
    openings_ += static_cast<std::uint32_t>(obstacle->shapes_paths());
    put_down(*obstacle = *drafted);
    return WorldError::no_error;
}

WorldError Obstacles::remove(ObstacleId id) {
    const Obstacle* const obstacle = slots_.find(id);
    if (obstacle == nullptr) return WorldError::stale_handle;
    openings_ += static_cast<std::uint32_t>(obstacle->shapes_paths());
    slabs_.erase(id.slot);
    slots_.remove(id);
    return WorldError::no_error;
}

void Obstacles::push(std::uint32_t slot, Vec2 by) {
    Obstacle& obstacle = slots_.at(slot);
    const Point back = to_point(obstacle.shift) - to_point(obstacle.shift + by);
    const Vec2 low = to_vec(obstacle.box.low) + by;
    const Vec2 high = to_vec(obstacle.box.high) + by;
    if (std::max({-low.x, -low.y, high.x, high.y}) >= 2.0 * coordinate_limit - 4) return;
    obstacle.shift = obstacle.shift + by;
    for (Point& point : part_of(rings_, obstacle).first(obstacle.ring_size)) point = point - back;
    for (Point& point : part_of(outlines_, obstacle).first(obstacle.outline_size))
        point = point - back;

    const Outline ring = ring_of(obstacle);
    const Storey before = obstacle.storey;
    const Feet feet(ring.size(), [&](std::size_t i) {
        return Place{to_vec(ring[i]), before.band_at(to_vec(ring[i])).height};
    });
    obstacle.storey = storey_under(level_->mesh, feet, obstacle.thickness + level_->snap_reach());
    obstacle.rise += obstacle.storey.band_at(obstacle.centre + by).height -
                     before.band_at(obstacle.centre).height;
    take_stock(obstacle);
}

void Obstacles::jam(std::uint32_t slot, double now) {
    Obstacle& obstacle = slots_.at(slot);
    obstacle.jammed = true;
    obstacle.jammed_at = now;
    obstacle.jam_seconds = std::clamp(2 * obstacle.jam_seconds, 3.0, 30.0);
    take_stock(obstacle);
}

void Obstacles::loosen_near(Point point, double reach, double now) {
    const Vec2 corner{reach, reach};
    any_near({aim_at(point, to_vec(point) - corner), aim_at(point, to_vec(point) + corner)},
             [&](const Obstacle& obstacle) {
                 if (!obstacle.jammed || now < obstacle.jammed_at + obstacle.jam_seconds)
                     return false;
                 slots_.at(obstacle.id.slot).jammed = false;
                 ++openings_;
                 return false;
             });
}

std::optional<Entry> Obstacles::entry_of(const Obstacle& obstacle, Location from, Point to) const {
    const Vec2 along = to_vec(to - from.point);
    const double aside = cross(along, obstacle.centre - to_vec(from.point));
    if (aside * aside > obstacle.reach * obstacle.reach * dot(along, along)) return std::nullopt;
    const auto entry = entry_into(outline_of(obstacle), from.point, to);
    if (!entry || holds(obstacle, from)) return std::nullopt;
    return obstacle.storey.holds(place_along(level_->mesh, from, to, entry->share)) ? entry
                                                                                    : std::nullopt;
}

Passage Obstacles::passage(Location from, Point to) const {
    Passage passage;
    passage.blocked = any_near(box_round(from.point, to), [&](const Obstacle& obstacle) {
        if (!obstacle.shapes_paths() || !entry_of(obstacle, from, to)) return false;
        passage.vaults = true;
        passage.toll += obstacle.vault_cost;
        return obstacle.is_solid();
    });
    return passage;
}

bool Obstacles::is_in_solid(Location at) const {
    return any_near({at.point, at.point}, [&](const Obstacle& obstacle) {
        return obstacle.is_solid() && holds(obstacle, at);
    });
}

} // namespace taut
