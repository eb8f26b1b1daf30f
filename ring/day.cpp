#include "ring/day.hpp"

#include <chrono>

#include "core/base/failure.hpp"

namespace oneof::ring {

Day today() {
  using namespace std::chrono;
  const year_month_day date(floor<days>(system_clock::now()));
  return static_cast<Day>(int{date.year()}) * 10'000 + unsigned{date.month()} * 100 +
         unsigned{date.day()};
}

void check_day(Day day) {
  const auto year = static_cast<int>(day / 10'000);
  const std::chrono::year_month_day date(
      std::chrono::year(year), std::chrono::month(day / 100 % 100), std::chrono::day(day % 100));
  if (year < 1970 || year > 9999 || !date.ok()) throw_malformed("a roster's day is not a date");
}

std::string day_to_text(Day day) { return std::to_string(day).insert(6, "-").insert(4, "-"); }

}  // namespace oneof::ring
