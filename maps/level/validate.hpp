#pragma once

// Checks a level that a program has built in memory. Such a level has been through no file reader,
// so it gets the readers' checks here, before the baker relies on them. Each function returns its
// argument if that is valid, and otherwise throws InputError.

#include "taut/level.hpp"

namespace taut::maps {

// A mark with an empty `place` is given one from its kind and index, such as "door 2".
Marks validated(Marks marks);
Level validated(Level level);
Model validated(Model model);

// These are for one part of a level, which may have no floor and no face.
Level validated_part(Level level);
Model validated_part(Model model);

} // namespace taut::maps
