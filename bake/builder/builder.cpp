// Implements taut/builder.hpp. It holds the parts by id, and turns the pipeline's exceptions into
// results, since many games are built without them.

#include "taut/builder.hpp"

#include "bake/builder/make_parts.hpp"
#include "bake/builder/progress_meter.hpp"
#include "bake/chunks/chunk_cutter.hpp"
#include "bake/chunks/chunk_file.hpp"
#include "bake/common/parallel.hpp"
#include "bake/pipeline/pipeline.hpp"
#include "bake/settings/read_settings.hpp"

namespace taut {

using PartsById = std::map<PartId, std::shared_ptr<const bake::Part>>;

struct BuilderState {
    // These two do not change once the builder is made.
    BuildStatus status;
    std::vector<bake::Settings> profiles;

    std::mutex parts_mutex; // For the next two. It is never held for long.
    PartsById parts;
    std::shared_ptr<const PartsById> last_good_parts = std::make_shared<const PartsById>();

    std::mutex pipeline_mutex;
    std::optional<bake::Pipeline> pipeline;
};

struct BuildState {
    BuildState(std::shared_ptr<BuilderState> owner, PartsById its_parts)
        : builder(std::move(owner)), parts(std::make_shared<const PartsById>(std::move(its_parts))),
          meter(builder->profiles.size()) {}

    std::shared_ptr<BuilderState> builder;
    std::shared_ptr<const PartsById> parts;
    bake::ProgressMeter meter;
    std::atomic<bool> is_cancelled = false;
};

namespace {

// The message is short enough to need no memory of its own.
BuildStatus out_of_memory() { return {BuildError::out_of_memory, "out of memory"}; }

template <class Action> BuildStatus status_of(const BuilderState* builder, Action action) {
    try {
        if (builder == nullptr) return out_of_memory();
        if (!builder->status) return builder->status;
        try {
            action();
            return {};
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const maps::InputError& error) {
            return {BuildError::bad_input, error.what()};
        } catch (const bake::Cancelled& error) {
            return {BuildError::cancelled, error.what()};
        } catch (const std::exception& error) {
            return {BuildError::internal, error.what()};
        }
    } catch (const std::bad_alloc&) {
        return out_of_memory();
    }
}

// `make(name)` returns the part. It runs before the lock is taken, since it may take a while.
template <class Make> BuildStatus put_part(BuilderState* builder, PartId id, Make make) {
    return status_of(builder, [&] {
        const std::string name = fmt::format("part {}", id);
        auto part = std::make_shared<const bake::Part>(
            maps::with_error_context(name, [&] { return make(name); }));
        const std::lock_guard lock(builder->parts_mutex);
        builder->parts[id].swap(part);
    });
}

PartsById current_parts(BuilderState& builder) {
    const std::lock_guard lock(builder.parts_mutex);
    return builder.parts;
}

bake::Parts in_order(const PartsById& parts) {
    bake::Parts list;
    list.reserve(parts.size());
    for (const auto& [id, part] : parts) list.push_back(part);
    return list;
}

// Some faults are of the level as a whole, such as its being too wide. The parts that have changed
// since the last good build are then the ones to blame.
std::string changes_since_last_good(BuilderState& builder, const PartsById& parts) {
    constexpr std::size_t max_listed = 8;
    const std::lock_guard lock(builder.parts_mutex);
    std::set<PartId> changed;
    const auto add_missing = [&](const PartsById& these, const PartsById& from) {
        for (const auto& [id, part] : these) {
            if (!from.contains(id) || from.at(id) != part) changed.insert(id);
        }
    };
    add_missing(parts, *builder.last_good_parts);
    add_missing(*builder.last_good_parts, parts);
    if (changed.empty()) return "";
    const std::vector<PartId> listed(
        changed.begin(),
        std::next(changed.begin(), static_cast<int>(std::min(changed.size(), max_listed))));
    return fmt::format(" (after changes to part{} {}{})", changed.size() > 1 ? "s" : "",
                       fmt::join(listed, ", "), changed.size() > max_listed ? " and others" : "");
}

bake::Baked run_pipeline(BuildState& build) {
    BuilderState& builder = *build.builder;
    const std::lock_guard lock(builder.pipeline_mutex);
    bake::throw_if_cancelled();
    try {
        bake::Baked baked = builder.pipeline.value().build(
            in_order(*build.parts),
            [&](std::string_view stage, double fraction) { build.meter.report(stage, fraction); });
        // The old parts may be large, so they are freed only once the lock is released.
        std::shared_ptr<const PartsById> parts = build.parts;
        const std::lock_guard parts_lock(builder.parts_mutex);
        builder.last_good_parts.swap(parts);
        return baked;
    } catch (const maps::InputError& error) {
        if (std::string_view(error.what()).starts_with("part ")) throw;
        throw maps::InputError("{}{}", error.what(),
                               changes_since_last_good(builder, *build.parts));
    }
}

} // namespace

BuiltMap Build::run(JobSystem* jobs) const {
    BuiltMap built;
    built.status = status_of(state_ ? state_->builder.get() : nullptr, [&] {
        const bake::JobScope scope(jobs, &state_->is_cancelled);
        bake::Baked baked = run_pipeline(*state_);
        built = {{},
                 std::move(baked.map),
                 std::move(baked.file),
                 std::move(baked.warnings),
                 baked.tiles_built};
        state_->meter.finish();
    });
    return built;
}

void Build::cancel() const {
    if (state_) state_->is_cancelled = true;
}

BuildProgress Build::progress() const { return state_ ? state_->meter.read() : BuildProgress{}; }

Builder::Builder(std::string_view settings, Allocator allocator) {
    try {
        state_ = std::make_shared<BuilderState>();
    } catch (const std::bad_alloc&) {
        return;
    }
    state_->status = status_of(state_.get(), [&] {
        maps::with_error_context("the settings", [&] {
            state_->profiles = bake::profiles_from_toml(settings);
            state_->pipeline.emplace(state_->profiles,
                                     bake::PipelineOptions{.keeps_tiles = true,
                                                           .is_in_a_game = true,
                                                           .allocator = allocator});
        });
    });
}

BuildStatus Builder::status() const {
    return status_of(state_.get(), [] {});
}

BuildStatus Builder::put_triangles(PartId id, const TriangleMesh& mesh,
                                   const Transform& transform) {
    return put_part(state_.get(), id, [&](const std::string& name) {
        const bake::Settings& settings = state_->profiles[0];
        return bake::triangles_part(name, bake::model_of(mesh, settings), transform, settings);
    });
}

BuildStatus Builder::put_triangles(PartId id, maps::Model model, const Transform& transform) {
    return put_part(state_.get(), id, [&](const std::string& name) {
        return bake::triangles_part(name, std::move(model), transform, state_->profiles[0]);
    });
}

BuildStatus Builder::put_flat_level(PartId id, maps::Level level) {
    return put_part(state_.get(), id, [&](const std::string& name) {
        return bake::flat_level_part(name, std::move(level));
    });
}

BuildStatus Builder::put_marks(PartId id, maps::Marks marks) {
    return put_part(state_.get(), id, [&](const std::string& name) {
        return bake::marks_part(name, std::move(marks));
    });
}

BuildStatus Builder::put_obstacle(PartId id, Shape shape) {
    return put_part(state_.get(), id,
                    [&](const std::string& name) { return bake::obstacle_part(name, shape); });
}

BuildStatus Builder::put_chunk(PartId id, std::span<const std::byte> file) {
    return put_part(state_.get(), id, [&](const std::string& name) {
        return bake::decode_chunk(file, state_->profiles, name);
    });
}

bool Builder::erase(PartId id) {
    if (!state_) return false;
    PartsById::node_type erased; // It is freed once the lock is released.
    const std::lock_guard lock(state_->parts_mutex);
    erased = state_->parts.extract(id);
    return !erased.empty();
}

BuildStatus Builder::revert() {
    return status_of(state_.get(), [&] {
        PartsById undone; // These are freed once the lock is released.
        const std::lock_guard lock(state_->parts_mutex);
        undone = std::exchange(state_->parts, PartsById(*state_->last_good_parts));
    });
}

Build Builder::begin() const {
    try {
        return Build(state_ ? std::make_shared<BuildState>(state_, current_parts(*state_))
                            : nullptr);
    } catch (const std::bad_alloc&) {
        return Build(nullptr);
    }
}

BuiltChunk Builder::build_chunk(ChunkPlace place, JobSystem* jobs) const {
    BuiltChunk built;
    built.status = status_of(state_.get(), [&] {
        const bake::JobScope scope(jobs);
        const bake::ChunkCutter cutter(in_order(current_parts(*state_)), state_->profiles,
                                       place.size);
        built.file = cutter.cut(place.x, place.y).file;
    });
    return built;
}

} // namespace taut
