#include "maps/parsing/json.hpp"

#include "maps/parsing/files.hpp"
#include "maps/text/lines.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include <set>
#include <sstream>

namespace taut::maps {
namespace {

// A SAX pass that enforces the limits and finds duplicate keys. It keeps only the keys of the
// objects that are open, so a hostile file is refused before it can fill memory with a tree.
class JsonLimitChecker final : public nlohmann::json_sax<Json> {
public:
    explicit JsonLimitChecker(RepeatedKeys repeated_keys) : repeated_keys_(repeated_keys) {}

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
        return count();
    }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return enter(); }
    bool start_array(std::size_t /*size*/) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        if (repeated_keys_ == RepeatedKeys::refused && !keys_.back().insert(name).second) {
            throw InputError("value {}: an object has the key {} twice", values_, quote(name));
        }
        return true;
    }

    bool parse_error(std::size_t byte, const std::string& /*token*/,
                     const Json::exception& error) override {
        // The library's message starts with a code, and may end by quoting the rest of the file.
        // Keep only what lies between.
        std::string_view cause = error.what();
        cause = cause.substr(cause.find("] ") + 2);
        throw InputError("bad JSON at byte {}: {:.200}", byte,
                         cause.substr(0, cause.find("; last read")));
    }

private:
    bool count() {
        if (++values_ > limits::json_values) {
            throw InputError("the JSON has more than the limit of {} values", limits::json_values);
        }
        return true;
    }

    bool enter() {
        if (keys_.size() == limits::json_depth) {
            throw InputError("value {}: the JSON is nested deeper than the limit of {}",
                             values_ + 1, limits::json_depth);
        }
        keys_.emplace_back();
        return count();
    }

    bool leave() {
        keys_.pop_back();
        return true;
    }

    RepeatedKeys repeated_keys_;
    std::size_t values_ = 0;
    std::vector<std::set<std::string>> keys_; // The keys seen in each open object or array.
};

InputError type_mismatch(std::string_view what, std::string_view wanted, const Json* value) {
    if (value == nullptr) return InputError("{} is missing", what);
    return InputError("{} must be {}, not {:.40}", what, wanted,
                      value->dump(-1, ' ', true, Json::error_handler_t::replace));
}

} // namespace

Json parse_json(std::string_view text, RepeatedKeys repeated_keys) {
    JsonLimitChecker checker(repeated_keys);
    Json::sax_parse(text, &checker);
    return Json::parse(text);
}

std::vector<Json> parse_json_sequence(std::string_view text) {
    constexpr std::string_view separators = " \t\r\n\x1E";
    // The parser takes no more from a stream than one object, so the stream tells where that ends.
    std::istringstream stream{std::string(text)};
    JsonLimitChecker checker(RepeatedKeys::refused);
    std::vector<std::string_view> parts;
    for (std::size_t start = text.starts_with('\x1E') ? 1 : 0; start != std::string_view::npos;) {
        stream.seekg(static_cast<std::streamoff>(start));
        try {
            Json::sax_parse(stream, &checker, Json::input_format_t::json, false);
        } catch (const InputError& error) {
            if (parts.empty()) throw;
            throw InputError("in the JSON text that starts on line {}: {}",
                             1 + std::ranges::count(text.substr(0, start), '\n'), error.what());
        }
        stream.clear();
        const auto end = static_cast<std::size_t>(stream.tellg());
        parts.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(separators, end);
    }
    std::vector<Json> texts;
    texts.reserve(parts.size());
    for (const std::string_view part : parts) {
        // A number's end takes one more character from the stream, so a bare one may not parse.
        texts.push_back(Json::parse(part, nullptr, false));
        if (!texts.back().is_object())
            throw InputError("expected a JSON object, not {}", quote(part));
    }
    return texts;
}

const Json* member(const Json& object, std::string_view name) {
    if (!object.is_object()) {
        throw type_mismatch(fmt::format("what holds \"{}\"", name), "an object", &object);
    }
    const Json* found = nullptr;
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
        if (value.is_null() || !boost::iequals(trimmed(key), name)) continue;
        if (found != nullptr && *found != value) {
            throw InputError("\"{}\" is given twice, in different letter case", name);
        }
        found = &value;
    }
    return found;
}

const Json::array_t& array_for(std::string_view what, const Json* value) {
    if (value == nullptr || !value->is_array()) throw type_mismatch(what, "a list", value);
    return value->get_ref<const Json::array_t&>();
}

std::string text_for(std::string_view what, const Json* value) {
    if (value == nullptr || !value->is_string()) throw type_mismatch(what, "text", value);
    return std::string(trimmed(value->get_ref<const std::string&>()));
}

double number_for(std::string_view what, const Json* value) {
    if (value != nullptr && value->is_string()) return number_for(what, text_for(what, value));
    if (value == nullptr || !value->is_number()) throw type_mismatch(what, "a number", value);
    return value->get<double>();
}

std::optional<bool> as_flag(const Json& value) {
    if (value.is_structured()) return std::nullopt;
    const std::string word = lower_case(value.is_string() ? text_for("", &value) : value.dump());
    if (word == "true" || word == "yes" || word == "1" || word == "1.0") return true;
    if (word == "false" || word == "no" || word == "0" || word == "0.0") return false;
    return std::nullopt;
}

Position position_for(std::string_view what, const Json* value) {
    if (value == nullptr || !value->is_array() || value->size() < 2) {
        throw type_mismatch(what, "a position, [x, y] or [x, y, z]", value);
    }
    const auto coordinate = [&](std::size_t i) {
        return checked_coordinate(number_for("a coordinate", &(*value)[i]));
    };
    const bool has_z = value->size() > 2 && !(*value)[2].is_null();
    return {coordinate(0), coordinate(1), has_z ? std::optional(coordinate(2)) : std::nullopt};
}

} // namespace taut::maps
