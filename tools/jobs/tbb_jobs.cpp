#include "tools/jobs/tbb_jobs.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace taut::tools {

TbbJobs::TbbJobs(int threads)
    : arena_(threads > 0 ? std::min(threads, tbb::info::default_concurrency())
                         : tbb::task_arena::automatic) {}

void TbbJobs::run(std::uint32_t count, Job job) {
    arena_.execute([&] { tbb::parallel_for(std::uint32_t{0}, count, job); });
}

} // namespace taut::tools
