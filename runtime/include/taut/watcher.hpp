#pragma once

#include "taut/agent.hpp"
#include "taut/marks.hpp"
#include "taut/obstacle.hpp"

#include <optional>
#include <variant>

namespace taut {

// Stays safe to use after its watch is dropped. A default one names no watch.
struct WatchId {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend constexpr bool operator==(WatchId, WatchId) = default;
};

using Area = std::variant<RegionId, Shape>;

// An agent's centre, going over the edge of what is watched.
struct Crossing {
    WatchId watch;
    AgentId agent;
    std::optional<RegionId> region; // The watched one or a descendant. None for a shape.
};

// It is called during `World::step`, and must outlive its watches.
class Watcher {
public:
    // An agent that is refused stays where it is, and asks again as it keeps trying. The world may
    // be read from here, but not changed. A teleport is the game's own move, and asks no one.
    virtual bool may_enter(const Crossing& /*crossing*/) { return true; }

    // These may call anything but `step`. Each `entered` is followed in time by one `left`, even if
    // the agent is removed or the area changes, unless the watch is dropped.
    virtual void entered(const Crossing& /*crossing*/) {}
    virtual void left(const Crossing& /*crossing*/) {}

protected:
    ~Watcher() = default;
};

} // namespace taut
