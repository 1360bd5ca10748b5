#pragma once

// Runs a `World`'s jobs on oneTBB, for `taut simulate --threads` and the benchmarks. A game does
// the same with its own scheduler.

#include "taut/jobs.hpp"

#include <oneapi/tbb/task_arena.h>

namespace taut::tools {

class TbbJobs final : public JobSystem {
public:
    // Uses at most `threads`, counting the caller's, and no more than there are cores.
    explicit TbbJobs(int threads);

    void run(std::uint32_t count, Job job) override;

private:
    tbb::task_arena arena_;
};

} // namespace taut::tools
