#include "bake/ground3d/level_geometry.hpp"

namespace taut::bake {

PartGeometry::PartGeometry(std::vector<SourceTriangle> triangles)
    : triangles_(std::move(triangles)) {
    std::vector<Cuboid> boxes;
    boxes.reserve(triangles_.size());
    for (const SourceTriangle& triangle : triangles_) {
        bounds_.include(boxes.emplace_back(triangle.bounds()));
        if (triangle.is_ground()) ground_bounds_.include(boxes.back());
    }
    bvh_ = Bvh(boxes);
}

LevelGeometry::LevelGeometry(std::vector<Member> parts) : parts_(std::move(parts)) {
    std::vector<Cuboid> boxes;
    for (std::uint32_t part = 0; part < parts_.size(); ++part) {
        if (parts_[part].geometry->triangles().empty()) continue;
        indexed_parts_.push_back(part);
        boxes.push_back(parts_[part].geometry->bounds());
    }
    bvh_ = Bvh(boxes);
}

std::vector<std::uint32_t> LevelGeometry::parts_near(const Cuboid& box) const {
    std::vector<std::uint32_t> near;
    bvh_.for_each_overlapping(box, [&](std::uint32_t item) {
        const std::uint32_t part = indexed_parts_[item];
        if (overlap(parts_[part].geometry->bounds(), box)) near.push_back(part);
    });
    std::ranges::sort(near);
    return near;
}

std::vector<std::uint64_t> LevelGeometry::serials_of(std::span<const std::uint32_t> parts) const {
    std::vector<std::uint64_t> serials(parts.size());
    std::ranges::transform(parts, serials.begin(),
                           [&](std::uint32_t part) { return parts_[part].serial; });
    return serials;
}

} // namespace taut::bake
