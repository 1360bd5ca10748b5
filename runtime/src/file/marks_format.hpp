#pragma once

// The sections of the format that hold a level's marks.

#include "file/coding.hpp"

#include <bit>

namespace taut::format {

template <class Coder> void position(Coder& coder, Vec3& at) { reals(coder, at.x, at.y, at.z); }

template <class Coder> void region(Coder& coder, StoredRegion& region) {
    text(coder, region.name);
    coder.number(region.parent);
    coder.number(region.terrain);
    position(coder, region.centre);
    reals(coder, region.radius, region.shape.lowest, region.shape.highest);
    series(coder, region.peers);
    series(coder, region.shape.overlapped);
    series(coder, region.shape.surrounders);
    coder.list(region.shape.rings, [&](RegionRing& ring) {
        flag(coder, ring.is_hole);
        coder.list(ring.points, [&](Vec2& point) { reals(coder, point.x, point.y); });
    });
}

template <class Coder> void marks(Coder& coder, StoredMarks& marks) {
    coder.list(marks.terrains, [&](Text& name) { text(coder, name); });
    coder.list(marks.regions, [&](StoredRegion& each) { region(coder, each); });
    coder.list(marks.gates, [&](StoredGate& gate) {
        text(coder, gate.name);
        flag(coder, gate.starts_open);
    });
    coder.list(marks.links, [&](StoredLink& link) {
        coder.number(link.gate);
        position(coder, link.from);
        position(coder, link.to);
        coder.real(link.cost);
        flag(coder, link.one_way);
    });
    coder.list(marks.nodes, [&](StoredNode& node) {
        text(coder, node.name);
        position(coder, node.position);
        flag(coder, node.required);
    });
}

template <class Coder> void partition(Coder& coder, StoredPartition& partition) {
    std::array<std::uint32_t, 2> last_branches{}; // Cuts and leaves are a series each.
    const auto branch = [&](std::uint32_t& value) {
        bool is_leaf = (value & leaf_bit) != 0;
        flag(coder, is_leaf);
        std::uint32_t number = value & ~leaf_bit;
        next_in_series(coder, number, last_branches[is_leaf ? 1 : 0]);
        value = is_leaf ? number | leaf_bit : number;
    };
    coder.list(partition.roots, branch);
    Point last;
    coder.list(partition.cuts, [&](StoredCut& cut) {
        next_point(coder, cut.from, last);
        next_point(coder, cut.to, last);
        branch(cut.left);
        branch(cut.right);
    });
}

template <class Coder> void next_location(Coder& coder, Location& location, Location& last) {
    next_point(coder, location.point, last.point);
    next_in_series(coder, location.triangle, last.triangle);
}

template <class Coder> void zones(Coder& coder, StoredOverlay& overlay) {
    coder.list(overlay.rates, [&](double& rate) { coder.real(rate); });
    partition(coder, overlay.partition);
    coder.list(overlay.zones, [&](Zone& zone) {
        coder.number(zone.region);
        coder.number(zone.terrain);
        flag(coder, zone.is_knot);
    });
    Location last;
    coder.list(overlay.borders, [&](Border& border) {
        next_location(coder, border.from, last);
        next_point(coder, border.to, last.point);
    });
}

template <class Coder> void doors(Coder& coder, StoredOverlay& overlay) {
    Point last;
    coder.list(overlay.doors, [&](StoredDoor& door) {
        coder.number(door.gate);
        auto& [centre, slope, reach] = door.storey;
        reals(coder, centre.plan.x, centre.plan.y, centre.height, slope.x, slope.y, reach);
        coder.list(door.outline, [&](Point& point) { next_point(coder, point, last); });
    });
    partition(coder, overlay.rooms.partition);
    coder.number(overlay.rooms.count);
    for (auto* const pairs : {&overlay.rooms.neighbours, &overlay.rooms.gates}) {
        coder.list(*pairs, [&](NumberPair& pair) {
            coder.number(pair[0]);
            coder.number(pair[1]);
        });
    }
}

template <class Coder> void guide(Coder& coder, StoredOverlay& overlay) {
    StoredGuide& guide = overlay.guide;
    flag(coder, guide.is_needed);
    flag(coder, guide.is_manual);
    Location last;
    coder.list(guide.spots, [&](Spot& spot) {
        next_location(coder, spot.at, last);
        for (Point* const side : {&spot.ahead, &spot.behind}) {
            Point zero;
            next_point(coder, *side, zero);
        }
        small(coder, spot.kind);
        coder.number(spot.owner);
    });
    StoredHop last_hop;
    coder.list(guide.hops, [&](StoredHop& hop) {
        next_in_series(coder, hop.from, last_hop.from);
        next_in_series(coder, hop.to, last_hop.to);
        // The usual ones take one byte.
        auto& [terrain, other, share] = hop.going;
        std::uint32_t code = (hop.meets_a_door ? 1U : 0U) + terrain * 2U +
                             static_cast<std::uint32_t>(terrain ^ other) * 512;
        coder.number(code);
        hop.meets_a_door = code % 2 == 1;
        terrain = static_cast<std::uint8_t>(code / 2);
        other = static_cast<std::uint8_t>(terrain ^ code / 512);
        code = share;
        if (terrain != other) coder.number(code);
        share = static_cast<std::uint16_t>(code);
    });
    landmarks(coder, guide.landmark_step, guide.landmarks);
    coder.list(overlay.blind, [&](BlindSpot& spot) {
        next_in_series(coder, spot.triangle, last.triangle);
        for (Point& corner : spot.corner) next_point(coder, corner, last.point);
    });
}

} // namespace taut::format
