#include "bake/common/parallel.hpp"

#include <algorithm>
#include <utility>

namespace taut::bake {
namespace {

// A loop is cut into at most this many ranges. More would balance the load better, and notice a
// cancellation sooner, but each is a job to schedule.
constexpr std::size_t max_ranges = 256;

thread_local const JobScope* innermost_scope = nullptr;

// A loop that the job system runs. No exception may pass through the engine's code, so each is
// caught in its job.
struct SharedLoop {
    std::size_t count;
    std::size_t range_count;
    const std::function<void(std::size_t, std::size_t)>& work;
    const std::atomic<bool>* is_cancelled;
    std::mutex mutex{};
    std::atomic<std::size_t> first_failed = max_ranges;
    std::exception_ptr failure{};

    void run(std::size_t range) noexcept {
        if (range > first_failed) return;
        try {
            const JobScope alone(nullptr, is_cancelled);
            throw_if_cancelled();
            work(count * range / range_count, count * (range + 1) / range_count);
        } catch (...) {
            const std::lock_guard lock(mutex);
            if (range > first_failed) return;
            first_failed = range;
            failure = std::current_exception();
        }
    }
};

} // namespace

JobScope::JobScope(JobSystem* job_system, const std::atomic<bool>* cancel_flag)
    : jobs(job_system), is_cancelled(cancel_flag), outer_(std::exchange(innermost_scope, this)) {}

JobScope::~JobScope() { innermost_scope = outer_; }

void throw_if_cancelled() {
    if (innermost_scope != nullptr && innermost_scope->is_cancelled != nullptr &&
        innermost_scope->is_cancelled->load(std::memory_order_relaxed))
        throw Cancelled();
}

void parallel_for_ranges(std::size_t count,
                         const std::function<void(std::size_t, std::size_t)>& work) {
    const JobScope* const scope = innermost_scope;
    if (count == 0) return;
    if (scope == nullptr || scope->jobs == nullptr || count == 1) {
        // On one thread, a range ends only to look for a cancellation.
        constexpr std::size_t range_size = 64;
        for (std::size_t first = 0; first < count; first += range_size) {
            throw_if_cancelled();
            work(first, std::min(count, first + range_size));
        }
        return;
    }
    SharedLoop loop{count, std::min(count, max_ranges), work, scope->is_cancelled};
    const auto run_range = [](void* context, std::uint32_t range) {
        static_cast<SharedLoop*>(context)->run(range);
    };
    scope->jobs->run(static_cast<std::uint32_t>(loop.range_count), {run_range, &loop});
    if (loop.failure) std::rethrow_exception(loop.failure);
}

} // namespace taut::bake
