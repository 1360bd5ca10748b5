#include "maps/geojson/crs.hpp"

#include "maps/parsing/names.hpp"
#include "maps/text/lines.hpp"

#include <algorithm>
#include <cmath>

namespace taut::maps {
namespace {

// The number in "EPSG:3857", or 0.
double epsg_code(std::string_view crs) {
    constexpr std::string_view prefix = "EPSG:";
    return crs.starts_with(prefix) ? as_number(crs.substr(prefix.size())).value_or(0) : 0;
}

// WGS 84, and the datums of North America, Europe, Asia and Australia that are in common use.
bool is_common_geographic(const std::string& crs) {
    constexpr std::array codes{4326, 4979, 4258, 4267, 4269, 4283, 4490, 6318, 6668, 7844};
    return crs.starts_with("OGC:CRS") || std::ranges::count(codes, epsg_code(crs)) > 0;
}

// EPSG numbers most geographic systems in the 4000s. Some projections are there too, but their
// false origins put coordinates far beyond the range of degrees.
bool may_be_geographic(const std::string& crs) {
    return is_common_geographic(crs) || (epsg_code(crs) >= 4000 && epsg_code(crs) < 5000);
}

// Web Mercator under each of its codes, and World Mercator.
bool is_mercator(const std::string& crs) {
    constexpr std::array codes{3857, 3785, 900913, 102100, 102113, 3395, 54004};
    return std::ranges::count(codes, epsg_code(crs)) > 0;
}

Position farthest_from_origin(const Extent& extent) {
    return {std::max(std::abs(extent.low.x), std::abs(extent.high.x)),
            std::max(std::abs(extent.low.y), std::abs(extent.high.y))};
}

bool fits_degrees(const Extent& extent) {
    constexpr double max_longitude = 180;
    constexpr double max_latitude = 90;
    const Position farthest = farthest_from_origin(extent);
    return farthest.x <= max_longitude && farthest.y <= max_latitude;
}

// A site given in degrees is tiny and far from (0, 0), which a level in its own units is not.
bool looks_like_degrees(const Extent& extent) {
    constexpr double max_size = 1;               // In degrees.
    constexpr double min_sizes_from_origin = 10; // In multiples of the level's longer side.
    const Position farthest = farthest_from_origin(extent);
    const double size = extent.longer_side();
    return fits_degrees(extent) && size > 0 && size < max_size &&
           std::max(farthest.x, farthest.y) > min_sizes_from_origin * size;
}

// Mercator stretches lengths by the secant of the latitude, which on a sphere is cosh(y / radius).
void warn_of_mercator(const std::string& crs, const Extent& extent, Remarks& remarks) {
    constexpr double earth_radius = 6'378'137; // In metres.
    const double stretch = std::cosh((extent.low.y + extent.high.y) / 2 / earth_radius);
    remarks.warnings.push_back(
        fmt::format("{} is a Mercator projection, in which a metre on the ground here is {:.3g} "
                    "units. Multiply "
                    "the radius by that, or project the level to a local system such as UTM",
                    crs, stretch));
}

} // namespace

std::string crs_of(const Json& holder) {
    const Json* name = member(holder, "crs");
    if (name != nullptr && name->is_object()) {
        const Json* const properties = member(*name, "properties");
        if (properties == nullptr || !properties->is_object()) return "";
        // Drafts of the format gave an EPSG code in place of a name.
        if (const Json* const code = member(*properties, "code"))
            return fmt::format("EPSG:{}", number_for("the crs's \"code\"", code));
        name = member(*properties, "name");
    }
    if (name == nullptr || !name->is_string()) return "";
    // The code comes last in "EPSG:4326", in "urn:ogc:def:crs:EPSG::4326" and in opengis.net's
    // URLs.
    const std::vector<std::string> words = words_of(text_for("", name));
    const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    if (has("epsg") || has("esri")) return "EPSG:" + words.back();
    for (const char* const datum : {"84", "83", "27"}) {
        if (has("crs") && has(datum)) return fmt::format("OGC:CRS{}", datum);
    }
    if (words == std::vector<std::string>{"wgs", "84"}) return "OGC:CRS84";
    return quote(text_for("", name));
}

void check_coordinates(const std::string& crs, const Extent& extent, Remarks& remarks) {
    if (may_be_geographic(crs) && fits_degrees(extent))
        throw InputError("its \"crs\" is {}, so the coordinates are degrees of longitude and "
                         "latitude. Project them to metres; or, if they are not degrees, remove "
                         "the \"crs\"",
                         crs);
    if (looks_like_degrees(extent)) {
        const std::string doubt =
            fmt::format("the coordinates near ({:g}, {:g}) look like degrees of longitude and "
                        "latitude",
                        extent.low.x, extent.low.y);
        if (epsg_code(crs) == 0)
            throw InputError("{}. Project them to metres; or, if they are not degrees, move the "
                             "level to the origin",
                             doubt);
        remarks.warnings.push_back(fmt::format("{}, but are taken as lengths in {}", doubt, crs));
    } else if (is_common_geographic(crs)) {
        remarks.warnings.push_back(
            fmt::format("its \"crs\" is {}, but the coordinates are too large for degrees, so they "
                        "are taken as lengths",
                        crs));
    } else if (is_mercator(crs)) {
        warn_of_mercator(crs, extent, remarks);
    } else if (!crs.empty()) {
        remarks.notes.push_back(fmt::format("lengths are in the units of {}", crs));
    }
}

} // namespace taut::maps
