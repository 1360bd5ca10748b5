#include "bake/ground/wall_tips.hpp"

#include "bake/geometry/ear_clipping.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

namespace taut::bake {
namespace {

// A corner of a polygon, which also stands for the side that starts there.
struct PolygonCorner {
    std::uint32_t polygon = 0;
    std::uint32_t index = 0;
    Point at;
    Point ahead;
    Point behind;

    // The angle inside the polygon, in radians.
    [[nodiscard]] double angle() const {
        const double turn = std::atan2(static_cast<double>(orientation(at, ahead, behind)),
                                       static_cast<double>(dot(ahead - at, behind - at)));
        return turn < 0 ? turn + 2 * std::numbers::pi : turn;
    }
};

PolygonCorner polygon_corner(const std::vector<TilePolygon>& polygons, std::uint32_t number,
                             std::uint32_t index) {
    const Ring& ring = polygons[number].corners;
    return {number, index, ring[index], ring[(index + 1) % ring.size()],
            ring[(index + ring.size() - 1) % ring.size()]};
}

// The corners that meet where a wall starts, anticlockwise as far as the wall that ends there.
std::vector<PolygonCorner> fan_from_wall(const std::vector<TilePolygon>& polygons,
                                         const PolygonCorner& first) {
    std::vector<PolygonCorner> fan{first};
    for (std::size_t i = 0; i < fan.size() && i < polygons.size(); ++i) {
        const PolygonCorner last = fan[i];
        const std::vector<std::uint32_t>& neighbours = polygons[last.polygon].neighbours;
        const std::uint32_t across =
            neighbours[(last.index + neighbours.size() - 1) % neighbours.size()];
        if (across == none) break;
        for (std::uint32_t index = 0; index < polygons[across].corners.size(); ++index) {
            const PolygonCorner next = polygon_corner(polygons, across, index);
            if (next.at == last.at && next.ahead == last.behind && fan.size() == i + 1 &&
                polygons[across].neighbours[index] == last.polygon)
                fan.push_back(next);
        }
    }
    return fan;
}

// Replaces a corner with a wall along the rim of a disc round it.
void cut_corner(TilePolygon& polygon, const PolygonCorner& corner, double radius) {
    const auto spoke = [&](Point to) {
        return to_vec(to - corner.at) * (radius / distance(corner.at, to));
    };
    Ring rim{to_point(to_vec(corner.at) + spoke(corner.behind))};
    // One chord across a wide corner would pass too near the tip.
    if (corner.angle() > 3 * std::numbers::pi / 4) {
        const Vec2 chord = (spoke(corner.ahead) - spoke(corner.behind)) / 2;
        rim.push_back(to_point(to_vec(corner.at) + Vec2{-chord.y, chord.x}));
    }
    polygon.corners[corner.index] = to_point(to_vec(corner.at) + spoke(corner.ahead));
    const auto before = static_cast<std::ptrdiff_t>(corner.index);
    polygon.corners.insert(polygon.corners.begin() + before, rim.begin(), rim.end());
    polygon.neighbours.insert(polygon.neighbours.begin() + before, rim.size(), none);
}

// Does nothing if a polygon is so thin that rounding the cut would spoil it.
void cut_disc(std::vector<TilePolygon>& polygons, std::vector<PolygonCorner> fan, double radius) {
    for (const PolygonCorner& corner : fan) {
        const double shorter =
            std::min(distance(corner.at, corner.ahead), distance(corner.at, corner.behind));
        radius = std::min(radius, shorter / 3); // The side's other end may be cut too.
    }
    // A cut moves the polygon's later corners along, so those go first.
    std::ranges::stable_sort(fan, std::greater(), &PolygonCorner::index);
    std::map<std::uint32_t, TilePolygon> cut;
    for (const PolygonCorner& corner : fan)
        cut_corner(cut.try_emplace(corner.polygon, polygons[corner.polygon]).first->second, corner,
                   radius);
    const auto is_spoilt = [](const auto& entry) {
        return clip_ears(entry.second.corners).empty();
    };
    if (std::ranges::any_of(cut, is_spoilt)) return;
    for (auto& [number, polygon] : cut) polygons[number] = std::move(polygon);
}

} // namespace

void blunt_wall_tips(std::vector<TilePolygon>& polygons, double radius) {
    // A little short of a full turn, since straightening the walls may widen it.
    constexpr double max_turn = 2 * std::numbers::pi - 0.01;
    for (std::uint32_t number = 0; number < polygons.size(); ++number) {
        // Going backwards passes over the corners that a cut adds to this polygon.
        for (std::uint32_t index = count_of(polygons[number].corners); index-- > 0;) {
            if (polygons[number].neighbours[index] != none) continue;
            const auto fan = fan_from_wall(polygons, polygon_corner(polygons, number, index));
            double turn = 0;
            for (const PolygonCorner& corner : fan) turn += corner.angle();
            if (turn > max_turn) cut_disc(polygons, fan, radius);
        }
    }
}

} // namespace taut::bake
