#pragma once

// Turns the stages' reports into one fraction for a whole build, which another thread can read.

#include "taut/builder.hpp"

#include <algorithm>
#include <mutex>

namespace taut::bake {

class ProgressMeter {
public:
    explicit ProgressMeter(std::size_t profile_count) : profile_count_(profile_count) {}

    void report(std::string_view stage, double fraction) {
        const auto found = std::ranges::find(stages, stage, &Stage::name);
        if (found == stages.end()) return;
        const std::lock_guard lock(mutex_);
        // Each profile goes through the stages in turn.
        if (found->start < stage_start_) ++profiles_done_;
        stage_start_ = found->start;
        const double of_profile = found->start + (found->end - found->start) * fraction;
        const double of_build = (static_cast<double>(profiles_done_) + of_profile) /
                                static_cast<double>(profile_count_);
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
    static constexpr std::array<Stage, 9> stages{{{"surface", 0, 0.6},
                                                  {"walls", 0.6, 0.63},
                                                  {"gaps", 0.63, 0.65},
                                                  {"props", 0.65, 0.67},
                                                  {"marks", 0.67, 0.7},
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
