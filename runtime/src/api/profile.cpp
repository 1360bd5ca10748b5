#include "taut/profile.hpp"

#include "file/profile_data.hpp"
#include "mesh/walk.hpp"

namespace taut {
namespace {

std::optional<Run> run_of(const Mesh& mesh, Island island) {
    const auto number = static_cast<std::uint32_t>(island);
    if (number >= mesh.island_count()) return std::nullopt;
    return island_run(mesh, number);
}

double area_of(const ProfileData& data, Run run) {
    const double cells = data.mesh.area_before[run.end] - data.mesh.area_before[run.first];
    return cells * data.grid.step * data.grid.step;
}

struct Line {
    Location from;
    Point to;
};

std::optional<Line> line_between(const ProfileData& data, Vec2 from, Vec2 to) {
    const auto start = data.snapped(from);
    const Vec2 target = data.grid.to_grid(to);
    if (!start || !is_finite(target)) return std::nullopt;
    return Line{*start, aim_at(start->point, target)};
}

} // namespace

double Profile::radius() const { return data_->radius; }

double Profile::snap_distance() const { return data_->snap_reach() * data_->grid.step; }

ProfileCounts Profile::counts() const {
    const Mesh& mesh = data_->mesh;
    const Network& network = data_->network;
    ProfileCounts counts{.vertices = count_of(mesh.vertices),
                         .triangles = count_of(mesh.triangles),
                         .islands = mesh.island_count(),
                         .nodes = count_of(network.nodes),
                         .core_nodes = count_of(network.nodes) - network.first_core_node};
    each_edge(network, [&](std::uint32_t, const Edge&, bool is_shortcut) {
        ++(is_shortcut ? counts.shortcuts : counts.edges);
    });
    return counts;
}

std::size_t Profile::most_corners() const { return data_->network.nodes.size() + 2; }

Bounds Profile::bounds() const {
    return {data_->grid.to_level(data_->bounds.low), data_->grid.to_level(data_->bounds.high)};
}

double Profile::area() const { return area_of(*data_, whole(data_->mesh)); }

double Profile::area(Island island) const {
    const auto run = run_of(data_->mesh, island);
    return run ? area_of(*data_, *run) : 0;
}

std::optional<Island> Profile::island_at(Vec2 point) const {
    const auto location = data_->snapped(point);
    if (!location) return std::nullopt;
    return Island{data_->mesh.triangles[location->triangle].island};
}

bool Profile::same_island(Vec2 a, Vec2 b) const {
    const auto island = island_at(a);
    return island && island == island_at(b);
}

std::optional<Vec2> Profile::nearest_point(Vec2 point, double within) const {
    const auto location = snap(data_->mesh, data_->grid.to_grid(point), within / data_->grid.step);
    if (!location) return std::nullopt;
    return data_->position_of(*location, point);
}

std::optional<Ray> Profile::raycast(Vec2 from, Vec2 to) const {
    const auto line = line_between(*data_, from, to);
    if (!line) return std::nullopt;
    const Walk stopped = walk(data_->mesh, line->from, line->to);
    if (stopped.reached())
        return Ray{false,
                   data_->position_of(off_pinches(data_->mesh, {line->to, stopped.triangle}), to),
                   {}};
    const Contact contact = contact_of(data_->mesh, stopped, line->from.point, line->to);
    const Location end = settle(data_->mesh, stopped.triangle, contact.position);
    return Ray{true, data_->grid.to_level(end.point), contact.normal};
}

std::optional<Vec2> Profile::move(Vec2 from, Vec2 to) const {
    const auto line = line_between(*data_, from, to);
    if (!line) return std::nullopt;
    return data_->position_of(slide(data_->mesh, line->from, line->to), to);
}

Vec2 Profile::random_point(std::uint64_t seed) const {
    return data_->grid.to_level(random_location(data_->mesh, whole(data_->mesh), seed).point);
}

std::optional<Vec2> Profile::random_point(std::uint64_t seed, Island island) const {
    const auto run = run_of(data_->mesh, island);
    if (!run) return std::nullopt;
    return data_->grid.to_level(random_location(data_->mesh, *run, seed).point);
}

} // namespace taut
