#pragma once

// The document that the viewer has open: a level, its settings file and its marks file. The project
// watches those files, bakes again in the background whenever one of them or an edit changes the
// input, and keeps the last map that baked successfully.

#include "tools/viewer/marks_draft.hpp"
#include "tools/viewer/sandbox.hpp"
#include "tools/viewer/settings_draft.hpp"
#include "tools/viewer/trial_box.hpp"

namespace taut::view {

class Project {
public:
    // Requests the first bake. Throws InputError if two of the three files are the same.
    Project(std::filesystem::path level, SettingsDraft settings, MarksDraft marks);

    // Reloads any files that have changed, collects a finished bake and starts any that is waiting.
    // Call it every frame. Returns true if there is a new map, and so a new sandbox.
    bool poll();
    [[nodiscard]] bool is_baking() const { return rebaker_.is_busy(); }
    // Returns the reason why the map shown does not match the files and edits: a file that cannot
    // be read, or else a failed bake.
    [[nodiscard]] std::optional<Notice> error() const;
    // Returns the sandbox of the last successful bake, or null until there has been one. `poll` may
    // replace it.
    [[nodiscard]] Sandbox* sandbox() const { return sandbox_.get(); }

    [[nodiscard]] const std::filesystem::path& level() const { return level_; }
    [[nodiscard]] const SettingsDraft& settings_draft() const { return settings_; }
    [[nodiscard]] const MarksDraft& marks() const { return marks_; }

    // Returns the settings of the profile that is shown.
    [[nodiscard]] const bake::Settings& settings() const {
        return settings_.profiles()[shown_index()];
    }
    void show_profile(std::size_t number);
    // Replaces the shown profile's settings, and bakes again if that could change the map.
    void change_settings(const bake::Settings& settings);
    // Lets `change` edit the marks, and then bakes again.
    void change_marks(const std::function<void(MarksDraft&)>& change);

    [[nodiscard]] const std::vector<TrialBox>& boxes() const { return boxes_; }
    // Lets `change` edit the boxes, and then bakes again.
    void change_boxes(const std::function<void(std::vector<TrialBox>&)>& change);

    [[nodiscard]] bool is_unsaved() const { return settings_.is_unsaved() || marks_.is_unsaved(); }
    // Saves each file that has edits. If one cannot be saved, this throws, and that file's edits
    // are kept. `overwrites` allows it to write over another program's changes.
    void save(bool overwrites = false);
    // Saves the settings even if they have no edits, which records what the command line's flags
    // changed.
    void save_settings() { settings_.save(false); }
    // Returns whether saving would write over another program's changes.
    [[nodiscard]] bool is_stale() const;
    // Drops the unsaved edits. Throws if a file cannot be read.
    void revert();

private:
    // A file's modification time and size. A file counts as changed when either one changes.
    using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    static FileStamp stamp_of(const std::filesystem::path& file);
    // Returns the index of the shown profile, or 0 if the settings no longer have one of its name.
    [[nodiscard]] std::size_t shown_index() const;
    void rebake();
    void reload_file(const std::filesystem::path& file);

    std::filesystem::path level_;
    SettingsDraft settings_;
    MarksDraft marks_;
    std::vector<TrialBox> boxes_;
    std::uint64_t level_revision_ = 0;
    std::string shown_name_; // A name stays valid if the file's profiles are reordered.
    std::map<std::filesystem::path, FileStamp> stamps_; // For every file that is watched.
    Rebaker rebaker_;
    std::unique_ptr<Sandbox> sandbox_;
    std::optional<Notice> bake_error_;
    std::map<std::filesystem::path, Notice> file_errors_;
};

} // namespace taut::view
