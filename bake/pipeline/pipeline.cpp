// The bake pipeline. The steps appear below in the order in which they run, and `Pipeline`, at
// the end, drives them. The names in quotes are the stages that progress and timings report.
//
// Once for the level:
//   1. Combine the parts (see parts/), check the settings, and resolve the names of the level's
//      marks: its regions, terrains, doors, links and nodes.
// For each profile, which is one kind of agent:
//   2. Pad the walls by the agent's radius, and triangulate the ground that is left ("surface").
//      This is the navmesh. See ground/ and ground3d/.
//   3. Keep the walls that a position could snap through ("walls"), find the gaps that are only
//      just too narrow ("gaps"), choose the drops and jumps ("leaps"), lift the props out of the
//      mesh ("props"), and lay the marks over it ("marks"). See profile_ground.hpp and marks/.
//   4. Build the network that queries search: the visibility graph of the corners and the marks'
//      nodes ("edges"), its A* heuristic ("landmarks") and its contraction hierarchy ("ranking",
//      "shortcuts"). See graph/.
//   5. Compile the tactics tree.
// Once for the map:
//   6. Encode the file, and load it back as a game would. See encode/.
//   7. Check that the required nodes can reach each other. See required_nodes.hpp.

#include "bake/pipeline/pipeline.hpp"

#include "bake/common/arena_copy.hpp"
#include "bake/encode/tactics.hpp"
#include "bake/encode/writer.hpp"
#include "bake/graph/bake_network.hpp"
#include "bake/marks/manual_coverage.hpp"
#include "bake/marks/overlay.hpp"
#include "bake/marks/stored_marks.hpp"
#include "bake/pipeline/required_nodes.hpp"
#include "bake/settings/write_toml.hpp"
#include "maps/level/input_error.hpp"
#include "runtime/internal/map.hpp"

#include <deque>
#include <stdexcept>

namespace taut::bake {
namespace {

// What this loads points into `arena`.
void load_network_and_marks(ProfileData& profile, const StoredProfile& stored,
                            const MarkTable& marks, Arena& arena) {
    Arena scratch;
    if (add_network_and_marks(profile, stored, marks, arena, scratch)) return;
    if (arena.failed() || scratch.failed()) throw std::bad_alloc();
    throw std::logic_error("the marks do not fit the mesh");
}

// Bakes one profile after another, and owns what they produce until the map is encoded.
struct MapBaker {
    const ResolvedMarks& resolved;
    StageRunner stages;
    Arena arena{}; // Holds the stored marks, overlays and tactics.
    // `profiles` points into these, and a deque does not move its items as it grows.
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

    // Runs the rest of steps 3 to 5 for one profile. The ground must last until the map is encoded.
    void add_profile(const ProfileGround& ground, const Settings& settings) {
        StoredProfile& stored = profiles.emplace_back(ground.stored);
        ProfileData data = ground.loaded;
        Arena profile_arena;
        diagnostics.push_back(ground.diagnostics);
        std::vector<std::string> profile_warnings = ground.padded.warnings;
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

// Runs steps 2 to 5 for every profile, and then step 6. `grounds` has a cache for each profile.
// The leaps are added to `resolved`.
Baked bake_map(const CombinedLevel& level, ResolvedMarks& resolved,
               std::span<const Settings> profiles, std::span<ProfileGroundCache> grounds,
               Allocator allocator, const StageProgress& progress) {
    MapBaker baker{resolved, {progress}};
    // The profiles share one list of links, so all their grounds come before any one's marks.
    std::vector<const ProfileGround*> built;
    std::size_t tiles_built = 0;
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        built.push_back(with_profile_context(
            profiles[i], [&] { return &grounds[i].ground_of(level, profiles[i], baker.stages); }));
        tiles_built += built[i]->tiles_built;
        if (!level.model_parts.empty())
            add_leaps(resolved, built[i]->padded.leaps, profiles[i], level.up);
    }
    for (std::size_t i = 0; i < profiles.size(); ++i)
        with_profile_context(profiles[i], [&] { baker.add_profile(*built[i], profiles[i]); });

    // Step 6. The loader checks every count and index, so a malformed map fails here, not in a
    // game.
    const std::string toml = to_toml(profiles);
    std::vector<std::byte> file = encode({toml, baker.marks, baker.profiles});
    LoadResult map = Map::load(file, allocator);
    if (map.error() == LoadError::out_of_memory) throw std::bad_alloc();
    if (!map)
        throw std::runtime_error(
            fmt::format("the baked map does not load: {}", describe(map.error())));
    return {std::move(file),
            std::move(*map),
            std::move(baker.diagnostics),
            std::move(baker.warnings),
            std::move(baker.stages.times),
            tiles_built};
}

} // namespace

Pipeline::Pipeline(std::vector<Settings> profiles, PipelineOptions options)
    : profiles_(std::move(profiles)), options_(options) {
    check_profiles(profiles_);
    for (std::size_t i = 0; i < profiles_.size(); ++i) grounds_.emplace_back(options);
}

Baked Pipeline::build(const Parts& parts, const StageProgress& progress) {
    // Step 1.
    const CombinedLevel level = combine_parts(parts, profiles_[0]);
    std::vector<Settings> profiles = profiles_;
    for (Settings& settings : profiles) settings = settings_for_level(level, settings);
    const auto resolve = [&] {
        ResolvedMarks marks =
            resolve_marks(level.levels, level.marks, profiles, !options_.is_in_a_game);
        if (!level.chunks.empty())
            marks.is_loaded_at = [&](const maps::Position& at) { return level.is_loaded_at(at); };
        return marks;
    };
    ResolvedMarks resolved = resolve();

    // Steps 2 to 6.
    Baked baked = bake_map(level, resolved, profiles, grounds_, options_.allocator, progress);

    // Step 7. To explain a failure, the check makes trial bakes with other settings. In a streamed
    // world, the way between two nodes may lie through chunks that are not loaded.
    const Rebake rebake = [&](const Settings& settings) {
        const Settings trial = settings_for_level(level, settings);
        ProfileGroundCache ground({});
        ResolvedMarks trial_marks = resolve();
        return bake_map(level, trial_marks, {&trial, 1}, {&ground, 1}, default_allocator(),
                        progress);
    };
    for (std::size_t i = 0; i < profiles.size() && !resolved.is_streamed(); ++i) {
        with_profile_context(profiles[i], [&] {
            check_required_nodes(resolved, baked.map.profiles()[i], profiles[i], rebake);
        });
    }
    return baked;
}

Baked bake(const maps::AnyLevel& level, const maps::Marks& extra_marks,
           std::vector<Settings> profiles, const StageProgress& progress) {
    return Pipeline(std::move(profiles)).build({part_viewing(level, extra_marks)}, progress);
}

} // namespace taut::bake
