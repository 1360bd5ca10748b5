#include "tools/scene/tbb_jobs.hpp"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

namespace taut::tools {

TbbJobs::TbbJobs(int threads) : arena_(std::clamp(threads, 1, tbb::info::default_concurrency())) {}

void TbbJobs::run(std::uint32_t count, Job job) {
    arena_.execute([&] { tbb::parallel_for(std::uint32_t{0}, count, job); });
}

} // namespace taut::tools
