// The triangulation is built inside a rectangular frame, in three stages. The outlines' points are
// inserted one by one. Each outline's sides are then forced in as constraints. Last, a flood from
// the frame finds the triangles that lie outside, and they are removed.

#include "bake/geometry/triangulate.hpp"

#include "bake/geometry/grid_sort.hpp"
#include "bake/geometry/half_edge_mesh.hpp"
#include "bake/geometry/hilbert_order.hpp"
#include "bake/geometry/shuffle.hpp"

#include <numeric>
#include <stdexcept>

namespace taut::bake {
namespace {

// A biased randomised insertion order: random rounds that grow fourfold, each along a Hilbert
// curve. Chance keeps the flips few, and the curve keeps the walk to each point short.
std::vector<std::uint32_t> insertion_order(const std::vector<Point>& points) {
    std::vector<std::uint32_t> numbers(points.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    numbers = shuffled(std::move(numbers));
    std::vector<std::uint32_t> order(points.size());
    for (std::size_t end = points.size(); end > 0; end /= 4) {
        const std::size_t begin = end / 4;
        std::vector<Vec2> round(end - begin);
        for (std::size_t i = begin; i < end; ++i) round[i - begin] = to_vec(points[numbers[i]]);
        std::size_t place = begin;
        for (const std::uint32_t i : hilbert_order(round)) order[place++] = numbers[begin + i];
    }
    return order;
}

class Triangulator : public HalfEdgeMesh {
public:
    // Makes the Delaunay triangulation of distinct points and a frame round them. The points become
    // the vertices of the same numbers.
    explicit Triangulator(const std::vector<Point>& points);

    // Makes the segment between two vertices into sides that are never flipped.
    void constrain(std::uint32_t from, std::uint32_t to);

    // Removes the triangles outside the constraints, which then become walls.
    void remove_outside();

private:
    void add_frame(const std::vector<Point>& points);
    std::uint32_t add_triangle(const std::array<HoleSide, 3>& hole);
    [[nodiscard]] std::uint32_t triangle_at(Point point, std::uint32_t start) const;
    void insert(std::uint32_t vertex, std::uint32_t triangle);
    std::uint32_t side_towards(std::uint32_t from, Point target);
    std::uint32_t cut_through(std::uint32_t first, Point target);
    std::uint32_t fill_beside_cut(const std::vector<std::uint32_t>& rim);

    std::vector<std::uint32_t> free_triangles_;
    std::vector<std::uint32_t> unchecked_sides_; // These may not be Delaunay.
};

Triangulator::Triangulator(const std::vector<Point>& points) {
    vertices_.reserve(points.size() + 4);
    triangles_.reserve(2 * points.size() + 2);
    for (const Point point : points) vertices_.push_back({point});
    add_frame(points);
    std::uint32_t triangle = 0;
    for (const std::uint32_t vertex : insertion_order(points)) {
        triangle = triangle_at(points[vertex], triangle);
        insert(vertex, triangle);
    }
}

void Triangulator::add_frame(const std::vector<Point>& points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [bottom, top] = std::ranges::minmax(points, {}, &Point::y);
    const std::uint32_t first = count_of(vertices_);
    vertices_.insert(vertices_.end(), {{{left.x - 1, bottom.y - 1}},
                                       {{right.x + 1, bottom.y - 1}},
                                       {{right.x + 1, top.y + 1}},
                                       {{left.x - 1, top.y + 1}}});
    const std::uint32_t lower = add_triangle({{{first}, {first + 1}, {first + 2}}});
    add_triangle({{{first, side_of(lower, 2)}, {first + 2}, {first + 3}}});
}

std::uint32_t Triangulator::add_triangle(const std::array<HoleSide, 3>& hole) {
    std::uint32_t number = count_of(triangles_);
    if (free_triangles_.empty()) {
        triangles_.emplace_back();
    } else {
        number = free_triangles_.back();
        free_triangles_.pop_back();
    }
    set_triangle(number, hole);
    return number;
}

// Walks over any side that has the point beyond it. In a Delaunay mesh, that cannot go in circles.
std::uint32_t Triangulator::triangle_at(Point point, std::uint32_t start) const {
    std::uint32_t side = side_of(start, 0);
    for (int sides_passed = 0; sides_passed < 3; ++sides_passed, side = next_side(side)) {
        if (orientation(start_point(side), start_point(next_side(side)), point) >= 0) continue;
        side = twin_of(side);
        sides_passed = 0;
    }
    return triangle_of(side);
}

// Splits the triangle in three. If the vertex is on a side, one part has no area, but the vertex is
// then inside the neighbour's circumcircle, so the flips remove that part.
void Triangulator::insert(std::uint32_t vertex, std::uint32_t triangle) {
    const HoleSide a = hole_side_of(side_of(triangle, 0));
    const HoleSide b = hole_side_of(side_of(triangle, 1));
    const HoleSide c = hole_side_of(side_of(triangle, 2));
    set_triangle(triangle, {a, {b.vertex}, {vertex}});
    const std::uint32_t second = add_triangle({b, {c.vertex}, {vertex, side_of(triangle, 1)}});
    const std::uint32_t third =
        add_triangle({c, {a.vertex, side_of(triangle, 2)}, {vertex, side_of(second, 1)}});
    unchecked_sides_ = {side_of(triangle, 0), side_of(second, 0), side_of(third, 0)};
    flip_towards_delaunay(unchecked_sides_);
}

void Triangulator::constrain(std::uint32_t from, std::uint32_t to) {
    // The segment goes in as several sides if other vertices lie on it.
    while (from != to) {
        const std::uint32_t side = side_towards(from, vertices_[to].at);
        for (const std::uint32_t half : {side, twin_of(side)})
            triangles_[triangle_of(half)].is_constrained[corner_of(half)] = true;
        from = start_of(next_side(side));
        flip_towards_delaunay(unchecked_sides_);
    }
}

// Returns the side that leads from a vertex straight towards the target, and makes it if need be.
std::uint32_t Triangulator::side_towards(std::uint32_t from, Point target) {
    const Point origin = vertices_[from].at;
    for (std::uint32_t side = vertices_[from].outgoing;; side = twin_of(previous_side(side))) {
        if (orientation(origin, target, start_point(previous_side(side))) <= 0) continue;
        const std::int64_t offset = orientation(origin, target, start_point(next_side(side)));
        if (offset == 0) return side;
        if (offset < 0) return cut_through(side, target);
    }
}

// Replaces the triangles that lie across the way from the start of `first` towards the target, as
// far as the first vertex on that line. Returns the new side along it.
std::uint32_t Triangulator::cut_through(std::uint32_t first, Point target) {
    const Point origin = start_point(first);
    std::vector<std::uint32_t> right_rim{first};
    std::vector<std::uint32_t> left_rim{previous_side(first)};
    std::vector<std::uint32_t> crossed_triangles{triangle_of(first)};
    for (std::uint32_t crossed = next_side(first);;) {
        if (is_constrained(crossed)) throw std::invalid_argument("outlines cross");
        const std::uint32_t entry = twin_of(crossed);
        crossed_triangles.push_back(triangle_of(entry));
        const std::int64_t offset = orientation(origin, target, start_point(previous_side(entry)));
        if (offset <= 0) right_rim.push_back(next_side(entry));
        if (offset >= 0) left_rim.push_back(previous_side(entry));
        if (offset == 0) break;
        crossed = offset < 0 ? previous_side(entry) : next_side(entry);
    }
    std::ranges::reverse(left_rim);
    const std::uint32_t forwards = fill_beside_cut(left_rim);
    join(forwards, fill_beside_cut(right_rim));
    for (const std::uint32_t number : crossed_triangles) {
        triangles_[number] = {};
        free_triangles_.push_back(number);
    }
    return forwards;
}

// Triangulates the polygon between a cut and one of its rims, which runs anticlockwise. Returns the
// new side along the cut. All of the polygon can be seen from the cut, so one pass that clips each
// convex corner is enough.
//
// A rim may run out along an edge and back. So the old triangles stay until the end, and each of
// their sides keeps track of its twin, whether that is old or new.
std::uint32_t Triangulator::fill_beside_cut(const std::vector<std::uint32_t>& rim) {
    std::vector<std::uint32_t> open_sides;
    for (const std::uint32_t side : rim) {
        const std::uint32_t end = start_of(next_side(side));
        std::uint32_t last = side;
        while (!open_sides.empty() && orientation(start_point(open_sides.back()), start_point(last),
                                                  vertices_[end].at) > 0) {
            const std::uint32_t ear =
                add_triangle({hole_side_of(open_sides.back()), hole_side_of(last), {end}});
            unchecked_sides_.insert(unchecked_sides_.end(), {side_of(ear, 0), side_of(ear, 1)});
            // The first of the two old sides now stands for the ear's third side.
            last = open_sides.back();
            open_sides.pop_back();
            join(last, side_of(ear, 2));
        }
        open_sides.push_back(last);
    }
    return twin_of(open_sides.front());
}

void Triangulator::remove_outside() {
    enum class Where : std::uint8_t { unknown, outside, inside };
    std::vector<Where> places(triangles_.size(), Where::unknown);
    std::vector<std::uint32_t> stack{triangle_of(vertices_.back().outgoing)};
    places[stack[0]] = Where::outside;
    while (!stack.empty()) {
        const std::uint32_t number = stack.back();
        stack.pop_back();
        MeshTriangle& triangle = triangles_[number];
        const bool is_inside = places[number] == Where::inside;
        for (std::uint32_t i = 0; i < 3; ++i) {
            const std::uint32_t twin = triangle.twin[i];
            if (triangle.is_constrained[i]) triangle.twin[i] = none;
            if (twin == none || places[triangle_of(twin)] != Where::unknown) continue;
            places[triangle_of(twin)] =
                is_inside != triangle.is_constrained[i] ? Where::inside : Where::outside;
            stack.push_back(triangle_of(twin));
        }
        if (!is_inside) triangle = {};
    }
}

} // namespace

Surface triangulate(const Rings& outlines) {
    std::vector<Point> points;
    for (const Ring& ring : outlines) points.insert(points.end(), ring.begin(), ring.end());
    if (points.empty()) return {};
    sort_on_grid(points);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    const auto vertex_at = [&](Point point) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(points, point) - points.begin());
    };

    Triangulator mesh(points);
    for (const Ring& ring : outlines) {
        std::uint32_t from = ring.empty() ? none : vertex_at(ring.back());
        for (const Point point : ring) {
            const std::uint32_t to = vertex_at(point);
            mesh.constrain(std::exchange(from, to), to);
        }
    }
    mesh.remove_outside();
    return mesh.to_surface().surface;
}

} // namespace taut::bake
