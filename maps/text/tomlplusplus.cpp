// Compiles toml++ from its headers. Debian has it only as a shared library, and a game that links
// the builder should not have to ship that.

#define TOML_IMPLEMENTATION
#include <toml++/toml.h>
