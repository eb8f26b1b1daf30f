// Points in time, to the second.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace oneof {

// Seconds since 1970 began in UTC.
using Moment = std::int64_t;

Moment now();

// From the 14 digits of a date and a time in UTC, such as "20310317180000". Gives nothing unless
// the calendar and the clock have it.
std::optional<Moment> moment_from_digits(std::string_view digits);

// From and to RFC 3339, such as "2031-03-17T18:00:00+01:00". Seconds may be left out. The text that
// we write is in UTC, so the years are those from 1970 to 9999 there.
std::optional<Moment> moment_from_text(std::string_view text);
std::string moment_to_text(Moment moment);

}  // namespace oneof
