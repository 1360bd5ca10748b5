// This file only chooses the samples and counts the verdicts, which come from
// tools/ground_truth. All lengths are in grid units.

#include "tools/check/fidelity.hpp"

#include "bake/props/cut_ground.hpp"
#include "runtime/internal/map.hpp"
#include "tools/ground_truth/ground_truth.hpp"

#include <tbb/parallel_for.h>

namespace taut::tools {
namespace {

// These two counts trade the time that a measurement takes against the size of fault that it finds.
constexpr double max_wall_samples = 1e6;
constexpr std::size_t height_samples = 20'000;

// The distance between boundary samples is the radius divided by this.
constexpr int wall_samples_per_radius = 4;

// Returns evenly spaced points on the mesh's boundary.
std::vector<Location> sample_boundary(const Mesh& mesh, double radius) {
    double perimeter = 0;
    for (const Vertex& vertex : mesh.vertices) perimeter += length(to_vec(vertex.ahead));
    const double spacing = std::max(radius / wall_samples_per_radius, perimeter / max_wall_samples);
    std::vector<Location> samples;
    double next = 0; // The distance along the current wall to the next sample.
    for (const Vertex& vertex : mesh.vertices) {
        const Vec2 wall = to_vec(vertex.ahead);
        while (next < length(wall)) {
            samples.push_back(
                {to_point(to_vec(vertex.at) + normalized(wall) * next), triangle_of(vertex.wall)});
            next += spacing;
        }
        next -= length(wall);
    }
    return samples;
}

Walker walker_of(const Profile& profile, double max_slope) {
    // Geometry that is built to exactly the climb or the headroom must not count as an obstruction,
    // so the band between them is narrowed at each end by the headroom divided by this.
    constexpr int margin_divisor = 500;
    const double margin = profile.height() / margin_divisor;
    const double step = profile.data().grid.step;
    return {profile.radius() / step, (profile.height() - margin) / step,
            (profile.climb() + margin) / step, max_slope};
}

Fidelity with_leaps_measured(Fidelity fidelity, const Profile& profile, const GroundTruth& truth) {
    constexpr double samples_per_radius = 20;
    // This bounds the time that a damaged map can take. No real arc comes near it.
    constexpr double max_samples = 100'000;
    const Marks marks = profile.marks();
    std::vector<std::pair<double, Vec3>> tightest(marks.links().size(), {1, {}});
    const auto is_own_leap = [&](std::uint32_t number) {
        return marks.links()[number].kind != LinkKind::authored &&
               profile.data().overlay.link_ends[number][0] != none;
    };
    tbb::parallel_for(0U, count_of(tightest), [&](std::uint32_t number) {
        if (!is_own_leap(number)) return;
        const Link& link = marks.links()[number];
        // The feet go quickest at the end of a fall, which this allows for.
        const double longest =
            (distance(link.from, link.to) + 4 * std::abs(link.arc.rise)) / (1 - link.arc.take_off);
        const int count = static_cast<int>(
            std::min(1 + samples_per_radius * longest / profile.radius(), max_samples));
        for (int i = 0; i <= count; ++i) {
            const Vec3 feet = marks.point_on(LinkId{number}, static_cast<double>(i) / count);
            const double clearance = truth.body_clearance_at(profile.data().grid.place_of(feet));
            if (clearance < tightest[number].first) tightest[number] = {clearance, feet};
        }
    });
    for (std::uint32_t number = 0; number < tightest.size(); ++number) {
        fidelity.leap_count += is_own_leap(number) ? 1 : 0;
        if (tightest[number].first < fidelity.leap_clearance_radii)
            std::tie(fidelity.leap_clearance_radii, fidelity.tightest_leap_position) =
                tightest[number];
    }
    return fidelity;
}

} // namespace

Fidelity measure_fidelity(const Profile& profile, const maps::Model& model, double max_slope) {
    const bake::CutGround ground(profile.data());
    const ProfileData& data = ground.data();
    const Mesh& mesh = data.mesh;
    const Walker walker = walker_of(profile, max_slope);
    const GroundTruth truth(model, data.grid, walker);

    const std::vector<Location> boundary_samples = sample_boundary(mesh, walker.radius);
    std::vector<Clearance> clearances(boundary_samples.size());
    tbb::parallel_for(std::size_t{0}, clearances.size(), [&](std::size_t i) {
        clearances[i] = truth.clearance_at(place_of(mesh, boundary_samples[i]));
    });
    std::vector<double> height_errors(height_samples);
    tbb::parallel_for(std::size_t{0}, height_errors.size(), [&](std::size_t i) {
        height_errors[i] =
            truth.height_error_at(place_of(mesh, random_location(mesh, all_triangles(mesh), i)));
    });

    const auto fraction_of = [](const auto& values, auto is_good) {
        return static_cast<double>(std::ranges::count_if(values, is_good)) / count_of(values);
    };
    const auto tightest_sample = static_cast<std::size_t>(
        std::ranges::min_element(clearances, {}, &Clearance::to_walls) - clearances.begin());
    const auto worst_height_sample =
        static_cast<std::size_t>(std::ranges::max_element(height_errors) - height_errors.begin());
    // A height passes if it is within a quarter of the climb. The bound from the headroom keeps the
    // tolerance above zero when the climb is zero.
    constexpr int climb_divisor = 4;
    constexpr int headroom_divisor = 128;
    const double tolerance =
        std::max(profile.climb() / climb_divisor, profile.height() / headroom_divisor) /
        data.grid.step;
    const Fidelity fidelity{
        fraction_of(
            clearances,
            [](Clearance each) { return each.to_anything >= Fidelity::required_clearance_radii; }),
        std::ranges::min(clearances, {}, &Clearance::to_anything).to_anything,
        fraction_of(
            clearances,
            [](Clearance each) { return each.to_walls >= Fidelity::required_clearance_radii; }),
        data.position_of(boundary_samples[tightest_sample]),
        fraction_of(height_errors, [&](double error) { return error <= tolerance; }),
        data.position_of(random_location(mesh, all_triangles(mesh), worst_height_sample))};
    return with_leaps_measured(fidelity, profile, truth);
}

} // namespace taut::tools
