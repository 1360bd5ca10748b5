#include "bake/ground3d/barrier_chains.hpp"

namespace taut::bake {
namespace {

// Barriers are tried as one line if their directions, in this many parts of a unit, are the same.
constexpr double direction_resolution = 512;

// Line i has the ends 2i and 2i + 1. Returns, for each end, the one that it is joined to or `none`.
std::vector<std::uint32_t> pair_ends(const std::vector<Vec2>& ends, double tolerance) {
    // They are sorted along a slanting axis, since many ends share an x or a y.
    std::vector<std::pair<double, std::uint32_t>> sorted(ends.size());
    for (std::uint32_t end = 0; end < ends.size(); ++end)
        sorted[end] = {dot(ends[end], {0.83, 0.557}), end};
    std::ranges::sort(sorted);

    std::vector<std::uint32_t> partners(ends.size(), none);
    for (auto one = sorted.begin(); one != sorted.end(); ++one) {
        if (partners[one->second] != none) continue;
        std::pair nearest(tolerance, none);
        for (auto other = one + 1; other != sorted.end() && other->first - one->first <= tolerance;
             ++other) {
            if (partners[other->second] == none && other->second != (one->second ^ 1U))
                nearest = std::min(
                    nearest, {distance(ends[one->second], ends[other->second]), other->second});
        }
        if (nearest.second == none) continue;
        partners[one->second] = nearest.second;
        partners[nearest.second] = one->second;
    }
    return partners;
}

Ring simplified(const Ring& ring, const AgentShape& agent) {
    const std::vector<bool> is_kept = vertices_to_keep(ring, agent.barrier_tolerance(), 2);
    Ring kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (is_kept[i]) kept.push_back(ring[i]);
    }
    kept.resize(without_repeats(kept).size());
    return kept;
}

// A closed chain is padded on its outside, and on its inside if an agent could fit there.
void add_closed_chain(Rings& rings, const Ring& chain, const AgentShape& agent) {
    Ring ring = simplified(chain, agent);
    if (area_of(convex_of(ring)) > 0) std::ranges::reverse(ring);
    const Box box = bounding_box(ring);
    const bool has_room = std::min(box.high.x - box.low.x, box.high.y - box.low.y) > agent.radius;
    if (has_room) rings.emplace_back(ring.rbegin(), ring.rend());
    rings.push_back(std::move(ring));
}

void add_open_chain(Rings& rings, Ring chain, const AgentShape& agent) {
    chain = simplify_polyline(chain, agent.barrier_tolerance().gain);
    for (std::size_t i = chain.size() - 1; i-- > 1;) chain.push_back(Point(chain[i]));
    chain.resize(without_repeats(chain).size());
    rings.push_back(std::move(chain));
}

} // namespace

std::vector<Barrier> join_collinear(std::span<const Barrier> barriers, double height_step,
                                    const AgentShape& agent) {
    struct SortKey {
        Point direction;
        std::int32_t offset; // Of the line, sideways.
        // In whole steps. A damaged chunk may hold heights that 32 bits cannot count.
        double from_height;
        double to_height;
        double along;
        std::uint32_t barrier;

        auto operator<=>(const SortKey&) const = default;
    };
    const auto steps_up_to = [&](Place end) {
        return std::round((end.height - barriers[0].from.height) / height_step);
    };
    const double tolerance = agent.epsilon();
    std::vector<EdgeFrame> lines;
    std::vector<SortKey> keys;
    lines.reserve(barriers.size());
    keys.reserve(barriers.size());
    for (const auto& [from, to] : barriers) {
        const EdgeFrame line = EdgeFrame::between(from.xy, to.xy);
        const Vec2 start = line.start - barriers[0].from.xy;
        keys.push_back({to_point(line.direction * direction_resolution),
                        to_point({cross(line.direction, start) / (2 * tolerance), 0}).x,
                        steps_up_to(from), steps_up_to(to), dot(line.direction, start),
                        count_of(lines)});
        lines.push_back(line);
    }
    std::ranges::sort(keys);

    std::vector<Barrier> joined;
    for (auto key = keys.begin(); key != keys.end();) {
        const SortKey& first = *key;
        EdgeFrame line = lines[first.barrier];
        for (++key; key != keys.end() && key->from_height == first.from_height &&
                    key->to_height == first.to_height;
             ++key) {
            const Barrier& next = barriers[key->barrier];
            const Vec2 start = line.to_local(next.from.xy);
            const Vec2 end = line.to_local(next.to.xy);
            if (std::max(std::abs(start.y), std::abs(end.y)) > tolerance / 2 ||
                start.x < -tolerance / 2 || start.x > std::min(line.length + tolerance, end.x))
                break;
            line.length = std::max(line.length, end.x);
        }
        const auto& [from, to] = barriers[first.barrier];
        joined.push_back({from, {line.at(line.length), to.height}});
    }
    return joined;
}

Rings chain_barriers(std::vector<Barrier> barriers, const AgentShape& agent) {
    // Both sides will be padded, so all are turned to point this way. No wall is likely to run
    // square to it, where rounding could turn two pieces of one wall opposite ways.
    constexpr Vec2 forwards{0.83, 0.557};
    for (auto& [from, to] : barriers) {
        if (dot(to.xy - from.xy, forwards) < 0) std::swap(from, to);
    }
    std::vector<Vec2> ends;
    for (const auto& [from, to] : join_collinear(barriers, Cuboid::far, agent))
        ends.insert(ends.end(), {from.xy, to.xy});
    // At an inside corner, each barrier stops about an epsilon short of the other.
    const std::vector<std::uint32_t> partners = pair_ends(ends, 2 * agent.epsilon());

    Rings rings;
    std::vector<bool> is_used(ends.size() / 2);
    const auto follow_from = [&](std::uint32_t end) {
        Ring chain;
        for (; end != none && !is_used[end / 2]; end = partners[end ^ 1U]) {
            is_used[end / 2] = true;
            if (chain.empty() && partners[end] == none) chain.push_back(to_point(ends[end]));
            const std::uint32_t next = partners[end ^ 1U];
            chain.push_back(
                to_point(next == none ? ends[end ^ 1U] : (ends[end ^ 1U] + ends[next]) / 2));
        }
        return chain;
    };
    for (std::uint32_t end = 0; end < ends.size(); ++end) {
        if (partners[end] == none && !is_used[end / 2])
            add_open_chain(rings, follow_from(end), agent);
    }
    for (std::uint32_t end = 0; end < ends.size(); ++end) {
        if (!is_used[end / 2]) add_closed_chain(rings, follow_from(end), agent);
    }
    return rings;
}

} // namespace taut::bake
