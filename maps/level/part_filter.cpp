#include "maps/level/part_filter.hpp"

#include "maps/level/input_error.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <set>

namespace taut::maps {
namespace {

std::string_view without_first_character(std::string_view text) {
    text.remove_prefix(1);
    // In UTF-8, each byte of a character after its first starts with the bits 10.
    while (!text.empty() && (text[0] & 0xC0) == 0x80) text.remove_prefix(1);
    return text;
}

// POSIX's fnmatch would give a meaning to brackets and backslashes, which exporters put in names.
bool matches_wildcards(std::string_view pattern, std::string_view name) {
    // On a mismatch it is enough to go back to the last star, and let it take one more character.
    std::optional<std::string_view> after_star;
    std::string_view left_by_star;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = pattern;
            left_by_star = name;
        } else if (pattern.starts_with('?') || pattern.starts_with(name[0])) {
            name = pattern.starts_with('?') ? without_first_character(name) : name.substr(1);
            pattern.remove_prefix(1);
        } else if (after_star) {
            pattern = *after_star;
            name = left_by_star = without_first_character(left_by_star);
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

bool matches_name(const std::string& pattern, const std::string& name) {
    return !name.empty() && matches_wildcards(lower_case(pattern), lower_case(name));
}

} // namespace

PartSelector::PartSelector(PartFilter filter)
    : filter_(std::move(filter)), matches_{{.exclude = false, .only = filter_.only.empty()}} {}

void PartSelector::add(const Label& label) {
    assert(label.within < matches_.size());
    const auto fits = [&](const std::string& pattern) { return matches_name(pattern, label.name); };
    const Matches outer = matches_[label.within];
    matches_.push_back({outer.exclude || std::ranges::any_of(filter_.exclude, fits),
                        outer.only || std::ranges::any_of(filter_.only, fits)});
}

bool PartSelector::keeps(std::uint32_t label) const {
    return matches_[label].only && !matches_[label].exclude;
}

void drop_filtered_faces(Model& model, const PartFilter& filter) {
    PartSelector selector(filter);
    for (std::size_t i = 1; i < model.labels.size(); ++i) selector.add(model.labels[i]);
    std::erase_if(model.faces, [&](const ModelFace& face) { return !selector.keeps(face.label); });
}

Model filtered(Model model, const PartFilter& filter) {
    drop_filtered_faces(model, filter);
    check_faces_are_left(model, filter);
    return model;
}

std::vector<std::string> unmatched_patterns(const Model& model, const PartFilter& filter) {
    if (filter.exclude.empty() && filter.only.empty()) return {};
    std::set<std::string> names;
    for (const Label& label : model.labels) names.insert(label.name);
    names.erase("");
    std::vector<std::string> warnings;
    const auto check = [&](std::string_view key, const std::string& pattern) {
        const auto fits = [&](const std::string& name) { return matches_name(pattern, name); };
        if (std::ranges::any_of(names, fits)) return;
        warnings.push_back(fmt::format(
            "{}: {}", key,
            unknown_name_message("node or material", pattern, {names.begin(), names.end()})));
    };
    for (const std::string& pattern : filter.exclude) check("exclude", pattern);
    for (const std::string& pattern : filter.only) check("only", pattern);
    return warnings;
}

void check_faces_are_left(const Model& model, const PartFilter& filter) {
    if (!model.faces.empty()) return;
    if (filter.exclude.empty() && filter.only.empty())
        throw InputError("it has no faces; it may be cut short, or hold only points and lines");
    std::string message = "no faces are left by the settings exclude and only";
    for (const std::string& warning : unmatched_patterns(model, filter)) message += "; " + warning;
    throw InputError("{}", message);
}

} // namespace taut::maps
