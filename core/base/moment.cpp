#include "core/base/moment.hpp"

#include <chrono>
#include <ctime>

#include "core/base/text_file.hpp"

namespace oneof {
namespace {

// If `text` starts like `pattern`, in which 0 stands for any digit, this cuts that start off and
// adds its digits to `digits`.
bool take_digits(std::string_view& text, std::string_view pattern, std::string& digits) {
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto fits = [&](char c, char wanted) { return wanted == '0' ? is_digit(c) : c == wanted; };
  const std::string_view start = text.substr(0, pattern.size());
  if (!std::ranges::equal(start, pattern, fits)) return false;
  std::ranges::copy_if(start, std::back_inserter(digits), is_digit);
  text.remove_prefix(start.size());
  return true;
}

// How many seconds the clocks of "+01:00" or "z" are ahead of UTC.
std::optional<Moment> offset_in(std::string_view zone) {
  if (zone == "z") return 0;
  const bool is_behind = zone.starts_with('-');
  std::string digits = "19700101";
  if (!take_digits(zone, is_behind ? "-00:00" : "+00:00", digits) || !zone.empty())
    return std::nullopt;
  const std::optional<Moment> offset = moment_from_digits(digits + "00");
  return offset && is_behind ? -*offset : offset;
}

}  // namespace

Moment now() { return std::time(nullptr); }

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

std::optional<Moment> moment_from_text(std::string_view text) {
  constexpr Moment kEndOf9999 = 253'402'300'800;
  const std::string lower = lower_case(text);
  text = lower;
  std::string digits;
  if (!take_digits(text, "0000-00-00t00:00", digits) &&
      !take_digits(text, "0000-00-00 00:00", digits))
    return std::nullopt;
  if (!take_digits(text, ":00", digits)) digits += "00";
  // A fraction of a second is dropped.
  if (text.starts_with('.'))
    text.remove_prefix(std::min(text.find_first_not_of("0123456789", 1), text.size()));
  const std::optional<Moment> local = moment_from_digits(digits);
  const std::optional<Moment> offset = offset_in(text);
  if (!local || !offset || *local < *offset || *local - *offset >= kEndOf9999) return std::nullopt;
  return *local - *offset;
}

std::string moment_to_text(Moment moment) {
  const std::time_t time = moment;
  std::tm parts{};
  std::array<char, sizeof "2031-03-17T18:00:00Z"> text{};
  const std::size_t size =
      std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&time, &parts));
  return {text.data(), size};
}

}  // namespace oneof
