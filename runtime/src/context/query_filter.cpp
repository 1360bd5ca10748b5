#include "context/query_filter.hpp"

#include <cassert>

namespace taut {

void QueryFilter::set_costs(const MarkOverlay& overlay, std::span<const TerrainCost> costs) {
    std::ranges::copy(overlay.rates, rates.begin());
    for (const auto& [terrain, rate] : costs) {
        assert(number_of(terrain) < rates.size());
        rates[number_of(terrain)] = rate;
    }
    update_scales(overlay);
}

void QueryFilter::update_scales(const MarkOverlay& overlay) {
    // The highest finite rate over the lowest. It keeps the scale finite if all is impassable.
    constexpr double max_landmark_scale = 1e12;
    min_rate = impassable;
    max_rate = max_finite_rate = 0;
    // The scale is the lowest ratio of a rate to the rate at which the landmarks were measured. A
    // link's cost does not grow with the rates, so with links the scale cannot exceed 1.
    const double max_scale = overlay.has_links ? 1 : max_landmark_scale;
    scales.landmarks = max_scale;
    for (const std::uint32_t terrain : overlay.terrains_present) {
        min_rate = std::min(min_rate, rates[terrain]);
        max_rate = std::max(max_rate, rates[terrain]);
        if (rates[terrain] != impassable)
            max_finite_rate = std::max(max_finite_rate, rates[terrain]);
        scales.landmarks =
            std::min(scales.landmarks, rates[terrain] / overlay.landmark_rates[terrain]);
    }
    scales.line = std::min(min_rate, overlay.min_link_rate);
    uniform_scales = {std::min(max_scale, min_rate / overlay.max_landmark_rate), scales.line};
}

void QueryFilter::assign(const QueryFilter& other) {
    const std::span<double> own_rates = rates;
    const BitSet own_keys = keys;
    std::ranges::copy(other.rates, own_rates.begin());
    std::ranges::copy(other.keys.words, own_keys.words.begin());
    *this = other;
    rates = own_rates;
    keys = own_keys;
}

bool QueryFilter::is_same_as(const QueryFilter& other) const {
    return barred_links == other.barred_links &&
           avoided_obstacle_kinds == other.avoided_obstacle_kinds &&
           std::ranges::equal(rates, other.rates) &&
           std::ranges::equal(keys.words, other.keys.words);
}

void QueryFilter::set_keys(std::span<const GateId> gates) const {
    keys.clear();
    for (const GateId gate : gates) keys.add(number_of(gate));
}

bool are_valid(const MarkTable& marks, std::span<const TerrainCost> costs) {
    return std::ranges::all_of(costs, [&](TerrainCost cost) {
        return number_of(cost.terrain) < marks.terrains.size() && is_valid_rate(cost.rate);
    });
}

bool are_valid(const MarkTable& marks, std::span<const GateId> keys) {
    return std::ranges::all_of(keys,
                               [&](GateId gate) { return number_of(gate) < marks.gates.size(); });
}

std::span<QueryFilter> allocate_filters(const MarkTable& marks, std::size_t count, Arena& arena) {
    const std::size_t terrains = marks.terrains.size();
    const std::size_t words = BitSet::words_for(marks.gates.size());
    const auto rates = arena.allocate<double>(count * terrains);
    const auto keys = arena.allocate<std::uint64_t>(count * words);
    const auto filters = arena.allocate<QueryFilter>(count);
    if (arena.failed()) return {};
    for (std::size_t i = 0; i < count; ++i) {
        filters[i].rates = rates.subspan(i * terrains, terrains);
        filters[i].keys = {keys.subspan(i * words, words)};
    }
    return filters;
}

} // namespace taut
