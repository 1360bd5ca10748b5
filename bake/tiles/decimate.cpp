#include "bake/tiles/decimate.hpp"

#include <optional>

namespace taut::bake {
namespace {

// Unlike `to_point`, this does not depend on the sign, so tiles with different origins agree.
Point rounded_half_up(Vec2 position) {
    return to_point({std::floor(position.x + 0.5), std::floor(position.y + 0.5)});
}

// The cost of trying a vertex grows with the cube of its triangles, so busier ones are left.
constexpr std::size_t max_valence = 24;

// A triangle with less than twice this area, in square grid units, could turn over when rounded.
constexpr double min_twice_area = 4;

// Rounding moves a vertex by up to this much along each axis.
constexpr double rounding_error = 0.5;

// A triangle round a vertex, by its other two corners in anticlockwise order.
struct FanTriangle {
    std::uint32_t face;
    std::uint32_t first;
    std::uint32_t second;
};
using Fan = boost::container::small_vector<FanTriangle, max_valence>;

// The neighbours of a vertex along an open edge, which has the surface on its left.
struct OpenNeighbours {
    std::uint32_t ahead = none;
    std::uint32_t behind = none;
    int count = 0; // Of the open edges that leave the vertex. More than one is a pinch.
};

OpenNeighbours open_neighbours_of(const Fan& fan) {
    OpenNeighbours open;
    for (const FanTriangle& triangle : fan) {
        if (std::ranges::count(fan, triangle.first, &FanTriangle::second) != 1) {
            open.ahead = triangle.first;
            ++open.count;
        }
        if (std::ranges::count(fan, triangle.second, &FanTriangle::first) != 1)
            open.behind = triangle.second;
    }
    return open;
}

// How far apart in height two edges are where they cross, or 0 if they do not.
double gap_at_crossing(Place a, Place b, Place c, Place d) {
    const double denominator = cross(b.xy - a.xy, d.xy - c.xy);
    if (denominator == 0) return 0;
    const double along_first = cross(c.xy - a.xy, d.xy - c.xy) / denominator;
    const double along_second = cross(c.xy - a.xy, b.xy - a.xy) / denominator;
    if (along_first < 0 || along_first > 1 || along_second < 0 || along_second > 1) return 0;
    return std::abs(lerp(a, b, along_first).height - lerp(c, d, along_second).height);
}

class Decimator {
public:
    Decimator(std::span<const std::array<Place, 3>> triangles, DecimationTolerance tolerance)
        : tolerance_(tolerance), faces_(triangles.size()), errors_(triangles.size()) {
        std::vector<std::tuple<double, double, double, std::uint32_t>> corners;
        corners.reserve(3 * triangles.size());
        for (std::uint32_t face = 0; face < triangles.size(); ++face) {
            for (std::uint32_t i = 0; i < 3; ++i) {
                const auto [xy, height] = triangles[face][i];
                corners.emplace_back(xy.x, xy.y, height, side_of(face, i));
            }
        }
        std::ranges::sort(corners);
        for (const auto& [x, y, height, side] : corners) {
            if (places_.empty() || places_.back() != Place{{x, y}, height}) {
                places_.push_back({{x, y}, height});
                faces_at_.emplace_back();
            }
            faces_[triangle_of(side)][corner_of(side)] = count_of(places_) - 1;
            faces_at_.back().push_back(triangle_of(side));
        }
    }

    // Errors add up, so the collapses that cost next to nothing go first.
    void run() {
        for (const double fraction : {0.02, 0.4, 1.0}) {
            for (std::uint32_t vertex = 0; vertex < places_.size(); ++vertex)
                try_to_remove(vertex, fraction * tolerance_.height);
        }
    }

    [[nodiscard]] DecimatedGround rounded() const {
        std::vector<Point> points(places_.size());
        for (std::uint32_t vertex = 0; vertex < places_.size(); ++vertex)
            points[vertex] = rounded_half_up(places_[vertex].xy + outward_shift(vertex));
        DecimatedGround ground;
        for (std::size_t face = 0; face < faces_.size(); ++face) {
            const auto [a, b, c] = faces_[face];
            if (a == none || orientation(points[a], points[b], points[c]) <= 0) continue;
            ground.errors.push_back(errors_[face]);
            ground.triangles.push_back({{points[a], points[b], points[c]},
                                        {places_[a].height, places_[b].height, places_[c].height}});
        }
        return ground;
    }

private:
    [[nodiscard]] Fan fan_of(std::uint32_t vertex) const {
        Fan fan;
        for (const std::uint32_t face : faces_at_[vertex]) {
            const auto i = static_cast<std::uint32_t>(std::ranges::find(faces_[face], vertex) -
                                                      faces_[face].begin());
            if (i < 3)
                fan.push_back(
                    {face, faces_[face][next_corner(i)], faces_[face][previous_corner(i)]});
        }
        return fan;
    }

    [[nodiscard]] Vec2 outward_shift(std::uint32_t vertex) const {
        const OpenNeighbours open = open_neighbours_of(fan_of(vertex));
        if (open.ahead == none || open.behind == none) return {};
        const Vec2 along = normalized(places_[open.ahead].xy - places_[vertex].xy) +
                           normalized(places_[vertex].xy - places_[open.behind].xy);
        // This moves both edges out by the same distance, unless the corner is very sharp.
        const double distance = tolerance_.slit / 2 + 2 * rounding_error;
        return left_of(normalized(along)) * (-2 * distance / std::max(length(along), 0.25));
    }

    // The most that the surface moves if a vertex goes to `target`, or nothing if it would fold or
    // move by more than `limit`.
    [[nodiscard]] std::optional<double> collapse_error(std::uint32_t vertex, std::uint32_t target,
                                                       const Fan& fan, double limit) const {
        const Place from = places_[vertex];
        const Place to = places_[target];
        // The vertex is measured against the new triangle that it is most nearly inside.
        std::pair insideness_and_error(-Cuboid::far, Cuboid::far);
        for (const FanTriangle& triangle : fan) {
            if (triangle.first == target || triangle.second == target) continue;
            const Place first = places_[triangle.first];
            const Place second = places_[triangle.second];
            const double twice_area = cross(first.xy - to.xy, second.xy - to.xy);
            if (twice_area < min_twice_area) return std::nullopt;
            const double at_first = cross(from.xy - to.xy, second.xy - to.xy) / twice_area;
            const double at_second = cross(first.xy - to.xy, from.xy - to.xy) / twice_area;
            const double height = to.height + at_first * (first.height - to.height) +
                                  at_second * (second.height - to.height);
            insideness_and_error = std::max(insideness_and_error, {std::min(at_first, at_second),
                                                                   std::abs(height - from.height)});
        }
        double error = insideness_and_error.second;
        for (const FanTriangle& old_edge : fan) {
            if (error > limit) break;
            for (const FanTriangle& new_edge : fan)
                error = std::max(error, gap_at_crossing(from, places_[old_edge.first], to,
                                                        places_[new_edge.first]));
        }
        return error <= limit ? std::optional(error) : std::nullopt;
    }

    // Whether an open edge may skip a vertex.
    [[nodiscard]] bool may_straighten(std::uint32_t vertex, const OpenNeighbours& open) const {
        if (open.count != 1 || open.behind == none) return false;
        const Vec2 behind = places_[open.behind].xy;
        const Vec2 ahead = places_[open.ahead].xy;
        const Vec2 at = places_[vertex].xy;
        const double growth = cross(normalized(ahead - behind), at - behind);
        return growth > -rounding_error && growth <= tolerance_.outline &&
               dot(at - behind, ahead - at) > 0;
    }

    void try_to_remove(std::uint32_t vertex, double tolerance) {
        const Fan fan = fan_of(vertex);
        if (fan.size() < 2 || fan.size() > max_valence) return;
        const OpenNeighbours open = open_neighbours_of(fan);
        if (open.count > 0 && !may_straighten(vertex, open)) return;

        double error_so_far = 0;
        for (const FanTriangle& triangle : fan)
            error_so_far = std::max(error_so_far, errors_[triangle.face]);
        double best_error = tolerance - error_so_far;
        std::uint32_t best_target = none;
        const auto try_target = [&](std::uint32_t target) {
            // One that costs next to nothing will not be bettered by enough to matter.
            if (best_target != none && best_error < tolerance / 100) return;
            if (const auto error = collapse_error(vertex, target, fan, best_error)) {
                best_error = *error;
                best_target = target;
            }
        };
        if (open.count > 0) {
            try_target(open.ahead);
            try_target(open.behind);
        } else {
            for (const FanTriangle& triangle : fan) try_target(triangle.first);
        }
        if (best_target != none) collapse(vertex, best_target, fan, error_so_far + best_error);
    }

    void collapse(std::uint32_t vertex, std::uint32_t target, const Fan& fan, double error) {
        for (const auto& [face, first, second] : fan) {
            errors_[face] = error;
            if (first == target || second == target) {
                faces_[face] = {none, none, none};
            } else {
                faces_[face] = {target, first, second};
                faces_at_[target].push_back(face);
            }
        }
        faces_at_[vertex].clear();
    }

    DecimationTolerance tolerance_;
    std::vector<Place> places_;
    // The faces at each vertex. Those that have gone stay listed.
    std::vector<boost::container::small_vector<std::uint32_t, 8>> faces_at_;
    std::vector<Face> faces_;    // One that has gone has no corners.
    std::vector<double> errors_; // For each face, how far from the true ground it may be.
};

} // namespace

DecimatedGround decimate(std::span<const std::array<Place, 3>> triangles,
                         DecimationTolerance tolerance) {
    Decimator decimator(triangles, tolerance);
    decimator.run();
    return decimator.rounded();
}

} // namespace taut::bake
