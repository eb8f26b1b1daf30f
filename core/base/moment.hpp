// Points in time, to the second.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace oneof {

// Seconds since 1970 began in UTC.
using Moment = std::int64_t;

Moment now();

// From the 14 digits of a date and a time in UTC, such as "20310317180000". Gives nothing unless
// the calendar and the clock have it.
std::optional<Moment> moment_from_digits(std::string_view digits);

}  // namespace oneof
