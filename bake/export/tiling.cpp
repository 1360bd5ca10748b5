#include "bake/export/tiling.hpp"

#include <map>

namespace taut::bake {
namespace {

// A border between tiles. Cutting along the greatest first halves a long side, and since a side's
// cut depends on that side alone, the triangles on either hand cut it alike.
struct Border {
    int rank = -1; // The number of low zero bits in `number`.
    bool is_upright = false;
    std::int32_t number = 0;

    friend auto operator<=>(const Border&, const Border&) = default;
};

struct Cutter {
    const Tiling& tiling;
    CutMesh cut{};
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings{};

    [[nodiscard]] Border greatest_between(Point a, Point b) const {
        Border greatest;
        for (const auto axis : {&Point::x, &Point::y}) {
            const std::int32_t first =
                (std::min(a.*axis, b.*axis) - tiling.low.*axis) / tiling.width + 1;
            const std::int32_t last =
                (std::max(a.*axis, b.*axis) - tiling.low.*axis - 1) / tiling.width;
            if (first > last) continue;
            const int rank =
                static_cast<int>(std::bit_width(static_cast<unsigned>((first - 1) ^ last))) - 1;
            greatest = std::max(greatest, {rank, axis == &Point::x, last >> rank << rank});
        }
        return greatest;
    }

    std::uint32_t crossing_of(std::pair<std::uint32_t, std::uint32_t> ends, Border border) {
        const auto [entry, is_new] = crossings.try_emplace(ends, count_of(cut.points));
        if (!is_new) return entry->second;
        const auto axis = border.is_upright ? &Point::x : &Point::y;
        const Point from = cut.points[ends.first];
        const Point along = cut.points[ends.second] - from;
        const std::int32_t line = tiling.low.*axis + border.number * tiling.width;
        cut.points.push_back(
            to_point(to_vec(from) + to_vec(along) * (line - from.*axis) / along.*axis));
        return entry->second;
    }

    void add(const Face& face, std::uint32_t triangle) {
        std::array<Border, 3> borders;
        for (std::uint32_t i = 0; i < 3; ++i)
            borders[i] = greatest_between(cut.points[face[i]], cut.points[face[after(i)]]);
        const auto i =
            static_cast<std::uint32_t>(std::ranges::max_element(borders) - borders.begin());
        if (borders[i].rank >= 0) {
            const std::uint32_t middle =
                crossing_of(std::minmax(face[i], face[after(i)]), borders[i]);
            add({face[i], middle, face[before(i)]}, triangle);
            add({middle, face[after(i)], face[before(i)]}, triangle);
            return;
        }
        const Point low =
            box_round(std::array{cut.points[face[0]], cut.points[face[1]], cut.points[face[2]]})
                .low -
            tiling.low;
        const std::uint32_t tile =
            static_cast<std::uint32_t>(low.y / tiling.width) * tiling.columns +
            static_cast<std::uint32_t>(low.x / tiling.width);
        cut.pieces.push_back({face, {none, none, none}, tile, triangle});
    }
};

void find_twins(std::vector<CutMesh::Piece>& pieces) {
    std::vector<std::array<std::uint32_t, 3>>
        sides; // The lesser vertex, the greater, and the side.
    for (std::uint32_t number = 0; number < pieces.size(); ++number) {
        for (std::uint32_t i = 0; i < 3; ++i) {
            const auto [lesser, greater] =
                std::minmax(pieces[number].vertex[i], pieces[number].vertex[after(i)]);
            sides.push_back({lesser, greater, side_of(number, i)});
        }
    }
    std::ranges::sort(sides);
    for (std::size_t i = 1; i < sides.size(); ++i) {
        if (sides[i - 1][0] != sides[i][0] || sides[i - 1][1] != sides[i][1]) continue;
        const std::uint32_t one = sides[i - 1][2];
        const std::uint32_t other = sides[i][2];
        pieces[triangle_of(one)].twin[corner_of(one)] = other;
        pieces[triangle_of(other)].twin[corner_of(other)] = one;
    }
}

} // namespace

CutMesh cut_into_tiles(const Mesh& mesh, const Tiling& tiling) {
    Cutter cutter{tiling};
    for (const Vertex& vertex : mesh.vertices) cutter.cut.points.push_back(vertex.at);
    for (std::uint32_t number = 0; number < mesh.triangles.size(); ++number)
        cutter.add(mesh.triangles[number].vertex, number);
    find_twins(cutter.cut.pieces);
    return std::move(cutter.cut);
}

} // namespace taut::bake
