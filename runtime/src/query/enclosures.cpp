#include "query/enclosures.hpp"

namespace taut {
namespace {

// Removes `part` from the first `count` items of a pool, by moving the later ones down.
template <class Item>
void cut_out(std::span<Item> pool, std::size_t& count, std::span<const Item> part) {
    const auto rest =
        pool.first(count).subspan(static_cast<std::size_t>(part.data() - pool.data()));
    std::copy(rest.begin() + std::ssize(part), rest.end(), rest.begin());
    count -= part.size();
}

} // namespace

Enclosures::Enclosures(const MarkTable& marks, const Search& largest, Arena& arena)
    : filters_(allocate_filters(marks, max_count, arena)),
      viewpoints_(arena.allocate<Viewpoint>(largest.viewpoint_capacity())),
      obstacles_(arena.allocate<ObstacleVersion>(largest.obstacle_capacity())) {}

void Enclosures::forget(std::size_t index) {
    const Enclosure gone = enclosures_[index];
    if (!gone.viewpoints.empty()) cut_out(viewpoints_, viewpoint_count_, gone.viewpoints);
    if (!gone.obstacles.empty()) cut_out(obstacles_, obstacle_count_, gone.obstacles);
    for (--count_; index < count_; ++index) {
        Enclosure& moved = enclosures_[index] = enclosures_[index + 1];
        moved.viewpoints = {moved.viewpoints.data() - gone.viewpoints.size(),
                            moved.viewpoints.size()};
        moved.obstacles = {moved.obstacles.data() - gone.obstacles.size(), moved.obstacles.size()};
        std::swap(filters_[index], filters_[index + 1]);
    }
}

bool Enclosures::is_current(const QueryContext& context, const Enclosure& enclosure) {
    context.charge(enclosure.obstacles.size());
    return enclosure.gate_openings == context.gates.openings() &&
           std::ranges::all_of(enclosure.obstacles, [&](ObstacleVersion version) {
               return context.find(version.key, version.revision) != nullptr;
           });
}

void Enclosures::remember(const QueryContext& context, const Search& search,
                          std::uint32_t gate_openings) {
    const auto hit = search.obstacles_hit();
    for (std::size_t i = count_; i-- > 0;) {
        if (!is_current(context, enclosures_[i])) forget(i);
    }
    while (count_ == max_count ||
           viewpoint_count_ + search.viewpoints().size() > viewpoints_.size() ||
           obstacle_count_ + hit.size() > obstacles_.size())
        forget(0);
    const auto viewpoints = viewpoints_.subspan(viewpoint_count_, search.viewpoints().size());
    const auto obstacles = obstacles_.subspan(obstacle_count_, hit.size());
    viewpoint_count_ += viewpoints.size();
    obstacle_count_ += obstacles.size();
    context.charge(viewpoints.size() / 2 + ticks_for::expansion * obstacles.size());
    std::ranges::copy(search.viewpoints(), viewpoints.begin());
    std::ranges::transform(hit, obstacles.begin(), &ActiveObstacle::version);
    std::ranges::sort(obstacles, {}, [](ObstacleVersion version) {
        return std::pair(version.key, version.revision);
    });
    filters_[count_].assign(context.filter);
    enclosures_[count_++] = {viewpoints, obstacles, obstacles_hit_by(search), gate_openings,
                             search.request().is_reversed};
}

bool Enclosures::contains(const QueryContext& context, const Enclosure& enclosure,
                          std::span<const Viewpoint> viewpoints, Location at) {
    const auto is_enclosing = [&](const Obstacle& obstacle) {
        return context.is_solid(obstacle) &&
               std::ranges::binary_search(enclosure.obstacles, obstacle.key, {},
                                          &ObstacleVersion::key);
    };
    context.charge(viewpoints.size() / 2);
    return std::ranges::any_of(viewpoints, [&](const Viewpoint& from) {
        return from.faces(at.point) && context.has_line_of_sight(from.at, at) &&
               !context.any_obstacle_entered(from.at, at.point, is_enclosing) &&
               !context.crosses_shut_door(from.at, at.point) &&
               (!context.filter.has_impassable() ||
                context.terrain_cost(from.at, at).cost != impassable);
    });
}

const ObstacleMask* Enclosures::parting(const QueryContext& context, Location from, Location to,
                                        Look look) const {
    for (std::size_t i = count_; i-- > 0;) {
        const Enclosure& enclosure = enclosures_[i];
        const auto [inside, outside] =
            enclosure.holds_goal ? std::pair(to, from) : std::pair(from, to);
        const auto all = enclosure.viewpoints;
        if (filters_[i].is_same_as(context.filter) &&
            contains(context, enclosure, look == Look::quickly ? all.first(1) : all, inside) &&
            is_current(context, enclosure) && !contains(context, enclosure, all, outside))
            return &enclosure.mask;
    }
    return nullptr;
}

} // namespace taut
