#pragma once

// A world whose map is built again in the background, and which moves to each new map between two
// steps. docs/builder.md is the guide.

#include <taut/builder.hpp>
#include <taut/world.hpp>

#include <chrono>
#include <cstdio>
#include <future>

namespace example {

// Prints the message of a call that failed, and returns whether it succeeded.
inline bool succeeded(const taut::BuildStatus& status) {
    if (!status) std::fprintf(stderr, "%s\n", status.message.c_str());
    return static_cast<bool>(status);
}

class ChangingWorld {
public:
    ChangingWorld(std::string_view settings, taut::WorldOptions options)
        : builder(settings), options_(options) {}

    // Starts to build the parts as they are now, on another thread. The game goes on meanwhile.
    void start_build() {
        next_ = std::async(std::launch::async, [build = builder.begin(), options = options_] {
            const auto start = std::chrono::steady_clock::now();
            Stage next{build.run()};
            // Making a world takes a while too, so that is done here as well.
            if (next.built.map) next.world.emplace(*next.built.map, options);
            next.seconds =
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
            return next;
        });
    }

    // Waits for the build, and moves the world to its map. On a failure, the world stays as it was.
    // Most games would call this once the build is ready. A lockstep game calls it at an agreed
    // frame.
    bool finish_build() {
        Stage next = next_.get();
        if (!succeeded(next.built.status)) return false;
        if (now_.world && next.world->take_over(*now_.world) != taut::WorldError::no_error)
            return false;
        std::swap(now_.built, next.built);
        std::swap(now_.world, next.world);
        now_.seconds = next.seconds;
        return true;
    }

    // These need a build to have finished. The world's address never changes.
    [[nodiscard]] taut::World& world() { return now_.world.value(); }
    [[nodiscard]] const taut::Map& map() const { return now_.built.map.value(); }
    [[nodiscard]] std::span<const std::byte> map_file() const { return now_.built.file; }
    [[nodiscard]] double build_seconds() const { return now_.seconds; }

    taut::Builder builder;

private:
    // The world is declared after its map, so that it is destroyed first.
    struct Stage {
        taut::BuiltMap built;
        std::optional<taut::World> world{};
        double seconds = 0;
    };

    taut::WorldOptions options_;
    Stage now_;
    std::future<Stage> next_;
};

} // namespace example
