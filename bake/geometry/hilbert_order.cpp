#include "bake/geometry/hilbert_order.hpp"

#include <algorithm>
#include <span>

namespace taut::bake {
namespace {

struct NumberedPosition {
    Vec2 at;
    std::uint32_t number;
};

using CurvePart = std::span<NumberedPosition>;

// Splits the items at their median along a direction. Medians, unlike midpoints, keep the parts
// equal however the items cluster. No two items tie, so the halves do not depend on the algorithm.
std::pair<CurvePart, CurvePart> halves_along(CurvePart items, Vec2 direction) {
    const std::size_t half = items.size() / 2;
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [&](const NumberedPosition& a, const NumberedPosition& b) {
                         const double lead = dot(b.at - a.at, direction);
                         if (lead != 0) return lead > 0;
                         const double aside = cross(direction, b.at - a.at);
                         return aside != 0 ? aside > 0 : a.number < b.number;
                     });
    return {items.first(half), items.subspan(half)};
}

// The curve is an arch over four quarters: it goes `up`, `across` and down again. The first and
// last quarters' arches lie on their sides, so that each quarter ends where the next begins.
void sort_along_curve(CurvePart items, Vec2 across, Vec2 up) {
    if (items.size() < 2) return;
    const auto [rising, falling] = halves_along(items, across);
    const auto [first, second] = halves_along(rising, up);
    const auto [third, fourth] = halves_along(falling, up * -1);
    sort_along_curve(first, up, across);
    sort_along_curve(second, across, up);
    sort_along_curve(third, across, up);
    sort_along_curve(fourth, up * -1, across * -1);
}

} // namespace

std::vector<std::uint32_t> hilbert_order(const std::vector<Vec2>& positions) {
    std::vector<NumberedPosition> items(positions.size());
    for (std::uint32_t number = 0; number < items.size(); ++number)
        items[number] = {positions[number], number};
    sort_along_curve(items, {1, 0}, {0, 1});
    std::vector<std::uint32_t> order(items.size());
    std::ranges::transform(items, order.begin(), &NumberedPosition::number);
    return order;
}

} // namespace taut::bake
