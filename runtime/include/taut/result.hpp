#pragma once

// The return type of calls that can fail. The runtime throws no exceptions.

#include <optional>
#include <utility>

namespace taut {

// A value, or the reason that there is none. Test it and read it as a `std::optional`. If it has a
// value, `error()` is the enumeration's zero: `no_error`, or `Status::found`.
template <class Value, class Error> class Result : public std::optional<Value> {
public:
    Result(Value value) : std::optional<Value>(std::move(value)) {}
    Result(Error error) : error_(error) {}

    [[nodiscard]] Error error() const { return error_; }

private:
    Error error_{};
};

} // namespace taut
