#include "crowd/proximity_grid.hpp"

#include <bit>
#include <cassert>
#include <numeric>

namespace taut {
namespace {

// More buckets mean fewer distant agents in each, but more to clear at every rebuild.
constexpr std::size_t min_buckets_per_agent = 3;
// The side of a cell, in mean radii. Smaller cells mean more rows to read in each search, and
// larger ones more agents to reject.
constexpr double cell_side_radii = 5;
// If the mean radius is under one step of the integer grid, it is no guide to the size of a cell.
// The range of the grid's coordinates is then divided into this many cells.
constexpr double fallback_cells_per_range = 256;
// As a fraction of the ring, this stride spreads the rows evenly round it, however many there are.
constexpr double inverse_golden_ratio = 0.618034;

std::size_t bucket_count_for(std::size_t agents) {
    return std::bit_ceil(min_buckets_per_agent * agents + 1);
}

} // namespace

ProximityGrid::ProximityGrid(std::uint32_t max_agents, Arena& arena)
    : entries_(arena.allocate<AgentEntry>(max_agents)),
      unsorted_(arena.allocate<AgentEntry>(max_agents)), radii_(arena.allocate<double>(max_agents)),
      bucket_starts_(arena.allocate<std::uint32_t>(bucket_count_for(max_agents) + 1)) {}

// Sizes the cells and the ring to the crowd, and puts every agent in its new cell.
void ProximityGrid::fit_cells(std::uint32_t count, const Grid& grid) {
    const auto radii = radii_.first(count);
    const double total_radius = std::accumulate(radii.begin(), radii.end(), 0.0);
    max_agent_radius_ = count > 0 ? std::ranges::max(radii) : 0;
    origin_ = grid.origin;
    const double mean_radius = total_radius / std::max(1U, count);
    cells_per_unit_ =
        1 / (mean_radius >= grid.step ? cell_side_radii * mean_radius
                                      : grid.step * coordinate_limit / fallback_cells_per_range);
    bucket_count_ = static_cast<std::uint32_t>(bucket_count_for(count));
    // An odd stride shares no factor with the size of the ring.
    row_stride_ = static_cast<std::uint32_t>(bucket_count_ * inverse_golden_ratio) | 1U;

    for (std::uint32_t index = 0; index < count; ++index) move(index, unsorted_[index].position);
    count_ = count;
    must_fit_cells_ = false;
}

void ProximityGrid::rebuild(std::uint32_t count, const Grid& grid) {
    assert(count <= unsorted_.size());
    if (must_fit_cells_ || count != count_) fit_cells(count, grid);
    // Count each bucket's agents, and sum the counts to find where each bucket ends. Filling the
    // buckets from the back then leaves each of those numbers at its bucket's start.
    const auto starts = bucket_starts_.first(bucket_count_ + 1);
    std::ranges::fill(starts, 0);
    for (const AgentEntry& entry : unsorted_.first(count)) ++starts[entry.index];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t index = count; index-- > 0;) {
        const auto [position, bucket, row] = unsorted_[index];
        entries_[--starts[bucket]] = {position, index, row};
    }
}

} // namespace taut
