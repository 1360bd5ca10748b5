#include "mesh/floor_plane.hpp"

#include "base/angles.hpp"
#include "mesh/raycast.hpp"

namespace taut {
namespace {

// The number of directions in which the ground is probed round each sample of the outline. More
// would follow uneven ground more closely, at the cost of a `slide` each.
constexpr std::size_t probe_count = 8;

// The fit's damping is the agent's height divided by this. More damping steadies the plane under a
// thin shape, but flattens it under a small shape on a real slope.
constexpr int damping_divisor = 8;

// Fits a plane by least squares, with a ridge term. Samples that are nearly in line say little
// about the slope across that line, and `damping`, a length in grid units, pulls that slope towards
// level.
FloorPlane fit_plane(std::span<const Place> samples, double damping) {
    FloorPlane plane;
    const auto count = static_cast<double>(samples.size());
    for (const Place sample : samples)
        plane.centre = {plane.centre.xy + sample.xy / count,
                        plane.centre.height + sample.height / count};
    Vec2 moment_x{damping * damping, 0};
    Vec2 moment_y{0, damping * damping};
    Vec2 moment_height;
    for (const Place sample : samples) {
        const Vec2 offset = sample.xy - plane.centre.xy;
        moment_x = moment_x + offset * offset.x;
        moment_y = moment_y + offset * offset.y;
        moment_height = moment_height + offset * (sample.height - plane.centre.height);
    }
    if (const double determinant = cross(moment_x, moment_y); determinant > 0)
        plane.slope =
            Vec2{cross(moment_height, moment_y), cross(moment_x, moment_height)} / determinant;
    return plane;
}

} // namespace

FloorPlane floor_plane_under(const Mesh& mesh, const OutlineSamples& outline, double margin) {
    if (mesh.is_flat()) return {};
    const double headroom = mesh.detail_mesh.headroom;
    const auto outline_places = std::span(outline.places).first(outline.count);
    const Vec2 middle = fit_plane(outline_places, headroom).centre.xy;
    // From each place on the outline, slide along the mesh towards the place itself, towards the
    // middle, and in each probe direction. Sliding keeps all of these samples on the same floor.
    std::array<Place, OutlineSamples::capacity*(probe_count + 2)> samples;
    std::size_t count = 0;
    for (const Place on_outline : outline_places) {
        const auto start =
            snap(mesh, on_outline.xy, margin, {on_outline.height - headroom / 4, headroom * 3 / 4});
        if (!start) continue;
        const auto sample_towards = [&](Vec2 target) {
            samples[count++] =
                place_of(mesh, slide(mesh, *start, ray_target(start->point, target)));
        };
        sample_towards(on_outline.xy);
        sample_towards(middle);
        Vec2 probe{margin, 0};
        for (std::size_t i = 0; i < probe_count; ++i) {
            sample_towards(on_outline.xy + probe);
            probe = rotate(probe, direction_at(degrees(360.0 / probe_count)));
        }
    }

    // If there is no ground near the shape, fit the plane to the shape itself.
    const auto ground = count > 0 ? std::span<const Place>(samples).first(count) : outline_places;
    FloorPlane floor_plane = fit_plane(ground, headroom / damping_divisor);
    double max_residual = 0;
    for (const Place sample : ground)
        max_residual =
            std::max(max_residual, std::abs(sample.height - floor_plane.height_at(sample.xy)));
    // The band covers every sample, and half of the least distance to another floor.
    floor_plane.half_height = max_residual + headroom / 2;
    return floor_plane;
}

} // namespace taut
