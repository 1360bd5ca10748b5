#pragma once

// Explains a 3D bake that gave no ground, or suspect ground. The common causes are a wrong up axis,
// reversed winding and a wrong scale. The first two are guessed from the area that faces each way,
// and from the proportions of the level.

#include "bake/ground/padded_ground.hpp"
#include "bake/settings/settings.hpp"
#include "taut/level.hpp"

#include <limits>
#include <optional>

namespace taut::bake {

// How the level would look if one of its axes were up. The areas are those of the faces that would
// be gentle enough to walk on, as seen from above, and doubled.
struct AxisSurvey {
    double floors = 0;
    double ceilings = 0;
    double two_sided_ceilings = 0; // The part of `ceilings` whose backs are floors.
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    [[nodiscard]] double area() const { return floors + ceilings; }
    [[nodiscard]] double walkable() const { return floors + two_sided_ceilings; }
    [[nodiscard]] double surplus() const { return floors - ceilings; }
    [[nodiscard]] double extent() const { return high - low; }
};

// For x, y and z, in the level's own axes.
using LevelSurvey = std::array<AxisSurvey, 3>;

LevelSurvey survey_of(const maps::Model& model, double max_gradient);
void add_survey(LevelSurvey& survey, const LevelSurvey& more);

// Returns a hint for the user, if the faces suggest that the level is on its side or inside out.
std::optional<std::string> orientation_warning(const LevelSurvey& survey, Up up);

// Returns the likeliest reason that a level has no ground, with advice, for the error message.
std::string why_nothing_is_walkable(const LevelSurvey& survey, Up up, const Settings& settings,
                                    const std::vector<DroppedIsland>& dropped);

} // namespace taut::bake
