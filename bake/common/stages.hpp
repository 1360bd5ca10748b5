#pragma once

// A bake is a series of named stages. This file times them, and tells the caller of `bake` which
// one is running and how far it has got.

#include "bake/common/parallel.hpp"
#include "bake/common/progress.hpp"
#include "bake/common/stopwatch.hpp"

#include <algorithm>
#include <functional>
#include <string_view>
#include <vector>

namespace taut::bake {

struct StageTime {
    std::string_view stage;
    double seconds = 0;
};

// Receives the name of a stage and the fraction of it that is done, from 0 to 1. It may be called
// from several threads at once.
using StageProgress = std::function<void(std::string_view stage, double fraction)>;

struct StageRunner {
    const StageProgress& callback;  // May be empty.
    std::vector<StageTime> times{}; // In the order in which the stages first ran.

    // Returns `work(progress)`. A stage runs once for each profile, and its times are added up.
    // The name is not copied, so it should be a literal.
    template <class Work> auto run(std::string_view stage, Work work) {
        const Progress progress = [&](double fraction) {
            if (callback) callback(stage, fraction);
        };
        throw_if_cancelled();
        progress(0);
        const Stopwatch stopwatch;
        auto result = work(progress);
        auto time = std::ranges::find(times, stage, &StageTime::stage);
        if (time == times.end()) time = times.insert(time, {stage});
        time->seconds += stopwatch.seconds();
        return result;
    }
};

} // namespace taut::bake
