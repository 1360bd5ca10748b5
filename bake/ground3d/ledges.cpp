#include "bake/ground3d/ledges.hpp"

namespace taut::bake {
namespace {

Intervals mirrored(Intervals parts, const EdgeFrame& edge) {
    for (Interval& part : parts) part = {edge.length - part.last, edge.length - part.first};
    return parts;
}

Intervals without(Intervals parts, const Intervals& others) {
    for (const Interval other : others) subtract(parts, other);
    return parts;
}

// One edge of the ground, directed so that what lies beyond it is in front.
struct OpenEdge {
    EdgeFrame frame;
    LinearValue height;
    // The distance from the edge's real start to the frame's, and the edge's real length.
    double offset = 0;
    double full_length = 0;
};

class LedgeFinder {
public:
    LedgeFinder(const SourceGeometry& source, const AgentShape& agent)
        : source_(source), agent_(agent), outside_(source, agent), inside_(source, agent),
          cover_end_(source, agent), profile_(source, agent) {}

    void judge(const OpenEdge& edge) {
        const auto [low, high] =
            std::minmax({edge.height.at(0), edge.height.at(edge.frame.length)});
        outside_.look_from(edge.frame, {low - agent_.climb, high + agent_.climb + agent_.height});

        // Most edges that are not shared are only seams, with the same floor going on beyond.
        const double level = agent_.level_tolerance();
        Intervals parts{edge.frame.whole()};
        outside_.subtract_touching(parts, edge.height - level, edge.height + level);
        parts.erase(std::remove_if(parts.begin(), parts.end(),
                                   [&](Interval part) {
                                       return is_sliver(part, edge.frame, agent_.epsilon());
                                   }),
                    parts.end());
        if (parts.empty()) return;

        inside_.look_from(edge.frame.reversed(), {low, high + agent_.height});
        add_low_ceilings(edge, inside_.floors());
        add_low_ceilings(edge, inside_.slopes());
        parts = exposed_parts(edge, parts);
        if (parts.empty()) return;

        const Intervals ledges = unsupported_parts(edge, parts);
        add_barriers(found.ledges, edge.frame.reversed(), mirrored(ledges, edge.frame),
                     edge.frame.reversed(edge.height), agent_.epsilon());
        parts = without(parts, ledges);
        add_crack_covers(edge, parts);
        outside_.subtract_footholds(parts, edge.height - level, edge.height + agent_.climb);
        for (const Interval step_down : parts) add_steep_flights(edge, step_down);
    }

    GroundEdges found;

private:
    // A ceiling may clear a floor and not a step on it. The step is then a wall for that floor.
    void add_low_ceilings(const OpenEdge& edge, std::span<const SurfaceBeside> ceilings) {
        const EdgeFrame inward = edge.frame.reversed();
        const LinearValue height = edge.frame.reversed(edge.height);
        const LinearValue head = height + agent_.height;
        for (const SurfaceBeside& ceiling : ceilings) {
            const Interval part = ceiling.extent.within(inward.whole())
                                      .where_between(ceiling.height, head - agent_.climb, head);
            if (part.is_empty()) continue;
            const auto along_part = [&](LinearValue value) {
                return LinearValue{value.at(part.last), -value.rate};
            };
            found.cramped_steps.push_back(
                {{inward.at(part.last), edge.frame.direction, part.length()},
                 {along_part(height - agent_.climb), along_part(ceiling.height - agent_.height)}});
        }
    }

    // The parts that an agent on this ground could come up to.
    [[nodiscard]] Intervals exposed_parts(const OpenEdge& edge, const Intervals& parts) {
        const LinearValue height = edge.frame.reversed(edge.height);
        const LinearValue above = height + agent_.level_tolerance();
        Intervals exposed = mirrored(parts, edge.frame);
        inside_.subtract_blocked(exposed, height);
        inside_.subtract_touching(exposed, above, height + agent_.height);

        // The edge may also show through a crack in higher ground, which is then on both sides.
        Intervals bare_inside = exposed;
        inside_.subtract_footholds(bare_inside, above, height + agent_.height);
        const Intervals higher_inside = mirrored(without(exposed, bare_inside), edge.frame);
        Intervals bare_outside = higher_inside;
        outside_.subtract_footholds(bare_outside, edge.frame.reversed(above),
                                    edge.height + agent_.height);
        return without(mirrored(exposed, edge.frame), without(higher_inside, bare_outside));
    }

    // The parts that have no ground beyond them that the agent could step to.
    [[nodiscard]] Intervals unsupported_parts(const OpenEdge& edge, Intervals parts) {
        const LinearValue low = edge.height - agent_.climb;
        const LinearValue high = edge.height + agent_.climb;
        for (const Foothold& foothold : outside_.footholds()) {
            const Interval extent = foothold.extent.where_between(foothold.height, low, high);
            if (extent.is_empty()) continue;
            Intervals usable{extent};
            outside_.subtract_blocked(usable, foothold.height);
            for (const Interval part : usable) subtract(parts, part);
        }
        outside_.subtract_cracks(parts, low, high);
        return parts;
    }

    void add_crack_covers(const OpenEdge& edge, Intervals parts) {
        const LinearValue low = edge.height - agent_.level_tolerance();
        const LinearValue high = edge.height + agent_.climb;
        outside_.subtract_touching(parts, low, high);
        if (parts.empty()) return;
        far_sides_.assign(outside_.footholds().begin(), outside_.footholds().end());
        std::ranges::stable_sort(far_sides_, {}, &Foothold::depth);
        for (const Foothold& far_side : far_sides_) {
            const Interval extent = far_side.extent.where_between(far_side.height, low, high);
            for (const Interval part : parts) {
                if (part.within(extent).length() >= agent_.epsilon())
                    add_crack_cover(edge, part.within(extent), far_side);
            }
            subtract(parts, extent);
        }
    }

    void add_crack_cover(const OpenEdge& edge, Interval part, const Foothold& far_side) {
        const double epsilon = agent_.epsilon();
        // A frame that runs straight out from the edge measures the crack's width.
        const auto width_at = [&](double along) {
            const EdgeFrame across{edge.frame.at(along), left_of(edge.frame.direction)};
            const Interval section =
                section_at_depth(across.to_local(source_[far_side.triangle].corner), 0);
            return std::clamp(section.first, far_side.depth, agent_.max_crack()) + epsilon;
        };
        const double first_width = width_at(part.first + epsilon / 2);
        const double last_width = width_at(part.last - epsilon / 2);
        const auto corner = [&](double along, double depth) {
            return Place{edge.frame.at(along, depth), edge.height.at(along)};
        };
        // The cover overlaps both sides, and its ends span any crack that crosses this one.
        const double first = part.first - gap_ahead(corner(part.first, -2 * epsilon),
                                                    corner(part.first, first_width + epsilon));
        const double last = part.last + gap_ahead(corner(part.last, last_width + epsilon),
                                                  corner(part.last, -2 * epsilon));
        add_as_ground(found.crack_covers,
                      {corner(first, -epsilon), corner(last, -epsilon), corner(last, last_width),
                       corner(first, first_width)},
                      {{}, edge.frame.direction * edge.height.rate});
    }

    // How far a cover's end must go on to reach ground, or an epsilon if there is none to reach.
    double gap_ahead(Place from, Place to) {
        const EdgeFrame end = EdgeFrame::between(from.xy, to.xy);
        const Interval heights{from.height - agent_.level_tolerance(), from.height + agent_.climb};
        cover_end_.look_from(end, heights);
        double gap = Cuboid::far;
        for (const Foothold& foothold : cover_end_.footholds()) {
            if (!foothold.extent.within(end.whole())
                     .where_between(foothold.height, {heights.first}, {heights.last})
                     .is_empty())
                gap = std::min(gap, foothold.depth);
        }
        return agent_.epsilon() + (gap < Cuboid::far ? gap : 0);
    }

    // The top edge of a step is judged in cross-sections, which are counted from its real start.
    void add_steep_flights(const OpenEdge& edge, Interval part) {
        if (is_sliver(part, edge.frame, agent_.epsilon()) || !find_lower_steps(edge, part)) return;
        const double spacing = edge.full_length / std::ceil(2 * edge.full_length / agent_.radius);
        const double start =
            std::floor((edge.offset + part.first) / spacing) * spacing - edge.offset;
        for (int i = 0; start + i * spacing < part.last; ++i) {
            const Interval piece = part.within({start + i * spacing, start + (i + 1) * spacing});
            block_if_too_steep(edge, piece, left_of(edge.frame.direction));
        }
        block_steep_corners(edge, part);
    }

    // The corner of a step that lies askew is nearer to the nosing below than any cross-section at
    // right angles to its edges shows. So more fan out from each end of the edge, nearly as far as
    // those of the next edge.
    void block_steep_corners(const OpenEdge& edge, Interval part) {
        const double barrier_length = 4 * agent_.epsilon();
        const double end = edge.full_length - edge.offset;
        const Interval at_start = part.within({-edge.offset, barrier_length - edge.offset});
        const Interval at_end = part.within({end - barrier_length, end});
        for (const double turn_degrees : {0.0, 20.0, 40.0}) {
            const Vec2 heading = direction_at(degrees(turn_degrees));
            const Vec2 outwards = left_of(edge.frame.direction) * heading.x;
            const Vec2 along = edge.frame.direction * heading.y;
            block_if_too_steep(edge, at_start, outwards - along);
            block_if_too_steep(edge, at_end, outwards + along);
        }
    }

    void block_if_too_steep(const OpenEdge& edge, Interval piece, Vec2 downhill) {
        if (piece.is_empty()) return;
        const double middle = (piece.first + piece.last) / 2;
        profile_.cut(edge.frame.at(middle), downhill, lower_steps_);
        const auto foot = profile_.foot_of_too_steep_flight(0, edge.height.at(middle));
        if (!foot) return;
        // It stops agents at the top and at the foot alike.
        add_barriers(found.ledges, edge.frame, {piece}, {*foot}, 0);
        add_barriers(found.ledges, edge.frame.reversed(), mirrored({piece}, edge.frame),
                     edge.frame.reversed(edge.height), 0);
    }

    // Lists the ground below a step. Returns false if none of it is more than a climb down.
    bool find_lower_steps(const OpenEdge& edge, Interval part) {
        const double reach = agent_.pitch_reach() + agent_.max_crack();
        Cuboid box;
        for (const double along : {part.first, part.last}) {
            box.add({edge.frame.at(along), edge.height.at(along)});
            for (const double aside : {-reach, reach})
                box.add({edge.frame.at(along + aside, reach),
                         edge.height.at(along) - 3 * agent_.climb});
        }
        bool goes_deep = false;
        lower_steps_.clear();
        source_.for_each_ground_near(box, [&](std::uint32_t index) {
            lower_steps_.push_back(index);
            goes_deep =
                goes_deep || source_[index].bounds().low.height < box.high.height - agent_.climb;
        });
        return goes_deep;
    }

    const SourceGeometry& source_;
    const AgentShape& agent_;
    EdgeFront outside_;
    EdgeFront inside_;
    EdgeFront cover_end_;
    GroundProfile profile_;
    std::vector<std::uint32_t> lower_steps_;
    std::vector<Foothold> far_sides_;
};

} // namespace

GroundEdges judge_ground_edges(const SourceGeometry& source, const SharedEdges& shared,
                               const Cuboid& window, const AgentShape& agent) {
    LedgeFinder finder(source, agent);
    for (std::uint32_t index = 0; index < source.triangles().size(); ++index) {
        const SourceTriangle& ground = source[index];
        for (std::uint32_t i = 0; ground.is_ground() && i < 3; ++i) {
            if (shared.ground_continues(index, i)) continue;
            const Place from = ground.corner[next_corner(i)];
            const Place to = ground.corner[i];
            const EdgeFrame edge = EdgeFrame::between(from.xy, to.xy);
            const LinearValue height = LinearValue::through(0, from.height, edge.length, to.height);
            for_each_piece(
                edge, window, max_piece_radii * agent.radius,
                [&](const EdgeFrame& piece, double offset) {
                    finder.judge({piece, {height.at(offset), height.rate}, offset, edge.length});
                });
        }
    }
    return std::move(finder.found);
}

} // namespace taut::bake
