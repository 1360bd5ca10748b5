#pragma once

// Says what the things of one map are on another map of the same level. Ids and grids differ
// between bakes, so marks are matched by name, and places by where they are in the level's own
// units.

#include "context/query_context.hpp"

namespace taut {

// The index of the item that matches, or `none`. A rebake seldom renumbers, so `likely` is tried
// first.
template <class Item, class Matches>
std::uint32_t find_match(std::span<const Item> items, std::uint32_t likely, Matches matches) {
    if (likely < items.size() && matches(items[likely])) return likely;
    const auto found = std::ranges::find_if(items, matches);
    return found != items.end() ? static_cast<std::uint32_t>(found - items.begin()) : none;
}

// The number on the new map of a terrain, a region or a gate of the old one, or `none`.
template <class Item>
std::uint32_t same_named(std::span<const Item> old_items, std::span<const Item> new_items,
                         std::uint32_t number) {
    return find_match(new_items, number, [&](const Item& item) {
        return is_same_name(item.name, old_items[number].name);
    });
}

// The same for a link. Many may share a name, and those with none are named by their order, so
// links are matched by their ends.
inline std::uint32_t same_link(const MarkTable& old_marks, const MarkTable& new_marks,
                               std::uint32_t number) {
    const Link& old_link = old_marks.links[number];
    return find_match(new_marks.links, number, [&](const Link& link) {
        return link.from == old_link.from && link.to == old_link.to &&
               link.one_way == old_link.one_way;
    });
}

// Converts between the grids of one profile on two maps.
struct GridTranslation {
    const ProfileData& from;
    const ProfileData& to;

    [[nodiscard]] double length(double on_old_grid) const {
        return on_old_grid * from.grid.step / to.grid.step;
    }
    [[nodiscard]] Vec2 point(Vec2 on_old_grid) const {
        return to.grid.to_grid(from.grid.to_level(on_old_grid));
    }
    [[nodiscard]] Place place(Location location) const {
        return to.grid.on_grid(from.place_on_level(location));
    }
    // The new ground at or beside an old location, if there is any.
    [[nodiscard]] std::optional<Location> ground(Location location) const {
        return to.snapped(place(location), to.snap_radius());
    }
};

} // namespace taut
