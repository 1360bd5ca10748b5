#include "query/mender.hpp"

namespace taut {
namespace {

// A gap reaches this many of its obstacle's radii along the path on both sides, so that the way
// round it can leave the path early and join it late.
constexpr double gap_margin_radii = 3;
// A dodge gives up on a side of an obstacle after this many tests, and tries the other.
constexpr int max_tests_per_side = 96;

// The cost of a leg as far as walls, doors and terrain go. It is `impassable` if they stop it.
double ground_cost(const QueryContext& context, Location from, Location to) {
    if (context.filter.is_weighted()) return context.without_obstacles().leg_cost(from, to).cost;
    return context.has_line_of_sight(from, to) && !context.crosses_shut_door(from, to.point)
               ? distance(from.point, to.point) * context.filter.min_rate
               : impassable;
}

// Routes hold the costs of their legs only if they have been refracted.
double cost_of_leg(const QueryContext& context, const Route& original, std::size_t corner) {
    return context.filter.is_weighted()
               ? original.leg_cost(corner)
               : distance(original.corners()[corner - 1].point, original.corners()[corner].point) *
                     context.filter.min_rate;
}

// The points of an outline that are farthest to each side of a leg, with the nearer side first.
std::array<Point, 2> outermost_points(Outline outline, Point from, Point to) {
    const auto leftward = [&](Point point) { return orientation(from, to, point); };
    const auto [right, left] = std::ranges::minmax(outline, {}, leftward);
    return leftward(left) < -leftward(right) ? std::array{left, right} : std::array{right, left};
}

} // namespace

void Mender::begin(const Route& original, Route& mended, double max_detour) {
    max_detour_ = max_detour;
    mended.start_at(original.corners().front());
    next_ = 1;
    next_link_ = 0;
    added_cost_ = 0;
    is_loose_ = false;
    obstacles_met_ = {};
}

// Returns a solid obstacle that a leg enters. If there is none, it adds up the leg's vaults.
const Obstacle* Mender::first_solid(const QueryContext& context, Location from, Point to,
                                    double& vault_cost) {
    const Obstacle* solid = nullptr;
    context.any_obstacle_entered(from, to, [&](const Obstacle& obstacle) {
        obstacles_met_.add(obstacle);
        vault_cost += obstacle.vault_cost;
        if (context.is_solid(obstacle)) solid = &obstacle;
        return solid != nullptr;
    });
    return solid;
}

// Appends to `dodge_steps_` a clear way between two places, and returns whether it found one.
bool Mender::dodge(const QueryContext& context, Location from, Location to) {
    if (--tests_left_ < 0 || dodge_count_ == dodge_steps_.size()) return false;
    double vault_cost = 0;
    const Obstacle* const blocker = first_solid(context, from, to.point, vault_cost);
    if (blocker == nullptr) {
        const double cost = ground_cost(context, from, to);
        if (cost != impassable) dodge_steps_[dodge_count_++] = {to, cost + vault_cost};
        return cost != impassable;
    }
    const std::size_t count = dodge_count_;
    for (const Point point : outermost_points(blocker->outline, from.point, to.point)) {
        if (orientation(from.point, to.point, point) == 0) continue;
        const RaycastResult ray = context.raycast(from, point);
        const Location corner{point, ray.triangle};
        if (!ray.reached() || context.is_in_solid(corner)) continue;
        const int reserve = std::max(0, tests_left_ - max_tests_per_side);
        tests_left_ -= reserve;
        const bool is_found = dodge(context, from, corner);
        tests_left_ = std::max(0, tests_left_) + reserve;
        if (is_found && dodge(context, corner, to)) return true;
        dodge_count_ = count;
    }
    return false;
}

double Mender::dodge_cost() const {
    double cost = 0;
    for (const Step step : std::span(dodge_steps_).first(dodge_count_)) cost += step.cost;
    return cost;
}

// Appends a leg, after dropping the corners before it that the path no longer needs.
void Mender::append_pulled(const QueryContext& context, Step step, Route& mended) {
    while (mended.removable() > 0) {
        const std::size_t last = mended.corners().size() - 1;
        const Location before = mended.corners()[last - 1];
        double cost = 0;
        if (first_solid(context, before, step.to.point, cost) != nullptr) break;
        cost += ground_cost(context, before, step.to);
        const double saving = mended.leg_cost(last) + step.cost - cost;
        if (!(saving >= 0)) break;
        mended.remove_last();
        added_cost_ -= saving;
        step.cost = cost;
    }
    mended.walk_to(step.to, step.cost);
}

// Mends the next leg, which `blocker` is in the way of.
Mender::Outcome Mender::mend_leg(const QueryContext& context, const Route& original, Route& mended,
                                 const Obstacle& blocker) {
    const auto corners = original.corners();
    const std::size_t section_end = next_link_ < original.links().size()
                                        ? original.links()[next_link_].from
                                        : corners.size() - 1;
    gap_ = {mended.corners().back(), {}, 0};
    // Takes legs into the gap, until it ends at a corner that is free and far enough away.
    const auto extend = [&](double margin) {
        while (next_ <= section_end && (gap_.to.triangle == none ||
                                        distance(to_vec(gap_.to.point), blocker.centre) < margin ||
                                        context.is_in_solid(gap_.to))) {
            gap_.cost += cost_of_leg(context, original, next_);
            gap_.to = corners[next_++];
        }
    };
    extend(0);
    if (context.is_in_solid(gap_.to) || mended.room() <= max_dodge_corners) return Outcome::failed;
    is_loose_ = true;
    dodge_count_ = 0;
    tests_left_ = max_dodge_tests;
    if (dodge(context, gap_.from, gap_.to) && dodge_cost() - gap_.cost <= max_detour_) {
        added_cost_ -= gap_.cost;
        for (const Step step : std::span(dodge_steps_).first(dodge_count_)) {
            added_cost_ += step.cost;
            append_pulled(context, step, mended);
        }
        return Outcome::running;
    }
    const double margin = gap_margin_radii * blocker.bounding_radius;
    extend(margin);
    while (mended.removable() > 0 &&
           distance(to_vec(mended.corners().back().point), blocker.centre) < margin)
        gap_.cost += mended.remove_last();
    gap_.from = mended.corners().back();
    return context.is_in_solid(gap_.to) ? Outcome::failed : Outcome::has_gap;
}

bool Mender::fill_gap(const QueryContext& context, const Route& way, Route& mended) {
    if (!way.links().empty() || way.corners().size() > mended.room()) return false;
    added_cost_ -= gap_.cost;
    for (std::size_t i = 1; i < way.corners().size(); ++i) {
        Step step{way.corners()[i], cost_of_leg(context, way, i)};
        if (!context.filter.is_weighted())
            first_solid(context, way.corners()[i - 1], step.to.point, step.cost);
        added_cost_ += step.cost;
        // The way is taut in itself, but may not be where it leaves the path.
        if (i <= 2)
            append_pulled(context, step, mended);
        else
            mended.walk_to(step.to, step.cost);
    }
    return true;
}

Mender::Outcome Mender::advance(const QueryContext& context, const Route& original, Route& mended,
                                Ticks until) {
    const auto corners = original.corners();
    while (next_ < corners.size()) {
        if (context.ticks() >= until) return Outcome::running;
        if (mended.room() == 0) return Outcome::failed;
        if (next_link_ < original.links().size() &&
            original.links()[next_link_].from + 1 == next_) {
            if (context.is_in_solid(corners[next_])) return Outcome::failed;
            mended.cross_link(original.links()[next_link_++].link, corners[next_],
                              original.leg_cost(next_));
            ++next_;
            continue;
        }
        double vault_cost = 0;
        if (const Obstacle* const blocker =
                first_solid(context, corners[next_ - 1], corners[next_].point, vault_cost)) {
            if (const Outcome outcome = mend_leg(context, original, mended, *blocker);
                outcome != Outcome::running)
                return outcome;
            continue;
        }
        added_cost_ += vault_cost;
        const Step step{corners[next_], cost_of_leg(context, original, next_) + vault_cost};
        const std::size_t count = mended.corners().size();
        if (is_loose_)
            append_pulled(context, step, mended);
        else
            mended.walk_to(step.to, step.cost);
        // Once a corner has stayed, the rest of the path is as taut as it was.
        is_loose_ = is_loose_ && mended.corners().size() <= count;
        ++next_;
    }
    mended.finish(added_cost_ == 0 ? original.cost : mended.sum_of_leg_costs());
    return Outcome::mended;
}

} // namespace taut
