#pragma once

// The open list of A* and Dijkstra searches: a binary min-heap of fixed capacity. Detour's
// counterpart is dtNodeQueue. This heap has no decrease-key operation. A search pushes the item
// again, skips stale entries as it pops them, and calls `keep_only` if the heap fills up.

#include <bit>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

namespace taut {

// The caller owns the memory. Each entry is packed into one integer, with the key's bits above the
// item, so a comparison is one instruction and ties break the same way on every platform. Keys must
// not be negative, because only then do floats sort in the same order as their bits.
class OpenList {
public:
    struct Entry {
        float key;
        std::uint32_t item;
    };

    explicit OpenList(std::span<std::uint64_t> memory) : entries_(memory) {}

    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == entries_.size(); }
    [[nodiscard]] Entry top() const {
        assert(!empty());
        return unpack(entries_[0]);
    }
    void clear() { size_ = 0; }

    void push(Entry entry) {
        assert(!full());
        sift_up(size_++, std::uint64_t{std::bit_cast<std::uint32_t>(entry.key)} << 32 | entry.item);
    }

    // Removes and returns the entry with the smallest key.
    Entry pop() {
        const Entry smallest = top();
        const std::uint64_t last = entries_[--size_];
        // Move the hole at the root all the way down to a leaf, and then sift the last entry up
        // from there. Stopping on the way down would need a branch that the processor cannot
        // predict.
        std::size_t hole = 0;
        for (std::size_t child = 1; child < size_; child = 2 * hole + 1) {
            child += static_cast<std::size_t>(entries_[child + 1] < entries_[child]);
            entries_[hole] = entries_[child];
            hole = child;
        }
        sift_up(hole, last);
        return smallest;
    }

    // Removes the entries for which `is_wanted(entry)` is false, and rebuilds the heap in place.
    void keep_only(auto is_wanted) {
        rekey([&](Entry entry) {
            return is_wanted(entry) ? std::optional(entry.key) : std::nullopt;
        });
    }

    // Gives each entry the key `key_of(entry)`, and removes those for which that is nothing.
    void rekey(auto key_of) {
        const std::size_t count = std::exchange(size_, 0);
        for (std::size_t i = 0; i < count; ++i) {
            const Entry entry = unpack(entries_[i]);
            if (const std::optional<float> key = key_of(entry)) push({*key, entry.item});
        }
    }

private:
    static Entry unpack(std::uint64_t entry) {
        return {std::bit_cast<float>(static_cast<std::uint32_t>(entry >> 32)),
                static_cast<std::uint32_t>(entry)};
    }

    // Stores `entry` at the index `hole`, or as far above it as the heap's order requires.
    void sift_up(std::size_t hole, std::uint64_t entry) {
        for (; hole > 0 && entry < entries_[(hole - 1) / 2]; hole = (hole - 1) / 2) {
            entries_[hole] = entries_[(hole - 1) / 2];
        }
        entries_[hole] = entry;
    }

    std::span<std::uint64_t> entries_;
    std::size_t size_ = 0;
};

} // namespace taut
