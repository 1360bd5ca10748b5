#pragma once

// Verifies a baked profile's mesh, and its network (the visibility graph, contraction hierarchy and
// landmark distances) against that mesh. This is the work behind `taut check`. The verdicts on the
// triangulation and on missing edges are CGAL's, and come from tools/ground_truth.
//
// The loader checks only that a file cannot make a query crash or spin. It trusts the geometry, so
// an altered or wrongly baked file could load and then give wrong paths. These checks look for
// that.

#include "taut/profile.hpp"

#include <optional>
#include <string>
#include <vector>

namespace taut::tools {

// The outcome of checking one property of a map.
struct CheckResult {
    std::string claim; // The property, as a sentence for the user.
    // Where the property fails, in the level's coordinates. It is empty if the check passed.
    std::optional<std::string> counterexample;
};

// Runs every check, and returns the outcome of each. Edges are checked exhaustively, while path
// lengths are sampled. It rebuilds the visibility graph, so it is far slower than loading.
std::vector<CheckResult> check_network(const Profile& profile);

} // namespace taut::tools
