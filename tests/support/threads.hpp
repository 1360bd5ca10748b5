#pragma once

// Runs a bake's jobs on real threads, even on a machine that has fewer cores.

#include "bake/common/parallel.hpp"
#include "examples/common/thread_pool.hpp"

namespace taut::test {

template <class Work> auto on_threads(int count, Work work) {
    example::ThreadPool threads(count - 1);
    const bake::JobScope scope(&threads);
    return work();
}

} // namespace taut::test
