#pragma once

#include "bake/progress.hpp"
#include "mesh/sight.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <new>

namespace taut::bake {

// A `Sight` with its own memory.
class Eye {
public:
    explicit Eye(const Mesh& mesh) : sight_(mesh, arena_) {
        if (arena_.failed()) throw std::bad_alloc();
    }

    std::span<const std::uint32_t> sees(Location location) { return sight_.all_from(location); }

private:
    Arena arena_;
    Sight sight_;
};

// Calls `visit(i, seen)` with the vertices that each of `vertices` sees, on all cores.
template <class Visit>
void sweep_from_each(const Mesh& mesh, std::span<const std::uint32_t> vertices,
                     const Progress& progress, Visit visit) {
    tbb::enumerable_thread_specific<Eye> eyes(std::cref(mesh));
    std::atomic<std::size_t> done = 0;
    tbb::parallel_for(
        tbb::blocked_range<std::uint32_t>(0, count_of(vertices), 256),
        [&](auto range) {
            Eye& eye = eyes.local();
            for (std::uint32_t i = range.begin(); i != range.end(); ++i) {
                visit(i, eye.sees(location_of(mesh.vertices[vertices[i]])));
            }
            progress(static_cast<double>(done += range.size()) / count_of(vertices));
        },
        tbb::simple_partitioner());
}

} // namespace taut::bake
