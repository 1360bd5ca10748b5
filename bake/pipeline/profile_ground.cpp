#include "bake/pipeline/profile_ground.hpp"

#include "bake/ground/from_flat_level.hpp"
#include "bake/ground/from_navmesh.hpp"
#include "bake/ground/snap_walls.hpp"
#include "bake/leaps/choose_leaps.hpp"
#include "bake/props/lift_props.hpp"

namespace taut::bake {
namespace {

// Fills in the stored and loaded forms from the padded ground and the snap walls.
void store_and_load(ProfileGround& ground, const Settings& settings) {
    const PaddedGround& padded = ground.padded;
    ground.stored = {settings.radius.value,
                     padded.grid,
                     padded.surface.points,
                     padded.surface.faces,
                     {padded.unpadded.points, padded.unpadded.faces, padded.unpadded.next_on_wall},
                     padded.detail_mesh.stored(),
                     {},
                     {},
                     ground.arena.copy<char>(settings.name),
                     {},
                     ground.snap_walls,
                     padded.props.stored()};
    Arena scratch;
    const auto loaded = build_ground(ground.stored, ground.arena, scratch);
    if (ground.arena.failed() || scratch.failed()) throw std::bad_alloc();
    if (!loaded) throw maps::InputError("its polygons do not fit together into one surface");
    ground.loaded = *loaded;
}

void finish_ground(ProfileGround& ground, const Settings& settings, StageRunner& stages) {
    store_and_load(ground, settings);
    ProfileData& loaded = ground.loaded;
    // The walls come first, because links and named nodes snap to the mesh.
    ground.stored.snap_walls = ground.snap_walls = stages.run(
        "walls", [&](const Progress&) { return select_snap_walls(ground.padded.walls, loaded); });
    const auto snap_walls =
        build_snap_walls(ground.snap_walls, loaded.mesh.detail_mesh, ground.arena, ground.arena);
    if (!snap_walls) throw std::bad_alloc();
    loaded.snap_walls = *snap_walls;
    // The gaps that are only just too narrow are found while the mesh still has every hole.
    ground.diagnostics = stages.run("gaps", [&](const Progress&) {
        return ProfileDiagnostics{find_near_misses(std::move(ground.padded.narrow_gaps),
                                                   loaded.mesh, loaded.grid, loaded.radius),
                                  ground.padded.dropped};
    });
    if (!ground.padded.leaps.empty()) {
        ground.padded.leaps = stages.run(
            "leaps", [&](const Progress&) { return choose_leaps(ground.padded.leaps, loaded); });
    }
    // A manual network's paths may bend only at its own nodes, so it has no use for props.
    if (stages.run("props", [&](const Progress&) {
            return !settings.is_manual() && lift_props(loaded, ground.padded);
        }))
        store_and_load(ground, settings);
}

} // namespace

// Each kind of level has its own route to padded ground. From there on all are baked alike.
PaddedGround ProfileGroundCache::pad_ground(const CombinedLevel& level, const Settings& settings,
                                            const Progress& progress) {
    if (level.model_parts.empty()) model_ground_.reset();
    if (level.navmesh() != nullptr) return build_padded_ground(*level.navmesh());
    if (level.flat() != nullptr)
        return build_padded_ground(*level.flat(), settings.radius.value, progress);
    if (!model_ground_ || model_ground_->up() != level.up)
        model_ground_.emplace(settings, level.up);
    return model_ground_->build(level.model_parts, progress);
}

const ProfileGround& ProfileGroundCache::ground_of(const CombinedLevel& level,
                                                   const Settings& settings, StageRunner& stages) {
    if (ground_ && serials_ == level.ground_serials) {
        ground_->tiles_built = 0;
        return *ground_;
    }
    ground_.reset();
    serials_ = level.ground_serials;
    auto ground = std::make_unique<ProfileGround>();
    ground->padded = stages.run(
        "surface", [&](const Progress& progress) { return pad_ground(level, settings, progress); });
    ground->tiles_built = model_ground_ ? model_ground_->built_tile_count() : 0;
    if (!options_.keeps_tiles) model_ground_.reset();
    if (options_.is_in_a_game) ground->padded.narrow_gaps.clear();
    finish_ground(*ground, settings, stages);
    ground_ = std::move(ground);
    return *ground_;
}

} // namespace taut::bake
