#pragma once

// What the files of the C API share. Each function in taut/taut.h checks its pointers, converts its
// arguments, calls the C++ function of the same name and converts the result. This header defines
// the opaque handles, the adapters that turn C callbacks into C++ interfaces, and the conversions.
// Enumerations are cast, and some arrays are viewed in place. tests/runtime/c/mirror_test.cpp holds
// those against the C++ ones.

#include "c/vector_state.hpp"
#include "map/profile_data.hpp"
#include "taut/taut.h"
#include "taut/world.hpp"

#include <new>

namespace taut::c {

// The one C++ `Watcher` behind all of a world's watches. It forwards each call to the C callbacks
// of the watch concerned.
struct WatcherAdapter final : Watcher {
    // These are indexed by the slot of the watch's id. An id is zero unless its watch has
    // callbacks.
    std::span<taut_watcher> watchers;
    std::span<WatchId> ids;

    // NOLINTNEXTLINE(readability-make-member-function-const): It writes through the spans.
    void set(WatchId id, const taut_watcher& watcher) {
        ids[id.slot] = id;
        watchers[id.slot] = watcher;
    }
    // Becomes the watcher of those of `ids` that the world has, and forgets the rest.
    void bind_to(World& world) {
        for (WatchId& id : ids) {
            if (world.set_watcher(id, *this) != WorldError::no_error) id = {};
        }
    }

    bool may_enter(const Crossing& crossing) override;
    void entered(const Crossing& crossing) override;
    void left(const Crossing& crossing) override;
};

// Forwards parallel loops to the C callback.
class JobSystemAdapter final : public JobSystem {
public:
    explicit JobSystemAdapter(const taut_job_system& jobs) : jobs_(jobs) {}

    void run(std::uint32_t count, Job job) override {
        jobs_.run(jobs_.context, count, {job.function, job.context});
    }

private:
    taut_job_system jobs_;
};

// Forwards one named requirement to its C callback.
struct RequirementAdapter final : Requirement {
    std::string_view name;
    taut_requirement callback{}; // Set by `taut_world_provide`.

    bool holds(AgentId agent, const TacticsNode& node) override;
};

} // namespace taut::c

// Each handle lives in its own arena, so that it too comes from the engine's allocator.
// NOLINTBEGIN(readability-identifier-naming): C's names.
struct taut_map {
    taut::Arena arena;
    taut::Map map;
};

struct taut_pathfinder {
    taut::Arena arena;
    taut::Pathfinder pathfinder;
};

struct taut_world {
    taut::Arena arena;
    taut::World world;
    taut::c::WatcherAdapter watcher_adapter;
    std::span<taut::c::RequirementAdapter> requirements;
    // `taut_world_states` converts from here, since C and C++ lay out a state differently.
    std::span<taut::AgentState> states;
    std::span<const taut::Event> events; // The latest step's, for `taut_world_event`.
};
// NOLINTEND(readability-identifier-naming)

namespace taut::c {

// Constructs a handle in memory from `arena`, which the handle then owns. `parts` are the handle's
// other members.
template <class Handle, class... Parts>
taut_error create_handle(Handle** out, Arena arena, Parts&&... parts) {
    void* const memory = arena.allocate<std::byte>(sizeof(Handle)).data();
    if (arena.failed()) return TAUT_OUT_OF_MEMORY;
    *out = new (memory) Handle{std::move(arena), std::forward<Parts>(parts)...};
    return TAUT_OK;
}

// Frees a handle, which may be null. The handle lives in its own arena, so the arena is moved out
// first, and releases the memory only after the destructor has run.
template <class Handle> void destroy_handle(Handle* handle) {
    if (handle == nullptr) return;
    const Arena arena(std::move(handle->arena));
    handle->~Handle();
}

constexpr bool any_null(const auto*... pointers) { return ((pointers == nullptr) || ...); }
// Whether a list that should have items is null. Only an empty list may be null.
constexpr bool is_missing(const void* list, std::size_t count) {
    return list == nullptr && count > 0;
}

// Whether the caller has set an option that only a later version has. Null options have none.
template <class Options> constexpr bool has_unknown_option(const Options* options) {
    return options != nullptr &&
           std::ranges::any_of(options->reserved, [](std::uint64_t word) { return word != 0; });
}

// Views a C array as a span of the matching C++ type, or the reverse, with no copy. The two types
// must have the same layout.
template <class To, class From> std::span<To> as_span(From* items, std::size_t count) {
    static_assert(std::pair(sizeof(To), alignof(To)) == std::pair(sizeof(From), alignof(From)));
    return {reinterpret_cast<To*>(items), count};
}

constexpr Vec3 from_c(taut_vec3 v) { return {v.x, v.y, v.z}; }
// `taut_profile` is never defined: a pointer to one really points to a `ProfileData`.
inline Profile from_c(const taut_profile* profile) {
    return Profile(*reinterpret_cast<const ProfileData*>(profile));
}
// A shape whose points are null becomes an empty shape, which the world refuses.
inline Shape shape_from(const taut_shape& shape) {
    return {as_span<const Vec3>(shape.points, shape.points == nullptr ? 0 : shape.point_count),
            shape.radius};
}
constexpr LinkKinds link_kinds_from(std::uint32_t bits) {
    LinkKinds kinds;
    kinds.bits = bits;
    return kinds;
}
template <class Id> constexpr Id id_from(taut_id id) { return {id.slot, id.generation}; }

constexpr taut_vec3 to_c(Vec3 v) { return {v.x, v.y, v.z}; }
constexpr double to_c(double value) { return value; }
constexpr std::size_t to_c(std::size_t count) { return count; }
template <class Id>
    requires std::is_enum_v<Id>
constexpr std::uint32_t to_c(Id id) {
    return number_of(id);
}
template <class Id>
    requires requires(Id id) { id.generation; }
constexpr taut_id to_c(Id id) {
    return {id.slot, id.generation};
}

// The C codes from TAUT_BAD_NUMBER on are in the same order as `WorldError`.
constexpr taut_error error_of(WorldError error) {
    return error == WorldError::no_error ? TAUT_OK : TAUT_BAD_NUMBER - 1 + static_cast<int>(error);
}

// Converts a value into `*out` and returns TAUT_OK, or returns `error_if_empty` if there is no
// value. `out` may be null.
template <class Value, class Out>
taut_error write_result(const std::optional<Value>& value, Out* out, taut_error error_if_empty) {
    if (value && out != nullptr) *out = to_c(*value);
    return value ? TAUT_OK : error_if_empty;
}

template <class Value, class Out>
taut_error write_result(const WorldResult<Value>& result, Out* out) {
    return write_result<Value>(result, out, error_of(result.error()));
}

// C has no optional, so a negative number asks for the default. NaN is passed on, for the world to
// refuse.
inline std::optional<double> unless_negative(double value) {
    return value < 0 ? std::nullopt : std::optional(value);
}

// Checks the pointers, converts a selection and calls `command` with it.
template <class Command>
taut_error with_selection(taut_world* world, const taut_selection* who, Command command) {
    if (any_null(world, who)) return TAUT_NULL_ARGUMENT;
    switch (who->kind) {
    case TAUT_SELECT_AGENT: return command(Selection(id_from<AgentId>(who->agent)));
    case TAUT_SELECT_SHAPE: return command(Selection(shape_from(who->shape)));
    case TAUT_SELECT_REGION: return command(Selection(RegionId{who->region}));
    case TAUT_SELECT_EVERYONE: return command(Selection(Everyone{}));
    default: return TAUT_BAD_NUMBER;
    }
}

// Checks one argument. It must be there, unless it is a filter, and so must every list in it that
// has a count or a capacity.
inline taut_error fault_in(const void* pointer) {
    return pointer == nullptr ? TAUT_NULL_ARGUMENT : TAUT_OK;
}
taut_error fault_in(const taut_query* query);
taut_error fault_in(const taut_path* path);
taut_error fault_in(const taut_filter* filter);
taut_error fault_in(const taut_reach* reach);

// Starts a call that may run for long. Returns the first fault in any of its arguments, or TAUT_OK.
taut_error begin_work(const auto*... arguments) {
    reset_vector_state();
    taut_error fault = TAUT_OK;
    static_cast<void>((((fault = fault_in(arguments)) != TAUT_OK) || ...));
    return fault;
}

Query from_c(const taut_query& query);
// Views the corners and links of a path, as many as its buffers hold. No other field is set.
Path from_c(const taut_path& path);
// Copies a result's counts, totals and status. The search has already filled the buffers.
void write_path(const Path& found, taut_path& path);

} // namespace taut::c
