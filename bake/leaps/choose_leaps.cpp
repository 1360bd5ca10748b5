#include "bake/leaps/choose_leaps.hpp"

#include "bake/leaps/short_walks.hpp"

#include <map>

namespace taut::bake {
namespace {

// A leap is left out if another way is no more than this many radii longer. Along a ledge, that
// puts links a little over half as far apart.
constexpr double max_detour_radii = 12;
// An end may be this many radii from the mesh. The body was swept from where it is.
constexpr double max_end_shift_radii = 0.01;

// One direction of a leap, on the mesh. Lengths are in grid units, as seen from above.
struct Crossing {
    Location from;
    Location to;
    LinkKind kind = LinkKind::drop;

    [[nodiscard]] double length() const { return distance(from.point, to.point); }
    [[nodiscard]] Crossing reversed() const { return {to, from, kind}; }
};

class LeapChooser {
public:
    LeapChooser(const Mesh& mesh, double radius, double longest)
        : walks_(mesh), max_detour_(max_detour_radii * radius), cell_size_(max_detour_ + longest) {}

    // An agent may be barred from one kind, so only a leap of the same kind can stand in for this.
    bool is_needed(const Crossing& crossing) {
        const double limit = crossing.length() + max_detour_;
        const Point middle = cell_of(crossing.from);
        for (int i = 0; i < 9; ++i) {
            const auto cell = taken_.find(middle + Point{i % 3 - 1, i / 3 - 1});
            if (cell == taken_.end()) continue;
            for (const Crossing& other : cell->second) {
                const double walking = limit - other.length();
                const double least_after = distance(other.to.point, crossing.to.point);
                if (other.kind != crossing.kind) continue;
                const double before =
                    walks_.length(crossing.from, other.from, walking - least_after);
                if (before + walks_.length(other.to, crossing.to, walking - before) <= walking)
                    return false;
            }
        }
        return walks_.length(crossing.from, crossing.to, limit) > limit;
    }

    void take(const Crossing& crossing) { taken_[cell_of(crossing.from)].push_back(crossing); }

private:
    [[nodiscard]] Point cell_of(Location at) const {
        return to_point({std::floor(at.point.x / cell_size_), std::floor(at.point.y / cell_size_)});
    }

    ShortWalks walks_;
    double max_detour_;
    double cell_size_;
    std::map<Point, std::vector<Crossing>> taken_; // By the cell that each starts in.
};

} // namespace

std::vector<Leap> choose_leaps(std::span<const Leap> candidates, const ProfileData& profile) {
    const double radius = profile.radius / profile.grid.step;
    const auto on_mesh = [&](Place end) {
        return profile.snapped(profile.grid.on_grid(end), max_end_shift_radii * radius);
    };
    std::vector<std::pair<const Leap*, Crossing>> located;
    double longest = 0;
    for (const Leap& leap : candidates) {
        const auto from = on_mesh(leap.from);
        const auto to = from ? on_mesh(leap.to) : std::nullopt;
        if (!to) continue;
        located.emplace_back(&leap, Crossing{*from, *to, leap.kind});
        longest = std::max(longest, located.back().second.length());
    }
    // Lengths are compared in whole radii. Leaps that are alike then keep their order, which runs
    // along each ledge, and so are spaced as widely as they may be.
    std::ranges::stable_sort(located, {}, [&](const auto& entry) {
        return std::pair(entry.first->one_way, std::floor(entry.second.length() / radius));
    });

    LeapChooser chooser(profile.mesh, radius, longest);
    std::vector<Leap> chosen;
    for (const auto& [leap, crossing] : located) {
        // Two-way leaps come first, so whatever stands in for one does so in both directions.
        if (!chooser.is_needed(crossing)) continue;
        chosen.push_back(*leap);
        chooser.take(crossing);
        if (!leap->one_way) chooser.take(crossing.reversed());
    }
    return chosen;
}

} // namespace taut::bake
