#include "cli/common/option.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "core/base/failure.hpp"

namespace oneof::cli {
namespace {

Words split(const std::string& text, char separator) {
  Words parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

}  // namespace

Words Option::spellings() const { return split(name, ','); }

Words Option::choices() const {
  return value.find('|') == std::string::npos ? Words() : split(value, '|');
}

// Not through CLI11, which reads "-1" and "010" into unsigned options.
std::uint32_t number_in(const std::string& word, const Option& option, Range range) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || number < range.min ||
      number > range.max) {
    throw_usage(fmt::format("{} takes a number from {} to {}", option.key(), range.min, range.max));
  }
  return number;
}

void require_one_of(std::initializer_list<Given> options) {
  if (std::ranges::count(options, true, &Given::is_given) == 1) return;
  Words names;
  for (const Given& option : options) names.emplace_back(option.name);
  throw_usage(fmt::format("give exactly one of {}", fmt::join(names, ", ")));
}

void only_with(const Given& option, const Given& needed) {
  if (option.is_given && !needed.is_given) {
    throw_usage(fmt::format("{} goes only with {}", option.name, needed.name));
  }
}

void not_with(const Given& option, const Given& other) {
  if (option.is_given && other.is_given) {
    throw_usage(fmt::format("{} does not go with {}", option.name, other.name));
  }
}

}  // namespace oneof::cli
