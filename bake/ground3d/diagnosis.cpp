#include "bake/ground3d/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace taut::bake {
namespace {

std::size_t axis_of(Up up) { return up == Up::y ? 1 : 2; }

// Whether the level has the shape of one that is up along `axis` rather than along `given`. The
// ratios were chosen on real levels. Lower ones would also warn of corridors and towers.
bool is_shaped_as_if_up(const LevelSurvey& survey, std::size_t axis, std::size_t given) {
    constexpr double thin_ratio = 1.5; // Of its width and its length to its height.
    constexpr double very_thin_ratio = 3;
    constexpr double surplus_ratio = 3;        // Of one axis's surplus of floor to another's.
    constexpr double min_surplus_share = 0.05; // Of all the area.
    constexpr double largest_ratio = 1.3;      // Of the floors and ceilings to either axis's walls.
    constexpr double alike_ratio = 2;          // Of one axis's walls to the other's.
    const AxisSurvey& up = survey[axis];
    const AxisSurvey& wall = survey[given];
    const AxisSurvey& third = survey[3 - axis - given];

    // Levels spread out farther than they rise.
    const double spread = std::min(wall.extent(), third.extent());
    const bool is_very_thin = spread > very_thin_ratio * up.extent();
    // No tool has x up by default, so that takes more evidence.
    if (axis == 0 ? !is_very_thin : spread <= thin_ratio * up.extent()) return false;

    // Walls face each way about equally, but an open level has more floor than ceiling.
    const double min_surplus = min_surplus_share * (up.area() + wall.area() + third.area());
    if (up.surplus() > std::max(min_surplus, surplus_ratio * std::abs(wall.surplus()))) return true;
    if (wall.surplus() > min_surplus) return false;

    // A level of closed solids has no surplus, so it takes two of these weaker signs.
    const auto [less_wall, more_wall] = std::minmax({wall.area(), third.area()});
    const std::array signs{is_very_thin, up.area() > largest_ratio * more_wall,
                           more_wall < alike_ratio * less_wall};
    return std::ranges::count(signs, true) >= 2;
}

} // namespace

LevelSurvey survey_of(const maps::Model& model, double max_gradient) {
    LevelSurvey survey;
    for (const maps::ModelFace& face : model.faces) {
        const auto& [a, b, c] = face.corners;
        maps::Xyz normal;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t u = (axis + 1) % 3;
            const std::size_t v = (axis + 2) % 3;
            normal[axis] = (b[u] - a[u]) * (c[v] - a[v]) - (b[v] - a[v]) * (c[u] - a[u]);
        }
        const double squared =
            normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
        for (std::size_t axis = 0; axis < 3; ++axis) {
            AxisSurvey& along = survey[axis];
            along.low = std::min({along.low, a[axis], b[axis], c[axis]});
            along.high = std::max({along.high, a[axis], b[axis], c[axis]});
            const double rise = normal[axis];
            if (squared >= (1 + max_gradient * max_gradient) * rise * rise) continue;
            (rise > 0 ? along.floors : along.ceilings) += std::abs(rise);
            if (rise < 0 && face.is_two_sided) along.two_sided_ceilings -= rise;
        }
    }
    return survey;
}

void add_survey(LevelSurvey& survey, const LevelSurvey& more) {
    std::ranges::transform(survey, more, survey.begin(), [](AxisSurvey a, AxisSurvey b) {
        return AxisSurvey{a.floors + b.floors, a.ceilings + b.ceilings,
                          a.two_sided_ceilings + b.two_sided_ceilings, std::min(a.low, b.low),
                          std::max(a.high, b.high)};
    });
}

std::optional<std::string> orientation_warning(const LevelSurvey& survey, Up up) {
    // A surplus of floor along the other axis, of this many times the floors or the ceilings along
    // the given one, is enough whatever the level's shape.
    constexpr double wrong_axis_ratio = 2;
    // The winding is suspect if ceilings have this many times the floors' area.
    constexpr double wrong_winding_ratio = 3;
    const AxisSurvey& given = survey[axis_of(up)];
    const std::size_t other = axis_of(up == Up::y ? Up::z : Up::y);
    if (survey[other].surplus() > wrong_axis_ratio * std::max(given.floors, given.ceilings) ||
        is_shaped_as_if_up(survey, other, axis_of(up))) {
        return fmt::format(
            "the level seems to lie on its side; if its up axis is {0}, give --up {0}",
            up == Up::y ? 'z' : 'y');
    }
    if (is_shaped_as_if_up(survey, 0, axis_of(up)))
        return "the level seems to lie on its side; if its up axis is x, export it with y or z up";
    if (given.area() - given.walkable() > wrong_winding_ratio * given.walkable())
        return "most level faces point down; if they are floors, reverse their winding";
    return std::nullopt;
}

std::string why_nothing_is_walkable(const LevelSurvey& survey, Up up, const Settings& settings,
                                    const std::vector<DroppedIsland>& dropped) {
    if (const auto warning = orientation_warning(survey, up)) return *warning;
    if (std::ranges::count(dropped, DroppedIsland::Reason::sealed, &DroppedIsland::reason) > 0)
        return "all the ground is sealed inside solids; a room's faces must point into it";
    const std::size_t axis = axis_of(up);
    if (survey[axis].walkable() == 0) {
        return fmt::format("no face points up within a slope of {} degrees; check --slope and --up",
                           settings.slope.value);
    }
    return fmt::format(
        "no ground has room for an agent of radius {} and height {}. The level is {:.3g} "
        "by {:.3g}, and {:.3g} tall; check its scale",
        settings.radius.value, settings.height.value, survey[0].extent(), survey[3 - axis].extent(),
        survey[axis].extent());
}

} // namespace taut::bake
