#include "query/route_builder.hpp"

namespace taut {
namespace {

// Room for the border crossings that refraction adds. Crossings that do not fit are left out, which
// makes the path dearer but still valid.
constexpr std::size_t max_added_bends = 256;
// A longer section is refracted in parts, which bounds both the memory and the work of one pass.
constexpr std::size_t max_section_bends = 1024;

bool is_by_link(std::uint32_t node) { return (node & Search::by_link) != 0; }

void cross_link(const QueryContext& context, const ExtraNode& landing, Route& route) {
    const std::uint32_t link = landing.mark_ref / 2;
    route.cross_link(LinkId{link}, landing.at, context.cost_of_link(link));
}

} // namespace

std::size_t added_corner_capacity(const ProfileData& profile) {
    return profile.overlay.terrains_present.size() > 1 ? max_added_bends : 0;
}

RouteBuilder::RouteBuilder(const ProfileData& profile, std::size_t max_nodes, Arena& arena)
    : bends_(
          arena.allocate<Bend>(added_corner_capacity(profile) == 0
                                   ? 0
                                   : std::min(max_nodes + 2, max_section_bends) + max_added_bends)),
      scratch_(arena.allocate<Bend>(bends_.size())) {}

void build_unrefracted(const QueryContext& context, Search& search, Route& route) {
    const auto nodes = search.path();
    context.charge(ticks_for::edge * nodes.size());
    route.start_at(search.request().from);
    for (const std::uint32_t node : nodes) {
        if (is_by_link(node))
            cross_link(context, search.describe(node & ~Search::by_link), route);
        else
            route.walk_to(search.location_of_node(node));
    }
    route.walk_to(search.request().to);
    route.finish(search.cost());
}

void RouteBuilder::begin(const QueryContext& context, Search& search, Route& route) {
    is_done_ = !context.filter.is_weighted() || context.profile.network.is_manual;
    if (is_done_) return build_unrefracted(context, search, route);
    nodes_ = search.path();
    route.start_at(search.request().from);
    begin_section(context, search, route);
}

// Takes the nodes from the end of the route up to the next link, or to the goal.
void RouteBuilder::begin_section(const QueryContext& context, const Search& search,
                                 const Route& route) {
    std::size_t count = 0;
    bends_[count++] = {route.corners().back()};
    for (; !nodes_.empty() && !is_by_link(nodes_[0]) && count + max_added_bends + 1 < bends_.size();
         nodes_ = nodes_.subspan(1)) {
        const ExtraNode node = search.describe(nodes_[0]);
        const bool slides = node.kind == NodeKind::border;
        bends_[count++] = {node.at, slides ? to_vec(node.ahead) : Vec2{},
                           slides ? to_vec(node.behind) : Vec2{}};
    }
    if (nodes_.empty()) bends_[count++] = {search.request().to};
    const std::size_t room = std::max(
        count, std::min(bends_.size(), route.room() - std::min(route.room(), nodes_.size() + 1)));
    refraction_ = Refraction(context, bends_.first(room), count, scratch_.first(room));
}

void RouteBuilder::finish_section(const QueryContext& context, const Search& search, Route& route) {
    for (const Bend& bend : refraction_.bends().subspan(1)) route.walk_to(bend.at, bend.cost);
    is_done_ = nodes_.empty();
    if (is_done_) return route.finish(route.sum_of_leg_costs());
    if (is_by_link(nodes_[0])) {
        cross_link(context, search.describe(nodes_[0] & ~Search::by_link), route);
        nodes_ = nodes_.subspan(1);
    }
    begin_section(context, search, route);
}

bool RouteBuilder::advance(const QueryContext& context, Search& search, Route& route, Ticks until) {
    while (!is_done_ && context.ticks() < until) {
        if (!refraction_.improve(context, search.node_visibility()))
            finish_section(context, search, route);
    }
    return is_done_;
}

} // namespace taut
