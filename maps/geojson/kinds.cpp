#include "maps/geojson/kinds.hpp"

#include "maps/text/lines.hpp"

#include <algorithm>
#include <array>

namespace taut::maps {
namespace {

// In the order of `FeatureKind`.
constexpr std::array<std::string_view, 6> kind_names{"floor", "obstacle", "region",
                                                     "door",  "link",     "node"};

std::string not_a_kind_message(std::string_view name) {
    return fmt::format("{} is not a kind; the kinds are {}", quote(name),
                       fmt::join(kind_names, ", "));
}

} // namespace

std::optional<FeatureKind> kind_named(std::string_view name) {
    const auto* const found = std::ranges::find(kind_names, lower_case(name));
    return found == kind_names.end()
               ? std::nullopt
               : std::optional(static_cast<FeatureKind>(found - kind_names.begin()));
}

KindAliases::KindAliases(const std::map<std::string, std::string>& setting) {
    for (const auto& [name, given] : setting) {
        const std::string kind = lower_case(trimmed(given));
        if (kind != ignore && !kind_named(kind))
            throw InputError("kinds: {}, and {}", not_a_kind_message(given), ignore);
        if (aliases_.try_emplace(lower_case(trimmed(name)), kind).first->second != kind)
            throw InputError("kinds: {} is given twice, in different letter case", quote(name));
    }
}

std::string KindAliases::translated(std::string_view name) const {
    const auto found = aliases_.find(lower_case(name));
    return found != aliases_.end() ? found->second : lower_case(name);
}

std::optional<FeatureKind> KindAliases::kind_for(std::string_view name) const {
    if (name.empty() && !aliases_.contains("none")) return FeatureKind::obstacle;
    std::string kind = translated(name.empty() ? "none" : name);
    if (kind != ignore && !kind_named(kind)) kind = translated("*");
    if (kind != ignore && !kind_named(kind))
        throw InputError("{}. For a level, the setting `kinds` can map it to one of them",
                         not_a_kind_message(name));
    return kind_named(kind);
}

} // namespace taut::maps
