#include "tools/viewer/settings_draft.hpp"

#include "bake/settings/read_settings.hpp"
#include "bake/settings/write_toml.hpp"
#include "maps/parsing/files.hpp"
#include "tools/common/output_file.hpp"
#include "tools/viewer/settings_text.hpp"

#include <cassert>
#include <utility>

namespace taut::view {
namespace {

std::vector<std::string> keys_that_differ(const bake::Settings& one, const bake::Settings& other) {
    std::vector<std::string> keys;
    for_each_setting(one, [&](const auto& setting) {
        if (setting_as_toml(one, setting.key) != setting_as_toml(other, setting.key))
            keys.emplace_back(setting.key);
    });
    return keys;
}

void copy_setting(const bake::Settings& from, bake::Settings& to, const std::string& key) {
    for_each_setting(to, [&](auto& target) {
        for_each_setting(from, [&](const auto& source) {
            if constexpr (std::is_same_v<decltype(source.value), decltype(target.value)>) {
                if (target.key == key && source.key == key) target = source;
            }
        });
    });
}

// Throws InputError if the profile is missing, as when another program has removed it from the
// file.
template <class Profiles> auto& find_profile(Profiles& profiles, const std::string& name) {
    const auto found = std::ranges::find(profiles, name, &bake::Settings::name);
    if (found == profiles.end())
        throw maps::InputError("the profile {} has changes here, and is no longer in the file",
                               maps::quote(name));
    return *found;
}

} // namespace

SettingsDraft::SettingsDraft(std::filesystem::path file,
                             std::function<void(bake::Settings&)> adjust)
    : file_(std::move(file)), adjust_(std::move(adjust)) {
    revert();
}

// A missing or empty file reads as no settings and not as an error, because editors briefly empty
// or remove a file as they save it.
std::string SettingsDraft::text_on_disk() const {
    std::error_code missing;
    const bool has_text =
        file_size(file_, missing) > 0 && missing != std::errc::no_such_file_or_directory;
    return has_text ? maps::read_text(file_) : "";
}

void SettingsDraft::revert() {
    maps::with_error_context(file_.string(), [&] {
        const std::string text = text_on_disk();
        const std::vector<bake::Settings> saved = bake::profiles_from_toml(text);
        profiles_ = bake::profiles_from_toml(text, adjust_);
        changed_.clear();
        for (std::size_t i = 0; i < saved.size(); ++i) {
            for (const std::string& key : keys_that_differ(saved[i], profiles_[i]))
                changed_[{saved[i].name, key}] = setting_as_toml(saved[i], key);
        }
    });
    is_unsaved_ = false;
}

bool SettingsDraft::change(std::size_t profile, const bake::Settings& settings) {
    assert(profile < profiles_.size());
    const std::vector<std::string> keys = keys_that_differ(profiles_[profile], settings);
    for (const std::string& key : keys) {
        for (bake::Settings& each : profiles_) {
            if (&each != &profiles_[profile] && !bake::belongs_to_the_level(key)) continue;
            changed_.try_emplace({each.name, key}, setting_as_toml(each, key));
            copy_setting(settings, each, key);
        }
        is_unsaved_ = true;
    }
    return !keys.empty();
}

bool SettingsDraft::reload() {
    const std::string before = bake::to_toml(profiles_);
    if (!is_unsaved_) {
        revert();
        return bake::to_toml(profiles_) != before;
    }
    profiles_ = maps::with_error_context(file_.string(), [&] {
        std::vector<bake::Settings> fresh = bake::profiles_from_toml(text_on_disk());
        for (const auto& [profile_and_key, old_value] : changed_)
            copy_setting(find_profile(profiles_, profile_and_key.first),
                         find_profile(fresh, profile_and_key.first), profile_and_key.second);
        return fresh;
    });
    return bake::to_toml(profiles_) != before;
}

bool SettingsDraft::is_stale() const {
    const std::vector<bake::Settings> saved = bake::profiles_from_toml(text_on_disk());
    return std::ranges::any_of(changed_, [&](const auto& change) {
        const auto& [name, key] = change.first;
        const std::string on_disk = setting_as_toml(find_profile(saved, name), key);
        return on_disk != change.second &&
               on_disk != setting_as_toml(find_profile(profiles_, name), key);
    });
}

void SettingsDraft::save(bool overwrites) {
    maps::with_error_context(file_.string(), [&] {
        if (!overwrites && is_stale())
            throw maps::InputError(
                "another program has changed the same setting, so it was not saved");
        std::string text = text_on_disk();
        for (const auto& [profile_and_key, old_value] : changed_) {
            const auto& [name, key] = profile_and_key;
            text = with_setting(text, bake::belongs_to_the_level(key) ? "" : name, key,
                                setting_as_toml(find_profile(profiles_, name), key));
        }
        // Check that the new text reads back as intended. It may not, because a profile's table
        // adds to the one at the top of the file, and cannot remove an entry from it.
        const std::vector<bake::Settings> saved = bake::profiles_from_toml(text);
        for (const auto& [profile_and_key, old_value] : changed_) {
            const auto& [name, key] = profile_and_key;
            if (setting_as_toml(find_profile(saved, name), key) !=
                setting_as_toml(find_profile(profiles_, name), key))
                throw maps::InputError(
                    "{} is set in two places there, so put it back here and change it in the file",
                    key);
        }
        tools::write_file(file_, text.empty() ? "# Every setting has its default.\n" : text);
    });
    changed_.clear();
    // The file now holds what the flags changed. Applying them again would undo later edits.
    adjust_ = nullptr;
    is_unsaved_ = false;
}

} // namespace taut::view
