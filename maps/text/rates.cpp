#include "maps/text/rates.hpp"

#include "maps/level/limits.hpp"
#include "maps/text/lines.hpp"

#include <limits>

namespace taut::maps {

double rate_from(std::string_view text) {
    constexpr double min_rate = 1e-6;
    constexpr double max_rate = 1e6;
    const std::string word = lower_case(text);
    if (word == "impassable" || word == "inf") return std::numeric_limits<double>::infinity();
    const auto rate = as_number(text);
    if (!rate || *rate < min_rate || *rate > max_rate)
        throw InputError("a rate must be from 1e-6 to 1e6, or impassable, not {}", quote(text));
    return *rate;
}

} // namespace taut::maps
