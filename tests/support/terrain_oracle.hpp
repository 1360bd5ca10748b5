#pragma once

#include "tests/support/levels.hpp"

namespace taut::test {

// A room 20 wide at radius 0, with random walls and patches of terrain. It prices lines from the
// polygons alone, and shares no code with the product.
class TerrainOracle {
public:
    explicit TerrainOracle(std::uint64_t seed);

    [[nodiscard]] const maps::Level& level() const { return level_; }
    [[nodiscard]] const std::map<std::string, double>& rates() const { return rates_; }

    [[nodiscard]] double rate_at(Vec2 point) const;
    [[nodiscard]] double cost(Vec2 from, Vec2 to) const;

    // The least cost from one of the points to each, by straight legs between them of up to
    // `reach`.
    [[nodiscard]] std::vector<double> costs_among(const std::vector<Vec2>& points, std::size_t from,
                                                  double reach) const;
    // Along every outline.
    [[nodiscard]] std::vector<Vec2> points_on_borders(double spacing) const;

private:
    struct Patch {
        std::vector<Vec2> corners; // Convex and anticlockwise.
        double rate = 1;
        double area = 0;
    };

    maps::Level level_;
    std::map<std::string, double> rates_;
    std::vector<Patch> patches_; // Walls, and then the smallest first.
};

} // namespace taut::test
