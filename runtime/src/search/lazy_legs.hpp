#pragma once

// The legs that a search has yet to test. A test takes a raycast, and most legs are never needed.
// So a leg is queued at the cost that it would have with nothing in its way, and is tested only if
// it gets to the front. This is Lazy A*'s treatment of edges.

#include "base/arena.hpp"
#include "base/open_list.hpp"
#include "base/point.hpp"

namespace taut {

struct LazyLeg {
    double cost = 0; // The optimistic cost of the path from the search's end, by way of this leg.
    std::uint32_t from = none; // A node, or `none` for the end itself.
    std::uint32_t to = none;   // A node or, with `obstacle`, a point of that obstacle's outline.
    std::uint32_t obstacle = none; // An index into `ActiveObstacles`.
    std::uint32_t edge = none;     // The network's edge that it is, if the path is to be unpacked.
    std::uint8_t end = 0;          // The end that the path comes from: see frontier.hpp.
    bool may_cross_walls = false;
    bool may_cross_doors = false;
    bool is_priced = false; // Whether `cost` already has the right terrain rates.
};

class LazyLegs {
public:
    LazyLegs(std::size_t capacity, Arena& arena)
        : legs_(arena.allocate<LazyLeg>(capacity)),
          queue_(arena.allocate<std::uint64_t>(capacity)) {}

    [[nodiscard]] bool full() const { return queue_.full(); }
    [[nodiscard]] float min_key() const {
        return queue_.empty() ? std::numeric_limits<float>::infinity() : queue_.top().key;
    }

    void clear() {
        queue_.clear();
        used_ = 0;
        first_free_ = none;
    }

    // The queue must not be full.
    void push(const LazyLeg& leg, double key) {
        const std::uint32_t index =
            first_free_ == none ? used_++ : std::exchange(first_free_, legs_[first_free_].to);
        legs_[index] = leg;
        queue_.push({static_cast<float>(key), index});
    }

    LazyLeg pop() {
        const std::uint32_t index = queue_.pop().item;
        const LazyLeg leg = legs_[index];
        release(index);
        return leg;
    }

    // Gives each leg the key `key_of(leg)`, and drops those for which that is nothing.
    void rekey(auto key_of) {
        queue_.rekey([&](OpenList::Entry entry) {
            const std::optional<float> key = key_of(legs_[entry.item]);
            if (!key) release(entry.item);
            return key;
        });
    }

private:
    // The free entries form a list, through their `to`.
    void release(std::uint32_t index) { legs_[index].to = std::exchange(first_free_, index); }

    std::span<LazyLeg> legs_;
    OpenList queue_;
    std::uint32_t used_ = 0;
    std::uint32_t first_free_ = none;
};

} // namespace taut
