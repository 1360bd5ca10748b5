#pragma once

// Keeps the nearest few of the agents that a search of the proximity grid finds. Sorting by
// insertion would mispredict a branch or two for each of them. So this collects them all, and then
// ranks each by counting those that are nearer, which has no branches and which compilers
// vectorise.

#include "base/point.hpp"

#include <array>
#include <bit>
#include <limits>
#include <numeric>
#include <span>

namespace taut {

template <std::uint32_t Wanted> class NearestAgents {
public:
    // Adds an agent by its index, unless `is_wanted` is false.
    void add(std::uint32_t index, double squared_distance, bool is_wanted) {
        // The bits of a positive float sort as its value does. The lowest few give way to the
        // agent's place in the list, which makes every key different.
        const auto bits = std::bit_cast<std::uint32_t>(
            static_cast<float>(std::min(squared_distance, max_squared_distance)));
        keys_[count_] = static_cast<std::int32_t>((bits & ~(capacity - 1)) | count_);
        indices_[count_] = index;
        count_ += is_wanted ? 1 : 0;
        if (count_ == capacity) keep_nearest();
    }

    [[nodiscard]] std::uint32_t count() const { return count_; }
    void clear() { count_ = 0; }

    // Drops all but the nearest, and returns their indices, nearest first.
    std::span<const std::uint32_t> keep_nearest() {
        // Counting goes through whole groups of keys, so the last is filled up.
        constexpr std::uint32_t group = 8;
        const std::uint32_t padded = (count_ + group - 1) / group * group;
        for (std::uint32_t i = 0; i < group; ++i)
            keys_[count_ + i] = std::numeric_limits<std::int32_t>::max();
        // The spare element at the end takes all that are too far.
        std::array<std::uint32_t, Wanted + 1> order{};
        for (std::uint32_t i = 0; i < count_; ++i) {
            std::array<std::uint32_t, group> nearer{};
            for (std::size_t first = 0; first < padded; first += group) {
                for (std::size_t j = 0; j < group; ++j)
                    nearer[j] += keys_[first + j] < keys_[i] ? 1U : 0U;
            }
            order[std::min(std::reduce(nearer.begin(), nearer.end()), Wanted)] = i;
        }
        count_ = std::min(count_, Wanted);
        std::array<std::pair<std::int32_t, std::uint32_t>, Wanted> kept;
        for (std::uint32_t i = 0; i < count_; ++i) kept[i] = {keys_[order[i]], indices_[order[i]]};
        for (std::uint32_t i = 0; i < count_; ++i) {
            keys_[i] = static_cast<std::int32_t>(
                (static_cast<std::uint32_t>(kept[i].first) & ~(capacity - 1)) | i);
            indices_[i] = kept[i].second;
        }
        return std::span(indices_).first(count_);
    }

private:
    static constexpr std::uint32_t capacity = std::bit_ceil(4 * Wanted);
    static constexpr double max_squared_distance = 1e38; // It fits in a float.

    std::array<std::int32_t, capacity + 8> keys_;
    std::array<std::uint32_t, capacity> indices_;
    std::uint32_t count_ = 0;
};

} // namespace taut
