// The bake pipeline. The steps appear below in the order in which they run, and `bake`, at the
// end, drives them. The names in quotes are the stages that progress and timings report.
//
// Once for the level:
//   1. Check the settings, and resolve the names of the level's marks: its regions, terrains,
//      doors, links and nodes.
// For each profile, which is one kind of agent:
//   2. Pad the walls by the agent's radius, and triangulate the ground that is left ("surface").
//      This is the navmesh. See ground/ and ground3d/.
//   3. Keep the walls that a position could snap through ("walls"), find the gaps that are only
//      just too narrow ("gaps"), lift the props out of the mesh ("props"), and lay the marks over
//      it ("marks"). See ground/snap_walls.hpp, props/ and marks/.
//   4. Build the network that queries search: the visibility graph of the corners and the marks'
//      nodes ("edges"), its A* heuristic ("landmarks") and its contraction hierarchy ("ranking",
//      "shortcuts"). See graph/.
//   5. Compile the tactics tree.
// Once for the map:
//   6. Encode the file, and load it back as a game would. See encode/.
//   7. Check that the required nodes can reach each other. See required_nodes.hpp.

#include "bake/bake.hpp"

#include "bake/common/arena_copy.hpp"
#include "bake/encode/tactics.hpp"
#include "bake/encode/writer.hpp"
#include "bake/graph/bake_network.hpp"
#include "bake/ground/from_flat_level.hpp"
#include "bake/ground/from_navmesh.hpp"
#include "bake/ground/snap_walls.hpp"
#include "bake/ground3d/from_model.hpp"
#include "bake/marks/manual_coverage.hpp"
#include "bake/marks/overlay.hpp"
#include "bake/marks/stored_marks.hpp"
#include "bake/props/lift_props.hpp"
#include "bake/required_nodes.hpp"
#include "bake/settings/write_toml.hpp"
#include "maps/level/input_error.hpp"
#include "runtime/internal/map.hpp"

#include <deque>
#include <stdexcept>

namespace taut::bake {
namespace {

// Step 1. Fills in the settings that depend on the level, and checks them all. A Detour mesh was
// built for one size of agent, which overrides the settings. On a flat level, the default radius is
// measured in tiles.
Settings settings_for_level(const maps::AnyLevel& level, Settings settings) {
    if (const auto* const navmesh = std::get_if<maps::Navmesh>(&level)) {
        settings.radius.value = navmesh->radius;
        settings.height.value = headroom_of(*navmesh);
        settings.climb.value = navmesh->climb;
        settings.up.value = Settings().up.value;
    }
    if (const auto* const flat = std::get_if<maps::Level>(&level);
        flat != nullptr && !settings.radius.is_given) {
        settings.radius.value *= flat->tile_size;
        settings.radius.is_given = true; // A trial bake must not scale it again.
    }
    check_ranges(settings);
    return settings;
}

// Step 2. Each kind of level has its own route to padded ground. From there on all are baked alike.
PaddedGround bake_ground(const maps::AnyLevel& level, const Settings& settings,
                         const Progress& progress) {
    if (const auto* const model = std::get_if<maps::Model>(&level))
        return build_padded_ground(*model, settings, progress);
    if (const auto* const navmesh = std::get_if<maps::Navmesh>(&level))
        return build_padded_ground(*navmesh);
    return build_padded_ground(std::get<maps::Level>(level), settings.radius.value, progress);
}

// The stored form of padded ground, with no marks or network. It points into both arguments.
StoredProfile stored_ground(const PaddedGround& ground, const Settings& settings,
                            std::span<const SnapWall> snap_walls = {}) {
    return {settings.radius.value,
            ground.grid,
            ground.surface.points,
            ground.surface.faces,
            {ground.unpadded.points, ground.unpadded.faces, ground.unpadded.next_on_wall},
            ground.detail_mesh.stored(),
            {},
            {},
            settings.name,
            {},
            snap_walls,
            ground.props.stored()};
}

// These two load a profile as the runtime would, so that the later steps can use the runtime's
// queries on it. What they load points into `arena`.
ProfileData load_ground(const StoredProfile& stored, Arena& arena) {
    Arena scratch;
    if (const auto profile = build_ground(stored, arena, scratch)) return *profile;
    if (arena.failed() || scratch.failed()) throw std::bad_alloc();
    throw maps::InputError("its polygons do not fit together into one surface");
}

void load_network_and_marks(ProfileData& profile, const StoredProfile& stored,
                            const MarkTable& marks, Arena& arena) {
    Arena scratch;
    if (add_network_and_marks(profile, stored, marks, arena, scratch)) return;
    if (arena.failed() || scratch.failed()) throw std::bad_alloc();
    throw std::logic_error("the marks do not fit the mesh");
}

// Bakes one profile after another, and owns what they produce until the map is encoded.
struct MapBaker {
    const maps::AnyLevel& level;
    const ResolvedMarks& resolved;
    StageRunner stages;
    Arena arena{}; // Holds the stored walls, marks, overlays and tactics.
    // `profiles` points into these, and a deque does not move its items as it grows.
    std::deque<PaddedGround> grounds{};
    std::deque<BakedNetwork> networks{};
    // These three are shared by all profiles, and are built along with the first.
    RegionTree region_tree{};
    StoredMarks marks{};
    MarkTable mark_table{}; // `marks`, loaded.
    std::vector<StoredProfile> profiles{};
    std::vector<ProfileDiagnostics> diagnostics{};
    std::vector<std::string> warnings = resolved.warnings;

    // The last part of step 3, for the profile that was last added to `profiles`.
    BakedMarks bake_marks(const ProfileData& profile, const Settings& settings,
                          std::vector<std::string>& profile_warnings) {
        const CellMarks cell_marks = mark_cells(resolved, profile);
        if (profiles.size() == 1) {
            region_tree = build_region_tree(resolved, cell_marks, profile, arena);
            marks = store_marks(resolved, region_tree, profile.mesh.is_flat(), arena);
            mark_table = build_mark_table(marks, profile.grid.up, arena).value();
        }
        return OverlayBuilder{resolved, region_tree, mark_table, arena, profile_warnings}.build(
            profile, cell_marks, settings);
    }

    // Step 4. The network's nodes are loaded first, so that visibility queries can find them.
    void add_network(ProfileData& data, StoredProfile& stored, BakedMarks baked_marks,
                     const Settings& settings, Arena& profile_arena) {
        stored.overlay = baked_marks.overlay;
        BakedNetwork& network = networks.emplace_back(
            network_of_nodes(data.mesh, std::move(baked_marks.extra_nodes), settings.is_manual()));
        stored.network = network.stored();
        load_network_and_marks(data, stored, mark_table, profile_arena);
        network = bake_network(data, baked_marks.along_borders, settings.effort.value, stages);
        stored.network = network.stored();
    }

    // Records what a manual network fails to cover, and warns of it.
    void judge_manual_network(ProfileData& data, StoredProfile& stored,
                              std::vector<std::string>& profile_warnings, Arena& profile_arena) {
        load_network_and_marks(data, stored, mark_table, profile_arena);
        stored.overlay.blind_spots = copy_to_arena(blind_spots(data), arena);
        flag_unjoined(networks.back().extra_nodes, data);
        data.network.extra_nodes = stored.network.extra_nodes;
        if (!stored.overlay.blind_spots.empty())
            profile_warnings.emplace_back(
                "some ground sees no node, so few paths can start or end there");
        if (!unjoined_nodes(data).empty())
            profile_warnings.emplace_back("some nodes are not joined to the rest");
    }

    // Runs steps 2 to 5 for one profile.
    void add_profile(const Settings& settings) {
        PaddedGround& ground =
            grounds.emplace_back(stages.run("surface", [&](const Progress& progress) {
                return bake_ground(level, settings, progress);
            }));
        StoredProfile& stored = profiles.emplace_back(stored_ground(ground, settings));
        Arena profile_arena;
        ProfileData data = load_ground(stored, profile_arena);

        // Step 3. The walls come first, because links and named nodes snap to the mesh.
        stored.snap_walls = stages.run("walls", [&](const Progress&) {
            return copy_to_arena(select_snap_walls(ground.walls, data), arena);
        });
        const auto snap_walls = build_snap_walls(stored.snap_walls, data.mesh.detail_mesh,
                                                 profile_arena, profile_arena);
        if (!snap_walls) throw std::bad_alloc();
        data.snap_walls = *snap_walls;
        // The gaps that are only just too narrow are found while the mesh still has every hole.
        diagnostics.push_back(stages.run("gaps", [&](const Progress&) {
            return ProfileDiagnostics{
                find_near_misses(std::move(ground.narrow_gaps), data.mesh, data.grid, data.radius),
                ground.dropped};
        }));
        // A manual network's paths may bend only at its own nodes, so it has no use for props.
        if (stages.run("props", [&](const Progress&) {
                return !settings.is_manual() && lift_props(data, ground);
            })) {
            stored = stored_ground(ground, settings, stored.snap_walls);
            data = load_ground(stored, profile_arena);
        }

        std::vector<std::string> profile_warnings = ground.warnings;
        BakedMarks baked_marks = stages.run(
            "marks", [&](const Progress&) { return bake_marks(data, settings, profile_warnings); });

        add_network(data, stored, std::move(baked_marks), settings, profile_arena);
        if (settings.is_manual())
            judge_manual_network(data, stored, profile_warnings, profile_arena);

        // Step 5. The tree comes after the marks because it may name terrains and regions.
        stored.tactics =
            store_tactics_tree(or_default(settings.tactics.value),
                               vocabulary_with(settings.requirements.value), mark_table, arena);

        for (const std::string& warning : profile_warnings)
            warnings.push_back(
                settings.name.empty()
                    ? warning
                    : fmt::format("profile {}: {}", maps::quote(settings.name), warning));
    }
};

// Runs `action`, and puts the profile's name, if it has one, in front of any InputError's message.
template <class Action> auto with_profile_context(const Settings& settings, Action action) {
    return settings.name.empty()
               ? action()
               : maps::with_error_context("profile " + maps::quote(settings.name), action);
}

// Runs steps 2 to 5 for every profile, and then step 6.
Baked bake_map(const maps::AnyLevel& level, const ResolvedMarks& resolved,
               std::span<const Settings> profiles, const StageProgress& progress) {
    MapBaker baker{level, resolved, {progress}};
    for (const Settings& settings : profiles)
        with_profile_context(settings, [&] { baker.add_profile(settings); });

    // Step 6. The loader checks every count and index, so a malformed map fails here, not in a
    // game.
    const std::string toml = to_toml(profiles);
    std::vector<std::byte> file = encode({toml, baker.marks, baker.profiles});
    LoadResult map = Map::load(file);
    if (!map)
        throw std::runtime_error(
            fmt::format("the baked map does not load: {}", describe(map.error())));
    return {std::move(file), std::move(*map), std::move(baker.diagnostics),
            std::move(baker.warnings), std::move(baker.stages.times)};
}

} // namespace

Baked bake(const maps::AnyLevel& level, const maps::Marks& extra_marks,
           std::vector<Settings> profiles, const StageProgress& progress) {
    // Step 1.
    check_profiles(profiles);
    for (Settings& settings : profiles) settings = settings_for_level(level, settings);
    const ResolvedMarks resolved = resolve_marks(level, extra_marks, profiles);

    // Steps 2 to 6.
    Baked baked = bake_map(level, resolved, profiles, progress);

    // Step 7. To explain a failure, the check makes trial bakes with other settings.
    const Rebake rebake = [&](const Settings& settings) {
        const Settings trial = settings_for_level(level, settings);
        return bake_map(level, resolved, {&trial, 1}, progress);
    };
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        with_profile_context(profiles[i], [&] {
            check_required_nodes(resolved, baked.map.profiles()[i], profiles[i],
                                 baked.diagnostics[i].near_misses, rebake);
        });
    }
    return baked;
}

} // namespace taut::bake
