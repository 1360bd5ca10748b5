#pragma once

// The three passes over a saved world. The format is written once, as functions that hand each
// field to a coder, and it is run with one of these:
//
//   SaveWriter    Writes the field's value.
//   SaveChecker   Reads a value and checks it, but leaves the field alone.
//   SaveLoader    Reads a value into the field. It runs only on bytes that have been checked.
//
// So a restore that fails has changed nothing. Every call returns the value that is in the save,
// and the format must go by that, and never by the field. Numbers are little-endian, with no
// padding.

#include "base/place.hpp"
#include "mesh/mesh.hpp"
#include "taut/world.hpp"

#include <bit>
#include <cstring>

namespace taut {

// No real number in a save may be larger than this. It is far beyond any that a world can hold, and
// yet small enough that no product of a few of them overflows.
constexpr double max_saved_real = 1e60;

template <class Number> void put_number(std::byte* at, Number value) {
    auto bytes = std::bit_cast<std::array<std::byte, sizeof(Number)>>(value);
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
    std::memcpy(at, bytes.data(), sizeof(Number));
}

template <class Number> Number get_number(const std::byte* at) {
    std::array<std::byte, sizeof(Number)> bytes;
    std::memcpy(bytes.data(), at, sizeof(Number));
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
    return std::bit_cast<Number>(bytes);
}

// Calls `visit` on each number that a field is made of.
template <class Field, class Visit> void for_each_number(Field& field, Visit& visit) {
    if constexpr (std::is_arithmetic_v<Field> || std::is_enum_v<Field>) {
        visit(field);
    } else if constexpr (requires { field.size(); }) {
        for (auto& item : field) for_each_number(item, visit);
    } else {
        // Vectors, places, locations, boxes and handles are all pairs.
        auto& [first, second] = field;
        for_each_number(first, visit);
        for_each_number(second, visit);
    }
}

template <class Field> constexpr std::size_t saved_size() {
    if constexpr (std::is_same_v<Field, bool>) return 1;
    // The other fields have no padding.
    return sizeof(Field);
}

class SaveWriter {
public:
    static constexpr bool writes = true;
    static constexpr bool loads = false;

    explicit SaveWriter(std::span<std::byte> buffer) : buffer_(buffer) {}

    // Codes several fields at once, which is quicker than one at a time.
    template <class... Fields> void fields(Fields&... each) {
        constexpr std::size_t size = (saved_size<Fields>() + ...);
        const std::size_t start = std::exchange(size_, size_ + size);
        if (size_ > buffer_.size()) return;
        std::byte* at = buffer_.data() + start;
        auto put = [&]<class Number>(Number number) {
            if constexpr (std::is_same_v<Number, bool>)
                *at = std::byte{number};
            else
                put_number(at, number);
            at += saved_size<Number>();
        };
        (for_each_number(each, put), ...);
    }
    template <class Field> Field field(Field& one) {
        fields(one);
        return one;
    }
    void require(bool /*is_true*/, WorldError /*otherwise*/ = WorldError::bad_save) {}
    [[nodiscard]] static bool has_failed() { return false; }

    // This goes on growing when the buffer is full.
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::span<std::byte> buffer_;
    std::size_t size_ = 0;
};

template <bool IsLoading> class SaveReader {
public:
    static constexpr bool writes = false;
    static constexpr bool loads = IsLoading;

    explicit SaveReader(std::span<const std::byte> bytes)
        : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

    template <class... Fields> void fields(Fields&... each) { read<loads>(each...); }
    template <class Field> Field field(Field& one) {
        Field value{};
        read<true>(value);
        if constexpr (loads) one = value;
        return value;
    }
    // Only the first failure is kept, since later ones may follow from it.
    void require(bool is_true, WorldError otherwise = WorldError::bad_save) {
        if (!loads && !is_true && !has_failed()) error_ = otherwise;
    }
    [[nodiscard]] bool has_failed() const { return !loads && error_ != WorldError::no_error; }

    [[nodiscard]] WorldError error() const { return error_; }
    [[nodiscard]] std::span<const std::byte> rest() const { return {at_, end_}; }

private:
    template <bool Stores, class... Fields> void read(Fields&... each) {
        constexpr std::size_t size = (saved_size<Fields>() + ...);
        if (!loads && rest().size() < size) return require(false);
        const std::byte* at = std::exchange(at_, at_ + size);
        bool is_in_range = true;
        auto get = [&]<class Number>([[maybe_unused]] Number& number) {
            Number value;
            if constexpr (std::is_same_v<Number, bool>)
                value = *at != std::byte{};
            else
                value = get_number<Number>(at);
            at += saved_size<Number>();
            if constexpr (std::is_floating_point_v<Number>)
                is_in_range &= std::abs(double{value}) <= max_saved_real;
            if constexpr (Stores) number = value;
        };
        (for_each_number(each, get), ...);
        require(is_in_range);
    }

    const std::byte* at_;
    const std::byte* end_;
    WorldError error_ = WorldError::no_error;
};

using SaveChecker = SaveReader<false>;
using SaveLoader = SaveReader<true>;

// Codes a value that is not stored as it is, such as whether a part is present.
template <class Coder, class Value> Value code_value(Coder& coder, Value value) {
    return coder.field(value);
}

// Codes a count or an index that may be at most `most`. After a failure it gives 0, so it is always
// safe to use.
template <class Coder>
std::uint32_t code_up_to(Coder& coder, std::uint32_t& field, std::size_t most,
                         WorldError otherwise = WorldError::bad_save) {
    const std::uint32_t value = coder.field(field);
    coder.require(value <= most, otherwise);
    return coder.has_failed() ? 0 : value;
}

// The same, for a count that is not stored as it is.
template <class Coder>
std::uint32_t code_count(Coder& coder, std::size_t count, std::size_t most,
                         WorldError otherwise = WorldError::bad_save) {
    auto narrow = static_cast<std::uint32_t>(count);
    return code_up_to(coder, narrow, most, otherwise);
}

template <class Coder, class Enum> Enum code_enum(Coder& coder, Enum& field, Enum last) {
    const Enum value = coder.field(field);
    coder.require(value <= last);
    return value;
}

// Codes a real number that may also be infinite.
template <class Coder> double code_unbounded(Coder& coder, double& field) {
    const auto value =
        std::bit_cast<double>(code_value(coder, std::bit_cast<std::uint64_t>(field)));
    coder.require(value == std::numeric_limits<double>::infinity() ||
                  std::abs(value) <= max_saved_real);
    if constexpr (Coder::loads) field = value;
    return value;
}

template <class Coder> Location code_location(Coder& coder, const Mesh& mesh, Location& field) {
    const Location location = coder.field(field);
    if constexpr (!Coder::writes && !Coder::loads)
        coder.require(location.triangle < mesh.triangles.size() && is_in_range(location.point) &&
                      contains(mesh.triangles[location.triangle], location.point));
    return location;
}

// Codes a point of an outline, which may lie outside the level.
template <class Coder> Point code_outer_point(Coder& coder, Point& field) {
    constexpr std::int32_t limit = 2 * coordinate_limit;
    const Point point = coder.field(field);
    coder.require(std::min(point.x, point.y) >= -limit && std::max(point.x, point.y) <= limit);
    return point;
}

} // namespace taut
