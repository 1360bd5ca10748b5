#pragma once

// Turns a feature into part of a level: a floor, an obstacle or a mark. The caller has already read
// the shapes, so the GeoJSON and Tiled readers share this step, and a property means the same in
// both. docs/marks.md lists the properties of each kind.
//
// `feature` supplies the properties, and `source_location` is kept in each mark for later messages.
// Both functions throw InputError if the shapes or the properties do not suit the kind.

#include "maps/geojson/features.hpp"
#include "maps/text/rates.hpp"

namespace taut::maps {

// Adds a feature of any kind. A feature with no shapes adds no geometry.
void add_feature(Level& level, FeatureKind kind, const Json& feature, Obstacle shapes,
                 const std::string& source_location);

// Adds a region, a door, a link or a node; `kind` must be one of those. Each line of a link
// feature, and each point of a node feature, becomes a mark of its own.
void add_mark(Marks& marks, FeatureKind kind, const Json& feature, Obstacle shapes,
              const std::string& source_location);

} // namespace taut::maps
