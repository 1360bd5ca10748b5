#pragma once

#include <gtest/gtest.h>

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

// Runs commands in a folder of its own, and expects their exit codes.
class CommandTest : public testing::Test {
protected:
    [[nodiscard]] std::string output_of(std::string_view command) const {
        return outcome_of(command, 0).out;
    }

    [[nodiscard]] Outcome outcome_of(std::string_view command, int exit_code) const {
        Outcome outcome = folder.run(command);
        EXPECT_EQ(outcome.exit_code, exit_code) << command << "\n" << outcome.errors;
        return outcome;
    }

    Folder folder;
};

} // namespace taut::test
