#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace taut::bake {

// Holds the product of two orientations exactly. Not every compiler has such a type of its own.
using Int128 = boost::multiprecision::int128_t;

} // namespace taut::bake
