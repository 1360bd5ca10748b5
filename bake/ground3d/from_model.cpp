#include "bake/ground3d/from_model.hpp"

#include "bake/common/parallel.hpp"
#include "bake/common/serial.hpp"
#include "bake/ground3d/build_tile.hpp"
#include "bake/ground3d/islands.hpp"
#include "bake/ground3d/thin_walls.hpp"
#include "bake/padding/fit_grid.hpp"

namespace taut::bake {
namespace {

// The map's grid reaches this many radii beyond the ground, to hold bevels and crack covers.
constexpr double grid_margin_radii = 8;

const Settings& checked_agent(const Settings& settings) {
    if (settings.radius.value == 0) throw maps::InputError("a 3D level needs a radius above 0");
    if (settings.climb.value >= settings.height.value) {
        throw maps::InputError("the climb of {} must be less than the height of {}",
                               settings.climb.value, settings.height.value);
    }
    if (settings.height.value < settings.radius.value / 4) {
        throw maps::InputError("the height of {} must be at least a quarter of the radius of {}",
                               settings.height.value, settings.radius.value);
    }
    // The search for a landing grows with the gap, and one this wide most likely means wrong units.
    constexpr double max_jump_radii = 64;
    if (settings.jump.value > max_jump_radii * settings.radius.value) {
        throw maps::InputError("the jump of {} passes the limit of {} times the radius of {}",
                               settings.jump.value, max_jump_radii, settings.radius.value);
    }
    return settings;
}

// The runtime locates points quickest on a grid that the level fills, so the lattice is subdivided
// as far as will fit. That costs nothing in the file, which leaves out the zero bits.
void refine_grid(PaddedGround& ground, const Cuboid& bounds) {
    double reach = 0;
    const auto reach_to = [&](Vec2 point) {
        reach = std::max({reach, std::abs(point.x), std::abs(point.y)});
    };
    reach_to(bounds.low.xy);
    reach_to(bounds.high.xy);
    // Only a damaged chunk's tiles can lie outside the bounds.
    for (const auto* const points : {&ground.surface.points, &ground.detail_mesh.points}) {
        for (const Point point : *points) reach_to(to_vec(point));
    }
    for (const NarrowGap& gap : ground.narrow_gaps) reach_to(gap.centre());
    const std::int32_t factor = 1 << std::max(0, std::ilogb(coordinate_limit / reach));
    ground.grid.step /= factor;
    for (auto* const points : {&ground.surface.points, &ground.detail_mesh.points}) {
        for (Point& point : *points) point = {point.x * factor, point.y * factor};
    }
    for (WallSegment& wall : ground.walls) {
        for (Place* const end : {&wall.from, &wall.to})
            *end = {end->xy * factor, end->height * factor};
    }
    for (NarrowGap& gap : ground.narrow_gaps)
        gap = {gap.from * factor, gap.to * factor, gap.height * factor};
}

} // namespace

Up up_of(const maps::Model& model, const Settings& settings) {
    const bool is_z = settings.up.value == "auto" ? model.is_z_up : settings.up.value == "z";
    return is_z ? Up::z : Up::y;
}

ModelGround::ModelGround(const Settings& settings, Up up)
    : settings_(checked_agent(settings)), lattice_{{}, lattice_step_for(settings.radius.value), up},
      agent_(agent_shape_of(settings, lattice_.step)) {}

double ModelGround::tile_width() const { return tile_width_of(agent_) * lattice_.step; }

double ModelGround::chunk_margin() const {
    return (tile_width_of(agent_) / 2 - source_window(agent_).low.xy.x + 1) * lattice_.step;
}

ModelGround::PreparedPart ModelGround::prepare(const ModelPart& part) const {
    const maps::Model no_model;
    const maps::Model& model = part.model != nullptr ? *part.model : no_model;
    PreparedPart prepared{PartGeometry(source_triangles_of(model, lattice_, agent_)),
                          survey_of(model, agent_.max_gradient),
                          {}};
    for (const maps::Obstacle& obstacle : part.obstacles)
        prepared.obstacles.push_back({ObstacleFootprint(obstacle, lattice_, agent_)});
    return prepared;
}

void ModelGround::stand_obstacle(PreparedObstacle& obstacle, const LevelGeometry& models) const {
    auto ground = models.serials_of(models.parts_near(obstacle.footprint.column()));
    if (obstacle.geometry && ground == obstacle.ground) return;
    std::vector<SourceTriangle> triangles;
    obstacle.footprint.add_triangles(triangles, models, agent_);
    obstacle.geometry.emplace(std::move(triangles));
    obstacle.serial = new_serial();
    obstacle.ground = std::move(ground);
}

// The result has each part's model, under the part's own number, and after those the obstacles.
LevelGeometry ModelGround::update_parts(std::span<const ModelPart> parts) {
    auto old = std::exchange(parts_, {});
    std::vector<const ModelPart*> new_parts;
    for (const ModelPart& part : parts) {
        if (!parts_.insert(old.extract(part.serial)).inserted) new_parts.push_back(&part);
    }
    old.clear();
    std::vector<std::optional<PreparedPart>> prepared(new_parts.size());
    parallel_for(new_parts.size(), [&](std::size_t i) {
        prepared[i] =
            maps::with_error_context(new_parts[i]->name, [&] { return prepare(*new_parts[i]); });
    });
    for (std::size_t i = 0; i < prepared.size(); ++i)
        parts_.emplace(new_parts[i]->serial, std::move(prepared[i]).value());

    std::vector<LevelGeometry::Member> members;
    for (const ModelPart& part : parts)
        members.push_back({&parts_.at(part.serial).geometry, part.serial,
                           part.chunk != nullptr ? count_of(members) : none});
    const LevelGeometry models(members);
    for (std::uint32_t number = 0; number < parts.size(); ++number) {
        // A chunk's obstacles stand on its own triangles, as they did when its tiles were built.
        const std::uint32_t chunk = models[number].chunk;
        for (PreparedObstacle& obstacle : parts_.at(parts[number].serial).obstacles) {
            if (chunk == none)
                stand_obstacle(obstacle, models);
            else
                stand_obstacle(obstacle, LevelGeometry({models[chunk]}));
            members.push_back({&obstacle.geometry.value(), obstacle.serial, chunk});
        }
    }
    return LevelGeometry(std::move(members));
}

ChunkSquare ModelGround::square_of(TileId tile, double chunk_size) const {
    const double half = tile_width_of(agent_) / 2;
    return ChunkSquare::at(lattice_.to_level(origin_of(tile, agent_) + Vec2{half, half}),
                           chunk_size, lattice_.up);
}

const ModelGround::PartTiles& ModelGround::tiles_of(const ModelPart& part) {
    PreparedPart& prepared = parts_.at(part.serial);
    if (prepared.tiles) return *prepared.tiles;
    Cuboid window =
        prepared.geometry.ground_bounds().grown(grid_margin_radii * agent_.radius, 0, 0);
    if (part.chunk != nullptr) {
        const Cuboid column = part.chunk->square.column(lattice_.up).grown(tile_width(), 0, 0);
        window = clip_box(window, {lattice_.on_grid(column.low), lattice_.on_grid(column.high)});
    }
    PartTiles tiles{.ground_area = ground_area_of(prepared.geometry, window)};
    check_ground_area(tiles.ground_area, agent_, lattice_);
    tiles.ids = tiles_with_ground(prepared.geometry, window, agent_);
    if (part.chunk != nullptr) {
        const ChunkSquare square = part.chunk->square;
        std::erase_if(tiles.ids, [&](TileId id) { return square_of(id, square.size) != square; });
    }
    return prepared.tiles.emplace(std::move(tiles));
}

std::vector<WantedTile> ModelGround::wanted_tiles(std::span<const ModelPart> parts) {
    std::vector<TileId> ids;
    std::map<ChunkSquare, std::uint32_t> chunks;
    double area = 0;
    for (std::uint32_t number = 0; number < parts.size(); ++number) {
        const PartTiles& tiles = tiles_of(parts[number]);
        // The limit bounds the work of building tiles, which a chunk has had done already.
        if (parts[number].chunk == nullptr)
            check_ground_area(area += tiles.ground_area, agent_, lattice_);
        ids.insert(ids.end(), tiles.ids.begin(), tiles.ids.end());
        if (parts[number].chunk != nullptr) chunks.emplace(parts[number].chunk->square, number);
    }
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());

    std::vector<WantedTile> wanted;
    for (const TileId id : ids) {
        WantedTile& tile = wanted.emplace_back(WantedTile{id});
        const auto chunk =
            chunks.empty() ? chunks.end() : chunks.find(square_of(id, chunks.begin()->first.size));
        if (chunk == chunks.end()) continue;
        tile.chunk = chunk->second;
        const auto& by_agent = parts[tile.chunk].chunk->tiles;
        const auto built = by_agent.find(AgentSize::of(settings_));
        if (built != by_agent.end() && built->second.contains(id))
            tile.built_beforehand = built->second.at(id);
    }
    return wanted;
}

Cuboid ModelGround::ground_bounds() const {
    Cuboid bounds;
    for (const auto& [serial, part] : parts_) bounds.include(part.geometry.ground_bounds());
    return bounds.grown(grid_margin_radii * agent_.radius, 0, 0);
}

// The limits on a level's width and place are those of any grid.
Grid ModelGround::lattice_for(const Cuboid& bounds) const {
    const Vec2 low = lattice_.to_level(bounds.low.xy);
    const Vec2 high = lattice_.to_level(bounds.high.xy);
    const Vec2 centre = fit_grid({{low.x, low.y}, {high.x, high.y}}, settings_.radius.value).origin;
    return lattice_near(centre, lattice_.step, agent_, lattice_.up);
}

BuiltTiles ModelGround::build_tiles(const ModelPart& part) {
    const LevelGeometry level = update_parts({&part, 1});
    if (ground_bounds().is_empty()) return {};
    static_cast<void>(lattice_for(ground_bounds()));
    tiles_.update(wanted_tiles({&part, 1}), level, {}, agent_, [](double) {});
    return tiles_.tiles();
}

PaddedGround ModelGround::build(std::span<const ModelPart> parts, const Progress& progress) {
    const LevelGeometry level = update_parts(parts);
    LevelSurvey survey;
    for (const ModelPart& part : parts) add_survey(survey, parts_.at(part.serial).survey);
    const auto nothing_walkable = [&](const std::vector<DroppedIsland>& dropped) {
        return maps::InputError("nothing is walkable: {}",
                                why_nothing_is_walkable(survey, lattice_.up, settings_, dropped));
    };
    const Cuboid bounds = ground_bounds();
    if (bounds.is_empty()) throw nothing_walkable({});
    const Grid lattice = lattice_for(bounds);
    const Vec2 origin = lattice.origin / lattice.step;

    // Each has a thousandth to spare, for a level that is built to exactly that size.
    const LeapLimits leap_limits{1.001 * settings_.drop.value / lattice.step,
                                 1.001 * settings_.jump.value / lattice.step};
    tiles_.update(wanted_tiles(parts), level, leap_limits, agent_, progress);
    auto [tile_mesh, portals, narrow_gaps, thin_walls] = tiles_.joined(origin, agent_);
    tile_mesh.polygons =
        stitch_tiles(std::move(tile_mesh.polygons), std::move(portals), agent_.height / 2);
    PaddedGround ground{.grid = lattice,
                        .surface = {},
                        .narrow_gaps = std::move(narrow_gaps),
                        .dropped = drop_unusable_islands(tile_mesh, level, agent_, lattice)};
    ground.walls = join_thin_walls(thin_walls, agent_);
    ground.leaps = tiles_.leaps();
    for (Leap& leap : ground.leaps) {
        leap.from = lattice_.on_level(leap.from);
        leap.to = lattice_.on_level(leap.to);
        leap.arc.rise *= lattice_.step;
    }

    RemeshedSurface mesh = remesh(tile_mesh.polygons, agent_.outline_tolerance());
    if (mesh.surface.faces.empty()) throw nothing_walkable(ground.dropped);
    ground.detail_mesh = build_detail_mesh(
        tile_mesh, mesh, {agent_.outline_tolerance().gain, agent_.height_tolerance()}, lattice,
        settings_.height.value, settings_.climb.value);
    ground.surface = std::move(mesh.surface);
    refine_grid(ground, bounds.moved(Vec2{} - origin));
    if (const auto warning = orientation_warning(survey, lattice_.up))
        ground.warnings.push_back(*warning);
    return ground;
}

} // namespace taut::bake
