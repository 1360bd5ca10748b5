#pragma once

#include "maps/dungeon/site.hpp"

#include <queue>
#include <span>

namespace taut::maps::dungeon {

// Finds where passages go, by A* over the cells of the site's current area.
class Tunneller {
public:
    Tunneller(Site& site, const Connect& style);

    // From any of some rooms to any of some others. Empty if there is no way.
    Passage find(std::span<const std::uint32_t> from, std::span<const std::uint32_t> to);

private:
    enum class End : std::uint8_t { neither, start, goal };

    struct Visit {
        std::uint32_t search = 0;
        int cost = 0;
        int side = -1; // That it was entered by.
        bool is_done = false;
    };

    // What lies round a cell.
    struct Company {
        bool opens_on_start = false;
        bool opens_on_goal = false;
        bool has_other_floor = false;
    };

    [[nodiscard]] End end_at(Cell cell) const;
    [[nodiscard]] Company company_of(Cell cell) const;
    [[nodiscard]] std::optional<int> cost_of(Cell from, Cell to) const;
    Visit& visit_of(Cell cell);
    void reach(Cell cell, int cost, int side);
    Passage search(std::span<const std::uint32_t> from);

    Site& site_;
    const Connect& style_;
    Area area_;
    Area aim_;
    std::uint64_t salt_ = 0;
    std::uint32_t search_ = 0;
    std::vector<End> ends_;
    std::vector<Visit> visits_;
    // The estimate, then the cell, so that there are no ties for a library to break its own way.
    std::priority_queue<std::array<int, 3>, std::vector<std::array<int, 3>>, std::greater<>> open_;
};

} // namespace taut::maps::dungeon
