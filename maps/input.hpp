#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace taut::maps {

// Something wrong with what the user gave us. The message names the place and the cause.
class InputError : public std::runtime_error {
public:
    template <class... Values>
    explicit InputError(fmt::format_string<Values...> message, Values&&... values)
        : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)) {}
};

// Runs `action`, and puts `place` in front of any complaint that it makes.
template <class Action> auto at_place(std::string_view place, Action action) {
    try {
        return action();
    } catch (const InputError& error) {
        throw InputError("{}: {}", place, error.what());
    }
}

using Files = std::vector<std::filesystem::path>;

// docs/levels.md states these.
namespace limits {
constexpr std::size_t text_bytes = std::size_t{256} << 20;
constexpr std::size_t map_bytes = std::size_t{1} << 30;
constexpr std::size_t model_bytes = std::size_t{1} << 30;
constexpr std::size_t json_depth = 64;
constexpr std::size_t json_values = 20'000'000;
constexpr std::size_t vertices = 4'000'000;
constexpr std::size_t triangles = 20'000'000;
constexpr std::size_t grid_side = 16'384;
constexpr std::size_t layer_cells = 64 << 20;
constexpr std::size_t terrains = 255;
constexpr std::size_t toml_bytes = 256 << 10;
constexpr std::ptrdiff_t toml_dots = 8000;
constexpr std::size_t name_bytes = 256;
constexpr double coordinate = 1e9;
} // namespace limits

std::string read_bytes(const std::filesystem::path& file, std::size_t most_bytes);

// The text of a file that is not empty, less any byte-order mark.
std::string read_text(const std::filesystem::path& file);

// Reads a text file, and names it in any complaint.
template <class Parse> auto parse_file(const std::filesystem::path& file, Parse parse) {
    return at_place(file.string(), [&] { return parse(read_text(file)); });
}

// A file that another names, from that one's folder. Windows' separators count too.
std::filesystem::path file_named(std::string name, const std::filesystem::path& folder);

double checked_coordinate(double value);
void check_vertex_count(std::size_t count);

// A short piece of the user's text, in quotes and safe to print.
std::string quote(std::string_view text);

// Says that a name is unknown, and lists those that are not.
std::string no_such(std::string_view kind, std::string_view name,
                    const std::vector<std::string>& known);

std::string lower_case(std::string_view text);

} // namespace taut::maps
