#include "bake/ground/snap_walls.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/hilbert_order.hpp"

#include <limits>
#include <new>

namespace taut::bake {
namespace {

// A wall is tried at points this many radii apart. Whatever keeps an agent away from a wall does so
// over a stretch that is wider.
constexpr double wall_sample_radii = 0.25;
// The first and last points are this many radii from the ends, which belong to other walls as well.
constexpr double wall_inset_radii = 1.0 / 64;
// The points are this many grid units in front of the wall, and so clear of its other face.
constexpr double wall_standoff = 4;
// A wall that is longer than this many radii is kept untried, if any ground is near behind it. It
// costs less to store than to try.
constexpr double max_tried_wall_radii = 64;

// A side of the mesh's boundary, or a part of one. The ground is on its left.
struct GroundEdge {
    Vec2 from;
    Vec2 to;
    std::uint32_t triangle = none;
};

// The mesh's boundary, with a box tree over it.
class GroundEdges {
public:
    explicit GroundEdges(const Mesh& mesh) {
        std::vector<Box> boxes;
        for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
            const Triangle& triangle = mesh.triangles[number];
            for (std::uint32_t i = 0; i < 3; ++i) {
                if (triangle.twin[i] != none) continue;
                const Point from = triangle.corner[i];
                const Point to = triangle.corner[next_corner(i)];
                edges_.push_back({to_vec(from), to_vec(to), number});
                boxes.push_back(clamped_to_grid(bounding_box(from, to)));
            }
        }
        tree_ = build_box_tree(boxes, arena_);
        if (arena_.failed()) throw std::bad_alloc();
    }

    void for_each_near(Box box, auto visit) const {
        auto offer = [&](std::uint32_t number) {
            visit(edges_[number]);
            return false;
        };
        any_overlapping(tree_, box, offer, tree_.top);
    }

private:
    std::vector<GroundEdge> edges_;
    Arena arena_;
    BoxTree tree_;
};

// A point of the ground, and its squared distance in 3D from a point on a wall.
struct GroundPoint {
    Vec2 position;
    double squared_distance = std::numeric_limits<double>::infinity();

    [[nodiscard]] bool exists() const { return std::isfinite(squared_distance); }
};

// Judges one wall after another. Each thread has its own, for the sake of the two lists.
struct WallJudge {
    const ProfileData& profile;
    const GroundEdges& edges;
    const SnapWalls& kept; // Walls that are known to be needed, which may hide ground in front.
    double radius = profile.radius / profile.grid.step;
    double reach = profile.snap_radius();
    // The boundary near the wall, cut in two along the wall's line.
    std::vector<GroundEdge> in_front{};
    std::vector<GroundEdge> behind{};

    void gather_edges(const WallSegment& wall) {
        in_front.clear();
        behind.clear();
        const Vec2 along = normalized(wall.to.xy - wall.from.xy);
        edges.for_each_near(
            box_round(wall.from.xy, wall.to.xy, reach), [&](const GroundEdge& edge) {
                const double from_aside = cross(along, edge.from - wall.from.xy);
                const double to_aside = cross(along, edge.to - wall.from.xy);
                const auto [low, high] = std::minmax(from_aside, to_aside);
                const auto faces = [&](Place end) {
                    return cross(edge.to - edge.from, end.xy - edge.from) <= 0;
                };
                if (low > reach || high < -reach || !(faces(wall.from) || faces(wall.to))) return;
                if (low >= 0 || high <= 0) return (low >= 0 ? in_front : behind).push_back(edge);
                const Vec2 cut =
                    edge.from + (edge.to - edge.from) * (from_aside / (from_aside - to_aside));
                (from_aside > 0 ? in_front : behind).push_back({edge.from, cut, edge.triangle});
                (from_aside > 0 ? behind : in_front).push_back({cut, edge.to, edge.triangle});
            });
    }

    // The nearest point of the edges that a snap from `place` could take, unless `hiders` hide it.
    [[nodiscard]] GroundPoint nearest_among(const std::vector<GroundEdge>& candidates, Place place,
                                            const SnapWalls* hiders) const {
        GroundPoint nearest;
        for (const GroundEdge& edge : candidates) {
            const Vec2 point = nearest_on_segment(edge.from, edge.to, place.xy);
            const double squared_gap = dot(point - place.xy, point - place.xy);
            if (squared_gap > std::min(reach * reach, nearest.squared_distance)) continue;
            const Place ground{point, height_at(profile.mesh, {to_point(point), edge.triangle})};
            if (profile.floor_band_at(place.height).contains(ground.height) &&
                squared_distance(place, ground) < nearest.squared_distance &&
                (hiders == nullptr || !hiders->block(place, ground)))
                nearest = {point, squared_distance(place, ground)};
        }
        return nearest;
    }

    // How far from a point the ground behind the wall is, as seen from above.
    [[nodiscard]] double gap_behind(Vec2 point) const {
        double squared_gap = std::numeric_limits<double>::infinity();
        for (const GroundEdge& edge : behind) {
            const Vec2 gap = nearest_on_segment(edge.from, edge.to, point) - point;
            squared_gap = std::min(squared_gap, dot(gap, gap));
        }
        return std::sqrt(squared_gap);
    }

    [[nodiscard]] bool may_snap_through(Place place) const {
        const GroundPoint far_side = nearest_among(behind, place, nullptr);
        if (!far_side.exists()) return false;
        const GroundPoint own_side = nearest_among(in_front, place, &kept);
        if (!own_side.exists()) return true;
        // No wall fits between two points of the ground that are within a radius of each other.
        // They are on one piece of ground, which wraps round the wall's end.
        if (distance(own_side.position, far_side.position) <= radius) return false;
        return own_side.squared_distance > far_side.squared_distance ||
               distance(own_side.position, place.xy) > profile.max_padding();
    }

    bool is_needed(const WallSegment& wall) {
        const double wall_length = distance(wall.from.xy, wall.to.xy);
        if (wall_length < 1) return false;
        gather_edges(wall);
        if (behind.empty()) return false;
        if (wall_length > max_tried_wall_radii * radius) return true;
        const Vec2 standoff = left_of(wall.to.xy - wall.from.xy) * (wall_standoff / wall_length);
        const double inset = std::min(wall_length / 2, wall_inset_radii * radius);
        const double last = wall_length - inset;
        double along = inset;
        while (true) {
            const Place place = lerp(wall.from, wall.to, along / wall_length);
            // No point that is nearer than this to the place has ground behind it within reach.
            const double safe_run = gap_behind(place.xy) - reach;
            if (safe_run <= 0 && may_snap_through({place.xy + standoff, place.height})) return true;
            if (along >= last) return false;
            along = std::min(last, along + std::max(safe_run, wall_sample_radii * radius));
        }
    }
};

SnapWall stored_wall(const WallSegment& wall, const DetailMesh& detail_mesh) {
    const auto point_of = [](Place place) {
        constexpr double limit = coordinate_limit - 1;
        return to_point(
            {std::clamp(place.xy.x, -limit, limit), std::clamp(place.xy.y, -limit, limit)});
    };
    const auto steps_of = [&](Place place) {
        if (detail_mesh.headroom == 0) return 0;
        constexpr double limit = std::numeric_limits<std::int32_t>::max();
        const double steps = (place.height - detail_mesh.base) / detail_mesh.headroom *
                             WallHeightScale::steps_per_headroom;
        return static_cast<std::int32_t>(std::clamp(std::round(steps), -limit, limit));
    };
    return {point_of(wall.from), point_of(wall.to), steps_of(wall.from), steps_of(wall.to)};
}

// Returns the walls whose flags are set, in Hilbert order.
std::vector<SnapWall> flagged_walls(std::span<const WallSegment> walls,
                                    const std::vector<std::uint8_t>& flags,
                                    const DetailMesh& detail_mesh) {
    std::vector<SnapWall> flagged;
    std::vector<Vec2> middles;
    for (std::size_t i = 0; i < walls.size(); ++i) {
        if (flags[i] == 0) continue;
        flagged.push_back(stored_wall(walls[i], detail_mesh));
        middles.push_back((walls[i].from.xy + walls[i].to.xy) / 2);
    }
    std::vector<SnapWall> sorted;
    sorted.reserve(flagged.size());
    for (const std::uint32_t number : hilbert_order(middles)) sorted.push_back(flagged[number]);
    return sorted;
}

} // namespace

std::vector<SnapWall> select_snap_walls(std::span<const WallSegment> walls,
                                        const ProfileData& profile) {
    // With no padding, the mesh's own boundary is the walls.
    if (walls.empty() || profile.radius == 0) return {};
    const GroundEdges edges(profile.mesh);
    std::vector<std::uint8_t> is_kept(walls.size());
    const auto keep_more = [&](const SnapWalls& kept, auto is_in_doubt) {
        parallel_for_ranges(walls.size(), [&](std::size_t first, std::size_t end) {
            WallJudge judge{profile, edges, kept};
            for (std::size_t i = first; i < end; ++i) {
                if (is_kept[i] == 0 && is_in_doubt(walls[i]) && judge.is_needed(walls[i]))
                    is_kept[i] = 1;
            }
        });
        return flagged_walls(walls, is_kept, profile.mesh.detail_mesh);
    };
    const std::vector<SnapWall> first = keep_more({}, [](const WallSegment&) { return true; });

    // A snap that one of those walls stops takes the next nearest ground, which may be behind
    // another wall. So the walls near them are tried again, without the ground that they hide.
    Arena arena;
    const auto kept = build_snap_walls(first, profile.mesh.detail_mesh, arena, arena);
    if (!kept) throw std::bad_alloc();
    return keep_more(*kept, [&](const WallSegment& wall) {
        return kept->any_near(box_round(wall.from.xy, wall.to.xy, profile.snap_radius()),
                              [](const SnapWall&) { return true; });
    });
}

} // namespace taut::bake
