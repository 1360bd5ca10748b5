#include "obstacles/obstacles.hpp"

#include "mesh/floor_band.hpp"

#include <cassert>

namespace taut {
namespace {

// The range of `Obstacle::jam_seconds`. Shorter jams reopen a way sooner, but send agents back more
// often to push at something that will not move.
constexpr double min_jam_seconds = 3.0;
constexpr double max_jam_seconds = 30.0;

// A push stops this many grid units short of the range of coordinates, to leave room for rounding.
constexpr int push_range_margin = 4;

} // namespace

Shape shape_of(const Grid& grid, const Obstacle& obstacle, std::span<Vec3> points) {
    points = points.first(std::min(points.size(), obstacle.ring.size()));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 point = to_vec(obstacle.ring[i]);
        points[i] = grid.position_of({point, obstacle.floor_plane.height_at(point)});
    }
    return {points, obstacle.thickness * grid.step};
}

Obstacles::Obstacles(const ProfileData& profile, const WorldOptions& options, Arena& arena)
    : profile_(&profile), stride_(options.max_obstacle_corners),
      slots_(options.max_obstacles, arena), index_(profile.bounds, options.max_obstacles, arena),
      rings_(arena.allocate<Point>(std::size_t{options.max_obstacles} * stride_)),
      outlines_(arena.allocate<Point>(rings_.size())),
      anchors_(arena.allocate<Anchor>(options.max_obstacles * max_anchors)),
      edits_(arena.allocate<Edit>(options.max_obstacles)),
      edited_slots_(arena.allocate<std::uint32_t>(options.max_obstacles)), staged_(stride_, arena),
      node_visibility_(options.max_obstacles > 0 ? node_visibility_on(profile, arena)
                                                 : NodeVisibility()) {}

// Notes what the slot held before its first change since `clear_edits`, and returns its obstacle.
Obstacle& Obstacles::begin_edit(std::uint32_t slot, bool is_new) {
    assert(slots_.in_slot(slot) != nullptr);
    Obstacle& obstacle = slots_.at(slot);
    if (!edits_[slot].is_listed) {
        edits_[slot] = {
            {obstacle.centre, obstacle.bounding_radius}, true, !is_new, obstacle.affects_paths()};
        edited_slots_[edit_count_++] = slot;
    }
    obstacle.revision = ++revision_;
    return obstacle;
}

// Copies the staged shape into an obstacle's own storage, and forgets any pushes and any jam.
void Obstacles::apply_staged_shape(Obstacle& obstacle) {
    const auto store = [&](Outline points, std::span<Point> pool) {
        std::ranges::copy(points, slice_of(pool, obstacle).begin());
        return slice_of(pool, obstacle).first(points.size());
    };
    const Obstacle& staged = staged_.obstacle();
    obstacle.ring = store(staged.ring, rings_);
    obstacle.outline = store(staged.outline, outlines_);
    obstacle.thickness = staged.thickness;
    obstacle.floor_plane = staged.floor_plane;
    obstacle.jammed = false;
    obstacle.shift = {};
    obstacle.rise = 0;
    update_derived_data(obstacle);
}

// Recomputes everything that depends on where the outline is.
void Obstacles::update_derived_data(Obstacle& obstacle) {
    static_cast<Footprint&>(obstacle) = footprint_of(obstacle.outline, obstacle.floor_plane);
    index_.insert(obstacle.id.slot, obstacle);
    // Pushable obstacles move often and most paths ignore them, so they go without anchors.
    const auto buffer = anchors_.subspan(obstacle.id.slot * max_anchors,
                                         obstacle.affects_paths() ? max_anchors : 0);
    obstacle.anchors = place_anchors(*profile_, node_visibility_, obstacle, buffer);
}

ObstacleId Obstacles::add(Pass pass, double vault_cost, double mass) {
    assert(!full());
    Obstacle& obstacle = begin_edit(slots_.add({})->id.slot, true);
    obstacle.key = count_of(profile_->props.all) + obstacle.id.slot;
    obstacle.pass = pass;
    obstacle.vault_cost = vault_cost / profile_->grid.step;
    obstacle.inverse_mass = 1 / mass;
    apply_staged_shape(obstacle);
    return obstacle.id;
}

WorldError Obstacles::take_over(const Obstacles& old, std::span<Vec3> points) {
    const Grid& old_grid = old.profile_->grid;
    const double scale = old_grid.step / profile_->grid.step;
    slots_.copy_ids(old.slots_);
    for (const Obstacle& source : old.all()) {
        if (source.ring.size() > points.size()) return WorldError::too_many_corners;
        if (const WorldError error = stage_shape(shape_of(old_grid, source, points));
            error != WorldError::no_error)
            return error;
        Obstacle& obstacle = begin_edit(source.id.slot, true);
        obstacle.key = count_of(profile_->props.all) + source.id.slot;
        obstacle.pass = source.pass;
        obstacle.vault_cost = source.vault_cost * scale;
        obstacle.inverse_mass = source.inverse_mass;
        apply_staged_shape(obstacle);
        obstacle.shift = source.shift * scale;
        obstacle.rise = source.rise * scale;
        if (source.jammed) jam(source.id.slot, source.jammed_at);
        obstacle.jam_seconds = source.jam_seconds;
    }
    return WorldError::no_error;
}

void Obstacles::clear() {
    for (const Obstacle& obstacle : all()) index_.erase(obstacle.id.slot);
    clear_edits();
    slots_.copy_ids({});
}

void Obstacles::move(std::uint32_t slot) { apply_staged_shape(begin_edit(slot)); }

void Obstacles::remove(std::uint32_t slot) {
    index_.erase(slot);
    slots_.remove(begin_edit(slot).id);
}

void Obstacles::push(std::uint32_t slot, Vec2 by) {
    Obstacle& obstacle = begin_edit(slot);
    const Vec2 low = to_vec(obstacle.box.low) + by;
    const Vec2 high = to_vec(obstacle.box.high) + by;
    if (std::max({-low.x, -low.y, high.x, high.y}) >= 2.0 * coordinate_limit - push_range_margin)
        return;
    // Rounding the total shift, and not each push, lets pushes of less than a grid unit add up.
    const Point back = to_point(obstacle.shift) - to_point(obstacle.shift + by);
    obstacle.shift = obstacle.shift + by;
    for (Point& point : slice_of(rings_, obstacle).first(obstacle.ring.size()))
        point = point - back;
    for (Point& point : slice_of(outlines_, obstacle).first(obstacle.outline.size()))
        point = point - back;

    // The obstacle may have moved onto a slope, so fit its floor plane again.
    const Outline ring = obstacle.ring;
    const FloorPlane old_plane = obstacle.floor_plane;
    const OutlineSamples samples(ring.size(), [&](std::size_t i) {
        return Place{to_vec(ring[i]), old_plane.height_at(to_vec(ring[i]))};
    });
    obstacle.floor_plane = with_joined_ground(
        profile_->mesh, obstacle.outline,
        floor_plane_under(profile_->mesh, samples, obstacle.thickness + profile_->snap_radius()));
    obstacle.rise +=
        obstacle.floor_plane.height_at(obstacle.centre + by) - old_plane.height_at(obstacle.centre);
    update_derived_data(obstacle);
}

void Obstacles::jam(std::uint32_t slot, double now) {
    Obstacle& obstacle = begin_edit(slot);
    obstacle.jammed = true;
    obstacle.jammed_at = now;
    obstacle.jam_seconds = std::clamp(2 * obstacle.jam_seconds, min_jam_seconds, max_jam_seconds);
    update_derived_data(obstacle);
}

void Obstacles::unjam(std::uint32_t slot) {
    Obstacle& obstacle = begin_edit(slot);
    obstacle.jammed = false;
    update_derived_data(obstacle);
}

} // namespace taut
