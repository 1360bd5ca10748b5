#pragma once

// The baker's parallel for loop, which runs on the engine's `JobSystem`, or else on one thread.
// Every stage of a bake uses it, however deep in the geometry, so the job system is not passed down
// as an argument. A `JobScope` sets it for the calling thread instead.
//
// Only the outermost loop is shared out. One that is nested in it runs on its own thread, because
// an engine's jobs often may not wait for other jobs.

#include "taut/jobs.hpp"

#include <atomic>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

namespace taut::bake {

// Thrown out of a bake that has been cancelled.
struct Cancelled : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "the build was cancelled"; }
};

// While this lasts, the calling thread's loops run on `job_system`, or on that thread alone if it
// is null. They throw `Cancelled` once `cancel_flag`, which may be null too, is true.
class JobScope {
public:
    explicit JobScope(JobSystem* job_system, const std::atomic<bool>* cancel_flag = nullptr);
    JobScope(const JobScope&) = delete;
    JobScope& operator=(const JobScope&) = delete;
    ~JobScope();

    JobSystem* const jobs;
    const std::atomic<bool>* const is_cancelled;

private:
    const JobScope* outer_;
};

void throw_if_cancelled();

// Splits the numbers below `count` into ranges, and calls `work(first, end)` for each. If several
// calls throw, the exception of the earliest range is thrown again, so that an error's message does
// not depend on the number of threads.
void parallel_for_ranges(std::size_t count,
                         const std::function<void(std::size_t, std::size_t)>& work);

// Calls `work(i)` for each i below `count`.
template <class Index, class Work> void parallel_for(Index count, Work work) {
    parallel_for_ranges(count, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) work(static_cast<Index>(i));
    });
}

// Scratch memory for parallel loops. It makes only as many objects as there are threads at work.
template <class Scratch> class ScratchPool {
public:
    // The arguments are those of the scratch's constructor.
    template <class... Arguments>
    explicit ScratchPool(Arguments... arguments)
        : add_([=](std::deque<Scratch>& all) { all.emplace_back(arguments...); }) {}

    // Calls `work(i, scratch)` for each i below `count`. No two threads have the same scratch.
    template <class Index, class Work> void parallel_for(Index count, Work work) {
        parallel_for_ranges(count, [&](std::size_t first, std::size_t end) {
            Scratch& scratch = take();
            for (std::size_t i = first; i < end; ++i) work(static_cast<Index>(i), scratch);
            const std::lock_guard lock(mutex_);
            free_.push_back(&scratch);
        });
    }

    // This may be read only between loops.
    [[nodiscard]] const std::deque<Scratch>& all() const { return all_; }

private:
    Scratch& take() {
        const std::lock_guard lock(mutex_);
        if (free_.empty()) {
            add_(all_);
            return all_.back();
        }
        Scratch* const scratch = free_.back();
        free_.pop_back();
        return *scratch;
    }

    std::function<void(std::deque<Scratch>&)> add_;
    std::mutex mutex_;
    std::deque<Scratch> all_;
    std::vector<Scratch*> free_;
};

} // namespace taut::bake
