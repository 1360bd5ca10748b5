#include "obstacles/refract.hpp"

#include "obstacles/snell.hpp"

namespace taut {
namespace {

void price(const Ground& ground, const Bend& previous, Bend& bend) {
    const Fare fare = ground.fare(previous.at, bend.at);
    bend.cost = fare.cost;
    bend.is_mixed = fare.is_mixed;
}

// Drops each point on or beside a border that the path is no cheaper for.
std::size_t straighten(const Ground& ground, std::span<Bend> bends) {
    std::size_t kept = 1;
    for (Bend next : bends.subspan(1)) {
        while (kept > 1 && (next.is_on_a_border() || bends[kept - 1].is_on_a_border() ||
                            bends[kept - 2].is_on_a_border())) {
            Bend direct = next;
            price(ground, bends[kept - 2], direct);
            if (direct.cost > (bends[kept - 1].cost + next.cost) * (1 + 1e-7)) break;
            next = direct;
            --kept;
        }
        bends[kept++] = next;
    }
    return kept;
}

// Writes the points where the rate changes on a leg, as far as there is room. Gives their number.
std::size_t list_crossings(const Ground& ground, Location from, Point to, std::span<Bend> out) {
    const Vec2 along = to_vec(to - from.point);
    const double span = length(along);
    Trek trek(ground.level.mesh, ground.level.overlay.partition, from, to);
    std::size_t count = 0;
    std::optional<Stretch> last;
    while (const auto stretch = trek.next()) {
        if ((stretch->last - stretch->first) * span <= negligible_stretch) continue;
        if (last && ground.rate_of(*last) != ground.rate_of(*stretch) && count < out.size()) {
            const Vec2 reach = unit(last->end_line) * span;
            const Location at =
                settle(ground.level.mesh, last->triangle, to_vec(from.point) + along * last->last);
            out[count++] = {at, reach, -reach};
        }
        last = stretch;
    }
    return count;
}

// Gives every leg one rate. The result is in `out`.
std::size_t split(const Ground& ground, std::span<const Bend> bends, std::span<Bend> out) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < bends.size(); ++i) {
        const std::size_t room = out.size() - count - (bends.size() - i);
        const std::size_t added = bends[i].is_mixed
                                      ? list_crossings(ground, bends[i - 1].at, bends[i].at.point,
                                                       out.subspan(count, room))
                                      : 0;
        out[count + added] = bends[i];
        double cost = 0;
        for (std::size_t j = count; added > 0 && j <= count + added; ++j) {
            price(ground, out[j - 1], out[j]);
            cost += out[j].cost;
        }
        // Rounding a crossing may move a leg that grazed a corner behind it.
        if (cost <= bends[i].cost * (1 + 1e-4))
            count += added;
        else
            out[count] = bends[i];
        ++count;
    }
    return count;
}

bool is_on_a_straight(const Bend& bend) {
    return bend.is_on_a_border() && dot(unit(bend.ahead), unit(bend.behind)) < -1 + 1e-9;
}

// Moves the inner bends towards their sliders, as far as the ground bears that out.
bool follow(const Ground& ground, std::span<Bend> run, std::span<const Slider> sliders) {
    double old_cost = 0;
    for (const Bend& bend : run.subspan(1)) old_cost += bend.cost;
    std::array<Bend, most_sliders> moved;
    for (const double share : {1.0, 0.5, 0.25, 0.125}) {
        std::ranges::copy(run, moved.begin());
        double cost = 0;
        for (std::size_t i = 1; i < run.size() && cost < old_cost; ++i) {
            const Slider& slider = sliders[i];
            const double offset = slider.offset * share;
            if (i + 1 < run.size()) {
                const Point aim =
                    aim_at(run[i].at.point, slider.origin + slider.direction * offset);
                moved[i] = {slide(ground.level.mesh, run[i].at, aim),
                            slider.direction * (slider.most - offset),
                            slider.direction * (slider.least - offset)};
            }
            price(ground, moved[i - 1], moved[i]);
            cost += moved[i].cost;
        }
        if (cost >= old_cost) continue;
        std::copy_n(moved.begin(), run.size(), run.begin());
        return true;
    }
    return false;
}

// The run's ends stay. A bend at a corner of a border slides along the one side of it.
bool slide_run(const Ground& ground, std::span<Bend> run, Vec2 Bend::*side = &Bend::ahead) {
    std::array<Slider, most_sliders> all;
    const auto sliders = std::span(all).first(run.size());
    for (std::size_t i = 0; i < run.size(); ++i) {
        const Bend& bend = run[i];
        sliders[i] = {to_vec(bend.at.point), unit(bend.*side),
                      is_on_a_straight(bend) ? -length(bend.behind) : 0, length(bend.*side)};
        if (i > 0)
            sliders[i].rate = std::max(bend.cost, 1e-9) /
                              std::max(1.0, distance(run[i - 1].at.point, bend.at.point));
    }
    settle_sliders(sliders);
    const auto moves = [](const Slider& slider) {
        return std::abs(slider.offset) > negligible_stretch;
    };
    return std::ranges::any_of(sliders, moves) && follow(ground, run, sliders);
}

bool slide_all(const Ground& ground, std::span<Bend> bends) {
    bool any = false;
    for (std::size_t i = 1; i + 1 < bends.size(); ++i) {
        if (!bends[i].is_on_a_border() || is_on_a_straight(bends[i])) continue;
        const auto run = bends.subspan(i - 1, 3);
        any = slide_run(ground, run) || slide_run(ground, run, &Bend::behind) || any;
    }
    for (std::size_t first = 0, last = 1; last < bends.size(); ++last) {
        if (last + 1 < bends.size() && is_on_a_straight(bends[last]) &&
            last - first + 1 < most_sliders)
            continue;
        if (last > first + 1)
            any = slide_run(ground, bends.subspan(first, last - first + 1)) || any;
        first = last;
    }
    return any;
}

} // namespace

std::size_t refract(const Ground& ground, std::span<Bend> bends, std::size_t count,
                    std::span<Bend> spare) {
    constexpr int most_rounds = 3;
    for (std::size_t i = 1; i < count; ++i) price(ground, bends[i - 1], bends[i]);
    bends[0].is_mixed = false;
    count = straighten(ground, bends.first(count));
    for (int round = 0; round < most_rounds; ++round) {
        const auto path = spare.first(split(ground, bends.first(count), spare));
        if (!slide_all(ground, path)) break;
        count = straighten(ground, path);
        std::ranges::copy(path.first(count), bends.begin());
    }
    return count;
}

} // namespace taut
