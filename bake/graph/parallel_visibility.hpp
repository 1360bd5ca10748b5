#pragma once

// Runs visibility queries on all cores. The queries are the runtime's own, by triangular expansion,
// and each thread needs its own scratch memory for them.

#include "bake/common/progress.hpp"
#include "runtime/internal/query.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <new>

namespace taut::bake {

// A `NodeVisibility` together with the memory that it works in.
class VisibilityScratch {
public:
    explicit VisibilityScratch(const ProfileData& profile)
        : visibility_(node_visibility_on(profile, arena_)) {
        if (arena_.failed()) throw std::bad_alloc();
    }

    // The nodes that are visible from a location. The result lasts until the next call.
    std::span<const std::uint32_t> visible_from(Location location,
                                                Sight sight = Sight::through_borders) {
        return visibility_.visible_from(location, sight);
    }

private:
    Arena arena_;
    NodeVisibility visibility_;
};

// Calls `work(i, scratch)` for each i below `count`, in parallel. Progress is reported after each
// chunk of at most `chunk_size` items.
template <class Work>
void parallel_for_with_scratch(const ProfileData& profile, std::uint32_t count,
                               std::size_t chunk_size, const Progress& progress, Work work) {
    tbb::enumerable_thread_specific<VisibilityScratch> per_thread(std::cref(profile));
    std::atomic<std::size_t> done = 0;
    const auto run_chunk = [&](const tbb::blocked_range<std::uint32_t>& range) {
        VisibilityScratch& scratch = per_thread.local();
        for (std::uint32_t i = range.begin(); i != range.end(); ++i) work(i, scratch);
        progress(static_cast<double>(done += range.size()) / count);
    };
    tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, count, chunk_size), run_chunk,
                      tbb::simple_partitioner());
}

// Calls `work(node, scratch)` for every node of the profile's network, in parallel.
template <class Work>
void parallel_for_each_node(const ProfileData& profile, const Progress& progress, Work work) {
    // Nodes in each task. Larger chunks cost less to schedule, but balance the load less well.
    constexpr std::size_t chunk_size = 256;
    parallel_for_with_scratch(profile, count_of(profile.network.nodes), chunk_size, progress, work);
}

inline Location location_of_node(const ProfileData& profile, std::uint32_t node) {
    return location_of(profile.network.vertex_of(profile.mesh, node));
}

} // namespace taut::bake
