// Each triangle is split recursively by the cutters that cross it. Every edge of a cell remembers
// the cut or mesh side that it lies on. Adjacent cells are then found by sorting the edges along
// each of those lines, and overlapping the ones on its left with the ones on its right.

#include "bake/marks/cell_decomposition.hpp"

#include "bake/geometry/segment_index.hpp"

#include <cassert>

namespace taut::bake {
namespace {

// A line id names the line that a cell's edge lies on. It is the index of a cut, or the number of a
// mesh side with this bit set, or `none` for a wall.
constexpr std::uint32_t mesh_side_bit = 1U << 31;
// In grid units. A piece or an overlap that is no larger than this is taken for rounding error.
constexpr double clip_epsilon = 0.01;

struct CellVertex {
    Vec2 at;
    std::uint32_t line = none; // The line id of the edge that starts here.
};
using CellPolygon = std::vector<CellVertex>; // Convex and anticlockwise.

// The part of a cutter that lies within the cell being split.
struct CutterPiece {
    Segment line; // The whole cutter.
    Vec2 from;
    Vec2 to;
};

BspNode cut_along(Segment line) {
    const Vec2 normal = left_of(normalized(to_vec(line.to - line.from)));
    return {normal, dot(normal, to_vec(line.from))};
}

Segment backwards(Segment line) { return {line.to, line.from}; }

// Clips a polygon to the left of `line`. The new edge gets the line id `number`.
CellPolygon left_part(const CellPolygon& polygon, Segment line, std::uint32_t number) {
    const BspNode cut = cut_along(line);
    CellPolygon part;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const auto [from, side] = polygon[i];
        const Vec2 to = polygon[(i + 1) % polygon.size()].at;
        const double from_offset = cut.leftward(from);
        const double to_offset = cut.leftward(to);
        if (from_offset > 0) part.push_back(polygon[i]);
        if ((from_offset > 0) != (to_offset > 0))
            part.push_back({from + (to - from) * (from_offset / (from_offset - to_offset)),
                            from_offset > 0 ? number : side});
    }
    return part;
}

// Clips pieces to the left of `line`, and drops those that lie along it.
std::vector<CutterPiece> left_pieces(const std::vector<CutterPiece>& pieces, Segment line) {
    const BspNode cut = cut_along(line);
    std::vector<CutterPiece> clipped;
    for (CutterPiece piece : pieces) {
        const double from_offset = cut.leftward(piece.from);
        const double to_offset = cut.leftward(piece.to);
        if (std::max(from_offset, to_offset) <= clip_epsilon) continue;
        if (std::min(from_offset, to_offset) < 0)
            (from_offset < 0 ? piece.from : piece.to) =
                piece.from + (piece.to - piece.from) * (from_offset / (from_offset - to_offset));
        clipped.push_back(piece);
    }
    return clipped;
}

// Builds the trees, one triangle at a time.
struct CellSplitter {
    double sliver_width;
    CellDecomposition decomposition{};
    std::vector<CellPolygon> polygons{}; // Per cell: its outline with line ids.

    // Whether `line` leaves more than a sliver of the polygon on each side.
    [[nodiscard]] bool divides(Segment line, const CellPolygon& polygon) const {
        const BspNode cut = cut_along(line);
        const auto beyond = [&](double way) {
            return std::ranges::any_of(polygon, [&](CellVertex corner) {
                return way * cut.leftward(corner.at) > sliver_width;
            });
        };
        return beyond(1) && beyond(-1);
    }

    // Chooses the next cut. Cutting only along the pieces would make a tree as deep as a round
    // region has edges. Where there are many pieces, an axis-aligned cut through their median is
    // preferred, as in a k-d tree, provided that it really does share them out. Reorders `pieces`.
    [[nodiscard]] Segment choose_cut(const CellPolygon& polygon,
                                     std::vector<CutterPiece>& pieces) const {
        // Up to this many pieces make a shallow enough tree without the help of axis-aligned cuts.
        constexpr std::size_t max_pieces_without_axis_cut = 8;
        // An axis-aligned cut adds cells, so each half must shed more than an eighth of the pieces.
        constexpr std::size_t min_saving_divisor = 8;
        const auto middle = pieces.begin() + std::ssize(pieces) / 2;
        Segment best = middle->line;
        std::size_t best_count = pieces.size() - pieces.size() / min_saving_divisor;
        for (const auto axis : {&Vec2::x, &Vec2::y}) {
            if (pieces.size() <= max_pieces_without_axis_cut) break;
            std::ranges::stable_sort(pieces, {}, [&](const CutterPiece& piece) {
                return piece.from.*axis + piece.to.*axis;
            });
            const Point through = to_point((middle->from + middle->to) / 2);
            const Segment line{through, through + (axis == &Vec2::x ? Point{0, 1} : Point{1, 0})};
            const std::size_t larger_count = std::max(left_pieces(pieces, line).size(),
                                                      left_pieces(pieces, backwards(line)).size());
            if (larger_count >= best_count || !divides(line, polygon)) continue;
            best_count = larger_count;
            best = line;
        }
        return best;
    }

    // Splits a polygon until no piece divides it. Returns its subtree: a cut's index, or a cell's
    // index with `leaf_bit` set.
    std::uint32_t split(const CellPolygon& polygon, std::vector<CutterPiece> pieces,
                        std::uint32_t triangle, std::uint32_t depth) {
        // Levels of the depth limit that are left free for the cuts that `build_cell_bsp` adds on
        // top.
        constexpr std::uint32_t reserved_depth = 40;
        std::erase_if(pieces,
                      [&](const CutterPiece& piece) { return !divides(piece.line, polygon); });
        if (pieces.empty() || depth + reserved_depth == max_bsp_depth) {
            BspCell& cell = decomposition.cells.emplace_back(BspCell{triangle, {}});
            for (const CellVertex& corner : polygon) cell.outline.push_back({corner.at});
            polygons.push_back(polygon);
            return leaf_bit | (count_of(decomposition.cells) - 1);
        }
        const Segment line = choose_cut(polygon, pieces);
        const std::uint32_t number = count_of(decomposition.cuts);
        decomposition.cuts.emplace_back();
        const auto branch = [&](Segment way) {
            return split(left_part(polygon, way, number), left_pieces(pieces, way), triangle,
                         depth + 1);
        };
        const StoredBspNode cut{line.from, line.to, branch(line), branch(backwards(line))};
        decomposition.cuts[number] = cut;
        return number;
    }
};

// A cell's edge, as an interval of distance along the line that it lies on. Sorting these groups
// them by line, with the cells on the left first, each in order along the line.
struct EdgeInterval {
    std::uint32_t line = none;
    bool is_right = false;
    double low = 0;
    double high = 0;
    std::uint32_t cell = 0;

    friend auto operator<=>(const EdgeInterval&, const EdgeInterval&) = default;
};

Segment segment_of_line(const Mesh& mesh, const CellDecomposition& decomposition,
                        std::uint32_t line) {
    if ((line & mesh_side_bit) != 0) return segment_of_side(mesh, line & ~mesh_side_bit);
    return {decomposition.cuts[line].from, decomposition.cuts[line].to};
}

std::vector<EdgeInterval> edge_intervals_of(const Mesh& mesh, const CellSplitter& splitter) {
    std::vector<EdgeInterval> intervals;
    for (std::uint32_t cell = 0; cell < splitter.polygons.size(); ++cell) {
        const CellPolygon& polygon = splitter.polygons[cell];
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            if (polygon[i].line == none) continue;
            const Segment line = segment_of_line(mesh, splitter.decomposition, polygon[i].line);
            const auto along = [&](std::size_t corner) {
                return dot(polygon[corner % polygon.size()].at - to_vec(line.from),
                           normalized(to_vec(line.to - line.from)));
            };
            const auto [low, high] = std::minmax({along(i), along(i + 1)});
            intervals.push_back({polygon[i].line, along(i) > along(i + 1), low, high, cell});
        }
    }
    std::ranges::sort(intervals);
    return intervals;
}

// Walks the left and right intervals of each line together, and records every overlap. `intervals`
// must be sorted.
void add_adjacencies(CellDecomposition& decomposition, const Mesh& mesh,
                     std::span<const EdgeInterval> intervals) {
    assert(std::ranges::is_sorted(intervals));
    for (auto first = intervals.begin(); first != intervals.end();) {
        const std::uint32_t number = first->line;
        const auto end = std::find_if(first, intervals.end(), [&](const EdgeInterval& interval) {
            return interval.line != number;
        });
        const auto rights = std::find_if(
            first, end, [](const EdgeInterval& interval) { return interval.is_right; });
        const Segment line = segment_of_line(mesh, decomposition, number);
        const auto at = [&](double along) {
            return to_vec(line.from) + normalized(to_vec(line.to - line.from)) * along;
        };
        for (auto left = first, right = rights; left != rights && right != end;) {
            const double low = std::max(left->low, right->low);
            const double high = std::min(left->high, right->high);
            if (high > low + clip_epsilon)
                decomposition.adjacencies.push_back(
                    {left->cell, right->cell, at(low), at(high), line,
                     (number & mesh_side_bit) != 0 ? number & ~mesh_side_bit : none});
            ++(left->high < right->high ? left : right);
        }
        first = end;
    }
}

} // namespace

Segment segment_of_side(const Mesh& mesh, std::uint32_t side) {
    const auto& corners = mesh.triangles[triangle_of(side)].corner;
    return {corners[corner_of(side)], corners[next_corner(corner_of(side))]};
}

CellDecomposition decompose_into_cells(const Mesh& mesh, std::vector<Segment> cutters,
                                       double sliver_width) {
    for (Segment& cutter : cutters) cutter = std::min(cutter, backwards(cutter));
    std::ranges::sort(cutters);
    cutters.erase(std::unique(cutters.begin(), cutters.end()), cutters.end());
    std::erase_if(cutters, [](Segment cutter) { return cutter.from == cutter.to; });
    const SegmentIndex index(cutters, 0);
    CellSplitter splitter{sliver_width};
    for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number) {
        const Triangle& triangle = mesh.triangles[number];
        std::vector<CutterPiece> pieces;
        for (const std::uint32_t near : index.near_box(bounding_box(triangle.corner)))
            pieces.push_back({cutters[near], to_vec(cutters[near].from), to_vec(cutters[near].to)});
        CellPolygon polygon;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const Segment side = segment_of_side(mesh, side_of(number, i));
            // Both triangles must use the same line id for a side that they share, so they take the
            // half-edge that starts at the lesser point.
            const std::uint32_t shared_side =
                side.from < side.to ? side_of(number, i) : triangle.twin[i];
            polygon.push_back(
                {to_vec(side.from), triangle.twin[i] == none ? none : shared_side | mesh_side_bit});
            pieces = left_pieces(pieces, side);
        }
        splitter.decomposition.roots.push_back(
            splitter.split(polygon, std::move(pieces), number, 0));
    }
    add_adjacencies(splitter.decomposition, mesh, edge_intervals_of(mesh, splitter));
    return std::move(splitter.decomposition);
}

} // namespace taut::bake
