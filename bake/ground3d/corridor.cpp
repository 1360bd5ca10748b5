#include "bake/ground3d/corridor.hpp"

#include "runtime/internal/map.hpp"

namespace taut::bake {
namespace {

// The body that is swept has this fraction of the agent's radius. The mesh itself may be 0.95 radii
// from a wall, so a whole radius would refuse links that start beside one.
constexpr double swept_radius_fraction = 0.96;
// The part of a flight that is in the air is tested in this many pieces.
constexpr int flight_pieces = 8;

// Whether a convex polygon comes within `radius` of a stretch of the x axis, as seen from above.
bool comes_near(const ConvexPolygon& polygon, Interval along, double radius) {
    const Cuboid beside{{{along.first, -radius}, -Cuboid::far},
                        {{along.last, radius}, Cuboid::far}};
    if (!clip_to_cuboid(polygon, beside).empty()) return true;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        for (const Vec2 end : {Vec2{along.first, 0}, Vec2{along.last, 0}}) {
            const Vec2 next = polygon[(i + 1) % polygon.size()].xy;
            if (distance(nearest_on_segment(polygon[i].xy, next, end), end) < radius) return true;
        }
    }
    return false;
}

} // namespace

void Corridor::gather(const EdgeFrame& line, Interval along, double half_width, Interval heights) {
    triangles_.clear();
    sections_.clear();
    const Cuboid wanted{{{along.first, -half_width}, heights.first},
                        {{along.last, half_width}, heights.last}};
    Cuboid box;
    for (const double x : {along.first, along.last}) {
        box.add({line.at(x, -half_width), heights.first});
        box.add({line.at(x, half_width), heights.last});
    }
    for (const std::uint32_t part : level_.parts_near(box)) {
        const PartGeometry& geometry = *level_[part].geometry;
        geometry.for_each_near(box, [&](std::uint32_t index) {
            const SourceTriangle& triangle = geometry.triangles()[index];
            std::array<Place, 3> corner = triangle.corner;
            for (Place& place : corner) place.xy = line.to_local(place.xy);
            const Cuboid bounds = bounding_cuboid(corner);
            if (!overlap(bounds, wanted)) return;
            triangles_.push_back({corner, bounds, triangle.is_ground()});
            if (triangle.is_ground() || triangle.facing == Facing::steep)
                add_section(corner, triangle.facing);
        });
    }
}

void Corridor::add_section(const std::array<Place, 3>& corner, Facing facing) {
    Section section{{Cuboid::far, 0}, {-Cuboid::far, 0}, facing};
    for (std::uint32_t i = 0; i < 3; ++i) {
        const Place from = corner[i];
        const Place to = corner[next_corner(i)];
        if ((from.xy.y > 0) == (to.xy.y > 0)) continue;
        const Place crossing = lerp(from, to, from.xy.y / (from.xy.y - to.xy.y));
        if (crossing.xy.x < section.first.x) section.first = {crossing.xy.x, crossing.height};
        if (crossing.xy.x > section.last.x) section.last = {crossing.xy.x, crossing.height};
    }
    if (section.first.x <= section.last.x) sections_.push_back(section);
}

std::optional<double> Corridor::ground_at(Vec2 position, Interval heights) const {
    std::optional<double> highest;
    const Cuboid column{{position, heights.first}, {position, heights.last}};
    for (const NearTriangle& triangle : triangles_) {
        if (!triangle.is_ground || !overlap(triangle.bounds, column)) continue;
        const auto height = height_on_triangle(triangle.corner, position);
        if (height && *height >= heights.first && *height <= heights.last)
            highest = std::max(highest, height);
    }
    return highest;
}

// Each pass takes the section that leads farthest, so the order of the sections does not matter.
Vec2 Corridor::end_of_ground(Vec2 start, double direction) const {
    for (Vec2 here = start;;) {
        Vec2 next = here;
        for (const Section& section : sections_) {
            const auto [near_end, far_end] = direction > 0 ? std::pair(section.first, section.last)
                                                           : std::pair(section.last, section.first);
            if (section.facing == Facing::ground && (far_end.x - here.x) * direction > 0 &&
                (near_end.x - here.x) * direction <= agent_.max_crack() &&
                std::abs(section.height_at(here.x) - here.y) <= agent_.climb &&
                std::pair(far_end.x * direction, far_end.y) > std::pair(next.x * direction, next.y))
                next = far_end;
        }
        if (next.x == here.x) return here;
        here = next;
    }
}

std::vector<double> Corridor::floors_at(double x, Interval heights) const {
    std::vector<double> floors;
    for (const Section& section : sections_) {
        if (section.facing != Facing::ground || x < section.first.x || x > section.last.x) continue;
        const double height = section.height_at(x);
        if (height >= heights.first && height <= heights.last) floors.push_back(height);
    }
    std::ranges::sort(floors, std::greater<>());
    const auto is_covered = [&](double upper, double lower) {
        return upper - lower < agent_.height;
    };
    floors.erase(std::unique(floors.begin(), floors.end(), is_covered), floors.end());
    return floors;
}

double Corridor::end_of_shoulder(Vec2 ledge, double floor) const {
    for (Vec2 here = ledge;;) {
        Vec2 next = here;
        for (const auto& section : sections_) {
            const auto [first, last, facing] = section;
            if (facing != Facing::steep || last.y >= first.y || first.y <= floor ||
                first.x > here.x + agent_.max_crack() ||
                section.height_at(here.x) > here.y + agent_.climb)
                continue;
            const Vec2 end =
                last.y >= floor ? last
                                : first + (last - first) * ((first.y - floor) / (first.y - last.y));
            if (end.x > here.x && std::pair(end.x, end.y) > std::pair(next.x, next.y)) next = end;
        }
        if (next.x == here.x) return here.x;
        here = next;
    }
}

bool Corridor::is_clear(Interval along, Interval heights) const {
    const double radius = swept_radius_fraction * agent_.radius;
    const Cuboid box{{{along.first - radius, -radius}, heights.first},
                     {{along.last + radius, radius}, heights.last}};
    return std::ranges::none_of(triangles_, [&](const NearTriangle& triangle) {
        return overlap(triangle.bounds, box) &&
               comes_near(clip_to_cuboid({triangle.corner.begin(), triangle.corner.end()}, box),
                          along, radius);
    });
}

// Each piece is tested as an upright prism that holds the body all along it.
bool Corridor::is_clear(const Flight& flight) const {
    const LinkArc arc = flight.arc;
    const auto height_at = [&](double fraction) {
        return height_on_arc(arc, flight.from_height, flight.to_height, fraction);
    };
    // This is the most that the parabola rises above the chord of one piece.
    const double bulge = arc.rise / (flight_pieces * flight_pieces);
    double first = 0;
    for (int piece = arc.take_off > 0 ? 0 : 1; piece <= flight_pieces; ++piece) {
        const double last =
            std::lerp(arc.take_off, 1.0, static_cast<double>(piece) / flight_pieces);
        const auto [low, high] = std::minmax({height_at(first), height_at(last)});
        if (!is_clear({first * flight.length, last * flight.length},
                      {low + agent_.climb, high + (piece > 0 ? bulge : 0) + agent_.height}))
            return false;
        first = last;
    }
    return true;
}

} // namespace taut::bake
