#pragma once

// Writes the tools' output files atomically, so that a command that fails or is killed leaves the
// old file as it was. It also guards against an output path that names one of the command's inputs.

#include <cstdio>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace taut::tools {

// A file that appears whole or not at all. Data goes to a temporary file in the same folder, and
// `commit` renames that over the destination. Destroying the object without committing discards the
// data. A device or a pipe cannot be replaced, so it is written directly. Failures throw
// std::system_error. Construct it before any long work, since that is when a bad path is found.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::span<const std::byte> bytes);
    void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
    // Flushes the data to disk and moves the file into place. Call it once, after the last `write`.
    void commit();

private:
    [[noreturn]] void fail(int error) const;

    std::filesystem::path name_;      // The path as the user gave it, for messages.
    std::filesystem::path target_;    // The file to replace. Empty for a device or a pipe.
    std::filesystem::path temporary_; // The temporary file's name. Empty if it has none.
    std::FILE* stream_ = nullptr;     // Null once committed.
};

// Throws InputError if `output` is the same file as one of `others`, the command's other inputs and
// outputs, after resolving symbolic links. Empty paths are ignored.
void refuse_to_overwrite(const std::vector<std::filesystem::path>& others,
                         const std::filesystem::path& output);

// Makes a folder and its parents, unless it exists. Throws std::system_error.
inline void make_folder(const std::filesystem::path& path) {
    std::error_code failure;
    create_directories(path, failure);
    if (failure) throw std::system_error(failure, path.string() + ": cannot be written");
}

// Writes a whole file atomically.
inline void write_file(const std::filesystem::path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

} // namespace taut::tools
