#pragma once

// Puts a loaded map through the runtime's queries. The fuzzer and the damaged-file tests use this
// to show that any file which the loader accepts is safe to use.

#include "taut/map.hpp"

namespace taut::fuzz {

// Runs every kind of query, and painting, on every profile, and then one step of a small crowd. A
// damaged map may give wrong answers, but it must not crash or hang. Returns false if a position is
// not finite, if a search in slices does not finish, or if a profile's raycast or the step fails.
bool exercise(const Map& map);

} // namespace taut::fuzz
