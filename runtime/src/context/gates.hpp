#pragma once

// Which gates are closed, in one pathfinder or world. A gate is all the doors and links of one
// name. Closing one only flips a bit here: nothing in the map changes, and queries test the bit
// when they meet a door or a link.

#include "base/bit_set.hpp"
#include "base/indices.hpp"
#include "map/mark_table.hpp"

#include <optional>

namespace taut {

// Holds one bit for each of a map's gates.
class Gates {
public:
    Gates() = default; // Has no gates.
    Gates(const MarkTable& marks, Arena& arena);

    // These two take an id from the game, and give false or nothing if there is no such gate.
    bool set_open(GateId gate, bool open);
    [[nodiscard]] std::optional<bool> is_open(GateId gate) const;

    // The gate must exist.
    [[nodiscard]] bool is_closed(std::uint32_t gate) const { return closed_.has(gate); }
    [[nodiscard]] bool any_is_closed() const { return closings_ != openings_; }
    [[nodiscard]] const BitSet& closed() const { return closed_; }
    // How many times a gate has opened.
    [[nodiscard]] std::uint32_t openings() const { return openings_; }
    // Goes up with every change.
    [[nodiscard]] std::uint32_t revision() const { return closings_ + openings_; }

    // Copies the state of another set of the same map's gates.
    void assign(const Gates& other);

private:
    template <class Coder> friend struct GroundFormat;

    BitSet closed_;
    std::uint32_t count_ = 0;
    std::uint32_t closings_ = 0;
    std::uint32_t openings_ = 0;
};

} // namespace taut
