#pragma once

// The sections of the .taut format that hold a level's marks: MARK, which all profiles share, and
// each profile's ZONE, DOOR and XTRA. file/format.hpp puts them in their places, and
// file/coding.hpp explains how one function serves both to write and to read.

#include "file/coding.hpp"

#include <bit>

namespace taut::format {

template <class Coder> void code_position(Coder& coder, Vec3& at) {
    code_reals(coder, at.x, at.y, at.z);
}

template <class Coder> void code_region(Coder& coder, StoredRegion& region) {
    code_text(coder, region.name);
    coder.number(region.parent);
    coder.number(region.terrain);
    code_position(coder, region.centre);
    code_reals(coder, region.radius, region.shape.lowest, region.shape.highest);
    code_series(coder, region.peers);
    code_series(coder, region.shape.overlapped);
    code_series(coder, region.shape.surrounders);
    coder.list(region.shape.rings, [&](RegionRing& ring) {
        code_flag(coder, ring.is_hole);
        coder.list(ring.points, [&](Vec2& point) { code_reals(coder, point.x, point.y); });
    });
}

// Codes the MARK section, from which the mark table is built.
template <class Coder> void code_marks(Coder& coder, StoredMarks& marks) {
    coder.list(marks.terrains, [&](Text& name) { code_text(coder, name); });
    coder.list(marks.regions, [&](StoredRegion& each) { code_region(coder, each); });
    coder.list(marks.gates, [&](StoredGate& gate) {
        code_text(coder, gate.name);
        code_flag(coder, gate.starts_open);
    });
    coder.list(marks.links, [&](StoredLink& link) {
        coder.number(link.gate);
        code_position(coder, link.from);
        code_position(coder, link.to);
        coder.real(link.cost);
        code_flag(coder, link.one_way);
    });
    coder.list(marks.nodes, [&](StoredNode& node) {
        code_text(coder, node.name);
        code_position(coder, node.position);
        code_flag(coder, node.required);
    });
}

// Codes the LEAP section: the kinds and arcs of the links that the baker made.
template <class Coder> void code_leaps(Coder& coder, StoredMarks& marks) {
    coder.list(marks.leaps, [&](StoredLeap& leap) {
        code_byte(coder, leap.kind);
        code_reals(coder, leap.arc.take_off, leap.arc.rise);
    });
}

template <class Coder> void code_bsp(Coder& coder, StoredBsp& bsp) {
    // Cut indices and leaf numbers are unrelated, so each kind of branch has its own series.
    std::array<std::uint32_t, 2> last_branches{};
    const auto code_branch = [&](std::uint32_t& value) {
        bool is_leaf = (value & leaf_bit) != 0;
        code_flag(coder, is_leaf);
        std::uint32_t number = value & ~leaf_bit;
        code_in_series(coder, number, last_branches[is_leaf ? 1 : 0]);
        value = is_leaf ? number | leaf_bit : number;
    };
    coder.list(bsp.roots, code_branch);
    Point last;
    coder.list(bsp.cuts, [&](StoredBspNode& cut) {
        code_next_point(coder, cut.from, last);
        code_next_point(coder, cut.to, last);
        code_branch(cut.left);
        code_branch(cut.right);
    });
}

template <class Coder> void code_next_location(Coder& coder, Location& location, Location& last) {
    code_next_point(coder, location.point, last.point);
    code_in_series(coder, location.triangle, last.triangle);
}

// Codes the ZONE section: the terrains' rates, the zones with their BSP, and the terrain borders.
template <class Coder> void code_zones(Coder& coder, StoredMarkOverlay& overlay) {
    coder.list(overlay.rates, [&](double& rate) { coder.real(rate); });
    code_bsp(coder, overlay.bsp);
    coder.list(overlay.zones, [&](Zone& zone) {
        coder.number(zone.region);
        coder.number(zone.terrain);
        code_flag(coder, zone.is_pinch_blocker);
    });
    Location last;
    coder.list(overlay.borders, [&](TerrainBorder& border) {
        code_next_location(coder, border.from, last);
        code_next_point(coder, border.to, last.point);
    });
}

// Codes the DOOR section: the padded doors, and the rooms between them.
template <class Coder> void code_doors(Coder& coder, StoredMarkOverlay& overlay) {
    Point last;
    coder.list(overlay.doors, [&](StoredDoor& door) {
        coder.number(door.gate);
        // The baker moves the plane of a door to the middle of its band, so the lift is always 0.
        auto& [centre, slope, half_height, band_lift] = door.floor_plane;
        code_reals(coder, centre.xy.x, centre.xy.y, centre.height, slope.x, slope.y, half_height);
        coder.list(door.outline, [&](Point& point) { code_next_point(coder, point, last); });
        if (coder.version < 2) return;
        coder.list(door.ring, [&](Point& point) { code_next_point(coder, point, last); });
        coder.real(door.thickness);
    });
    code_bsp(coder, overlay.rooms.bsp);
    coder.number(overlay.rooms.count);
    for (auto* const pairs : {&overlay.rooms.neighbours, &overlay.rooms.gates}) {
        coder.list(*pairs, [&](NumberPair& pair) {
            coder.number(pair[0]);
            coder.number(pair[1]);
        });
    }
}

template <class Coder>
void code_extra_nodes(Coder& coder, std::span<const ExtraNode>& extra_nodes, Location& last) {
    coder.list(extra_nodes, [&](ExtraNode& extra_node) {
        code_next_location(coder, extra_node.at, last);
        for (Point* const side : {&extra_node.ahead, &extra_node.behind}) {
            Point zero;
            code_next_point(coder, *side, zero);
        }
        code_byte(coder, extra_node.kind);
        coder.number(extra_node.mark_ref);
    });
}

template <class Coder>
void code_blind_spots(Coder& coder, std::span<const BlindSpot>& spots, Location& last) {
    coder.list(spots, [&](BlindSpot& spot) {
        code_in_series(coder, spot.triangle, last.triangle);
        for (Point& corner : spot.corner) code_next_point(coder, corner, last.point);
    });
}

// Codes the XTRA section: what the marks add to the network, and a manual network's blind spots.
template <class Coder> void code_network_marks(Coder& coder, StoredProfile& profile) {
    code_flag(coder, profile.network.is_manual);
    Location last;
    code_extra_nodes(coder, profile.network.extra_nodes, last);
    coder.list(profile.network.labels, [&](EdgeLabel& label) {
        // Bit 0 is set if a gate follows, bits 1 and 2 are the use, and the rest are the terrain.
        std::uint32_t packed = (label.gate != none ? 1U : 0U) +
                               static_cast<std::uint32_t>(label.use) * 2 + label.terrain * 8U;
        coder.number(packed);
        label.use = static_cast<EdgeUse>(packed / 2 % 4);
        label.terrain = static_cast<std::uint8_t>(packed / 8);
        if (packed % 2 == 1) coder.number(label.gate);
    });
    code_blind_spots(coder, profile.overlay.blind_spots, last);
}

} // namespace taut::format
