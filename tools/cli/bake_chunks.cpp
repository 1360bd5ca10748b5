#include "tools/cli/bake_chunks.hpp"

#include "bake/chunks/chunk_cutter.hpp"
#include "maps/formats.hpp"
#include "tools/cli/progress_line.hpp"
#include "tools/common/depfile.hpp"
#include "tools/common/output_file.hpp"

namespace taut::cli {
namespace {

constexpr std::string_view chunk_ending = ".tautc";

bake::Parts read_world(const BakeCommand& command, const maps::Marks& marks, maps::Files& inputs) {
    bake::Parts parts;
    for (const FileName& file : command.levels) {
        maps::Remarks remarks;
        parts.push_back(std::make_shared<const bake::Part>(bake::Part{
            file.string(), std::make_shared<const maps::AnyLevel>(maps::read_level(
                               file, &inputs, command.profiles[0].read_options(), &remarks))}));
        print_warnings(file, remarks.warnings);
    }
    parts.push_back(std::make_shared<const bake::Part>(bake::Part{.marks = marks}));
    return parts;
}

bool names_one_chunk(const FileName& output) {
    return maps::lower_case(output.extension().string()) == chunk_ending;
}

FileName file_of_chunk(const BakeCommand& command, const bake::ChunkSquare& square) {
    if (names_one_chunk(command.output)) return command.output;
    return (command.output.empty() ? command.levels[0].parent_path() : command.output) /
           fmt::format("chunk_{}_{}{}", square.x, square.y, chunk_ending);
}

struct ChunkTotals {
    std::size_t chunks = 0;
    std::size_t written = 0;
    std::size_t tiles_built = 0;
    std::size_t bytes = 0;
};

// A file that already holds the chunk is left as it is, so that what depends on it is not made
// again. Returns whether the square has a file.
bool bake_chunk(const bake::ChunkCutter& cutter, const bake::ChunkSquare& square,
                const FileName& output, bool is_asked_for, ChunkTotals& totals) {
    const bool exists = is_regular_file(output);
    const std::string earlier = maps::with_error_context(output.string(), [&] {
        return exists ? maps::read_bytes(output, maps::limits::map_bytes) : "";
    });
    const auto earlier_bytes = std::as_bytes(std::span(earlier));
    const auto cut = maps::with_error_context(fmt::format("chunk {},{}", square.x, square.y), [&] {
        return cutter.cut(square.x, square.y, earlier_bytes);
    });
    if (!cut.has_ground && !is_asked_for && !exists) return false;
    ++totals.chunks;
    totals.tiles_built += cut.tiles_built;
    totals.bytes += cut.file.size();
    if (std::ranges::equal(cut.file, earlier_bytes)) return true;
    tools::OutputFile file(output);
    file.write(cut.file);
    file.commit();
    ++totals.written;
    return true;
}

// Chunks of an earlier, larger world would be taken for part of this one. They may as well be from
// another bake into the same folder, so they are named and not removed.
void warn_of_other_chunks(const FileName& folder, const std::set<FileName>& baked) {
    std::set<FileName> others;
    for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder)) {
        if (names_one_chunk(entry.path()) && !baked.contains(entry.path().filename()))
            others.insert(entry.path().filename());
    }
    if (!others.empty())
        print_warnings(folder / *others.begin(),
                       {fmt::format("this bake did not make it; the folder has {} such in all",
                                    others.size())});
}

} // namespace

void bake_chunks(const BakeCommand& command, const maps::Marks& marks) {
    if (names_one_chunk(command.output) && command.chunks.size() != 1)
        throw maps::InputError("{} can hold only one chunk; give one --chunk, or a folder",
                               command.output.string());
    if (maps::lower_case(command.output.extension().string()) == ".taut")
        throw maps::InputError("{} names a map, but --chunk-size makes chunks; give a folder",
                               command.output.string());
    const bake::Stopwatch stopwatch;
    maps::Files inputs = command.marks;
    inputs.insert(inputs.end(), command.levels.begin(), command.levels.end());
    inputs.push_back(command.config);
    const bake::ChunkCutter cutter(read_world(command, marks, inputs), command.profiles,
                                   command.chunk_size.value());
    // One piece of a world need not have every name that the settings mention.
    if (command.levels.size() == 1 && command.chunks.empty())
        print_warnings(command.levels[0], cutter.warnings());
    std::vector<bake::ChunkSquare> squares;
    squares.reserve(command.chunks.size());
    for (const auto& [x, y] : command.chunks) squares.push_back({0, x, y});
    if (squares.empty()) squares = cutter.squares();

    const FileName folder = file_of_chunk(command, {}).parent_path();
    if (!folder.empty()) tools::make_folder(folder);
    tools::refuse_to_overwrite(inputs, command.depfile);
    ChunkTotals totals;
    std::string rules;
    std::set<FileName> baked;
    {
        ProgressLine line;
        for (std::size_t i = 0; i < squares.size(); ++i) {
            line.show("chunks", static_cast<double>(i) / static_cast<double>(squares.size()));
            const FileName output = file_of_chunk(command, squares[i]);
            tools::refuse_to_overwrite(inputs, output);
            tools::refuse_to_overwrite({command.depfile}, output);
            if (!bake_chunk(cutter, squares[i], output, !command.chunks.empty(), totals)) continue;
            baked.insert(output.filename());
            if (!command.depfile.empty()) rules += tools::format_depfile_rule(output, inputs);
        }
    }
    if (totals.chunks == 0) throw maps::InputError("nothing is walkable: no chunk has any ground");
    if (!command.depfile.empty()) tools::write_file(command.depfile, rules);
    if (command.chunks.empty()) warn_of_other_chunks(folder, baked);
    if (command.quiet) return;
    fmt::print("Baked {} chunks of size {} into {}\n"
               "  files     {} written, {} unchanged, {} bytes in all\n"
               "  time      {:.2f} s, with {} tiles built\n",
               totals.chunks, command.chunk_size.value(), folder.empty() ? "." : folder.string(),
               totals.written, totals.chunks - totals.written, totals.bytes, stopwatch.seconds(),
               totals.tiles_built);
}

} // namespace taut::cli
