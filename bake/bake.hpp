#pragma once

#include "bake/settings.hpp"
#include "bake/surface/gaps.hpp"
#include "maps/level.hpp"
#include "taut/map.hpp"

#include <functional>
#include <string_view>
#include <vector>

namespace taut::bake {

struct StageTime {
    std::string_view stage;
    double seconds = 0;
};

struct Baked {
    std::vector<std::byte>
        file; // The same for the same level and settings, on any number of threads.
    Map map;  // That file, loaded.
    std::vector<Gap> near_misses;
    std::vector<StageTime> times;
};

// Hears how much of a stage is done, from 0 to 1. It may be called from several threads at once.
using StageProgress = std::function<void(std::string_view stage, double share)>;

// Runs on all the threads that oneTBB allows. Throws InputError.
Baked bake(const maps::Level& level, const Settings& settings, const StageProgress& progress = {});

} // namespace taut::bake
