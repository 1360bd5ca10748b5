#pragma once

// A strategy game's hardest frame, for taut-micro. An army is sent into a base that obstacles have
// walled in, among many buildings, while a hut far away is put up and taken down.

#include "taut/map.hpp"

#include <vector>

namespace taut::bench {

// The town that the army crosses.
Map siege_map();

// Returns the time of each step, in microseconds. If `is_walled` is not set, there is no wall and
// no hut, and the army simply marches among the buildings.
std::vector<double> siege_step_times(const Map& map, bool is_walled);

} // namespace taut::bench
