#pragma once

// The strategy game's level, in the parts that can change. From west to east it has a valley that
// a ridge divides, a river, and a far bank with a walled town.

#include <taut/level.hpp>

namespace level {

inline taut::maps::Level land() {
    const taut::maps::Ring valley{{0, 0}, {64, 0}, {64, 40}, {20, 40}, {20, 60}, {0, 60}};
    const taut::maps::Obstacle ridge{
        {{{{27, 0}, {37, 0}, {34, 8}, {30, 8}}},
         {{{30, 13}, {34, 13}, {36, 18}, {34, 24}, {30, 24}, {28, 19}}},
         {{{30, 29}, {34, 29}, {37, 40}, {27, 40}}}}};
    const taut::maps::Obstacle town_wall{.lines = {{{80, 0}, {80, 24}}, {{80, 32}, {80, 40}}},
                                         .thickness = 0.5};
    return {.floors = {{valley}, taut::maps::rectangle({70, 0}, {100, 40})},
            .obstacles = {ridge, town_wall}};
}

// The stretch of the town's wall that can be destroyed.
inline taut::maps::Level weak_wall() {
    return {.obstacles = {{.lines = {{{80, 24}, {80, 32}}}, .thickness = 0.5}}};
}

inline taut::maps::Level bridge() {
    return {.floors = {taut::maps::rectangle({63, 12}, {71, 18})}};
}

} // namespace level
