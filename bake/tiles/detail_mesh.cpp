#include "bake/tiles/detail_mesh.hpp"

#include "bake/common/parallel.hpp"
#include "bake/geometry/convex.hpp"
#include "bake/geometry/hilbert_order.hpp"
#include "maps/level/input_error.hpp"

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <map>
#include <memory_resource>

namespace taut::bake {
namespace {

// Heights are stored in steps so fine that the agent's height is 2^12 to 2^13 of them. Within the
// limit on the ground's rise, every height then fits in 32 bits.
constexpr int height_precision_bits = 12;
// The runtime holds heights in 16 bits if they all fit, so the steps may grow to make them fit, up
// to this fraction of the tolerance.
constexpr double max_step_in_tolerances = 1.0 / 48;
constexpr double max_rise_in_agent_heights = 30'000;

// An overlap's corners are tested this fraction of the way to its middle, so that each sample is
// inside the overlap and not on an edge that it shares with other ground.
constexpr double corner_inset = 0.02;

// A face with its sides moved out by a margin.
class GrownFace {
public:
    GrownFace(const DetailTriangle& face, double margin) : corners_(face.corner) {
        const auto reach = static_cast<std::int32_t>(margin) + 1;
        const Box box = bounding_box(corners_);
        box_ = {box.low - Point{reach, reach}, box.high + Point{reach, reach}};
        for (std::uint32_t i = 0; i < 3; ++i)
            limits_[i] = -margin * distance(corners_[i], corners_[next_corner(i)]);
    }

    // Whether a ring, whose bounds are given, lies wholly outside one side or the bounds.
    [[nodiscard]] bool is_clear_of(const Ring& ring, Box bounds) const {
        return !overlap(bounds, box_) ||
               std::ranges::any_of(std::array{0U, 1U, 2U}, [&](std::uint32_t i) {
                   return std::ranges::all_of(ring, [&](Point point) {
                       return static_cast<double>(orientation(corners_[i], corners_[next_corner(i)],
                                                              point)) < limits_[i];
                   });
               });
    }

private:
    std::array<Point, 3> corners_;
    Box box_;
    std::array<double, 3> limits_{};
};

// For each polygon and each detail triangle, the number of the last face whose flood came to it.
struct FloodMarks {
    explicit FloodMarks(const TileMesh& tile_mesh)
        : polygons(tile_mesh.polygons.size(), none),
          details(tile_mesh.detail_triangles.size(), none) {}

    std::vector<std::uint32_t> polygons;
    std::vector<std::uint32_t> details;
};

// Finds the detail triangles under a face, in ascending order, by flooding from the tile polygons
// in `pending` to their neighbours. A search by position would also find the floors above and
// below. A face and a detail triangle are both convex and overlap in one piece, so a triangle that
// is the ground in one part of the face cannot be overhead in another.
// `boxes` holds the bounds of each polygon.
std::vector<std::uint32_t>
detail_triangles_under(const DetailTriangle& face, std::uint32_t face_number,
                       std::vector<std::uint32_t> pending, const TileMesh& tile_mesh,
                       const std::vector<Box>& boxes, double margin, FloodMarks& marks) {
    const GrownFace grown(face, margin);
    std::vector<std::uint32_t> found;
    while (!pending.empty()) {
        const std::uint32_t number = pending.back();
        pending.pop_back();
        if (number == none || std::exchange(marks.polygons[number], face_number) == face_number)
            continue;
        // Straightening the walls may have left the face a little outside the polygons, so the
        // flood also passes through those within `margin` of it.
        const TilePolygon& polygon = tile_mesh.polygons[number];
        if (grown.is_clear_of(polygon.corners, boxes[number])) continue;
        pending.insert(pending.end(), polygon.neighbours.begin(), polygon.neighbours.end());
        if (polygon.detail_triangles.empty() || are_apart(face.corner, polygon.corners)) continue;
        for (const std::uint32_t detail : polygon.detail_triangles) {
            if (std::exchange(marks.details[detail], face_number) != face_number &&
                !are_apart(face.corner, tile_mesh.detail_triangles[detail].corner))
                found.push_back(detail);
        }
    }
    boost::sort::pdqsort_branchless(found.begin(), found.end());
    return found;
}

// Whether the ground just outside each side of a detail triangle's part, where that is inside the
// face, is no more than `max_error` below the face's plane. Buried ground comes out there.
bool is_high_enough_round(const ConvexPolygon& part, const DetailTriangle& face,
                          const std::vector<std::uint32_t>& under, const TileMesh& tile_mesh,
                          double max_error) {
    constexpr double clear_of_rounding = 2; // In grid units.
    for (std::size_t i = 0; i < part.size(); ++i) {
        const Place next = part[(i + 1) % part.size()];
        const Vec2 outwards = left_of(normalized(part[i].xy - next.xy)) * clear_of_rounding;
        for (const double along : {corner_inset, 0.5, 1 - corner_inset}) {
            const Point point = to_point(lerp(part[i], next, along).xy + outwards);
            if (contains(face.corner, point) &&
                height_among(tile_mesh.detail_triangles, under, point) <
                    height_on(face, point) - max_error)
                return false;
        }
    }
    return true;
}

// Whether the ground is within `max_error` grid units of a face's own plane.
bool is_planar(const DetailTriangle& face, const std::vector<std::uint32_t>& under,
               const TileMesh& tile_mesh, double max_error) {
    bool has_buried_ground = false;
    const auto is_on_the_plane = [&](Place place, double tolerance) {
        const Point point = to_point(place.xy);
        const double plane = height_on(face, point);
        if (place.height >= plane - tolerance) return place.height <= plane + tolerance;
        // A place below the plane does no harm if a higher detail triangle buries it.
        has_buried_ground = true;
        return height_among(tile_mesh.detail_triangles, under, point) >= plane - tolerance;
    };
    const ConvexPolygon outline = convex_of(face.corner);
    const auto all_parts = [&](auto passes) {
        return std::ranges::all_of(under, [&](std::uint32_t number) {
            const ConvexPolygon part =
                clip_to_outline(convex_of(tile_mesh.detail_triangles[number]), outline);
            return part.empty() || passes(part, max_error - tile_mesh.origin_of(number).error);
        });
    };
    const auto lies_on_the_plane = [&](const ConvexPolygon& part, double tolerance) {
        const Place middle = middle_of(part);
        return is_on_the_plane(middle, tolerance) && std::ranges::all_of(part, [&](Place corner) {
                   return is_on_the_plane(lerp(corner, middle, corner_inset), tolerance);
               });
    };
    const auto hides_no_drop = [&](const ConvexPolygon& part, double tolerance) {
        return is_high_enough_round(part, face, under, tile_mesh, tolerance);
    };
    return all_parts(lies_on_the_plane) && (!has_buried_ground || all_parts(hides_no_drop));
}

// A point in a crack takes the height of the nearest listed triangle, which is one of the crack's
// sides. So a crack needs its cover only if lower ground is listed under it.
void remove_needless_covers(std::vector<std::uint32_t>& under, const TileMesh& tile_mesh,
                            double tolerance) {
    const auto is_cover = [&](std::uint32_t number) {
        return tile_mesh.origin_of(number).is_crack_cover;
    };
    std::vector<std::uint32_t> ground;
    std::ranges::remove_copy_if(under, std::back_inserter(ground), is_cover);
    if (ground.empty()) return;
    std::erase_if(under, [&](std::uint32_t number) {
        const DetailTriangle& cover = tile_mesh.detail_triangles[number];
        return is_cover(number) && std::ranges::none_of(ground, [&](std::uint32_t other) {
                   const DetailTriangle& lower = tile_mesh.detail_triangles[other];
                   return std::ranges::min(lower.height) <
                              std::ranges::max(cover.height) - tolerance &&
                          !are_apart(lower.corner, cover.corner);
               });
    });
}

// Sets the `base` and `step` by which heights are stored. Throws InputError if they would not fit.
BakedDetailMesh with_height_scale(const std::vector<double>& heights,
                                  const std::vector<std::vector<std::uint32_t>>& lists,
                                  const TileMesh& tile_mesh, BakedDetailMesh detail_mesh,
                                  double grid_step, DetailTolerance tolerance) {
    auto [low, high] = std::ranges::minmax(heights);
    for (const auto& list : lists) {
        for (const std::uint32_t detail_triangle : list) {
            low =
                std::min(low, std::ranges::min(tile_mesh.detail_triangles[detail_triangle].height));
            high = std::max(high,
                            std::ranges::max(tile_mesh.detail_triangles[detail_triangle].height));
        }
    }
    if ((high - low) * grid_step > max_rise_in_agent_heights * detail_mesh.headroom) {
        throw maps::InputError("the ground rises by {:g}, more than the limit of {:g} times the "
                               "agent's height",
                               (high - low) * grid_step, max_rise_in_agent_heights);
    }
    detail_mesh.step = std::ldexp(1.0, std::ilogb(detail_mesh.headroom) - height_precision_bits);
    constexpr int narrow_bits = std::numeric_limits<std::uint16_t>::digits;
    // The hundredth to spare is for rounding at both ends.
    const double narrow_step = std::ldexp(
        2.0, std::ilogb(1.01 * (high - low) * grid_step + detail_mesh.step) - narrow_bits);
    if (narrow_step <= max_step_in_tolerances * tolerance.height * grid_step)
        detail_mesh.step = std::max(detail_mesh.step, narrow_step);
    if (tolerance.step > 0) detail_mesh.step = tolerance.step * grid_step;
    detail_mesh.base = std::floor(low * grid_step / detail_mesh.step) * detail_mesh.step;
    return detail_mesh;
}

} // namespace

BakedDetailMesh build_detail_mesh(const TileMesh& tile_mesh, const RemeshedSurface& mesh,
                                  DetailTolerance tolerance, const Grid& grid, double headroom,
                                  double climb) {
    const Surface& surface = mesh.surface;
    std::vector<double> heights(surface.points.size());
    parallel_for(heights.size(), [&](std::size_t vertex) {
        heights[vertex] = height_on(tile_mesh, tile_mesh.polygons[mesh.source_polygons[vertex]],
                                    surface.points[vertex]);
    });
    std::vector<std::vector<std::uint32_t>> lists(surface.faces.size());
    std::vector<Box> boxes(tile_mesh.polygons.size());
    std::ranges::transform(tile_mesh.polygons, boxes.begin(), [](const TilePolygon& polygon) {
        return polygon.corners.empty() ? Box{} : bounding_box(polygon.corners);
    });
    ScratchPool<FloodMarks> flood_marks(std::cref(tile_mesh));
    flood_marks.parallel_for(count_of(lists), [&](std::uint32_t number, FloodMarks& marks) {
        const auto& [a, b, c] = surface.faces[number];
        const DetailTriangle face{{surface.points[a], surface.points[b], surface.points[c]},
                                  {heights[a], heights[b], heights[c]}};
        auto under = detail_triangles_under(
            face, number,
            {mesh.source_polygons[a], mesh.source_polygons[b], mesh.source_polygons[c]}, tile_mesh,
            boxes, 2 * tolerance.outline, marks);
        if (is_planar(face, under, tile_mesh, tolerance.height)) return;
        remove_needless_covers(under, tile_mesh, tolerance.height);
        lists[number] = std::move(under);
    });

    BakedDetailMesh detail_mesh =
        with_height_scale(heights, lists, tile_mesh, {headroom, climb}, grid.step, tolerance);
    const auto quantise = [&](double height) {
        return static_cast<std::uint32_t>(
            std::round((height * grid.step - detail_mesh.base) / detail_mesh.step));
    };
    std::ranges::transform(heights, std::back_inserter(detail_mesh.vertex_heights), quantise);
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::map<std::pair<Point, std::uint32_t>, std::uint32_t> point_numbers(&memory);
    // Corners with the same position and stored height share one point.
    const auto point_for = [&](const DetailTriangle& detail_triangle, std::size_t i) {
        const std::uint32_t steps = quantise(detail_triangle.height[i]);
        const auto [entry, is_new] = point_numbers.try_emplace({detail_triangle.corner[i], steps},
                                                               count_of(detail_mesh.points));
        if (is_new) {
            detail_mesh.points.push_back(detail_triangle.corner[i]);
            detail_mesh.point_heights.push_back(steps);
        }
        return entry->second;
    };
    // Only the detail triangles that some face lists are stored. They go in Hilbert order, which
    // keeps the boxes tight in the tree that the runtime builds over them.
    std::vector<std::uint32_t> numbers(tile_mesh.detail_triangles.size(), none);
    std::vector<std::uint32_t> used;
    std::vector<Vec2> centres;
    for (const auto& list : lists) {
        for (const std::uint32_t detail_triangle : list) {
            if (std::exchange(numbers[detail_triangle], 0) != none) continue;
            used.push_back(detail_triangle);
            centres.push_back(middle_of(convex_of(tile_mesh.detail_triangles[detail_triangle])).xy);
        }
    }
    // A triangle that spans several tiles comes from each of them, and is stored once.
    std::pmr::map<Face, std::uint32_t> face_numbers(&memory);
    for (const std::uint32_t index : hilbert_order(centres)) {
        const DetailTriangle& detail_triangle = tile_mesh.detail_triangles[used[index]];
        const Face face{point_for(detail_triangle, 0), point_for(detail_triangle, 1),
                        point_for(detail_triangle, 2)};
        const auto [entry, is_new] = face_numbers.try_emplace(face, count_of(detail_mesh.faces));
        if (is_new) detail_mesh.faces.push_back(face);
        numbers[used[index]] = entry->second;
    }
    for (auto& list : lists) {
        for (std::uint32_t& detail_triangle : list) detail_triangle = numbers[detail_triangle];
        boost::sort::pdqsort_branchless(list.begin(), list.end());
        list.erase(std::unique(list.begin(), list.end()), list.end());
        detail_mesh.list_sizes.push_back(count_of(list));
        detail_mesh.lists.insert(detail_mesh.lists.end(), list.begin(), list.end());
    }
    return detail_mesh;
}

} // namespace taut::bake
