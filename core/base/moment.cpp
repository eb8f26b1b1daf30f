#include "core/base/moment.hpp"

#include <chrono>
#include <string>

namespace oneof {

Moment now() {
  using namespace std::chrono;
  return floor<seconds>(system_clock::now()).time_since_epoch().count();
}

std::optional<Moment> moment_from_digits(std::string_view digits) {
  using namespace std::chrono;
  if (digits.size() != 14 || digits.find_first_not_of("0123456789") != std::string_view::npos)
    return std::nullopt;
  const auto number = [digits](std::size_t start, std::size_t size = 2) {
    return std::stoi(std::string(digits.substr(start, size)));
  };
  const year_month_day date = year(number(0, 4)) / number(4) / number(6);
  if (!date.ok() || number(8) > 23 || number(10) > 59 || number(12) > 59) return std::nullopt;
  const sys_seconds midnight = sys_days(date);
  return (midnight + hours(number(8)) + minutes(number(10)) + seconds(number(12)))
      .time_since_epoch()
      .count();
}

}  // namespace oneof
