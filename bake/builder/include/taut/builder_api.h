#pragma once

/* Defines TAUT_BUILDER_API, which marks what the builder's shared library exports. It is to the
 * builder what taut/api.h is to the runtime. */
#if !defined(TAUT_BUILDER_SHARED)
#define TAUT_BUILDER_API
#elif !defined(_WIN32)
#define TAUT_BUILDER_API __attribute__((visibility("default")))
#elif defined(TAUT_BUILDING_BUILDER)
#define TAUT_BUILDER_API __declspec(dllexport)
#else
#define TAUT_BUILDER_API __declspec(dllimport)
#endif
