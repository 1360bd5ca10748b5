#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace taut::test {

struct Outcome {
    int exit_code = 0;
    std::string out;
    std::string errors;
};

std::string contents_of(const std::filesystem::path& file);

// A scratch folder that goes when the test ends.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
        return path_ / "files" / name;
    }
    void write(std::string_view name, std::string_view text) const;
    [[nodiscard]] std::string read(std::string_view name) const {
        return contents_of(*this / name);
    }
    [[nodiscard]] std::vector<std::string> names() const;

    // Runs a shell command there, with the built programs on its path.
    [[nodiscard]] Outcome run(std::string_view command) const;

private:
    std::filesystem::path path_;
};

} // namespace taut::test
