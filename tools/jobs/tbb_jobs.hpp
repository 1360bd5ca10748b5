#pragma once

// Runs the jobs of a bake or of a `World` on oneTBB, for the commands and the benchmarks. A game
// does the same with its own scheduler.

#include "bake/common/parallel.hpp"

#include <oneapi/tbb/task_arena.h>

namespace taut::tools {

class TbbJobs final : public JobSystem {
public:
    // Uses at most `threads`, counting the caller's, and no more than there are cores. With 0 it
    // uses every core.
    explicit TbbJobs(int threads = 0);

    void run(std::uint32_t count, Job job) override;

private:
    tbb::task_arena arena_;
};

// While this lasts, the calling thread's bakes run on oneTBB, with threads as for `TbbJobs`.
class BakeThreads {
public:
    explicit BakeThreads(int threads = 0) : jobs_(threads) {}

private:
    TbbJobs jobs_;
    bake::JobScope scope_{&jobs_};
};

} // namespace taut::tools
