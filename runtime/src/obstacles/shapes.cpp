#include "obstacles/shapes.hpp"

#include <algorithm>
#include <numbers>

namespace taut {
namespace {

template <class P> double twice_the_area(std::span<const P> ring, auto to_position) {
    double sum = 0;
    for (std::size_t i = 2; i < ring.size(); ++i)
        sum += cross(to_position(ring[i - 1] - ring[0]), to_position(ring[i] - ring[0]));
    return sum;
}

bool meet(Point a, Point b, Point c, Point d) {
    const auto apart = [](Point from, Point to, Point one, Point other) {
        const std::int64_t first = turn(from, to, one);
        const std::int64_t second = turn(from, to, other);
        return (first > 0 && second > 0) || (first < 0 && second < 0);
    };
    const bool in_line_but_apart =
        std::max(a, b) < std::min(c, d) || std::max(c, d) < std::min(a, b);
    return !apart(a, b, c, d) && !apart(c, d, a, b) && !in_line_but_apart;
}

bool crosses_itself(std::span<const Point> ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        for (std::size_t j = i + 2; j < ring.size() - (i == 0 ? 1 : 0); ++j) {
            if (meet(ring[i], ring[i + 1], ring[j], ring[(j + 1) % ring.size()])) return true;
        }
    }
    return false;
}

} // namespace

WorldError check_numbers(const Shape& shape) {
    constexpr double limit = 1e100;
    const auto is_sound = [](Vec2 point) {
        return std::abs(point.x) <= limit && std::abs(point.y) <= limit;
    };
    if (!(shape.radius >= 0 && shape.radius <= limit) ||
        !std::ranges::all_of(shape.points, is_sound)) {
        return WorldError::bad_number;
    }
    return shape.points.empty() ? WorldError::bad_shape : WorldError::no_error;
}

Bounds bounds_of(const Shape& shape) {
    const auto [left, right] = std::ranges::minmax(shape.points, {}, &Vec2::x);
    const auto [bottom, top] = std::ranges::minmax(shape.points, {}, &Vec2::y);
    return {{left.x - shape.radius, bottom.y - shape.radius},
            {right.x + shape.radius, top.y + shape.radius}};
}

bool covers(const Shape& shape, Vec2 point) {
    int winding = 0;
    Vec2 a = shape.points.back() - point;
    for (const Vec2 next : shape.points) {
        const Vec2 b = next - point;
        if (length(nearest_on_segment(a, b, {})) <= shape.radius) return true;
        winding += winding_step(a, b);
        a = b;
    }
    return winding != 0;
}

double area_of(const Shape& shape) {
    double perimeter = distance(shape.points.back(), shape.points.front());
    for (std::size_t i = 1; i < shape.points.size(); ++i)
        perimeter += distance(shape.points[i - 1], shape.points[i]);
    return std::abs(twice_the_area(shape.points, std::identity())) / 2 +
           shape.radius * (perimeter + std::numbers::pi * shape.radius);
}

WorldResult<std::span<Point>> ring_of(const Shape& shape, const Grid& grid,
                                      std::span<Point> buffer) {
    std::size_t count = 0;
    for (const Vec2 position : shape.points) {
        const Point point = to_point(grid.to_grid(position));
        if (count > 0 && point == buffer[count - 1]) continue;
        if (count == buffer.size()) return WorldError::too_many_corners;
        buffer[count++] = point;
    }
    if (count > 1 && buffer[0] == buffer[count - 1]) --count;
    const std::span<Point> ring = buffer.first(count);
    if (crosses_itself(ring)) return WorldError::bad_shape;
    if (twice_the_area<Point>(ring, [](Point point) { return to_vec(point); }) > 0)
        std::ranges::reverse(ring);
    return ring;
}

} // namespace taut
