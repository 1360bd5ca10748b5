#pragma once

// Runs visibility queries in parallel. The queries are the runtime's own, by triangular expansion,
// and each thread needs its own scratch memory for them.

#include "bake/common/parallel.hpp"
#include "bake/common/progress.hpp"
#include "runtime/internal/query.hpp"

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

// Calls `work(i, scratch)` for each i below `count`, in parallel, and reports the progress.
template <class Work>
void parallel_for_with_scratch(const ProfileData& profile, std::uint32_t count,
                               const Progress& progress, Work work) {
    constexpr std::uint32_t report_count = 64;
    const std::uint32_t stride = 1 + count / report_count;
    std::atomic<std::uint32_t> done = 0;
    ScratchPool<VisibilityScratch>(std::cref(profile))
        .parallel_for(count, [&](std::uint32_t i, VisibilityScratch& scratch) {
            work(i, scratch);
            if ((i + 1) % stride == 0 || i + 1 == count)
                progress(static_cast<double>(done += i % stride + 1) / count);
        });
}

// Calls `work(node, scratch)` for every node of the profile's network, in parallel.
template <class Work>
void parallel_for_each_node(const ProfileData& profile, const Progress& progress, Work work) {
    parallel_for_with_scratch(profile, count_of(profile.network.nodes), progress, work);
}

inline Location location_of_node(const ProfileData& profile, std::uint32_t node) {
    return location_of(profile.network.vertex_of(profile.mesh, node));
}

} // namespace taut::bake
