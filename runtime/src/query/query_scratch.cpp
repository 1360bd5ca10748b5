#include "query/query_scratch.hpp"

namespace taut {
namespace {

// Uses `custom` unless the profile's own filter will do.
std::optional<QueryContext> context_with(const ProfileState& state, const Filter& filter,
                                         QueryFilter& custom) {
    if (filter.costs.empty() && filter.keys.empty() && filter.barred_links == LinkKinds{})
        return state.context_for(*state.default_filter);
    const MarkTable& marks = *state.profile->marks;
    if (!are_valid(marks, filter.costs) || !are_valid(marks, filter.keys)) return std::nullopt;
    custom.set_costs(state.profile->overlay, filter.costs);
    custom.set_keys(filter.keys);
    custom.barred_links = filter.barred_links;
    return state.context_for(custom);
}

} // namespace

bool QueryScratch::catch_up_with_restore() {
    if (std::exchange(restore_count, state->restore_count) == state->restore_count) return false;
    planner.enclosures().clear();
    return true;
}

std::optional<QueryContext> QueryScratch::begin_search(const Filter& filter) {
    path_query.cancel();
    catch_up_with_restore();
    ticks = 0;
    std::optional<QueryContext> context = context_with(*state, filter, filters[0]);
    if (context) context->meter = &ticks;
    return context;
}

std::optional<QueryContext> QueryScratch::context_for(const Filter& filter) const {
    return context_with(*state, filter, filters[1]);
}

} // namespace taut
