#pragma once

#include "bench/detour_level.hpp"
#include "taut/pathfinder.hpp"

#include <memory>
#include <optional>

namespace taut::bench {

// Detour, set up to do its best.
class DetourPeer {
public:
    explicit DetourPeer(const DetourLevel& level);
    DetourPeer(const DetourPeer&) = delete;
    DetourPeer& operator=(const DetourPeer&) = delete;
    ~DetourPeer();

    // From two points to a list of corners. False unless Detour reaches the goal.
    bool find(const Query& query);
    // Of the path just found.
    [[nodiscard]] double length() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace taut::bench
