#pragma once

#include "taut/level.hpp"

#include <string_view>

namespace taut::maps {

void append(Marks& marks, const Marks& more);

// A terrain's rate, or infinity for the word "impassable". Throws InputError.
double rate_from(std::string_view text);

// Throws InputError if it is too long, is not UTF-8, or has a control character.
std::string checked_name(std::string name);

} // namespace taut::maps
