#pragma once

/* Marks what a shared library exports. TAUT_SHARED comes with the CMake target and with pkg-config.
 */
#if !defined(TAUT_SHARED)
#define TAUT_API
#elif !defined(_WIN32)
#define TAUT_API __attribute__((visibility("default")))
#elif defined(TAUT_BUILDING)
#define TAUT_API __declspec(dllexport)
#else
#define TAUT_API __declspec(dllimport)
#endif
