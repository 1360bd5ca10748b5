#pragma once

// The marks as they lie on one profile's mesh. map/mark_table.hpp has what the designer named,
// which all profiles share. The overlay has what depends on the agent: where the regions, terrains,
// doors and links fall on its mesh, and what each terrain costs it. The mesh is not changed by any
// of this.
//
// Together these do the jobs of Detour's area ids, polygon flags and off-mesh connections. Lengths
// are in grid units. A "rate" is the cost of a unit of length.

#include "map/border_index.hpp"
#include "map/bsp.hpp"
#include "map/mark_table.hpp"
#include "mesh/floor_band.hpp"
#include "mesh/footprint_index.hpp"

namespace taut {

constexpr double infinite_cost = std::numeric_limits<double>::infinity();

// What is true of one patch of ground. The numbers in `MarkOverlay::bsp` are indices of zones.
struct Zone {
    std::uint32_t region = 0;
    std::uint32_t terrain = 0;
    // A pinch blocker is a tiny area over a point where borders pinch. It is closed to any query
    // that finds some terrain impassable. Otherwise a path could slip between two impassable
    // patches that touch only at that point.
    bool is_pinch_blocker = false;

    friend constexpr auto operator<=>(Zone, Zone) = default;
};

struct StoredDoor {
    std::uint32_t gate = 0;
    FloorPlane floor_plane;
    Outline outline; // Already padded by the agent's radius.
    // The door as it was drawn, which nothing may snap through. A map that was baked in version 1
    // of the format has no ring.
    Outline ring{};
    double thickness = 0; // How far the door reaches beyond its ring, in grid units.
};

// The ground that a door blocks while its gate is shut.
struct DoorFootprint : Footprint {
    std::uint32_t gate = 0;
    Outline ring; // This and the thickness are as in `StoredDoor`.
    double thickness = 0;
};

using NumberPair = std::array<std::uint32_t, 2>;

// The doors' outlines divide the ground into rooms. Searching the small graph of rooms shows that a
// goal is locked away, without a path search. The ground under a door is a room too, which its
// gates can shut.
struct StoredRooms {
    StoredBsp bsp; // Gives each point's room.
    std::uint32_t count = 1;
    std::span<const NumberPair> neighbours; // Pairs of rooms that adjoin.
    std::span<const NumberPair> gates;      // Pairs of a room, and a gate that shuts it.
};

// An edge of the graph of rooms.
struct RoomExit {
    std::uint32_t room = 0;    // The room that it leads to.
    std::uint32_t gate = none; // If the exit is a link, that link's gate.
};

// The loaded form of `StoredRooms`. Both lists are indexed by room.
struct Rooms {
    Bsp bsp;
    PackedLists<RoomExit> exits;
    PackedLists<std::uint32_t> gates;

    [[nodiscard]] std::size_t count() const { return exits.starts.size() - 1; }
};

// On a manual network, a triangular piece of ground from which no named node is visible. It is kept
// so that the tools can show the designer where nodes are missing.
struct BlindSpot {
    std::uint32_t triangle = 0; // The mesh triangle that it lies in.
    std::array<Point, 3> corner;
};

// The overlay as the file holds it. The fields mean the same as in `MarkOverlay`.
struct StoredMarkOverlay {
    std::span<const double> rates;
    StoredBsp bsp;
    std::span<const Zone> zones;
    std::span<const TerrainBorder> borders;
    std::span<const StoredDoor> doors;
    StoredRooms rooms;
    std::span<const BlindSpot> blind_spots;
};

struct MarkOverlay {
    // The profile's rate for each terrain, which may be `impassable`.
    std::span<const double> rates;
    // The rates at which the network's landmark distances were measured. They are `rates` with
    // `impassable` replaced by the highest finite rate, or all 1 if `has_plain_landmarks`.
    std::span<const double> landmark_rates;
    double max_landmark_rate = 1;
    std::span<const std::uint32_t> terrains_present; // The terrains that occur on this mesh.
    Bsp bsp;                                         // Gives each point's index in `zones`.
    std::span<const Zone> zones;
    std::span<const TerrainBorder> borders;
    BoxTree border_boxes;
    BorderIndex border_index;
    std::span<const DoorFootprint> doors;
    FootprintIndex door_index;
    Rooms rooms;
    // For each link, the network's nodes at its start and its end. Both are `none` if this
    // profile does not have the link.
    std::span<const NumberPair> link_ends;
    bool has_links = false;
    // The lowest ratio of any link's cost to its straight length. A link can be cheaper than
    // walking, and a heuristic must allow for that.
    double min_link_rate = impassable;
    // For each island, a label that is shared by all the islands that links join, ignoring gates
    // and directions.
    std::span<const std::uint32_t> link_components;
    std::span<const BlindSpot> blind_spots;

    // True if all the terrains on the mesh have the same landmark rate. The landmark distances are
    // then plain lengths, so those of any new point, such as an obstacle's corner, follow from the
    // nodes that it sees.
    bool has_plain_landmarks = true;

    [[nodiscard]] Zone zone_at(Location location) const {
        return zones[span_at(bsp, location).number];
    }

    // Returns a span's rate from `table`, which has one for each terrain. A span along a border
    // pays the cheaper side's rate.
    [[nodiscard]] double rate_of(const RaySpan& ray_span, std::span<const double> table) const {
        return std::min(table[zones[ray_span.number].terrain],
                        table[zones[ray_span.other_number].terrain]);
    }
};

// Finds the points at which a terrain border runs into a footprint, since a path that follows the
// border has to turn there. Calls `visit(location, back)` for each, where the location is just
// outside the footprint, and `back` is the vector from it to the border's end on that side.
template <class Visit>
void for_each_border_end(const Mesh& mesh, const MarkOverlay& overlay, const Footprint& footprint,
                         Visit visit) {
    // In grid units. This is enough for the point to stay outside once it is rounded to the grid.
    constexpr double clearance = 1.5;
    auto try_border = [&](std::uint32_t number) {
        const TerrainBorder& border = overlay.borders[number];
        for (const auto& [from, to] :
             {std::pair(border.from.point, border.to), {border.to, border.from.point}}) {
            const auto entry = entry_into(footprint.outline, from, to);
            if (!entry) continue;
            const Vec2 outside =
                to_vec(from) + to_vec(to - from) * entry->fraction +
                left_of(normalized(to_vec(vertex_of(footprint.outline, entry->side).ahead))) *
                    clearance;
            for_each_layer(mesh, footprint.floor_plane, [&](const FloorPlane& layer) {
                if (const auto at = locate(mesh, outside, layer.band_at(outside)))
                    visit(*at, from - at->point);
            });
        }
        return false;
    };
    if (!overlay.borders.empty())
        any_overlapping(overlay.border_boxes, clamped_to_grid(footprint.box), try_border,
                        overlay.border_boxes.top);
}

// Whether a rate is in the range that `TerrainCost` documents. False for NaN.
constexpr bool is_valid_rate(double rate) {
    return (rate >= 1e-6 && rate <= 1e6) || rate == impassable;
}

// Checks a stored overlay against the mesh and the marks, and derives the rest. `grid_step` is a
// grid unit's length in the level's units. Returns nothing if a check fails or memory runs out.
std::optional<MarkOverlay> build_mark_overlay(const Mesh& mesh, const Network& network,
                                              const MarkTable& marks,
                                              const StoredMarkOverlay& stored, double grid_step,
                                              Arena& arena, Arena& scratch);

} // namespace taut
