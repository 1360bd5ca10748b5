#include "bake/ground3d/source_geometry.hpp"

namespace taut::bake {
namespace {

// A triangle that is thinner than this, in lattice units, has a normal that is mostly rounding.
constexpr double min_thickness = 1e-3;

} // namespace

std::optional<SourceTriangle> classify_triangle(const std::array<Place, 3>& corner,
                                                bool is_two_sided, const AgentShape& agent) {
    const Vec3 one = from_z_up(corner[1], Up::z) - from_z_up(corner[0], Up::z);
    const Vec3 other = from_z_up(corner[2], Up::z) - from_z_up(corner[0], Up::z);
    const Vec2 sideways{one.y * other.z - one.z * other.y, one.z * other.x - one.x * other.z};
    const double upwards = one.x * other.y - one.y * other.x;
    if (sideways == Vec2{} && upwards == 0) return std::nullopt;

    const auto squared_run = [](Vec3 side) { return side.x * side.x + side.y * side.y; };
    const double longest_side =
        std::sqrt(std::max({squared_run(one), squared_run(other), squared_run(other - one)}));
    const auto is_wider_than = [&](double width) {
        return std::abs(upwards) > width * longest_side;
    };
    const bool faces_up = upwards > 0 || is_two_sided;
    const bool is_ground = faces_up && is_wider_than(min_thickness) &&
                           length(sideways) < agent.max_gradient * std::abs(upwards);
    if (!is_ground && !is_wider_than(agent.epsilon() / 2))
        return SourceTriangle{corner, {}, Facing::vertical};

    const Facing facing = is_ground ? Facing::ground : faces_up ? Facing::steep : Facing::down;
    SourceTriangle triangle{corner, sideways / -upwards, facing, upwards < 0};
    if (triangle.is_reversed) std::swap(triangle.corner[1], triangle.corner[2]);
    return triangle;
}

std::vector<SourceTriangle> source_triangles_of(const maps::Model& model, const Grid& lattice,
                                                const AgentShape& agent) {
    std::vector<SourceTriangle> triangles;
    triangles.reserve(model.faces.size());
    for (const maps::ModelFace& face : model.faces) {
        std::array<Place, 3> corner;
        std::ranges::transform(face.corners, corner.begin(), [&](const maps::Xyz& vertex) {
            return lattice.place_of({vertex[0], vertex[1], vertex[2]});
        });
        if (const auto triangle = classify_triangle(corner, face.is_two_sided, agent))
            triangles.push_back(*triangle);
    }
    return triangles;
}

void add_as_ground(std::vector<SourceTriangle>& triangles, const ConvexPolygon& polygon,
                   const SourceTriangle& like) {
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        const SourceTriangle triangle{{polygon[0], polygon[i - 1], polygon[i]}, like.gradient};
        if (area_of(triangle.polygon()) > 1) triangles.push_back(triangle);
    }
}

SourceGeometry::SourceGeometry(std::vector<SourceTriangle> triangles)
    : triangles_(std::move(triangles)) {
    for (std::uint32_t index = 0; index < triangles_.size(); ++index) {
        if (triangles_[index].facing != Facing::vertical)
            (triangles_[index].is_ground() ? ground_indices_ : sloping_indices_).push_back(index);
    }
    ground_ = index_of(ground_indices_);
    sloping_ = index_of(sloping_indices_);
}

void SourceGeometry::bury(std::span<const std::uint32_t> ground) {
    if (ground.empty()) return;
    for (const std::uint32_t index : ground) triangles_[index].facing = Facing::buried;
    std::erase_if(ground_indices_,
                  [&](std::uint32_t index) { return !triangles_[index].is_ground(); });
    ground_ = index_of(ground_indices_);
}

void SourceGeometry::add_ground(std::span<const std::uint32_t> steep,
                                const std::vector<SourceTriangle>& more) {
    if (steep.empty() && more.empty()) return;
    for (const std::uint32_t index : steep)
        triangles_[ground_indices_.emplace_back(index)].facing = Facing::ground;
    for (const SourceTriangle& triangle : more) {
        ground_indices_.push_back(count_of(triangles_));
        triangles_.push_back(triangle);
    }
    ground_ = index_of(ground_indices_);
}

void SourceGeometry::add_crack_covers(const std::vector<SourceTriangle>& covers) {
    first_cover_ = count_of(triangles_);
    std::vector<Cuboid> boxes;
    for (const SourceTriangle& cover : covers) {
        triangles_.emplace_back(cover).facing = Facing::crack_cover;
        boxes.push_back(cover.bounds());
    }
    covers_ = Bvh(boxes);
}

Bvh SourceGeometry::index_of(std::span<const std::uint32_t> indices) const {
    std::vector<Cuboid> boxes(indices.size());
    std::ranges::transform(indices, boxes.begin(),
                           [&](std::uint32_t index) { return triangles_[index].bounds(); });
    return Bvh(boxes);
}

} // namespace taut::bake
