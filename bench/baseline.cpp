#include "bench/baseline.hpp"

#include "maps/parsing/files.hpp"
#include "maps/parsing/json.hpp"
#include "maps/text/lines.hpp"

namespace taut::bench {
namespace {

void add_row(Baseline& baseline, const maps::Json& row) {
    const maps::Json* const taut = maps::member(row, "taut");
    const maps::Json* const detour = maps::member(row, "detour");
    if (taut == nullptr)
        throw maps::InputError("this is not what taut-bench writes: a row has no \"taut\"");
    if (detour == nullptr || maps::member(*detour, "query_us") == nullptr) return;
    const auto figure = [](const maps::Json* side, const char* key) {
        const double value = maps::number_for(maps::quote(key), maps::member(*side, key));
        if (!(value > 0)) throw maps::InputError("{} must be above 0", maps::quote(key));
        return value;
    };
    baseline[maps::text_for("\"level\"", maps::member(row, "level"))] = {
        {figure(detour, "query_us") / figure(taut, "query_us"),
         figure(taut, "file_bytes") / figure(detour, "file_bytes"),
         figure(taut, "memory_bytes") / figure(detour, "file_bytes")},
        maps::number_for("\"radius\"", maps::member(row, "radius")),
        figure(&row, "queries")};
}

} // namespace

Baseline parse_baseline(std::string_view text) {
    Baseline baseline;
    if (maps::LineReader(text).next().value_or("").starts_with('[')) {
        for (const maps::Json& row : maps::parse_json(text)) add_row(baseline, row);
        return baseline;
    }
    maps::LineReader lines(text);
    lines.with_line_numbers([&] {
        while (const auto line = lines.next()) add_row(baseline, maps::parse_json(*line));
    });
    return baseline;
}

BaselineCheck check_against_baseline(const std::vector<ResultRow>& rows, const Baseline& baseline,
                                     double tolerance) {
    BaselineCheck verdict;
    Baseline unmatched = baseline;
    for (const ResultRow& row : rows) {
        const auto old = baseline.find(row.level);
        if (old == baseline.end() || !row.comparison.detour || old->second.radius != row.radius) {
            verdict.notes.push_back(
                fmt::format("{} has no ratio to Detour at this radius in the baseline, or none now",
                            maps::quote(row.level)));
            continue;
        }
        unmatched.erase(row.level);
        if (old->second.queries != static_cast<double>(row.comparison.queries))
            verdict.notes.push_back(
                fmt::format("{} was timed on {} queries in the baseline, and on {} now",
                            maps::quote(row.level), old->second.queries, row.comparison.queries));
        const Ratios now = ratios_of(row.comparison.taut, *row.comparison.detour);
        const auto check = [&](const char* what, double was, double is) {
            if (is > was * (1 + tolerance))
                verdict.regressions.push_back(
                    fmt::format("{}: {} went from {:.3g} of Detour's to {:.3g}",
                                maps::quote(row.level), what, was, is));
        };
        check("query time", 1 / old->second.ratios.speed, 1 / now.speed);
        check("file size", old->second.ratios.file, now.file);
        check("memory", old->second.ratios.memory, now.memory);
    }
    if (unmatched.size() == baseline.size())
        throw maps::InputError("none of its levels was measured in this run, at the same radius");
    for (const auto& [name, earlier] : unmatched)
        verdict.notes.push_back(
            fmt::format("{} is in the baseline, and was not measured", maps::quote(name)));
    return verdict;
}

} // namespace taut::bench
