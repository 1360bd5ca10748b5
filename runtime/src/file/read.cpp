#include "file/read.hpp"

#include "file/format.hpp"
#include "file/reader.hpp"
#include "file/version_1_graph.hpp"

#include <algorithm>

namespace taut {
namespace {

// Whether the bytes and the letters agree for as far as both go. A file that ends within its magic
// is thus reported as cut short, and not as some other kind of file.
bool matches_prefix(std::span<const std::byte> bytes, std::string_view letters) {
    const std::size_t count = std::min(bytes.size(), letters.size());
    return std::ranges::equal(bytes.first(count), std::as_bytes(std::span(letters)).first(count));
}

// A section as the file holds it.
struct FramedSection {
    std::span<const std::byte> tag;
    std::uint32_t version = 1;
    bool is_needed = true;
    std::span<const std::byte> data;

    // Whether it is of the given kind, in a version that this runtime can read.
    [[nodiscard]] bool is(const format::Section& kind) const {
        return tag.size() == format::tag_size && matches_prefix(tag, kind.tag) && version >= 1 &&
               version <= kind.version;
    }

    // Decodes the data into `part`, and returns whether exactly all of it was used.
    bool decode(auto code, auto& part, Arena& arena) const {
        format::Reader reader(data, version, arena);
        code(reader, part);
        return reader.succeeded();
    }
};

// Reads the next section. In version 1 of the format, sections have neither versions nor flags.
FramedSection next_section(format::Reader& file) {
    FramedSection section;
    section.tag = file.take(format::tag_size);
    if (file.version >= 2) {
        section.version = file.fixed(2);
        section.is_needed = (file.fixed(2) & format::needed_flag) != 0;
    }
    section.data = file.take(file.fixed(4));
    return section;
}

// Version 1 has every one of its sections, in order, and a count before the profiles.
LoadError read_version_1(format::Reader file, StoredMap& map, Arena& arena) {
    const auto read = [&](const format::Section& kind, auto code, auto& part) {
        if (kind.first_format > 1) return;
        const FramedSection section = next_section(file);
        if (!section.is(kind) || !section.decode(code, part, arena)) file.fail();
    };
    const auto read_graph = [&](format::Reader& reader, StoredProfile& profile) {
        if (!file.has_failed()) format::read_version_1_graph(reader, profile, arena);
    };
    format::for_each_map_section(
        [&](const format::Section& kind, auto code) { read(kind, code, map); });
    file.list(map.profiles, [&](StoredProfile& profile) {
        format::for_each_profile_section([&](const format::Section& kind, auto code) {
            // Version 1 has its second graph where later versions have the network's marks.
            if (kind.tag == "XTRA") read({"GUID"}, read_graph, profile);
            read(kind, code, profile);
        });
    });
    return file.succeeded() ? LoadError::no_error : LoadError::malformed;
}

// What a first pass over the sections finds, without decoding any.
struct SectionSurvey {
    LoadError error = LoadError::no_error;
    std::size_t profile_count = 0;
};

// A newer file must be reported as such even if it has changed what the known sections mean, so
// this runs before any is decoded.
SectionSurvey survey_sections(format::Reader file) {
    SectionSurvey survey;
    for (std::uint32_t left = file.fixed(4); left > 0 && !file.has_failed(); --left) {
        const FramedSection section = next_section(file);
        bool is_known = false;
        const auto compare = [&](const format::Section& kind, auto /*code*/) {
            is_known = is_known || section.is(kind);
        };
        format::for_each_map_section(compare);
        format::for_each_profile_section(compare);
        if (section.version == 0) file.fail();
        if (section.is_needed && !is_known) survey.error = LoadError::newer_version;
        if (section.is(format::profile_header)) ++survey.profile_count;
    }
    if (!file.succeeded()) survey.error = LoadError::malformed;
    return survey;
}

// Decodes the sections of the map, or of one profile, in whatever order they come.
template <class Part> struct PartReader {
    Part* part = nullptr;     // Null for the sections before the first profile.
    std::uint64_t filled = 0; // A bit for each kind of section that has been read.

    // Returns the visitor that decodes `section` if it is of one of the part's kinds. It fails the
    // file if the section is damaged, is a repeat, or has no part to belong to.
    auto visitor_for(const FramedSection& section, format::Reader& file, Arena& arena) {
        return [&, next_bit = std::uint64_t{1}](const format::Section& kind, auto code) mutable {
            const std::uint64_t bit = std::exchange(next_bit, next_bit << 1);
            if (!section.is(kind)) return;
            if (part == nullptr || (filled & bit) != 0 || !section.decode(code, *part, arena))
                file.fail();
            filled |= bit;
        };
    }
};

LoadError read_version_2(format::Reader file, StoredMap& map, Arena& arena) {
    const SectionSurvey survey = survey_sections(file);
    if (survey.error != LoadError::no_error) return survey.error;
    const auto profiles = arena.allocate<StoredProfile>(survey.profile_count);
    if (arena.failed()) return LoadError::out_of_memory;
    map.profiles = profiles;
    PartReader<StoredMap> map_reader{&map};
    PartReader<StoredProfile> profile_reader;
    std::size_t next_profile = 0;
    for (std::uint32_t left = file.fixed(4); left > 0 && !file.has_failed(); --left) {
        const FramedSection section = next_section(file);
        if (section.is(format::profile_header)) profile_reader = {&profiles[next_profile++]};
        format::for_each_map_section(map_reader.visitor_for(section, file, arena));
        format::for_each_profile_section(profile_reader.visitor_for(section, file, arena));
    }
    return file.succeeded() ? LoadError::no_error : LoadError::malformed;
}

} // namespace

LoadError check_header(std::span<const std::byte> file, std::string_view magic,
                       std::uint32_t version) {
    if (!matches_prefix(file, magic)) return LoadError::not_a_map;
    if (file.size() < format::header_size) return LoadError::cut_short;
    const auto word = [&](std::size_t at) { return format::little_endian(file.subspan(at, 4)); };
    if (word(format::version_at) > version) return LoadError::newer_version;
    if (word(format::version_at) == 0) return LoadError::malformed;
    if (word(format::size_at) > file.size()) return LoadError::cut_short;
    if (word(format::size_at) < file.size()) return LoadError::malformed;
    if (word(format::checksum_at) != format::checksum(file.subspan(format::header_size))) {
        return LoadError::wrong_checksum;
    }
    return LoadError::no_error;
}

ReadResult read_stored_map(std::span<const std::byte> file, Arena& arena) {
    ReadResult result{check_header(file, format::magic, format::version), {}};
    if (result.error != LoadError::no_error) return result;
    result.version =
        static_cast<std::uint32_t>(format::little_endian(file.subspan(format::version_at, 4)));
    const format::Reader reader(file.subspan(format::header_size), result.version, arena);
    result.error = result.version == 1 ? read_version_1(reader, result.contents, arena)
                                       : read_version_2(reader, result.contents, arena);
    if (arena.failed()) result.error = LoadError::out_of_memory;
    return result;
}

} // namespace taut
