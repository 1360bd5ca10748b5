#pragma once

// The hook by which Taut runs its work on an engine's threads. Taut starts no threads of its own.

#include <cstdint>

namespace taut {

// Work in numbered pieces, which are independent of each other. It is two pointers, and may be
// copied. It lasts until the `JobSystem::run` that it was given to returns.
struct Job {
    void (*function)(void* context, std::uint32_t piece) = nullptr;
    void* context = nullptr;

    void operator()(std::uint32_t piece) const { function(context, piece); }
};

// A parallel for loop, which the game implements with its own scheduler.
class JobSystem {
public:
    // Must call `job(piece)` once for each piece from 0 to `count` - 1, in any order and on any
    // threads, and return when all have finished. `count` is at least 2. A step's piece takes some
    // microseconds, and a build's may take far longer. None waits for another.
    virtual void run(std::uint32_t count, Job job) = 0;

protected:
    ~JobSystem() = default;
};

} // namespace taut
