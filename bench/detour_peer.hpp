#pragma once

// Detour's side of the path query benchmarks, which tests also use as a second opinion. A query is
// findNearestPoly for each end, then findPath, then findStraightPath. Detour gets a node pool
// that is sized to its mesh, and large buffers, all allocated beforehand, so that it finishes as
// many queries as it can.

#include "bench/detour_level.hpp"
#include "taut/pathfinder.hpp"

#include <memory>
#include <optional>

namespace taut::bench {

// Owns a dtNavMesh and a dtNavMeshQuery. Detour's types are kept out of this header.
class DetourPeer {
public:
    explicit DetourPeer(const DetourLevel& level);
    DetourPeer(const DetourPeer&) = delete;
    DetourPeer& operator=(const DetourPeer&) = delete;
    ~DetourPeer();

    // Finds the path's corners. Returns false unless the path is complete and reaches the goal.
    bool find(const Query& query);
    // The length of the path that was last found, as seen from above.
    [[nodiscard]] double length() const;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace taut::bench
