#pragma once

// The source triangles of a whole 3D level, which is made of parts. Each part has its own spatial
// index, so that a change to one leaves the others' as they are. Coordinates are in lattice units,
// from the level's own origin.

#include "bake/ground3d/source_geometry.hpp"

namespace taut::bake {

// One part's triangles, and a way to find them by place.
class PartGeometry {
public:
    explicit PartGeometry(std::vector<SourceTriangle> triangles);

    [[nodiscard]] const std::vector<SourceTriangle>& triangles() const { return triangles_; }
    [[nodiscard]] const Cuboid& bounds() const { return bounds_; }
    [[nodiscard]] const Cuboid& ground_bounds() const { return ground_bounds_; }

    // Calls `accept(index)` for each triangle whose box meets this one, until a call returns true.
    // Returns whether one did. The test is exact, so what it finds does not depend on how a level
    // is divided into parts.
    template <class Accept> bool any_near(const Cuboid& box, Accept accept) const {
        return bvh_.any_overlapping(box, [&](std::uint32_t index) {
            return overlap(triangles_[index].bounds(), box) && accept(index);
        });
    }
    template <class Visit> void for_each_near(const Cuboid& box, Visit visit) const {
        any_near(box, [&](std::uint32_t index) {
            visit(index);
            return false;
        });
    }

private:
    std::vector<SourceTriangle> triangles_;
    Cuboid bounds_;
    Cuboid ground_bounds_;
    Bvh bvh_;
};

class LevelGeometry {
public:
    struct Member {
        const PartGeometry* geometry = nullptr;
        std::uint64_t serial = 0; // No other geometry ever has the same.
        // The number of the chunk that it belongs to, if any. Chunks repeat each other's triangles
        // and obstacles along their borders.
        std::uint32_t chunk = none;
    };

    explicit LevelGeometry(std::vector<Member> parts);

    [[nodiscard]] const Member& operator[](std::uint32_t part) const { return parts_[part]; }

    // The numbers of the parts whose bounds meet a box, in ascending order.
    [[nodiscard]] std::vector<std::uint32_t> parts_near(const Cuboid& box) const;
    [[nodiscard]] std::vector<std::uint64_t> serials_of(std::span<const std::uint32_t> parts) const;

private:
    std::vector<Member> parts_;
    std::vector<std::uint32_t> indexed_parts_; // Those that have any triangles.
    Bvh bvh_;
};

} // namespace taut::bake
