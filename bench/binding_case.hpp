#pragma once

// Writes what the bindings' benchmarks need to repeat one level's measurement, for `--export`: the
// same maps, triangles and queries, with the native times beside them.

#include "bench/detour_level.hpp"
#include "bench/table.hpp"

namespace taut::bench {

struct BindingCase {
    const ResultRow& row;
    const maps::AnyLevel& level;
    const bake::Settings& settings;
    const bake::Baked& baked;
    const DetourLevel& detour;
    std::span<const Query> queries;
};

// The files are named after the row. It first times a crowd, whose walks are the first queries.
void write_binding_case(const std::filesystem::path& folder, const BindingCase& measured,
                        int rounds);

} // namespace taut::bench
