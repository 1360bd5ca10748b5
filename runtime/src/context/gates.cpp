#include "context/gates.hpp"

namespace taut {

Gates::Gates(const MarkTable& marks, Arena& arena)
    : closed_{arena.allocate<std::uint64_t>(BitSet::words_for(marks.gates.size()))},
      count_(count_of(marks.gates)) {
    if (arena.failed()) return;
    for (std::uint32_t gate = 0; gate < count_; ++gate)
        set_open(GateId{gate}, marks.gates[gate].starts_open);
}

bool Gates::set_open(GateId gate, bool open) {
    if (number_of(gate) >= count_) return false;
    if (is_closed(number_of(gate)) != open) return true; // It is already so.
    closed_.flip(number_of(gate));
    ++(open ? openings_ : closings_);
    return true;
}

void Gates::assign(const Gates& other) {
    std::ranges::copy(other.closed_.words, closed_.words.begin());
    closings_ = other.closings_;
    openings_ = other.openings_;
}

std::optional<bool> Gates::is_open(GateId gate) const {
    if (number_of(gate) >= count_) return std::nullopt;
    return !is_closed(number_of(gate));
}

} // namespace taut
