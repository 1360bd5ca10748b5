#include "bake/ground3d/obstacle_triangles.hpp"

#include "bake/common/position.hpp"
#include "bake/geometry/triangulate.hpp"
#include "bake/padding/pad_walls.hpp"

namespace taut::bake {
namespace {

// These heights are fractions of the way from the agent's climb to its head.
constexpr double band_bottom_fraction = 0.25;
constexpr double band_top_fraction = 0.75;
constexpr double ceiling_fraction = 0.5;

// The ground is followed in strides of this many radii. On a huge shape they are longer, so that no
// line takes more than so many.
constexpr double stride_radii = 2;
constexpr double max_strides = 256;

int strides_over(double length, const AgentShape& agent) {
    return static_cast<int>(
        std::clamp(std::ceil(length / (stride_radii * agent.radius)), 1.0, max_strides));
}

// The ceiling is checked against the ground this many strides apart.
constexpr double ceiling_check_strides = 4;

// The heights of all the ground that is straight above or below a position, in ascending order.
std::vector<double> ground_heights_at(Vec2 position, const LevelGeometry& level) {
    const Cuboid line{{position, -Cuboid::far}, {position, Cuboid::far}};
    std::vector<double> heights;
    for (const std::uint32_t part : level.parts_near(line)) {
        const PartGeometry& geometry = *level[part].geometry;
        geometry.for_each_near(line, [&](std::uint32_t index) {
            const SourceTriangle& triangle = geometry.triangles()[index];
            const auto height = height_on_triangle(triangle.corner, position);
            if (triangle.is_ground() && height) heights.push_back(*height);
        });
    }
    std::ranges::sort(heights);
    return heights;
}

// Returns the one of `heights` that is nearest to `wanted`, if it is within `reach`.
std::optional<double> nearest_height(std::span<const double> heights, double wanted, double reach) {
    const auto gap_to = [&](double height) { return std::abs(height - wanted); };
    const auto nearest = std::ranges::min_element(heights, {}, gap_to);
    if (nearest == heights.end() || gap_to(*nearest) > reach) return std::nullopt;
    return *nearest;
}

// A place on the obstacle's floor.
struct Foot : Place {
    // How far it is from the last ground, over a void or a chunk that is not loaded. The floor may
    // have risen or fallen all that way.
    double unseen = 0;
};

// Turns an obstacle's outline and area into triangles that follow its floor.
class TriangleMaker {
public:
    TriangleMaker(std::vector<SourceTriangle>& triangles, const LevelGeometry& level,
                  const AgentShape& agent)
        : triangles_(triangles), level_(level), agent_(agent) {}

    // Walks to a position from the nearest of the shape's own. That picks its floor as a run-time
    // obstacle's does: from the agent's height below it to half as far above.
    [[nodiscard]] Foot foot_at(Vec2 position, std::span<const Place> drawn) const {
        Place start =
            std::ranges::min(drawn, {}, [&](Place place) { return distance(place.xy, position); });
        start.height = nearest_height(ground_heights_at(start.xy, level_),
                                      start.height - agent_.height / 4, 0.75 * agent_.height)
                           .value_or(start.height);
        return walk({start}, position);
    }

    void add_wall(Place from, Place to) {
        add(raised(from, band_bottom_fraction), raised(to, band_bottom_fraction),
            raised(to, band_top_fraction));
        add(raised(from, band_bottom_fraction), raised(to, band_top_fraction),
            raised(from, band_top_fraction));
    }

    // The corners are anticlockwise. A triangle is halved until it is small and the ground stays
    // near its plane, or until no side is longer than `min_side`.
    void add_ceiling(std::array<Foot, 3> corners, double min_side) {
        std::vector<std::array<Foot, 3>> pending{corners};
        while (!pending.empty()) {
            const auto [a, b, c] = longest_side_first(pending.back());
            pending.pop_back();
            const double side = distance(a.xy, b.xy);
            const bool is_small = side <= ceiling_check_strides * stride_radii * agent_.radius;
            if (side <= min_side ||
                (is_small && is_straight(a, b) && is_straight(b, c) && is_straight(c, a))) {
                add(raised(a, ceiling_fraction), raised(c, ceiling_fraction),
                    raised(b, ceiling_fraction));
                continue;
            }
            const Foot middle = walk(a, (a.xy + b.xy) / 2);
            pending.insert(pending.end(), {{a, middle, c}, {middle, b, c}});
        }
    }

private:
    static std::array<Foot, 3> longest_side_first(std::array<Foot, 3> corners) {
        const auto side_from = [&](std::uint32_t corner) {
            return distance(corners[corner].xy, corners[next_corner(corner)].xy);
        };
        std::ranges::rotate(corners,
                            corners.begin() + std::ranges::max({0U, 1U, 2U}, {}, side_from));
        return corners;
    }

    // Follows the floor in a straight line, as an agent would.
    [[nodiscard]] Foot walk(Foot foot, Vec2 end) const {
        const Place start = foot;
        const double length = distance(start.xy, end);
        const int strides = strides_over(length, agent_);
        for (int stride = 1; stride <= strides; ++stride) {
            foot.xy = stride == strides
                          ? end
                          : lerp(start, {end}, static_cast<double>(stride) / strides).xy;
            const std::vector<double> heights = ground_heights_at(foot.xy, level_);
            const double run = foot.unseen + length / strides;
            foot.height = nearest_height(heights, foot.height, agent_.max_rise_within(run))
                              .value_or(foot.height);
            foot.unseen = heights.empty() ? run : 0;
        }
        return foot;
    }

    [[nodiscard]] bool is_straight(Foot from, Foot to) const {
        const Place middle = lerp(from, to, 0.5);
        return std::abs(walk(from, middle.xy).height - middle.height) <
               (agent_.height - agent_.climb) / 8;
    }

    [[nodiscard]] Place raised(Place foot, double fraction) const {
        return {foot.xy, foot.height + std::lerp(agent_.climb, agent_.height, fraction)};
    }

    void add(Place a, Place b, Place c) {
        if (const auto triangle = classify_triangle({a, b, c}, false, agent_))
            triangles_.push_back(*triangle);
    }

    std::vector<SourceTriangle>& triangles_;
    const LevelGeometry& level_;
    const AgentShape& agent_;
};

} // namespace

// The area is what the shape would take from a flat floor.
ObstacleFootprint::ObstacleFootprint(const maps::Obstacle& obstacle, const Grid& lattice,
                                     const AgentShape& agent) {
    maps::Level level{.obstacles = {obstacle}};
    maps::for_each_position(level.obstacles[0], [&](maps::Position& position) {
        drawn_.push_back(lattice.place_of(position_in(position, false)));
        position = to_position(lattice.to_level(drawn_.back().xy));
    });
    if (drawn_.empty()) return;
    const double radius = agent.radius * lattice.step;
    const auto [low, high] = maps::extent_of(level);
    level.floors = {
        maps::rectangle({low.x - radius, low.y - radius}, {high.x + radius, high.y + radius})};
    const FlatGeometry flat = build_flat_geometry(level, radius);
    Rings covered = flat.floor;
    append(covered, reversed(unpadded_space(flat, radius / flat.grid.step)));
    surface_ = triangulate(positive_part(covered));
    for (const Point point : surface_.points)
        vertices_.push_back(lattice.to_grid(flat.grid.to_level(point)));
}

Cuboid ObstacleFootprint::column() const {
    Cuboid column;
    for (const Vec2 vertex : vertices_) {
        column.add({vertex, -Cuboid::far});
        column.add({vertex, Cuboid::far});
    }
    return column;
}

void ObstacleFootprint::add_triangles(std::vector<SourceTriangle>& triangles,
                                      const LevelGeometry& level, const AgentShape& agent) const {
    if (vertices_.empty()) return;
    TriangleMaker maker(triangles, level, agent);
    std::vector<Foot> feet;
    feet.reserve(vertices_.size());
    for (const Vec2 vertex : vertices_) feet.push_back(maker.foot_at(vertex, drawn_));
    const double width = distance(column().low.xy, column().high.xy);
    const double min_side = width / strides_over(width, agent);
    for (const auto& [a, b, c] : surface_.faces)
        maker.add_ceiling({feet[a], feet[b], feet[c]}, min_side);
    for (std::size_t vertex = 0; vertex < feet.size(); ++vertex) {
        const Place end = feet[surface_.next_on_wall[vertex]];
        const int strides = strides_over(distance(feet[vertex].xy, end.xy), agent);
        Place from = feet[vertex];
        for (int stride = 1; stride <= strides; ++stride) {
            const Vec2 next = lerp(feet[vertex], end, static_cast<double>(stride) / strides).xy;
            const Place to = stride == strides ? end : Place(maker.foot_at(next, drawn_));
            maker.add_wall(std::exchange(from, to), to);
        }
    }
}

} // namespace taut::bake
