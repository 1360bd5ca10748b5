#pragma once

#include "taut/pathfinder.hpp"

#include <memory>
#include <optional>

namespace taut::bench {

// Detour on a profile's own surface, set up to do its best.
class DetourPeer {
public:
    // Nothing if the surface is too large for one Detour tile.
    static std::optional<DetourPeer> of(const Profile& profile);

    DetourPeer(DetourPeer&& other) noexcept;
    ~DetourPeer();

    [[nodiscard]] std::size_t file_bytes() const;

    // From two points to a list of corners. False unless Detour reaches the goal.
    bool find(const Query& query);
    // Of the path just found.
    [[nodiscard]] double length() const;

private:
    struct State;
    explicit DetourPeer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace taut::bench
