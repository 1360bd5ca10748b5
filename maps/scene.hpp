#pragma once

#include "maps/props.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace taut::maps {

// What is left out takes the runtime's default.
struct SceneAgent {
    Position from;
    std::optional<Position> to{};
    std::optional<double> speed{};
    std::optional<double> acceleration{};
    std::optional<double> mass{};
    std::optional<double> radius{};
    bool fixed = false;
};

struct SceneEvent {
    double time = 0;
    Prop added;
};

struct Scene {
    double step = 1.0 / 60;
    double duration = 0;
    double rebound = 0;
    std::vector<SceneAgent> agents;
    std::vector<SceneEvent> events{}; // In order of time.

    // Enough to cover the duration.
    [[nodiscard]] std::size_t step_count() const;
};

// Throws InputError.
Scene parse_scene(std::string_view text);

} // namespace taut::maps
