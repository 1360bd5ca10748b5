#pragma once

// Work is kept from one build to the next under the serial numbers of what it was made from.

#include <atomic>
#include <cstdint>

namespace taut::bake {

// Returns a number that it has not returned before, on any thread.
inline std::uint64_t new_serial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace taut::bake
