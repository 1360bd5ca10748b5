#pragma once

// This header gives the builder's C API the conversions and the checks that the runtime's uses.

#include "c/bridge.hpp"
