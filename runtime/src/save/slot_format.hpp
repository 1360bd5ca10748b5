#pragma once

// Saves which slots of a `SlotMap` are live, in what order, and which handles will be given out
// next.

#include "base/bit_set.hpp"
#include "base/slot_map.hpp"
#include "save/coders.hpp"

namespace taut {

struct SavedSlots {
    std::uint32_t live = 0;
    std::uint32_t used = 0; // As `SlotMap::slots_used`.
};

// `seen` is scratch, with a bit for each slot. The live items are then the first of `storage`.
template <class Coder, class Item>
SavedSlots code_slots(Coder& coder, SlotMap<Item>& slots, BitSet seen) {
    using Id = typename SlotMap<Item>::Id;
    const std::uint32_t used =
        code_count(coder, slots.slots_used(), slots.storage().size(), WorldError::full);
    const std::uint32_t live = code_count(coder, slots.all().size(), used);
    if constexpr (Coder::loads) {
        slots.rearrange(live, used, [&] { return code_value(coder, Id{}); });
    } else if constexpr (Coder::writes) {
        for (Item& item : slots.storage().first(used)) coder.fields(item.id);
    } else {
        std::ranges::fill(seen.words.first(BitSet::words_for(used)), 0);
        for (std::uint32_t i = 0; i < used && !coder.has_failed(); ++i) {
            const Id id = code_value(coder, Id{});
            coder.require(id.slot < used && id.generation != 0 && !seen.has(id.slot));
            if (!coder.has_failed()) seen.add(id.slot);
        }
    }
    return {live, used};
}

} // namespace taut
