#pragma once

// This header gives the baker and the tools a map in both its stored and its loaded form, and the
// .taut format. The baker fills in the stored structs, and loads them with the runtime's own code.

#include "file/format.hpp"
#include "file/landmark_code.hpp"
#include "file/read.hpp"
#include "file/reader.hpp"
#include "map/bsp.hpp"
#include "map/link_arc.hpp"
#include "map/mark_overlay.hpp"
#include "map/mark_table.hpp"
#include "map/profile_data.hpp"
#include "map/props.hpp"
#include "map/stored_map.hpp"
#include "map/tactics_tree.hpp"
#include "runtime/internal/graph.hpp"
