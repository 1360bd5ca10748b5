// Implements the calls of the public `Profile` that ask about regions and terrains. On the mesh,
// the answers come from the BSP in each triangle (map/bsp.hpp), which gives every point a zone: a
// region and a terrain. The rest of `Profile` is in profile.cpp.

#include "context/query_context.hpp"
#include "map/profile_data.hpp"

namespace taut {
namespace {

// The smallest region whose drawn shape holds the point, for points off the mesh. Descending the
// tree finds it, because children are smaller than their parents, and of two children that overlap
// the smaller is listed first.
RegionId drawn_region_at(const Marks& marks, Vec3 point) {
    for (RegionId region = RegionId::world;;) {
        const auto children = marks[region].children;
        const auto child =
            std::ranges::find_if(children, [&](RegionId id) { return marks.contains(id, point); });
        if (child == children.end()) return region;
        region = *child;
    }
}

// Lists the regions that a path passes through. It goes on counting once the buffer is full.
struct RegionLister {
    const ProfileData& profile;
    std::span<RegionId> buffer;
    std::size_t count = 0;
    std::uint32_t last_region = none;

    // Adds the span's region, if that is a change. A span along a border has a region on each side,
    // and is no change if either is the one that the path was already in.
    void add(const RaySpan& ray_span) {
        const std::uint32_t region = profile.overlay.zones[ray_span.number].region;
        if (region == last_region ||
            profile.overlay.zones[ray_span.other_number].region == last_region)
            return;
        if (count < buffer.size()) buffer[count] = RegionId{region};
        ++count;
        last_region = region;
    }

    // Adds the regions along a straight leg. Returns its end, or nothing if a wall is in the way.
    std::optional<Location> add_leg(Location from, Vec3 corner) {
        const Point end = ray_target(from.point, profile.grid.place_of(corner).xy);
        RegionRaycast raycast(profile.mesh, profile.overlay.bsp, from, end);
        while (const RaySpan* const ray_span = raycast.next()) {
            if ((ray_span->last - ray_span->first) * distance(from.point, end) >
                negligible_span_length)
                add(*ray_span);
        }
        if (!raycast.triangle_walk().reached()) return std::nullopt;
        return Location{end, raycast.triangle_walk().triangle()};
    }
};

} // namespace

RegionId Profile::region_at(Vec3 point) const {
    const auto [xy, height] = data_->grid.place_of(point);
    const auto location = locate(data_->mesh, xy, data_->floor_band_at(height));
    return location ? RegionId{data_->overlay.zone_at(*location).region}
                    : drawn_region_at(marks(), point);
}

std::optional<TerrainId> Profile::terrain_at(Vec3 point) const {
    const auto location = data_->snapped(point);
    if (!location) return std::nullopt;
    return TerrainId{data_->overlay.zone_at(*location).terrain};
}

double Profile::rate_of(TerrainId terrain) const {
    const auto rates = data_->overlay.rates;
    return number_of(terrain) < rates.size() ? rates[number_of(terrain)] : 0;
}

std::optional<RegionList> Profile::regions_along(const Path& path,
                                                 std::span<RegionId> buffer) const {
    RegionLister lister{*data_, buffer};
    std::span<const PathLink> links = path.links;
    std::optional<Location> here;
    for (std::size_t i = 0; i < path.corners.size(); ++i) {
        const bool is_after_link = !links.empty() && links.front().from + 1 == i;
        if (is_after_link) links = links.subspan(1);
        if (!is_finite(path.corners[i])) return std::nullopt;
        // No raycast leads to the start or to the far end of a link, so those are located afresh.
        here = i == 0 || is_after_link ? data_->snapped(path.corners[i])
                                       : lister.add_leg(*here, path.corners[i]);
        if (!here) return std::nullopt;
        lister.add(span_at(data_->overlay.bsp, *here));
    }
    if (!here) return std::nullopt;
    return RegionList{buffer.first(std::min(lister.count, buffer.size())), lister.count};
}

} // namespace taut
