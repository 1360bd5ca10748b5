#include "world/mark_painting.hpp"

namespace taut {
namespace {

void paint_region(const ProfileData& level, const Region& region, const RegionShape& shape,
                  Painter& painter) {
    const double height = from_above(region.centre, level.grid.up).height;
    for (const RegionRing& ring : shape.rings) {
        Vec2 last = ring.points.back();
        for (const Vec2 point : ring.points)
            painter.line(in_space({std::exchange(last, point), height}, level.grid.up),
                         in_space({point, height}, level.grid.up), Ink::region);
    }
}

void paint_names(const ProfileData& level, Painter& painter) {
    const MarksData& marks = *level.marks;
    const auto label = [&](Vec3 centre, std::string_view name, Ink ink) {
        if (!name.empty()) painter.label(centre, name, ink);
    };
    for (const Region& region : marks.regions) label(region.centre, region.name, Ink::region);
    for (const Door& door : level.overlay.doors) {
        label(level.grid.position_of({door.centre, door.storey.band_at(door.centre).height}),
              marks.gates[door.gate].name, Ink::door);
    }
    for (const Link& link : marks.links) label(link.from, link.name, Ink::link);
    for (const NamedNode& node : marks.nodes) label(node.position, node.name, Ink::place);
}

} // namespace

void paint_outline(const Grid& grid, Outline outline, const Storey& storey, Ink ink,
                   Painter& painter) {
    const auto position = [&](std::size_t i) {
        const Vec2 plan = to_vec(outline[i % outline.size()]);
        return grid.position_of({plan, storey.band_at(plan).height});
    };
    for (std::size_t i = 0; i < outline.size(); ++i)
        painter.line(position(i), position(i + 1), ink);
}

void paint_marks(const ProfileData& level, Painter& painter) {
    const MarksData& marks = *level.marks;
    for (std::size_t i = 0; i < marks.regions.size(); ++i)
        paint_region(level, marks.regions[i], marks.shapes[i], painter);
    for (const auto& [from, to] : level.overlay.borders)
        painter.line(level.position_of(from),
                     level.grid.position_of(place_along(level.mesh, from, to, 1)), Ink::border);
    for (const Door& door : level.overlay.doors)
        paint_outline(level.grid, door.outline, door.storey, Ink::door, painter);
    for (const Link& link : marks.links) painter.line(link.from, link.to, Ink::link);
    for (const Link& link : marks.links) {
        painter.disc(link.from, 0, Ink::link);
        if (!link.one_way) painter.disc(link.to, 0, Ink::link);
    }
    for (const NamedNode& node : marks.nodes) painter.disc(node.position, 0, Ink::place);
    paint_names(level, painter);
}

void paint_manual_network(const ProfileData& level, Painter& painter) {
    const Guide& guide = level.overlay.guide;
    for (const BlindSpot& spot : level.overlay.blind) {
        const auto corner = [&](std::size_t i) {
            return level.position_of({spot.corner[i], spot.triangle});
        };
        painter.triangle(corner(0), corner(1), corner(2), Ink::blind);
    }
    for (std::uint32_t node = guide.first_spot; node < guide.nodes.size(); ++node) {
        for (const Hop hop : guide.hops[port_of(node, 0)]) {
            if (hop.node > node)
                painter.line(level.position_of(guide.spot(node).at),
                             level.position_of(guide.spot(hop.node).at), Ink::edge);
        }
    }
    for (const Spot& spot : guide.spots) {
        if (spot.kind == SpotKind::designers && spot.owner % 2 == 1)
            painter.disc(level.position_of(spot.at), 0, Ink::unjoined);
    }
}

} // namespace taut
