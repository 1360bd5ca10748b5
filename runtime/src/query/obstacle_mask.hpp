#pragma once

// The run-time obstacles on which an answer depends. If any other obstacle goes, the answer stands.
// There is one bit for every 256th slot, so a larger world may get a false alarm, but never misses
// a true one.

#include "search/search.hpp"

namespace taut {

class ObstacleMask {
public:
    void add(const Obstacle& obstacle) {
        // A prop has no slot, and never goes.
        if (obstacle.id.slot != none) words_[word_of(obstacle.id.slot)] |= bit_of(obstacle.id.slot);
    }
    void add(const ObstacleMask& other) {
        for (std::size_t i = 0; i < word_count; ++i) words_[i] |= other.words_[i];
    }
    void add_all() { words_.fill(~std::uint64_t{0}); }
    [[nodiscard]] bool may_have(std::uint32_t slot) const {
        return (words_[word_of(slot)] & bit_of(slot)) != 0;
    }

private:
    template <class Coder> friend struct AgentFormat;

    static constexpr std::size_t word_count = 4;
    static std::size_t word_of(std::uint32_t slot) { return slot / 64 % word_count; }
    static std::uint64_t bit_of(std::uint32_t slot) { return std::uint64_t{1} << (slot % 64); }

    std::array<std::uint64_t, word_count> words_{};
};

inline ObstacleMask obstacles_hit_by(const Search& search) {
    ObstacleMask mask;
    for (const ActiveObstacle& active : search.obstacles_hit()) {
        if (active.obstacle != nullptr)
            mask.add(*active.obstacle);
        else
            mask.add_all(); // Its slot is no longer known.
    }
    return mask;
}

} // namespace taut
