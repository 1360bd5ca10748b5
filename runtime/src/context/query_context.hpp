#pragma once

// The level as one query or one agent finds it: the baked mesh, less the props, obstacles, shut
// doors and impassable terrain, and priced at the query's own rates. The mesh itself knows only
// about walls. This file adds everything else to the tests of points and straight lines that the
// searches and the crowd share. Lengths and costs are in grid units.

#include "context/gates.hpp"
#include "context/query_filter.hpp"
#include "context/work.hpp"
#include "mesh/raycast.hpp"
#include "obstacles/obstacles.hpp"

namespace taut {

// What a straight line meets among the obstacles and doors. Walls and terrain are not considered.
struct ObstacleCrossing {
    bool blocked = false;  // It enters something solid. The other fields then mean nothing.
    bool vaults = false;   // It enters an obstacle that must be vaulted.
    double vault_cost = 0; // The total cost of the vaults that start on the line.
};

// The true cost of walking a straight line.
struct LegCost {
    double cost = impassable; // Includes vaults.
    bool is_mixed = false;    // Whether the rate changes on the way.
};

// A span of a region raycast that is no longer than this, in grid units, is put down to rounding
// where a line passes the corner of a region. It neither blocks the line nor counts as a crossing.
constexpr double negligible_span_length = 32;

// What one plan pays for a link beyond its cost, to stand for the queue there.
struct LinkToll {
    std::uint32_t link = none;
    double cost = 0; // In grid units.
};

// A bundle of references, which is cheap to make and to copy.
struct QueryContext {
    const ProfileData& profile;
    const Obstacles& obstacles;
    const Gates& gates;
    const QueryFilter& filter;
    Ticks* meter =
        nullptr; // If there is one, it counts the work that is done through this context.
    // Obstacles that only this query sees, such as one that the game is asking about. Their keys
    // follow those of the world's slots.
    std::span<const Obstacle> extras{};
    const BitSet* hidden_slots =
        nullptr; // If set, the world's obstacles in these slots are ignored.
    std::span<const LinkToll> link_tolls{};
    const BitSet* heeded = nullptr; // If set, only the obstacles with these keys count.
    bool ignores_obstacles = false; // If so, the props and the extras are ignored too.

    void charge(Ticks work) const {
        if (meter != nullptr) *meter += work;
    }
    // There must be a meter.
    [[nodiscard]] Ticks ticks() const { return *meter; }

    [[nodiscard]] bool has_obstacles() const {
        return !ignores_obstacles && (!obstacles.all().empty() || !profile.props.all.empty() ||
                                      !extras.empty() || hidden_slots != nullptr);
    }
    [[nodiscard]] bool has_only_walls() const {
        return !has_obstacles() && !gates.any_is_closed() && !filter.has_impassable();
    }
    // A quick test that most of an agent's strides pass: nothing can be in the way, and `to` is in
    // the
    // same triangle. If it fails, the line may still be clear.
    [[nodiscard]] bool is_plainly_clear(Location from, Point to) const {
        const Triangle& triangle = profile.mesh.triangles[from.triangle];
        return has_only_walls() && contains(triangle, to) && corner_at(triangle, to) == none;
    }
    [[nodiscard]] QueryContext without_obstacles() const {
        return {profile, obstacles,    gates,      filter,  meter,
                extras,  hidden_slots, link_tolls, nullptr, true};
    }
    [[nodiscard]] QueryContext heeding_only(const BitSet& keys) const {
        return {profile, obstacles, gates, filter, meter, extras, hidden_slots, link_tolls, &keys};
    }
    [[nodiscard]] std::uint32_t first_extra_key() const {
        return count_of(profile.props.all) + obstacles.capacity();
    }
    // The obstacle with this key, or null if it has gone or no longer has this revision.
    [[nodiscard]] const Obstacle* find(std::uint32_t key, std::uint32_t revision) const;

    // Whether a gate stops this query: the gate is closed, and the query has no key to it.
    [[nodiscard]] bool is_shut(std::uint32_t gate) const {
        return gates.is_closed(gate) && !filter.keys.has(gate);
    }

    [[nodiscard]] bool is_open(const Link& link) const {
        return !is_shut(number_of(link.gate)) && !filter.barred_links.has(link.kind);
    }

    // In grid units.
    [[nodiscard]] double cost_of_link(std::uint32_t link) const {
        double cost = profile.marks->links[link].cost / profile.grid.step;
        for (const LinkToll& toll : link_tolls) cost += toll.link == link ? toll.cost : 0;
        return cost;
    }

    // These two extend `Obstacle`'s own tests to the kinds of obstacle that the filter goes round.
    [[nodiscard]] bool is_solid(const Obstacle& obstacle) const {
        return obstacle.is_solid() || (filter.goes_around(obstacle.pass) && !obstacle.is_toll);
    }
    [[nodiscard]] bool affects_paths(const Obstacle& obstacle) const {
        return obstacle.affects_paths() || filter.goes_around(obstacle.pass);
    }

    // These call `accept` for each shut door, or each prop and obstacle, that may touch a box or a
    // segment. They stop and return true as soon as `accept` does.
    template <class Accept> bool any_door_near(Box box, Accept accept) const {
        return gates.any_is_closed() && profile.overlay.door_index.any_near(box, if_shut(accept));
    }
    template <class Accept> bool any_door_along(Point from, Point to, Accept accept) const {
        return gates.any_is_closed() &&
               profile.overlay.door_index.any_along(from, to, if_shut(accept));
    }
    template <class Accept> bool any_obstacle_near(Box box, Accept accept) const {
        return any_obstacle(
            [box](const FootprintIndex& index, auto offer) { return index.any_near(box, offer); },
            accept);
    }
    template <class Accept> bool any_obstacle_along(Point from, Point to, Accept accept) const {
        return any_obstacle([from, to](const FootprintIndex& index,
                                       auto offer) { return index.any_along(from, to, offer); },
                            accept);
    }

    // As `any_door_near`, but for the footprints of solid obstacles as well as shut doors.
    template <class Accept> bool any_solid_near(Box box, Accept accept) const {
        return any_obstacle_near(box,
                                 [&](const Obstacle& obstacle) {
                                     return is_solid(obstacle) && accept(obstacle);
                                 }) ||
               any_door_near(box, accept);
    }

    // As `any_obstacle_along`, but only for those that affect paths and that the segment enters.
    template <class Accept>
    bool any_obstacle_entered(Location from, Point to, Accept accept) const {
        charge(ticks_for::raycast);
        return any_obstacle_along(from.point, to, [&](const Obstacle& obstacle) {
            if (!affects_paths(obstacle) || !obstacle.entry(profile.mesh, from, to)) return false;
            charge(ticks_for::raycast + obstacle.outline.size());
            return accept(obstacle);
        });
    }
    [[nodiscard]] bool crosses_shut_door(Location from, Point to) const;
    // Whether a link is open to this query, with nothing solid on its far end.
    [[nodiscard]] bool can_take_link(LinkId link, Location landing) const {
        return is_open(profile.marks->links[number_of(link)]) && !is_in_solid(landing);
    }

    // Calls `visit(footprint, obstacle)` once for each obstacle and shut door within the square
    // root of `squared_reach` of a position, and perhaps for others. `obstacle` is null for a door.
    // They come in ever larger squares, and `visit` can lower the limit as it finds candidates.
    template <class Visit>
    void visit_footprints_near(Vec2 position, const double& squared_reach, Visit visit) const {
        constexpr double growth = 4;
        std::optional<Box> done;
        for (double half_width = profile.snap_radius();; half_width *= growth) {
            // Past this, a square that starts on the grid holds all of it.
            const bool is_last = half_width > 2.0 * coordinate_limit;
            if (is_last) half_width = infinite_cost;
            const Box box = box_round(position, position, half_width);
            const auto visit_if_new = [&](const Footprint& footprint, const Obstacle* obstacle) {
                if (overlap(footprint.box, box) && !(done && overlap(footprint.box, *done)))
                    visit(footprint, obstacle);
                return false;
            };
            any_obstacle_near(box, [&](const Obstacle& each) { return visit_if_new(each, &each); });
            any_door_near(box, [&](const Footprint& door) { return visit_if_new(door, nullptr); });
            if (is_last || half_width * half_width >= squared_reach) return;
            done = box;
        }
    }

    // These are the mesh's own tests of walls, with their work counted.
    [[nodiscard]] RaycastResult raycast(Location from, Point to) const;
    [[nodiscard]] bool has_line_of_sight(Location from, Location to) const;

    // The rate on a span of a region raycast. Along a border the cheaper side counts. A pinch
    // blocker is impassable to any query that finds some terrain impassable.
    [[nodiscard]] double rate_of(const RaySpan& ray_span) const {
        const auto rate_in = [&](Zone zone) {
            return zone.is_pinch_blocker && filter.has_impassable() ? filter.max_rate
                                                                    : filter.rates[zone.terrain];
        };
        return std::min(rate_in(profile.overlay.zones[ray_span.number]),
                        rate_in(profile.overlay.zones[ray_span.other_number]));
    }
    [[nodiscard]] double rate_at(Location at) const {
        return rate_of(span_at(profile.overlay.bsp, at));
    }

    // Anything that the line starts inside is ignored.
    [[nodiscard]] ObstacleCrossing obstacle_crossing(Location from, Point to) const;
    // Integrates the rate along a straight line. The cost is `impassable` if a wall is in the way,
    // or
    // once it has passed `limit`.
    [[nodiscard]] LegCost terrain_cost(Location from, Location to,
                                       double limit = infinite_cost) const;
    // As `terrain_cost`, but doors and obstacles are in the way too, and vaults add their costs.
    [[nodiscard]] LegCost leg_cost(Location from, Location to, double limit = infinite_cost) const;
    // Whether a point is inside a solid obstacle, a shut door or impassable terrain.
    [[nodiscard]] bool is_in_solid(Location at) const;
    // The same, but leaving out the obstacles.
    [[nodiscard]] bool is_in_closed_ground(Location at) const;

private:
    auto if_shut(auto& accept) const {
        return [&](std::uint32_t number) {
            return is_shut(profile.overlay.doors[number].gate) &&
                   accept(profile.overlay.doors[number]);
        };
    }
    // `any_in(index, offer)` must offer the numbers of the wanted items in one index.
    bool any_obstacle(auto any_in, auto& accept) const {
        const auto offer = [&](const Obstacle& obstacle) {
            return (heeded == nullptr || heeded->has(obstacle.key)) && accept(obstacle);
        };
        return !ignores_obstacles &&
               (any_in(profile.props.index,
                       [&](std::uint32_t number) { return offer(profile.props.all[number]); }) ||
                any_in(obstacles.index(),
                       [&](std::uint32_t slot) {
                           return (hidden_slots == nullptr || !hidden_slots->has(slot)) &&
                                  offer(obstacles.at(slot));
                       }) ||
                std::ranges::any_of(extras, offer));
    }
};

// Which obstacles stop a moving point. Solid ones do unless they are excepted.
struct BlockingRules {
    bool vaults = true;          // Whether obstacles that can be vaulted stop it.
    bool pushables = false;      // Whether obstacles that can be pushed stop it.
    std::uint32_t except = none; // The slot of an obstacle to ignore.
};

// Where a straight line first meets an obstacle, a shut door or impassable terrain.
struct ObstacleHit {
    double fraction = 0; // How far along the line, from 0 to 1.
    Vec2 point;   // Some point on the side that was hit. It need not be the point of contact.
    Vec2 outward; // That side's unit normal, pointing into free space.
    const Obstacle* obstacle = nullptr; // Null for a door or a terrain.
    // The length of the side, which starts at `point`. It is infinite for a terrain's border.
    double side_length = infinite_cost;
};

// Casts a ray against everything but walls. Anything that the ray starts inside is ignored.
std::optional<ObstacleHit> first_hit(const QueryContext& context, Location from, Point to,
                                     BlockingRules rules);

// How far a straight line gets before a wall or anything else stops it, or infinity if nothing
// does.
double distance_to_stop(const QueryContext& context, Location from, Point to,
                        BlockingRules rules = {});

// Moves towards `to` as the mesh's `slide` does, but slides along obstacles, shut doors and
// impassable terrain too. The point may leave anything that it starts inside. If no clear move is
// found, it stays at `from`.
Location slide(const QueryContext& context, Location from, Point to, BlockingRules rules = {});

} // namespace taut
