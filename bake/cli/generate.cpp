#include "maps/dungeon/generate.hpp"

#include "bake/cli/files.hpp"
#include "bake/export/escape.hpp"
#include "bake/export/output_file.hpp"
#include "maps/input.hpp"
#include "maps/write_geojson.hpp"

namespace taut::cli {

void run(const GenerateCommand& command) {
    using namespace maps::dungeon;
    protect({command.recipe, command.trace}, command.output);
    protect({command.recipe}, command.trace);
    const Dungeon dungeon = maps::parse_file(command.recipe, [&](std::string_view text) {
        return generate(scaled(parse_recipe(text), command.scale), command.seed);
    });

    std::string table = "kind,name,section,room,x,y,step\n";
    std::string report =
        fmt::format("Made {}, with {} rooms\n", command.output.string(), dungeon.rooms);
    for (const auto& [step, kind, name, section, room, at] : dungeon.trace) {
        table +=
            fmt::format("{},{},{},{},{},{},{}\n", kind, bake::in_csv(name), bake::in_csv(section),
                        bake::in_csv(room), at.x, at.y, bake::in_csv(step));
        report +=
            fmt::format("  {}: {} is at ({}, {}){}{}\n", step, maps::quote(name), at.x, at.y,
                        room.empty() ? "" : ", in " + maps::quote(room),
                        section.empty() ? ""
                                        : fmt::format(", {} {}", kind == "door" ? "into" : "in",
                                                      maps::quote(section)));
    }
    bake::OutputFile level(command.output);
    level.write(maps::geojson_text(dungeon.level));
    if (!command.trace.empty()) bake::write_file(command.trace, table);
    level.commit();
    fmt::print("{}", report);
}

} // namespace taut::cli
