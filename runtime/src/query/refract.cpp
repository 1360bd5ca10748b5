// The path is straightened once, and then goes through a few rounds of three steps:
//
// 1. `split_legs` puts a bend wherever a leg crosses a border, so that each leg has one rate. It
//    also tries detours along nearby borders with cheaper terrain.
// 2. `optimise_bends` slides the bends along their borders, to where snell.hpp says.
// 3. `straighten` drops the bends that save nothing.
//
// A run is a few consecutive bends, of which the first and the last stay where they are. Lengths
// and costs are in grid units.

#include "query/refract.hpp"

#include "query/snell.hpp"

#include <cassert>

namespace taut {
namespace {

// More rounds bring the path nearer to the optimum, and each takes several raycasts for every leg.
constexpr int max_refraction_rounds = 3;
// Detours are tried only in this many of the first rounds.
constexpr int detour_rounds = 2;
// How many of the borders nearest to a leg are tried for a detour.
constexpr int max_detour_borders = 8;
// The fractions of a proposed move that are tried, in turn.
constexpr std::array move_fractions{1.0, 0.5, 0.25, 0.125};

// Allowances for rounding, as fractions of a cost: when a bend is dropped, when a leg is split at
// points that are rounded to the grid, and when two legs are judged to have the same rate.
constexpr double straighten_tolerance = 1e-7;
constexpr double split_tolerance = 1e-4;
constexpr double same_rate_tolerance = 1e-4;
// Two directions are opposite if their cosine is within this of -1.
constexpr double opposite_cosine_tolerance = 1e-9;

// These ratios of costs spare the raycasts for changes that could gain next to nothing. A part of
// the path is left alone unless it costs `min_excess_ratio` times its lower bound. A detour, or a
// move to a corner, is priced only if its estimate is within its ratio of the present cost.
constexpr double min_excess_ratio = 1.001;
constexpr double max_detour_ratio = 0.999;
constexpr double max_corner_move_ratio = 0.9999;

// Stands in for the cost of a leg of no length, because Newton's method needs positive rates.
constexpr double min_leg_cost = 1e-9;

// Prices the leg from `previous` to `bend`, and stores the result in `bend`.
void price_leg(const QueryContext& context, const Bend& previous, Bend& bend) {
    const LegCost leg_cost = context.leg_cost(previous.at, bend.at);
    bend.cost = leg_cost.cost;
    bend.is_mixed = leg_cost.is_mixed;
}

// Drops each bend that is on a border or next to one that is, if the path costs no more without it.
// Returns the new count.
std::size_t straighten(const QueryContext& context, std::span<Bend> bends) {
    std::size_t count = 1;
    for (Bend next : bends.subspan(1)) {
        while (count > 1 && (next.is_on_border() || bends[count - 1].is_on_border() ||
                             bends[count - 2].is_on_border())) {
            Bend direct = next;
            price_leg(context, bends[count - 2], direct);
            if (direct.cost > (bends[count - 1].cost + next.cost) * (1 + straighten_tolerance))
                break;
            next = direct;
            --count;
        }
        bends[count++] = next;
    }
    return count;
}

// Writes the points at which the rate changes along a leg, as many as fit, and returns their
// number. The border's true extent is not known here, so each may slide by the leg's length either
// way.
std::size_t list_crossings(const QueryContext& context, Location from, Point to,
                           std::span<Bend> out) {
    const Vec2 along = to_vec(to - from.point);
    const double leg_length = length(along);
    RegionRaycast raycast(context.profile.mesh, context.profile.overlay.bsp, from, to);
    std::size_t count = 0;
    std::optional<RaySpan> last;
    while (const RaySpan* const ray_span = raycast.next()) {
        if ((ray_span->last - ray_span->first) * leg_length <= negligible_span_length) continue;
        if (last && context.rate_of(*last) != context.rate_of(*ray_span) && count < out.size()) {
            const Vec2 slide_range = normalized(last->end_line) * leg_length;
            const Location at = round_into_mesh(context.profile.mesh, last->triangle,
                                                to_vec(from.point) + along * last->last);
            out[count++] = {at, slide_range, -slide_range};
        }
        last = *ray_span;
    }
    return count;
}

// Prices a detour from `from` to `to` that meets a border at the critical angle, runs along its
// cheaper side, and leaves at the same angle. Writes the detour's two bends and returns its cost,
// or returns `impassable` if it cannot pay.
double price_detour(const QueryContext& context, const TerrainBorder& border, const Bend& from,
                    const Bend& to, std::span<Bend> out) {
    const Mesh& mesh = context.profile.mesh;
    const Vec2 origin = to_vec(border.from.point);
    const Vec2 along = normalized(to_vec(border.to) - origin);
    const double extent = distance(border.from.point, border.to);
    const Vec2 start = to_vec(from.at.point) - origin;
    const Vec2 end = to_vec(to.at.point) - origin;
    const double rate = to.cost / distance(start, end);
    const double sine =
        context.rate_at(slide(mesh, border.from, to_point(origin + along * (extent / 2)))) / rate;
    if (sine > max_detour_ratio) return impassable;
    const double heading = dot(end - start, along);
    const std::array offsets{std::clamp(critical_offset(start, along, sine, heading), 0.0, extent),
                             std::clamp(critical_offset(end, along, sine, -heading), 0.0, extent)};
    // Estimate the detour by geometry before paying for raycasts.
    if (distance(start, along * offsets[0]) + sine * std::abs(offsets[1] - offsets[0]) +
            distance(along * offsets[1], end) >
        max_detour_ratio * distance(start, end))
        return impassable;
    for (std::size_t i = 0; i < 2; ++i) {
        out[i] = {slide(mesh, border.from, to_point(origin + along * offsets[i])),
                  along * (extent - offsets[i]), along * -offsets[i]};
        price_leg(context, i == 0 ? from : out[0], out[i]);
    }
    return out[0].cost + out[1].cost + context.leg_cost(out[1].at, to.at).cost;
}

// A leg that is short compared with the gaps between a border's nodes may gain by a detour along
// that border, which the search could not see. Writes the bends of the best such detour, and
// returns their number: 2, or 0 if there is none.
std::size_t list_detour(const QueryContext& context, const Bend& from, const Bend& to,
                        std::span<Bend> out) {
    const MarkOverlay& overlay = context.profile.overlay;
    const double leg_length = distance(from.at.point, to.at.point);
    if (out.size() < 2 || overlay.borders.empty() ||
        to.cost <=
            (leg_length + negligible_span_length) * context.filter.min_rate * min_excess_ratio)
        return 0;
    double best = to.cost;
    int tries_left = max_detour_borders;
    double squared_reach = leg_length * leg_length;
    auto consider = [&](std::uint32_t number) {
        std::array<Bend, 2> bends;
        // A negative reach ends the visit.
        if (--tries_left == 0) squared_reach = -1;
        const double cost = price_detour(context, overlay.borders[number], from, to, bends);
        if (cost >= best) return;
        best = cost;
        std::ranges::copy(bends, out.begin());
    };
    visit_near(overlay.border_boxes, to_vec(from.at.point + to.at.point) / 2,
               {0, count_of(overlay.borders)}, squared_reach, consider, overlay.border_boxes.top);
    return best < to.cost ? 2 : 0;
}

// Copies the path to `out`, adding a bend at each crossing of a leg whose rate changes. With
// `tries_detours`, a leg at one rate gets its best detour. Returns the new count.
std::size_t split_legs(const QueryContext& context, std::span<const Bend> bends,
                       std::span<Bend> out, bool tries_detours) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < bends.size(); ++i) {
        const std::size_t free_entries = out.size() - count - (bends.size() - i);
        std::size_t added = 0;
        if (bends[i].is_mixed)
            added = list_crossings(context, bends[i - 1].at, bends[i].at.point,
                                   out.subspan(count, free_entries));
        else if (i > 0 && tries_detours)
            added = list_detour(context, bends[i - 1], bends[i], out.subspan(count, free_entries));
        out[count + added] = bends[i];
        double cost = 0;
        for (std::size_t j = count; added > 0 && j <= count + added; ++j) {
            price_leg(context, out[j - 1], out[j]);
            cost += out[j].cost;
        }
        // Rounding a crossing to the grid may push a leg that was tangent to a corner into the
        // wall. The added bends are then discarded.
        if (cost <= bends[i].cost * (1 + split_tolerance))
            count += added;
        else
            out[count] = bends[i];
        ++count;
    }
    return count;
}

// Whether a bend is on a straight piece of border, and not at a corner or an end of one.
bool is_on_straight_border(const Bend& bend) {
    return bend.is_on_border() &&
           dot(normalized(bend.ahead), normalized(bend.behind)) < -1 + opposite_cosine_tolerance;
}

// Moves a run's inner bends to the offsets in `crossings`. Those ignore walls and other borders, so
// the move is priced by raycasts, and shortened until it saves something. Returns whether the bends
// moved.
bool move_bends(const QueryContext& context, std::span<Bend> run,
                std::span<const BorderCrossing> crossings) {
    double old_cost = 0;
    for (const Bend& bend : run.subspan(1)) old_cost += bend.cost;
    std::array<Bend, max_crossings> moved;
    for (const double fraction : move_fractions) {
        std::ranges::copy(run, moved.begin());
        double cost = 0;
        for (std::size_t i = 1; i < run.size() && cost < old_cost; ++i) {
            const BorderCrossing& crossing = crossings[i];
            const double offset = crossing.offset * fraction;
            if (i + 1 < run.size()) {
                const Point aim =
                    ray_target(run[i].at.point, crossing.origin + crossing.direction * offset);
                moved[i] = {slide(context.profile.mesh, run[i].at, aim),
                            crossing.direction * (crossing.max_offset - offset),
                            crossing.direction * (crossing.min_offset - offset)};
            }
            price_leg(context, moved[i - 1], moved[i]);
            cost += moved[i].cost;
        }
        if (cost >= old_cost) continue;
        std::copy_n(moved.begin(), run.size(), run.begin());
        return true;
    }
    return false;
}

// Slides a run's inner bends along their borders to lower its cost, and returns whether they moved.
// With `only_along`, the run has one inner bend, which may move along that vector and no farther.
bool optimise_run(const QueryContext& context, std::span<Bend> run,
                  std::optional<Vec2> only_along = {}) {
    std::array<BorderCrossing, max_crossings> storage;
    const auto crossings = std::span(storage).first(run.size());
    for (std::size_t i = 0; i < run.size(); ++i) {
        const Bend& bend = run[i];
        const Vec2 ahead = only_along.value_or(bend.ahead);
        crossings[i] = {to_vec(bend.at.point), normalized(ahead),
                        only_along ? 0 : -length(bend.behind), length(ahead)};
        if (i > 0)
            crossings[i].rate = std::max(bend.cost, min_leg_cost) /
                                std::max(1.0, distance(run[i - 1].at.point, bend.at.point));
    }
    optimise_crossings(crossings);
    context.charge(ticks_for::snap * run.size() / 2);
    const auto moves = [](const BorderCrossing& crossing) {
        return std::abs(crossing.offset) > negligible_span_length;
    };
    return std::ranges::any_of(crossings, moves) && move_bends(context, run, crossings);
}

// Takes a run of three bends. If the rate is the same on both legs, the middle bend is not
// refracting: all that keeps the path from straightening is some corner inside the triangle of the
// three. This moves the bend to the node in that triangle that saves the most, and returns whether
// it found one.
bool move_to_corner(const QueryContext& context, NodeVisibility& node_visibility,
                    std::span<Bend> run) {
    const Point eye = run[0].at.point;
    const bool turns_left = orientation(eye, run[1].at.point, run[2].at.point) > 0;
    const std::array corners{eye, run[turns_left ? 1 : 2].at.point,
                             run[turns_left ? 2 : 1].at.point};
    const double rate = run[1].cost / std::max(1.0, distance(eye, run[1].at.point));
    if (std::abs(run[2].cost - rate * distance(run[1].at.point, run[2].at.point)) >
            same_rate_tolerance * run[2].cost ||
        run[1].cost + run[2].cost < min_excess_ratio * rate * distance(eye, run[2].at.point))
        return false;
    const Network& network = context.profile.network;
    const auto visible = node_visibility.visible_between(run[0].at, corners[1] - eye,
                                                         corners[2] - eye, Sight::up_to_borders);
    context.charge(ticks_for::sight + node_visibility.steps() + visible.size());
    bool any_moved = false;
    for (const std::uint32_t node : visible) {
        const Point at = network.nodes[node].at;
        if (!contains(corners, at) || rate * (distance(eye, at) + distance(at, run[2].at.point)) >
                                          max_corner_move_ratio * (run[1].cost + run[2].cost))
            continue;
        std::array moved{Bend{location_of(network.vertex_of(context.profile.mesh, node))}, run[2]};
        price_leg(context, run[0], moved[0]);
        price_leg(context, moved[0], moved[1]);
        if (moved[0].cost + moved[1].cost >= run[1].cost + run[2].cost) continue;
        std::ranges::copy(moved, run.begin() + 1);
        any_moved = true;
    }
    return any_moved;
}

// Whether the middle bend of three is at a corner of its border, and the path wraps round that
// corner. The border is then what keeps the path from straightening.
bool wraps_round_border(std::span<const Bend> run) {
    const Vec2 back = to_vec(run[0].at.point - run[1].at.point);
    const Vec2 onward = to_vec(run[2].at.point - run[1].at.point);
    const double turn = cross(back, onward);
    // A side that a leg runs along is within the turn, whichever way the leg was rounded.
    const auto is_within_turn = [&](Vec2 side) {
        const Vec2 unit = normalized(side) * std::copysign(1.0, turn);
        return side != Vec2{} && cross(back, unit) > -negligible_span_length &&
               cross(unit, onward) > -negligible_span_length;
    };
    return !is_on_straight_border(run[1]) && is_within_turn(run[1].ahead) &&
           is_within_turn(run[1].behind);
}

// Tries to improve every bend on a border, and returns whether any moved.
bool optimise_bends(const QueryContext& context, NodeVisibility& node_visibility,
                    std::span<Bend> bends) {
    bool any_moved = false;
    for (std::size_t i = 1; i + 1 < bends.size(); ++i) {
        if (bends[i].is_on_border() && !wraps_round_border(bends.subspan(i - 1, 3)) &&
            move_to_corner(context, node_visibility, bends.subspan(i - 1, 3)))
            any_moved = true;
        if (!bends[i].is_on_border() || is_on_straight_border(bends[i])) continue;
        const auto run = bends.subspan(i - 1, 3);
        // At a corner of a border, the bend may slide along either piece. One of its legs may be
        // running along a third border, so the legs' directions are tried too.
        const std::array directions{run[1].ahead, run[1].behind,
                                    to_vec(run[0].at.point - run[1].at.point),
                                    to_vec(run[2].at.point - run[1].at.point)};
        any_moved = std::ranges::any_of(
                        directions,
                        [&](Vec2 direction) { return optimise_run(context, run, direction); }) ||
                    any_moved;
    }
    // Consecutive bends on straight borders affect each other, so each run of them is solved
    // together.
    for (std::size_t first = 0, last = 1; last < bends.size(); ++last) {
        if (last + 1 < bends.size() && is_on_straight_border(bends[last]) &&
            last - first + 1 < max_crossings)
            continue;
        if (last > first + 1)
            any_moved = optimise_run(context, bends.subspan(first, last - first + 1)) || any_moved;
        first = last;
    }
    return any_moved;
}

} // namespace

Refraction::Refraction(const QueryContext& context, std::span<Bend> memory, std::size_t count,
                       std::span<Bend> scratch)
    : memory_(memory), scratch_(scratch) {
    assert(count > 0 && count <= memory.size() && scratch.size() == memory.size());
    for (std::size_t i = 1; i < count; ++i) price_leg(context, memory[i - 1], memory[i]);
    count_ = straighten(context, memory.first(count));
}

bool Refraction::improve(const QueryContext& context, NodeVisibility& node_visibility) {
    const auto path =
        scratch_.first(split_legs(context, bends(), scratch_, round_ < detour_rounds));
    if (!optimise_bends(context, node_visibility, path) && path.size() == count_) return false;
    count_ = straighten(context, path);
    std::ranges::copy(path.first(count_), memory_.begin());
    return ++round_ < max_refraction_rounds;
}

} // namespace taut
