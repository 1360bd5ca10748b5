#pragma once

// This header gives the tools the runtime's search, with the state that it runs on, so that they
// can check it.

#include "context/profile_state.hpp"
#include "runtime/internal/query.hpp"
#include "search/search.hpp"
