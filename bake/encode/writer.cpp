#include "bake/encode/writer.hpp"

#include "bake/encode/byte_writer.hpp"

#include <cassert>

namespace taut::bake {
namespace {

void put_little_endian(std::span<std::byte> bytes, std::uint64_t value) {
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<std::byte>(value >> (8 * i));
}

// Appends a section of a map or of a profile, and returns true. A section that says no more than
// its absence would is left out.
template <class Part>
bool write_section(ByteWriter& file, const format::Section& section, auto code, const Part& part) {
    const auto data_of = [&](Part source) {
        ByteWriter writer{section.version};
        code(writer, source);
        return std::move(writer.bytes);
    };
    const std::vector<std::byte> data = data_of(part);
    if (section.tag != format::profile_header.tag && data == data_of({})) return false;
    file.letters(section.tag);
    file.fixed(section.version, 2);
    file.fixed(section.is_needed ? format::needed_flag : 0, 2);
    file.fixed(data.size(), 4);
    file.bytes.insert(file.bytes.end(), data.begin(), data.end());
    return true;
}

} // namespace

std::vector<std::byte> encode(const StoredMap& contents) {
    ByteWriter file = start_file(format::magic, format::version);
    file.fixed(0, 4); // The count of sections is filled in last.
    std::uint32_t section_count = 0;
    const auto writer_of = [&](const auto& part) {
        return [&](const format::Section& section, auto code) {
            if (write_section(file, section, code, part)) ++section_count;
        };
    };
    format::for_each_map_section(writer_of(contents));
    for (const StoredProfile& profile : contents.profiles)
        format::for_each_profile_section(writer_of(profile));
    put_little_endian(std::span(file.bytes).subspan(format::header_size, 4), section_count);
    write_size_and_checksum(file.bytes);
    return std::move(file.bytes);
}

void write_size_and_checksum(std::span<std::byte> file) {
    assert(file.size() >= format::header_size);
    put_little_endian(file.subspan(format::size_at, 4), file.size());
    put_little_endian(file.subspan(format::checksum_at, 4),
                      format::checksum(file.subspan(format::header_size)));
}

} // namespace taut::bake
