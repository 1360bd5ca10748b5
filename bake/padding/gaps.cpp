#include "bake/padding/gaps.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/segment_index.hpp"
#include "runtime/internal/mesh.hpp"

#include <algorithm>

namespace taut::bake {
namespace {

// A gap that is narrower than this many radii is plainly too small, and so is no near miss.
constexpr double min_gap_radii = 1.5;

// In grid steps. A wall must reach this far into a gap's circle to count as intruding, so that the
// two walls that the circle touches do not.
constexpr double intrusion_tolerance = 2;

// Gaps whose centres are within this many radii along both axes are reported as one.
constexpr double merge_radii = 2;

// On a 3D level, a gap is reported only if the mesh comes within this many radii of its centre.
constexpr double max_radii_from_mesh = 2;

Vec2 nearest_on(const Segment& wall, Vec2 position) {
    return nearest_on_segment(to_vec(wall.from), to_vec(wall.to), position);
}

// Whether the padded mesh passes through a gap. One that is over two radii wide may be open along a
// thin strip only, so this samples all of the part that is a radius or more from both ends.
bool is_open(const NarrowGap& gap, const Mesh& padded, double radius) {
    constexpr int samples = 64; // More would find thinner strips, at one point location each.
    const double open_width = gap.width() - 2 * radius;
    for (int i = 0; open_width > 0 && i <= samples; ++i) {
        const double along = radius + open_width * i / samples;
        if (locate(padded, gap.from + normalized(gap.to - gap.from) * along,
                   {gap.height, padded.detail_mesh.headroom / 2}))
            return true;
    }
    return false;
}

// Finds the gaps that start at the far end of a wall, if that is a reflex vertex. A gap counts only
// if it is the diameter of a circle that fits in free space: that circle is the largest agent that
// passes.
std::vector<NarrowGap> gaps_from_corner(std::uint32_t wall, const Surface& surface,
                                        const std::vector<Segment>& walls,
                                        const SegmentIndex& index, double radius,
                                        double max_width) {
    const auto& [previous, corner] = walls[wall];
    const Point next = walls[surface.next_on_wall[wall]].to;
    if (orientation(previous, corner, next) > 0) return {};
    // This points from the corner into free space.
    const Vec2 outward =
        left_of(normalized(to_vec(corner - previous)) + normalized(to_vec(next - corner)));
    const auto nearby = index.near({corner, corner});
    std::vector<NarrowGap> gaps;
    for (const std::uint32_t other : nearby) {
        const NarrowGap gap{to_vec(corner), nearest_on(walls[other], to_vec(corner))};
        if (gap.width() < min_gap_radii * radius || gap.width() >= max_width ||
            dot(gap.to - gap.from, outward) < 0) {
            continue;
        }
        const auto intrudes = [&](std::uint32_t third) {
            return distance(nearest_on(walls[third], gap.centre()), gap.centre()) <
                   gap.width() / 2 - intrusion_tolerance;
        };
        if (std::ranges::none_of(nearby, intrudes)) gaps.push_back(gap);
    }
    return gaps;
}

// A doorway has a gap at each of its corners. Of the gaps that are close together on one floor,
// this keeps the narrowest. The result is sorted, narrowest first.
std::vector<NarrowGap> merge_nearby(std::vector<NarrowGap> gaps, double radius, double headroom) {
    std::ranges::stable_sort(gaps, {}, &NarrowGap::width);
    std::vector<Segment> centres;
    centres.reserve(gaps.size());
    for (const NarrowGap& gap : gaps)
        centres.push_back({to_point(gap.centre()), to_point(gap.centre())});
    const SegmentIndex index(centres, merge_radii * radius);
    std::vector<bool> covered(gaps.size());
    std::vector<NarrowGap> merged;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (covered[i]) continue;
        merged.push_back(gaps[i]);
        for (const std::uint32_t other : index.near(centres[i])) {
            if (std::abs(gaps[other].height - gaps[i].height) <= headroom / 2)
                covered[other] = true;
        }
    }
    return merged;
}

} // namespace

std::vector<NarrowGap> find_narrow_gaps(const Surface& walls, double radius, double max_width) {
    std::vector<Segment> sides;
    sides.reserve(walls.points.size());
    for (std::size_t i = 0; i < walls.points.size(); ++i)
        sides.push_back({walls.points[i], walls.points[walls.next_on_wall[i]]});
    const SegmentIndex index(sides, max_width);
    std::vector<std::vector<NarrowGap>> found(sides.size());
    parallel_for(count_of(sides), [&](std::uint32_t wall) {
        found[wall] = gaps_from_corner(wall, walls, sides, index, radius, max_width);
    });
    std::vector<NarrowGap> all;
    for (const auto& gaps : found) all.insert(all.end(), gaps.begin(), gaps.end());
    return all;
}

std::vector<Gap> find_near_misses(std::vector<NarrowGap> gaps, const Mesh& padded, const Grid& grid,
                                  double radius) {
    const double grid_radius = radius / grid.step;
    const double headroom = padded.detail_mesh.headroom;
    // A 3D level has many gaps among its props that no agent could have reached anyway.
    const auto is_far_from_mesh = [&](const NarrowGap& gap) {
        return !padded.is_flat() && !snap(padded, gap.centre(), max_radii_from_mesh * grid_radius,
                                          {gap.height, headroom / 2});
    };
    std::erase_if(gaps, [&](const NarrowGap& gap) {
        return is_open(gap, padded, grid_radius) || is_far_from_mesh(gap);
    });
    std::vector<Gap> misses;
    for (const NarrowGap& gap : merge_nearby(std::move(gaps), grid_radius, headroom))
        misses.push_back({grid.position_of({gap.centre(), gap.height}), gap.width() * grid.step});
    std::ranges::reverse(misses);
    return misses;
}

} // namespace taut::bake
