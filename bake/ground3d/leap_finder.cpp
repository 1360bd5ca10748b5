#include "bake/ground3d/leap_finder.hpp"

#include "bake/ground3d/corridor.hpp"

#include <set>

namespace taut::bake {
namespace {

// All of these are in radii.
constexpr double take_off_spacing = 2;
// A curve has many sides that are shorter than this. Of those, one is tried in each square of this
// width.
constexpr double short_side = 0.4;
constexpr double short_side_square = 2;
// A leap starts this far inside the boundary, so that it is still on the mesh once that is
// simplified. For the same reason, it ends with ground for this far all round.
constexpr double take_off_inset = 0.15;
constexpr double landing_clearance = 1.15;
// If the ground goes on farther than this, the boundary was not made by a ledge that lies ahead.
constexpr double max_ledge_distance = 2;
constexpr double landing_spacing = 0.5;
// A drop clears a steep slope that runs out no farther than this.
constexpr double max_drop_run = 12;

// The farthest landing is this many radii beyond the widest gap.
constexpr double landing_room = 3;
// So many landings are swept for each sort of leap from one point, before that sort is given up.
constexpr int max_sweeps = 3;
// The arcs that a jump tries, in order, as their rise over its length. The flat one is for
// under a low ceiling, and the high one for between slopes.
constexpr std::array jump_rises{0.15, 0.0, 0.3};

double widest_gap(LeapLimits limits, const AgentShape& agent) {
    return std::max(limits.jump, std::min(limits.drop, max_drop_run * agent.radius));
}

// A jump to lower ground is one-way, and must not hide a level one that lies beyond it.
enum class LeapSort : std::uint8_t { drop, jump_down, jump_across };

class LeapFinder {
public:
    LeapFinder(const LevelGeometry& level, LeapLimits limits, const AgentShape& agent)
        : corridor_(level, agent), limits_(limits), agent_(agent) {}

    void look_from(Place start, Vec2 direction) {
        const EdgeFrame line{start.xy, direction};
        const double radius = agent_.radius;
        // Most of a boundary is walls, which a look at what is close by rules out.
        const double rise = agent_.max_rise_within(max_ledge_distance * radius);
        corridor_.gather(line, {-radius, (max_ledge_distance + 1) * radius}, radius,
                         {start.height - rise, start.height + agent_.height});
        const auto floor =
            corridor_.ground_at({}, {start.height - agent_.climb, start.height + agent_.climb});
        floor_ = floor.value_or(start.height);
        ledge_ = corridor_.end_of_ground({0, floor_}, 1);
        if (ledge_.x > max_ledge_distance * radius ||
            !corridor_.is_clear(Flight{ledge_.x, floor_, floor_, {}}))
            return;

        const double last = ledge_.x + widest_gap(limits_, agent_) + landing_room * radius;
        // A jump is judged by the far edge's height, and the ground may slope on from there.
        const Interval landings{ledge_.y - std::max(limits_.drop, agent_.climb) - rise,
                                ledge_.y + rise};
        const double clearance = landing_clearance * radius;
        corridor_.gather(line, {-radius, last + clearance}, clearance,
                         {landings.first - rise, landings.last + agent_.height + last});
        sweeps_left_.fill(max_sweeps);
        for (int step = 1; ledge_.x + clearance + step * landing_spacing * radius <= last; ++step) {
            const double x = ledge_.x + clearance + step * landing_spacing * radius;
            for (const double height : corridor_.floors_at(x, landings))
                try_landing(line, {x, height});
        }
    }

    std::vector<Leap> leaps;

private:
    // `shoulder` is where the faces below the ledge end.
    [[nodiscard]] std::optional<LeapSort> sort_of(Vec2 landing, double shoulder) const {
        const double clearance = landing_clearance * agent_.radius;
        const Vec2 brink = corridor_.end_of_ground(landing, -1);
        if (landing.x < brink.x + clearance ||
            corridor_.end_of_ground(landing, 1).x < landing.x + clearance)
            return std::nullopt;
        const double gap = brink.x - ledge_.x;
        const bool is_jump = gap > agent_.max_crack() && gap <= limits_.jump;
        if (is_jump && std::abs(ledge_.y - brink.y) <= agent_.climb) return LeapSort::jump_across;
        const double fall = ledge_.y - landing.y;
        if (fall <= agent_.climb || fall > limits_.drop || landing.x < shoulder + clearance)
            return std::nullopt;
        // A body that steps off comes down a radius out, so it clears a gutter that is no wider.
        if (brink.x <= shoulder + agent_.radius && shoulder - ledge_.x <= fall)
            return LeapSort::drop;
        return is_jump ? std::optional(LeapSort::jump_down) : std::nullopt;
    }

    [[nodiscard]] bool has_ground_all_round(Vec2 landing) const {
        constexpr double diagonal = 0.7071;
        constexpr std::array<Vec2, 8> directions{{{-1, 0},
                                                  {1, 0},
                                                  {0, 1},
                                                  {0, -1},
                                                  {diagonal, diagonal},
                                                  {diagonal, -diagonal},
                                                  {-diagonal, diagonal},
                                                  {-diagonal, -diagonal}}};
        const double reach = landing_clearance * agent_.radius;
        const double rise = agent_.max_rise_within(reach);
        return std::ranges::all_of(directions, [&](Vec2 direction) {
            return corridor_
                .ground_at(Vec2{landing.x, 0} + direction * reach,
                           {landing.y - rise, landing.y + rise})
                .has_value();
        });
    }

    [[nodiscard]] std::optional<LinkArc> clear_arc(LeapSort sort, Vec2 landing,
                                                   double shoulder) const {
        // To go down, the body first moves out until it is past the ledge. With a rise of a quarter
        // of the fall, it then starts level, as a falling thing does.
        const auto fall_from = [&](double edge) {
            return LinkArc{(edge + agent_.radius) / landing.x,
                           std::max(0.0, floor_ - landing.y) / 4};
        };
        std::vector<LinkArc> arcs;
        if (sort == LeapSort::drop) {
            for (const double share : {0.0, 0.5, 1.0})
                arcs.push_back(fall_from(std::lerp(ledge_.x, shoulder, share)));
            if (shoulder == ledge_.x) arcs.resize(1);
        } else {
            const LinkArc fall = sort == LeapSort::jump_down ? fall_from(ledge_.x) : LinkArc{};
            for (const double rise : jump_rises)
                arcs.push_back({fall.take_off, fall.rise + rise * landing.x * (1 - fall.take_off)});
        }
        const auto clear = std::ranges::find_if(arcs, [&](LinkArc arc) {
            return corridor_.is_clear(Flight{landing.x, floor_, landing.y, arc});
        });
        return clear == arcs.end() ? std::nullopt : std::optional(*clear);
    }

    void try_landing(const EdgeFrame& line, Vec2 landing) {
        const double shoulder = corridor_.end_of_shoulder(ledge_, landing.y);
        const std::optional<LeapSort> sort = sort_of(landing, shoulder);
        if (!sort) return;
        int& sweeps_left = sweeps_left_[static_cast<std::size_t>(*sort)];
        if (sweeps_left == 0 || !has_ground_all_round(landing)) return;
        const std::optional<LinkArc> arc = clear_arc(*sort, landing, shoulder);
        sweeps_left = arc ? 0 : sweeps_left - 1;
        if (!arc) return;
        leaps.push_back({{line.start, floor_},
                         {line.at(landing.x), landing.y},
                         *sort == LeapSort::drop ? LinkKind::drop : LinkKind::jump,
                         *arc,
                         *sort != LeapSort::jump_across});
    }

    Corridor corridor_;
    LeapLimits limits_;
    const AgentShape& agent_;
    double floor_ = 0;                 // The height of the ground at the start.
    Vec2 ledge_;                       // How far ahead the ground ends, and at what height.
    std::array<int, 3> sweeps_left_{}; // For each `LeapSort`.
};

} // namespace

double leap_reach(LeapLimits limits, const AgentShape& agent) {
    return widest_gap(limits, agent) +
           (max_ledge_distance + landing_room + 2 * landing_clearance) * agent.radius;
}

std::vector<Leap> find_leaps(const UnstitchedMesh& tile, Vec2 origin, const LevelGeometry& level,
                             LeapLimits limits, const AgentShape& agent) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> cuts; // The sides where the ground goes on.
    for (const TilePortal& portal : tile.portals) cuts.emplace(portal.polygon, portal.side);
    std::set<std::pair<Point, double>> tried_squares; // With their floors.
    LeapFinder finder(level, limits, agent);
    const std::vector<TilePolygon>& polygons = tile.tile_mesh.polygons;
    for (std::uint32_t number = 0; number < polygons.size(); ++number) {
        const TilePolygon& polygon = polygons[number];
        for (std::uint32_t side = 0; side < 3; ++side) {
            if (polygon.neighbours[side] != none || cuts.contains({number, side})) continue;
            const EdgeFrame wall = EdgeFrame::between(to_vec(polygon.corners[side]),
                                                      to_vec(polygon.corners[next_corner(side)]));
            if (wall.length < short_side * agent.radius &&
                !tried_squares
                     .emplace(to_point(wall.start / (short_side_square * agent.radius)),
                              std::round(height_on(tile.tile_mesh, polygon, polygon.corners[side]) /
                                         agent.height))
                     .second)
                continue;
            const int count = 1 + static_cast<int>(wall.length / (take_off_spacing * agent.radius));
            for (int i = 0; i < count; ++i) {
                const double along = wall.length * (i + 0.5) / count;
                finder.look_from({origin + wall.at(along, take_off_inset * agent.radius),
                                  height_on(tile.tile_mesh, polygon, to_point(wall.at(along)))},
                                 left_of(wall.direction) * -1);
            }
        }
    }
    return std::move(finder.leaps);
}

} // namespace taut::bake
