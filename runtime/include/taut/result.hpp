#pragma once

#include <optional>
#include <utility>

namespace taut {

// A value, or the reason that there is none. With a value, `error()` is the enumeration's zero.
template <class Value, class Error> class Result : public std::optional<Value> {
public:
    Result(Value value) : std::optional<Value>(std::move(value)) {}
    Result(Error error) : error_(error) {}

    [[nodiscard]] Error error() const { return error_; }

private:
    Error error_{};
};

} // namespace taut
