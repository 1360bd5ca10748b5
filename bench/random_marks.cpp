#include "bench/random_marks.hpp"

#include "runtime/internal/map.hpp"

#include <fmt/format.h>

#include <numbers>
#include <set>

namespace taut::bench {
namespace {

maps::Position position_of(const ProfileData& data, Place place) {
    const auto [x, y, z] = data.grid.position_of(place);
    return {x, y, z};
}

// The two vertices of the shortest triangle side that a path crosses. Sides that touch a vertex in
// `taken`, which already has a door on it, are skipped.
std::optional<NumberPair> narrowest_crossing(const ProfileData& data, std::span<const Vec3> corners,
                                             const std::set<std::uint32_t>& taken) {
    std::optional<NumberPair> best;
    double min_length = impassable;
    for (std::size_t leg = 1; leg < corners.size(); ++leg) {
        TriangleWalk crossings(data.mesh, data.snapped(corners[leg - 1]).value(),
                               data.snapped(corners[leg]).value().point);
        do {
            const Triangle& triangle = data.mesh.triangles[crossings.triangle()];
            for (std::uint32_t i = 0; i < 3; ++i) {
                const NumberPair ends{triangle.vertex[i], triangle.vertex[next_corner(i)]};
                const Point side = triangle.corner[next_corner(i)] - triangle.corner[i];
                if (side != crossings.exit_side() || length(to_vec(side)) >= min_length ||
                    taken.contains(ends[0]) || taken.contains(ends[1]))
                    continue;
                min_length = length(to_vec(side));
                best = ends;
            }
        } while (crossings.advance());
    }
    return best;
}

} // namespace

maps::Marks random_doors(const Profile& profile, const std::vector<Query>& queries,
                         std::size_t count) {
    const ProfileData& data = profile.data();
    // A door reaches 1/4000 of the level's diagonal beyond the triangle side that it covers, so
    // that it is thin but overlaps the walls at both ends.
    constexpr double margin_divisor = 4000;
    const double margin = distance(data.bounds.low, data.bounds.high) / margin_divisor;
    // A small level may have fewer narrow places than there are doors to make.
    constexpr std::size_t max_tries_per_door = 100;
    Pathfinder pathfinder(profile);
    std::vector<Vec3> corners(profile.most_corners());
    std::set<std::uint32_t> taken;
    maps::Marks marks;
    Random random(1);
    for (std::size_t tries = 0; marks.doors.size() < count && tries < max_tries_per_door * count;
         ++tries) {
        const auto ends = narrowest_crossing(
            data, pathfinder.find(queries[random.below(queries.size())], corners).corners, taken);
        if (!ends) continue;
        taken.insert(ends->begin(), ends->end());
        const Place from = place_of_vertex(data.mesh, (*ends)[0]);
        const Place to = place_of_vertex(data.mesh, (*ends)[1]);
        const Vec2 along = normalized(to.xy - from.xy) * margin;
        const auto corner = [&](Place end, Vec2 offset) {
            return position_of(data, {end.xy + offset, end.height});
        };
        const maps::Ring ring{
            corner(from, -along - left_of(along)), corner(to, along - left_of(along)),
            corner(to, along + left_of(along)), corner(from, left_of(along) - along)};
        marks.doors.push_back({"a door", "", {{{ring}}, {}}, marks.doors.size() % 2 == 1});
    }
    return marks;
}

maps::Marks random_links(const Profile& profile, std::size_t count) {
    const ProfileData& data = profile.data();
    const Point size = data.bounds.high - data.bounds.low;
    // A link is at most a fiftieth of the level's longer side.
    const double max_length = std::max(size.x, size.y) / 50.0;
    constexpr std::size_t max_tries_per_link = 1000;
    maps::Marks marks;
    Random random(2);
    for (std::size_t tries = 0; marks.links.size() < count && tries < max_tries_per_link * count;
         ++tries) {
        const Vec3 from = profile.random_point(random.next());
        const Place start = data.grid.place_of(from);
        const Vec2 offset = direction_at(random.between(-degrees(180), degrees(180))) *
                            random.between(max_length / 4, max_length);
        const auto to =
            profile.nearest_point(data.grid.position_of({start.xy + offset, start.height}),
                                  profile.is_flat() ? 0 : max_length * data.grid.step);
        if (!to || !profile.raycast(from, *to).value_or(Ray{}).blocked) continue;
        marks.links.push_back({"a link",
                               "jump",
                               {from.x, from.y, from.z},
                               {to->x, to->y, to->z},
                               {},
                               marks.links.size() % 2 == 1});
    }
    return marks;
}

std::vector<Crate> random_crates(const Profile& profile, std::size_t count,
                                 const std::vector<maps::LinkMark>& links) {
    constexpr double side_divisor = 100;
    constexpr double max_full_size_count = 200;
    constexpr std::size_t max_tries_per_crate = 100;
    const Vec2 size = to_z_up(profile.bounds().high - profile.bounds().low, profile.up()).xy;
    const double radius =
        std::max(size.x, std::abs(size.y)) / side_divisor / std::numbers::sqrt2 *
        std::sqrt(max_full_size_count / std::max(max_full_size_count, static_cast<double>(count)));
    std::vector<Crate> crates;
    Random random(1);
    for (std::size_t tries = 0; crates.size() < count && tries < max_tries_per_crate * count;
         ++tries) {
        const Vec3 centre = profile.random_point(random.next());
        const auto is_covered = [&](const maps::Position& end) {
            return distance(centre, Vec3{end.x, end.y, end.z.value_or(0)}) <
                   radius + profile.snap_distance();
        };
        Vec2 to_corner = direction_at(random.between(0, degrees(90))) * radius;
        if (std::ranges::any_of(links, [&](const maps::LinkMark& link) {
                return is_covered(link.from) || is_covered(link.to);
            }))
            continue;
        for (Vec3& corner : crates.emplace_back())
            corner =
                centre + from_z_up({std::exchange(to_corner, left_of(to_corner))}, profile.up());
    }
    return crates;
}

std::map<std::string, double> region_rates() {
    return {{"grass", 1.5}, {"mud", 3}, {"sand", 2}, {"water", 5}};
}

maps::Marks random_regions(const Profile& profile, std::size_t count) {
    const ProfileData& data = profile.data();
    const Point size = data.bounds.high - data.bounds.low;
    // A hexagon's radius is a twentieth of the level's longer side.
    constexpr double radius_divisor = 20;
    const auto rates = region_rates();
    maps::Marks marks;
    Random random(1);
    while (marks.regions.size() < count) {
        const Place centre = data.grid.place_of(profile.random_point(random.next()));
        Vec2 to_corner =
            direction_at(random.between(0, 1)) * (std::max(size.x, size.y) / radius_divisor);
        maps::Ring ring(6);
        for (maps::Position& corner : ring)
            corner = position_of(
                data,
                {centre.xy + std::exchange(to_corner, rotate(to_corner, direction_at(degrees(60)))),
                 centre.height});
        const auto terrain =
            std::next(rates.begin(), std::ssize(marks.regions) % std::ssize(rates));
        marks.regions.push_back({"a region", "", terrain->first, {{ring}}});
    }
    return marks;
}

} // namespace taut::bench
