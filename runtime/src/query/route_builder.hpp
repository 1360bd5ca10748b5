#pragma once

// Turns the path that a search has found into a `Route`. Where terrain rates differ, the path is
// cut into sections at its links, and each is refracted. That can stop and resume.

#include "query/refract.hpp"
#include "query/route.hpp"
#include "search/search.hpp"

namespace taut {

// How many corners refraction may add to a path on this profile.
std::size_t added_corner_capacity(const ProfileData& profile);

// Lists the corners of the path that a search has found, just as they are.
void build_unrefracted(const QueryContext& context, Search& search, Route& route);

class RouteBuilder {
public:
    RouteBuilder(const ProfileData& profile, std::size_t max_nodes, Arena& arena);

    // The search must have found a path, and must not be used again until the route is built.
    void begin(const QueryContext& context, Search& search, Route& route);
    // Returns true once the route is built, or false if the meter has reached `until`.
    bool advance(const QueryContext& context, Search& search, Route& route, Ticks until);

private:
    void begin_section(const QueryContext& context, const Search& search, const Route& route);
    void finish_section(const QueryContext& context, const Search& search, Route& route);

    std::span<const std::uint32_t> nodes_; // Those that are not yet in a section.
    // Both of these are empty on a mesh with only one terrain.
    std::span<Bend> bends_;
    std::span<Bend> scratch_;
    Refraction refraction_;
    bool is_done_ = true;
};

} // namespace taut
