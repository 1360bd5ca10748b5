#pragma once

// A slot map: a container of fixed capacity whose items are packed together for fast iteration, and
// are found by generational handles. A world keeps its agents and its obstacles in these.

#include "base/arena.hpp"
#include "base/indices.hpp"
#include "base/point.hpp"

#include <cassert>
#include <span>

namespace taut {

// `Item` must have a member `id`, with a `slot` and a `generation`. An item keeps its slot for
// life, although it may move in memory. Removing it advances the slot's generation, so a stale id
// does not find the slot's next item. No live generation is 0, so a zeroed id finds nothing.
template <class Item> class SlotMap {
public:
    using Id = decltype(Item::id);

    SlotMap() = default;
    SlotMap(std::uint32_t capacity, Arena& arena)
        : items_(arena.allocate<Item>(capacity)),
          indices_(arena.allocate<std::uint32_t>(capacity)) {
        // The items past the live ones hold the free slots, each with its next generation.
        for (std::uint32_t slot = 0; slot < indices_.size(); ++slot) {
            items_[slot].id = {slot, 1};
            indices_[slot] = slot;
        }
    }

    // The live items, in no particular order.
    [[nodiscard]] std::span<Item> all() const { return items_.first(count_); }

    // Returns null if the id is stale or was never valid.
    [[nodiscard]] Item* find(Id id) const {
        if (id.slot >= indices_.size() || indices_[id.slot] >= count_) return nullptr;
        Item& item = items_[indices_[id.slot]];
        return item.id == id ? &item : nullptr;
    }

    // The slot must be in use.
    [[nodiscard]] Item& at(std::uint32_t slot) const {
        assert(indices_[slot] < count_);
        return items_[indices_[slot]];
    }

    // Returns null if the slot is free.
    [[nodiscard]] Item* in_slot(std::uint32_t slot) const {
        return indices_[slot] < count_ ? &at(slot) : nullptr;
    }
    // One more than the highest slot that has ever been in use.
    [[nodiscard]] std::uint32_t slots_used() const { return max_count_; }

    [[nodiscard]] bool full() const { return count_ == items_.size(); }

    // Copies the item in, and gives the copy a new id. Returns null if the map is full.
    Item* add(const Item& item) {
        if (full()) return nullptr;
        Item& added = items_[count_++];
        const Id id = added.id;
        added = item;
        added.id = id;
        max_count_ = std::max(max_count_, count_);
        return &added;
    }

    // Returns false if the id finds nothing. The last live item moves into the gap, so pointers to
    // it become invalid.
    bool remove(Id id) {
        Item* const item = find(id);
        if (item == nullptr) return false;
        item->id.generation = std::max(id.generation + 1, 1U);
        Item& last = items_[--count_];
        std::swap(indices_[id.slot], indices_[last.id.slot]);
        std::swap(*item, last);
        return true;
    }

    // These two serve saves, which must keep the order of both the live items and the free slots.
    // All the items. The ids of those past the live ones will be given out next.
    [[nodiscard]] std::span<Item> storage() const { return items_; }
    // Puts the slots in the order of the `used` ids that `next_id()` gives, of which the first
    // `live` are in use. Their slots must be the numbers below `used`. Each slot keeps the rest of
    // what it held.
    template <class NextId> void rearrange(std::uint32_t live, std::uint32_t used, NextId next_id) {
        for (std::uint32_t index = 0; index < std::max(max_count_, used); ++index) {
            const Id id = index < used ? next_id() : Id{index, 1};
            if (const std::uint32_t from = indices_[id.slot]; from != index) {
                std::swap(indices_[id.slot], indices_[items_[index].id.slot]);
                std::swap(items_[from], items_[index]);
            }
            items_[index].id = id;
        }
        count_ = live;
        max_count_ = used;
    }

    // Takes the live and the free ids of another map, in their order. They must fit.
    void copy_ids(const SlotMap& other) {
        std::size_t next = 0;
        rearrange(other.count_, other.max_count_, [&] { return other.items_[next++].id; });
    }

private:
    std::span<Item> items_;
    std::span<std::uint32_t> indices_; // For each slot, the index of its item in `items_`.
    std::uint32_t count_ = 0;
    std::uint32_t max_count_ = 0; // The highest that `count_` has been.
};

} // namespace taut
