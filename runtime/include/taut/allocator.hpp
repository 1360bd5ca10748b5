#pragma once

#include "taut/api.h"

#include <cstddef>

namespace taut {

// Where a map, and each pathfinder and world made from it, gets its memory.
// It must outlive them. Queries and steps never call it.
struct Allocator {
    // Returns null on failure.
    void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = nullptr;
    void (*release)(void* context, void* block, std::size_t size, std::size_t alignment) = nullptr;
    void* context = nullptr;
};

// The global `operator new` and `operator delete`.
TAUT_API Allocator default_allocator();

} // namespace taut
