#include "bake/marks/borders.hpp"

#include "bake/geometry/hilbert_order.hpp"
#include "bake/geometry/segment_index.hpp"
#include "maps/level/input_error.hpp"
#include "runtime/internal/geometry.hpp"

#include <cassert>
#include <map>

namespace taut::bake {
namespace {

// A level whose borders need more nodes than this is refused, which bounds the size of its
// network.
constexpr std::size_t max_border_nodes = 200'000;
// The spacing of nodes is at most half their distance from the nearest corner, until it reaches the
// largest of three minimums. Smaller minimums choose routes more accurately but make more nodes.
// The first is this fraction of the width of the smaller of the two patches of terrain at the
// border. It is halved near the corners of walls, where a few nodes must tell apart the ways that
// lead round them on either side.
constexpr double min_spacing_fraction = 1.0 / 6;
// The other two are an eighth of the profile's snap reach, and 1/4096 of the level's diagonal.
constexpr double snap_reach_spacing_divisor = 8;
constexpr double diagonal_spacing_divisor = 4096;
// The ends of lines share a node if they round to the same multiple of 2^4 grid units.
constexpr int end_rounding_bits = 4;
constexpr std::int32_t half_end_rounding = 1 << (end_rounding_bits - 1);

// A straight piece of border between the same two terrains.
struct BorderLine {
    Location from;
    Location to;
    double min_spacing = 0; // In grid units.
};

// For each cell, the rough width of its patch, which is all the connected ground of the same
// terrain. The width is the square root of the area.
std::vector<double> patch_widths(const CellDecomposition& decomposition,
                                 const std::vector<std::uint32_t>& terrains) {
    std::vector<std::uint32_t> patches(terrains.size());
    UnionFind unions(patches);
    for (const CellAdjacency& adjacency : decomposition.adjacencies) {
        if (terrains[adjacency.left] == terrains[adjacency.right])
            unions.join(adjacency.left, adjacency.right);
    }
    unions.finish();
    std::vector<double> widths(terrains.size());
    for (std::size_t cell = 0; cell < widths.size(); ++cell)
        widths[patches[cell]] += area_of(decomposition.cells[cell].outline);
    // A patch's area is held at its lowest-numbered cell, so going backwards overwrites that one
    // last.
    for (std::size_t cell = widths.size(); cell-- > 0;)
        widths[cell] = std::sqrt(std::max(0.0, widths[patches[cell]]));
    return widths;
}

// Finds where adjacent cells differ in terrain, and merges the pieces that continue each other
// along one line. The result is in Hilbert order, so that near lines get near node numbers.
std::vector<BorderLine> border_lines_of(const CellDecomposition& decomposition,
                                        const std::vector<std::uint32_t>& terrains,
                                        const Mesh& mesh) {
    const std::vector<double> widths = patch_widths(decomposition, terrains);
    std::vector<CellAdjacency> parts;
    std::ranges::copy_if(decomposition.adjacencies, std::back_inserter(parts),
                         [&](const CellAdjacency& adjacency) {
                             return terrains[adjacency.left] != terrains[adjacency.right];
                         });
    const auto merge_key = [&](const CellAdjacency& adjacency) {
        return std::tuple(adjacency.line, terrains[adjacency.left], terrains[adjacency.right]);
    };
    std::ranges::stable_sort(parts, {}, [&](const CellAdjacency& adjacency) {
        return std::pair(merge_key(adjacency),
                         dot(adjacency.from, to_vec(adjacency.line.to - adjacency.line.from)));
    });
    std::vector<BorderLine> lines;
    // The lines so far with the current key, which the next piece may extend. The latest is not
    // enough, because floors that lie over each other can share a key.
    std::vector<std::size_t> extendable;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const CellAdjacency& part = parts[i];
        const std::uint32_t triangle = decomposition.cells[part.left].triangle;
        const BorderLine piece{
            round_into_mesh(mesh, triangle, part.from), round_into_mesh(mesh, triangle, part.to),
            std::min(widths[part.left], widths[part.right]) * min_spacing_fraction};
        if (i > 0 && merge_key(parts[i - 1]) != merge_key(part)) extendable.clear();
        const auto before = std::ranges::find_if(extendable, [&](std::size_t line) {
            return distance(lines[line].to.point, piece.from.point) <= 2 * border_tolerance &&
                   has_line_of_sight(mesh, lines[line].from, piece.to);
        });
        if (before != extendable.end()) {
            lines[*before].to = piece.to;
        } else {
            extendable.push_back(lines.size());
            lines.push_back(piece);
        }
    }
    std::erase_if(lines, [](const BorderLine& line) {
        return distance(line.from.point, line.to.point) <= 2 * border_tolerance;
    });
    std::vector<Vec2> starts(lines.size());
    std::ranges::transform(lines, starts.begin(),
                           [](const BorderLine& line) { return to_vec(line.from.point); });
    std::vector<BorderLine> sorted;
    sorted.reserve(lines.size());
    for (const std::uint32_t number : hilbert_order(starts)) sorted.push_back(lines[number]);
    return sorted;
}

// Places the nodes along each line in turn.
struct BorderNodePlacer {
    const Mesh& mesh;
    const SegmentIndex& corners; // The corners of walls, and the ends of all the lines.
    const SegmentIndex& wall_corners;
    double min_spacing; // The minimum for the whole level, in grid units.
    BakedBorders borders{};
    // The nodes at the ends of lines, by rounded position, floor and island.
    std::map<std::tuple<Point, std::int64_t, std::uint32_t>, std::uint32_t> ends{};

    // Returns the node at one end of a line that runs from there in direction `along`. Lines that
    // meet share a node. It records the directions of the first two, along which a path's crossing
    // may slide.
    std::uint32_t add_end(Location at, Point along) {
        const Point rounded{(at.point.x + half_end_rounding) >> end_rounding_bits,
                            (at.point.y + half_end_rounding) >> end_rounding_bits};
        // Floors are told apart by their height, in steps of half the agent's.
        const auto floor =
            mesh.is_flat() ? 0 : std::llround(2 * height_at(mesh, at) / mesh.detail_mesh.headroom);
        const auto [entry, is_new] = ends.try_emplace(
            {rounded, floor, mesh.triangles[at.triangle].island}, count_of(borders.extra_nodes));
        if (!is_new && has_line_of_sight(mesh, at, borders.extra_nodes[entry->second].at)) {
            Point& behind = borders.extra_nodes[entry->second].behind;
            if (behind == Point{}) behind = along;
            return entry->second;
        }
        borders.extra_nodes.push_back({at, along});
        return count_of(borders.extra_nodes) - 1;
    }

    // Bisects the part of a line between the fractions `first` and `last`, for as long as a corner
    // is near. `previous` is the node at `first`. Returns the last node added, or `previous` if
    // none was.
    std::uint32_t add_between(const BorderLine& line, double first, double last,
                              std::uint32_t previous) {
        const Vec2 along = to_vec(line.to.point - line.from.point);
        const double spacing = length(along) * (last - first);
        const double fraction = (first + last) / 2;
        const Vec2 middle = to_vec(line.from.point) + along * fraction;
        const Vec2 reach{2 * spacing, 2 * spacing};
        const SegmentIndex& attracting = spacing > line.min_spacing ? corners : wall_corners;
        if (spacing <= std::max(min_spacing, line.min_spacing / 2) ||
            attracting.near_box({ray_target({}, middle - reach), ray_target({}, middle + reach)})
                .empty())
            return previous;
        previous = add_between(line, first, fraction, previous);
        const Location at = slide(mesh, line.from, to_point(middle));
        borders.consecutive_nodes.push_back({previous, count_of(borders.extra_nodes)});
        borders.extra_nodes.push_back({at, line.to.point - at.point, line.from.point - at.point});
        return add_between(line, fraction, last, count_of(borders.extra_nodes) - 1);
    }

    void add(const BorderLine& line) {
        borders.lines.push_back({line.from, line.to.point});
        const std::uint32_t previous =
            add_between(line, 0, 1, add_end(line.from, line.to.point - line.from.point));
        borders.consecutive_nodes.push_back(
            {previous, add_end(line.to, line.from.point - line.to.point)});
        if (borders.extra_nodes.size() > max_border_nodes)
            throw maps::InputError(
                "the borders between terrains take more than the limit of {} nodes; simplify them, "
                "or "
                "merge those that need no cost of their own, as with --terrains mud=ground",
                max_border_nodes);
    }
};

} // namespace

BakedBorders build_borders(const CellDecomposition& decomposition,
                           const std::vector<std::uint32_t>& terrains, const ProfileData& profile) {
    assert(terrains.size() == decomposition.cells.size());
    const std::vector<BorderLine> lines = border_lines_of(decomposition, terrains, profile.mesh);
    if (lines.empty()) return {};
    std::vector<Point> corners;
    for (const Vertex& vertex : profile.mesh.vertices) {
        if (is_corner(vertex)) corners.push_back(vertex.at);
    }
    const SegmentIndex wall_index(distinct_points(corners), 0);
    for (const BorderLine& line : lines)
        corners.insert(corners.end(), {line.from.point, line.to.point});
    const SegmentIndex index(distinct_points(std::move(corners)), 0);
    BorderNodePlacer placer{
        profile.mesh, index, wall_index,
        std::max(profile.snap_radius() / snap_reach_spacing_divisor,
                 distance(profile.bounds.low, profile.bounds.high) / diagonal_spacing_divisor)};
    for (const BorderLine& line : lines) placer.add(line);
    return std::move(placer.borders);
}

} // namespace taut::bake
