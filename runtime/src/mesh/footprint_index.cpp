#include "mesh/footprint_index.hpp"

namespace taut {
namespace {

// The finest grid has at least this many cells, and at least one for each item. Obstacles cluster
// round a base, so a world with room for few still needs small cells.
constexpr std::uint32_t min_cells = 1024;
// A float holds a coordinate to within 64 grid units, so each radius is made larger by twice that.
constexpr double float_rounding = 128;

} // namespace

FootprintIndex::FootprintIndex(Box bounds, std::uint32_t capacity, Arena& arena)
    : origin_(to_vec(bounds.low)), entries_(arena.allocate<Entry>(capacity)),
      cells_(arena.allocate(capacity, none)) {
    if (capacity == 0) return;
    const Vec2 size = to_vec(bounds.high) - origin_;
    std::uint32_t side = 1;
    while (side * side < std::max(capacity, min_cells) && side < 1U << (max_levels - 1)) side *= 2;
    std::uint32_t cell_count = 0;
    for (std::size_t level = 0; side > 0; ++level, side /= 2) {
        levels_[level] = {cell_count, static_cast<int>(side),
                          side / std::max({size.x, size.y, 1.0})};
        cell_count += side * side;
    }
    heads_ = arena.allocate(cell_count, none);
}

void FootprintIndex::insert(std::uint32_t item, const Footprint& footprint) {
    erase(item);
    const double radius = footprint.bounding_radius + float_rounding;
    std::size_t number = 0;
    while (levels_[number].side > 1 && radius * levels_[number].cells_per_unit > 1) ++number;
    Level& level = levels_[number];
    const Vec2 centre = level.in_cells(footprint.centre - origin_);
    cells_[item] =
        level.first_cell +
        static_cast<std::uint32_t>(level.clamped(centre.y) * level.side + level.clamped(centre.x));
    // A cell's items are kept in order, so that queries do not depend on when each was added.
    std::uint32_t* link = &heads_[cells_[item]];
    while (*link < item) link = &entries_[*link].next;
    entries_[item] = {static_cast<float>(footprint.centre.x),
                      static_cast<float>(footprint.centre.y), static_cast<float>(radius),
                      std::exchange(*link, item)};
    level.margin = std::max(level.margin, radius * level.cells_per_unit);
    ++level.item_count;
    levels_in_use_ |= 1U << number;
}

void FootprintIndex::erase(std::uint32_t item) {
    const std::uint32_t cell = std::exchange(cells_[item], none);
    if (cell == none) return;
    std::uint32_t* link = &heads_[cell];
    while (*link != item) link = &entries_[*link].next;
    *link = entries_[item].next;
    std::size_t number = 0;
    while (levels_[number].side > 1 && cell >= levels_[number + 1].first_cell) ++number;
    if (--levels_[number].item_count > 0) return;
    levels_[number].margin = 0;
    levels_in_use_ &= ~(1U << number);
}

} // namespace taut
