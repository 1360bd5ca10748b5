#include "world/mark_painting.hpp"

#include "map/link_arc.hpp"

namespace taut {
namespace {

// Draws the region's outlines and holes as the designer drew them, at the height of its centre.
void paint_region(const ProfileData& profile, const Region& region, const RegionShape& shape,
                  Painter& painter) {
    const double height = to_z_up(region.centre, profile.grid.up).height;
    for (const RegionRing& ring : shape.rings) {
        Vec2 last = ring.points.back();
        for (const Vec2 point : ring.points)
            painter.line(from_z_up({std::exchange(last, point), height}, profile.grid.up),
                         from_z_up({point, height}, profile.grid.up), Ink::region);
    }
}

// An authored link is drawn even if this profile does not have it. The baker's links are many, so
// they are drawn only for their own profile.
void paint_links(const ProfileData& profile, Painter& painter) {
    const Marks marks(*profile.marks);
    for (std::uint32_t number = 0; number < marks.links().size(); ++number) {
        const Link& link = marks.links()[number];
        if (link.kind == LinkKind::authored) {
            painter.line(link.from, link.to, Ink::link);
            painter.disc(link.from, 0, Ink::link);
            if (!link.one_way) painter.disc(link.to, 0, Ink::link);
        } else if (profile.overlay.link_ends[number][0] != none) {
            for_each_arc_piece(marks, LinkId{number}, [&](Vec3 from, Vec3 to) {
                painter.line(from, to, link.kind == LinkKind::drop ? Ink::drop : Ink::jump);
            });
        }
    }
}

void paint_names(const ProfileData& profile, Painter& painter) {
    const MarkTable& marks = *profile.marks;
    const auto label = [&](Vec3 centre, std::string_view name, Ink ink) {
        if (!name.empty()) painter.label(centre, name, ink);
    };
    for (const Region& region : marks.regions) label(region.centre, region.name, Ink::region);
    for (const DoorFootprint& door : profile.overlay.doors) {
        label(profile.grid.position_of({door.centre, door.floor_plane.height_at(door.centre)}),
              marks.gates[door.gate].name, Ink::door);
    }
    for (const Link& link : marks.links) {
        if (link.kind == LinkKind::authored) label(link.from, link.name, Ink::link);
    }
    for (const NamedNode& node : marks.nodes) label(node.position, node.name, Ink::place);
}

} // namespace

void paint_outline(const Grid& grid, Outline outline, const FloorPlane& floor_plane, Ink ink,
                   Painter& painter) {
    const auto position = [&](std::size_t i) {
        const Vec2 xy = to_vec(outline[i % outline.size()]);
        return grid.position_of({xy, floor_plane.height_at(xy)});
    };
    for (std::size_t i = 0; i < outline.size(); ++i)
        painter.line(position(i), position(i + 1), ink);
}

void paint_marks(const ProfileData& profile, Painter& painter) {
    const MarkTable& marks = *profile.marks;
    for (std::size_t i = 0; i < marks.regions.size(); ++i)
        paint_region(profile, marks.regions[i], marks.shapes[i], painter);
    for (const auto& [from, to] : profile.overlay.borders)
        painter.line(profile.position_of(from),
                     profile.grid.position_of(place_along(profile.mesh, from, to, 1)), Ink::border);
    for (const DoorFootprint& door : profile.overlay.doors)
        paint_outline(profile.grid, door.outline, door.floor_plane, Ink::door, painter);
    paint_links(profile, painter);
    for (const NamedNode& node : marks.nodes) painter.disc(node.position, 0, Ink::place);
    paint_names(profile, painter);
}

void paint_manual_faults(const ProfileData& profile, Painter& painter) {
    for (const BlindSpot& blind_spot : profile.overlay.blind_spots) {
        const auto corner = [&](std::size_t i) {
            return profile.position_of({blind_spot.corner[i], blind_spot.triangle});
        };
        painter.triangle(corner(0), corner(1), corner(2), Ink::blind);
    }
    for (const ExtraNode& extra_node : profile.network.extra_nodes) {
        // The low bit of `mark_ref` marks a designer's node that is not joined to the rest.
        if (extra_node.kind == NodeKind::named_node && extra_node.mark_ref % 2 == 1)
            painter.disc(profile.position_of(extra_node.at), 0, Ink::unjoined);
    }
}

} // namespace taut
