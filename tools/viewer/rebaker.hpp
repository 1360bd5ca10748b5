#pragma once

// Bakes the viewer's level on a background thread, so that the window stays responsive. The same
// thread also prepares the draw lists and the notices. The builder's pipeline is kept from one bake
// to the next, so a dragged box or link redoes only what it touches.

#include "maps/parsing/files.hpp"
#include "maps/parsing/remarks.hpp"
#include "tools/viewer/draw_lists.hpp"
#include "tools/viewer/notices.hpp"

#include <future>

namespace taut::view {

// The input of one bake. It holds copies, so the user can go on editing while the bake runs.
struct BakeRequest {
    std::filesystem::path level;
    std::uint64_t level_revision = 0; // It changes when the level must be read again.
    maps::Marks marks;
    bake::Parts boxes;
    std::vector<bake::Settings> profiles;
    std::size_t shown_profile = 0; // The index of the profile to prepare for display.
};

// A successful bake, with everything that the viewer needs in order to show one of its profiles.
struct BakeSnapshot {
    bake::Baked baked;
    Profile profile; // The shown profile, which points into `baked`.
    LevelDrawLists draw_lists;
    std::vector<Notice> notices;
    bool is_y_down = false;           // Whether the level's y grows down the screen.
    double seconds = 0;               // The time taken to read and bake the level.
    std::vector<std::string> notes{}; // How the level was read, such as which layers block.
};

// The result of one bake, whether or not it succeeded.
struct BakeOutcome {
    std::shared_ptr<const BakeSnapshot> snapshot{}; // Null if the bake failed.
    std::string error{};                            // Why the bake failed.
    maps::Files files{};                            // The files that the bake read, or tried to.
};

// What is kept between bakes, for as long as the level's files and the settings stay the same.
struct KeptLevel {
    std::uint64_t revision = 0;
    std::string settings; // As TOML.
    maps::Files files;
    maps::Remarks remarks;
    std::shared_ptr<const bake::Part> part; // Null until the level has been read.
    std::optional<bake::Pipeline> pipeline;
};

// Runs one bake at a time. Of the requests that arrive while it is busy, only the latest is baked
// next.
class Rebaker {
public:
    // Queues a bake, which a later call of `poll` starts.
    void request(BakeRequest input) { waiting_ = std::move(input); }
    [[nodiscard]] bool is_busy() const { return running_.valid() || waiting_; }
    // Returns the outcome of a bake that has finished, if there is one, and starts the waiting
    // request if no bake is running. It never blocks, so call it every frame.
    std::optional<BakeOutcome> poll();

private:
    std::optional<BakeRequest> waiting_;
    std::shared_ptr<KeptLevel> kept_ = std::make_shared<KeptLevel>(); // For the running bake alone.
    std::future<BakeOutcome> running_;
};

} // namespace taut::view
