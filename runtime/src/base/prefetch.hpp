#pragma once

namespace taut {

// Hints that an item will be read soon.
template <class T> void prefetch([[maybe_unused]] const T& item) {
#ifdef __GNUC__
    __builtin_prefetch(&item);
#endif
}

} // namespace taut
