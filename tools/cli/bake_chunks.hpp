#pragma once

// `taut bake --chunk-size` cuts a world into chunk files. Its levels are pieces of that one world.

#include "tools/cli/commands.hpp"

namespace taut::cli {

// `marks` are those of the command's marks files.
void bake_chunks(const BakeCommand& command, const maps::Marks& marks);

} // namespace taut::cli
