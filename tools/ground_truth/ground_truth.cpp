#include "tools/ground_truth/ground_truth.hpp"

#include "tools/ground_truth/approach.hpp"
#include "tools/ground_truth/footing.hpp"

#include <limits>
#include <numbers>

namespace taut::tools {
namespace {

// Some walls show only after a step up or down, so the agent also walks in this many evenly spaced
// directions. Sixteen overstate the distance to a straight wall by 2% at most.
constexpr int compass_points = 16;

std::vector<Vector2> compass_directions() {
    std::vector<Vector2> directions;
    for (int i = 0; i < compass_points; ++i) {
        const double angle = 2 * std::numbers::pi * i / compass_points;
        directions.emplace_back(std::cos(angle), std::sin(angle));
    }
    return directions;
}

// Moves a point up or down on to the nearest footing, if there is one within half the agent's
// height.
Point3 stood_on_ground(const LevelFaces& level, const Walker& walker, const Point3& point) {
    double feet = point.z();
    double least_shift = std::max(walker.height / 2, walker.climb);
    for (const Footing& footing : footings_at(level, walker, point)) {
        const double height = footing.nearest_to(point.z());
        if (std::abs(height - point.z()) > least_shift) continue;
        least_shift = std::abs(height - point.z());
        feet = height;
    }
    return {point.x(), point.y(), feet};
}

// Whether the faces are one level floor and what is under it or overhead, so that no walk is
// needed.
bool is_open_floor(const LevelFaceList& faces, const Walker& walker, const Point3& feet) {
    return std::ranges::all_of(faces, [&](const LevelFace* face) {
        const CGAL::Bbox_3 box = face->triangle.bbox();
        return box.zmin() > feet.z() + walker.height + walker.hair() ||
               box.zmax() < feet.z() - walker.climb - walker.hair() ||
               (box.zmax() < feet.z() + walker.hair() &&
                (face->incline != Incline::gentle || box.zmin() > feet.z() - walker.hair()));
    });
}

} // namespace

GroundTruth::GroundTruth(const maps::Model& model, const Grid& grid, const Walker& walker)
    : walker_(walker), level_(std::make_unique<LevelFaces>(model, grid, walker.max_gradient)) {}

GroundTruth::~GroundTruth() = default;

Clearance GroundTruth::clearance_at(Place place) const {
    const Point3 feet = stood_on_ground(*level_, walker_, {place.xy.x, place.xy.y, place.height});
    const LevelFaceList faces = faces_within_walk(*level_, walker_, feet);
    Clearance clearance;
    if (is_open_floor(faces, walker_, feet)) return clearance;

    const auto walk = [&](const Vector2& direction) {
        const double distance = distance_to_wall(*level_, faces, walker_, feet, direction);
        clearance.to_walls = std::min(clearance.to_walls, distance / walker_.radius);
    };
    static const std::vector<Vector2> compass = compass_directions();
    std::ranges::for_each(compass, walk);

    // A thin post could stand between two points of the compass, so walk straight at each face too.
    const Point2 position = in_plan(feet);
    const HeightRange body{feet.z() + walker_.climb, feet.z() + walker_.height};
    for (const LevelFace* face : faces) {
        const auto nearest = nearest_in_plan(*face, position, body);
        if (!nearest) continue;
        const double distance = distance_in_plan(*nearest, position);
        clearance.to_anything = std::min(clearance.to_anything, distance / walker_.radius);
        if (distance == 0 || distance >= clearance.to_walls * walker_.radius) continue;
        // The nearest point is often a corner, which a section would only graze. Aim a hair inside.
        const Vector2 inward = in_plan(CGAL::centroid(face->triangle)) - in_plan(*nearest);
        const double span = std::max(std::sqrt(inward.squared_length()), walker_.hair());
        const Vector2 aim = in_plan(*nearest) - position + inward * (walker_.hair() / span);
        if (aim.squared_length() > 0) walk(aim / std::sqrt(aim.squared_length()));
    }
    return clearance;
}

double GroundTruth::body_clearance_at(Place feet) const {
    const Point2 position(feet.xy.x, feet.xy.y);
    const HeightRange body{feet.height + walker_.climb, feet.height + walker_.height};
    double least = walker_.radius;
    for (const LevelFace* face : level_->near(position, walker_.radius, body)) {
        if (const auto nearest = nearest_in_plan(*face, position, body))
            least = std::min(least, distance_in_plan(*nearest, position));
    }
    return least / walker_.radius;
}

double GroundTruth::height_error_at(Place place) const {
    const Point3 point(place.xy.x, place.xy.y, place.height);
    double least = std::numeric_limits<double>::infinity();
    for (const Footing& footing : footings_at(*level_, walker_, point)) {
        const double error = std::abs(footing.nearest_to(place.height) - place.height);
        if (error < least && has_headroom(*level_, walker_, in_plan(point), footing)) least = error;
    }
    return least;
}

} // namespace taut::tools
