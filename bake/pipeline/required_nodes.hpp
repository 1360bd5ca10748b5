#pragma once

// The last check of a bake: the nodes that a level marks as `required` must all be able to reach
// each other. If they cannot, the bake fails with a message that tries to say why, such as which
// gap is too narrow for the agent.

#include "bake/marks/resolved_marks.hpp"
#include "bake/pipeline/pipeline.hpp"

namespace taut::bake {

// A callback that bakes the same level again with other settings, as a single profile, and without
// checking its required nodes.
using Rebake = std::function<Baked(const Settings&)>;

// Throws InputError unless the profile's required nodes all reach each other with every gate open.
void check_required_nodes(const ResolvedMarks& resolved, const Profile& profile,
                          const Settings& settings, const Rebake& rebake);

} // namespace taut::bake
