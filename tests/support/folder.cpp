#include "tests/support/folder.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace taut::test {

namespace fs = std::filesystem;

std::string contents_of(const fs::path& file) {
    std::ostringstream text;
    text << std::ifstream(file, std::ios::binary).rdbuf();
    return text.str();
}

Folder::Folder()
    : path_(fs::temp_directory_path() / fmt::format("taut-test-{:x}", std::random_device()())) {
    fs::create_directories(path_ / "files");
}

Folder::~Folder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

void Folder::write(std::string_view name, std::string_view text) const {
    std::ofstream(*this / name, std::ios::binary) << text;
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(path_ / "files"))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

Outcome Folder::run(std::string_view command) const {
    const std::string line =
        fmt::format("cd '{}/files' && PATH='{}':\"$PATH\" && ({}) >../out 2>../errors",
                    path_.string(), TAUT_PROGRAM_DIR, command);
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), contents_of(path_ / "out"), contents_of(path_ / "errors")};
}

} // namespace taut::test
