#include "maps/input.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <memory>

namespace taut::maps {

std::string read_bytes(const std::filesystem::path& file, std::size_t most_bytes) {
    const auto unreadable = [] {
        return InputError("cannot be read: {}", std::generic_category().message(errno));
    };
    const auto too_large = [&] {
        return InputError("is larger than the limit of {} MiB", most_bytes >> 20);
    };
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rb"),
                                                                 std::fclose);
    if (!stream) throw unreadable();
    // A pipe has no size to ask for, so the limit is also checked while reading.
    if (is_regular_file(file) && file_size(file) > most_bytes) throw too_large();
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get())) {
        if (bytes.size() + count > most_bytes) throw too_large();
        bytes.append(block.data(), count);
    }
    if (std::ferror(stream.get()) != 0) throw unreadable();
    return bytes;
}

std::string read_text(const std::filesystem::path& file) {
    std::string text = read_bytes(file, limits::text_bytes);
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (const std::size_t zero = text.find('\0'); zero != std::string::npos) {
        throw InputError(
            "byte {} is zero, so this is not UTF-8 text; if it is UTF-16, save it as UTF-8",
            zero + 1);
    }
    if (text.find_first_not_of(" \t\r\n") == std::string::npos)
        throw InputError("the file is empty");
    return text;
}

std::filesystem::path file_named(std::string name, const std::filesystem::path& folder) {
    std::ranges::replace(name, '\\', '/');
    return folder / name;
}

double checked_coordinate(double value) {
    if (!(std::abs(value) <= limits::coordinate)) {
        throw InputError("the coordinate {} is beyond the limit of {:g}", value,
                         limits::coordinate);
    }
    return value;
}

void check_vertex_count(std::size_t count) {
    if (count > limits::vertices) {
        throw InputError("the level has more than the limit of {} vertices", limits::vertices);
    }
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 40;
    return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string no_such(std::string_view kind, std::string_view name,
                    const std::vector<std::string>& known) {
    constexpr std::size_t most = 100;
    std::string text = fmt::format("there is no {} {}; there {}", kind, quote(name),
                                   known.empty()       ? "are none"
                                   : known.size() == 1 ? "is "
                                                       : "are ");
    for (std::size_t i = 0; i < std::min(known.size(), most); ++i)
        text += (i > 0 ? ", " : "") + quote(known[i]);
    return known.size() > most ? fmt::format("{} and {} more", text, known.size() - most) : text;
}

std::string lower_case(std::string_view text) { return boost::to_lower_copy(std::string(text)); }

} // namespace taut::maps
