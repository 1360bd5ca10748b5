#include "agents/neighbours.hpp"

#include <bit>
#include <numeric>

namespace taut {
namespace {

std::size_t buckets_for(std::size_t agents) { return std::bit_ceil(4 * agents + 1); }

} // namespace

Neighbours::Neighbours(std::uint32_t max_agents, Arena& arena)
    : entries_(arena.take<Entry>(max_agents)),
      starts_(arena.take<std::uint32_t>(buckets_for(max_agents) + 1)) {}

void Neighbours::rebuild(std::span<const Agent> agents, Vec2 origin, double cell_size) {
    origin_ = origin;
    cells_per_unit_ = 1 / cell_size;
    bucket_count_ = static_cast<std::uint32_t>(buckets_for(agents.size()));
    // The golden ratio spreads the rows evenly round the ring, however many there are.
    row_stride_ = static_cast<std::uint32_t>(bucket_count_ * 0.618034) | 1U;

    const auto starts = starts_.first(bucket_count_ + 1);
    std::ranges::fill(starts, 0);
    for (const Agent& agent : agents) ++starts[bucket_of(cell_at(agent.position))];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t index = count_of(agents); index-- > 0;) {
        const Cell cell = cell_at(agents[index].position);
        entries_[--starts[bucket_of(cell)]] = {agents[index].position, index, cell.row};
    }
}

} // namespace taut
