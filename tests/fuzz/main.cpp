// The libFuzzer entry points, with targets for the map loader, for chunks and for saves, and one
// for each parser.
// `--target=NAME` chooses the target, and without it the program lists their names. scripts/fuzz
// runs them all.
//
// A target may accept its input or refuse it. It fails on a crash, a hang, a sanitizer's report or
// any exception other than InputError, and some targets also abort on a wrong result.

#include "bake/encode/writer.hpp"
#include "bake/settings/read_settings.hpp"
#include "bake/settings/settings.hpp"
#include "bake/settings/write_toml.hpp"
#include "maps/dungeon/generate.hpp"
#include "maps/formats.hpp"
#include "maps/models/collada.hpp"
#include "maps/models/fbx_blend_shapes.hpp"
#include "maps/models/gltf.hpp"
#include "maps/models/obj.hpp"
#include "maps/models/ply.hpp"
#include "maps/parsing/files.hpp"
#include "maps/parsing/other_formats.hpp"
#include "maps/scenes/query_file.hpp"
#include "maps/scenes/scene.hpp"
#include "maps/scenes/trace.hpp"
#include "maps/tiled/map.hpp"
#include "runtime/internal/map.hpp"
#include "runtime/internal/save.hpp"
#include "taut/builder.hpp"
#include "tests/fuzz/exercise.hpp"
#include "tests/fuzz/random_game.hpp"

#include <cstdlib>

namespace taut::fuzz {
namespace {

using FuzzTarget = std::function<void(std::string_view)>;

void try_reading(const FuzzTarget& read, std::string_view text) {
    try {
        read(text);
    } catch (const maps::InputError&) {
        // Refusing bad input is correct. Any other exception escapes, and fails the run.
    }
}

// Repairs the header's size and checksum first, or the loader would refuse nearly every input
// before it read the contents.
std::vector<std::byte> with_header_repaired(std::string_view bytes) {
    const auto given = std::as_bytes(std::span(bytes));
    std::vector file(given.begin(), given.end());
    if (file.size() >= format::header_size) bake::write_size_and_checksum(file);
    return file;
}

void load_and_use(std::string_view bytes) {
    if (const LoadResult map = Map::load(with_header_repaired(bytes)); map && !exercise(*map))
        std::abort();
}

// A chunk may rightly hold a square kilometre of ground, which would only slow the fuzzer down. So
// a build of many tiles is cancelled.
void build_chunk_and_use(std::string_view bytes) {
    struct LimitedJobs final : JobSystem {
        explicit LimitedJobs(Build limited) : build(std::move(limited)) {}

        void run(std::uint32_t count, Job job) override {
            if (count > 100 && build.progress().stage == std::string_view("surface"))
                build.cancel();
            for (std::uint32_t piece = 0; piece < count; ++piece) job(piece);
        }

        Build build;
    };
    Builder builder;
    if (!builder.put_chunk(1, with_header_repaired(bytes))) return;
    LimitedJobs jobs(builder.begin());
    if (const BuiltMap built = jobs.build.run(&jobs); built.map && !exercise(*built.map))
        std::abort();
}

struct SilentWatcher final : Watcher {};

// A game that is under way on the fixture that has the most marks, with a search left unfinished.
struct SavedGame {
    SavedGame() {
        add_random_agents(world, map, 1, 16);
        for (std::uint64_t frame = 0; frame < 200; ++frame) {
            world.step(1.0 / 30);
            give_random_commands(world, map, frame);
        }
        const std::array centre{map.profile().random_point(1)};
        if (!world.watch(Shape{centre, 9}, watcher) || !world.watch(RegionId::world, watcher))
            std::abort();
        world.send(Everyone{}, centre[0], {.partial = true});
        world.step(1.0 / 30);
        bytes = save_of(world);
    }

    std::string file =
        maps::read_bytes(TAUT_SOURCE_DIR "/tests/fixtures/keep-1.taut", maps::limits::map_bytes);
    Map map = Map::load(std::as_bytes(std::span(file))).value();
    World world{map, {.max_agents = 32, .max_obstacles = 16, .planning_budget = 30}};
    SilentWatcher watcher;
    std::vector<std::byte> bytes;
};

// Next to no random bytes are a save, so the input is a list of changes to a real one. Each is an
// offset of two bytes, and the byte to put there. A refusal must leave the world as it was.
void restore_and_play(std::string_view changes) {
    static SavedGame game;
    std::vector<std::byte> bytes = game.bytes;
    for (auto rest = std::as_bytes(std::span(changes)); rest.size() >= 3; rest = rest.subspan(3))
        bytes[format::little_endian(rest.first(2)) % bytes.size()] = rest[2];
    seal_save(bytes);
    if (game.world.restore(game.bytes) != WorldError::no_error) std::abort();
    if (game.world.restore(bytes) != WorldError::no_error) {
        if (save_of(game.world) != game.bytes) std::abort();
        return;
    }
    for (std::uint64_t frame = 0; frame < 4; ++frame) {

        game.world.step(1.0 / 30);
        give_random_commands(game.world, game.map, frame + changes.size());
    }
}

// Gives the text to all three readers of GeoJSON: those for levels, props and marks.
void read_features(std::string_view text) {
    try_reading(maps::parse_geojson, text);
    try_reading(maps::parse_props, text);
    maps::parse_marks(text, "marks");
}

// The input serves as the Tiled map, as its project, and as every file that the map refers to.
void read_tiled(std::string_view text) {
    const maps::Json document = maps::tiled::parse_document(text);
    maps::tiled::ClassDefaults classes;
    classes.add(document);
    maps::Remarks remarks;
    maps::tiled::level_of(
        document, {}, [&](const std::filesystem::path& /*file*/) { return std::string(text); },
        classes, {}, remarks);
}

void read_obj(std::string_view text) { maps::parse_obj(text, {.exclude = {"*le?f*"}}); }

// The input serves as the glTF file, and also as every buffer that it refers to.
void read_gltf(std::string_view bytes) {
    maps::parse_gltf(bytes, [&](const std::string& /*uri*/) { return std::string(bytes); });
}

// Taut's own part in reading Assimp's formats, and in naming the format of a file that is refused.
// Assimp itself is not built for fuzzing.
void read_round_assimp(std::string_view bytes) {
    maps::other_format_message(bytes, ".obj");
    try_reading(maps::collada_shapes, bytes);
    try_reading(maps::ply_shapes, bytes);
    maps::parse_blend_shape_weights(bytes);
}

void read_navmesh(std::string_view bytes) { maps::parse_navmesh(bytes); }

// Large dungeons are skipped, because they would only slow the fuzzer down. The text's size serves
// as the seed.
void generate_dungeon(std::string_view text) {
    const maps::dungeon::Recipe recipe = maps::dungeon::parse_recipe(text);
    if (recipe.size.x * recipe.size.y <= 10'000) generate(recipe, text.size());
}

// Any settings that can be read must survive a round trip: saving them, reading that and saving
// again must give the same text.
void read_settings(std::string_view text) {
    const std::string saved = bake::to_toml(bake::profiles_from_toml(text));
    std::string saved_again;
    try_reading(
        [&](std::string_view toml) { saved_again = bake::to_toml(bake::profiles_from_toml(toml)); },
        saved);
    if (saved_again != saved) std::abort();
}

const std::map<std::string_view, FuzzTarget> targets{{"map", load_and_use},
                                                     {"chunk", build_chunk_and_use},
                                                     {"save", restore_and_play},
                                                     {"geojson", read_features},
                                                     {"grid", maps::parse_moving_ai},
                                                     {"mesh", maps::parse_polyanya},
                                                     {"trips", maps::parse_query_file},
                                                     {"trace", maps::parse_trace},
                                                     {"scene", maps::parse_scene},
                                                     {"settings", read_settings},
                                                     {"obj", read_obj},
                                                     {"gltf", read_gltf},
                                                     {"assimp", read_round_assimp},
                                                     {"navmesh", read_navmesh},
                                                     {"tiled", read_tiled},
                                                     {"recipe", generate_dungeon}};

const FuzzTarget* chosen_target = nullptr;

} // namespace
} // namespace taut::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    using namespace taut::fuzz;
    for (const std::string_view argument :
         std::span(*arguments, static_cast<std::size_t>(*count))) {
        for (const auto& [name, target] : targets) {
            if (argument == fmt::format("--target={}", name)) chosen_target = &target;
        }
    }
    if (chosen_target != nullptr) return 0;
    for (const auto& [name, target] : targets) fmt::print("{}\n", name);
    std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    taut::fuzz::try_reading(*taut::fuzz::chosen_target, {bytes, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
