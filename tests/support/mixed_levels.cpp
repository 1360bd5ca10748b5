#include "tests/support/mixed_levels.hpp"

#include "tests/support/models.hpp"

namespace taut::test {
namespace {

constexpr double agent_radius = 0.3;
constexpr double deck_height = 3;

// Draws the parts of one level. Positions are as seen from above, on a square floor.
struct Mixer {
    Random& random;
    MixOptions options;
    double side = options.has_props ? 160 : 24;
    maps::Level level = room(side, side);
    maps::Level twin_level = level;
    ModelMaker model{};
    ModelMaker twin_model{};

    [[nodiscard]] Vec3 position(Vec2 at, double height = 0) const {
        return options.is_3d ? Vec3{at.x, height, at.y} : Vec3{at.x, at.y};
    }
    [[nodiscard]] maps::Position mark_position(Vec2 at) const {
        const auto [x, y, z] = position(at);
        return {x, y, z};
    }
    [[nodiscard]] maps::Polygon polygon(const std::vector<Vec2>& corners) const {
        maps::Polygon rings(1);
        for (const Vec2 corner : corners) rings[0].push_back(mark_position(corner));
        return rings;
    }

    Vec2 place() { return {random.between(0, side), random.between(0, side)}; }

    // A rectangle at any angle, anticlockwise, whose sides are at most these fractions of the
    // floor's.
    std::vector<Vec2> rectangle(double max_length, double max_width) {
        const Vec2 centre = place();
        const Vec2 facing = direction_at(random.between(-3, 3));
        const Vec2 along = facing * (random.between(0.3, 1) * max_length * side / 2);
        const Vec2 across = left_of(facing) * (random.between(0.3, 1) * max_width * side / 2);
        return {centre - along - across, centre + along - across, centre + along + across,
                centre - along + across};
    }

    // In 3D a wall stops short of the deck, and its top is too near to the deck to stand on.
    void add_wall(const std::vector<Vec2>& corners, bool is_only_in_twin) {
        for (maps::Level* const each : {&level, &twin_level}) {
            if (each == &twin_level || !is_only_in_twin)
                each->obstacles.push_back({{polygon(corners)}});
        }
        for (std::size_t i = 0; i < corners.size() && !is_only_in_twin; ++i) {
            const Vec2 a = corners[i];
            const Vec2 b = corners[(i + 1) % corners.size()];
            model.quad(position(a), position(a, 2.5), position(b, 2.5), position(b));
        }
    }

    void add_trees() {
        for (int tree = 0; tree < 200; ++tree) {
            const Vec2 at = place();
            add_wall({at, at + Vec2{0.3, 0}, at + Vec2{0.3, 0.3}, at + Vec2{0, 0.3}}, false);
        }
    }

    std::map<std::string, double> add_regions(maps::Marks& marks) {
        constexpr std::array rate_choices{0.4, 0.8, 1.5, 3.0, 8.0, impassable};
        std::map<std::string, double> rates;
        for (int i = 0; i < 5; ++i) {
            const std::string terrain = "t" + std::to_string(i);
            rates[terrain] = rate_choices[random.below(rate_choices.size())];
            marks.regions.push_back({"a region", "", terrain, {polygon(rectangle(0.5, 0.25))}});
        }
        return rates;
    }

    // In 3D the twin has closed doors in place of its walls, since the 3D baker rounds corners
    // differently. Those are baked into the network, and so share no code with obstacles.
    void add_to_twin(const std::vector<Vec2>& corners, maps::Marks& twin_marks) {
        if (options.is_3d)
            twin_marks.doors.push_back({"a door", "solid", {{polygon(corners)}}, false});
        else
            add_wall(corners, true);
    }

    // Only the first door is open.
    void add_doors(maps::Marks& marks, maps::Marks& twin_marks) {
        for (int i = 0; i < 4; ++i) {
            const std::vector<Vec2> corners = rectangle(0.45, 0.02);
            marks.doors.push_back(
                {"a door", "d" + std::to_string(i), {{polygon(corners)}}, i == 0});
            if (i > 0) add_to_twin(corners, twin_marks);
        }
    }

    std::vector<std::vector<Vec3>> make_crates(maps::Marks& twin_marks) {
        std::vector<std::vector<Vec3>> crates(4 + random.below(12));
        for (std::vector<Vec3>& crate : crates) {
            const std::vector<Vec2> corners = rectangle(random.below(4) == 0 ? 0.4 : 0.1, 0.08);
            for (const Vec2 corner : corners) crate.push_back(position(corner));
            add_to_twin(corners, twin_marks);
        }
        return crates;
    }
};

} // namespace

std::uint64_t seed_count(std::uint64_t usual) {
    const char* const asked = std::getenv("TAUT_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    return asked != nullptr ? std::stoul(asked) : usual;
}

MixedLevel::MixedLevel(std::uint64_t seed, MixOptions options) : random_(seed) {
    Mixer mixer{random_, options};
    mixer.model.ramp({0, 0, 0}, {mixer.side, 0, mixer.side});
    if (!options.has_props)
        mixer.model.ramp({2, 0, 2}, {10, deck_height, 6})
            .ramp({10, deck_height, 2}, {20, deck_height, 14});
    for (int wall = 0; wall < 5; ++wall)
        mixer.add_wall(mixer.rectangle(options.has_props ? 0.15 : 0.45, 0.05), false);
    if (options.has_props) mixer.add_trees();

    maps::Marks marks;
    bake::Settings settings = settings_for(agent_radius);
    const auto rates =
        options.has_terrain ? mixer.add_regions(marks) : std::map<std::string, double>();
    if (seed % 2 == 0) settings.costs.value = rates;
    maps::Marks twin_marks = marks;

    mixer.add_doors(marks, twin_marks);
    const std::vector<std::vector<Vec3>> crates = mixer.make_crates(twin_marks);
    const auto bake_map = [&](const maps::Level& level, const maps::Marks& level_marks) {
        return (options.is_3d ? bake::bake(mixer.model.model, level_marks, {settings})
                              : bake::bake(level, level_marks, {settings}))
            .map;
    };

    // The links' ends must be free on both maps, so a first bake of the twin finds places for them.
    twin = bake_map(mixer.twin_level, twin_marks);
    twin_pathfinder.emplace(*twin);
    if (seed % 2 == 1) costs = costs_on(*twin, rates);
    for (std::uint32_t i = 0; seed % 3 != 0 && i < 3; ++i) {
        const auto [from, to] = std::array{free_point(), free_point()};
        has_one_way_link = seed % 3 == 2;
        marks.links.push_back({"a link",
                               "l" + std::to_string(i),
                               {from.x, from.y, from.z},
                               {to.x, to.y, to.z},
                               distance(from, to) * random_.between(0.5, 1.5),
                               has_one_way_link && i == 0,
                               i < 2});
        if (i < 2) twin_marks.links.push_back(marks.links.back());
    }
    twin_pathfinder.reset();
    twin = bake_map(mixer.twin_level, twin_marks);
    twin_pathfinder.emplace(*twin);
    map = bake_map(mixer.level, marks);
    world.emplace(*map, WorldOptions{.max_agents = 0, .max_obstacles = 16});
    for (const std::vector<Vec3>& crate : crates) EXPECT_TRUE(world->add_obstacle({{crate}}));
    pathfinder.emplace(*world);
}

Vec3 MixedLevel::free_point() {
    while (true) {
        const Vec3 point = twin->profile().random_point(random_.next());
        const auto wall = twin_pathfinder->nearest_wall(point, 0.02, {costs});
        if (wall.error() == Status::unreachable) return point;
    }
}

void MixedLevel::expect_clear(const Path& path, const Query& query) {
    ASSERT_GE(path.corners.size(), 2);
    EXPECT_THAT(path.corners.front(), is_near(query.from, 1e-3));
    EXPECT_THAT(path.corners.back(), is_near(query.to, 1e-3));
    for (std::size_t i = 1; i < path.corners.size(); ++i) {
        if (std::ranges::count(path.links, i - 1, &PathLink::from) > 0) continue;
        // The two maps round their corners apart, so a leg may graze the twin's walls.
        for (const double fraction : {0.1, 0.3, 0.5, 0.7, 0.9}) {
            if (!twin->profile().is_flat()) break;
            const Vec3 point =
                path.corners[i - 1] + (path.corners[i] - path.corners[i - 1]) * fraction;
            EXPECT_TRUE(twin->profile().nearest_point(point, 0.01))
                << "leg " << i << " at " << point;
        }
        // In 3D both have one mesh, and only impassable ground has corners that a ray may not pass.
        const auto ray =
            twin->profile().is_flat() || !costs.empty() || twin->marks().terrains().size() > 1
                ? std::nullopt
                : std::optional(twin_pathfinder->raycast(path.corners[i - 1], path.corners[i]));
        EXPECT_TRUE(!ray || (*ray && distance((*ray)->end, path.corners[i]) < 0.01))
            << "leg " << i << " to " << path.corners[i];
    }
}

} // namespace taut::test
