#pragma once

// Parses a terrain's rate, which is the cost of each unit of distance travelled on it. Detour's
// counterpart is a query filter's area cost.

#include <string_view>

namespace taut::maps {

// Reads a number from 1e-6 to 1e6. The words "impassable" and "inf" give infinity. Anything else
// throws InputError.
double rate_from(std::string_view text);

} // namespace taut::maps
