#include "bake/surface/unite.hpp"

#include "bake/surface/snap_round.hpp"

#include <algorithm>
#include <map>

namespace taut::bake {
namespace {

// Runs from the lesser point to the greater, so that its left is "above", even if it is upright.
struct Side {
    Segment segment;
    int gain = 0; // In winding number, from below to above.
};

// One for each distinct segment, less those whose two directions cancel.
std::vector<Side> net_sides(const std::vector<Segment>& segments) {
    std::vector<Side> sides;
    sides.reserve(segments.size());
    for (const auto& [from, to] : segments)
        sides.push_back(from < to ? Side{{from, to}, 1} : Side{{to, from}, -1});
    std::ranges::sort(sides, {}, &Side::segment);
    std::vector<Side> net;
    for (const Side& side : sides) {
        if (net.empty() || net.back().segment != side.segment) {
            net.push_back(side);
        } else if ((net.back().gain += side.gain) == 0) {
            net.pop_back();
        }
    }
    return net;
}

// Neighbouring tiles and faces share most of their sides. Those go before any costly work.
std::vector<Segment> without_opposites(const std::vector<Segment>& segments) {
    std::vector<Segment> kept;
    for (const auto& [segment, gain] : net_sides(segments)) {
        kept.insert(kept.end(), static_cast<std::size_t>(std::abs(gain)),
                    gain > 0 ? segment : Segment{segment.to, segment.from});
    }
    return kept;
}

// For segments that do not cross, and that one sweep line meets.
struct IsBelow {
    bool operator()(const Segment& a, const Segment& b) const {
        if (a.from == b.from) return turn(a.from, a.to, b.to) > 0;
        return a.from < b.from ? turn(a.from, a.to, b.from) > 0 : turn(b.from, b.to, a.from) < 0;
    }
};

} // namespace

// Sweeps from left to right. The winding number below a new side is that above the next one down.
std::vector<Segment> unite(const std::vector<Segment>& segments) {
    std::vector<Side> starting = net_sides(snap_round(without_opposites(segments)));
    std::ranges::sort(starting, [](const Side& a, const Side& b) {
        return a.segment.from != b.segment.from ? a.segment.from < b.segment.from
                                                : IsBelow()(a.segment, b.segment);
    });
    std::vector<Side> ending = starting;
    std::ranges::sort(ending, {}, [](const Side& side) { return side.segment.to; });

    std::map<Segment, int, IsBelow> winding_above;
    std::vector<Segment> boundary;
    auto next_to_end = ending.begin();
    for (const auto& [segment, gain] : starting) {
        for (; next_to_end->segment.to <= segment.from; ++next_to_end)
            winding_above.erase(next_to_end->segment);
        const auto place = winding_above.emplace(segment, 0).first;
        const int below = place == winding_above.begin() ? 0 : std::prev(place)->second;
        const int above = place->second = below + gain;
        if (above > 0 && below <= 0) boundary.push_back(segment);
        if (below > 0 && above <= 0) boundary.push_back({segment.to, segment.from});
    }
    return boundary;
}

} // namespace taut::bake
