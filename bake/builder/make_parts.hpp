#pragma once

// Makes the pipeline's parts from what a game gives to a `Builder`. Each function checks its input,
// and throws InputError if it is bad. `name` is the part's, for later errors.

#include "bake/parts/part.hpp"
#include "taut/builder.hpp"

namespace taut::bake {

maps::Model model_of(const TriangleMesh& mesh, const Settings& settings);

// `settings` gives the patterns of the faces to leave out.
Part triangles_part(const std::string& name, maps::Model model, const Transform& transform,
                    const Settings& settings);
Part flat_level_part(const std::string& name, maps::Level level);
Part marks_part(const std::string& name, maps::Marks marks);
Part obstacle_part(const std::string& name, Shape shape);

} // namespace taut::bake
