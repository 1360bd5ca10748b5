#include "bake/surface/unite.hpp"

#include <boost/polygon/polygon.hpp>

namespace taut::bake {

// Boost gives each side a count: 1 if the inside is on its left, except that for a vertical side
// it is the other way round.
std::vector<Segment> unite(const std::vector<Segment>& segments) {
    using Set = boost::polygon::polygon_set_data<std::int32_t>;
    if (segments.empty()) return {};
    Set set;
    for (const auto& [from, to] : segments) {
        set.insert(Set::element_type{{{from.x, from.y}, {to.x, to.y}}, from.x == to.x ? -1 : 1});
    }
    set.clean();
    std::vector<Segment> sides;
    for (const auto& [ends, count] : set) {
        const Point a{ends.first.x(), ends.first.y()};
        const Point b{ends.second.x(), ends.second.y()};
        sides.push_back((count > 0) != (a.x == b.x) ? Segment{a, b} : Segment{b, a});
    }
    return sides;
}

} // namespace taut::bake
