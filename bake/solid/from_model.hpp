#pragma once

#include "bake/floors/padded_ground.hpp"
#include "bake/progress.hpp"
#include "bake/settings.hpp"
#include "maps/model.hpp"

namespace taut::bake {

Up up_of(const maps::Model& model, const Settings& settings);

// Finds the ground among a level's triangles, and pads it. Throws InputError.
PaddedGround ground_of(const maps::Model& model, const Settings& settings,
                       const Progress& progress);

} // namespace taut::bake
