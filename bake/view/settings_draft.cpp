#include "bake/view/settings_draft.hpp"

#include "bake/export/output_file.hpp"
#include "bake/view/settings_text.hpp"
#include "maps/input.hpp"

#include <utility>

namespace taut::view {
namespace {

std::vector<std::string> keys_that_differ(const bake::Settings& one, const bake::Settings& other) {
    std::vector<std::string> keys;
    each_setting(one, [&](const auto& setting) {
        if (value_text(one, setting.key) != value_text(other, setting.key))
            keys.emplace_back(setting.key);
    });
    return keys;
}

void copy_setting(const bake::Settings& from, bake::Settings& to, const std::string& key) {
    each_setting(to, [&](auto& target) {
        each_setting(from, [&](const auto& source) {
            if constexpr (std::is_same_v<decltype(source.value), decltype(target.value)>) {
                if (target.key == key && source.key == key) target = source;
            }
        });
    });
}

template <class Profiles> auto& profile_called(Profiles& profiles, const std::string& name) {
    const auto found = std::ranges::find(profiles, name, &bake::Settings::name);
    if (found == profiles.end())
        throw maps::InputError("the profile {} has changes here, and is no longer in the file",
                               maps::quote(name));
    return *found;
}

} // namespace

SettingsDraft::SettingsDraft(std::filesystem::path file,
                             const std::function<void(bake::Settings&)>& adjust)
    : file_(std::move(file)) {
    maps::at_place(file_.string(), [&] {
        const std::string text = text_on_disk();
        const std::vector<bake::Settings> saved = bake::profiles_from_toml(text);
        profiles_ = bake::profiles_from_toml(text, adjust);
        for (std::size_t i = 0; i < saved.size(); ++i) {
            for (const std::string& key : keys_that_differ(saved[i], profiles_[i]))
                changed_.emplace(saved[i].name, key);
        }
    });
}

std::string SettingsDraft::text_on_disk() const {
    return exists(file_) && file_size(file_) > 0 ? maps::read_text(file_) : "";
}

bool SettingsDraft::change(std::size_t profile, const bake::Settings& settings) {
    const std::vector<std::string> keys = keys_that_differ(profiles_[profile], settings);
    for (const std::string& key : keys) {
        for (bake::Settings& each : profiles_) {
            if (&each != &profiles_[profile] && !bake::belongs_to_the_level(key)) continue;
            copy_setting(settings, each, key);
            changed_.emplace(each.name, key);
        }
        is_unsaved_ = true;
    }
    return !keys.empty();
}

bool SettingsDraft::reload() {
    return maps::at_place(file_.string(), [&] {
        std::vector<bake::Settings> fresh = bake::profiles_from_toml(text_on_disk());
        for (const auto& [name, key] : changed_)
            copy_setting(profile_called(profiles_, name), profile_called(fresh, name), key);
        return bake::to_toml(std::exchange(profiles_, fresh)) != bake::to_toml(fresh);
    });
}

void SettingsDraft::save() {
    maps::at_place(file_.string(), [&] {
        std::string text = text_on_disk();
        for (const auto& [name, key] : changed_)
            text = with_setting(text, bake::belongs_to_the_level(key) ? "" : name, key,
                                value_text(profile_called(profiles_, name), key));
        // A profile adds to the tables at the top of the file, and cannot take from them.
        const std::vector<bake::Settings> saved = bake::profiles_from_toml(text);
        for (const auto& [name, key] : changed_) {
            if (value_text(profile_called(saved, name), key) !=
                value_text(profile_called(profiles_, name), key))
                throw maps::InputError(
                    "{} is set in two places there, so change it in the file itself", key);
        }
        bake::write_file(file_, text);
    });
    changed_.clear();
    is_unsaved_ = false;
}

} // namespace taut::view
