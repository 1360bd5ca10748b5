#pragma once

// Turns the stages' reports into one fraction for a whole build, which another thread can read.

#include "taut/builder.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace taut::bake {

class ProgressMeter {
public:
    explicit ProgressMeter(std::size_t profile_count) : profile_count_(profile_count) {}

    void report(std::string_view stage, double fraction) {
        const auto found = std::ranges::find(stages, stage, &Stage::name);
        if (found == stages.end()) return;
        const std::lock_guard lock(mutex_);
        // The profiles take turns through the ground's stages, and then through the rest.
        const bool is_ground = found->start < ground_share;
        const auto [first, last] =
            is_ground ? std::pair(0.0, ground_share) : std::pair(ground_share, 1.0);
        if (found->start < stage_start_) ++profiles_done_;
        if (!is_ground && stage_start_ < ground_share) profiles_done_ = 0;
        stage_start_ = found->start;
        const double done = static_cast<double>(profiles_done_) * (last - first) +
                            std::lerp(found->start, found->end, fraction) - first;
        const double of_build = first + done / static_cast<double>(profile_count_);
        progress_ = {found->name.data(), std::clamp(of_build, progress_.fraction, 1.0)};
    }

    void finish() {
        const std::lock_guard lock(mutex_);
        progress_.fraction = 1;
    }

    [[nodiscard]] BuildProgress read() const {
        const std::lock_guard lock(mutex_);
        return progress_;
    }

private:
    // The share of a profile's time that has usually gone when a stage starts, and when it ends.
    struct Stage {
        std::string_view name;
        double start;
        double end;
    };
    static constexpr double ground_share = 0.67;
    static constexpr std::array<Stage, 9> stages{{{"surface", 0, 0.6},
                                                  {"walls", 0.6, 0.63},
                                                  {"gaps", 0.63, 0.65},
                                                  {"props", 0.65, ground_share},
                                                  {"marks", ground_share, 0.7},
                                                  {"edges", 0.7, 0.77},
                                                  {"landmarks", 0.77, 0.84},
                                                  {"ranking", 0.84, 0.89},
                                                  {"shortcuts", 0.89, 0.97}}};

    mutable std::mutex mutex_;
    std::size_t profile_count_;
    std::size_t profiles_done_ = 0;
    double stage_start_ = 0;
    BuildProgress progress_;
};

} // namespace taut::bake
