#include "bake/props/choose_props.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/ear_clipping.hpp"

#include <set>

namespace taut::bake {
namespace {

// Every test of a leg against a prop reads all of its corners.
constexpr std::size_t max_prop_corners = 64;
// With fewer holes than this, the network is small however many edges each has.
constexpr std::size_t min_prop_count = 64;
// Sight is sampled along this many rays from each hole.
constexpr std::size_t rays_per_hole = 16;
// A hole is on open ground if those rays go, on average, this many times its own width. A path then
// seldom meets one, and going round it adds little.
constexpr double min_free_path_in_widths = 14;
// Where at least half of the holes are, larger ones go too, down to this. Each one that stays in
// the mesh splits the cones of every visibility query.
constexpr double min_free_path_of_large_hole = 4;
// Props are used only if a typical one sees at least this many others, among this many samples.
constexpr std::size_t min_visible_holes = 40;
constexpr std::size_t sight_sample_count = 32;
// In grid units. A vertex this near to a hole counts as touching it.
constexpr double touching_distance = 4;
// In grid units. A corner that is no deeper than this inside an outline makes no nook.
constexpr double max_dent = 4;

struct Candidate {
    Hole hole;
    Ring outline;
    double free_path = 0;
};

// The loops of walls that are small, simple and clockwise.
std::vector<Candidate> small_holes(const Mesh& mesh) {
    std::vector<Candidate> holes;
    std::vector<bool> is_seen(mesh.vertices.size());
    for (std::uint32_t first = 0; first < is_seen.size(); ++first) {
        Candidate loop;
        for (std::uint32_t vertex = first; !is_seen[vertex]; vertex = next_on_wall(mesh, vertex)) {
            is_seen[vertex] = true;
            loop.hole.push_back(vertex);
            loop.outline.push_back(mesh.vertices[vertex].at);
        }
        if (loop.hole.size() >= 3 && loop.hole.size() <= max_prop_corners &&
            std::set(loop.outline.begin(), loop.outline.end()).size() == loop.outline.size() &&
            area_inside(loop.outline) > 0)
            holes.push_back(std::move(loop));
    }
    return holes;
}

// How far one can see from a hole, on average, in its own widths.
double free_path_of(const Mesh& mesh, const Candidate& candidate) {
    const Footprint footprint = footprint_of(candidate.outline, {});
    // No ray counts for more than this, so that one alley in a lattice cannot carry the vote.
    const double width = 2 * footprint.bounding_radius;
    const double max_length = 3 * min_free_path_in_widths * width;
    double total = 0;
    for (std::size_t ray = 0; ray < rays_per_hole; ++ray) {
        const Vec2 direction = direction_at(
            degrees(360) * (static_cast<double>(ray) + 0.3) / rays_per_hole - degrees(180));
        const Vertex& from =
            mesh.vertices[std::ranges::max(candidate.hole, {}, [&](std::uint32_t vertex) {
                return dot(direction, to_vec(mesh.vertices[vertex].at));
            })];
        const Point to = ray_target(from.at, to_vec(from.at) + direction * max_length);
        const RaycastResult result = raycast_mesh(mesh, location_of(from), to);
        total += distance(to_vec(from.at), result.reached()
                                               ? to_vec(to)
                                               : contact_of(mesh, result, from.at, to).position);
    }
    return total / rays_per_hole / width;
}

// Whether an outline is far from convex. Rounding alone may dent a convex one a little.
bool has_nook(const Ring& outline) {
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        const Vertex corner = vertex_of(outline, i);
        const Vec2 chord = to_vec(corner.ahead - corner.behind);
        if (static_cast<double>(cross(corner.ahead, corner.behind)) > max_dent * length(chord))
            return true;
    }
    return false;
}

// Whether the hole can be filled with no effect on anything else. It must hold no island and touch
// no other wall, and no other floor may pass over or under it. Nor may it hold a nook with a wall
// that a position could snap through, since a snap out of a prop heeds none.
bool stands_alone(const ProfileData& profile, const Candidate& candidate) {
    const Mesh& mesh = profile.mesh;
    const Ring reversed_outline(candidate.outline.rbegin(), candidate.outline.rend());
    const std::vector<Face> ears = clip_ears(reversed_outline);
    if (ears.empty()) return false;
    const auto [a, b, c] = ears[0];
    const Point inside = to_point(
        (to_vec(reversed_outline[a]) + to_vec(reversed_outline[b]) + to_vec(reversed_outline[c])) /
        3);
    auto intrudes = [&](std::uint32_t number) {
        const Triangle& triangle = mesh.triangles[number];
        for (std::uint32_t i = 0; i < 3; ++i) {
            const Point corner = triangle.corner[i];
            const bool is_foreign = std::ranges::count(candidate.hole, triangle.vertex[i]) == 0;
            if (entry_into(candidate.outline, corner, triangle.corner[next_corner(i)]) ||
                (is_foreign && (outline_contains(candidate.outline, corner) ||
                                distance(nearest_on(candidate.outline, to_vec(corner)),
                                         to_vec(corner)) < touching_distance)))
                return true;
        }
        return contains(triangle, inside);
    };
    const Box box = clamped_to_grid(bounding_box(candidate.outline));
    const auto is_inside = [&](const SnapWall& wall) {
        return overlap(bounding_box(wall.from, wall.to), box);
    };
    return !any_overlapping(mesh.boxes, box, intrudes, mesh.boxes.top) &&
           (profile.snap_walls.walls.empty() || !has_nook(candidate.outline) ||
            !profile.snap_walls.any_near(box, is_inside));
}

// The mean number of the candidates that are visible from one of them.
std::size_t typical_visible_count(const Mesh& mesh, const std::vector<Candidate>& candidates) {
    std::vector<std::uint32_t> owners(mesh.vertices.size(), none);
    for (std::uint32_t i = 0; i < candidates.size(); ++i) {
        for (const std::uint32_t vertex : candidates[i].hole) owners[vertex] = i;
    }
    Arena arena;
    Visibility visibility(mesh, arena);
    if (arena.failed()) throw std::bad_alloc();
    std::size_t total = 0;
    for (std::size_t sample = 0; sample < sight_sample_count; ++sample) {
        const Hole& hole = candidates[sample * candidates.size() / sight_sample_count].hole;
        std::set<std::uint32_t> seen;
        for (const std::uint32_t eye : {hole[0], hole[hole.size() / 2]}) {
            for (const std::uint32_t vertex :
                 visibility.visible_from(location_of(mesh.vertices[eye])))
                seen.insert(owners[vertex]);
        }
        total += seen.size();
    }
    return total / sight_sample_count;
}

} // namespace

std::vector<Hole> choose_props(const ProfileData& profile) {
    std::vector<Candidate> candidates = small_holes(profile.mesh);
    if (candidates.size() < min_prop_count) return {};
    parallel_for(candidates.size(), [&](std::size_t i) {
        candidates[i].free_path = free_path_of(profile.mesh, candidates[i]);
        if (candidates[i].free_path < min_free_path_of_large_hole ||
            !stands_alone(profile, candidates[i]))
            candidates[i] = {};
    });
    std::erase_if(candidates, [](const Candidate& candidate) { return candidate.hole.empty(); });
    const auto open_count =
        static_cast<std::size_t>(std::ranges::count_if(candidates, [](const Candidate& candidate) {
            return candidate.free_path >= min_free_path_in_widths;
        }));
    if (open_count < std::max(min_prop_count, candidates.size() / 2) ||
        typical_visible_count(profile.mesh, candidates) < min_visible_holes)
        return {};
    std::vector<Hole> holes(candidates.size());
    std::ranges::transform(candidates, holes.begin(), &Candidate::hole);
    return holes;
}

} // namespace taut::bake
