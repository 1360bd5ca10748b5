#pragma once

// The arena from which all of the runtime's memory comes. An arena hands out arrays and frees them
// all together, so the rest of the runtime can be plain structs of spans, with no destructors.

#include "taut/allocator.hpp"
#include "taut/owned.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

namespace taut {

// Each array is one block from the game's `Allocator`, aligned to a cache line. Arrays that are
// smaller than a line, such as names, share blocks. Nothing throws: once an allocation fails, it
// and all later ones return empty spans. A caller can therefore allocate all that it needs, and
// then test `failed` once.
class Arena {
public:
    explicit Arena(Allocator allocator = default_allocator()) : allocator_(allocator) {}
    Arena(Arena&& other) noexcept
        : allocator_(other.allocator_), newest_(std::exchange(other.newest_, nullptr)),
          spare_(std::exchange(other.spare_, {})), bytes_(other.bytes_), failed_(other.failed_) {}
    Arena(const Arena&) = delete;
    Arena& operator=(const Arena&) = delete;
    Arena& operator=(Arena&&) = delete;
    ~Arena();

    // Returns `count` copies of `value`, or an empty span on failure.
    template <class T> std::span<T> allocate(std::size_t count, const T& value = T{}) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        // NOLINTNEXTLINE(bugprone-sizeof-expression): The items may themselves be pointers.
        T* const items = static_cast<T*>(allocate_bytes(count, sizeof(T)));
        if (items == nullptr) return {};
        std::uninitialized_fill_n(items, count, value);
        return {items, count};
    }

    // Returns an array whose item i is `make_item(i)`, or an empty span on failure.
    template <class T, class Make> std::span<T> make(std::size_t count, Make make_item) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        T* const items = static_cast<T*>(allocate_bytes(count, sizeof(T)));
        if (items == nullptr) return {};
        for (std::size_t i = 0; i < count; ++i) new (items + i) T(make_item(i));
        return {items, count};
    }

    // Returns a copy of `items`, or an empty span on failure.
    template <class T> std::span<T> copy(std::span<const T> items) {
        const std::span<T> copies = allocate<T>(items.size());
        std::ranges::copy(items.first(copies.size()), copies.begin());
        return copies;
    }

    // Copies `state`, whose spans point into this arena, and returns a pointer that owns both the
    // copy and the arena. Returns null if any allocation has failed.
    template <class State> Owned<State> into_owned(const State& state) && {
        const std::span<State> stored_state = allocate<State>(1, state);
        void* const arena_storage = allocate_bytes(1, sizeof(Arena));
        if (failed_) return {};
        return Owned<State>(stored_state.data(),
                            ReleaseArena{new (arena_storage) Arena(std::move(*this))});
    }

    // Passes on the failure of another arena, whose memory was needed to fill this one.
    void fail() { failed_ = true; }
    [[nodiscard]] bool failed() const { return failed_; }
    // The total size of the blocks, including their headers.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }
    [[nodiscard]] Allocator allocator() const { return allocator_; }

private:
    static constexpr std::size_t alignment = 64; // A cache line.

    // The header that precedes each array. The headers form a list, from the newest to the oldest.
    struct alignas(alignment) Block {
        Block* older;
        std::size_t size;
    };

    void* allocate_bytes(std::size_t count, std::size_t item_size);
    void* allocate_small(std::size_t size);

    Allocator allocator_;
    Block* newest_ = nullptr;
    std::span<std::byte> spare_; // What is left of the newest block that small arrays share.
    std::size_t bytes_ = 0;
    bool failed_ = false;
};

// Returns the size of the arena that `state` owns, or 0 if `state` is null.
template <class State> std::size_t bytes_held(const Owned<State>& state) {
    return state ? state.get_deleter().arena->bytes() : 0;
}

} // namespace taut
