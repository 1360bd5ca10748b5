#pragma once

#include "maps/level.hpp"

namespace taut::bench {

// A seeded square of walled yards, with gateways and scattered buildings, of any size.
maps::Level town(int yards_across);

} // namespace taut::bench
