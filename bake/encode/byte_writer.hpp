#pragma once

// The `Coder` that writes maps and chunks. runtime/src/file/coding.hpp describes the interface.

#include "bake/encode/landmark_code.hpp"
#include "runtime/internal/map.hpp"

#include <bit>

namespace taut::bake {

struct ByteWriter {
    std::uint32_t version;
    std::vector<std::byte> bytes{};

    static bool has_failed() { return false; }

    void letters(std::string_view text) {
        for (const char letter : text) bytes.push_back(static_cast<std::byte>(letter));
    }

    // A little-endian integer of `size` bytes.
    void fixed(std::uint64_t value, std::size_t size) {
        for (std::size_t i = 0; i < size; ++i)
            bytes.push_back(static_cast<std::byte>(value >> (8 * i)));
    }

    // A varint (LEB128): seven bits to a byte, lowest first, with the top bit set if more follow.
    void number(std::uint32_t value) {
        for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<std::byte>(value | 0x80));
        bytes.push_back(static_cast<std::byte>(value));
    }

    void delta(std::uint32_t value, std::uint32_t base) { number(format::to_zigzag(value - base)); }

    void real(double value) { fixed(std::bit_cast<std::uint64_t>(value), 8); }

    template <class T> void list(std::span<const T> items, auto code) {
        number(count_of(items));
        for (T item : items) code(item);
    }

    void landmarks(std::span<const LandmarkSteps> nodes) {
        number(count_of(nodes));
        write_landmark_code(nodes, bytes);
    }
};

// Returns a writer that holds a file's header. `write_size_and_checksum` completes that at the end.
inline ByteWriter start_file(std::string_view magic, std::uint32_t version) {
    ByteWriter file{version};
    file.letters(magic);
    file.fixed(version, 4);
    file.bytes.resize(format::header_size);
    return file;
}

} // namespace taut::bake
