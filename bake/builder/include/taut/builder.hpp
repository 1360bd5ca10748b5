#pragma once

// Builds maps while a game runs, from parts that come and go. Link `taut::builder`, which a
// closed-source game may ship. docs/builder.md is the guide.
//
// A `Builder` keeps its work from one build to the next, and redoes only what a change touches. The
// map is always, byte for byte, the one that a new builder would make of the same parts. No call
// throws, and none reads or writes a file.

#include "taut/builder_api.h"
#include "taut/jobs.hpp"
#include "taut/level.hpp"
#include "taut/map.hpp"
#include "taut/obstacle.hpp"

#include <memory>

namespace taut {

// The game's own number for a part. Parts are combined in the order of their ids.
using PartId = std::uint64_t;

enum class BuildError : std::uint8_t {
    no_error,
    bad_input, // The settings or a part are at fault, or the parts together pass a limit.
    cancelled,
    out_of_memory,
    internal, // A fault in Taut.
};

// Converts to true if the call succeeded.
struct BuildStatus {
    BuildError error = BuildError::no_error;
    std::string message{}; // Names the part and the cause, such as "part 7: link 0: ...".

    explicit operator bool() const { return error == BuildError::no_error; }
};

// An affine transform. Each row gives one coordinate of the result, from x, y, z and 1.
struct Transform {
    std::array<std::array<double, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    static Transform translation(Vec3 by) {
        return {{{{1, 0, 0, by.x}, {0, 1, 0, by.y}, {0, 0, 1, by.z}}}};
    }
};

// Triangles as an engine holds them. They run anticlockwise, as seen from the side that they face.
struct TriangleMesh {
    std::span<const float> vertices;        // x, y and z for each.
    std::span<const std::uint32_t> indices; // Three for each triangle.
    std::string_view label{};               // A name for the `terrains` setting to match.
    bool is_two_sided = false;
};

struct BuiltMap {
    BuildStatus status;
    std::optional<Map> map{};      // Ready to query, if the build succeeded.
    std::vector<std::byte> file{}; // The same map, as the bytes of a .taut file.
    std::vector<std::string> warnings{};
    std::size_t tiles_built = 0; // How many tiles of a 3D level could not be kept.
};

// A square of a streamed world. It runs from `x` to `x` + 1 times the size along the level's x
// axis, and likewise for `y` along its other horizontal axis, which is z if y is up.
struct ChunkPlace {
    double size = 0;
    std::int64_t x = 0;
    std::int64_t y = 0;
};

struct BuiltChunk {
    BuildStatus status;
    std::vector<std::byte> file{}; // The bytes of a chunk file, for `Builder::put_chunk`.
};

struct BuildProgress {
    const char* stage = ""; // Such as "surface". It is empty until the build starts.
    double fraction = 0;    // Of the whole build, from 0 to 1. It never falls.
};

struct BuilderState;
struct BuildState;

// One build, of the parts as they were when it was begun. Copies refer to the same build, and any
// thread may use them. It may outlive its builder.
class TAUT_BUILDER_API Build {
public:
    // Does the work on the calling thread, and shares it out through `jobs` if there are any. Call
    // it from a background thread or a job. It waits for any other build of the same builder.
    [[nodiscard]] BuiltMap run(JobSystem* jobs = nullptr) const;

    // Makes `run` return `cancelled` soon, or at once if it has not started. The work that it has
    // done still serves the next build.
    void cancel() const;
    [[nodiscard]] BuildProgress progress() const;

private:
    friend class Builder;
    explicit Build(std::shared_ptr<BuildState> state) : state_(std::move(state)) {}

    std::shared_ptr<BuildState> state_; // Null if memory ran out.
};

// Any thread may call a builder, even while one of its builds runs.
class TAUT_BUILDER_API Builder {
public:
    // The settings are TOML text, as described in docs/settings.md. If they are bad, `status` says
    // why, and so does every other call. Maps take their memory from `allocator`.
    explicit Builder(std::string_view settings = {}, Allocator allocator = default_allocator());
    Builder(Builder&&) noexcept = default;
    Builder& operator=(Builder&&) noexcept = default;
    ~Builder() = default;

    [[nodiscard]] BuildStatus status() const;

    // Each of these adds a part, or replaces the one with the same id. A part that is refused
    // changes nothing. A builder's ground is either all triangles or all flat levels.
    BuildStatus put_triangles(PartId id, const TriangleMesh& mesh, const Transform& transform = {});
    BuildStatus put_triangles(PartId id, maps::Model model, const Transform& transform = {});
    BuildStatus put_flat_level(PartId id, maps::Level level);
    BuildStatus put_marks(PartId id, maps::Marks marks);
    // Blocks a shape, on either kind of ground, as `World::add_obstacle` does.
    BuildStatus put_obstacle(PartId id, Shape shape);
    // Takes the bytes of a chunk file, which are not needed afterwards. Any bytes are safe to pass.
    BuildStatus put_chunk(PartId id, std::span<const std::byte> file);

    // Returns whether there was such a part.
    bool erase(PartId id);
    // Goes back to the parts of the last build that succeeded, or to none if there was none.
    BuildStatus revert();

    // Notes the parts as they are now, which is quick, and leaves the work to `Build::run`.
    [[nodiscard]] Build begin() const;
    [[nodiscard]] BuiltMap build(JobSystem* jobs = nullptr) const { return begin().run(jobs); }

    // Cuts one chunk from the parts, as `taut bake --chunk` does from a file.
    [[nodiscard]] BuiltChunk build_chunk(ChunkPlace place, JobSystem* jobs = nullptr) const;

private:
    std::shared_ptr<BuilderState> state_; // Null if memory ran out, or after a move.
};

} // namespace taut
