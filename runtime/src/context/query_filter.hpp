#pragma once

// What one query or one agent may cross, and at what cost. It is the counterpart of dtQueryFilter:
// terrain rates stand for area costs, and keys let their holder through closed gates.

#include "base/bit_set.hpp"
#include "map/mark_overlay.hpp"
#include "taut/obstacle.hpp"

namespace taut {

// The factors that keep the A* heuristic admissible. A path costs at least `landmarks` times the
// baked landmarks' bound, and `line` times the straight distance.
struct HeuristicScales {
    double landmarks = 1;
    double line = 1;
};

// The spans point into memory from `allocate_filters`. `set_costs` sets every field but `keys`,
// `barred_links` and `avoided_obstacle_kinds`.
struct QueryFilter {
    std::span<double> rates; // The cost of a unit of length, per terrain.
    BitSet keys;             // The gates that are open to this filter even when they are closed.
    LinkKinds barred_links;
    // The range of the rates, over the terrains that occur on the mesh.
    double min_rate = 1;
    double max_rate = 1;
    double max_finite_rate = 1;
    HeuristicScales scales;
    HeuristicScales uniform_scales; // For a search that gives all ground the rate `min_rate`.
    // A bitmask, with a bit for each `Pass` (a kind of obstacle) that the agent has given up trying
    // to get through. Obstacles of those kinds are solid to it.
    std::uint32_t avoided_obstacle_kinds = 0;

    void go_around(Pass pass) { avoided_obstacle_kinds |= 1U << static_cast<unsigned>(pass); }
    [[nodiscard]] bool goes_around(Pass pass) const {
        return (avoided_obstacle_kinds >> static_cast<unsigned>(pass) & 1U) != 0;
    }
    // Whether rates differ across the mesh, so that the shortest path may not be the cheapest.
    [[nodiscard]] bool is_weighted() const { return min_rate != max_rate; }
    [[nodiscard]] bool has_impassable() const { return max_rate == impassable; }

    // These replace the costs or the keys, which must have passed `are_valid`. Terrains that are
    // not listed get the profile's own rates.
    void set_costs(const MarkOverlay& overlay, std::span<const TerrainCost> costs);
    void set_keys(std::span<const GateId> gates) const;

    // Derives the ranges and the scales from `rates`.
    void update_scales(const MarkOverlay& overlay);

    // Copies another filter of the same map into this one's memory.
    void assign(const QueryFilter& other);
    [[nodiscard]] bool is_same_as(const QueryFilter& other) const;
};

// Whether every id is one of the map's, and every rate is in range.
bool are_valid(const MarkTable& marks, std::span<const TerrainCost> costs);
bool are_valid(const MarkTable& marks, std::span<const GateId> keys);

// Allocates filters, each with its own rates and keys. Call `set_costs` on each before using it.
// The result is empty if memory runs out.
std::span<QueryFilter> allocate_filters(const MarkTable& marks, std::size_t count, Arena& arena);

} // namespace taut
