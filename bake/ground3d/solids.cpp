#include "bake/ground3d/solids.hpp"

namespace taut::bake {
namespace {

// The rays that test for a solid start this fraction of the way from climb height to head height.
// It is not a round number, so that a level ray is unlikely to run along an edge of the geometry.
constexpr double eye_height_fraction = 0.4142;

struct RayHit {
    double distance = 0;
    bool is_exit = false; // Whether it meets the back of the face.
    std::uint32_t part = none;
    std::uint32_t triangle = none;
};

// Neighbouring chunks both hold the triangles along their border, and a ray must count each once.
// So of the hits that are alike, only those on the first chunk are kept. They must be sorted.
void remove_repeats_between_chunks(std::vector<RayHit>& hits, const LevelGeometry& source) {
    std::optional<RayHit> first;
    std::erase_if(hits, [&](const RayHit& hit) {
        if (source[hit.part].chunk == none) return false;
        if (!first || first->distance != hit.distance || first->is_exit != hit.is_exit) first = hit;
        return source[hit.part].chunk != source[first->part].chunk;
    });
}

// Lists a ray's hits, nearest first. `to_ray_axes` is a rotation about the ray's start that makes
// the ray point up, and `reach` is a box that holds as much of the ray as matters.
std::vector<RayHit> cast_ray(const Cuboid& reach, auto to_ray_axes, const LevelGeometry& source) {
    std::vector<RayHit> hits;
    for (const std::uint32_t part : source.parts_near(reach)) {
        const PartGeometry& geometry = *source[part].geometry;
        geometry.for_each_near(reach, [&](std::uint32_t index) {
            const SourceTriangle& triangle = geometry.triangles()[index];
            std::array<Place, 3> corner;
            std::ranges::transform(triangle.corner, corner.begin(), to_ray_axes);
            const double distance = height_on_triangle(corner, {}).value_or(0);
            if (distance <= 0) return;
            const bool faces_away =
                cross(corner[1].xy - corner[0].xy, corner[2].xy - corner[0].xy) > 0;
            hits.push_back({distance, faces_away != triangle.is_reversed, part, index});
        });
    }
    std::ranges::sort(hits, {}, [](const RayHit& hit) {
        return std::tuple(hit.distance, hit.is_exit, hit.part, hit.triangle);
    });
    remove_repeats_between_chunks(hits, source);
    return hits;
}

// Whether a ray ever leaves more solids than it has entered. What it meets after that does not
// matter, since a lone face such as a ramp would upset the count.
bool starts_inside(const std::vector<RayHit>& hits) {
    int depth = 0;
    return std::ranges::any_of(
        hits, [&](const RayHit& hit) { return (depth += hit.is_exit ? -1 : 1) < 0; });
}

// The direction of a triangle's shortest side, as seen from above.
Vec2 shortest_side_of(const SourceTriangle& triangle) {
    const auto& [a, b, c] = triangle.corner;
    return normalized(std::ranges::min({b.xy - a.xy, c.xy - b.xy, a.xy - c.xy}, {},
                                       [](Vec2 side) { return length(side); }));
}

} // namespace

// One ray goes up and four go sideways, and they must find that they started inside. Solids often
// lack their bottom, so no ray goes down. A place with nothing overhead is never sealed. The
// sideways rays are square to the roof, so that they turn with the level.
bool is_sealed(Place place, SolidTest test, const LevelGeometry& source, const AgentShape& agent) {
    const Place eye{place.xy, place.height + agent.climb +
                                  (agent.height - agent.climb) * eye_height_fraction};
    const std::vector<RayHit> overhead = cast_ray(
        {eye, {eye.xy, Cuboid::far}},
        [&](Place corner) {
            return Place{corner.xy - eye.xy, corner.height - eye.height};
        },
        source);
    if (overhead.empty()) return false;

    int open_rays = starts_inside(overhead) ? 0 : 1;
    Vec2 direction =
        shortest_side_of(source[overhead[0].part].geometry->triangles()[overhead[0].triangle]);
    for (int ray = 0; ray < 4 && open_rays <= test.missing_faces;
         ++ray, direction = left_of(direction)) {
        const auto to_ray_axes = [&](Place corner) {
            const Vec2 offset = corner.xy - eye.xy;
            return Place{{cross(direction, offset), corner.height - eye.height},
                         dot(direction, offset)};
        };
        const Cuboid box =
            bounding_cuboid(std::array{eye, Place{eye.xy + direction * test.reach, eye.height}});
        open_rays += starts_inside(cast_ray(box, to_ray_axes, source)) ? 0 : 1;
    }
    return open_rays <= test.missing_faces;
}

} // namespace taut::bake
