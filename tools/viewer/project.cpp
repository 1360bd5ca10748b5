#include "tools/viewer/project.hpp"

#include "bake/settings/write_toml.hpp"
#include "tools/common/output_file.hpp"

namespace taut::view {

Project::Project(std::filesystem::path level, SettingsDraft settings, MarksDraft marks)
    : level_(std::move(level)), settings_(std::move(settings)), marks_(std::move(marks)) {
    tools::refuse_to_overwrite({level_, marks_.file()}, settings_.file());
    tools::refuse_to_overwrite({level_}, marks_.file());
    for (const std::filesystem::path& file : {level_, settings_.file(), marks_.file()})
        stamps_[file] = stamp_of(file);
    rebake();
}

// A missing file gets a stamp too, from the error values, so that its creation is noticed.
Project::FileStamp Project::stamp_of(const std::filesystem::path& file) {
    std::error_code missing;
    return {last_write_time(file, missing), file_size(file, missing)};
}

std::size_t Project::shown_index() const {
    const auto& profiles = settings_.profiles();
    return static_cast<std::size_t>(
               std::ranges::find(profiles, shown_name_, &bake::Settings::name) - profiles.begin()) %
           profiles.size();
}

std::optional<Notice> Project::error() const {
    return file_errors_.empty() ? bake_error_ : file_errors_.begin()->second;
}

void Project::rebake() {
    try {
        bake::Parts boxes;
        for (const TrialBox& box : boxes_) boxes.push_back(box.part());
        rebaker_.request({level_, level_revision_, marks_.marks(), std::move(boxes),
                          settings_.profiles(), shown_index()});
    } catch (const maps::InputError& error) {
        bake_error_ = parse_notice(error.what());
    }
}

void Project::reload_file(const std::filesystem::path& file) {
    file_errors_.erase(file);
    try {
        if (file == settings_.file()) {
            if (!settings_.reload()) return;
        } else if (file == marks_.file()) {
            // Unsaved edits win over the file. Saving them will ask before it overwrites.
            if (marks_.is_unsaved() || !marks_.is_stale()) return;
            marks_ = MarksDraft(file);
        } else {
            ++level_revision_;
        }
        rebake();
    } catch (const std::runtime_error& error) {
        file_errors_[file] = parse_notice(error.what());
    }
}

bool Project::poll() {
    for (auto& [file, stamp] : stamps_) {
        if (const FileStamp now = stamp_of(file); now != std::exchange(stamp, now))
            reload_file(file);
    }
    const std::optional<BakeOutcome> outcome = rebaker_.poll();
    if (!outcome) return false;
    // A level may refer to other files, such as tilesets. Watch those too.
    for (const std::filesystem::path& file : outcome->files)
        stamps_.try_emplace(file, stamp_of(file));
    bake_error_ = outcome->snapshot ? std::nullopt : std::optional(parse_notice(outcome->error));
    if (outcome->snapshot) sandbox_ = std::make_unique<Sandbox>(outcome->snapshot, sandbox_.get());
    return !bake_error_;
}

void Project::show_profile(std::size_t number) {
    shown_name_ = settings_.profiles().at(number).name;
    rebake();
}

void Project::change_settings(const bake::Settings& settings) {
    const bake::Settings before = this->settings();
    if (!settings_.change(shown_index(), settings)) return;
    // The positions of nodes in the tree editor do not affect how a map behaves, so they are left
    // out of the comparison. Otherwise dragging a box would start a bake.
    const auto baked_text = [](bake::Settings copy) {
        copy.tactics.value = or_default(copy.tactics.value);
        for (bake::AuthoredNode& node : copy.tactics.value) node.at.reset();
        return bake::to_toml({&copy, 1});
    };
    if (baked_text(settings) != baked_text(before)) rebake();
}

void Project::change_marks(const std::function<void(MarksDraft&)>& change) {
    change(marks_);
    rebake();
}

void Project::change_boxes(const std::function<void(std::vector<TrialBox>&)>& change) {
    change(boxes_);
    rebake();
}

void Project::save(bool overwrites) {
    if (marks_.is_unsaved()) marks_.save(overwrites);
    if (settings_.is_unsaved()) settings_.save(overwrites);
}

bool Project::is_stale() const {
    try {
        return (marks_.is_unsaved() && marks_.is_stale()) || settings_.is_stale();
    } catch (const maps::InputError&) {
        // A file that cannot be read just now is as good as changed.
        return true;
    }
}

void Project::revert() {
    MarksDraft marks(marks_.file());
    settings_.revert();
    marks_ = std::move(marks);
    file_errors_.clear();
    rebake();
}

} // namespace taut::view
