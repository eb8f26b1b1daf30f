// The day of a roster (spec 7.11).
#pragma once

#include <cstdint>
#include <string>

namespace oneof::ring {

// A day in UTC as one decimal number, such as 20310317. A later day is a larger number.
using Day = std::uint32_t;

Day today();
// Throws unless the calendar has that day, in the years 1970 to 9999.
void check_day(Day day);
// As in RFC 3339, such as "2031-03-17".
std::string day_to_text(Day day);

}  // namespace oneof::ring
