#include "maps/tiled/chunks.hpp"

#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <boost/endian/conversion.hpp>
#include <zlib.h>
#include <zstd.h>

namespace taut::maps::tiled {
namespace {

using DecodedBytes = std::vector<unsigned char>;

DecodedBytes from_base64(std::string text) {
    using namespace boost::archive::iterators;
    using Decoder = transform_width<binary_from_base64<std::string::const_iterator>, 8, 6>;
    std::erase_if(text, [](char letter) {
        return std::string_view(" \t\r\n").find(letter) != std::string_view::npos;
    });
    text.erase(text.find_last_not_of('=') + 1);
    if (text.find('=') != std::string::npos) throw InputError("its data is not base64");
    const std::size_t size = text.size() * 6 / 8;
    // Boost's decoder reads past the end of an incomplete group of four letters, so fill the last
    // group with zero bits. The extra bytes are cut off again below.
    text.append((4 - text.size() % 4) % 4, 'A');
    try {
        DecodedBytes bytes(Decoder(text.cbegin()), Decoder(text.cend()));
        bytes.resize(size);
        return bytes;
    } catch (const dataflow_exception&) {
        throw InputError("its data is not base64");
    }
}

// Decompresses to exactly `size` bytes. The buffer is no larger than the layer needs, so a small
// hostile file cannot inflate to fill memory.
DecodedBytes decompress(DecodedBytes packed, const std::string& compression, std::size_t size) {
    if (compression.empty()) return packed;
    DecodedBytes bytes(size);
    bool is_complete = false;
    if (compression == "zstd") {
        is_complete = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size;
    } else if (compression == "zlib" || compression == "gzip") {
        z_stream stream{};
        stream.next_in = packed.data();
        stream.avail_in = static_cast<uInt>(packed.size());
        stream.next_out = bytes.data();
        stream.avail_out = static_cast<uInt>(size);
        constexpr int detect_gzip_or_zlib = 32;
        if (inflateInit2(&stream, MAX_WBITS + detect_gzip_or_zlib) != Z_OK) throw std::bad_alloc();
        is_complete = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
        inflateEnd(&stream);
    } else {
        throw InputError(
            "{}", unknown_name_message("compression", compression, {"gzip", "zlib", "zstd"}));
    }
    if (!is_complete)
        throw InputError("its {} data is damaged, or is not {} cells", compression, size / 4);
    return bytes;
}

std::uint32_t cell_from(std::string_view word) {
    return static_cast<std::uint32_t>(integer_for("a cell", word, 0, UINT32_MAX));
}

// Decodes `data`, which must hold `count` cells. The encoding and compression are the layer's, even
// when the data is a chunk's.
std::vector<std::uint32_t> cells_in(const Json& layer, const Json* data, std::size_t count) {
    std::vector<std::uint32_t> cells;
    const std::string encoding = lower_case(text_in(layer, "encoding"));
    if (data == nullptr || !data->is_string()) {
        for (const Json& cell : array_for("\"data\"", data)) {
            const bool is_plain = cell.is_number_unsigned() && cell <= UINT32_MAX;
            cells.push_back(is_plain ? cell.get<std::uint32_t>()
                                     : cell_from(fmt::to_string(number_for("a cell", &cell))));
        }
    } else if (encoding == "csv") {
        std::string text = *data;
        std::ranges::replace_if(
            text, [](char letter) { return letter == ',' || letter == '\r' || letter == '\n'; },
            ' ');
        for (std::string_view rest = trimmed(text); !rest.empty();)
            cells.push_back(cell_from(take_word(rest)));
    } else if (encoding == "base64") {
        const DecodedBytes bytes =
            decompress(from_base64(*data), lower_case(text_in(layer, "compression")), 4 * count);
        for (std::size_t i = 0; i + 4 <= bytes.size(); i += 4)
            cells.push_back(boost::endian::load_little_u32(&bytes[i]));
    } else {
        throw InputError("{}", unknown_name_message("encoding", encoding, {"base64", "csv"}));
    }
    if (cells.size() != count)
        throw InputError("it has {} cells, but its size makes {}", cells.size(), count);
    return cells;
}

} // namespace

void for_each_chunk(const Json& layer, bool is_infinite, std::size_t& cell_count,
                    const std::function<void(const Chunk&)>& visit) {
    // An empty layer of an infinite map has neither chunks nor data, and is not an error. A layer
    // that has data of its own is one chunk, whatever the map says.
    const bool has_chunks = is_infinite || member(layer, "chunks") != nullptr;
    const Json* const data = member(layer, "data");
    const bool has_data =
        data != nullptr && !data->empty() &&
        (!data->is_string() ||
         data->get_ref<const std::string&>().find_first_not_of(" \t\r\n") != std::string::npos);
    for (const Json& part :
         has_chunks && !has_data ? list_in(layer, "chunks") : std::span(&layer, 1)) {
        Chunk chunk{std::llround(number_in(part, "x")), std::llround(number_in(part, "y")),
                    static_cast<std::size_t>(integer_in(part, "width", 1, limits::grid_side)),
                    static_cast<std::size_t>(integer_in(part, "height", 1, limits::grid_side))};
        cell_count += chunk.width * chunk.height;
        if (cell_count > limits::layer_cells)
            throw InputError("the layers have more than the limit of {} cells",
                             limits::layer_cells);
        chunk.cells = cells_in(layer, member(part, "data"), chunk.width * chunk.height);
        visit(chunk);
    }
}

} // namespace taut::maps::tiled
