// Implements the public `Marks`, a read-only view of a map's mark table. Its questions about
// regions go by the shapes that the designer drew, and so need no profile or mesh.

#include "taut/marks.hpp"

#include "base/point.hpp"
#include "map/link_arc.hpp"
#include "map/mark_table.hpp"

#include <cassert>

namespace taut {
namespace {

template <class Id, class Item>
std::optional<Id> find_named(std::span<const Item> items, std::string_view name) {
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (is_same_name(items[i].name, name)) return Id{i};
    }
    return std::nullopt;
}

// Tests a point against a ring by its winding number. A point exactly on a ring belongs to the
// region, so it counts as inside an outline and outside a hole.
bool is_inside(const RegionRing& ring, Vec2 point) {
    int winding = 0;
    Vec2 a = ring.points.back() - point;
    for (const Vec2 next : ring.points) {
        const Vec2 b = next - point;
        if (cross(a, b) == 0 && dot(a, b) <= 0) return !ring.is_hole;
        winding += winding_step(a, b);
        a = b;
    }
    return winding != 0;
}

} // namespace

std::span<const Region> Marks::regions() const { return data_->regions; }
std::span<const Terrain> Marks::terrains() const { return data_->terrains; }
std::span<const Gate> Marks::gates() const { return data_->gates; }
std::span<const Link> Marks::links() const { return data_->links; }
std::span<const NamedNode> Marks::nodes() const { return data_->nodes; }

const Region& Marks::operator[](RegionId id) const {
    assert(number_of(id) < regions().size());
    return regions()[number_of(id)];
}

const Link& Marks::operator[](LinkId id) const {
    assert(number_of(id) < links().size());
    return links()[number_of(id)];
}

const NamedNode& Marks::operator[](NodeId id) const {
    assert(number_of(id) < nodes().size());
    return nodes()[number_of(id)];
}

std::optional<RegionId> Marks::find_region(std::string_view name) const {
    return find_named<RegionId>(regions(), name);
}

std::optional<TerrainId> Marks::find_terrain(std::string_view name) const {
    return find_named<TerrainId>(terrains(), name);
}

std::optional<GateId> Marks::find_gate(std::string_view name) const {
    return find_named<GateId>(gates(), name);
}

std::optional<NodeId> Marks::find_node(std::string_view name) const {
    return find_named<NodeId>(nodes(), name);
}

Vec3 Marks::point_on(LinkId link, double fraction) const {
    const Link& mark = (*this)[link];
    const Place from = to_z_up(mark.from, data_->up);
    const Place to = to_z_up(mark.to, data_->up);
    return from_z_up(
        {lerp(from, to, fraction).xy, height_on_arc(mark.arc, from.height, to.height, fraction)},
        data_->up);
}

bool Marks::contains(RegionId region, Vec3 point) const {
    if (number_of(region) >= regions().size() || !is_finite(point)) return false;
    if (region == RegionId::world) return true;
    const RegionShape& shape = data_->shapes[number_of(region)];
    const auto [xy, height] = to_z_up(point, data_->up);
    if (height < shape.lowest || height > shape.highest) return false;
    // A region may have several polygons, each an outline followed by its holes. The point is in
    // the region if it is still inside one polygon when the next outline comes.
    bool is_in_polygon = false;
    for (const RegionRing& ring : shape.rings) {
        if (is_in_polygon && !ring.is_hole) break;
        if (is_inside(ring, xy)) is_in_polygon = !ring.is_hole;
    }
    return is_in_polygon;
}

bool Marks::overlaps(RegionId one, RegionId other) const {
    if (number_of(std::max(one, other)) >= regions().size()) return false;
    // The stored lists leave out ancestors and descendants. An ancestor has the lower id.
    return data_->is_within(number_of(std::max(one, other)), number_of(std::min(one, other))) ||
           std::ranges::count(data_->shapes[number_of(one)].overlapped, number_of(other)) > 0;
}

bool Marks::surrounds(RegionId outer, RegionId inner) const {
    if (number_of(std::max(outer, inner)) >= regions().size() || outer == inner) return false;
    return data_->is_within(number_of(inner), number_of(outer)) ||
           std::ranges::count(data_->shapes[number_of(inner)].surrounders, number_of(outer)) > 0;
}

} // namespace taut
