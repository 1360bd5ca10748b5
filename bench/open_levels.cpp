#include "bench/open_levels.hpp"

#include "runtime/internal/geometry.hpp"

#include <cmath>

namespace taut::bench {
namespace {

constexpr int hill_cell = 2;
constexpr int area_per_tree = 200;
constexpr int area_per_boulder = 2000;
constexpr int area_per_house = 20'000;

// Value noise: random heights from 0 to 1 on a lattice, joined by smooth steps.
double value_noise(Vec2 at, std::uint64_t seed) {
    const Vec2 low{std::floor(at.x), std::floor(at.y)};
    const auto corner = [&](double dx, double dy) {
        const auto bits = [](double value) {
            return static_cast<std::uint64_t>(std::llround(value));
        };
        return Random(Random(Random(seed).next() + bits(low.x + dx)).next() + bits(low.y + dy))
            .fraction();
    };
    const auto smooth = [](double t) { return t * t * (3 - 2 * t); };
    const double across = smooth(at.x - low.x);
    return std::lerp(std::lerp(corner(0, 0), corner(1, 0), across),
                     std::lerp(corner(0, 1), corner(1, 1), across), smooth(at.y - low.y));
}

// Three scales of rolling hills, and crags that are too steep to climb on all but one side.
double hill_height(Vec2 at, std::uint64_t seed) {
    const auto noise = [&](double span, std::uint64_t layer) {
        return value_noise(at / span, 8 * seed + layer);
    };
    const double crag = std::clamp((noise(90, 3) - 0.72) * 30, 0.0, 1.0) *
                        std::clamp(3 * noise(60, 4) - 0.6, 0.0, 1.0);
    return 30 * noise(160, 0) + 7 * noise(50, 1) + 1.2 * noise(14, 2) + 9 * crag;
}

Vec2 random_site(Random& random, int width) {
    return {random.between(0, width), random.between(0, width)};
}

// A ring of points, each from `min_fraction` of the radius to all of it from the centre.
std::vector<Vec2> rough_ring(Random& random, Vec2 centre, double radius, int count,
                             double min_fraction) {
    std::vector<Vec2> ring;
    Vec2 spoke = direction_at(random.fraction());
    for (int i = 0; i < count; ++i, spoke = rotate(spoke, direction_at(degrees(360) / count)))
        ring.push_back(centre + spoke * (radius * random.between(min_fraction, 1)));
    return ring;
}

std::vector<Vec2> house_outline(Random& random, int width) {
    const Vec2 centre = random_site(random, width);
    const Vec2 facing = direction_at(random.between(0, degrees(180)));
    const Vec2 along = facing * random.between(3, 8);
    const Vec2 across = left_of(facing) * random.between(3, 12);
    return {centre - along - across, centre + along - across, centre + along + across,
            centre - along + across};
}

// Adds upright walls that are sunk into the ground, under a roof that is too steep to stand on.
void add_spire(maps::Model& model, const std::vector<Vec2>& outline, double wall, double roof,
               std::uint64_t seed) {
    Vec2 middle;
    std::vector<double> heights;
    for (const Vec2 point : outline) {
        middle = middle + point / static_cast<double>(outline.size());
        heights.push_back(hill_height(point, seed));
    }
    const double bottom = std::ranges::min(heights) - 1;
    const double top = std::ranges::max(heights) + wall;
    const auto at = [](Vec2 point, double height) { return maps::Xyz{point.x, height, point.y}; };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        model.faces.push_back({{at(a, bottom), at(a, top), at(b, bottom)}});
        model.faces.push_back({{at(b, bottom), at(a, top), at(b, top)}});
        model.faces.push_back({{at(a, top), at(middle, top + roof), at(b, top)}});
    }
}

} // namespace

maps::Model valley(int width, std::uint64_t seed) {
    maps::Model model;
    const auto ground_at = [&](int x, int z) {
        return maps::Xyz{1.0 * x, hill_height({1.0 * x, 1.0 * z}, seed), 1.0 * z};
    };
    for (int z = 0; z + hill_cell <= width; z += hill_cell) {
        for (int x = 0; x + hill_cell <= width; x += hill_cell) {
            const maps::Xyz south = ground_at(x, z + hill_cell);
            const maps::Xyz east = ground_at(x + hill_cell, z);
            model.faces.push_back({{ground_at(x, z), south, east}});
            model.faces.push_back({{east, south, ground_at(x + hill_cell, z + hill_cell)}});
        }
    }
    Random random(seed);
    for (int tree = 0; tree < width * width / area_per_tree; ++tree) {
        const Vec2 site = random_site(random, width);
        add_spire(model, rough_ring(random, site, random.between(0.2, 0.6), 8, 1), 4, 3, seed);
    }
    for (int boulder = 0; boulder < width * width / area_per_boulder; ++boulder) {
        const Vec2 site = random_site(random, width);
        const double size = random.between(0.8, 2.5);
        add_spire(model, rough_ring(random, site, size, 7, 0.7), 0.8, 1.5 * size, seed);
    }
    for (int house = 0; house < width * width / area_per_house; ++house)
        add_spire(model, house_outline(random, width), 3, 14, seed);
    return model;
}

maps::Level forest(int width, std::uint64_t seed) {
    maps::Level level{{maps::rectangle({0, 0}, {1.0 * width, 1.0 * width})}};
    Random random(seed);
    for (int tree = 0; tree < width * width / area_per_tree; ++tree) {
        const auto [x, y] = random_site(random, width);
        level.obstacles.push_back({{}, {{{x, y}}}, random.between(0.2, 0.6)});
    }
    for (int house = 0; house < width * width / area_per_house; ++house) {
        maps::Ring ring;
        for (const auto [x, y] : house_outline(random, width)) ring.push_back({x, y});
        level.obstacles.push_back({{{ring}}});
    }
    return level;
}

maps::Level speckled_tiles(int width, std::uint64_t seed) {
    constexpr double mud_fraction = 0.1;
    maps::Level level{{maps::rectangle({0, 0}, {1.0 * width, 1.0 * width})},
                      {{{maps::rectangle({2.5, 2.5}, {4.5, 4.5})}}}};
    maps::Paint& mud = level.marks.paints.emplace_back(maps::Paint{"mud"});
    Random random(seed);
    for (int y = 0; y < width; ++y) {
        for (int x = 0; x < width; ++x) {
            if (random.fraction() < mud_fraction)
                mud.polygons.push_back(maps::rectangle({1.0 * x, 1.0 * y}, {x + 1.0, y + 1.0}));
        }
    }
    return level;
}

} // namespace taut::bench
