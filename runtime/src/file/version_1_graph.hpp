#pragma once

// In version 1 of the format, the network knew only the walls. A level with doors, links or
// terrains had a second graph for them, with no shortcuts, in its GUID section. Reading turns that
// graph into the profile's one network, with every node in the core. It gives the same paths, but a
// fresh bake is quicker to search.

#include "file/reader.hpp"
#include "map/stored_map.hpp"

namespace taut::format {

// Decodes a GUID section, and replaces the profile's network if the section holds a graph. The
// profile's mesh and network must have been read. Fails the reader if they do not agree.
void read_version_1_graph(Reader& reader, StoredProfile& profile, Arena& arena);

} // namespace taut::format
