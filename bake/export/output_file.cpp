#include "bake/export/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

namespace taut::bake {

namespace fs = std::filesystem;

OutputFile::OutputFile(const fs::path& path) : name_(path) {
    std::error_code ignored; // Opening the file gives the reason.
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        stream_ = std::fopen(path.c_str(), "wb");
    } else {
        target_ = fs::exists(old) ? fs::canonical(path) : path; // A link keeps pointing at it.
        temporary_ =
            target_.parent_path() / fmt::format(".taut-{:08x}.tmp", std::random_device()());
        stream_ = std::fopen(temporary_.c_str(), "wbx");
    }
    if (stream_ == nullptr) fail(errno);
    if (fs::is_regular_file(old)) fs::permissions(temporary_, old.permissions(), ignored);
}

OutputFile::~OutputFile() {
    if (stream_ != nullptr) std::fclose(stream_);
    if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::write(std::span<const std::byte> bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

void OutputFile::commit() {
    const bool moves = !temporary_.empty();
    if (std::fflush(stream_) != 0 || (moves && fsync(fileno(stream_)) != 0)) fail(errno);
    if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
    if (moves && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
    temporary_.clear();
}

void OutputFile::fail(int error) const {
    throw std::system_error(error, std::generic_category(), name_.string() + ": cannot be written");
}

} // namespace taut::bake
