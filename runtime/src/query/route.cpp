#include "query/route.hpp"

#include <numeric>

namespace taut {

void Route::walk_to(Location to, double leg_cost) {
    const Point last = corners_[count_ - 1].point;
    if (to.point == last) return;
    if (removable() > 0) {
        const Point before = corners_[count_ - 2].point;
        if (orientation(before, last, to.point) == 0 && dot(last - before, to.point - last) > 0)
            leg_cost += remove_last();
    }
    if (room() == 0) return; // Only a damaged network gives so long a path.
    leg_costs_[count_] = leg_cost;
    corners_[count_++] = to;
}

void Route::cross_link(LinkId link, Location landing, double link_cost) {
    if (room() == 0 || link_count_ == links_.size()) return;
    links_[link_count_++] = {link, count_ - 1};
    leg_costs_[count_] = link_cost;
    corners_[count_++] = landing;
}

void Route::finish(double total_cost) {
    cost = total_cost;
    if (count_ > 1) return;
    leg_costs_[count_] = 0;
    corners_[count_++] = corners_[0];
}

double Route::sum_of_leg_costs() const {
    return std::accumulate(leg_costs_.begin() + 1, leg_costs_.first(count_).end(), 0.0);
}

bool Route::is_clear(const QueryContext& context) const {
    std::span<const PathLink> links_left = links();
    for (std::size_t i = 1; i < count_; ++i) {
        if (links_left.empty() || links_left.front().from != i - 1) {
            if (context.obstacle_crossing(corners_[i - 1], corners_[i].point).blocked) return false;
            continue;
        }
        if (!context.can_take_link(links_left.front().link, corners_[i])) return false;
        links_left = links_left.subspan(1);
    }
    return !context.is_in_solid(corners_[0]);
}

double length_of(std::span<const Location> corners, std::span<const PathLink> links) {
    double total = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (!links.empty() && links.front().from == i - 1)
            links = links.subspan(1);
        else
            total += distance(corners[i - 1].point, corners[i].point);
    }
    return total;
}

} // namespace taut
