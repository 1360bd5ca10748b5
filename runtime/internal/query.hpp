#pragma once

// This header gives the baker and the tools parts of the runtime's path queries: the query context
// that tests and prices a straight leg, and the code that finds the nodes that a point sees.

#include "context/query_context.hpp"
#include "map/anchors.hpp"
#include "runtime/internal/map.hpp"
