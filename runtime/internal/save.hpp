#pragma once

// This header lets the tests and the fuzzer mend the checksum of a save that they have damaged.

#include "save/save.hpp"
