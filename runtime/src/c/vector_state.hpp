#pragma once

// A caller may leave the upper halves of the AVX registers in use, as .NET 8's compiler does. Every
// SSE instruction must then preserve them, which makes a whole search a quarter slower. So a call
// that may run for long first marks them as unused.

namespace taut::c {

#if defined(__x86_64__) && defined(__GNUC__)

// It is never inlined, since the compiler keeps no value in those halves across a call.
__attribute__((target("avx"), noinline)) inline void clear_upper_halves() {
    __builtin_ia32_vzeroupper();
}

inline void reset_vector_state() {
    if (__builtin_cpu_supports("avx")) clear_upper_halves();
}

#else

inline void reset_vector_state() {}

#endif

} // namespace taut::c
